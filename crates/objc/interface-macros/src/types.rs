//! Reading and rewriting types by their spelling.

use proc_macro2::{Group, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{GenericArgument, PathArguments, Type, parse_quote};

/// The last name in a path, and its first type argument.
pub fn outermost(r#type: &Type) -> Option<(String, Option<&Type>)> {
    let Type::Path(path) = r#type else {
        return None;
    };
    let last = path.path.segments.last()?;
    let inner = match &last.arguments {
        PathArguments::AngleBracketed(list) => list.args.iter().find_map(|each| match each {
            GenericArgument::Type(inner) => Some(inner),
            _ => None,
        }),
        _ => None,
    };
    Some((last.ident.to_string(), inner))
}

pub fn is_named(r#type: &Type, name: &str) -> bool {
    outermost(r#type).is_some_and(|(outer, _)| outer == name)
}

/// The `T` of `wrapper<T>`.
pub fn inside<'a>(r#type: &'a Type, wrapper: &str) -> Option<&'a Type> {
    outermost(r#type).filter(|(outer, _)| outer == wrapper)?.1
}

/// Applies `change` to a type or to what its `Option` holds.
fn through_option(r#type: &Type, change: impl Fn(&Type) -> Option<Type>) -> Option<Type> {
    match inside(r#type, "Option") {
        Some(inner) => change(inner).map(|inner| parse_quote!(Option<#inner>)),
        None => change(r#type),
    }
}

/// What a sender gets for a result: an object that the method only lent is retained.
pub fn held(r#type: &Type) -> Type {
    let retained = through_option(r#type, |r#type| match r#type {
        Type::Reference(to) if !is_named(&to.elem, "CStr") => {
            let object = &to.elem;
            Some(parse_quote!(::objrun_interface::Retained<#object>))
        }
        _ => None,
    });
    retained.unwrap_or_else(|| r#type.clone())
}

/// What a setter takes for a property, if that holds an object.
pub fn lent(r#type: &Type) -> Option<Type> {
    through_option(r#type, |r#type| match is_named(r#type, "Id") {
        true => Some(parse_quote!(&::objrun_interface::AnyObject)),
        false => inside(r#type, "Retained").map(|object| parse_quote!(&#object)),
    })
}

/// The type as it can be written outside its `impl`, where there is no `Self` and no lifetime.
pub fn standing_alone(r#type: &impl ToTokens, this: &TokenStream) -> TokenStream {
    let mut tokens = r#type.to_token_stream().into_iter().peekable();
    let mut result = TokenStream::new();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Ident(name) if name == "Self" => result.extend(this.clone()),
            TokenTree::Punct(mark) if mark.as_char() == '\'' => {
                tokens.next();
                result.extend(quote!('static));
            }
            TokenTree::Punct(mark) if mark.as_char() == '&' => {
                let is_named =
                    matches!(tokens.peek(), Some(TokenTree::Punct(next)) if next.as_char() == '\'');
                result.extend(if is_named {
                    quote!(&)
                } else {
                    quote!(&'static)
                });
            }
            TokenTree::Group(group) => {
                let inner = standing_alone(&group.stream(), this);
                result.extend([TokenTree::from(Group::new(group.delimiter(), inner))]);
            }
            other => result.extend([other]),
        }
    }
    result
}

pub fn c_string(text: &str) -> Literal {
    Literal::c_string(&std::ffi::CString::new(text).expect("a name has no null"))
}

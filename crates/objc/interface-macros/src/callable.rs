//! A signature, and the conversions on each side of a call through C.

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, FnArg, Ident, LitStr, Pat, ReturnType, Type, Visibility, parse_quote};

use crate::selector::{self, Family};
use crate::types::{self, is_named};

/// A function as it was written. Its body is not parsed, which would take most of the time.
pub struct Written {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub signature: syn::Signature,
    pub body: Option<TokenTree>,
}

impl Parse for Written {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        Ok(Self {
            attributes: input.call(Attribute::parse_outer)?,
            visibility: input.parse()?,
            signature: input.parse()?,
            body: Some(input.parse()?).filter(|body| matches!(body, TokenTree::Group(_))),
        })
    }
}

impl Written {
    /// Those between braces.
    pub fn all(input: ParseStream) -> syn::Result<Vec<Self>> {
        let content;
        syn::braced!(content in input);
        std::iter::from_fn(|| (!content.is_empty()).then(|| content.parse())).collect()
    }
}

/// Removes one of our own attributes.
pub fn take(attributes: &mut Vec<Attribute>, name: &str) -> Option<Attribute> {
    let position = (attributes.iter()).position(|each| each.path().is_ident(name))?;
    Some(attributes.remove(position))
}

/// The parameters and result that C sees.
pub struct Callable {
    parameters: Vec<Type>,
    result: Type,
    /// What `Self` stands for.
    this: TokenStream,
    pub is_variadic: bool,
    /// Whether the caller owns the result, and the error.
    pub owned: [bool; 2],
}

/// The element and the `mut` of a slice.
fn slice_of(r#type: &Type) -> Option<(&Type, Option<syn::Token![mut]>)> {
    match r#type {
        Type::Reference(to) if let Type::Slice(slice) = &*to.elem => {
            Some((&slice.elem, to.mutability))
        }
        _ => None,
    }
}

fn numbered(prefix: &str, count: usize) -> Vec<Ident> {
    (0..count)
        .map(|index| format_ident!("{prefix}{index}"))
        .collect()
}

impl Callable {
    pub fn new(parameters: Vec<Type>, output: &ReturnType, this: TokenStream) -> Self {
        Self {
            is_variadic: (parameters.last()).is_some_and(|last| is_named(last, "Variadic")),
            parameters,
            result: match output {
                ReturnType::Default => parse_quote!(()),
                ReturnType::Type(_, result) => (**result).clone(),
            },
            this,
            owned: [false; 2],
        }
    }

    fn is_fallible(&self) -> bool {
        is_named(&self.result, "Result")
    }

    fn never_returns(&self) -> bool {
        matches!(self.result, Type::Never(_))
    }

    /// Those that C passes, with the `...` as a list.
    fn raw_parameters(&self) -> Vec<TokenStream> {
        let mut raw = Vec::new();
        for parameter in &self.parameters {
            if let Some((element, is_mutable)) = slice_of(parameter) {
                let element = types::standing_alone(element, &self.this);
                let access = is_mutable.map_or(quote!(const), |_| quote!(mut));
                raw.push(quote!(*#access <#element as ::objrun_interface::Element>::Raw));
                raw.push(quote!(usize));
            } else {
                let parameter = types::standing_alone(parameter, &self.this);
                raw.push(quote!(<#parameter as ::objrun_interface::Value>::Raw));
            }
        }
        let error = quote!(*mut ::objrun_interface::expansion::RawId);
        raw.extend(self.is_fallible().then_some(error));
        raw
    }

    /// How many arguments come before any `...`.
    pub fn fixed_count(&self) -> usize {
        let slices = self.parameters.iter().filter_map(slice_of).count();
        self.parameters.len() + slices + usize::from(self.is_fallible())
            - usize::from(self.is_variadic)
    }

    /// How many of those take an integer register, which a `double` does not.
    pub fn fixed_integer_count(&self) -> usize {
        self.fixed_count()
            - self
                .parameters
                .iter()
                .filter(|it| is_named(it, "f64"))
                .count()
    }

    pub fn raw_result(&self) -> TokenStream {
        let result = types::standing_alone(&self.result, &self.this);
        if self.never_returns() {
            quote!(())
        } else if self.is_fallible() {
            quote!(<#result as ::objrun_interface::expansion::Fallible>::Raw)
        } else {
            quote!(<#result as ::objrun_interface::Value>::Raw)
        }
    }

    /// The type encoding, with the raw types of `leading` before the parameters.
    pub fn encoding(&self, leading: TokenStream) -> TokenStream {
        let (result, raw) = (self.raw_result(), self.raw_parameters());
        let raw = &raw[..self.fixed_count()];
        quote!(<(#result, #leading, #(#raw,)*) as ::objrun_interface::expansion::Signature>::TEXT)
    }

    /// A C function's parameters after its `leading` ones, its result and its body. `prologue` defines
    /// `callee`, and `call` calls the Rust function with the arguments that it is given.
    pub fn entry(
        &self,
        leading: TokenStream,
        prologue: TokenStream,
        call: impl FnOnce(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let (raw_types, result) = (self.raw_parameters(), self.raw_result());
        let names = numbered("raw", raw_types.len());
        let mut raw = names.iter();
        let arguments = self.parameters.iter().map(|parameter| {
            let first = raw.next();
            match slice_of(parameter) {
                Some((_, is_mutable)) => {
                    let count = raw.next();
                    quote!(&#is_mutable *::objrun_interface::expansion::elements(#first, #count, callee))
                }
                None => quote!(::objrun_interface::expansion::argument(#first, callee)),
            }
        });
        let (call, [owned, owns_error]) = (call(quote!(#(#arguments),*)), self.owned);
        let body = if self.never_returns() {
            call
        } else if self.is_fallible() {
            let error = names.last();
            quote!(::objrun_interface::expansion::Fallible::into_raw(#call, [#owned, #owns_error], #error))
        } else {
            quote!(::objrun_interface::Value::into_raw(#call, #owned))
        };
        quote! {
            (#leading #(#names: #raw_types),*) -> #result {
                unsafe { #prologue #body }
            }
        }
    }

    /// The parameters of a Rust function that calls through C.
    pub fn caller_parameters(&self) -> TokenStream {
        let (names, types) = (
            numbered("argument", self.parameters.len()),
            &self.parameters,
        );
        quote!(#(#names: #types),*)
    }

    pub fn caller_result(&self) -> Type {
        types::held(&self.result)
    }

    /// Such a function's body, where `callee` is defined. `call` passes the raw arguments.
    pub fn caller_body(&self, call: impl FnOnce(TokenStream) -> TokenStream) -> TokenStream {
        let names = numbered("argument", self.parameters.len());
        let raw = (self.parameters.iter().zip(names)).map(|(parameter, name)| {
            let raw = match slice_of(parameter) {
                Some((_, None)) => quote!(#name.as_ptr(), #name.len()),
                Some((_, Some(_))) => quote!(#name.as_mut_ptr(), #name.len()),
                None => quote!(::objrun_interface::Value::into_raw(#name, false)),
            };
            quote!(#raw,)
        });
        let (raw, owned) = (raw.collect::<TokenStream>(), self.owned[0]);
        if self.never_returns() {
            let call = call(raw);
            quote!(let () = #call; callee.refuse("returned"))
        } else if self.is_fallible() {
            let call = call(quote!(#raw &raw mut error,));
            quote! {
                let mut error = ::objrun_interface::expansion::RawId::NIL;
                let raw = #call;
                ::objrun_interface::expansion::Fallible::from_raw(raw, #owned, error)
            }
        } else {
            let call = call(raw);
            quote!(::objrun_interface::expansion::result(#call, #owned, callee))
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    Instance,
    /// A class method that takes `class: Class`.
    GivenClass,
    Class,
}

/// A method of a class or a protocol.
pub struct Message {
    pub selector: String,
    pub family: Family,
    pub receiver: Receiver,
    pub callable: Callable,
}

impl Message {
    pub fn new(written: &mut Written, this: TokenStream) -> syn::Result<Self> {
        let signature = &written.signature;
        let receiver = match signature.inputs.first() {
            Some(FnArg::Receiver(_)) => Receiver::Instance,
            Some(FnArg::Typed(first)) if matches!(&*first.pat, Pat::Ident(name) if name.ident == "class") => {
                Receiver::GivenClass
            }
            _ => Receiver::Class,
        };
        let parameters = parameter_types(signature).skip((receiver == Receiver::GivenClass).into());
        let mut callable = Callable::new(parameters.collect(), &signature.output, this);
        let selector = match take(&mut written.attributes, "selector") {
            Some(attribute) => attribute.parse_args::<LitStr>()?.value(),
            None => {
                let name = signature.ident.unraw().to_string();
                selector::from_name(&name, callable.fixed_count() > 0)
            }
        };
        let count = callable.fixed_count();
        if selector.matches(':').count() != count {
            let complaint = format!("`{selector}` needs a colon for each of {count} arguments");
            return Err(syn::Error::new(signature.ident.span(), complaint));
        }
        let family = match (Family::of(&selector), &signature.output) {
            (_, ReturnType::Default) => Family::None,
            (Family::Init, _) if receiver != Receiver::Instance => Family::None,
            (family, _) => family,
        };
        callable.owned[0] = family != Family::None;
        Ok(Self {
            selector,
            family,
            receiver,
            callable,
        })
    }

    pub fn name(&self) -> Literal {
        types::c_string(&self.selector)
    }

    /// Its entry in a list of methods.
    pub fn listed(&self, code: TokenStream) -> TokenStream {
        let leading = quote!(
            ::objrun_interface::expansion::RawId,
            ::objrun_interface::expansion::RawSel
        );
        let (name, encoding) = (self.name(), self.callable.encoding(leading));
        quote!(::objrun_interface::expansion::Method::new(#name, #encoding, #code))
    }

    /// Sends it to `receiver`, an `&AnyObject`, or to `super` from a method of the class `above`.
    pub fn send(&self, receiver: TokenStream, above: Option<TokenStream>) -> TokenStream {
        let name = self.name();
        let body = self.callable.caller_body(|raw| match above {
            Some(class) => quote!(::objrun_interface::expansion::RawArguments::send_super(
                (#raw), ::objrun_interface::expansion::Super(receiver, #class), selector)),
            None => {
                quote!(::objrun_interface::expansion::RawArguments::send((#raw), receiver, selector))
            }
        });
        let consumed = (self.family == Family::Init)
            .then(|| quote!(::objrun_interface::ffi::objc_retain(receiver);));
        quote! {
            let receiver = ::objrun_interface::expansion::RawId::of(#receiver);
            let selector = ::objrun_interface::sel!(#name);
            let callee = ::objrun_interface::expansion::Callee::Method(receiver, selector);
            unsafe { #consumed #body }
        }
    }
}

pub fn parameter_types(signature: &syn::Signature) -> impl Iterator<Item = Type> {
    signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(parameter) => Some((*parameter.ty).clone()),
        FnArg::Receiver(_) => None,
    })
}

/// For code that has Apple's names and signatures.
pub fn allow_apples_style() -> TokenStream {
    quote!(#[allow(non_snake_case, clippy::too_many_arguments, clippy::missing_safety_doc)])
}

/// A pointer to a list of these methods, or null.
pub fn method_list(methods: &[TokenStream]) -> TokenStream {
    let count = methods.len();
    if count == 0 {
        return quote!(::objrun_interface::expansion::Pointer::NULL);
    }
    quote!({
        static LIST: ::objrun_interface::expansion::Methods<#count> =
            ::objrun_interface::expansion::Methods::new([#(#methods),*]);
        ::objrun_interface::expansion::Pointer::to(&LIST)
    })
}

/// A pointer to a list of these protocols.
pub fn protocol_list(protocols: &[syn::Path]) -> TokenStream {
    let count = protocols.len();
    if count == 0 {
        return quote!(::objrun_interface::expansion::Pointer::NULL);
    }
    quote!({
        static LIST: ::objrun_interface::expansion::Protocols<#count> =
            ::objrun_interface::expansion::Protocols::new([#(&#protocols),*]);
        ::objrun_interface::expansion::Pointer::to(&LIST)
    })
}

/// Lists a `static` in one of the sections that the runtime reads.
pub fn list_in(section: &str, item: TokenStream) -> TokenStream {
    quote! {
        #[used]
        #[unsafe(link_section = #section)]
        static LISTED: ::objrun_interface::expansion::Pointer =
            ::objrun_interface::expansion::Pointer::to(&#item);
    }
}

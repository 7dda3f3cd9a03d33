//! `#[methods]`: a category, with an entry point for each method and a sender for each public one.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Ident, Token, Visibility};

use crate::callable::{Message, Receiver, Written, allow_apples_style, list_in, method_list, take};
use crate::selector::Family;
use crate::types::c_string;

struct Category {
    attributes: Vec<Attribute>,
    /// The trait to make, for a class of another crate.
    name: Option<Ident>,
    class: Ident,
    methods: Vec<Written>,
}

impl Parse for Category {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<Token![impl]>()?;
        let first = input.parse()?;
        let (name, class) = match input.parse::<Option<Token![for]>>()? {
            Some(_) => (Some(first), input.parse()?),
            None => (None, first),
        };
        Ok(Self {
            attributes,
            name,
            class,
            methods: Written::all(input)?,
        })
    }
}

/// A Rust function, in the two parts that a trait and its `impl` need.
struct Function {
    head: TokenStream,
    body: TokenStream,
}

#[derive(Default)]
struct Expansion {
    /// The methods' own code, and what that may call on `super`.
    private: Vec<Function>,
    senders: Vec<Function>,
    entries: TokenStream,
    /// For instances, and for the class.
    lists: [Vec<TokenStream>; 2],
}

pub fn expand(item: TokenStream) -> syn::Result<TokenStream> {
    let category: Category = syn::parse2(item)?;
    let (class, attributes) = (&category.class, &category.attributes);
    let mut expansion = Expansion::default();
    for method in category.methods {
        expansion.add(method, class, category.name.is_some())?;
    }

    let allow = allow_apples_style();
    let whole = |functions: &[Function]| -> TokenStream {
        let each = |Function { head, body }: &Function| quote!(#head #body);
        functions.iter().map(each).collect()
    };
    let (senders, private) = (whole(&expansion.senders), whole(&expansion.private));
    let (public, private) = match &category.name {
        None => (
            quote!(#(#attributes)* #allow impl #class { #senders }),
            quote!(#allow impl #class { #private }),
        ),
        Some(name) => {
            let heads = expansion.private.iter().map(|function| &function.head);
            (
                quote! {
                    #(#attributes)* #allow pub trait #name: ::objrun_interface::ClassType { #senders }
                    impl #name for #class {}
                },
                quote! {
                    #allow #[allow(unused_attributes, patterns_in_fns_without_body)]
                    trait Code: ::objrun_interface::ClassType { #(#heads;)* }
                    #allow impl Code for #class { #private }
                },
            )
        }
    };
    let name = c_string(&category.name.as_ref().unwrap_or(class).to_string());
    let (entries, lists) = (
        expansion.entries,
        expansion.lists.map(|it| method_list(&it)),
    );
    let listed = list_in("objc_catlist", quote!(CATEGORY));
    Ok(quote! {
        #public
        #[allow(non_snake_case, unused_variables)]
        const _: () = {
            #entries
            static CATEGORY: ::objrun_interface::expansion::Category =
                ::objrun_interface::expansion::Category::new(
                    #name, <#class as ::objrun_interface::ClassType>::CLASS, [#(#lists),*]);
            #listed
            #[warn(unused_variables)]
            #private
        };
    })
}

impl Expansion {
    fn add(&mut self, mut written: Written, class: &Ident, is_trait: bool) -> syn::Result<()> {
        let message = Message::new(&mut written, class.to_token_stream())?;
        let calls_super = take(&mut written.attributes, "calls_super").is_some();
        let is_of_class = message.receiver != Receiver::Instance;
        let name = written.signature.ident.clone();
        let prefix = if is_of_class { "class_" } else { "" };
        let code = format_ident!("{prefix}imp_{}", name.unraw(), span = name.span());

        let (documents, others) = (written.attributes.iter())
            .partition::<Vec<_>, _>(|attribute| attribute.path().is_ident("doc"));
        let sender = |name: &Ident, prefix: TokenStream, above| {
            let (parameter, receiver) = match message.receiver {
                Receiver::Instance => (quote!(&self,), quote!(self)),
                Receiver::Class if !calls_super => (
                    quote!(),
                    quote!(<Self as ::objrun_interface::ClassType>::CLASS.as_object()),
                ),
                _ => (
                    quote!(class: ::objrun_interface::Class,),
                    quote!(class.as_object()),
                ),
            };
            let (callable, unsafety) = (&message.callable, written.signature.unsafety);
            let (parameters, result) = (callable.caller_parameters(), callable.caller_result());
            let body = message.send(receiver, above);
            Function {
                head: quote!(#prefix #unsafety fn #name(#parameter #parameters) -> #result),
                body: quote!({ #body }),
            }
        };
        let is_public = !matches!(written.visibility, Visibility::Inherited);
        if !message.callable.is_variadic && if is_trait { !is_of_class } else { is_public } {
            let visibility = (!is_trait).then_some(&written.visibility);
            let prefix = quote!(#(#documents)* #[inline] #visibility);
            self.senders.push(sender(&name, prefix, None));
        }
        if calls_super {
            let half = format_ident!("{}CLASS", if is_of_class { "META" } else { "" });
            let above = quote!(<#class as ::objrun_interface::ClassType>::#half);
            let name = format_ident!("super_{}", name.unraw());
            self.private.push(sender(&name, quote!(), Some(above)));
        }
        if let Some(body) = &written.body {
            let mut signature = written.signature.clone();
            signature.ident = code.clone();
            self.private.push(Function {
                head: quote!(#(#others)* #signature),
                body: body.to_token_stream(),
            });
        }
        self.add_entry(&message, class, &code, written.body.is_some());
        Ok(())
    }

    fn add_entry(&mut self, message: &Message, class: &Ident, code: &Ident, has_body: bool) {
        let entry = format_ident!("enter_{code}");
        let leading =
            quote!(this: ::objrun_interface::expansion::RawId, selector: ::objrun_interface::Sel,);
        let rest = if has_body {
            entry_with_body(message, class, code, leading)
        } else {
            quote!((#leading) {
                ::objrun_interface::expansion::is_abstract(unsafe { &*this.0.cast() }, selector)
            })
        };
        (self.entries).extend(quote!(unsafe extern "C-unwind" fn #entry #rest));

        let mut listed = entry.clone();
        if message.callable.is_variadic {
            listed = format_ident!("gather_{code}");
            let fixed = Literal::usize_unsuffixed(2 + message.callable.fixed_integer_count());
            (self.entries).extend(
                quote!(::objrun_interface::expansion::variadic!(#listed(#fixed) => #entry);),
            );
        }
        let list = &mut self.lists[usize::from(message.receiver != Receiver::Instance)];
        list.push(message.listed(quote!(#listed as *const ())));
    }
}

fn entry_with_body(
    message: &Message,
    class: &Ident,
    code: &Ident,
    leading: TokenStream,
) -> TokenStream {
    let consumed = (message.family == Family::Init)
        .then(|| quote!(let consumed = ::objrun_interface::Id::from_raw(this);));
    let prologue = quote! {
        #consumed
        let callee = ::objrun_interface::expansion::Callee::Method(this, selector);
    };
    let receiver = match message.receiver {
        Receiver::Instance => quote!(&*this.0.cast(),),
        Receiver::GivenClass => quote!(::objrun_interface::expansion::class_at(this),),
        Receiver::Class => quote!(),
    };
    message.callable.entry(leading, prologue, |arguments| {
        let call = quote!(<#class>::#code(#receiver #arguments));
        if code != "imp_dealloc" {
            return call;
        }
        quote!({
            #call;
            let above = ::objrun_interface::expansion::Super(this, <#class as ::objrun_interface::ClassType>::CLASS);
            ::objrun_interface::expansion::RawArguments::send_super::<()>((), above, selector)
        })
    })
}

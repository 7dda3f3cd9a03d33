//! `#[protocol]` and `#[messages]`: a trait of senders, and a protocol's metadata.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Ident, Token, Visibility};

use crate::callable::{
    Message, Receiver, Written, allow_apples_style, list_in, method_list, protocol_list, take,
};
use crate::class::Arguments;
use crate::types::c_string;

struct Trait {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    methods: Vec<Written>,
}

impl Parse for Trait {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        Ok(Self {
            attributes: input.call(Attribute::parse_outer)?,
            visibility: input.parse()?,
            name: input.parse::<Token![trait]>().and_then(|_| input.parse())?,
            methods: Written::all(input)?,
        })
    }
}

/// With no arguments there is no protocol.
pub fn expand(arguments: Option<TokenStream>, item: TokenStream) -> syn::Result<TokenStream> {
    let Trait {
        attributes,
        visibility,
        name,
        methods,
    } = syn::parse2(item)?;
    let (mut senders, mut lists) = (Vec::new(), [const { Vec::new() }; 4]);
    for mut written in methods {
        let message = Message::new(&mut written, quote!(::objrun_interface::AnyObject))?;
        let is_optional = take(&mut written.attributes, "optional").is_some();
        let list =
            2 * usize::from(is_optional) + usize::from(message.receiver != Receiver::Instance);
        lists[list].push(message.listed(quote!(::std::ptr::null())));
        senders.push(sender(&written, &message, is_optional));
    }

    let metadata = arguments
        .map(Arguments::parse)
        .transpose()?
        .map(|arguments| {
            let spelled = c_string(&arguments.name.unwrap_or_else(|| name.to_string()));
            let (inherited, lists) = (
                protocol_list(&arguments.paths),
                lists.map(|it| method_list(&it)),
            );
            let listed = list_in("objc_protolist", quote!(#name));
            quote! {
                #[allow(non_upper_case_globals)]
                #visibility static #name: ::objrun_interface::Protocol =
                    ::objrun_interface::Protocol::new(#spelled, #inherited, [#(#lists),*]);
                const _: () = { #listed };
            }
        });
    let allow = allow_apples_style();
    Ok(quote! {
        #(#attributes)*
        #allow
        #visibility trait #name: ::objrun_interface::ClassType { #(#senders)* }
        impl #name for ::objrun_interface::AnyObject {}
        #metadata
    })
}

fn sender(written: &Written, message: &Message, is_optional: bool) -> TokenStream {
    let (attributes, signature) = (&written.attributes, &written.signature);
    let (unsafety, name) = (signature.unsafety, &signature.ident);
    let (parameters, result) = (
        message.callable.caller_parameters(),
        message.callable.caller_result(),
    );
    let head = quote!(#(#attributes)* #[inline] #unsafety fn #name(&self, #parameters));
    let (body, selector) = (message.send(quote!(self), None), message.name());
    match is_optional {
        false => quote!(#head -> #result { #body }),
        true => quote! {
            #head -> Option<#result> {
                let responds = self.as_any().respondsToSelector(::objrun_interface::sel!(#selector));
                responds.then(|| { #body })
            }
        },
    }
}

//! `#[function]`: a C entry point for a Rust function.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::callable::{Callable, Written, allow_apples_style, parameter_types};

pub fn expand(is_owned: bool, item: TokenStream) -> syn::Result<TokenStream> {
    let Written { signature, .. } = syn::parse2(item.clone())?;
    let (function, name) = (&signature.ident, signature.ident.to_string());
    let parameters = parameter_types(&signature).collect();
    let mut callable = Callable::new(parameters, &signature.output, quote!(Self));
    let creates = !name.starts_with("NS") && (name.contains("Create") || name.contains("Copy"));
    callable.owned = [is_owned || creates, name.starts_with("CF")];

    let entry = callable.entry(
        quote!(),
        quote!(let callee = ::objrun_interface::expansion::Callee::Function(&#name);),
        |arguments| quote!(#function(#arguments)),
    );
    let (export, fixed) = (
        quote!(#[unsafe(export_name = #name)]),
        Literal::usize_unsuffixed(callable.fixed_integer_count()),
    );
    let exported = match callable.is_variadic {
        true => quote!(::objrun_interface::expansion::variadic!(#export gather(#fixed) => enter);),
        false => export,
    };
    let allow = allow_apples_style();
    Ok(quote! {
        #allow
        #item

        #[allow(unused_variables, clippy::too_many_arguments)]
        const _: () = {
            #exported
            unsafe extern "C-unwind" fn enter #entry
        };
    })
}

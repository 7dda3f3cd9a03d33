//! `#[block]`: an object type that can be called, and made from a closure.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{ItemType, Type};

use crate::callable::Callable;
use crate::class::object_type;

pub fn expand(item: TokenStream) -> syn::Result<TokenStream> {
    let item: ItemType = syn::parse2(item)?;
    let Type::BareFn(function) = &*item.ty else {
        return Err(syn::Error::new_spanned(&item.ty, "expected `fn(...)`"));
    };
    let (attributes, visibility, name) = (&item.attrs, &item.vis, &item.ident);
    let types: Vec<_> = function.inputs.iter().map(|each| each.ty.clone()).collect();
    let output = &function.output;
    let closure = quote!(Fn(#(#types),*) #output);
    let callable = Callable::new(types, output, name.to_token_stream());

    let spelled = name.to_string();
    let callee = quote!(let callee = Callee::Function(&#spelled););
    let entry = callable.entry(
        quote!(block: RawId,),
        callee.clone(),
        |arguments| quote!(closure_of::<F>(block)(#arguments)),
    );
    let call =
        callable.caller_body(|raw| quote!(RawArguments::call_block((#raw), RawId::of(self))));
    let (parameters, result) = (callable.caller_parameters(), callable.caller_result());
    let encoding = callable.encoding(quote!(RawBlock));
    let wrapper = object_type(name, &quote!(::objrun_interface::AnyObject), true);
    Ok(quote! {
        #(#attributes)*
        #[repr(transparent)]
        #visibility struct #name(::objrun_interface::AnyObject);
        #wrapper

        #[allow(unused_variables, dead_code, clippy::too_many_arguments)]
        const _: () = {
            use ::objrun_interface::expansion::{
                Callee, Descriptor, RawArguments, RawBlock, RawId, closure_of, lend_block, new_block,
            };

            unsafe extern "C-unwind" fn invoke<F: #closure> #entry

            impl #name {
                #[inline]
                pub fn call(&self, #parameters) -> #result {
                    #callee
                    unsafe { #call }
                }

                pub fn new<F: #closure + Send + Sync + 'static>(closure: F) -> ::objrun_interface::Retained<Self> {
                    let descriptor = const { &Descriptor::of::<F>(#encoding) };
                    unsafe { new_block(closure, invoke::<F> as *const (), descriptor) }
                }

                /// Makes a block for a method that does not keep it.
                #[inline]
                pub fn lend<F: #closure, R>(closure: F, body: impl FnOnce(&Self) -> R) -> R {
                    let descriptor = const { &Descriptor::of::<F>(#encoding) };
                    unsafe { lend_block(&closure, invoke::<F> as *const (), descriptor, body) }
                }
            }
        };
    })
}

//! `#[class]`: the type, its variables, its metadata, and the accessors of its properties.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::{Attribute, Field, Ident, ItemStruct, LitStr, Path, Visibility};

use crate::callable::{list_in, protocol_list, take};
use crate::methods;
use crate::types::{self, c_string};

#[derive(Default)]
pub struct Arguments {
    /// A class's superclass, and then the protocols.
    pub paths: Vec<Path>,
    pub name: Option<String>,
    symbol: Option<String>,
    is_uncounted: bool,
}

impl Arguments {
    pub fn parse(tokens: TokenStream) -> syn::Result<Self> {
        let mut arguments = Self::default();
        let parser = syn::meta::parser(|meta| {
            let text = || Ok::<_, syn::Error>(Some(meta.value()?.parse::<LitStr>()?.value()));
            match meta.path.get_ident().map(Ident::to_string).as_deref() {
                Some("name") => arguments.name = text()?,
                Some("symbol") => arguments.symbol = text()?,
                Some("uncounted") => arguments.is_uncounted = true,
                _ => arguments.paths.push(meta.path.clone()),
            }
            Ok(())
        });
        parser.parse2(tokens)?;
        Ok(arguments)
    }
}

pub fn expand(arguments: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let (arguments, item) = (
        Arguments::parse(arguments)?,
        syn::parse2::<ItemStruct>(item)?,
    );
    let (class, visibility) = (&item.ident, &item.vis);
    let Some((superclass, protocols)) = arguments.paths.split_first() else {
        return Err(syn::Error::new(class.span(), "a class needs a superclass"));
    };
    let superclass = Some(superclass).filter(|path| !path.is_ident("root"));
    let ivars = format_ident!("{class}Ivars");
    let (documents, layout) =
        (item.attrs.iter()).partition::<Vec<_>, _>(|attribute| attribute.path().is_ident("doc"));

    let mut fields: Vec<_> = item.fields.iter().cloned().collect();
    let (mut defaults, mut methods) = (Vec::new(), TokenStream::new());
    for field in &mut fields {
        let default = match take(&mut field.attrs, "default") {
            Some(attribute) => attribute.parse_args()?,
            None => quote!(Default::default()),
        };
        let name = &field.ident;
        defaults.push(quote!(#name: #default));
        if let Some(attribute) = take(&mut field.attrs, "property") {
            methods.extend(accessors(field, &attribute, visibility)?);
        }
    }
    if arguments.is_uncounted {
        methods.extend(uncounted());
    }
    let methods = match methods.is_empty() {
        true => methods,
        false => methods::expand(quote!(impl #class { #methods }))?,
    };
    let borrow = (!fields.is_empty()).then(|| {
        quote! {
            impl #class {
                /// Raises `NSInvalidArgumentException` if the object is not really an instance.
                #[inline]
                pub(crate) fn ivars(&self) -> &#ivars {
                    ::objrun_interface::expansion::ivars(self)
                }
            }
        }
    });
    let base = superclass.map_or(quote!(::objrun_interface::AnyObject), |path| quote!(#path));
    let wrapper = object_type(class, &base, false);
    let metadata = metadata(class, &ivars, superclass, protocols, &arguments);
    Ok(quote! {
        #(#documents)*
        #[repr(transparent)]
        #[allow(clippy::upper_case_acronyms)]
        #visibility struct #class(#base);
        #wrapper

        #(#layout)*
        #[allow(non_snake_case)]
        #visibility struct #ivars { #(#fields),* }

        #[allow(clippy::derivable_impls)]
        impl Default for #ivars {
            #[inline]
            fn default() -> Self {
                Self { #(#defaults),* }
            }
        }
        #borrow
        #metadata
        #methods
    })
}

/// Makes an object type of a transparent wrapper of `base`.
pub fn object_type(name: &Ident, base: &TokenStream, is_block: bool) -> TokenStream {
    let raw = format_ident!("Raw{}", if is_block { "Block" } else { "Id" });
    quote! {
        unsafe impl ::objrun_interface::ObjectType for #name {
            type Raw = ::objrun_interface::expansion::#raw;
            const IS_BLOCK: bool = #is_block;
        }

        impl ::std::ops::Deref for #name {
            type Target = #base;

            #[inline(always)]
            fn deref(&self) -> &#base {
                &self.0
            }
        }

        impl ::std::fmt::Display for #name {
            #[inline]
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                ::std::fmt::Display::fmt(&self.0, formatter)
            }
        }
    }
}

fn metadata(
    class: &Ident,
    ivars: &Ident,
    superclass: Option<&Path>,
    protocols: &[Path],
    arguments: &Arguments,
) -> TokenStream {
    let name = (arguments.name.clone()).unwrap_or_else(|| class.to_string());
    let public = |half| (!name.starts_with('_')).then(|| format!("OBJC_{half}_$_{name}"));
    let [export_class, export_metaclass] = [
        arguments.symbol.clone().or(public("CLASS")),
        public("METACLASS"),
    ]
    .map(|symbol| symbol.map(|symbol| quote!(#[unsafe(export_name = #symbol)])));
    let (inherited_size, parent, metaclass_isa, metaclass_parent) = match superclass {
        Some(superclass) => (
            quote!(<#superclass as ClassType>::SIZE),
            quote!(Some(<#superclass as ClassType>::CLASS)),
            // Realization points it at the true root's metaclass.
            quote!(<::objrun_interface::AnyObject as ClassType>::METACLASS),
            quote!(<#superclass as ClassType>::METACLASS),
        ),
        None => (
            quote!(size_of::<Class>()),
            quote!(None),
            quote!(Class::of(&METACLASS)),
            quote!(Class::of(&CLASS)),
        ),
    };
    let (name, is_root) = (c_string(&name), superclass.is_none());
    let (protocols, listed) = (
        protocol_list(protocols),
        list_in("objc_classlist", quote!(CLASS)),
    );
    quote! {
        const _: () = {
            use ::objrun_interface::expansion::{ClassRo, Methods, Pointer, RawClass, ivars_offset, lifecycle};
            use ::objrun_interface::{Class, ClassType, Declared};

            static LIFECYCLE: Methods<2> = lifecycle::<#class>();
            static RO: ClassRo = ClassRo::of::<#class>(#name, #is_root, Pointer::to(&LIFECYCLE), #protocols);
            static META_RO: ClassRo = RO.for_metaclass();
            #export_class
            static CLASS: RawClass = RawClass::new(Class::of(&METACLASS), #parent, &RO);
            #export_metaclass
            static METACLASS: RawClass = RawClass::new(#metaclass_isa, Some(#metaclass_parent), &META_RO);
            #listed

            unsafe impl ClassType for #class {
                const CLASS: Class = Class::of(&CLASS);
                const METACLASS: Class = Class::of(&METACLASS);
                const SIZE: usize = ivars_offset::<Self>() + size_of::<#ivars>();
            }

            unsafe impl Declared for #class {
                type Ivars = #ivars;
                const INHERITED_SIZE: usize = #inherited_size;
            }
        };
    }
}

fn accessors(
    field: &Field,
    attribute: &Attribute,
    visibility: &Visibility,
) -> syn::Result<TokenStream> {
    let complain = |complaint| syn::Error::new_spanned(field, complaint);
    let name = (field.ident.as_ref()).ok_or_else(|| complain("a property needs a name"))?;
    let Some((storage, Some(held))) = types::outermost(&field.ty) else {
        return Err(complain(
            "a property is a Cell<T>, a Property<T> or a Weak<T>",
        ));
    };
    let (mut getter, mut then, mut is_read_only, mut copies) = (name.clone(), None, false, false);
    if !matches!(attribute.meta, syn::Meta::Path(_)) {
        attribute.parse_nested_meta(|meta| {
            match meta.path.require_ident()?.to_string().as_str() {
                "readonly" => is_read_only = true,
                "copy" => copies = true,
                "getter" => getter = meta.value()?.parse()?,
                "then" => then = Some(meta.value()?.parse::<Ident>()?),
                _ => return Err(meta.error("expected readonly, copy, getter or then")),
            }
            Ok(())
        })?;
    }

    let (result, parameter, kept) = match types::lent(held) {
        _ if storage == "Weak" => (
            quote!(Option<::objrun_interface::Retained<#held>>),
            quote!(Option<&#held>),
            quote!(value),
        ),
        Some(lent) => (
            quote!(#held),
            quote!(#lent),
            quote!(::objrun_interface::expansion::Keep::keep(value, #copies)),
        ),
        None => (quote!(#held), quote!(#held), quote!(value)),
    };
    let spelled = name.unraw().to_string();
    let setter = format_ident!("set{}{}", spelled[..1].to_uppercase(), spelled[1..]);
    let then = then.map(|method| quote!(self.#method();));
    let setter = (!is_read_only).then(|| {
        quote! {
            #visibility fn #setter(&self, value: #parameter) {
                self.ivars().#name.set(#kept);
                #then
            }
        }
    });
    Ok(quote! {
        #visibility fn #getter(&self) -> #result {
            self.ivars().#name.get()
        }
        #setter
    })
}

fn uncounted() -> TokenStream {
    quote! {
        fn retain(&self) -> &Self { self }
        fn release(&self) {}
        fn autorelease(&self) -> &Self { self }
        fn retainCount(&self) -> usize { usize::MAX }
        fn _tryRetain(&self) -> bool { true }
        fn _isDeallocating(&self) -> bool { false }
    }
}

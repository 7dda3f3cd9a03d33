//! The attributes of `objrun_interface`. Each takes ordinary Rust, so rustfmt formats it.

#![forbid(unsafe_code)]

mod block;
mod callable;
mod class;
mod function;
mod methods;
mod protocol;
mod selector;
mod types;

use proc_macro::TokenStream;

/// Declares a class: `#[class(Superclass, Protocol, ...)] pub struct Name { variables }`.
///
/// `Name` becomes the type of its instances, and dereferences to the superclass's. The fields become
/// `NameIvars`, which `self.ivars()` borrows and `Name::with` takes.
///
/// | Argument | Meaning |
/// |---|---|
/// | `root`, for the superclass | It has none |
/// | `name = "__NSArrayI"` | Its name in the runtime. One that begins with `_` is not exported. |
/// | `symbol = "..."` | The symbol to export it as |
/// | `uncounted` | Its instances are never freed, as `Permanent` ones |
///
/// | On a field | Meaning |
/// |---|---|
/// | `#[default(expression)]` | What `+alloc` gives it, if not its type's default |
/// | `#[property]` | It has a getter and a setter. It is a `Cell`, a `Property` or a `Weak`. |
/// | `#[property(readonly, copy, getter = isOn, then = method)]` | As in Objective-C. The setter ends with `self.method()`. |
#[proc_macro_attribute]
pub fn class(arguments: TokenStream, item: TokenStream) -> TokenStream {
    finish(class::expand(arguments.into(), item.into()))
}

/// Adds methods to a class, as a category. A class may have any number of these.
///
/// A function's name is its selector, with `_` for each colon but the last. One without `self` is a
/// class method, and is given its receiver if its first parameter is `class: Class`. One without a
/// body is abstract, and raises.
///
/// A `pub` method can also be called from Rust, **which sends the message**. A borrowed result comes
/// back `Retained`. Any other method cannot be called by its name, which then means the superclass's.
/// For a class of another crate, `impl Category for Class` makes a trait of all instance methods.
///
/// | In a signature | In Objective-C |
/// |---|---|
/// | `&T`, `Retained<T>` | An object. For nil, `NSInvalidArgumentException` is raised. |
/// | `Option<&T>`, `Option<Retained<T>>` | An object or nil |
/// | `&[T]`, `&mut [T]` | Two arguments: a pointer, then a count |
/// | `Out<T>` | A pointer to be filled, perhaps null |
/// | `Variadic`, `VaListParameter` | `...`, `va_list` |
/// | A `Result` | One more argument, `NSError **`. `Result<()>` is a `BOOL`. |
///
/// Ownership follows ARC's families, so `init…`, `copy…` and the rest need nothing said. An `init…`
/// borrows `self` and returns a new reference. A function named `dealloc` goes on to the superclass's.
///
/// | On a method | Meaning |
/// |---|---|
/// | `#[selector("name:")]` | Its selector, where the name cannot spell it |
/// | `#[calls_super]` | `self.super_NAME(...)` sends it to `super`. For a class method, `Self::super_NAME(class, ...)`. |
#[proc_macro_attribute]
pub fn methods(_: TokenStream, item: TokenStream) -> TokenStream {
    finish(methods::expand(item.into()))
}

/// Declares a protocol: `#[protocol(Inherited, ...)] pub trait Name { signatures }`.
///
/// `Name` is both the protocol, for `#[class]`, and a trait that sends its messages to any object.
/// A class method is sent to a class in the same way. An `#[optional]` method is sent only to an
/// object that responds to it, and gives an `Option`.
#[proc_macro_attribute]
pub fn protocol(arguments: TokenStream, item: TokenStream) -> TokenStream {
    finish(protocol::expand(Some(arguments.into()), item.into()))
}

/// As [`macro@protocol`], for messages that belong to none.
#[proc_macro_attribute]
pub fn messages(_: TokenStream, item: TokenStream) -> TokenStream {
    finish(protocol::expand(None, item.into()))
}

/// Declares a type of block: `#[block] pub type Test = fn(&AnyObject, Out<bool>) -> bool;`.
///
/// It has `call`, `new` for a block that keeps a closure, and `lend` for one that borrows it.
#[proc_macro_attribute]
pub fn block(_: TokenStream, item: TokenStream) -> TokenStream {
    finish(block::expand(item.into()))
}

/// Exports a function to C under its name, with the signatures that [`macro@methods`] takes. Rust calls
/// it directly.
///
/// The caller owns the result of one with `Create` or `Copy` in its name, unless that begins with
/// `NS`. `#[function(owned)]` says so of any other. The caller owns the error of one that begins with `CF`.
#[proc_macro_attribute]
pub fn function(arguments: TokenStream, item: TokenStream) -> TokenStream {
    finish(function::expand(!arguments.is_empty(), item.into()))
}

fn finish(expansion: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    expansion
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

//! Rust functions as methods. Each gets an entry point and a type encoding at compile time.

use std::ffi::CStr;
use std::marker::PhantomData;

use super::declare::{Declared, Instance};
use super::family::{Family, check_arity};
use super::references::{AnyObject, ObjectType, Retained, borrow};
use super::values::{Signature, Value, for_each_arity};
use crate::message::Imp;
use crate::metadata::MethodEntry;
use crate::object::Object;
use crate::selector::SelRef;
use crate::support::ffi::Text;

/// A method for receivers of type `S`: an [`Instance`], or a [`ClassObject`](super::ClassObject).
pub struct Method<S>(pub(super) MethodEntry, PhantomData<fn(S)>);

impl<S> Method<S> {
    /// A method that no safe function can be, such as a `dealloc` that frees its receiver.
    ///
    /// # Safety
    /// `code` is a C function for receivers of type `S`, which `encoding` describes.
    pub const unsafe fn from_raw(
        name: &'static CStr,
        encoding: &'static CStr,
        code: *const (),
    ) -> Self {
        let entry = MethodEntry {
            name: Text::new(name),
            types: Some(Text::new(encoding)),
            imp: Imp::from_ptr(code),
        };
        Self(entry, PhantomData)
    }
}

impl<S> Clone for Method<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Method<S> {}

/// The method `name`, from a function that takes the receiver and then each argument.
pub const fn method<S, Types, F>(name: &'static CStr, _: F) -> Method<S>
where
    F: HasTypes<S, Types> + Function<S, Types>,
{
    assert!(
        size_of::<F>() == 0,
        "a method is a function, and captures nothing"
    );
    check_arity(name, F::ARITY);
    let entry = MethodEntry {
        name: Text::new(name),
        types: F::ENCODING,
        imp: Imp::from_ptr(F::ENTRIES[Family::of(name, F::RESULT) as usize]),
    };
    Method(entry, PhantomData)
}

/// The methods of a class whose instances are never freed, as [permanent](Instance::permanent) ones.
pub const fn uncounted<T: Declared>() -> [Method<Instance<T>>; 4] {
    fn itself<T: Declared>(this: &Instance<T>) -> Option<&AnyObject> {
        Some(this.as_any())
    }
    fn nothing<T: Declared>(_: &Instance<T>) {}
    fn yes<T: Declared>(_: &Instance<T>) -> bool {
        true
    }
    [
        method(c"retain", itself::<T>),
        method(c"release", nothing::<T>),
        method(c"autorelease", itself::<T>),
        method(c"_tryRetain", yes::<T>),
    ]
}

/// Lets the compiler infer a function's receiver and `Types`, its result and its arguments.
pub trait HasTypes<S, Types> {}

/// A function that can be a method: it asks for no borrow that outlasts its call.
pub trait Function<S, Types>: Copy {
    const ARITY: usize;
    const RESULT: &'static str;
    const ENCODING: Option<Text>;
    /// Its entry point as a member of each [`Family`].
    const ENTRIES: [*const (); 3];
}

macro_rules! function {
    ($($type:ident $name:ident),*) => {
        impl<F, S: 'static, R, $($type),*> HasTypes<S, (R, $($type),*)> for F where
            F: Fn(&'static S, $($type),*) -> R
        {
        }

        impl<F, S: ObjectType, R: Value, $($type: Value),*> Function<S, (R, $($type),*)> for F
        where
            F: Copy + for<'a> Fn(&'a S, $($type::For<'a>),*) -> R::For<'a>,
        {
            const ARITY: usize = <[&str]>::len(&[$(stringify!($name)),*]);
            const RESULT: &'static str = R::ENCODING;
            const ENCODING: Option<Text> = Signature::text(
                &const { Signature::new(R::ENCODING, &[$(($type::ENCODING, size_of::<$type::Raw>())),*]) },
            );
            const ENTRIES: [*const (); 3] = {
                unsafe extern "C-unwind" fn entry<const FAMILY: u8, F, S: ObjectType, R: Value, $($type: Value),*>(
                    receiver: Object,
                    _: SelRef,
                    $($name: $type::Raw),*
                ) -> R::Raw
                where
                    F: Copy + for<'a> Fn(&'a S, $($type::For<'a>),*) -> R::For<'a>,
                {
                    // SAFETY: `method` checked that the function has no size. The runtime sends it
                    // only to its class's receivers, and they and the arguments outlast the call.
                    unsafe {
                        let function: F = std::mem::zeroed();
                        let _consumed =
                            (FAMILY == Family::Init as u8).then(|| <Retained>::from_raw(receiver));
                        let result = function(borrow(receiver), $($type::from_raw($name, false)),*);
                        R::to_raw(result, FAMILY != Family::None as u8)
                    }
                }
                [
                    entry::<{ Family::None as u8 }, F, S, R, $($type),*> as _,
                    entry::<{ Family::Retaining as u8 }, F, S, R, $($type),*> as _,
                    entry::<{ Family::Init as u8 }, F, S, R, $($type),*> as _,
                ]
            };
        }
    };
}

for_each_arity!(function);

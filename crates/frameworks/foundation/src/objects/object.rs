//! What Foundation adds to the runtime's NSObject, and the functions between names and what they name.

use std::ffi::{CStr, c_char};

use objrun_arch::encoding;
use objrun_interface::expansion::{RawArguments, RawId};

use super::method_signature::layout;
use super::proxy::ContentAccessingProxy;
use super::runtime::{self, c_name};
use crate::prelude::*;

/// `<Class: 0x...>`.
pub fn default_description(object: &AnyObject) -> Retained<NSString> {
    string!("<{}: {object:p}>", object.class())
}

/// Raises as for a message that nothing answers.
#[cold]
pub(super) fn refuse_selector(receiver: &AnyObject, selector: Option<Sel>) -> ! {
    let class = receiver.real_class();
    let (sign, kind) = if class.is_metaclass() {
        ('+', "class")
    } else {
        ('-', "instance")
    };
    let selector = selector.map_or("<null selector>".into(), |selector| selector.to_string());
    raise!(
        NSInvalidArgumentException,
        "{sign}[{class} {selector}]: unrecognized selector sent to {kind} {receiver:p}"
    )
}

/// Sends `awakeAfterUsingCoder:`, which takes over its receiver and gives a reference back.
pub fn awaken_after_using_coder(object: Id, coder: &NSCoder) -> Option<Id> {
    // SAFETY: this is the method's type.
    unsafe {
        let result: RawId =
            (RawId::of(coder),).send(object.into_raw(), sel!(c"awakeAfterUsingCoder:"));
        (result != RawId::NIL).then(|| Id::from_raw(result))
    }
}

/// These replace the runtime's, and are sent through other traits.
mod replaced {
    use super::*;

    #[methods]
    impl Basics for NSObject {
        #[selector("description")]
        fn describe(&self) -> Retained<NSString> {
            default_description(self)
        }

        fn description(class: Class) -> Retained<NSString> {
            NSStringFromClass(Some(class)).unwrap_or_else(|| NSString::of(""))
        }

        #[selector("zone")]
        fn default_zone(&self) -> Zone {
            crate::objects::zone::NSDefaultMallocZone()
        }

        #[selector("doesNotRecognizeSelector:")]
        fn refuse(&self, selector: Option<Sel>) {
            refuse_selector(self, selector)
        }

        fn doesNotRecognizeSelector(class: Class, selector: Option<Sel>) {
            refuse_selector(&class, selector)
        }

        #[selector("methodSignatureForSelector:")]
        fn signature(&self, selector: Option<Sel>) -> Option<&NSMethodSignature> {
            NSMethodSignature::for_receiver(self, selector)
        }

        fn methodSignatureForSelector(
            class: Class,
            selector: Option<Sel>,
        ) -> Option<&'static NSMethodSignature> {
            NSMethodSignature::for_receiver(&class, selector)
        }

        fn instanceMethodSignatureForSelector(
            class: Class,
            selector: Option<Sel>,
        ) -> Option<&'static NSMethodSignature> {
            NSMethodSignature::of_message(class, class, selector?)
        }

        #[selector("forwardInvocation:")]
        fn forward(&self, invocation: Option<&NSInvocation>) {
            self.doesNotRecognizeSelector(invocation.and_then(NSInvocation::selector));
        }

        fn forwardInvocation(class: Class, invocation: Option<&NSInvocation>) {
            class.doesNotRecognizeSelector(invocation.and_then(NSInvocation::selector));
        }

        /// The reference that it takes over is the one that it gives back.
        fn awakeAfterUsingCoder(&self, _coder: Option<&NSCoder>) -> &AnyObject {
            self
        }

        fn version(class: Class) -> isize {
            runtime::class_getVersion(class) as isize
        }

        fn setVersion(class: Class, version: isize) {
            runtime::class_setVersion(class, version as i32);
        }

        fn autoContentAccessingProxy(&self) -> Id {
            ContentAccessingProxy::around(self)
        }
    }
}

#[methods]
impl ObjectAdditions for NSObject {
    fn className(&self) -> Option<Retained<NSString>> {
        NSStringFromClass(Some(self.class()))
    }

    fn classForCoder(&self) -> Class {
        self.class()
    }

    fn replacementObjectForCoder(&self, _coder: Option<&NSCoder>) -> Option<&AnyObject> {
        Some(self)
    }
}

fn string_of(name: &CStr) -> Retained<NSString> {
    NSString::of(&name.to_string_lossy())
}

#[function]
pub fn NSStringFromClass(class: Option<Class>) -> Option<Retained<NSString>> {
    Some(string_of(class?.name()))
}

#[function]
pub fn NSClassFromString(name: Option<&NSString>) -> Option<Class> {
    Class::named(&name?.with_text(c_name))
}

#[function]
pub fn NSStringFromSelector(selector: Option<Sel>) -> Option<Retained<NSString>> {
    Some(string_of(selector?.name()))
}

#[function]
pub fn NSSelectorFromString(name: Option<&NSString>) -> Option<Sel> {
    Some(name?.with_text(runtime::selector))
}

#[function]
pub fn NSStringFromProtocol(protocol: Option<&AnyObject>) -> Option<Retained<NSString>> {
    // SAFETY: a protocol's name is a C string.
    Some(string_of(unsafe {
        CStr::from_ptr(runtime::protocol_getName(protocol?))
    }))
}

#[function]
pub fn NSProtocolFromString(name: Option<&NSString>) -> Option<&'static AnyObject> {
    // SAFETY: the name is a C string.
    unsafe { runtime::objc_getProtocol(name?.with_text(c_name).as_ptr()) }
}

#[function]
pub fn NSGetSizeAndAlignment(
    types: &CStr,
    size: Out<usize>,
    alignment: Out<usize>,
) -> *const c_char {
    let text = types.to_bytes();
    let (bytes, aligned_to) = match (encoding::bare(text), encoding::parse(text, layout::abi())) {
        ([] | [b'v' | b'?', ..], _) => (0, 0),
        (_, Some(found)) => (found.size, found.alignment),
        ([letter, ..], None) => raise!(
            NSInvalidArgumentException,
            "NSGetSizeAndAlignment(): unsupported type encoding spec '{}' at '{1}' in '{1}'",
            char::from(*letter),
            types.to_string_lossy(),
        ),
    };
    size.set(bytes);
    alignment.set(aligned_to);
    encoding::skip(text).as_ptr().cast()
}

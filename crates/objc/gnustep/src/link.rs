//! Links the [`layer`] to Base.
//!
//! Base's classes have no symbols, so the layer exports an empty placeholder for each. Once Base is
//! loaded, and before any image that refers to them is read, each is replaced by its class.

use std::ffi::CStr;

use objrun_gnu_abi::{lookup, selectors, thunks};
use objrun_runtime::internals::{
    NS_OBJECT, RawClass, class_named, initialize_class, known, lock_runtime, send_target,
};
use objrun_runtime::{Class, Id, Imp, Object, Sel, Supplier, Text, fatal};

use crate::{base, layer, strings};

/// The layer's first initializer. `names` has one name for each pair, separated by spaces.
///
/// # Safety
/// `pairs` is the layer's array of placeholders, which is never unloaded.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objrun_link_foundation(pairs: *const [RawClass; 2], names: Text) {
    if base::get().is_none() {
        fatal!(
            "this GNUstep Base is linked to call its own allocator, as Ubuntu's is, so Apple-ABI code \
             cannot use it. Build without --gnustep, or use a Base linked without -Bsymbolic-functions."
        );
    }
    layer::note_place(pairs.addr());
    let mut runtime = lock_runtime();
    let mut literals = None;
    let names: Vec<u8> = (names.as_c_str().to_bytes_with_nul().iter())
        .map(|&byte| if byte == b' ' { 0 } else { byte })
        .collect();
    for (index, name) in names.split_inclusive(|&byte| byte == 0).enumerate() {
        // SAFETY: there is a pair for each name, and the name ends in its terminator.
        let ([class, metaclass], name) =
            unsafe { (&*pairs.add(index), Text::from_ptr(name.as_ptr().cast())) };
        let real = name.and_then(class_named);
        runtime.replace_class(Class(class), real);
        runtime.replace_class(Class(metaclass), real.map(Class::metaclass));
        if name == Some(Text::new(c"NSConstantString")) {
            literals = real.map(|real| (Class(class), real));
        }
    }
    drop(runtime);
    thunks::expect_apple_code();
    if let Some((placeholder, class)) = literals {
        strings::convert_from_now_on(placeholder, class);
    }
    Supplier::Invocations(invocation_maker).register();
    initialize_class(NS_OBJECT);
    // Base takes the first thread that it meets for the main one, if that is what it is.
    (base::loaded().current_thread)();
}

/// As on a Mac, only the receiver can give the signature, and without one it does not recognise
/// the message. Base would guess from other classes' methods.
fn invocation_maker(receiver: Object, selector: Sel) -> Option<Imp> {
    let named = |name: &'static CStr| Sel::register(Text::new(name));
    let ask = |question| {
        let method = send_target(receiver.class(), question)?;
        // SAFETY: both questions take a selector. The one that returns nothing has its answer ignored.
        unsafe { method.call::<_, Id>(receiver, question, (selector,)) }
    };
    let Some(signature) = ask(named(c"methodSignatureForSelector:")) else {
        ask(known::DOES_NOT_RECOGNIZE);
        return None;
    };
    // SAFETY: this method of NSMethodSignature returns a C string.
    let types = unsafe { signature.send(named(c"methodType"), ()) };
    lookup::from_hooks(Some(receiver), selectors::typed(Some(selector), types))
}

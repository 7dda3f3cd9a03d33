//! A Rust program links the runtime as a crate, and uses it through Apple's C interface.

use std::ffi::{c_char, c_void};
use std::{mem, ptr};

use objrun_libobjc as _;

type Id = *mut c_void;
type Sel = *const c_void;
type Scale = extern "C" fn(Id, Sel, f64) -> f64;

unsafe extern "C-unwind" {
    fn objc_getClass(name: *const c_char) -> Id;
    fn objc_allocateClassPair(superclass: Id, name: *const c_char, extra: usize) -> Id;
    fn objc_registerClassPair(class: Id);
    fn class_addMethod(class: Id, name: Sel, code: Scale, types: *const c_char) -> bool;
    fn sel_registerName(name: *const c_char) -> Sel;
    fn objc_alloc_init(class: Id) -> Id;
    fn objc_release(object: Id);
    fn objc_initWeak(slot: *mut Id, object: Id) -> Id;
    fn objc_loadWeakRetained(slot: *mut Id) -> Id;
    fn objc_msgSend();
}

extern "C" fn triple(_: Id, _: Sel, value: f64) -> f64 {
    value * 3.0
}

#[test]
fn defines_a_class_and_messages_it() {
    // SAFETY: each call has the arguments that <objc/runtime.h> asks for, and the message is sent
    // with its method's own signature.
    unsafe {
        let root = objc_getClass(c"NSObject".as_ptr());
        let class = objc_allocateClassPair(root, c"Tripler".as_ptr(), 0);
        let scale = sel_registerName(c"scale:".as_ptr());
        assert!(class_addMethod(class, scale, triple, c"d@:d".as_ptr()));
        objc_registerClassPair(class);

        let object = objc_alloc_init(class);
        let send = mem::transmute::<unsafe extern "C-unwind" fn(), Scale>(objc_msgSend);
        assert_eq!(send(object, scale, 14.0), 42.0);

        let mut weak = ptr::null_mut();
        assert_eq!(objc_initWeak(&raw mut weak, object), object);
        objc_release(object);
        assert!(objc_loadWeakRetained(&raw mut weak).is_null());
    }
}

//! Functions whose name is in both runtimes, as GCC's code expects them to behave.
//!
//! Only its imports are bound to these. Every other shared function is the runtime's own.

use std::ffi::c_int;

use objrun_runtime::ffi::{class_addMethod, class_replaceMethod};
use objrun_runtime::internals::{Method, Slot, lock_runtime};
use objrun_runtime::{Class, Id, Imp, SelRef, Text};

use crate::classes::{class, metaclass, required_class};
use crate::{lookup, selectors, thunks};

pub fn replacement(name: &[u8]) -> Option<*const ()> {
    Some(match name {
        b"class_addMethod" => add_method as _,
        b"class_replaceMethod" => replace_method as _,
        b"class_getMethodImplementation" => class_method_implementation as _,
        b"method_getImplementation" => method_implementation as _,
        b"method_getName" => method_name as _,
        b"objc_getClass" => class as _,
        b"objc_getClassList" => class_list as _,
        b"objc_getMetaClass" => metaclass as _,
        b"objc_getRequiredClass" => required_class as _,
        b"object_getClassName" => object_class_name as _,
        b"object_setClass" => set_class as _,
        _ => return None,
    })
}

/// GCC's runtime refuses a null implementation, here and in [`replace_method`].
extern "C-unwind" fn add_method(
    class: Option<Class>,
    selector: SelRef,
    imp: Option<Imp>,
    types: Option<Text>,
) -> bool {
    imp.is_some() && class_addMethod(class, selector, imp, types)
}

extern "C-unwind" fn replace_method(
    class: Option<Class>,
    selector: SelRef,
    imp: Option<Imp>,
    types: Option<Text>,
) -> Option<Imp> {
    class_replaceMethod(class, selector, Some(imp?), types)
}

extern "C-unwind" fn class_method_implementation(
    class: Option<Class>,
    selector: SelRef,
) -> Option<Imp> {
    selector.get()?;
    Some(lookup::implementation(None, class?, selector))
}

extern "C" fn method_implementation(method: Option<&Method>) -> Option<Imp> {
    let method = method?;
    Some(thunks::entry(method.owner, method.name, method.imp()))
}

extern "C" fn method_name(method: Option<&Method>) -> SelRef {
    selectors::typed(
        method.map(|method| method.name),
        method.and_then(|m| m.types),
    )
}

/// NSBundle lists the classes at the start of most programs, so this realizes none.
unsafe extern "C" fn class_list(buffer: *mut Class, capacity: c_int) -> c_int {
    let runtime = lock_runtime();
    if buffer.is_null() {
        return runtime.all_classes().count() as c_int;
    }
    let copied = (0..capacity.max(0) as usize).zip(runtime.all_classes());
    // SAFETY: the caller has room for `capacity` classes.
    let copied = copied.inspect(|&(index, class)| unsafe { buffer.add(index).write(class) });
    copied.count() as c_int
}

extern "C" fn object_class_name(object: Id) -> Text {
    object.map_or(Text::new(c"Nil"), |object| object.class().name())
}

/// It does not look at the class, since libraries mark a dead object with a bad one.
extern "C" fn set_class(isa: Option<&Slot<usize>>, class: usize) -> usize {
    isa.map_or(0, |isa| isa.replace(class))
}

//! Finding, describing, adding and swizzling methods.

use std::ffi::{c_char, c_uint};

use crate::class::methods::Method;
use crate::class::{Class, Flags};
use crate::message::{Imp, forward, lookup};
use crate::metadata::MethodEntry;
use crate::object::Id;
use crate::selector::{Sel, SelRef};
use crate::state::{self, Runtime};
use crate::support::ffi::{Out, Text, malloc_list, malloc_text};
use crate::{encoding, imp};

type MethodRef = Option<&'static Method>;

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getInstanceMethod(
    class: Option<Class>,
    selector: SelRef,
) -> MethodRef {
    lookup::method(class?, selector.get()?)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getClassMethod(class: Option<Class>, selector: SelRef) -> MethodRef {
    let class = class?.checked();
    lookup::method(
        if class.is_metaclass() {
            class
        } else {
            class.metaclass()
        },
        selector.get()?,
    )
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getMethodImplementation(
    class: Option<Class>,
    selector: SelRef,
) -> Option<Imp> {
    lookup::implementation(class?, selector.get()?).or_else(|| Some(forward::forwarding_imp()))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getMethodImplementation_stret(
    class: Option<Class>,
    selector: SelRef,
) -> Option<Imp> {
    lookup::implementation(class?, selector.get()?)
        .or_else(|| Some(imp!(forward::_objc_msgForward_stret)))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_lookupMethod(class: Option<Class>, selector: SelRef) -> Option<Imp> {
    class_getMethodImplementation(class, selector)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_getMethodImplementation(
    object: Id,
    selector: SelRef,
) -> Option<Imp> {
    class_getMethodImplementation(Some(object?.class()), selector)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_getMethodImplementation_stret(
    object: Id,
    selector: SelRef,
) -> Option<Imp> {
    class_getMethodImplementation_stret(Some(object?.class()), selector)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_respondsToSelector(class: Option<Class>, selector: SelRef) -> bool {
    class.is_some_and(|class| lookup::responds(class, selector))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_respondsToMethod(class: Option<Class>, selector: SelRef) -> bool {
    class_respondsToSelector(class, selector)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_copyMethodList(
    class: Option<Class>,
    count: Out<c_uint>,
) -> *mut &'static Method {
    let (class, runtime) = (class.map(Class::checked), state::lock());
    malloc_list(
        class
            .into_iter()
            .flat_map(|class| class.members(&runtime).methods.iter()),
        count,
    )
}

/// Adds the method unless the class itself has one, which it then returns.
fn add(
    runtime: &mut Runtime,
    class: Class,
    selector: Sel,
    imp: Option<Imp>,
    types: Option<Text>,
) -> MethodRef {
    class.own_method(selector, runtime).or_else(|| {
        let types = Some(types.unwrap_or(Text::new(c"")).interned());
        class.attach_methods(
            [MethodEntry {
                name: selector.name(),
                types,
                imp,
            }],
            runtime,
        );
        None
    })
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_addMethod(
    class: Option<Class>,
    selector: SelRef,
    imp: Option<Imp>,
    types: Option<Text>,
) -> bool {
    let (Some(class), Some(selector)) = (class.map(Class::checked), selector.get()) else {
        return false;
    };
    add(&mut state::lock(), class, selector, imp, types).is_none()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_replaceMethod(
    class: Option<Class>,
    selector: SelRef,
    imp: Option<Imp>,
    types: Option<Text>,
) -> Option<Imp> {
    let (class, runtime) = (class?.checked(), &mut *state::lock());
    add(runtime, class, selector.get()?, imp, types)?.set_imp(imp, runtime)
}

/// The methods in a caller's three arrays.
///
/// # Safety
/// Each array is null, or has `count` entries.
unsafe fn described(
    selectors: *const SelRef,
    imps: *const Option<Imp>,
    types: *const Option<Text>,
    count: u32,
) -> impl Iterator<Item = (SelRef, Option<Imp>, Option<Text>)> {
    // SAFETY: the caller's promise.
    (0..count as usize).map_while(move |index| unsafe {
        let selector = (!selectors.is_null()).then(|| *selectors.add(index))?;
        let imp = (!imps.is_null()).then(|| *imps.add(index));
        let types = (!types.is_null()).then(|| *types.add(index));
        Some((selector, imp.flatten(), types.flatten()))
    })
}

/// Returns the selectors that the class already had.
///
/// # Safety
/// Each array is null, or has `count` entries.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_addMethodsBulk(
    class: Option<Class>,
    selectors: *const SelRef,
    imps: *const Option<Imp>,
    types: *const Option<Text>,
    count: u32,
    failures: Out<c_uint>,
) -> *mut SelRef {
    // SAFETY: the caller's promise.
    let methods = unsafe { described(selectors, imps, types, count) };
    let refused =
        methods.filter(|&(selector, imp, types)| !class_addMethod(class, selector, imp, types));
    malloc_list(refused.map(|(selector, ..)| selector), failures)
}

/// # Safety
/// Each array is null, or has `count` entries.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_replaceMethodsBulk(
    class: Option<Class>,
    selectors: *const SelRef,
    imps: *const Option<Imp>,
    types: *const Option<Text>,
    count: u32,
) {
    // SAFETY: the caller's promise.
    for (selector, imp, types) in unsafe { described(selectors, imps, types, count) } {
        class_replaceMethod(class, selector, imp, types);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn method_setImplementation(method: MethodRef, imp: Option<Imp>) -> Option<Imp> {
    method?.set_imp(imp?, &mut state::lock())
}

/// Its caller has undertaken to flush the caches, which a change here does in any case.
#[unsafe(no_mangle)]
pub extern "C" fn _method_setImplementationRawUnsafe(method: MethodRef, imp: Option<Imp>) {
    method.inspect(|method| _ = method.set_imp(imp, &mut state::lock()));
}

#[unsafe(no_mangle)]
pub extern "C" fn method_exchangeImplementations(first: MethodRef, second: MethodRef) {
    if let Some((first, second)) = first.zip(second) {
        let runtime = &mut *state::lock();
        second.set_imp(first.set_imp(second.code(), runtime), runtime);
    }
}

/// Every change already reaches the caches. This only makes resolvers be asked again.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_flush_caches(class: Option<Class>) {
    let (class, runtime) = (class.map(Class::checked), state::lock());
    match class {
        Some(class) => class.flush_caches(&runtime),
        None => runtime.flush_all_caches(),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn method_getName(method: MethodRef) -> Option<Sel> {
    Some(method?.name)
}

#[unsafe(no_mangle)]
pub extern "C" fn method_getImplementation(method: MethodRef) -> Option<Imp> {
    method?.code()
}

/// Unlike `sel_registerName`, this makes no new selector.
#[unsafe(no_mangle)]
pub extern "C" fn sel_lookUpByName(name: Option<Text>) -> Option<Sel> {
    let name = name?;
    Sel::registered(name).or_else(|| {
        let runtime = state::lock();
        let realized = runtime
            .all_classes()
            .filter(|class| class.has(Flags::REALIZED));
        let mut halves = realized.flat_map(|class| [class, class.metaclass()]);
        halves.find_map(|half| half.compiled_selector(name, &runtime))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn method_getTypeEncoding(method: MethodRef) -> Option<Text> {
    method?.types
}

#[unsafe(no_mangle)]
pub extern "C" fn method_getDescription(method: MethodRef) -> MethodRef {
    method
}

fn types(method: MethodRef) -> impl Iterator<Item = &'static [u8]> {
    encoding::signature_types(method_getTypeEncoding(method).map_or(b"", Text::bytes))
}

#[unsafe(no_mangle)]
pub extern "C" fn method_getNumberOfArguments(method: MethodRef) -> c_uint {
    types(method).skip(1).count() as c_uint
}

#[unsafe(no_mangle)]
pub extern "C" fn method_copyReturnType(method: MethodRef) -> *mut c_char {
    method.map_or(std::ptr::null_mut(), |_| {
        malloc_text(types(method).next().unwrap_or_default())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn method_copyArgumentType(method: MethodRef, index: c_uint) -> *mut c_char {
    types(method)
        .nth(index as usize + 1)
        .map_or(std::ptr::null_mut(), malloc_text)
}

/// Fills the buffer as `strncpy` would.
///
/// # Safety
/// `buffer` is null, or has `size` bytes.
unsafe fn write_type(encoding: Option<&[u8]>, buffer: *mut u8, size: usize) {
    if buffer.is_null() {
        return;
    }
    let padded = encoding
        .unwrap_or_default()
        .iter()
        .copied()
        .chain(std::iter::repeat(0));
    // SAFETY: the caller's promise.
    padded
        .take(size)
        .enumerate()
        .for_each(|(index, byte)| unsafe { buffer.add(index).write(byte) });
}

/// # Safety
/// `buffer` is null, or has `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn method_getReturnType(method: MethodRef, buffer: *mut u8, size: usize) {
    // SAFETY: the caller's promise.
    unsafe { write_type(types(method).next(), buffer, size) };
}

/// # Safety
/// `buffer` is null, or has `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn method_getArgumentType(
    method: MethodRef,
    index: c_uint,
    buffer: *mut u8,
    size: usize,
) {
    // SAFETY: the caller's promise.
    unsafe { write_type(types(method).nth(index as usize + 1), buffer, size) };
}

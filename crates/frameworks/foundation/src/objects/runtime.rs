//! The runtime's reflection, as far as Foundation uses it, and a memory of what was found there.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_uint, c_void};
use std::hash::{Hash, Hasher};
use std::ptr::NonNull;
use std::thread::LocalKey;

use hashbrown::{Equivalent, HashMap};
use objrun_interface::expansion::RawId;

use crate::prelude::*;

pub type Imp = *const ();

/// Policies of an association. Neither is atomic.
pub const ASSIGN: usize = 0;
pub const RETAIN: usize = 1;

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct Method(NonNull<c_void>);

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Ivar(NonNull<c_void>);

#[repr(C)]
struct MethodDescription(Option<Sel>, *const c_char);

unsafe extern "C-unwind" {
    safe fn objrun_class_generation() -> usize;
    pub safe fn class_getInstanceMethod(class: Class, selector: Sel) -> Option<Method>;
    pub safe fn class_getMethodImplementation(class: Class, selector: Sel) -> Imp;
    pub safe fn class_respondsToSelector(class: Class, selector: Sel) -> bool;
    pub safe fn class_conformsToProtocol(class: Class, protocol: &AnyObject) -> bool;
    pub safe fn protocol_conformsToProtocol(protocol: &AnyObject, other: &AnyObject) -> bool;
    pub safe fn class_getVersion(class: Class) -> i32;
    pub safe fn class_setVersion(class: Class, version: i32);
    pub fn class_addMethod(class: Class, selector: Sel, code: Imp, types: *const c_char) -> bool;
    fn class_getInstanceVariable(class: Class, name: *const c_char) -> Option<Ivar>;
    safe fn class_copyProtocolList(class: Class, count: &mut c_uint) -> *mut &'static AnyObject;
    safe fn method_getTypeEncoding(method: Method) -> *const c_char;
    safe fn ivar_getTypeEncoding(ivar: Ivar) -> *const c_char;
    pub safe fn ivar_getOffset(ivar: Ivar) -> isize;
    pub fn object_getIvar(object: &AnyObject, ivar: Ivar) -> Option<&AnyObject>;
    pub fn object_setIvarWithStrongDefault(
        object: &AnyObject,
        ivar: Ivar,
        value: Option<&AnyObject>,
    );
    pub fn object_setClass(object: &AnyObject, class: Class) -> Class;
    pub fn objc_allocateClassPair(
        superclass: Class,
        name: *const c_char,
        extra_bytes: usize,
    ) -> Option<Class>;
    pub fn objc_registerClassPair(class: Class);
    pub fn imp_implementationWithBlock(block: *const c_void) -> Imp;
    pub safe fn objc_getAssociatedObject(object: &AnyObject, key: *const c_void) -> RawId;
    pub fn objc_setAssociatedObject(
        object: &AnyObject,
        key: *const c_void,
        value: RawId,
        policy: usize,
    );
    pub fn objc_getProtocol(name: *const c_char) -> Option<&'static AnyObject>;
    pub safe fn protocol_getName(protocol: &AnyObject) -> *const c_char;
    safe fn protocol_getMethodDescription(
        protocol: &AnyObject,
        selector: Sel,
        is_required: bool,
        is_instance: bool,
    ) -> MethodDescription;

    pub safe fn _objc_rootRetain(object: &AnyObject);
    pub safe fn _objc_rootTryRetain(object: &AnyObject) -> bool;
    pub safe fn _objc_rootRetainCount(object: &AnyObject) -> usize;
    pub safe fn _objc_rootIsDeallocating(object: &AnyObject) -> bool;
    pub fn _objc_rootRelease(object: &AnyObject);
    pub fn _objc_rootReleaseWasZero(object: &AnyObject) -> bool;
    pub fn _objc_rootAutorelease(object: &AnyObject);
    pub fn _objc_rootDealloc(object: &AnyObject);
}

/// # Safety
/// It is null, or a C string that lasts.
unsafe fn text_at<'a>(text: *const c_char) -> Option<&'a CStr> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })
}

/// A null character is replaced, so that the name is not taken for a shorter one.
pub fn c_name(name: &str) -> CString {
    CString::new(name.replace('\0', "\u{fffd}")).unwrap_or_default()
}

pub fn selector(name: &str) -> Sel {
    Sel::named(&c_name(name))
}

/// The type encoding of the method that the class's instances have.
pub fn method_types(class: Class, selector: Sel) -> Option<&'static CStr> {
    // SAFETY: it lasts as long as the class.
    unsafe {
        text_at(method_getTypeEncoding(class_getInstanceMethod(
            class, selector,
        )?))
    }
}

/// The type encoding that the protocol, or one that it inherits, declares.
pub fn declared_types(
    protocol: &AnyObject,
    selector: Sel,
    is_instance: bool,
) -> Option<&'static CStr> {
    [true, false].into_iter().find_map(|is_required| {
        // SAFETY: it lasts as long as the protocol.
        unsafe {
            text_at(protocol_getMethodDescription(protocol, selector, is_required, is_instance).1)
        }
    })
}

/// The protocols that the class itself adopts.
pub fn protocols_of(class: Class) -> Vec<&'static AnyObject> {
    let mut count = 0;
    let list = class_copyProtocolList(class, &mut count);
    // SAFETY: the list has that many, and is the caller's to free.
    unsafe {
        let protocols = (0..count as usize).map(|index| *list.add(index)).collect();
        libc::free(list.cast());
        protocols
    }
}

/// An instance variable and its type encoding.
pub fn ivar_named(class: Class, name: &str) -> Option<(Ivar, &'static CStr)> {
    // SAFETY: the name is a C string, and the encoding lasts as long as the class.
    unsafe {
        let ivar = class_getInstanceVariable(class, c_name(name).as_ptr())?;
        Some((ivar, text_at(ivar_getTypeEncoding(ivar))?))
    }
}

/// One thread's memory of what it has worked out for a class and a name. It is emptied when any
/// class changes, and when it is full. A value must own no object.
pub struct ClassCache<Name, Value>(RefCell<Entries<Name, Value>>);

/// The generation of classes in which they were found, and the entries.
type Entries<Name, Value> = (usize, HashMap<(Class, Name), Value>);

impl<Name, Value> Default for ClassCache<Name, Value> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

struct Borrowed<'a, Name: ?Sized>(Class, &'a Name);

impl<Name: Hash + ?Sized> Hash for Borrowed<'_, Name> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0, self.1).hash(state);
    }
}

impl<Name: ToOwned + Eq + ?Sized> Equivalent<(Class, Name::Owned)> for Borrowed<'_, Name> {
    fn equivalent(&self, (class, name): &(Class, Name::Owned)) -> bool {
        self.0 == *class && self.1 == std::borrow::Borrow::borrow(name)
    }
}

/// What is remembered, or else what `find` says. That may send messages, and so come back here.
#[inline]
pub fn remembered<Name, Value: Clone>(
    cache: &'static LocalKey<ClassCache<Name::Owned, Value>>,
    class: Class,
    name: &Name,
    find: impl FnOnce() -> Value,
) -> Value
where
    Name: ToOwned<Owned: Hash + Eq> + Hash + Eq + ?Sized,
{
    const CAPACITY: usize = 4096;
    let generation = objrun_class_generation();
    let known = cache.try_with(|cache| {
        let (filled_in, entries) = &*cache.0.borrow();
        entries
            .get(&Borrowed(class, name))
            .filter(|_| *filled_in == generation)
            .cloned()
    });
    known.ok().flatten().unwrap_or_else(|| {
        let value = find();
        _ = cache.try_with(|cache| {
            let (filled_in, entries) = &mut *cache.0.borrow_mut();
            if std::mem::replace(filled_in, generation) != generation || entries.len() == CAPACITY {
                entries.clear();
            }
            entries.insert((class, name.to_owned()), value.clone());
        });
        value
    })
}

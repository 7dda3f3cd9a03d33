//! The runtime's C functions, as its headers declare them. Most may run a program's code.

use std::ffi::{c_char, c_void};

use crate::metadata::RawClass;
use crate::object::RawId;
use crate::{Class, Sel};

unsafe extern "C" {
    #[link_name = "OBJC_CLASS_$_NSObject"]
    pub(crate) static NS_OBJECT: RawClass;
    #[link_name = "OBJC_METACLASS_$_NSObject"]
    pub(crate) static NS_OBJECT_METACLASS: RawClass;
    pub(crate) static _objc_empty_cache: u8;
    pub(crate) static _NSConcreteStackBlock: u8;
    pub(crate) static _NSConcreteGlobalBlock: u8;
}

unsafe extern "C-unwind" {
    pub fn objc_msgSend();
    pub fn objc_msgSend_stret();
    pub fn objc_msgSendSuper2();
    pub fn objc_msgSendSuper2_stret();

    pub fn objc_retain(object: RawId) -> RawId;
    pub fn objc_retainBlock(block: RawId) -> RawId;
    pub fn objc_release(object: RawId);
    pub fn objc_autorelease(object: RawId) -> RawId;
    pub fn objc_autoreleaseReturnValue(object: RawId) -> RawId;
    pub fn objc_retainAutoreleasedReturnValue(object: RawId) -> RawId;
    pub safe fn objc_autoreleasePoolPush() -> *mut c_void;
    pub fn objc_autoreleasePoolPop(token: *mut c_void);
    pub fn objc_storeWeakOrNil(location: *mut RawId, object: RawId) -> RawId;
    pub fn objc_loadWeakRetained(location: *mut RawId) -> RawId;
    pub fn objc_destroyWeak(location: *mut RawId);
    pub fn objc_exception_throw(exception: RawId) -> !;
    pub(crate) fn objrun_catch(
        body: unsafe extern "C-unwind" fn(*mut c_void),
        context: *mut c_void,
    ) -> RawId;

    pub safe fn objc_alloc(class: Class) -> RawId;
    pub safe fn objc_alloc_init(class: Class) -> RawId;
    pub safe fn class_createInstance(class: Class, extra_bytes: usize) -> RawId;
    pub(crate) safe fn objrun_allocate_without_own_ivars(class: Class, extra_bytes: usize)
    -> RawId;
    pub fn objc_opt_class(object: RawId) -> Class;
    pub fn objc_opt_isKindOfClass(object: RawId, class: Class) -> bool;
    pub fn objc_opt_respondsToSelector(object: RawId, selector: Sel) -> bool;

    pub fn object_getClass(object: RawId) -> Class;
    pub safe fn class_getName(class: Class) -> *const c_char;
    pub safe fn class_getSuperclass(class: Class) -> Option<Class>;
    pub safe fn class_isMetaClass(class: Class) -> bool;
    pub fn objc_getClass(name: *const c_char) -> Option<Class>;
    pub fn sel_registerName(name: *const c_char) -> Sel;
    pub safe fn sel_getName(selector: Sel) -> *const c_char;
    pub(crate) safe fn objrun_register_tag(tag: u16, class: Class) -> bool;
}

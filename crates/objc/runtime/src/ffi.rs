//! Apple's C functions, for the libraries that come with the runtime.

pub use crate::blocks::{
    _Block_copy, _Block_object_assign, _Block_object_dispose, _Block_release, Block,
};
pub use crate::builtin::{GLOBAL_BLOCK, STACK_BLOCK};
pub use crate::launch::objc_addLoadImageFunc;
pub use crate::object::accessor::objc_copyStruct;
pub use crate::object::arc::{
    _objc_rootAutorelease, _objc_rootRelease, _objc_rootReleaseWasZero, _objc_rootRetain,
    _objc_rootRetainCount, objc_release, objc_retain,
};
pub use crate::object::lifecycle::{
    _objc_rootDealloc, class_createInstance, objc_constructInstance, objc_destructInstance,
    object_dispose,
};
pub use crate::reflect::class::{objc_lookUpClass, object_getClass};
pub use crate::reflect::hooks::objc_setEnumerationMutationHandler;
pub use crate::reflect::method::{
    class_addMethod, class_getMethodImplementation, class_replaceMethod,
};

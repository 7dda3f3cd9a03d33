//! Apple's C functions, for the little that a framework cannot say in [safe code](crate::declare_class).

pub use crate::blocks::{_Block_copy, _Block_release, Block};
pub use crate::builtin::{GLOBAL_BLOCK, STACK_BLOCK};
pub use crate::object::arc::{objc_release, objc_retain};
pub use crate::object::lifecycle::{class_createInstance, objc_destructInstance, object_dispose};

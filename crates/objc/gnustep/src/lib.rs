//! Joins the runtime to GNUstep Base, which GCC built and which runs unmodified.
//!
//! Base has an NSObject, a retain count and autorelease pools of its own. As its modules are read,
//! each gives way to the runtime's, so that all code in the process shares one of each.
//!
//! | Module | Holds |
//! |---|---|
//! | `base` | Finding Base's functions |
//! | `root`, `allocation`, `pool`, `ascii`, `methods` | What the runtime does in its place |
//! | `layer`, `link`, `strings` | What Apple-ABI code needs, with the Objective-C in `../layer` |

mod allocation;
mod ascii;
mod base;
mod layer;
mod link;
mod methods;
mod pool;
mod root;
mod strings;

use std::ffi::CStr;

pub use objrun_gnu_abi as gnu_abi;
use objrun_gnu_abi::metadata::Module;
use objrun_gnu_abi::{ClassLibrary, Members, imports};
use objrun_runtime::ffi::{
    _Block_copy, _Block_object_assign, _Block_object_dispose, _Block_release, STACK_BLOCK,
};
use objrun_runtime::internals::{LoadedObject, ObjcImage, Runtime, loaded_objects};
use objrun_runtime::{Class, Text, fatal};

/// Every constructor that GCC writes for a source file calls this.
#[unsafe(no_mangle)]
extern "C-unwind" fn __objc_exec_class(module: &'static Module) {
    objrun_gnu_abi::module::read::<GnustepBase>(module);
}

struct GnustepBase;

impl ClassLibrary for GnustepBase {
    fn image_added(object: &LoadedObject, _: &ObjcImage) {
        recognise(object);
    }

    fn replacement(name: &[u8], image: &ObjcImage) -> Option<*const ()> {
        extern "C" fn no() -> bool {
            false
        }
        base::get()?;
        Some(match name {
            // Base has a blocks runtime of its own, which knows no captured objects.
            b"_Block_copy" => _Block_copy as _,
            b"_Block_release" => _Block_release as _,
            b"_Block_object_assign" => _Block_object_assign as _,
            b"_Block_object_dispose" => _Block_object_dispose as _,
            b"_NSConcreteStackBlock" => STACK_BLOCK.address() as _,
            b"objc_create_block_classes_as_subclasses_of" => no as _,
            // Every exception records one, and glibc's stops at the first Mach-O frame.
            b"backtrace" => objrun_unwind::execinfo::backtrace as _,
            // An executable shares its imports with the runtime inside it, and so with the stand-in.
            b"dladdr" if base::is(image) || layer::is(image) => base::place_of as _,
            _ => return allocation::replacement(name),
        })
    }

    fn owns(image: &ObjcImage) -> bool {
        layer::is(image)
    }

    fn merge_root(runtime: &mut Runtime, members: &Members) -> bool {
        base::get()
            .inspect(|_| root::merge(runtime, members))
            .is_some()
    }

    fn class_added(runtime: &mut Runtime, class: Class) {
        match base::get().map(|_| class.name().bytes()) {
            Some(b"NSAutoreleasePool") => pool::take_over(runtime, class),
            Some(b"NSConstantString") => _ = ascii::literal::speed_up(runtime, class),
            Some(b"NSString") => _ = ascii::search::speed_up(runtime, class),
            _ => {}
        }
    }
}

/// Base is the first image that defines all of the symbols that we use.
///
/// One that calls its own allocator directly cannot share ours, and runs as any library of GCC's does.
fn recognise(object: &LoadedObject) -> Option<()> {
    const ALLOCATOR: &CStr = c"NSAllocateObject";
    (object.definition(c"GSCurrentThread")).filter(|_| base::get().is_none())?;
    let is_own_foundation =
        |other: &LoadedObject| other.definition(c"objrun_serve_mach_o").is_some();
    if loaded_objects().iter().any(is_own_foundation) {
        fatal!("{}", objrun_apple_abi::TWO_FOUNDATIONS);
    }
    imports::slots(object).find(|(name, _)| *name == Text::new(ALLOCATOR))?;
    // SAFETY: only Base defines all of those names.
    unsafe { base::adopt(object) }
}

//! Joins the runtime to GNUstep Base, which GCC built and which runs unmodified.
//!
//! Base has an NSObject, a retain count and autorelease pools of its own. As its modules are read,
//! each gives way to the runtime's, so that all code in the process shares one of each.
//!
//! | Module | Holds |
//! |---|---|
//! | `base`, `redirect` | Recognising Base, and taking over its symbols |
//! | `root`, `allocation`, `pool`, `ascii` | What the runtime does in its place |
//! | `layer`, `strings` | What Apple-ABI code needs, with the Objective-C in `../layer` |
//! | [`macho`] | Foundation as a Mach-O program's library |

mod allocation;
mod ascii;
mod base;
mod layer;
pub mod macho;
mod pool;
mod redirect;
mod root;
mod strings;

pub use objrun_gcc as gcc;
use objrun_gcc::metadata::Module;
use objrun_gcc::{Library, Members};
use objrun_runtime::class::category::{self, Attachment};
use objrun_runtime::image::Image;
use objrun_runtime::image::elf::objects::LoadedObject;
use objrun_runtime::metadata::{List, MethodList, ProtocolList};
use objrun_runtime::state::Runtime;
use objrun_runtime::{Class, Text, blocks, builtin};

/// Every constructor that GCC writes for a source file calls this.
#[unsafe(no_mangle)]
extern "C-unwind" fn __objc_exec_class(module: &'static Module) {
    objrun_gcc::module::read::<GnustepBase>(module);
}

struct GnustepBase;

impl Library for GnustepBase {
    fn image_added(object: &LoadedObject, image: &Image) {
        base::recognise(object, image);
    }

    fn replacement(name: &[u8], image: &Image) -> Option<*const ()> {
        extern "C" fn no() -> bool {
            false
        }
        base::get()?;
        Some(match name {
            // Base has a blocks runtime of its own, which knows no captured objects.
            b"_Block_copy" => blocks::_Block_copy as _,
            b"_Block_release" => blocks::_Block_release as _,
            b"_Block_object_assign" => blocks::_Block_object_assign as _,
            b"_Block_object_dispose" => blocks::_Block_object_dispose as _,
            b"_NSConcreteStackBlock" => builtin::STACK_BLOCK.address() as _,
            b"objc_create_block_classes_as_subclasses_of" => no as _,
            // Every exception records one, and glibc's stops at the first Mach-O frame.
            b"backtrace" => objrun_unwind::execinfo::backtrace as _,
            // An executable shares its imports with the runtime inside it, and so with the stand-in.
            b"dladdr" if base::is(image) || layer::is(image) => base::place_of as _,
            _ => {
                return (allocation::replacement(name)
                    .or_else(|| macho::program::replacement(name)))
                .or_else(|| redirect::replacement(name, image));
            }
        })
    }

    fn owns(image: &Image) -> bool {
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
            _ => redirect::class_added(runtime, class),
        }
    }
}

/// Puts methods of this crate before a class's own. Any category comes later, and so still wins.
fn add_in_front(runtime: &mut Runtime, half: Class, methods: MethodList) {
    let attachment = Attachment {
        category: Text::new(c"Runtime"),
        methods: tolerant(runtime, methods),
        protocols: ProtocolList::EMPTY,
        properties: List::EMPTY,
    };
    category::add(runtime, half, attachment);
}

/// The methods of this crate take GCC's selectors as they come.
fn tolerant(runtime: &mut Runtime, methods: MethodList) -> MethodList {
    for imp in methods.iter().filter_map(|method| method.imp) {
        objrun_gcc::crossing::tolerate_aliases(runtime, imp);
    }
    methods
}

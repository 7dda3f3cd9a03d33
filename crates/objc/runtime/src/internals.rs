//! For the two crates that bring another ABI to the runtime: GCC's, and GNUstep Base's own root class.
//!
//! They are readers of images, like the runtime's own two, and so work on its class model under its
//! lock. A framework needs none of this. The list is the whole of their coupling, so keep it short.

pub use crate::builtin::{CLASSES, NS_OBJECT, PROTOCOL, metaclass, metaclass_ro};
pub use crate::class::category::{Attachment, add as add_category};
pub use crate::class::initialize::{initialize_again, initialize_alone, initialize_class};
pub use crate::class::methods::Method;
pub use crate::class::realize::realize_class;
pub use crate::class::registry::class_named;
pub use crate::class::{Flags, RawClass};
pub use crate::image::elf::image_of;
pub use crate::image::elf::objects::{
    LoadedObject, closure as dependency_closure, dependencies, loaded_objects,
};
pub use crate::image::{Images, ObjcImage, Sections, Segment, containing as image_containing};
pub use crate::message::SavedMessage;
pub use crate::message::forward::{forwarding_imp, forwarding_imp_for};
pub use crate::message::lookup::{
    cached as cached_imp, implementation as own_imp, target as send_target,
};
pub use crate::message::near_copies::{NearCopy, filled_in};
pub use crate::message::trampoline::{Record, Trampoline};
pub use crate::metadata::{ClassRo, FixedList, Ivar, List, MethodEntry, MethodList, ProtocolList};
pub use crate::object::ivars::take_ownership;
pub use crate::object::pool::{Pool, pending};
pub use crate::object::require_raw_isa;
pub use crate::object::zombie::stop_if_sent_to_freed;
pub use crate::protocol::FullProtocol;
pub use crate::selector::{Alias, known};
pub use crate::state::{Locked, Runtime, lock as lock_runtime};
pub use crate::support::ffi::{Bool, Out, malloc_list};
pub use crate::support::maps::{AddressMap, hash_address};
pub use crate::support::slot::Slot;
pub use crate::thread::id as thread_id;

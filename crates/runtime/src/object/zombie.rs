//! `OBJC_DEBUG_ZOMBIES`: a dead object keeps its memory, and gets a class with no methods.
//!
//! Making one takes the runtime lock.

use std::ffi::CString;

use super::Object;
use crate::class::{pair, registry};
use crate::support::ffi::Text;
use crate::{fatal, state};

/// A zombie's class is named for the class that it had.
const PREFIX: &[u8] = b"_NSZombie_";

pub fn turn_into_zombie(object: Object) {
    let name = CString::new([PREFIX, object.class().name().bytes()].concat())
        .expect("C strings have no NUL inside");
    let name = Text::intern(&name);
    let runtime = &mut *state::lock();
    object.set_class(registry::class_named(name).unwrap_or_else(|| {
        let class = pair::allocate_pair(runtime, None, name, 0);
        pair::register_pair(runtime, class);
        class
    }));
}

pub(crate) fn stop_if_zombie(receiver: Object, selector: Text) {
    if let Some(class) = receiver.class().name().bytes().strip_prefix(PREFIX) {
        let class = String::from_utf8_lossy(class);
        fatal!("*** -[{class} {selector}]: message sent to deallocated instance {receiver:p}");
    }
}

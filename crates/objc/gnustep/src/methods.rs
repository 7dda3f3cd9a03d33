//! Gives Base's classes methods that are written in this crate. The runtime lock is held.

use objrun_runtime::internals::{
    Attachment, List, MethodList, ProtocolList, Runtime, add_category,
};
use objrun_runtime::{Class, Text};

/// Puts methods of this crate before a class's own. Any category comes later, and so still wins.
pub fn add_in_front(runtime: &mut Runtime, half: Class, methods: MethodList) {
    let attachment = Attachment {
        category: Text::new(c"Runtime"),
        methods: tolerant(runtime, methods),
        protocols: ProtocolList::EMPTY,
        properties: List::EMPTY,
    };
    add_category(runtime, half, attachment);
}

/// The methods of this crate take GCC's selectors as they come.
pub fn tolerant(runtime: &mut Runtime, methods: MethodList) -> MethodList {
    for imp in methods.iter().filter_map(|method| method.imp) {
        objrun_gnu_abi::thunks::tolerate_aliases(runtime, imp);
    }
    methods
}

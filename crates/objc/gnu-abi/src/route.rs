//! What a thunk knows of its method, and the parts of the thunks that are not assembly.

use objrun_arch::convention::Location;
use objrun_runtime::internals::{SavedMessage, Slot};
use objrun_runtime::{Imp, Sel, SelRef};

/// How GCC's code calls one method.
pub struct Route {
    pub method: Imp,
    pub selector: Sel,
    /// The arguments that are selectors.
    pub selectors: Vec<Location>,
    /// The method itself, or its thunk.
    pub entry: Slot<Imp>,
}

pub extern "C" fn resolve_arguments(message: &mut SavedMessage, route: &Route) -> Imp {
    for &location in &route.selectors {
        // SAFETY: the method's signature has a selector there.
        let selector = unsafe { message.word::<SelRef>(location) };
        *selector = selector.get().into();
    }
    route.method
}

pub extern "C" fn resolve(selector: SelRef) -> Option<Sel> {
    selector.get()
}

//! Where a dispatcher goes when the cache does not have the method. No lock is held on entry.

use objrun_arch::convention::Location;

use super::{Imp, SavedMessage, forward, lookup, refs};
use crate::class::Class;
use crate::imp;
use crate::object::{Id, tagged, zombie};

/// Gives what the send goes on to. There is no class for a tagged pointer whose tag has none.
pub(crate) extern "C-unwind" fn cache_miss<const STRET: bool>(
    message: &mut SavedMessage,
    class: Option<Class>,
) -> Imp {
    let Some(class) = class else {
        tagged::unregistered(*message.receiver(STRET))
    };
    let selector = message.selector(STRET).get();
    let target = selector.and_then(|selector| {
        *message.selector(STRET) = selector.into();
        zombie::stop_if_sent_to_freed(*message.receiver(STRET), selector);
        lookup::look_up_imp_or_forward(class, selector)
            .inspect(|&target| refs::observe_miss(class, selector, target))
    });
    target.unwrap_or_else(|| forward::forward::<STRET>(message))
}

#[repr(C)]
struct SuperPair(Id, Class);

/// For the `objc_msgLookup` family, which leaves the call to its caller. `None` for nil.
pub(crate) fn look_up_only<const STRET: bool, const SUPER: bool>(
    message: &mut SavedMessage,
) -> Option<Imp> {
    let class = if SUPER {
        // SAFETY: the receiver's place has a pair of the receiver and the sender's class.
        let SuperPair(_, sender) =
            unsafe { message.word::<&SuperPair>(Location::Integer(STRET.into())) };
        sender.superclass()?
    } else {
        (*message.receiver(STRET))?.class()
    };
    let selector = message.selector(STRET).get();
    let found = selector.and_then(|selector| lookup::implementation(class, selector));
    Some(found.unwrap_or(match STRET {
        true => imp!(forward::_objc_msgForward_stret),
        false => forward::forwarding_imp(),
    }))
}

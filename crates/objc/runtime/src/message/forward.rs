//! What happens to a message that no method answers, even after resolution.
//!
//! The receiver may name another object with `forwardingTargetForSelector:`. Failing that, the
//! message goes to the program's forward handler, then to a framework's. With neither, it is fatal.
//!
//! No lock is held, and each handler is one atomic word.

use objrun_arch::convention::{Call, Location, Passing};
use objrun_arch::encoding;
use objrun_arch::types::Abi;

use super::{Imp, SavedMessage, lookup};
pub use crate::arch::entries::{_objc_msgForward, _objc_msgForward_stret};
use crate::arch::send;
use crate::object::{Id, Object, zombie};
use crate::selector::{Sel, known, sel_getName};
use crate::supplier::{self, Missing};
use crate::support::slot::Slot;
use crate::{fatal, imp};

/// The handlers for results in registers and in memory. Each is entered with the message's arguments.
static HANDLERS: [Slot<Option<Imp>>; 2] = [const { Slot::new(None) }; 2];

#[unsafe(no_mangle)]
pub extern "C" fn objc_setForwardHandler(handler: Option<Imp>, stret_handler: Option<Imp>) {
    HANDLERS[0].set(handler);
    HANDLERS[1].set(stret_handler);
}

pub(crate) extern "C-unwind" fn forward<const STRET: bool>(saved: &mut SavedMessage) -> Imp {
    let (receiver, selector) = (*saved.receiver(STRET), *saved.selector(STRET));
    if let Some(receiver) = receiver {
        zombie::stop_if_zombie(receiver, sel_getName(selector));
    }
    let message = receiver.zip(selector.get());
    let handler = HANDLERS[usize::from(STRET)].get();
    let target = message
        .and_then(|(receiver, selector)| forwarding_target(receiver, selector, handler.is_some()));
    if let Some(target) =
        target.or_else(|| receiver.filter(|_| supplier::load_for(Missing::Method)))
    {
        *saved.receiver(STRET) = Some(target);
        return if STRET {
            imp!(send::objc_msgSend_stret)
        } else {
            imp!(send::objc_msgSend)
        };
    }
    handler
        .or_else(|| {
            message
                .and_then(|(receiver, selector)| supplier::invocation_maker()?(receiver, selector))
        })
        .unwrap_or_else(|| {
            unrecognized(
                receiver,
                sel_getName(selector),
                " (no message forward handler is installed)",
            )
        })
}

fn forwarding_target(receiver: Object, selector: Sel, has_handler: bool) -> Id {
    // On a Mac a handler takes the place of all this, so no resolver may hear of it.
    let look_up = if has_handler {
        lookup::unresolved_target
    } else {
        lookup::target
    };
    let method = look_up(receiver.class(), known::FORWARDING_TARGET)?;
    // SAFETY: this is the signature of `forwardingTargetForSelector:`.
    let target: Id = unsafe { method.call(receiver, known::FORWARDING_TARGET, (selector,)) };
    target.filter(|&target| target != receiver)
}

pub(crate) fn unrecognized(receiver: Id, selector: impl std::fmt::Display, remark: &str) -> ! {
    match receiver {
        Some(receiver) => {
            let (class, sign) = (receiver.class(), receiver.class().sign());
            fatal!(
                "{sign}[{class} {selector}]: unrecognized selector sent to instance {receiver:p}{remark}"
            )
        }
        None => fatal!("-[nil {selector}]: unrecognized selector sent to instance 0x0{remark}"),
    }
}

pub fn forwarding_imp() -> Imp {
    imp!(_objc_msgForward)
}

/// The forwarder for a message of this signature, of which only the result matters.
pub fn forwarding_imp_for(signature: &[u8]) -> Imp {
    let first = encoding::signature_tails(signature).next();
    let result = first.and_then(|tail| encoding::parse(tail, Abi::Host));
    match result.map(|result| Call::new(Abi::Host, &result, &[]).result) {
        // The receiver and the selector make way for the address of the result.
        Some(Passing::Indirect(Location::Integer(0))) => imp!(_objc_msgForward_stret),
        _ => forwarding_imp(),
    }
}

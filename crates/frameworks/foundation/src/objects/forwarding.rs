//! Turns a message that no method answers into `forwardInvocation:`. The runtime has already tried
//! `forwardingTargetForSelector:`.

use objrun_arch::frames::CallFrame;
use objrun_arch::receive_calls;

use super::runtime::{Imp, class_respondsToSelector};
use crate::prelude::*;

#[messages]
pub trait Forwarding {
    fn methodSignatureForSelector(&self, selector: Sel) -> Option<Retained<NSMethodSignature>>;
    fn forwardInvocation(&self, invocation: &NSInvocation);
}

receive_calls!(forward_message => forward::<false>);
receive_calls!(forward_message_stret => forward::<true>);

on_load!(install_handlers);

fn install_handlers() {
    unsafe extern "C" {
        fn objc_setForwardHandler(handler: Imp, stret_handler: Imp);
    }
    // SAFETY: both take any message.
    unsafe { objc_setForwardHandler(forward_message as Imp, forward_message_stret as Imp) }
}

unsafe extern "C-unwind" fn forward<const STRET: bool>(frame: &mut CallFrame) {
    let first = usize::from(STRET);
    let words = [*frame.word(first), *frame.word(first + 1)];
    // SAFETY: a message begins with these two.
    let (Some(receiver), selector) = (unsafe {
        let [receiver, selector] = words.map(std::ptr::with_exposed_provenance::<()>);
        (
            receiver.cast::<AnyObject>().as_ref(),
            std::mem::transmute::<*const (), Option<Sel>>(selector),
        )
    }) else {
        return frame.clear_result(&NSMethodSignature::of(c"v@:").layout().call.result);
    };
    let signature = selector.and_then(|selector| signature_for(receiver, selector));
    let Some(signature) = signature else {
        refuse(receiver, selector)
    };
    if !class_respondsToSelector(receiver.real_class(), sel!(c"forwardInvocation:")) {
        warn_of_missing(receiver, "forwardInvocation: -- dropping message");
        return frame.clear_result(&signature.layout().call.result);
    }

    // The pool keeps it, since it may be all that keeps the result.
    let invocation = NSInvocation::of(&signature).autorelease();
    let (layout, values) = invocation.parts();
    if layout.displaces_receiver() != STRET {
        let [by_signature, by_compiler] = if STRET { [" not", ""] } else { ["", " not"] };
        log_message(&format!(
            "*** NSForwarding: warning: method signature and compiler disagree on struct-return-edness of '{}'.  \
             Signature thinks it does{by_signature} return a struct, and compiler thinks it does{by_compiler}.",
            selector.map_or(String::new(), |selector| selector.to_string())
        ));
        // Nothing else is where the signature has it.
        invocation.setTarget(Some(receiver));
        invocation.setSelector(selector);
        return receiver.forwardInvocation(invocation);
    }
    // SAFETY: the receiver has said that this is the call's signature.
    unsafe {
        layout.take_arguments(frame, values);
        receiver.forwardInvocation(invocation);
        layout.give_result(frame, values);
    }
}

fn signature_for(receiver: &AnyObject, selector: Sel) -> Option<Retained<NSMethodSignature>> {
    if class_respondsToSelector(receiver.real_class(), sel!(c"methodSignatureForSelector:")) {
        return receiver.methodSignatureForSelector(selector);
    }
    warn_of_missing(receiver, "methodSignatureForSelector: -- trouble ahead");
    None
}

#[cold]
fn refuse(receiver: &AnyObject, selector: Option<Sel>) -> ! {
    if class_respondsToSelector(receiver.real_class(), sel!(c"doesNotRecognizeSelector:")) {
        receiver.doesNotRecognizeSelector(selector);
        log_message(
            "*** NSForwarding: doesNotRecognizeSelector: returned, so the message has no result -- abort",
        );
    } else {
        warn_of_missing(receiver, "doesNotRecognizeSelector: -- abort");
    }
    std::process::abort()
}

#[cold]
fn warn_of_missing(receiver: &AnyObject, what: &str) {
    let class = receiver.real_class();
    log_message(&format!(
        "*** NSForwarding: warning: object {receiver:p} of class '{class}' does not implement {what}"
    ));
}

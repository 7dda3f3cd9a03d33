//! Sending a message on another thread.

use std::sync::mpsc;

use crate::concurrency::run_loop::{Action, ItemKind, Key};
use crate::prelude::*;

fn common_modes() -> Retained<NSArray> {
    NSArray::of([NSRunLoopCommonModes.to_id()])
}

#[methods]
impl NSThreadPerformAdditions for NSObject {
    fn performSelector_onThread_withObject_waitUntilDone_modes(
        &self,
        selector: Sel,
        thread: Option<&NSThread>,
        argument: Option<&AnyObject>,
        waits: bool,
        modes: Option<&NSArray>,
    ) {
        let (Some(thread), Some(modes)) = (thread, modes.filter(|modes| modes.count() > 0)) else {
            return;
        };
        if waits && thread.is(NSThread::current()) {
            return self.send_action(selector, argument);
        }
        let action = Action::new(self, selector, argument);
        // A thread that ends drops its jobs, and with them the sending half.
        let (done, outcome) = waits.then(|| mpsc::sync_channel(1)).unzip();
        let job = Job::new(move || {
            action.send();
            done.as_ref().inspect(|done| _ = done.send(()));
        });
        let run_loop = thread.run_loop();
        run_loop.enqueue(ItemKind::Request, Key::new(0), modes.iter(), &job);
        drop(job);
        run_loop.wake_up();
        if outcome.is_some_and(|outcome| outcome.recv().is_err()) {
            raise!(
                NSDestinationInvalidException,
                "*** -[{} performSelector:onThread:withObject:waitUntilDone:modes:]: target thread exited while waiting for the perform",
                self.class()
            );
        }
    }

    fn performSelector_onThread_withObject_waitUntilDone(
        &self,
        selector: Sel,
        thread: Option<&NSThread>,
        argument: Option<&AnyObject>,
        waits: bool,
    ) {
        self.performSelector_onThread_withObject_waitUntilDone_modes(
            selector,
            thread,
            argument,
            waits,
            Some(&common_modes()),
        );
    }

    fn performSelectorOnMainThread_withObject_waitUntilDone_modes(
        &self,
        selector: Sel,
        argument: Option<&AnyObject>,
        waits: bool,
        modes: Option<&NSArray>,
    ) {
        let thread = Some(NSThread::main_thread());
        self.performSelector_onThread_withObject_waitUntilDone_modes(
            selector, thread, argument, waits, modes,
        );
    }

    fn performSelectorOnMainThread_withObject_waitUntilDone(
        &self,
        selector: Sel,
        argument: Option<&AnyObject>,
        waits: bool,
    ) {
        self.performSelectorOnMainThread_withObject_waitUntilDone_modes(
            selector,
            argument,
            waits,
            Some(&common_modes()),
        );
    }

    fn performSelectorInBackground_withObject(&self, selector: Sel, argument: Option<&AnyObject>) {
        NSThread::detachNewThreadSelector_toTarget_withObject(
            NSThread::CLASS,
            selector,
            Some(self),
            argument,
        );
    }
}

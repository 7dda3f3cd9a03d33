//! `<dispatch/group.h>`. A group's lock comes before any queue's.

use std::mem::ManuallyDrop;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use crate::block::{BlockRef, Function};
use crate::cancellable::is_barrier;
use crate::object::{Body, Context, Created, Object};
use crate::queue::Queue;
use crate::time::Time;
use crate::{Job, TIMED_OUT, lock, misuse};

#[derive(Default)]
pub struct Group {
    pub context: Context,
    state: Mutex<State>,
    emptied: Condvar,
}

#[derive(Default)]
struct State {
    members: usize,
    /// How often it has become empty: a waiter is done even if it has filled again since.
    rounds: u64,
    notifications: Vec<(Arc<Queue>, Job)>,
}

impl Group {
    pub fn enter(&self) {
        lock(&self.state).members += 1;
    }

    pub fn leave(&self) {
        let mut state = lock(&self.state);
        let members = state.members.checked_sub(1);
        state.members =
            members.unwrap_or_else(|| misuse("a group was left more often than it was entered"));
        if state.members == 0 {
            state.rounds += 1;
            let notifications = std::mem::take(&mut state.notifications);
            drop(state);
            for (queue, job) in notifications {
                queue.push(job, false);
            }
            self.emptied.notify_all();
        }
    }

    pub fn wait(&self, until: Time) -> isize {
        let state = lock(&self.state);
        let round = state.rounds;
        let busy = |state: &mut State| state.members != 0 && state.rounds == round;
        let patience = until.remaining().unwrap_or(std::time::Duration::MAX);
        let waited = self.emptied.wait_timeout_while(state, patience, busy);
        let (_state, outcome) = waited.unwrap_or_else(PoisonError::into_inner);
        if outcome.timed_out() { TIMED_OUT } else { 0 }
    }

    pub fn notify(&self, queue: &Arc<Queue>, job: Job) {
        let mut state = lock(&self.state);
        if state.members == 0 {
            queue.push(job, false);
        } else {
            state.notifications.push((queue.clone(), job));
        }
    }
}

/// A reference of its own: a call's effect may be that the program releases the group.
fn group(object: &Object) -> Arc<Group> {
    match object.body() {
        Body::Group(group) => group.clone(),
        _ => misuse("not a group"),
    }
}

fn submit(object: &Object, queue: &Object, job: Job, barrier: bool) {
    let group = group(object);
    group.enter();
    let member = move || {
        job();
        group.leave();
    };
    queue.queue().push(Box::new(member), barrier);
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_group_create() -> Created {
    Object::create(Body::Group(Arc::default()))
}

/// Each member holds a reference, since programs release a group before they leave it.
#[unsafe(no_mangle)]
extern "C" fn dispatch_group_enter(object: &Object) {
    ManuallyDrop::new(group(object)).enter();
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dispatch_group_leave(object: *const Object) {
    // SAFETY: the member's reference keeps the handle, which is not used once that is given up.
    let group = group(unsafe { &*object });
    group.leave();
    // SAFETY: `dispatch_group_enter` took this reference, or else `leave` does not return.
    unsafe { Arc::decrement_strong_count(Arc::as_ptr(&group)) };
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_group_wait(object: &Object, until: Time) -> isize {
    group(object).wait(until)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_group_async(object: &Object, queue: &Object, block: BlockRef) {
    submit(object, queue, block.copy().into_job(), is_barrier(block));
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_group_async_f(
    object: &Object,
    queue: &Object,
    context: usize,
    function: Function,
) {
    submit(object, queue, function.into_job(context), false);
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_group_notify(object: &Object, queue: &Object, block: BlockRef) {
    group(object).notify(queue.queue(), block.copy().into_job());
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_group_notify_f(
    object: &Object,
    queue: &Object,
    context: usize,
    function: Function,
) {
    group(object).notify(queue.queue(), function.into_job(context));
}

//! `<dispatch/group.h>`.

use std::mem::ManuallyDrop;
use std::sync::Arc;

use super::block::{job_of, options_of};
use super::object::{Body, Created, Object};
use super::wait_result;
use crate::base::block::{BlockRef, Function};
use crate::base::fatal;
use crate::base::job::Job;
use crate::base::time::Time;
use crate::group::Group;
use crate::queue::Options;

fn group(object: &Object) -> &Arc<Group> {
    match object.body() {
        Body::Group(group) => group,
        _ => fatal("not a group"),
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_group_create() -> Created {
    Object::create(Body::Group(Arc::default()))
}

/// Each member holds a reference, since programs release a group before they leave it.
#[unsafe(no_mangle)]
extern "C" fn dispatch_group_enter(object: &Object) {
    ManuallyDrop::new(group(object).clone()).enter();
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dispatch_group_leave(object: *const Object) {
    // SAFETY: `dispatch_group_enter` took this reference, which keeps the handle until it is dropped.
    // If there was no such call, `leave` does not return.
    let group = unsafe { Arc::from_raw(Arc::as_ptr(group(&*object))) };
    group.leave();
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_group_wait(object: &Object, until: Time) -> isize {
    // A member may release the group.
    wait_result(group(object).clone().wait(until.into()))
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_group_async(object: &Object, queue: &Object, block: BlockRef) {
    group(object).submit(queue.queue(), job_of(block), options_of(block));
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_group_async_f(
    object: &Object,
    queue: &Object,
    context: usize,
    function: Function,
) {
    group(object).submit(
        queue.queue(),
        Job::function(function, context),
        Options::default(),
    );
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_group_notify(object: &Object, queue: &Object, block: BlockRef) {
    group(object).notify(queue.queue(), job_of(block), options_of(block));
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_group_notify_f(
    object: &Object,
    queue: &Object,
    context: usize,
    function: Function,
) {
    group(object).notify(
        queue.queue(),
        Job::function(function, context),
        Options::default(),
    );
}

//! `<dispatch/semaphore.h>`.

use super::object::{Body, Created, Object};
use super::wait_result;
use crate::base::fatal;
use crate::base::time::Time;
use crate::semaphore::Semaphore;

fn semaphore(object: &Object) -> &Semaphore {
    match object.body() {
        Body::Semaphore(semaphore) => semaphore,
        _ => fatal("not a semaphore"),
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_semaphore_create(value: isize) -> Option<Created> {
    let semaphore = Semaphore::new(value.try_into().ok()?);
    Some(Object::create(Body::Semaphore(Box::new(semaphore))))
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_semaphore_signal(object: &Object) -> isize {
    semaphore(object).signal().into()
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_semaphore_wait(object: &Object, until: Time) -> isize {
    wait_result(semaphore(object).wait(until))
}

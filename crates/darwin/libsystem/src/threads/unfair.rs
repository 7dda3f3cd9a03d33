//! `os_unfair_lock` and `OSSpinLock`: one word each, zero when free.

use super::futex::Sharing::Private;
use super::lock::{ANYONE, RawLock};
use super::thread::Thread;

#[cold]
fn misuse(what: &str) -> ! {
    eprintln!("objrun: os_unfair_lock: {what}");
    std::process::abort()
}

extern "C" fn os_unfair_lock_lock(lock: &RawLock) {
    let token = Thread::current().token();
    if !lock.try_lock(token, Private) {
        os_unfair_lock_assert_not_owner(lock);
        lock.lock(token, Private);
    }
}

extern "C" fn os_unfair_lock_trylock(lock: &RawLock) -> bool {
    lock.try_lock(Thread::current().token(), Private)
}

extern "C" fn os_unfair_lock_unlock(lock: &RawLock) {
    os_unfair_lock_assert_owner(lock);
    lock.unlock(Private);
}

extern "C" fn os_unfair_lock_assert_owner(lock: &RawLock) {
    if lock.owner() != Thread::current().token() {
        misuse("this thread does not hold the lock");
    }
}

extern "C" fn os_unfair_lock_assert_not_owner(lock: &RawLock) {
    if lock.owner() == Thread::current().token() {
        misuse("this thread already holds the lock");
    }
}

extern "C" fn spin_lock(lock: &RawLock) {
    lock.lock(ANYONE, Private);
}

extern "C" fn spin_try(lock: &RawLock) -> bool {
    lock.try_lock(ANYONE, Private)
}

extern "C" fn spin_unlock(lock: &RawLock) {
    lock.unlock(Private);
}

objrun_exports::exports! {
    own: [
        os_unfair_lock_lock, os_unfair_lock_trylock, os_unfair_lock_unlock,
        os_unfair_lock_assert_owner, os_unfair_lock_assert_not_owner,
    ],
    named: [
        // The options only tune spinning and priorities.
        "os_unfair_lock_lock_with_options" => os_unfair_lock_lock,
        "os_unfair_lock_lock_with_flags" => os_unfair_lock_lock,
        "OSSpinLockLock" => spin_lock,
        "OSSpinLockTry" => spin_try,
        "OSSpinLockUnlock" => spin_unlock,
    ],
}

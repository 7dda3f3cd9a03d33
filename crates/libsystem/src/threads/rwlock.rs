//! `pthread_rwlock_t`: Darwin's signature, then glibc's lock, whose initial state is all zeros too.

use std::ffi::c_int;

use super::condition::Attributes;
use super::futex::Sharing;
use crate::errno::to_darwin;
use crate::host;
use crate::pointer::Ptr;

const SIGNATURE: u64 = 0x2DA8_B3B4;

const _: () = assert!(size_of::<libc::pthread_rwlock_t>() <= 192);

extern "C" fn pthread_rwlock_init(lock: Ptr<u64>, with: Option<&Attributes>) -> c_int {
    let shared = with.is_some_and(|attributes| attributes.sharing == Sharing::Processes);
    let mut attributes = 0u64;
    host!(pthread_rwlockattr_init(&mut attributes) -> c_int);
    host!(pthread_rwlockattr_setpshared(&mut attributes, c_int::from(shared)) -> c_int);
    lock.set(SIGNATURE);
    to_darwin(host!(pthread_rwlock_init(lock.at(1), &attributes) -> c_int))
}

macro_rules! operations {
    ($($name:ident),*) => {
        $(extern "C" fn $name(lock: Ptr<u64>) -> c_int {
            match host!($name(lock.at(1)) -> c_int) {
                0 => 0,
                error => to_darwin(error),
            }
        })*

        objrun_exports::exports! {
            own: [pthread_rwlock_init, $($name),*],
        }
    };
}

operations!(
    pthread_rwlock_destroy,
    pthread_rwlock_rdlock,
    pthread_rwlock_tryrdlock,
    pthread_rwlock_wrlock,
    pthread_rwlock_trywrlock,
    pthread_rwlock_unlock
);

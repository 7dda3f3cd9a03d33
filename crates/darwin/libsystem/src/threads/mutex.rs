//! `pthread_mutex_t`. Its kind is its signature, the word that Darwin's static initializers set.

use std::ffi::c_int;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::attributes::accessors;
use super::futex::Sharing;
use super::lock::{ANYONE, RawLock};
use super::thread::Thread;
use crate::errno::{Errno, INVALID, Result, number};
use crate::pointer::Ptr;

const NORMAL: u64 = 0x32AA_ABA7;
const ERROR_CHECKING: u64 = 0x32AA_ABA1;
const RECURSIVE: u64 = 0x32AA_ABA2;
const FIRST_FIT: u64 = 0x32AA_ABA3;
/// The signature for each value of `pthread_mutexattr_settype`.
const KINDS: [u64; 3] = [NORMAL, ERROR_CHECKING, RECURSIVE];
const ATTRIBUTES_SIGNATURE: u64 = 0x4D54_5841;
const BUSY: Errno = Errno(libc::EBUSY);

#[repr(C)]
#[derive(Default)]
pub struct Mutex {
    signature: AtomicU64,
    lock: RawLock,
    sharing: Sharing,
    /// How many times beyond the first the owner has locked it.
    depth: AtomicU32,
}

impl Mutex {
    fn is_plain(&self) -> bool {
        self.signature.load(Relaxed) == NORMAL
    }

    /// What the calling thread would store as the owner, and whether it already has.
    fn claim(&self) -> Result<(u32, bool)> {
        let token = match (self.signature.load(Relaxed), self.sharing) {
            (NORMAL | FIRST_FIT, _) => return Ok((ANYONE, false)),
            (ERROR_CHECKING | RECURSIVE, Sharing::Private) => Thread::current().token(),
            (ERROR_CHECKING | RECURSIVE, _) => (Thread::current().id()? as u32) << 1,
            _ => return Err(INVALID),
        };
        Ok((token, self.lock.owner() == token))
    }

    #[inline(never)]
    fn acquire(&self, wait: bool) -> Result<()> {
        let (token, owned) = self.claim()?;
        if owned && self.signature.load(Relaxed) == RECURSIVE {
            let depth = self.depth.load(Relaxed).checked_add(1);
            self.depth.store(depth.ok_or(Errno(libc::EAGAIN))?, Relaxed);
        } else if !self.lock.try_lock(token, self.sharing) {
            match (wait, owned) {
                (false, _) => return Err(BUSY),
                (true, true) => return Err(Errno(libc::EDEADLK)),
                (true, false) => self.lock.lock(token, self.sharing),
            }
        }
        Ok(())
    }

    #[inline]
    pub fn lock(&self) -> Result<()> {
        if self.is_plain() && self.lock.try_lock(ANYONE, self.sharing) {
            return Ok(());
        }
        self.acquire(true)
    }

    #[inline]
    pub fn unlock(&self) -> Result<()> {
        if !self.is_plain() {
            match (self.claim()?, self.depth.load(Relaxed)) {
                ((ANYONE, _), _) | ((_, true), 0) => {}
                ((_, false), _) => return Err(Errno(libc::EPERM)),
                (_, depth) => {
                    self.depth.store(depth - 1, Relaxed);
                    return Ok(());
                }
            }
        }
        self.lock.unlock(self.sharing);
        Ok(())
    }
}

extern "C" fn pthread_mutex_init(mutex: Ptr<Mutex>, attributes: Option<&Attributes>) -> c_int {
    number(|| {
        let attributes = attributes.unwrap_or(&Attributes::DEFAULT).valid()?;
        mutex.write(Mutex {
            signature: KINDS[usize::from(attributes.kind)].into(),
            sharing: Sharing::from_darwin(attributes.sharing.into())?,
            ..Mutex::default()
        })
    })
}

extern "C" fn pthread_mutex_destroy(mutex: &Mutex) -> c_int {
    number(|| {
        mutex.claim()?;
        (mutex.lock.owner() == 0).then_some(()).ok_or(BUSY)?;
        mutex.signature.store(0, Relaxed);
        Ok(())
    })
}

extern "C" fn pthread_mutex_lock(mutex: &Mutex) -> c_int {
    number(|| mutex.lock())
}

extern "C" fn pthread_mutex_trylock(mutex: &Mutex) -> c_int {
    number(|| mutex.acquire(false))
}

extern "C" fn pthread_mutex_unlock(mutex: &Mutex) -> c_int {
    number(|| mutex.unlock())
}

/// The protocol, policy and ceiling are scheduling hints, which are only remembered.
#[repr(C)]
struct Attributes {
    signature: u64,
    kind: u8,
    sharing: u8,
    protocol: u8,
    policy: u8,
    ceiling: c_int,
}

impl Attributes {
    const DEFAULT: Self = Self {
        signature: ATTRIBUTES_SIGNATURE,
        kind: 0,
        sharing: 2,
        protocol: 0,
        policy: 3,
        ceiling: 0,
    };

    fn valid(&self) -> Result<&Self> {
        let valid = self.signature == ATTRIBUTES_SIGNATURE;
        valid.then_some(self).ok_or(INVALID)
    }
}

extern "C" fn pthread_mutexattr_init(attributes: Ptr<Attributes>) -> c_int {
    number(|| attributes.write(Attributes::DEFAULT))
}

extern "C" fn pthread_mutexattr_destroy(attributes: &mut Attributes) -> c_int {
    let result = number(|| attributes.valid());
    attributes.signature = 0;
    result
}

accessors!(Attributes {
    pthread_mutexattr_gettype, pthread_mutexattr_settype: kind as c_int,
        |kind| KINDS.get(kind as usize).is_some();
    pthread_mutexattr_getpshared, pthread_mutexattr_setpshared: sharing as c_int,
        |sharing| Sharing::from_darwin(sharing).is_ok();
    pthread_mutexattr_getprotocol, pthread_mutexattr_setprotocol: protocol as c_int,
        |protocol| matches!(protocol, 0..=2);
    pthread_mutexattr_getpolicy_np, pthread_mutexattr_setpolicy_np: policy as c_int,
        |policy| matches!(policy, 1 | 3);
    pthread_mutexattr_getprioceiling, pthread_mutexattr_setprioceiling: ceiling as c_int,
        |ceiling| matches!(ceiling, -999..=999);
});

objrun_exports::exports! {
    own: [
        pthread_mutex_init, pthread_mutex_destroy, pthread_mutex_lock, pthread_mutex_trylock,
        pthread_mutex_unlock, pthread_mutexattr_init, pthread_mutexattr_destroy,
        pthread_mutexattr_gettype, pthread_mutexattr_settype, pthread_mutexattr_getpshared,
        pthread_mutexattr_setpshared, pthread_mutexattr_getprotocol, pthread_mutexattr_setprotocol,
        pthread_mutexattr_getpolicy_np, pthread_mutexattr_setpolicy_np,
        pthread_mutexattr_getprioceiling, pthread_mutexattr_setprioceiling,
    ],
}

//! Storage for the results that a C function returns and its caller does not free.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use crate::fork_lock;
use crate::prelude::*;
use crate::threads::lock::Lock;

/// A copy of `text` that is never freed. Equal texts share one.
pub fn permanent(text: &CStr) -> &'static CStr {
    static KNOWN: Lock<BTreeSet<&CStr>> = Lock::new(BTreeSet::new());
    fork_lock::TABLES.with(|| {
        let mut known = KNOWN.lock();
        known.get(text).copied().unwrap_or_else(|| {
            let copy = Box::leak(text.into());
            known.insert(copy);
            copy
        })
    })
}

/// A buffer for each thread, freed when the thread ends. Unlike a `thread_local!`, the main thread's
/// is still there for exit handlers.
pub struct ThreadBuffer(OnceLock<Result<libc::pthread_key_t>>);

impl ThreadBuffer {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    /// This thread's buffer, which moves only if it is smaller than `size`.
    pub fn at_least(&self, size: usize) -> Result<Ptr<u8>> {
        let key = (*self.0.get_or_init(|| {
            let (mut key, free) = (0, libc::free as *const () as usize);
            check_number(linked!(pthread_key_create(&mut key, free) -> c_int)).map(|()| key)
        }))?;
        let old = host!(pthread_getspecific(key) -> Ptr<u8>);
        if host!(malloc_usable_size(old) -> usize) >= size {
            return Ok(old);
        }
        let new = Ptr::allocate_private(size)?;
        check_number(linked!(pthread_setspecific(key, new) -> c_int))
            .inspect_err(|_| new.free_private())?;
        old.free_private();
        Ok(new)
    }

    /// Runs one of glibc's `_r` lookups, and keeps the entry here with its strings. Null if there
    /// is none. `query` is given the entry, the strings' room and its size, and the result's place.
    pub fn look_up<T>(
        &self,
        query: impl Fn(Ptr<T>, Ptr<u8>, usize, &mut Ptr<T>) -> c_int,
    ) -> Result<Ptr<T>> {
        let (mut room, mut found) = (1024, Ptr::NULL);
        loop {
            let entry = self.at_least(size_of::<T>() + room)?;
            match errno::preserved(|| {
                query(entry.cast(), entry.at(size_of::<T>()), room, &mut found)
            }) {
                0 | libc::ENOENT => return Ok(found),
                libc::ERANGE => room *= 2,
                error => return Err(Errno(error)),
            }
        }
    }
}

/// Calls an `_r` lookup of glibc's with its keys, and any last argument, into a buffer that this
/// call site has for each thread: `look_up!(getpwuid_r(id) -> passwd)`.
macro_rules! look_up {
    ($function:ident($($key:expr),* $(; $last:expr)?) -> $entry:ty) => {{
        static BUFFER: $crate::kept::ThreadBuffer = $crate::kept::ThreadBuffer::new();
        BUFFER.look_up::<$entry>(|entry, strings, room, found| {
            $crate::host!($function($($key,)* entry, strings, room, found $(, $last)?) -> c_int)
        })
    }};
}
pub(crate) use look_up;

/// A copy of a lookup's key, which may lie in the last result that the lookup is about to replace.
pub fn key(name: Text) -> Option<CString> {
    name.get().map(CStr::to_owned)
}

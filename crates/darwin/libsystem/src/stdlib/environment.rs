//! The environment. These functions hold [`ENVIRONMENT`].
//!
//! glibc and the program read `environ` with no lock. So no list or entry is ever freed, and a list
//! is complete before it is published. Lists double, so the old ones total less than the last.

use std::ffi::c_char;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use crate::fork_lock::ENVIRONMENT;
use crate::kept::permanent;
use crate::prelude::*;
use crate::threads::lock::Lock;

type Slot = AtomicPtr<c_char>;

unsafe extern "C" {
    safe static environ: AtomicPtr<Text>;
}

/// The last list that was made here, with its spare room.
static OWN: Lock<&[Slot]> = Lock::new(&[]);

/// The list as it is now, for a new program.
pub fn list() -> Ptr<Text> {
    // SAFETY: `environ` is null or a list of strings.
    unsafe { Ptr::from_word(environ.load(Acquire) as u64) }
}

/// The value in `entry`, if that is an entry for `name`.
fn value_in(entry: Text, name: &[u8]) -> Option<Text> {
    // SAFETY: an entry is a string, which is only read.
    let start = unsafe { Ptr::new(entry.as_ptr().cast_mut().cast::<u8>()) };
    // The comparison stops at the entry's terminator, since a name holds none.
    let mut wanted = name.iter().chain(b"=").enumerate();
    wanted
        .all(|(index, &byte)| start.at(index).get() == Some(byte))
        .then(|| entry.at(name.len() + 1))
}

fn name_in(text: &[u8]) -> &[u8] {
    text.split(|&byte| byte == b'=').next().unwrap_or(text)
}

fn valid_name(name: &[u8]) -> Result<&[u8]> {
    require(!name.is_empty() && !name.contains(&b'='), libc::EINVAL).map(|()| name)
}

/// Puts `entry` in place of the one for `name`, or else at the end. The caller holds the lock.
fn store(name: &[u8], entry: Text) {
    let (current, entry) = (list(), entry.as_ptr().cast_mut());
    let entries = current.list();
    if let Some(index) = entries
        .iter()
        .position(|&old| value_in(old, name).is_some())
    {
        return current.cast::<Slot>().slice(index + 1)[index].store(entry, Release);
    }
    let (mut own, count) = (OWN.lock(), entries.len());
    if own.as_ptr().cast() != current.as_ptr().cast_const() || own.len() < count + 2 {
        let mut larger =
            Vec::from_iter(entries.iter().map(|old| Slot::new(old.as_ptr().cast_mut())));
        larger.resize_with(2 * (count + 2), Slot::default);
        *own = larger.leak();
    }
    own[count + 1].store(std::ptr::null_mut(), Release);
    own[count].store(entry, Release);
    environ.store(own.as_ptr().cast_mut().cast(), Release);
}

/// As on Darwin, the name ends at any `=`.
pub extern "C" fn getenv(name: Text) -> Text {
    let name = name_in(name.bytes());
    let found = ENVIRONMENT.with(|| {
        list()
            .list()
            .iter()
            .find_map(|&entry| value_in(entry, name))
    });
    found.unwrap_or(Text::NULL)
}

extern "C" fn setenv(name: Text, value: Text, overwrites: c_int) -> c_int {
    status(|| {
        let name = valid_name(name.bytes())?;
        let entry = permanent(&joined(&[name, b"=", value.bytes()]));
        ENVIRONMENT.with(|| {
            if overwrites != 0
                || !list()
                    .list()
                    .iter()
                    .any(|&old| value_in(old, name).is_some())
            {
                store(name, entry.into());
            }
        });
        Ok(())
    })
}

/// Unlike glibc's, this does not take a bare name as a request to remove it.
extern "C" fn putenv(entry: Text) -> c_int {
    status(|| {
        let name = valid_name(name_in(entry.bytes()))?;
        require(name.len() < entry.bytes().len(), libc::EINVAL)?;
        ENVIRONMENT.with(|| store(name, entry));
        Ok(())
    })
}

extern "C" fn unsetenv(name: Text) -> c_int {
    status(|| {
        valid_name(name.bytes())?;
        check(ENVIRONMENT.with(|| linked!(unsetenv(name) -> c_int)))
    })
}

pub fn environment_variable(name: &CStr) -> Text {
    getenv(name.into())
}

exports! {
    own: [getenv, setenv, putenv, unsetenv],
}

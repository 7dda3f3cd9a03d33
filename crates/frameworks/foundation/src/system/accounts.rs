//! Users and groups, and the folders that are a user's own.

use std::ffi::{CStr, CString, OsStr, c_char, c_int};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use crate::prelude::*;

/// Calls one of glibc's re-entrant lookups with more room until the record fits.
///
/// # Safety
/// `find` is such a function. The record's strings last only while `read` runs.
unsafe fn look_up<K: Copy, R, T>(
    find: unsafe extern "C" fn(K, *mut R, *mut c_char, usize, *mut *mut R) -> c_int,
    key: K,
    read: impl FnOnce(&R) -> T,
) -> Option<T> {
    let mut room = vec![0; 1024];
    loop {
        let (mut record, mut found) = (MaybeUninit::uninit(), std::ptr::null_mut());
        // SAFETY: the caller's promise. It leaves `found` null or pointing to the record.
        unsafe {
            match find(
                key,
                record.as_mut_ptr(),
                room.as_mut_ptr(),
                room.len(),
                &mut found,
            ) {
                libc::ERANGE => room.resize(room.len() * 2, 0),
                _ => return found.as_ref().map(read),
            }
        }
    }
}

/// # Safety
/// It is null or a C string that lasts.
unsafe fn field<'a>(text: *const c_char) -> &'a OsStr {
    if text.is_null() {
        return OsStr::new("");
    }
    // SAFETY: the caller's promise.
    OsStr::from_bytes(unsafe { CStr::from_ptr(text) }.to_bytes())
}

pub(super) struct Account {
    pub id: u32,
    pub name: String,
    pub full_name: String,
    pub home: PathBuf,
}

impl Account {
    /// # Safety
    /// The record's strings are valid.
    unsafe fn read(record: &libc::passwd) -> Self {
        // SAFETY: the caller's promise.
        let [name, details, home] =
            [record.pw_name, record.pw_gecos, record.pw_dir].map(|text| unsafe { field(text) });
        Self {
            id: record.pw_uid,
            name: name.to_string_lossy().into(),
            full_name: details.to_string_lossy().split(',').take(1).collect(),
            home: home.into(),
        }
    }

    pub fn with_id(id: u32) -> Option<Self> {
        // SAFETY: it is such a lookup.
        unsafe { look_up(libc::getpwuid_r, id, |record| Self::read(record)) }
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = CString::new(name).ok()?;
        // SAFETY: it is such a lookup.
        unsafe { look_up(libc::getpwnam_r, name.as_ptr(), |record| Self::read(record)) }
    }

    pub fn current() -> Option<Self> {
        Self::with_id(rustix::process::geteuid().as_raw())
    }
}

pub(super) fn group_name(id: u32) -> Option<String> {
    // SAFETY: it is such a lookup.
    unsafe {
        look_up(libc::getgrgid_r, id, |record| {
            field(record.gr_name).to_string_lossy().into()
        })
    }
}

pub(super) fn group_named(name: &str) -> Option<u32> {
    let name = CString::new(name).ok()?;
    // SAFETY: it is such a lookup.
    unsafe { look_up(libc::getgrnam_r, name.as_ptr(), |record| record.gr_gid) }
}

/// An absolute path from the environment, which a set-user-ID program does not trust.
pub(super) fn folder_in_environment(variable: &str) -> Option<PathBuf> {
    // SAFETY: it only reads what the kernel gave the process.
    let is_trusted = unsafe { libc::getauxval(libc::AT_SECURE) } == 0;
    let path = PathBuf::from(std::env::var_os(variable).filter(|_| is_trusted)?);
    path.is_absolute().then(|| path.components().collect())
}

/// Apple's variable for giving a program a home of its own.
pub(super) fn fixed_home() -> Option<PathBuf> {
    folder_in_environment("CFFIXED_USER_HOME")
}

pub(super) fn home() -> PathBuf {
    (fixed_home().or_else(|| folder_in_environment("HOME")))
        .or_else(|| Some(Account::current()?.home))
        .unwrap_or_else(|| "/var/empty".into())
}

pub(super) fn home_of(user: &str) -> Option<PathBuf> {
    match Account::named(user)? {
        account if account.id == rustix::process::geteuid().as_raw() => Some(home()),
        account => Some(account.home),
    }
}

pub(super) fn temporary_folder() -> PathBuf {
    folder_in_environment("TMPDIR").unwrap_or_else(|| {
        let user = rustix::process::geteuid().as_raw();
        let own =
            PathBuf::from("/tmp").join(objrun_apple_abi::files::user_folder("temporary", user));
        if make_private_folder(&own) {
            own
        } else {
            "/tmp".into()
        }
    })
}

/// Makes a folder that only this user can enter. Whether it is new or not, what counts is whose it is.
pub(super) fn make_private_folder(path: &std::path::Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    _ = rustix::fs::mkdir(path, rustix::fs::Mode::RWXU);
    path.symlink_metadata().is_ok_and(|found| {
        found.uid() == rustix::process::geteuid().as_raw() && found.mode() == libc::S_IFDIR | 0o700
    })
}

#[function]
pub fn NSUserName() -> Retained<NSString> {
    NSString::of(
        &Account::current()
            .map(|account| account.name)
            .unwrap_or_default(),
    )
}

#[function]
pub fn NSFullUserName() -> Retained<NSString> {
    match Account::current() {
        Some(account) if !account.full_name.is_empty() => NSString::of(&account.full_name),
        _ => NSUserName(),
    }
}

#[function]
pub fn NSHomeDirectory() -> Retained<NSString> {
    NSString::from_path(&home())
}

#[function]
pub fn NSHomeDirectoryForUser(user: Option<&NSString>) -> Option<Retained<NSString>> {
    match user.map(NSString::text).filter(|user| !user.is_empty()) {
        Some(user) => Some(NSString::from_path(&home_of(&user)?)),
        None => Some(NSHomeDirectory()),
    }
}

/// It ends in a slash.
#[function]
pub fn NSTemporaryDirectory() -> Retained<NSString> {
    NSString::from_path(&temporary_folder().join(""))
}

#[function]
pub fn NSOpenStepRootDirectory() -> Retained<NSString> {
    ns!("/").retained()
}

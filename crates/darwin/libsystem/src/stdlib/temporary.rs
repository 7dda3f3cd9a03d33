//! Temporary files. Darwin's templates end in any number of `X`s, where glibc's need six.

use super::random::arc4random_buf;
use crate::fcntl::{self, AT_FDCWD, O_CREAT, O_EXCL, O_RDWR};
use crate::prelude::*;

const LETTERS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const ATTEMPTS: usize = 10_000;

/// The user's temporary folder, with a final slash.
pub fn folder() -> Vec<u8> {
    match super::environment::environment_variable(c"TMPDIR").bytes() {
        [] => b"/tmp/".to_vec(),
        path => [path.strip_suffix(b"/").unwrap_or(path), b"/"].concat(),
    }
}

/// Fills the template in, until `create` finds a name that is free.
fn unique<T>(template: Ptr<u8>, suffix: c_int, create: impl Fn(Text) -> Result<T>) -> Result<T> {
    let end = template
        .text()
        .bytes()
        .len()
        .checked_sub(suffix as usize)
        .ok_or(INVALID)?;
    let count = template
        .slice(end)
        .iter()
        .rev()
        .take_while(|&&byte| byte == b'X')
        .count();
    let mut blanks = template.at(end - count);
    for _ in 0..if count == 0 { 1 } else { ATTEMPTS } {
        arc4random_buf(blanks, count);
        for byte in blanks.slice_mut(count) {
            *byte = LETTERS[usize::from(*byte) % LETTERS.len()];
        }
        match create(template.text()) {
            Err(Errno(libc::EEXIST)) => {}
            result => return result,
        }
    }
    Err(Errno(libc::EEXIST))
}

extern "C" fn mkostempsat_np(
    folder: c_int,
    template: Ptr<u8>,
    suffix: c_int,
    flags: c_int,
) -> c_int {
    let flags = flags | O_RDWR | O_CREAT | O_EXCL;
    status(|| {
        unique(template, suffix, |path| {
            fcntl::open_file(folder, path, flags, 0o600)
        })
    })
}

extern "C" fn mkstempsat_np(folder: c_int, template: Ptr<u8>, suffix: c_int) -> c_int {
    mkostempsat_np(folder, template, suffix, 0)
}

extern "C" fn mkostemps(template: Ptr<u8>, suffix: c_int, flags: c_int) -> c_int {
    mkostempsat_np(AT_FDCWD, template, suffix, flags)
}

extern "C" fn mkostemp(template: Ptr<u8>, flags: c_int) -> c_int {
    mkostemps(template, 0, flags)
}

extern "C" fn mkstemps(template: Ptr<u8>, suffix: c_int) -> c_int {
    mkostemps(template, suffix, 0)
}

extern "C" fn mkstemp(template: Ptr<u8>) -> c_int {
    mkostemps(template, 0, 0)
}

extern "C" fn mkdtempat_np(folder: c_int, template: Ptr<u8>) -> Ptr<u8> {
    status(|| {
        unique(template, 0, |path| {
            sys!(SYS_mkdirat, fcntl::at(folder), path, 0o700)
        })
        .map(|_| template)
    })
}

extern "C" fn mkdtemp(template: Ptr<u8>) -> Ptr<u8> {
    mkdtempat_np(AT_FDCWD, template)
}

extern "C" fn mktemp(template: Ptr<u8>) -> Ptr<u8> {
    status(|| {
        unique(template, 0, |path| {
            match crate::examine::examine(libc::AT_FDCWD, path, libc::AT_SYMLINK_NOFOLLOW) {
                Ok(_) => Err(Errno(libc::EEXIST)),
                Err(Errno(libc::ENOENT)) => Ok(template),
                Err(error) => Err(error),
            }
        })
    })
}

/// glibc's keeps only five bytes of the prefix.
extern "C" fn tempnam(wanted: Text, prefix: Text) -> Ptr<u8> {
    let prefix = prefix.get().unwrap_or(c"tmp.").to_bytes();
    let folders = [
        super::environment::environment_variable(c"TMPDIR"),
        wanted,
        c"/var/tmp".into(),
        c"/tmp".into(),
    ];
    let is_usable = |path: &&Text| {
        sys!(
            SYS_faccessat,
            libc::AT_FDCWD,
            **path,
            libc::W_OK | libc::X_OK
        )
        .is_ok()
    };
    status(|| {
        let folder = folders
            .iter()
            .filter(|folder| folder.get().is_some())
            .find(is_usable)
            .ok_or(Errno(libc::ENOENT))?
            .bytes();
        let folder = folder.strip_suffix(b"/").unwrap_or(folder);
        let path = Ptr::duplicate(&[folder, b"/", prefix, b"XXXXXX"].concat())?;
        let named = mktemp(path);
        if named.is_null() {
            path.free();
        }
        Ok(named)
    })
}

exports! {
    own: [
        mkstemp, mkstemps, mkostemp, mkostemps, mkstempsat_np, mkostempsat_np, mkdtemp, mkdtempat_np,
        mktemp, tempnam,
    ],
}

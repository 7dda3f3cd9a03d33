//! `<stdlib.h>` and `<libgen.h>`: the process, and paths.

pub mod additive;
pub mod environment;
pub mod number;
pub mod random;
pub mod sort;
pub mod table;
pub mod temporary;

use std::sync::atomic::AtomicPtr;

use crate::kept::ThreadBuffer;
use crate::paths::{PATH_MAX, found_path, store_path};
use crate::prelude::*;

static PROGRAM_NAME: AtomicPtr<u8> = AtomicPtr::new(std::ptr::null_mut());

pub extern "C" fn getprogname() -> Text {
    // SAFETY: `setprogname` stored a string that the program keeps.
    unsafe { Ptr::new(PROGRAM_NAME.load(Relaxed)) }.text()
}

pub extern "C" fn setprogname(path: Text) {
    let start = path
        .bytes()
        .iter()
        .rposition(|&byte| byte == b'/')
        .map_or(0, |slash| slash + 1);
    PROGRAM_NAME.store(path.at(start).as_ptr().cast_mut().cast(), Relaxed);
}

pub extern "C-unwind" fn exit(status: c_int) -> ! {
    linked!(exit(status));
    unreachable!("exit returned")
}

/// Unlike glibc's, Darwin's `abort` flushes the streams.
pub extern "C-unwind" fn abort() -> ! {
    _ = crate::stdio::slot::flush_all();
    linked!(abort());
    unreachable!("abort returned")
}

extern "C" fn realpath(path: Text, buffer: Ptr<u8>) -> Ptr<u8> {
    found_path(buffer, || host!(realpath(path, 0) -> Ptr<u8>))
}

/// Runs glibc's `basename` or `dirname` on a copy: Darwin's do not change their argument.
fn path_part(path: Text, buffer: Ptr<u8>, part: impl FnOnce(&mut [u8]) -> Text) -> Ptr<u8> {
    let mut copy = joined(&[path.bytes()]).into_bytes_with_nul();
    status(|| store_path(part(&mut copy).bytes(), buffer))
}

extern "C" fn basename_r(path: Text, buffer: Ptr<u8>) -> Ptr<u8> {
    path_part(path, buffer, |copy| host!(__xpg_basename(copy) -> Text))
}

extern "C" fn dirname_r(path: Text, buffer: Ptr<u8>) -> Ptr<u8> {
    path_part(path, buffer, |copy| host!(dirname(copy) -> Text))
}

extern "C" fn basename(path: Text) -> Ptr<u8> {
    static BUFFER: ThreadBuffer = ThreadBuffer::new();
    status(|| Ok(basename_r(path, BUFFER.at_least(PATH_MAX)?)))
}

extern "C" fn dirname(path: Text) -> Ptr<u8> {
    static BUFFER: ThreadBuffer = ThreadBuffer::new();
    status(|| Ok(dirname_r(path, BUFFER.at_least(PATH_MAX)?)))
}

/// `suboptarg`: the name of the option that `getsubopt` last took.
static SUBOPTION: AtomicPtr<u8> = AtomicPtr::new(std::ptr::null_mut());

/// BSD's also splits at blanks, and gives the value even of an option that it does not know.
extern "C" fn getsubopt(rest: &mut Ptr<u8>, known: Ptr<Text>, value: &mut Ptr<u8>) -> c_int {
    let is_separator = |byte: u8| b", \t".contains(&byte);
    let skip_separators =
        |text: Ptr<u8>| text.at(text.until(usize::MAX, |byte| !is_separator(byte)).len());
    let name = skip_separators(*rest);
    let option = name.until(usize::MAX, |byte| byte == 0 || is_separator(byte));
    let (equals, end) = (
        option.iter().position(|&byte| byte == b'='),
        name.at(option.len()),
    );
    let is_empty = option.is_empty();
    *rest = skip_separators(end);
    *value = equals.map_or(Ptr::NULL, |index| name.at(index + 1));
    SUBOPTION.store(if is_empty { Ptr::NULL } else { name }.as_ptr(), Relaxed);
    if is_empty {
        return -1;
    }
    for terminator in [end, equals.map_or(end, |index| name.at(index))] {
        if terminator.get() != Some(0) {
            terminator.set(0);
        }
    }
    let index = known
        .list()
        .iter()
        .position(|word| word.bytes() == name.text().bytes());
    index.map_or(-1, |index| index as c_int)
}

extern "C" fn at_quick_exit(handler: usize) -> c_int {
    host!(__cxa_at_quick_exit(handler, 0) -> c_int)
}

exports! {
    host(c"libc.so.6"): [getloadavg, rpmatch, quick_exit, _Exit],
    own: [
        getprogname, setprogname, exit, abort, realpath, basename, basename_r, dirname, dirname_r,
        getsubopt, at_quick_exit,
    ],
    named: [
        "realpath$DARWIN_EXTSN" => realpath, "__progname" => PROGRAM_NAME.as_ptr(),
        "suboptarg" => SUBOPTION.as_ptr(),
    ],
}

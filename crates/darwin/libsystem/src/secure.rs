//! `<secure/_string.h>`, the stack protector and `<assert.h>`: the checks that end a program.

use std::sync::OnceLock;

use crate::prelude::*;
use crate::stdlib::abort;
use crate::{err, string};

/// Ends the program as Darwin's checks do, by an illegal instruction, if `needed` exceeds `room`.
#[inline]
pub fn ensure_room(needed: usize, room: usize) {
    if needed > room {
        __chk_fail();
    }
}

#[cold]
extern "C" fn __chk_fail() -> ! {
    err::report(&[b"detected buffer overflow\n"]);
    objrun_arch::code::trap()
}

extern "C" fn __stack_chk_fail() -> ! {
    err::report(&[b"stack buffer overflow\n"]);
    abort()
}

/// The canary is random but for a zero byte, which stops string functions.
fn stack_guard() -> *const u64 {
    static GUARD: OnceLock<u64> = OnceLock::new();
    GUARD.get_or_init(|| {
        let kernel_random = linked!(getauxval(libc::AT_RANDOM) -> Ptr<u64>);
        kernel_random.get().unwrap_or_default() & !0xff
    })
}

extern "C" fn __assert_rtn(function: Text, file: Text, line: c_int, condition: Text) -> ! {
    let (before, after): (&[u8], &[u8]) = if function.is_null() {
        (b"", b"")
    } else {
        (b"function ", b", ")
    };
    let line = format!(", line {line}.\n");
    err::report(&[
        b"Assertion failed: (",
        condition.bytes(),
        b"), ",
        before,
        function.bytes(),
        after,
        b"file ",
        file.bytes(),
        line.as_bytes(),
    ]);
    abort()
}

extern "C" fn __memmove_chk(into: Ptr<u8>, from: Ptr<u8>, count: usize, room: usize) -> Ptr<u8> {
    ensure_room(count, room);
    linked!(memmove(into, from, count) -> Ptr<u8>)
}

extern "C" fn __memset_chk(into: Ptr<u8>, byte: c_int, count: usize, room: usize) -> Ptr<u8> {
    ensure_room(count, room);
    linked!(memset(into, byte, count) -> Ptr<u8>)
}

extern "C" fn __memccpy_chk(
    into: Ptr<u8>,
    from: Ptr<u8>,
    stop: c_int,
    count: usize,
    room: usize,
) -> Ptr<u8> {
    ensure_room(count, room);
    host!(memccpy(into, from, stop, count) -> Ptr<u8>)
}

extern "C" fn __stpcpy_chk(into: Ptr<u8>, from: Text, room: usize) -> Ptr<u8> {
    let length = string::strlcpy(into, from, room);
    ensure_room(length + 1, room);
    into.at(length)
}

extern "C" fn __strcpy_chk(into: Ptr<u8>, from: Text, room: usize) -> Ptr<u8> {
    __stpcpy_chk(into, from, room);
    into
}

extern "C" fn __stpncpy_chk(into: Ptr<u8>, from: Text, count: usize, room: usize) -> Ptr<u8> {
    ensure_room(count, room);
    host!(stpncpy(into, from, count) -> Ptr<u8>)
}

extern "C" fn __strncpy_chk(into: Ptr<u8>, from: Text, count: usize, room: usize) -> Ptr<u8> {
    __stpncpy_chk(into, from, count, room);
    into
}

extern "C" fn __strcat_chk(into: Ptr<u8>, from: Text, room: usize) -> Ptr<u8> {
    __strncat_chk(into, from, usize::MAX, room)
}

extern "C" fn __strncat_chk(into: Ptr<u8>, from: Text, limit: usize, room: usize) -> Ptr<u8> {
    ensure_room(
        into.text().bytes().len() + linked!(strnlen(from, limit) -> usize) + 1,
        room,
    );
    host!(strncat(into, from, limit) -> Ptr<u8>)
}

extern "C" fn __strlcpy_chk(into: Ptr<u8>, from: Text, capacity: usize, room: usize) -> usize {
    ensure_room(capacity, room);
    string::strlcpy(into, from, capacity)
}

extern "C" fn __strlcat_chk(into: Ptr<u8>, from: Text, capacity: usize, room: usize) -> usize {
    ensure_room(capacity, room);
    string::strlcat(into, from, capacity)
}

exports! {
    own: [
        __chk_fail, __stack_chk_fail, __assert_rtn, __memmove_chk, __memset_chk, __memccpy_chk,
        __stpcpy_chk, __strcpy_chk, __stpncpy_chk, __strncpy_chk, __strcat_chk, __strncat_chk,
        __strlcpy_chk, __strlcat_chk,
    ],
    named: ["__memcpy_chk" => __memmove_chk, "__stack_chk_guard" => stack_guard()],
}

//! `<stdlib.h>` and `<libgen.h>`: the process, its environment, numbers in text, and paths.

pub mod random;
pub mod sort;
pub mod temporary;

use std::sync::atomic::AtomicPtr;

use crate::locale::Locale;
use crate::prelude::*;

darwin! { usize: PATH_MAX = 1024 }

static PROGRAM_NAME: AtomicPtr<u8> = AtomicPtr::new(std::ptr::null_mut());

pub extern "C" fn getprogname() -> Text {
    Ptr::from_word(PROGRAM_NAME.load(Relaxed) as u64).text()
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

pub fn environment_variable(name: &CStr) -> Text {
    linked!(getenv(name) -> Text)
}

/// Runs one of glibc's `strtol` family. Darwin's also set `EINVAL` when they find no digits.
fn parse_integer(text: Text, end: Ptr<Text>, parse: impl FnOnce(&mut Text) -> u64) -> u64 {
    let mut stop = text;
    let value = parse(&mut stop);
    end.set(stop);
    if stop.as_ptr() == text.as_ptr() {
        INVALID.fail::<c_int>();
    } else {
        errno::get();
    }
    value
}

extern "C" fn strtol(text: Text, end: Ptr<Text>, base: c_int) -> i64 {
    parse_integer(text, end, |stop| host!(strtol(text, stop, base) -> u64)) as i64
}

extern "C" fn strtoul(text: Text, end: Ptr<Text>, base: c_int) -> u64 {
    parse_integer(text, end, |stop| host!(strtoul(text, stop, base) -> u64))
}

extern "C" fn strtonum(text: Text, least: i64, most: i64, fault: Ptr<Text>) -> i64 {
    let mut end = text;
    let (value, overflow) = errno::preserved(|| {
        (
            host!(strtol(text, &mut end, 10) -> i64),
            Errno::last().0 == libc::ERANGE,
        )
    });
    let (words, code) = if least > most || text.bytes().is_empty() || !end.bytes().is_empty() {
        (c"invalid", libc::EINVAL)
    } else if value < least || overflow && value < 0 {
        (c"too small", libc::ERANGE)
    } else if value > most || overflow {
        (c"too large", libc::ERANGE)
    } else {
        fault.set(Text::NULL);
        return value;
    };
    fault.set(words.into());
    Errno(code).fail::<c_int>();
    0
}

crate::localized! {
    strtol_l(text: Text, end: Ptr<Text>, base: c_int; locale;) -> i64 = strtol;
    strtoul_l(text: Text, end: Ptr<Text>, base: c_int; locale;) -> u64 = strtoul;
    strtod_l(text: Text, end: Ptr<Text>; locale;) -> f64 = host strtod;
    strtof_l(text: Text, end: Ptr<Text>; locale;) -> f32 = host strtof;
    atof_l(text: Text; locale;) -> f64 = host atof;
    atoi_l(text: Text; locale;) -> c_int = host atoi;
    atol_l(text: Text; locale;) -> i64 = host atol;
}

/// Rust has no `long double`, so the result is stored by the assembly that loads it again.
#[unsafe(naked)]
extern "C" fn strtold_l(text: Text, end: Ptr<Text>, locale: Locale) {
    extern "C" fn parse(text: Text, end: Ptr<Text>, locale: Locale, result: &mut u128) {
        static STRTOLD: host::Symbol = host::Symbol::new();
        let strtold = STRTOLD.address(c"strtold");
        // SAFETY: a call of `strtold` with its two arguments; r12 survives it, and st0 is popped.
        locale.with(|| unsafe {
            std::arch::asm!("call {}", "fstp tbyte ptr [r12]", in(reg) strtold, in("rdi") text.as_ptr(),
                in("rsi") end.as_ptr(), in("r12") result, clobber_abi("C"));
        });
    }
    std::arch::naked_asm!("sub rsp, 24; mov rcx, rsp; call {}; fld tbyte ptr [rsp]; add rsp, 24; ret", sym parse)
}

/// Stores a path in the caller's buffer, which has Darwin's `PATH_MAX`: a quarter of the host's.
pub fn store_path(path: &[u8], buffer: Ptr<u8>) -> Result<Ptr<u8>> {
    require(path.len() < PATH_MAX, libc::ENAMETOOLONG)?;
    require(!buffer.is_null(), libc::EFAULT)?;
    buffer.copy_text(path, PATH_MAX);
    Ok(buffer)
}

extern "C" fn realpath(path: Text, buffer: Ptr<u8>) -> Ptr<u8> {
    status(|| {
        // On its way to success glibc leaves `errno` set by each `readlink`.
        let resolved = errno::preserved(|| check(host!(realpath(path, 0) -> Ptr<u8>)))?;
        if buffer.is_null() {
            return Ok(resolved);
        }
        let stored = store_path(resolved.text().bytes(), buffer);
        resolved.free();
        stored
    })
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

/// Runs an `_r` function into a buffer of this thread's. Its argument may be the last result.
macro_rules! with_own_buffer {
    ($name:ident = $reentrant:ident) => {
        extern "C" fn $name(path: Text) -> Ptr<u8> {
            thread_local!(static BUFFER: std::cell::RefCell<Vec<u8>> = std::cell::RefCell::new(vec![0; PATH_MAX]));
            // The buffer is gone once the thread's destructors have run, as in an exit handler.
            let buffer = BUFFER.try_with(|buffer| Ptr::array(&mut buffer.borrow_mut()));
            $reentrant(path, buffer.unwrap_or_else(|_| Ptr::array(vec![0; PATH_MAX].leak())))
        }
    };
}
with_own_buffer!(basename = basename_r);
with_own_buffer!(dirname = dirname_r);

extern "C" fn at_quick_exit(handler: usize) -> c_int {
    host!(__cxa_at_quick_exit(handler, 0) -> c_int)
}

exports! {
    host(c"libc.so.6"): [
        abs, labs, llabs, imaxabs, div, ldiv, lldiv, imaxdiv, atof, atoi, atol, atoll, strtod,
        strtof, strtold, ecvt, fcvt, gcvt, a64l, l64a, getenv, setenv, unsetenv, putenv, getsubopt,
        getloadavg, rpmatch, quick_exit, _Exit,
    ],
    own: [
        getprogname, setprogname, exit, abort, strtol, strtoul, strtonum, strtol_l, strtoul_l,
        strtod_l, strtof_l, strtold_l, atof_l, atoi_l, atol_l, realpath, basename, basename_r,
        dirname, dirname_r, at_quick_exit,
    ],
    named: [
        "strtoll" => strtol, "strtoq" => strtol, "strtoimax" => strtol,
        "strtoull" => strtoul, "strtouq" => strtoul, "strtoumax" => strtoul,
        "strtoll_l" => strtol_l, "strtoq_l" => strtol_l, "strtoimax_l" => strtol_l,
        "strtoull_l" => strtoul_l, "strtouq_l" => strtoul_l, "strtoumax_l" => strtoul_l,
        "atoll_l" => atol_l, "realpath$DARWIN_EXTSN" => realpath, "__progname" => PROGRAM_NAME.as_ptr(),
    ],
}

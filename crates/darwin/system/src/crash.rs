//! Prints a backtrace when the program crashes. libSystem then lets it die by its signal.
//!
//! Naming a frame may allocate, and the crash may have come inside `malloc`. So the handler first
//! arranges that the process dies by the same signal even if the report hangs or faults.

use std::ffi::{CStr, c_int};
use std::io::{Cursor, Write};
use std::mem::zeroed;
use std::ptr::null_mut;

use libc::{siginfo_t, ucontext_t};
use objrun_loader::{Location, process};

use crate::stand_in;

const MOST_FRAMES: usize = 64;
const PATIENCE_SECONDS: i64 = 5;

/// Where the handler runs when the main thread's own stack has overflowed.
static mut SPARE_STACK: [u8; 256 << 10] = [0; _];

pub fn watch() {
    let stack: *mut [u8] = &raw mut SPARE_STACK;
    // SAFETY: nothing else uses this memory.
    unsafe {
        libc::sigaltstack(
            &libc::stack_t {
                ss_sp: stack.cast(),
                ss_flags: 0,
                ss_size: stack.len(),
            },
            null_mut(),
        )
    };
    objrun_libsystem::observe_faults(on_any_fault, on_fatal_fault);
}

fn on_any_fault(signal: c_int, info: &siginfo_t, _: &ucontext_t) {
    if let Some(address) = faulting_address(signal, info) {
        stand_in::check_fault(address);
    }
}

fn on_fatal_fault(signal: c_int, info: &siginfo_t, context: &ucontext_t) {
    // SAFETY: a signal that the kernel did not raise has a sender, and `getenv` returns null or a C string.
    let (is_from_outside, is_unwanted) = unsafe {
        let setting = libc::getenv(c"OBJRUN_BACKTRACE".as_ptr());
        (
            info.si_code <= 0 && info.si_pid() != libc::getpid(),
            !setting.is_null() && CStr::from_ptr(setting) == c"0",
        )
    };
    if is_from_outside {
        return;
    }
    ensure_death_by(signal);
    if !is_unwanted {
        report(signal, faulting_address(signal, info), context);
    }
    objrun_trace::flush();
}

fn faulting_address(signal: c_int, info: &siginfo_t) -> Option<usize> {
    // SAFETY: the kernel gives these two signals an address.
    (matches!(signal, libc::SIGSEGV | libc::SIGBUS) && info.si_code > 0)
        .then(|| unsafe { info.si_addr() } as usize)
}

fn ensure_death_by(signal: c_int) {
    // SAFETY: all zeroes is a valid value of each structure, and the calls take pointers to them.
    unsafe {
        let (mut event, mut delay, mut only, mut timer): (
            libc::sigevent,
            libc::itimerspec,
            libc::sigset_t,
            c_int,
        ) = zeroed();
        libc::signal(signal, libc::SIG_DFL);
        libc::signal(libc::SIGPIPE, libc::SIG_IGN);
        libc::sigaddset(&raw mut only, signal);
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &raw const only, null_mut());
        (event.sigev_notify, event.sigev_signo, delay.it_value.tv_sec) =
            (libc::SIGEV_SIGNAL, signal, PATIENCE_SECONDS);
        if libc::syscall(
            libc::SYS_timer_create,
            libc::CLOCK_MONOTONIC,
            &raw mut event,
            &raw mut timer,
        ) == 0
        {
            libc::syscall(libc::SYS_timer_settime, timer, 0, &raw const delay, 0usize);
        }
    }
}

fn report(signal: c_int, address: Option<usize>, context: &ucontext_t) {
    let process = process::current();
    let program = process.executable().name();
    let signal = match signal {
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGBUS => "SIGBUS",
        libc::SIGILL => "SIGILL",
        libc::SIGFPE => "SIGFPE",
        libc::SIGTRAP => "SIGTRAP",
        _ => "SIGABRT",
    };
    match address {
        Some(address) => print(format_args!(
            "objrun: {program} crashed with {signal} at address {address:#x}"
        )),
        None => print(format_args!("objrun: {program} crashed with {signal}")),
    }

    let (mut frames, mut count) = ([0; MOST_FRAMES], 0);
    objrun_unwind::walk_interrupted(context, |address| {
        frames[count] = address as u64;
        count += 1;
        count < MOST_FRAMES
    });
    // What lies below the program's first frame is objrun's own start-up.
    let last = frames[..count]
        .iter()
        .rposition(|&address| process.image_at(address).is_some());
    for (depth, &address) in frames[..last.map_or(count, |last| last + 1)]
        .iter()
        .enumerate()
    {
        let location = Location {
            address,
            is_return_address: depth > 0,
        };
        print(format_args!("{depth:<3} {location}"));
    }
}

/// Writes a line, or as much of it as fits, without a lock or the heap.
fn print(text: std::fmt::Arguments) {
    let mut line = [b'\n'; 1024];
    let mut cursor = Cursor::new(&mut line[..1023]);
    let _ = cursor.write_fmt(text);
    let length = cursor.position() as usize + 1;
    // SAFETY: the buffer holds that many bytes.
    unsafe { libc::write(libc::STDERR_FILENO, line.as_ptr().cast(), length) };
}

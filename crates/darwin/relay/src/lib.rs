//! Lets a Linux shell that a Mach-O program starts run Mach-O programs in turn.
//!
//! `system`, `popen` and every build tool go through `/bin/sh`, whose `execve` the kernel refuses.
//! So libSystem preloads this crate, built as a small library, into the few Linux programs whose job
//! is to run others. There it takes itself out of the environment, starts Mach-O programs through
//! objrun, and passes itself on to further launchers only.
//!
//! It has no dependencies, so that objrun's build script can compile it with `--cfg preloaded`.
//! Shells call it after `vfork`, so it takes no lock.

#![no_std]

pub mod preloaded;
pub mod script;

use core::ffi::{CStr, c_char, c_int, c_long};

use script::{Head, Script};

/// How the variable that names the library starts.
pub const PRELOAD: &[u8] = b"LD_PRELOAD=";
/// The library's file name, and that of the link to objrun beside it.
pub const LIBRARY: &str = "objrun-relay.so";
pub const OBJRUN: &str = "objrun";

const LAUNCHERS: &str = "sh bash dash zsh ksh env xargs find make gmake nice nohup time timeout";

unsafe extern "C" {
    fn syscall(number: c_long, ...) -> c_long;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Program {
    MachO,
    /// A Linux program that runs others, or a script for one.
    Launcher,
    Other,
}

fn is_launcher(path: &[u8]) -> bool {
    let name = path.rsplit(|&byte| byte == b'/').next();
    LAUNCHERS
        .split(' ')
        .any(|known| Some(known.as_bytes()) == name)
}

/// The start of an executable file, or zeros if it may not be read. None for any other file.
pub fn read_head(path: &CStr) -> Option<Head> {
    const READ: c_long = 0;
    const OPEN: c_long = 2;
    const CLOSE: c_long = 3;
    const ACCESS: c_long = 21;
    const EXECUTE: c_int = 1;
    const CLOSE_ON_EXEC_AND_NEVER_BLOCK: c_int = 0o2004000;

    let mut head: Head = [0; _];
    let name: *const c_char = path.as_ptr();
    // SAFETY: the calls read a C string and fill a buffer of the length given.
    unsafe {
        (syscall(ACCESS, name, EXECUTE) == 0).then_some(())?;
        let file @ 0.. = syscall(OPEN, name, CLOSE_ON_EXEC_AND_NEVER_BLOCK) else {
            return Some(head);
        };
        let length = syscall(READ, file, head.as_mut_ptr(), head.len() - 1);
        syscall(CLOSE, file);
        (length >= 0).then_some(head)
    }
}

/// What `execve` would find at `path`. None if it is not an executable file.
pub fn identify(path: &CStr) -> Option<Program> {
    let mut head = read_head(path)?;
    // A Java class has the universal magic too, and then a larger number.
    if let [0xCF, 0xFA, 0xED, 0xFE, ..] | [0xCA, 0xFE, 0xBA, 0xBE | 0xBF, 0, 0, 0, 1..16, ..] = head
    {
        return Some(Program::MachO);
    }
    let runner = Script::parse(&mut head)
        .map_or(path, |script| script.interpreter)
        .to_bytes();
    Some(if is_launcher(runner) {
        Program::Launcher
    } else {
        Program::Other
    })
}

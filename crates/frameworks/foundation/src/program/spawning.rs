//! Starting another program, which libSystem can do for a Mach-O one.

use std::ffi::{CStr, CString, c_char, c_int, c_short};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use super::{host_error_number, is_mach_o};

/// Room for either library's attributes, actions or set of signals.
type Opaque = [u64; 64];
const _: () = assert!(size_of::<Opaque>() >= size_of::<libc::posix_spawnattr_t>());

/// Calls a function that returns 0 or the program's number for an error.
macro_rules! call {
    ($name:literal($($argument:expr => $type:ty),*)) => {
        match c_function!($name: fn($($type),*) -> c_int).map(|function| function($($argument),*)) {
            Some(0) => Ok(()),
            failure => Err(io::Error::from_raw_os_error(failure.map_or(libc::ENOSYS, host_error_number))),
        }
    };
}

/// A process that leads a group of its own, with no signal blocked or ignored and no other descriptor.
pub struct Spawn<'a> {
    /// The first is the program's path.
    pub arguments: &'a [CString],
    pub environment: &'a [CString],
    pub folder: Option<&'a CStr>,
    /// What become descriptors 0 to 2. None of these is below 3.
    pub standard: &'a [Option<OwnedFd>; 3],
}

fn list_of(words: &[CString]) -> Vec<*const c_char> {
    words
        .iter()
        .map(|word| word.as_ptr())
        .chain([std::ptr::null()])
        .collect()
}

impl Spawn<'_> {
    pub fn start(&self) -> io::Result<libc::pid_t> {
        let (mut actions, mut attributes): (Opaque, Opaque) = ([0; _], [0; _]);
        let (actions, attributes) = (&raw mut actions, &raw mut attributes);
        // SAFETY: these are their types, and each structure is made before its use and ended after.
        unsafe {
            call!(c"posix_spawn_file_actions_init"(actions => *mut Opaque))?;
            let started =
                call!(c"posix_spawnattr_init"(attributes => *mut Opaque)).and_then(|()| {
                    let started = self.start_with(actions, attributes);
                    _ = call!(c"posix_spawnattr_destroy"(attributes => *mut Opaque));
                    started
                });
            _ = call!(c"posix_spawn_file_actions_destroy"(actions => *mut Opaque));
            started
        }
    }

    /// # Safety
    /// Both have been made by the program's library.
    unsafe fn start_with(
        &self,
        actions: *mut Opaque,
        attributes: *mut Opaque,
    ) -> io::Result<libc::pid_t> {
        const DARWIN_CLOEXEC_DEFAULT: c_int = 0x4000;
        // Darwin has the same numbers for these.
        const FLAGS: c_int = libc::POSIX_SPAWN_SETPGROUP
            | libc::POSIX_SPAWN_SETSIGDEF
            | libc::POSIX_SPAWN_SETSIGMASK;
        let flags = FLAGS
            | if is_mach_o() {
                DARWIN_CLOEXEC_DEFAULT
            } else {
                0
            };
        let (all_signals, no_signals): (Opaque, Opaque) = ([!0; _], [0; _]);
        let (arguments, environment) = (list_of(self.arguments), list_of(self.environment));
        let mut child = 0;
        // SAFETY: the caller's promise. These are their types, and each list ends in a null.
        unsafe {
            call!(c"posix_spawnattr_setflags"(attributes => *mut Opaque, flags as c_short => c_short))?;
            call!(c"posix_spawnattr_setsigdefault"(attributes => *mut Opaque, &all_signals => &Opaque))?;
            call!(c"posix_spawnattr_setsigmask"(attributes => *mut Opaque, &no_signals => &Opaque))?;
            for (number, file) in (0..).zip(self.standard) {
                if let Some(file) = file {
                    call!(c"posix_spawn_file_actions_adddup2"(actions => *mut Opaque, file.as_raw_fd() => c_int, number => c_int))?;
                }
            }
            // Darwin has a flag for this. Before glibc 2.34, only what is marked close-on-exec is closed.
            _ = call!(c"posix_spawn_file_actions_addclosefrom_np"(actions => *mut Opaque, 3 => c_int));
            if let Some(folder) = self.folder {
                call!(c"posix_spawn_file_actions_addchdir_np"(actions => *mut Opaque, folder.as_ptr() => *const c_char))?;
            }
            call!(c"posix_spawn"(
                &mut child => &mut libc::pid_t,
                arguments[0] => *const c_char,
                actions => *mut Opaque,
                attributes => *mut Opaque,
                arguments.as_ptr() => *const *const c_char,
                environment.as_ptr() => *const *const c_char
            ))?;
        }
        Ok(child)
    }
}

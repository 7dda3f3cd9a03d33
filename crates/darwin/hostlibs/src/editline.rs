//! libedit, with its emulation of readline.

use std::ffi::CStr;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use objrun_exports::host_symbol;
use objrun_libsystem::errno::status;
use objrun_libsystem::pointer::Ptr;

use crate::streams::{self, taking_streams};
use crate::{HostLibrary, call_darwin, host};

const HOST: &CStr = c"libedit.so.2";

pub const LIBRARY: HostLibrary = HostLibrary::new("/usr/lib/libedit.3.dylib", "libedit2", &[HOST])
    .replacing(&EXPORTS)
    .with_variadic(crate::variadic::EDITLINE);

taking_streams!(HOST, on_descriptor: el_init[1, 2, 3], el_init_fd[1, 2, 3]);

/// The program's `rl_instream` and `rl_outstream`.
static INPUT: AtomicUsize = AtomicUsize::new(0);
static OUTPUT: AtomicUsize = AtomicUsize::new(0);

/// Passes on the program's choice of streams, and what it has written so far.
fn prepare() {
    for (name, chosen) in [(c"rl_instream", &INPUT), (c"rl_outstream", &OUTPUT)] {
        if let file @ 1.. = chosen.load(Relaxed) {
            // SAFETY: the symbol is a `FILE *` variable, which only the calling thread uses now.
            unsafe {
                host_symbol(HOST, name)
                    .cast::<usize>()
                    .cast_mut()
                    .write(streams::on_descriptor(file))
            };
        }
    }
    call_darwin!(fflush(0));
}

/// The program frees the line, perhaps with an allocator of its own.
extern "C-unwind" fn readline(prompt: usize) -> Ptr<u8> {
    prepare();
    let line = host!(HOST, readline(prompt));
    // SAFETY: the line is null, or a string from the host's `malloc`.
    let line = unsafe { Ptr::<u8>::from_word(line as u64) };
    let copy = line
        .text()
        .get()
        .map_or(Ok(Ptr::NULL), |text| Ptr::duplicate(text.to_bytes()));
    line.free_private();
    status(|| copy)
}

macro_rules! prompting {
    ($($name:ident),*) => {
        $(extern "C-unwind" fn $name(first: usize, second: usize) -> usize {
            prepare();
            host!(HOST, $name(first, second))
        })*

        objrun_exports::exports! {
            own: [el_init, el_init_fd, readline, $($name),*],
            named: ["rl_instream" => &raw const INPUT, "rl_outstream" => &raw const OUTPUT],
        }
    };
}

prompting!(
    rl_initialize,
    rl_callback_handler_install,
    using_history,
    el_gets,
    el_wgets
);

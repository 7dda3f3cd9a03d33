//! glibc streams that stand for the program's, whose `FILE` is a different structure.
//!
//! Each is made once and never closed. Nothing else is locked while `KNOWN` is.

use std::ffi::c_int;

use objrun_libsystem::Lock;
use objrun_libsystem::host as libc_call;
use objrun_libsystem::pointer::Ptr;

use crate::call_darwin;

const UNBUFFERED: c_int = libc::_IONBF;

#[derive(PartialEq)]
enum Origin {
    Stream(usize),
    Descriptor(c_int),
}

static KNOWN: Lock<Vec<(Origin, usize)>> = Lock::new(Vec::new());

fn remembered(origin: Origin, open: impl FnOnce() -> usize) -> usize {
    let known = KNOWN
        .lock()
        .iter()
        .find(|entry| entry.0 == origin)
        .map(|entry| entry.1);
    let stream = known.unwrap_or_else(open);
    if known.is_none() && stream != 0 {
        libc_call!(setvbuf(stream, 0, UNBUFFERED, 0) -> c_int);
        KNOWN.lock().push((origin, stream));
    }
    if stream != 0 {
        libc_call!(clearerr(stream));
    }
    stream
}

struct Bridge {
    file: usize,
    last_read: u8,
}

extern "C" fn read(bridge: &mut Bridge, buffer: Ptr<u8>, size: usize) -> isize {
    let count = call_darwin!(fread(buffer.as_ptr(), 1, size, bridge.file));
    match buffer.slice(count) {
        [.., last] => bridge.last_read = *last,
        [] if call_darwin!(ferror(bridge.file)) as c_int != 0 => return -1,
        [] => {}
    }
    count as isize
}

extern "C" fn write(bridge: &mut Bridge, buffer: usize, size: usize) -> usize {
    call_darwin!(fwrite(buffer, 1, size, bridge.file))
}

/// Only steps back over one byte, for [`settle`].
extern "C" fn seek(bridge: &mut Bridge, offset: &mut i64, whence: c_int) -> c_int {
    if (std::mem::take(offset), whence) != (-1, libc::SEEK_CUR) {
        return -1;
    }
    (call_darwin!(ungetc(bridge.last_read, bridge.file)) as c_int).min(0)
}

/// A stream that reads and writes through the program's.
pub fn bridged(file: usize) -> usize {
    #[repr(C)]
    struct Functions([*const (); 4]);
    type Open = extern "C" fn(&mut Bridge, *const std::ffi::c_char, Functions) -> usize;
    if file == 0 {
        return 0;
    }
    remembered(Origin::Stream(file), || {
        let open = objrun_exports::host_symbol(c"libc.so.6", c"fopencookie");
        // SAFETY: that is the type of `fopencookie`.
        let open = unsafe { std::mem::transmute::<*const (), Open>(open) };
        let functions = Functions([read as _, write as _, seek as _, std::ptr::null()]);
        open(
            Box::leak(Box::new(Bridge { file, last_read: 0 })),
            c"r+".as_ptr(),
            functions,
        )
    })
}

/// Gives the program back any byte that a library has peeked at through a bridge.
pub fn settle() {
    let streams: Vec<usize> = KNOWN.lock().iter().map(|entry| entry.1).collect();
    for stream in streams {
        libc_call!(fflush(stream) -> c_int);
    }
}

/// A stream on the same descriptor as the program's, for the libraries that control a terminal.
pub fn on_descriptor(file: usize) -> usize {
    if file == 0 {
        return 0;
    }
    let descriptor = call_darwin!(fileno(file)) as c_int;
    remembered(Origin::Descriptor(descriptor), || {
        let mut opened = [c"r+", c"r", c"w"]
            .into_iter()
            .map(|mode| libc_call!(fdopen(descriptor, mode) -> usize));
        opened.find(|&stream| stream != 0).unwrap_or(0)
    })
}

/// Defines functions that pass the arguments at the given positions through `$convert`, and are
/// otherwise the host's.
macro_rules! taking_streams {
    ($library:expr, $convert:ident: $($name:ident[$($position:literal),*]),* $(,)?) => {$(
        #[allow(non_snake_case)]
        extern "C-unwind" fn $name(a: usize, b: usize, c: usize, d: usize, e: usize, f: usize) -> usize {
            let mut all = [a, b, c, d, e, f];
            $(all[$position] = $crate::streams::$convert(all[$position]);)*
            $crate::host!($library, $name(all[0], all[1], all[2], all[3], all[4], all[5]))
        }
    )*};
}
pub(crate) use taking_streams;

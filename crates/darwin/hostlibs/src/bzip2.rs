//! libbz2, whose file interface takes streams.

use std::ffi::CStr;

use crate::streams::{self, taking_streams};
use crate::{HostLibrary, host};

const HOST: &CStr = c"libbz2.so.1";

pub const LIBRARY: HostLibrary =
    HostLibrary::new("/usr/lib/libbz2.1.0.dylib", "libbz2-1.0", &[HOST]).replacing(&EXPORTS);

taking_streams!(HOST, bridged: BZ2_bzReadOpen[1], BZ2_bzWriteOpen[1]);

extern "C" fn read(error: usize, handle: usize, buffer: usize, length: usize) -> usize {
    let count = host!(HOST, BZ2_bzRead(error, handle, buffer, length));
    streams::settle();
    count
}

objrun_exports::exports! {
    own: [BZ2_bzReadOpen, BZ2_bzWriteOpen],
    named: ["BZ2_bzRead" => read],
}

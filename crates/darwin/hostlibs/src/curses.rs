//! libncurses. macOS has the ABI of version 5, which differs in its mouse events and in `cchar_t`.

use std::ffi::{CStr, c_int};

use objrun_libsystem::pointer::Ptr;

use crate::streams::taking_streams;
use crate::{HostLibrary, darwin, host};

const HOST: &CStr = c"libncursesw.so.6";

pub const LIBRARY: HostLibrary = HostLibrary::new(
    "/usr/lib/libncurses.5.4.dylib",
    "libncursesw6",
    &[HOST, c"libtinfo.so.6"],
)
.replacing(&EXPORTS)
.withholding(takes_complex_characters)
.with_variadic(crate::variadic::CURSES);

fn takes_complex_characters(name: &str) -> bool {
    let wide = [
        "_wch",
        "cchar",
        "bkgrnd",
        "line_set",
        "border_set",
        "box_set",
        "wunctrl",
        "_nc_wacs",
    ];
    wide.iter().any(|part| name.contains(part)) && !name.ends_with("get_wch")
        || name == "ungetmouse"
}

taking_streams!(HOST, on_descriptor: newterm[1, 2]);
taking_streams!(HOST, bridged: putwin[1], getwin[0]);

/// Writes to the program's `stdout`, in order with its other output.
extern "C" fn putp(text: usize) -> usize {
    host!(HOST, tputs(text, 1, darwin("putchar")))
}

extern "C" fn vidattr(attributes: usize) -> usize {
    host!(HOST, vidputs(attributes, darwin("putchar")))
}

/// Where version 5 and version 6 keep the five events of each of four buttons, then the modifiers.
const MOUSE_FIELDS: [[u32; 2]; 5] = [[0, 0], [6, 5], [12, 10], [18, 15], [24, 25]];
const DARWIN: usize = 0;
const LINUX: usize = 1;

fn convert_mask(mask: u64, from: usize, to: usize) -> u64 {
    MOUSE_FIELDS
        .iter()
        .map(|shifts| (mask >> shifts[from] & 0x1F) << shifts[to])
        .sum()
}

extern "C" fn mousemask(wanted: u64, old: Ptr<u64>) -> u64 {
    let mut before = 0u32;
    let granted = host!(
        HOST,
        mousemask(convert_mask(wanted, DARWIN, LINUX), &raw mut before)
    );
    old.set(convert_mask(before.into(), LINUX, DARWIN));
    convert_mask((granted as u32).into(), LINUX, DARWIN)
}

/// An `MEVENT` is an id and three coordinates, then its mask.
extern "C" fn getmouse(event: Ptr<u32>) -> c_int {
    let result = host!(HOST, getmouse(event.as_ptr())) as c_int;
    if result == 0
        && let Some(mask) = event.at(4).get()
    {
        event
            .at(4)
            .cast()
            .set(convert_mask(mask.into(), LINUX, DARWIN));
    }
    result
}

objrun_exports::exports! {
    own: [newterm, putwin, getwin, putp, vidattr, mousemask, getmouse],
}

//! Names one frame of a backtrace.

use std::ffi::CStr;
use std::fmt;

use objrun_image::objc::Metadata;
use objrun_image::{Image, demangle};

use super::c_name;
use crate::api::addresses::describe_address;
use crate::process::current;

/// Displayed as its image, the address, and a function and offset.
///
/// The heap is used only for a mangled name, or an image without symbols.
pub struct Location {
    pub address: u64,
    /// It follows a call, which may be the last instruction of its function.
    pub is_return_address: bool,
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (process, address) = (current(), self.address);
        let inside = address.wrapping_sub(self.is_return_address.into());
        if let Some(loaded) = process.image_at(inside) {
            write!(formatter, "{:<32} {address:#018x} ", loaded.name())?;
            let start = loaded.image().and_then(|image| {
                write_function(formatter, image, inside.wrapping_sub(loaded.slide))
            });
            return write_offset(
                formatter,
                address,
                start.map(|start| loaded.slid(start)),
                loaded.header,
            );
        }
        let Some(info) = describe_address(inside) else {
            return write!(formatter, "{:<32} {address:#018x}", "???");
        };
        // SAFETY: `dladdr` gives null or C strings that last while the library is loaded.
        let [path, name] = [info.dli_fname, info.dli_sname].map(|text| unsafe {
            text.as_ref()
                .and_then(|text| CStr::from_ptr(text).to_str().ok())
        });
        // The host takes our own executable's name from `argv[0]`, which may have been anything.
        let is_ours = describe_address(current as *const () as u64)
            .is_some_and(|ours| ours.dli_fbase == info.dli_fbase);
        let library = if is_ours {
            Some("objrun")
        } else {
            path.and_then(|path| path.rsplit('/').next())
        };
        write!(
            formatter,
            "{:<32} {address:#018x} {}",
            library.unwrap_or("???"),
            name.unwrap_or_default()
        )?;
        write_offset(
            formatter,
            address,
            name.map(|_| info.dli_saddr as u64),
            info.dli_fbase as u64,
        )
    }
}

/// Counts from the function that has just been named, or else from the image's base.
fn write_offset(
    formatter: &mut fmt::Formatter,
    address: u64,
    function: Option<u64>,
    base: u64,
) -> fmt::Result {
    match function {
        Some(start) => write!(formatter, " + {}", address - start),
        None => write!(formatter, "{base:#x} + {}", address.wrapping_sub(base)),
    }
}

/// Writes the name of the function at the file's `address`, if it has one, and returns its start.
fn write_function(formatter: &mut fmt::Formatter, image: &Image, address: u64) -> Option<u64> {
    let start = image
        .function_starts()
        .take_while(|&start| start <= address)
        .last();
    // In a stripped image, the nearest symbol may be many functions away.
    if let Some(symbol) = image
        .symbol_at(address)
        .filter(|symbol| Some(symbol.address) >= start)
    {
        let name = String::from_utf8_lossy(symbol.name());
        let written = if name.starts_with("__Z") || name.starts_with("__R") {
            write!(formatter, "{}", demangle::symbol(&name).escape_debug())
        } else {
            write!(formatter, "{}", c_name(symbol.name()).escape_ascii())
        };
        return written.ok().map(|()| symbol.address);
    }
    let mut is_named = false;
    let objc = Metadata::new(Some(image).filter(|image| image.has_objc())?).ok()?;
    let _ = objc.for_each_method(|method, name| {
        if Some(method) == start && !is_named {
            is_named = write!(formatter, "{}", name.escape_debug()).is_ok();
        }
    });
    start.filter(|_| is_named)
}

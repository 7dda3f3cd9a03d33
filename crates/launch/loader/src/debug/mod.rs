//! Names Mach-O code for those who cannot read the format: gdb, perf, traces and crash reports.

pub mod gdb;
mod location;
pub mod perf;

use std::borrow::Cow;

use std::ops::Range;

use objrun_image::objc::Metadata;
use objrun_image::{Image, demangle};

use crate::options::options;
pub use location::Location;

/// A function, at the file's own addresses.
pub struct Function<'a> {
    name: Cow<'a, [u8]>,
    range: Range<u64>,
}

/// Tells gdb and perf of a newly mapped image, if either is watching.
pub fn announce(image: &Image, slide: u64) -> Option<gdb::Registration> {
    if options().perf_map {
        perf::write_map(&functions(image), slide);
    }
    gdb::is_attached().then(|| gdb::Registration::new(image, &functions(image), slide))
}

/// The functions, in address order. Each is taken to end where the next begins.
fn functions(image: &Image) -> Vec<Function<'_>> {
    let symbols = image
        .symbols()
        .into_iter()
        .flatten()
        .map(|symbol| (symbol.address, Cow::from(c_name(symbol.name()))));
    let mut starts: Vec<_> = symbols.filter(|(_, name)| !name.is_empty()).collect();
    // A stripped image still names its methods.
    let _ = Metadata::new(image).and_then(|objc| {
        objc.for_each_method(|address, name| {
            starts.push((address, name.as_bytes().to_vec().into()))
        })
    });
    starts.extend(
        image
            .function_starts()
            .map(|address| (address, format!("function_{address:x}").into_bytes().into())),
    );
    starts.sort_by_key(|(address, _)| *address);
    starts.dedup_by_key(|(address, _)| *address);
    let ends: Vec<_> = starts
        .iter()
        .skip(1)
        .map(|(address, _)| *address)
        .chain([u64::MAX])
        .collect();
    let functions = starts
        .into_iter()
        .zip(ends)
        .filter_map(|((start, name), end)| {
            let section = image
                .sections
                .iter()
                .find(|section| section.range().contains(&start))?;
            image.segments[section.segment]
                .is_executable()
                .then(|| Function {
                    name,
                    range: start..end.min(section.range().end),
                })
        });
    functions.collect()
}

/// A symbol as C spells it.
pub fn c_name(symbol: &[u8]) -> &[u8] {
    symbol.strip_prefix(b"_").unwrap_or(symbol)
}

pub fn initializer_name(image: &Image, address: u64) -> String {
    let symbol = image
        .symbol_at(address)
        .filter(|symbol| symbol.address == address);
    symbol.map_or("(unnamed)".into(), |symbol| {
        demangle::symbol(&String::from_utf8_lossy(symbol.name()))
    })
}

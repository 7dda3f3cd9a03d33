//! Accelerate's BLAS and LAPACK, on OpenBLAS.

use std::ffi::CString;

use objrun_exports::{Address, host_symbol};

use crate::HostLibrary;

pub const LIBRARY: HostLibrary = HostLibrary::translating(
    "/System/Library/Frameworks/Accelerate.framework/Versions/A/Accelerate",
    "libopenblas0 libopenblas64-0",
    find,
);

fn find(name: &str) -> Option<Address> {
    let (routine, variant) = name.split_once('$').unwrap_or((name, ""));
    let library = match variant {
        "" | "NEWLAPACK" => c"libopenblas.so.0",
        "NEWLAPACK$ILP64" => c"libopenblas64.so.0",
        _ => return None,
    };
    let host_name = match routine {
        _ if routine.starts_with("cblas_") => routine.into(),
        // Fortran's functions return complex values differently, and in the old interface floats too.
        _ if routine.starts_with("cdot")
            || routine.starts_with("zdot")
            || routine.contains("ladiv") =>
        {
            return None;
        }
        _ if variant.is_empty() => {
            (routine.starts_with(['d', 'z']) && routine.ends_with('_')).then(|| routine.into())?
        }
        _ => format!("{routine}_"),
    };
    Address::new(host_symbol(library, &CString::new::<String>(host_name).ok()?).cast_mut())
}

//! Lazy binding: a function's first call finds it, and patches the pointer that its stub jumps through.
//!
//! That pointer first leads to a helper in the image, which pushes the offset of the function's entry
//! in the lazy-bind table and jumps to `dyld_stub_binder`. The call's arguments are still in their
//! registers, so the binder keeps them all, and ends by jumping to the function.
//!
//! This does not take the load lock, so it works while another thread holds that and waits for this
//! one. Finding a system library's function may allocate, and takes glibc's loader lock, and
//! the first function of a built-in framework loads it.

use std::sync::atomic::{AtomicU64, Ordering::Release};

use crate::bind::{Resolvers, Target};
use crate::error::{Error, Result, halt};
use crate::link_errors::asking_for_undefined;
use crate::options::options;
use crate::process::current;
use crate::system::{preserving_errno, system};

#[unsafe(naked)]
unsafe extern "C" fn dyld_stub_binder() {
    crate::arch::stub_binder!(bind_lazy_pointer)
}

extern "C-unwind" fn bind_lazy_pointer(inside_image: u64, offset: u32) -> u64 {
    preserving_errno(|| asking_for_undefined(|| bind(inside_image, offset))).unwrap_or_else(
        |error| {
            halt(format_args!(
                "dyld: lazy symbol binding failed: {error}\n\ndyld: {error}"
            ))
        },
    )
}

fn bind(inside_image: u64, offset: u32) -> Result<u64> {
    let process = current();
    let client = process
        .image_at(inside_image)
        .and_then(|client| Some((client, client.image()?)));
    let (client, image) =
        client.ok_or_else(|| Error::Other("the calling stub is in no loaded image".into()))?;
    let (import, pointer, addend) = image
        .lazy_bind_at(offset)
        .map_err(|error| client.fault(error))?;
    let address = match process.target(
        client,
        &import,
        process.loading_frameworks(|| process.resolve(client, &import))?,
        Resolvers::Run,
    )? {
        Target::Address(address) => address.wrapping_add_signed(addend),
        Target::Lacking(lacking) => system().stop(lacking),
        Target::Unchanged => unreachable!("a lazy import overrides nothing"),
    };
    if options().print_bindings {
        process.log_bind(client, &import, client.slid(pointer), address);
    }
    // SAFETY: `lazy_bind_at` saw that the pointer is aligned, and lies in a writable segment.
    unsafe { AtomicU64::from_ptr(client.slid(pointer) as *mut u64) }.store(address, Release);
    Ok(address)
}

objrun_exports::exports! {
    own: [dyld_stub_binder],
}

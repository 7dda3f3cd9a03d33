//! `<sys/mman.h>`.

use crate::prelude::*;

darwin! { c_int: MADV_DONTNEED = 4, MADV_ZERO_WIRED_PAGES = 6, MADV_CAN_REUSE = 9, MADV_FREE_REUSE = 8 }

const MAP_FLAGS: Flags = Flags(rows! {
    MAP_SHARED = 1, MAP_PRIVATE = 2, MAP_FIXED = 0x10, MAP_NORESERVE = 0x40,
    MAP_32BIT = 0x8000 => crate::arch::cpu::MAP_LOW_ADDRESSES,
    // Darwin never refuses anonymous memory for want of swap.
    MAP_ANON = 0x1000 => libc::MAP_ANON | libc::MAP_NORESERVE,
    MAP_NOEXTEND = 0x100 => 0, MAP_HASSEMAPHORE = 0x200 => 0, MAP_NOCACHE = 0x400 => 0,
    MAP_JIT = 0x800 => 0, MAP_RESILIENT_CODESIGN = 0x2000 => 0, MAP_UNIX03 = 0x40000 => 0,
    MAP_TRANSLATED_ALLOW_EXECUTE = 0x20000 => 0,
});

const SYNC_FLAGS: Flags = Flags(rows! {
    MS_ASYNC = 1, MS_INVALIDATE = 2, MS_SYNC = 0x10, MS_KILLPAGES = 4 => 0, MS_DEACTIVATE = 8 => 0,
});

const ADVICE: Values = Values(rows! {
    MADV_NORMAL = 0, MADV_RANDOM = 1, MADV_SEQUENTIAL = 2, MADV_WILLNEED = 3, MADV_FREE = 5,
    MADV_FREE_REUSABLE = 7 => libc::MADV_FREE, MADV_PAGEOUT = 10,
});

/// For anonymous memory `fd` may be a Mach tag, which the host ignores.
extern "C" fn mmap(
    address: usize,
    length: usize,
    protection: c_int,
    flags: c_int,
    fd: c_int,
    offset: i64,
) -> isize {
    status(|| {
        sys!(
            SYS_mmap,
            address,
            length,
            protection,
            MAP_FLAGS.to_host(flags).ok_or(INVALID)?,
            fd,
            offset
        )
    })
}

extern "C" fn mprotect(address: usize, length: usize, protection: c_int) -> c_int {
    status(|| sys!(SYS_mprotect, address, length, protection))
}

extern "C" fn msync(address: usize, length: usize, flags: c_int) -> c_int {
    status(|| {
        sys!(
            SYS_msync,
            address,
            length,
            SYNC_FLAGS.to_host(flags).ok_or(INVALID)?
        )
    })
}

extern "C" fn madvise(address: usize, length: usize, advice: c_int) -> c_int {
    status(|| match advice {
        // Darwin's `MADV_DONTNEED` keeps the contents, where the host's would destroy them.
        MADV_DONTNEED | MADV_ZERO_WIRED_PAGES | MADV_FREE_REUSE | MADV_CAN_REUSE => Ok(0),
        _ => match sys!(
            SYS_madvise,
            address,
            length,
            ADVICE.to_host(advice).ok_or(INVALID)?
        ) {
            // The host frees only private anonymous pages. Keeping the others is within the advice.
            Err(INVALID) if address.is_multiple_of(objrun_arch::pages::host()) => Ok(0),
            result => result,
        },
    })
}

/// A child can be denied a mapping, or given it as usual, but private memory cannot become shared.
extern "C" fn minherit(address: usize, length: usize, inheritance: c_int) -> c_int {
    const INHERITANCE: Values = Values(
        rows! { VM_INHERIT_COPY = 1 => libc::MADV_DOFORK, VM_INHERIT_NONE = 2 => libc::MADV_DONTFORK },
    );
    status(|| {
        sys!(
            SYS_madvise,
            address,
            length,
            INHERITANCE.to_host(inheritance).ok_or(UNSUPPORTED)?
        )
    })
}

exports! {
    own: [
        mmap, mprotect, madvise, minherit,
    ],
    named: [
        "msync" => cancellable!(msync),
        "munmap" => kernel!(SYS_munmap), "mincore" => kernel!(SYS_mincore),
        "mlock" => kernel!(SYS_mlock), "munlock" => kernel!(SYS_munlock),
        "mlockall" => kernel!(SYS_mlockall), "munlockall" => kernel!(SYS_munlockall),
        "posix_madvise" => madvise, "msync$NOCANCEL" => msync,
    ],
}

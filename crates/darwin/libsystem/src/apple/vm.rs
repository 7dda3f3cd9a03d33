//! Mach's virtual memory calls, for this task. In 64-bit code, `vm_*` and `mach_vm_*` are the same.

use std::ffi::c_int;

use libc::{MAP_ANONYMOUS, MAP_FIXED, MAP_FIXED_NOREPLACE, MAP_NORESERVE, MAP_PRIVATE};

use objrun_arch::pages::MACHO as PAGE;

use super::port::{
    INVALID_ADDRESS, INVALID_ARGUMENT, NO_SPACE, NOT_SUPPORTED, Outcome, PROTECTION_FAILURE, Port,
    Status, TASK, call_on,
};
use super::process;
use super::record::{WHOLE, deliver, record};
use crate::errno::Errno;
use crate::pointer::Ptr;
use crate::sys;

const ANYWHERE: c_int = 1;
const OVERWRITE: c_int = 0x4000;
/// Mach's protection bits are `mmap`'s.
const READ_WRITE: c_int = libc::PROT_READ | libc::PROT_WRITE;
const ALL_ACCESS: c_int = READ_WRITE | libc::PROT_EXEC;
const INHERIT_SHARE: u32 = 0;
const INHERIT_COPY: u32 = 1;
const INHERIT_NONE: u32 = 2;

static PAGE_SIZE: usize = PAGE;
static PAGE_MASK: usize = PAGE - 1;
static PAGE_SHIFT: c_int = PAGE.ilog2() as c_int;

/// The start and length of the whole pages that cover a range.
fn pages(address: usize, size: usize) -> Outcome<(usize, usize)> {
    let end = address
        .checked_add(size)
        .and_then(|end| end.checked_next_multiple_of(PAGE));
    let start = address & !PAGE_MASK;
    Ok((start, end.ok_or(INVALID_ARGUMENT)? - start))
}

/// Maps fresh memory at an address that has no bit of `mask` set.
fn map(wanted: usize, size: usize, mask: usize, flags: c_int, protection: c_int) -> Outcome<usize> {
    let (size, slack) = (pages(0, size)?.1, mask & !PAGE_MASK);
    let (placement, slack) = match flags {
        _ if size == 0 => return Ok(0),
        _ if flags & ANYWHERE != 0 => (0, slack),
        _ if wanted & slack != 0 => return Err(NO_SPACE),
        _ if flags & OVERWRITE != 0 => (MAP_FIXED, 0),
        _ => (MAP_FIXED_NOREPLACE, 0),
    };
    let kind = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | placement;
    let length = size.checked_add(slack).ok_or(NO_SPACE)?;
    let start = sys!(
        SYS_mmap,
        wanted & !PAGE_MASK,
        length,
        protection,
        kind,
        -1,
        0
    );
    let start = start.or(Err(NO_SPACE))?;
    let aligned = (start + slack) & !slack;
    if slack != 0 {
        _ = sys!(SYS_munmap, start, aligned - start);
        _ = sys!(SYS_munmap, aligned + size, start + slack - aligned);
    }
    Ok(aligned)
}

/// Copies `items` into memory that the program will free with `vm_deallocate`.
/// It takes no lock of `malloc`'s, which a suspended thread may hold.
pub fn hand_over<T>(items: impl ExactSizeIterator<Item = T>) -> Outcome<usize> {
    let address = map(0, items.len() * size_of::<T>(), 0, ANYWHERE, READ_WRITE)?;
    for (index, item) in items.enumerate() {
        // SAFETY: the mapping was made for these items.
        unsafe { Ptr::from_word(address as u64) }
            .at(index)
            .set(item);
    }
    Ok(address)
}

extern "C" fn vm_allocate(task: Port, address: &mut usize, size: usize, flags: c_int) -> Status {
    vm_map(
        task,
        address,
        size,
        0,
        flags,
        0,
        0,
        0,
        READ_WRITE,
        0,
        INHERIT_COPY,
    )
}

extern "C" fn vm_map(
    task: Port,
    address: &mut usize,
    size: usize,
    mask: usize,
    flags: c_int,
    object: Port,
    _offset: usize,
    _copy: u32,
    protection: c_int,
    _maximum: c_int,
    inheritance: u32,
) -> Status {
    call_on(task, TASK, || {
        if object != 0 || inheritance == INHERIT_SHARE {
            return Err(NOT_SUPPORTED);
        }
        *address = map(*address, size, mask, flags, protection & ALL_ACCESS)?;
        if inheritance == INHERIT_NONE {
            inherit(*address, size, inheritance)?;
        }
        Ok(())
    })
}

extern "C" fn vm_deallocate(task: Port, address: usize, size: usize) -> Status {
    call_on(task, TASK, || {
        if size != 0 {
            let (start, length) = pages(address, size)?;
            sys!(SYS_munmap, start, length).or(Err(INVALID_ARGUMENT))?;
        }
        Ok(())
    })
}

extern "C" fn vm_protect(
    task: Port,
    address: usize,
    size: usize,
    maximum: u32,
    to: c_int,
) -> Status {
    call_on(task, TASK, || {
        let (start, length) = pages(address, size)?;
        // Linux keeps no maximum. A new one can only take access away from the current protection.
        let allowed = match maximum {
            0 => ALL_ACCESS,
            _ => {
                process::region_from(process::own_id(), start)
                    .ok_or(INVALID_ADDRESS)?
                    .protection
            }
        };
        match sys!(SYS_mprotect, start, length, to & allowed) {
            Ok(_) => Ok(()),
            Err(Errno(libc::EACCES)) => Err(PROTECTION_FAILURE),
            Err(_) => Err(INVALID_ADDRESS),
        }
    })
}

fn inherit(address: usize, size: usize, inheritance: u32) -> Outcome {
    let advice = match inheritance {
        INHERIT_COPY => libc::MADV_DOFORK,
        INHERIT_NONE => libc::MADV_DONTFORK,
        _ => return Err(NOT_SUPPORTED),
    };
    let (start, length) = pages(address, size)?;
    sys!(SYS_madvise, start, length, advice)
        .map(drop)
        .or(Err(INVALID_ADDRESS))
}

extern "C" fn vm_inherit(task: Port, address: usize, size: usize, inheritance: u32) -> Status {
    call_on(task, TASK, || inherit(address, size, inheritance))
}

/// Copies through the kernel, so that a bad address is an error and not a crash.
fn copy(from: usize, to: usize, size: usize) -> Outcome {
    let mut done = 0;
    while done < size {
        let [source, target] = [from, to].map(|start| [start.wrapping_add(done), size - done]);
        let copied = sys!(
            SYS_process_vm_readv,
            process::own_id(),
            &target,
            1,
            &source,
            1,
            0
        );
        done += copied.or(Err(INVALID_ADDRESS))?;
    }
    Ok(())
}

extern "C" fn vm_copy(task: Port, from: usize, size: usize, to: usize) -> Status {
    call_on(task, TASK, || copy(from, to, size))
}

extern "C" fn vm_write(task: Port, to: usize, from: usize, size: u32) -> Status {
    call_on(task, TASK, || copy(from, to, size as usize))
}

extern "C" fn vm_read_overwrite(
    task: Port,
    from: usize,
    size: usize,
    to: usize,
    read: Ptr<usize>,
) -> Status {
    call_on(task, TASK, || copy(from, to, size).map(|()| read.set(size)))
}

extern "C" fn vm_read(
    task: Port,
    from: usize,
    size: usize,
    data: Ptr<usize>,
    read: Ptr<u32>,
) -> Status {
    call_on(task, TASK, || {
        let to = map(0, size, 0, ANYWHERE, READ_WRITE)?;
        copy(from, to, size).inspect_err(|_| _ = vm_deallocate(task, to, size))?;
        data.set(to);
        read.set(size as u32);
        Ok(())
    })
}

extern "C" fn vm_region_64(
    task: Port,
    address: &mut usize,
    size: Ptr<usize>,
    flavor: c_int,
    buffer: Ptr<u8>,
    words: &mut u32,
    object: Ptr<Port>,
) -> Status {
    const BASIC_64: c_int = 9;
    const BASIC: c_int = 10;
    call_on(task, TASK, || {
        let region = process::region_from(process::own_id(), *address).ok_or(INVALID_ADDRESS)?;
        let mut basic = record![36;
            protection @ 0: i32 = region.protection,
            max_protection @ 4: i32 = ALL_ACCESS,
            inheritance @ 8: u32 = if region.shared { INHERIT_SHARE } else { INHERIT_COPY },
            shared @ 12: u32 = region.shared,
            offset @ 20: u64 = region.offset,
        ];
        match flavor {
            BASIC_64 => {}
            BASIC => drop(basic.drain(24..28)),
            _ => return Err(INVALID_ARGUMENT),
        }
        deliver(&basic, WHOLE, buffer, words)?;
        *address = region.range.start;
        size.set(region.range.len());
        object.set(0);
        Ok(())
    })
}

objrun_exports::exports! {
    own: [
        vm_allocate, vm_map, vm_deallocate, vm_protect, vm_inherit, vm_copy, vm_write,
        vm_read_overwrite, vm_read, vm_region_64,
    ],
    named: [
        "mach_vm_allocate" => vm_allocate,
        "mach_vm_map" => vm_map,
        "mach_vm_deallocate" => vm_deallocate,
        "mach_vm_protect" => vm_protect,
        "mach_vm_inherit" => vm_inherit,
        "mach_vm_copy" => vm_copy,
        "mach_vm_write" => vm_write,
        "mach_vm_read_overwrite" => vm_read_overwrite,
        "mach_vm_read" => vm_read,
        "mach_vm_region" => vm_region_64,
        "vm_page_size" => &raw const PAGE_SIZE,
        "vm_page_mask" => &raw const PAGE_MASK,
        "vm_page_shift" => &raw const PAGE_SHIFT,
        "vm_kernel_page_size" => &raw const PAGE_SIZE,
        "vm_kernel_page_mask" => &raw const PAGE_MASK,
        "vm_kernel_page_shift" => &raw const PAGE_SHIFT,
    ],
}

//! Darwin's `<execinfo.h>`. glibc's `backtrace` asks libgcc, and so stops at a Mach-O frame.

use std::ffi::{CStr, c_char, c_int};
use std::{mem, ptr, slice};

use crate::arch::transfer::{Caller, entry_point};
use crate::backtrace::visit_frames;
use crate::macho;

/// Stores the return addresses on the stack, innermost first, and returns how many.
///
/// # Safety
/// There is room for `room` of them.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn backtrace(addresses: *mut usize, room: c_int) -> c_int {
    entry_point!(collect)
}

unsafe extern "C-unwind" fn collect(
    addresses: *mut usize,
    room: c_int,
    _: usize,
    caller: &Caller,
) -> c_int {
    // SAFETY: this is `backtrace`'s own condition.
    unsafe { collect_async(addresses, room.max(0) as usize, None, caller) as c_int }
}

/// Outside a Swift task, and objrun runs none, this is `backtrace`.
#[unsafe(naked)]
unsafe extern "C-unwind" fn backtrace_async(
    addresses: *mut usize,
    room: usize,
    task: *mut u32,
) -> usize {
    entry_point!(collect_async)
}

unsafe extern "C-unwind" fn collect_async(
    addresses: *mut usize,
    room: usize,
    task: Option<&mut u32>,
    caller: &Caller,
) -> usize {
    if let Some(task) = task {
        *task = 0;
    }
    let mut count = 0;
    visit_frames(caller, |frame| {
        if count < room {
            // SAFETY: the caller has room for this many.
            unsafe { addresses.add(count).write(frame.context.ip) };
            count += 1;
        }
        count < room
    });
    count
}

/// Darwin's line for a frame: its number, image, address, symbol and offset.
pub fn describe(number: usize, address: usize) -> String {
    let text = |name: *const c_char| {
        // SAFETY: `dladdr` gives C strings or null.
        (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_string_lossy())
    };
    let found = macho::dladdr(address).or_else(|| host_dladdr(address));
    let path = found.and_then(|found| text(found.dli_fname));
    let image = path.as_ref().and_then(|path| path.rsplit('/').next());
    let symbol = found.and_then(|found| Some((text(found.dli_sname)?, found.dli_saddr)));
    let whole_image = || Some((image?.into(), found?.dli_fbase));
    let nowhere = ("0x0".into(), ptr::null_mut());
    let (name, start) = symbol.or_else(whole_image).unwrap_or(nowhere);
    let (image, offset) = (image.unwrap_or("???"), address - start as usize);
    format!("{number:<4}{image:<35} {address:#018x} {name} + {offset}")
}

fn host_dladdr(address: usize) -> Option<libc::Dl_info> {
    let mut found = mem::MaybeUninit::uninit();
    // SAFETY: `dladdr` only compares the address, and fills in the record if it succeeds.
    unsafe { (libc::dladdr(address as _, found.as_mut_ptr()) != 0).then(|| found.assume_init()) }
}

/// # Safety
/// There are `count` addresses.
unsafe fn lines(addresses: *const usize, count: c_int) -> impl Iterator<Item = String> {
    // SAFETY: `number` is below `count`.
    (0..count.max(0) as usize)
        .map(move |number| describe(number, unsafe { *addresses.add(number) }))
}

/// The pointers and their strings are one block, for the caller to `free`.
unsafe extern "C" fn backtrace_symbols(addresses: *const usize, count: c_int) -> *mut *mut u8 {
    // SAFETY: the caller passes `count` addresses.
    let lines: Vec<_> = unsafe { lines(addresses, count) }.collect();
    let pointers = lines.len() * size_of::<usize>();
    let size = pointers + lines.iter().map(|line| line.len() + 1).sum::<usize>();
    // SAFETY: the block is checked, and was sized for each pointer and each string with its NUL.
    unsafe {
        let block = (objrun_exports::allocator::get().malloc)(size).cast::<*mut u8>();
        if !block.is_null() {
            block.cast::<u8>().write_bytes(0, size);
            let table = slice::from_raw_parts_mut(block, lines.len());
            let mut next = block.cast::<u8>().add(pointers);
            for (pointer, line) in table.iter_mut().zip(lines) {
                next.copy_from(line.as_ptr(), line.len());
                *pointer = next;
                next = next.add(line.len() + 1);
            }
        }
        block
    }
}

unsafe extern "C" fn backtrace_symbols_fd(addresses: *const usize, count: c_int, file: c_int) {
    // SAFETY: the caller passes `count` addresses.
    for line in unsafe { lines(addresses, count) }.map(|line| line + "\n") {
        // SAFETY: the bytes are the line's own. The function has no way to report a failure.
        unsafe { libc::write(file, line.as_ptr().cast(), line.len()) };
    }
}

objrun_exports::exports! {
    own: [backtrace, backtrace_async, backtrace_symbols, backtrace_symbols_fd],
}

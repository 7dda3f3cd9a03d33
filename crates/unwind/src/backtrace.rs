//! Walks that only look: `_Unwind_Backtrace`, Darwin's `<execinfo.h>` and a crash handler's.
//!
//! Unlike a throw, they go on through code that has no tables by following its frame pointers.
//! Such a guess may be wrong, so from then on each address is tested before it is read.

#![allow(non_snake_case)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::{ptr, slice};

use crate::context::Registers;
use crate::cursor::{Caller, Cursor, entry_point};
use crate::elf::Search;
use crate::step::{Rule, Step};
use crate::{Context, Reason, macho};

/// A word of memory, if it can be read.
fn read_checked(address: usize) -> Option<usize> {
    const NO_SUCH_OPERATION: c_int = -1;
    // SAFETY: the kernel reads the new mask's word before it refuses the operation, so the call
    // changes nothing and its error says whether the word is readable. `errno` is put back.
    unsafe {
        let errno = libc::__errno_location();
        let saved = *errno;
        libc::syscall(
            libc::SYS_rt_sigprocmask,
            NO_SUCH_OPERATION,
            address,
            0usize,
            8usize,
        );
        let readable = errno.replace(saved) == libc::EINVAL && address != 0;
        readable.then(|| (address as *const usize).read_unaligned())
    }
}

impl Cursor {
    /// Visits each frame until told to stop. Returns whether it reached the end.
    fn visit_all(mut self, mut sound: bool, mut visit: impl FnMut(&mut Context) -> bool) -> bool {
        while visit(&mut self.context) {
            let sp = self.context.sp;
            let moved = match self.guess() {
                Some(rule) => {
                    sound = false;
                    self.advance_by(rule, read_checked)
                }
                None if sound => self.advance(),
                None => self.advance_reading(read_checked),
            };
            // A damaged stack can hold a cycle. Only a signal or a coroutine changes stacks.
            let climbed = self.context.sp > sp || self.context.is_interrupted();
            if moved.is_none() || !(sound || climbed) {
                return true;
            }
        }
        false
    }

    /// The rule for a frame whose tables are absent, or do not apply.
    fn guess(&self) -> Option<Rule> {
        const PUSH_RBP: u8 = 0x55;
        if self.context.is_interrupted() {
            // A call to nowhere, or a full stack, stops a function before its frame exists.
            // Compact tables do not describe that moment.
            let instruction = read_checked(self.context.ip);
            let compact = macho::sections(self.context.ip).is_some();
            if instruction.is_none_or(|bytes| compact && bytes as u8 == PUSH_RBP) {
                return Some(Rule::ENTRY);
            }
        }
        (!self.is_described()).then(Rule::frame_pointer)
    }
}

/// Calls `visit` with each frame above this call, innermost first, until it returns false.
pub fn walk(mut visit: impl FnMut(&Context) -> bool) {
    type Visit<'a> = &'a mut dyn FnMut(&Context) -> bool;
    #[unsafe(naked)]
    extern "C-unwind" fn enter(visit: &mut Visit) {
        entry_point!(run)
    }
    extern "C-unwind" fn run(visit: &mut Visit, _: usize, _: usize, caller: &Caller) {
        Cursor::at(caller).visit_all(true, |context| visit(context));
    }
    enter(&mut (&mut visit as Visit));
}

/// Calls `visit` with the address at which a signal stopped a thread, then with each return
/// address above it, until it returns false. It is safe in a handler, and on a damaged stack.
pub fn walk_interrupted(signal: &libc::ucontext_t, mut visit: impl FnMut(usize) -> bool) {
    use libc::{REG_R8, REG_RAX, REG_RBP, REG_RBX, REG_RCX, REG_RDI, REG_RDX, REG_RSI, REG_RSP};
    let value = |index: c_int| signal.uc_mcontext.gregs[index as usize] as usize;
    let low = [
        REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI, REG_RBP, REG_RSP,
    ];
    let mut registers = Registers::default();
    for (register, index) in registers
        .iter_mut()
        .zip(low.into_iter().chain(REG_R8..REG_R8 + 8))
    {
        *register = value(index);
    }
    let mut context = Context::new(registers, value(libc::REG_RIP));
    context.set_interrupted(true);
    Cursor::new(context, Search::ImagesOnly).visit_all(false, |context| visit(context.ip));
}

type Trace = extern "C-unwind" fn(&mut Context, *mut c_void) -> Reason;

#[unsafe(naked)]
#[unsafe(no_mangle)]
extern "C-unwind" fn _Unwind_Backtrace(trace: Trace, argument: *mut c_void) -> Reason {
    entry_point!(trace_frames)
}

extern "C-unwind" fn trace_frames(
    trace: Trace,
    argument: *mut c_void,
    _: usize,
    caller: &Caller,
) -> Reason {
    if Cursor::at(caller).visit_all(true, |context| trace(context, argument) == Reason::NONE) {
        Reason::END_OF_STACK
    } else {
        Reason::FATAL_PHASE1_ERROR
    }
}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_FindEnclosingFunction(return_address: usize) -> usize {
    let pc = return_address.wrapping_sub(1);
    let Some(step) = Step::at(pc, Search::Everywhere) else {
        return 0;
    };
    // A compact entry may span several functions, which only their symbols tell apart.
    let symbol = macho::sections(pc).and_then(|_| macho::dladdr(pc));
    (pc - step.into_function as usize).max(symbol.map_or(0, |found| found.dli_saddr as usize))
}

#[unsafe(naked)]
unsafe extern "C-unwind" fn backtrace(addresses: *mut usize, room: c_int) -> c_int {
    entry_point!(collect_addresses)
}

unsafe extern "C-unwind" fn collect_addresses(
    addresses: *mut usize,
    room: c_int,
    _: usize,
    caller: &Caller,
) -> c_int {
    let mut count = 0;
    Cursor::at(caller).visit_all(true, |context| {
        if count < room {
            // SAFETY: the caller has room for this many.
            unsafe { addresses.add(count as usize).write(context.ip) };
            count += 1;
        }
        count < room
    });
    count
}

/// Darwin's line for each address: number, image, address, symbol and offset.
///
/// # Safety
/// There are `count` addresses.
unsafe fn describe(addresses: *const usize, count: c_int) -> impl Iterator<Item = String> {
    let text = |name: *const c_char| {
        // SAFETY: `dladdr` gives C strings or null.
        (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_string_lossy())
    };
    (0..count.max(0) as usize).map(move |number| {
        // SAFETY: `number` is below `count`.
        let address = unsafe { addresses.add(number).read() };
        let found = macho::dladdr(address);
        let path = found.and_then(|found| text(found.dli_fname));
        let image = path.as_ref().and_then(|path| path.rsplit('/').next());
        let symbol = found.and_then(|found| Some((text(found.dli_sname)?, found.dli_saddr)));
        let whole_image = || Some((image?.into(), found?.dli_fbase));
        let nowhere = ("0x0".into(), ptr::null_mut());
        let (name, start) = symbol.or_else(whole_image).unwrap_or(nowhere);
        let (image, offset) = (image.unwrap_or("???"), address - start as usize);
        format!("{number:<4}{image:<35} {address:#018x} {name} + {offset}")
    })
}

/// The pointers and their strings are one block, for the caller to `free`.
unsafe extern "C" fn backtrace_symbols(addresses: *const usize, count: c_int) -> *mut *mut u8 {
    // SAFETY: the caller passes `count` addresses.
    let lines: Vec<_> = unsafe { describe(addresses, count) }.collect();
    let pointers = lines.len() * size_of::<usize>();
    let size = pointers + lines.iter().map(|line| line.len() + 1).sum::<usize>();
    // SAFETY: the block is checked, and was sized for each pointer and each string with its NUL.
    unsafe {
        let block = libc::calloc(1, size).cast::<*mut u8>();
        if !block.is_null() {
            let mut next = block.cast::<u8>().add(pointers);
            for (pointer, line) in slice::from_raw_parts_mut(block, lines.len())
                .iter_mut()
                .zip(lines)
            {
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
    for line in unsafe { describe(addresses, count) }.map(|line| line + "\n") {
        // SAFETY: the bytes are the line's own. The function has no way to report a failure.
        unsafe { libc::write(file, line.as_ptr().cast(), line.len()) };
    }
}

objrun_exports::exports! {
    own: [
        _Unwind_Backtrace, _Unwind_FindEnclosingFunction, backtrace, backtrace_symbols,
        backtrace_symbols_fd,
    ],
}

//! Walks that only look: `_Unwind_Backtrace`, and those of objrun's own diagnostics.
//!
//! Unlike a throw, they go on through code that has no tables by following its frame pointers.
//! Such a guess may be wrong, so from then on each address is tested before it is read.

#![allow(non_snake_case)]

use std::ffi::c_void;

use crate::arch::transfer::{Caller, entry_point};
use crate::arch::{frames, registers};
use crate::cursor::Cursor;
use crate::step::{Rule, Search, Step};
use crate::{Context, Personality, Reason, macho};

/// A word of memory, if it can be read. The kernel copies it, and so takes any fault.
fn read_checked(address: usize) -> Option<usize> {
    let mut word = 0usize;
    let [to, from] = [(&raw mut word).cast(), address as _].map(|iov_base| libc::iovec {
        iov_base,
        iov_len: size_of::<usize>(),
    });
    // SAFETY: only `word` is written, and this thread's `errno`, which is put back.
    let copied = unsafe {
        let saved = *libc::__errno_location();
        let copied = libc::process_vm_readv(libc::gettid(), &to, 1, &from, 1, 0);
        *libc::__errno_location() = saved;
        copied
    };
    (copied == size_of::<usize>() as isize).then_some(word)
}

/// Visits each frame from the caller's up, until told to stop. Returns whether it reached the end.
pub(crate) fn visit_frames(caller: &Caller, visit: impl FnMut(&mut Cursor) -> bool) -> bool {
    let mut cursor = Cursor::new(Search::SignalSafe);
    cursor.start_at(caller);
    cursor.visit_all(true, visit)
}

impl Cursor {
    fn visit_all(&mut self, mut sound: bool, mut visit: impl FnMut(&mut Self) -> bool) -> bool {
        while visit(self) {
            if !self.climb(&mut sound) {
                return true;
            }
        }
        false
    }

    /// Moves to the caller, if there is one. `sound` says that no guess has been made so far.
    pub fn climb(&mut self, sound: &mut bool) -> bool {
        if let Some(rule) = self.guess() {
            self.assume(rule);
            *sound = false;
        }
        let sp = self.context.sp;
        let moved = if *sound {
            self.advance()
        } else {
            self.advance_reading(read_checked)
        };
        // A damaged stack can hold a cycle. Only a signal or a coroutine changes stacks.
        let climbed = self.context.sp > sp || self.context.is_interrupted();
        moved.is_some() && (*sound || climbed)
    }

    /// The rule for a frame whose tables are absent, or do not apply.
    fn guess(&self) -> Option<Rule> {
        if self.context.is_interrupted() {
            // A call to nowhere, or a full stack, stops a function before its frame exists.
            // Compact tables do not describe that moment.
            let instruction = read_checked(self.context.ip);
            let compact = macho::sections(self.context.ip).is_some();
            if instruction.is_none_or(|bytes| compact && frames::starts_prologue(bytes)) {
                return Some(frames::AT_ENTRY);
            }
        }
        (!self.is_described()).then(frames::with_frame_pointer)
    }
}

/// Shows `visit` each frame and its personality routine, innermost first, until it returns false.
pub fn walk(mut visit: impl FnMut(&Context, Option<Personality>) -> bool) {
    type Visit<'a> = &'a mut dyn FnMut(&Context, Option<Personality>) -> bool;
    #[unsafe(naked)]
    extern "C-unwind" fn enter(visit: &mut Visit) {
        entry_point!(run)
    }
    extern "C-unwind" fn run(visit: &mut Visit, _: usize, _: usize, caller: &Caller) {
        visit_frames(caller, |frame| visit(&frame.context, frame.personality()));
    }
    enter(&mut (&mut visit as Visit));
}

/// Calls `visit` with the address at which a signal stopped a thread, then with each return
/// address above it, until it returns false. It is safe in a handler, and on a damaged stack.
pub fn walk_interrupted(signal: &libc::ucontext_t, mut visit: impl FnMut(usize) -> bool) {
    let (registers, ip) = registers::at_signal(signal);
    let mut context = Context::new(registers, ip);
    context.set_interrupted(true);
    let mut cursor = Cursor::new(Search::SignalSafe);
    cursor.start_in(context);
    cursor.visit_all(false, |frame| visit(frame.context.ip));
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
    let goes_on = |frame: &mut Cursor| trace(&mut frame.context, argument) == Reason::NONE;
    if visit_frames(caller, goes_on) {
        Reason::END_OF_STACK
    } else {
        Reason::FATAL_PHASE1_ERROR
    }
}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_FindEnclosingFunction(return_address: usize) -> usize {
    let pc = return_address.wrapping_sub(1);
    let mut step = Step::UNKNOWN;
    step.look_up(pc, Search::SignalSafe);
    if !step.rule.is_known() {
        return 0;
    }
    // A compact entry may span several functions, which only their symbols tell apart.
    let symbol = macho::sections(pc).and_then(|_| macho::dladdr(pc));
    (pc - step.into_function as usize).max(symbol.map_or(0, |found| found.dli_saddr as usize))
}

objrun_exports::exports! {
    own: [_Unwind_Backtrace, _Unwind_FindEnclosingFunction],
}

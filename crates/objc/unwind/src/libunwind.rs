//! The part of Darwin's `<libunwind.h>` that programs use to print their own stack.

use std::ffi::{c_char, c_int};

use crate::arch::registers::{RETURN_ADDRESS, Registers, STACK_POINTER, THREAD_STATE, column};
use crate::arch::transfer::{Caller, entry_point};
use crate::cursor::Cursor;
use crate::step::Search;
use crate::{Context, macho};

const UNW_EUNSPEC: c_int = -6540;
const UNW_EBADREG: c_int = -6542;
const UNW_REG_IP: c_int = -1;
const UNW_REG_SP: c_int = -2;

/// The start of `unw_context_t`, which programs also fill from a signal's thread state.
type ThreadState = [usize; THREAD_STATE.len()];

const IP: usize = column(RETURN_ADDRESS);

/// What we keep in a `unw_cursor_t`, which has 33 words or more.
#[repr(C)]
struct CursorState {
    registers: Registers,
    interrupted: bool,
}

impl CursorState {
    fn of(context: &Context) -> Self {
        let mut registers = context.registers;
        registers[IP] = context.ip;
        Self {
            registers,
            interrupted: context.is_interrupted(),
        }
    }

    fn context(&self) -> Context {
        let mut context = Context::new(self.registers, self.registers[IP]);
        context.set_interrupted(self.interrupted);
        context
    }
}

#[unsafe(naked)]
unsafe extern "C" fn unw_getcontext(state: *mut ThreadState) -> c_int {
    entry_point!(store_state)
}

unsafe extern "C" fn store_state(
    state: *mut ThreadState,
    _: usize,
    _: usize,
    caller: &Caller,
) -> c_int {
    let mut cursor = Cursor::new(Search::SignalSafe);
    cursor.start_at(caller);
    let place = CursorState::of(&cursor.context);
    // SAFETY: the caller passes a `unw_context_t`.
    unsafe { state.write(THREAD_STATE.map(|number| place.registers[number])) };
    0
}

unsafe extern "C" fn unw_init_local(place: *mut CursorState, state: &ThreadState) -> c_int {
    let mut registers = Registers::default();
    for (number, &value) in THREAD_STATE.into_iter().zip(state) {
        registers[number] = value;
    }
    // SAFETY: the caller passes a `unw_cursor_t`.
    unsafe {
        place.write(CursorState {
            registers,
            interrupted: false,
        })
    };
    0
}

/// Returns 1, or 0 in the outermost frame.
extern "C" fn unw_step(place: &mut CursorState) -> c_int {
    let mut cursor = Cursor::new(Search::SignalSafe);
    cursor.start_in(place.context());
    let moved = cursor.climb(&mut false);
    if moved {
        *place = CursorState::of(&cursor.context);
    }
    moved.into()
}

unsafe extern "C" fn unw_get_reg(place: &CursorState, register: c_int, value: *mut usize) -> c_int {
    let number = match register {
        UNW_REG_IP => IP,
        UNW_REG_SP => column(STACK_POINTER),
        0.. if register as usize <= IP => register as usize,
        _ => return UNW_EBADREG,
    };
    // SAFETY: the caller passes a word to fill.
    unsafe { value.write(place.registers[number]) };
    0
}

extern "C" fn unw_is_signal_frame(place: &CursorState) -> c_int {
    place.interrupted.into()
}

unsafe extern "C" fn unw_get_proc_name(
    place: &CursorState,
    buffer: *mut c_char,
    size: usize,
    offset: *mut usize,
) -> c_int {
    let found = macho::dladdr(place.context().pc());
    let Some(found) = found.filter(|found| !found.dli_sname.is_null()) else {
        return UNW_EUNSPEC;
    };
    // SAFETY: the caller passes a buffer of this size and a word to fill.
    unsafe {
        libc::snprintf(buffer, size, c"%s".as_ptr(), found.dli_sname);
        offset.write(place.registers[IP] - found.dli_saddr as usize);
    }
    0
}

objrun_exports::exports! {
    own: [
        unw_getcontext, unw_init_local, unw_step, unw_get_reg, unw_is_signal_frame,
        unw_get_proc_name,
    ],
}

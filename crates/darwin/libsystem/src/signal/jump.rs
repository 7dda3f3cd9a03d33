//! `<setjmp.h>`. As on BSD, plain `setjmp` saves the signal mask.

use super::mask;
use crate::arch::jump::{self, Buffer};
use crate::prelude::*;

#[unsafe(naked)]
extern "C" fn sigsetjmp(buffer: &mut Buffer, saves_mask: c_int) -> c_int {
    extern "C" fn finish(buffer: &mut Buffer, saves_mask: c_int) -> c_int {
        buffer.has_mask = saves_mask;
        if saves_mask != 0 {
            buffer.mask = mask::current();
        }
        0
    }
    jump::save!(finish)
}

#[unsafe(naked)]
extern "C" fn setjmp<const SAVES_MASK: c_int>(buffer: &mut Buffer) -> c_int {
    jump::with_second_argument!(SAVES_MASK => sigsetjmp)
}

extern "C" fn longjmp(buffer: &Buffer, value: c_int) -> ! {
    if buffer.has_mask != 0 {
        mask::set(buffer.mask);
    }
    // SAFETY: the program asks for this jump, to a buffer that it has set.
    unsafe { jump::load(buffer, value) }
}

exports! {
    own: [sigsetjmp, longjmp],
    named: ["_longjmp" => jump::load, "setjmp" => setjmp::<1>, "_setjmp" => setjmp::<0>, "siglongjmp" => longjmp],
}

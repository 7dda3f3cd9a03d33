//! The instructions with which a caller claims the object that a call has returned.

/// The length of `mov rdi, rax` and the longest call that can follow it.
pub const LONGEST_CLAIM: usize = 3 + 6;

/// Whether the code at `address` passes a call's result straight to a function that `is_claiming`.
///
/// # Safety
/// `address` is a return address.
pub unsafe fn passes_result_to(address: usize, is_claiming: impl Fn(usize) -> bool + Copy) -> bool {
    // SAFETY: each read is of an instruction that the ones before it lead to, or of
    // the pointer that such an instruction reads.
    unsafe {
        let starts_with = |at: usize, bytes: &[u8]| {
            (at..)
                .zip(bytes)
                .all(|(at, &byte)| *(at as *const u8) == byte)
        };
        let after = |at: usize, opcode: &[u8]| {
            let operand = at + opcode.len();
            starts_with(at, opcode).then(|| {
                (operand + 4).wrapping_add_signed((operand as *const i32).read_unaligned() as isize)
            })
        };
        let through = |pointer: usize| *(pointer as *const usize);
        // mov rdi, rax
        let call = starts_with(address, &[0x48, 0x89, 0xc7]).then_some(address + 3);
        let direct = |call| after(call, &[0xe8]).or_else(|| after(call, &[0x67, 0xe8]));
        let target =
            call.and_then(|call| direct(call).or_else(|| after(call, &[0xff, 0x15]).map(through)));
        // The target may be a stub: jmp [rip + offset]
        target.is_some_and(|target| {
            is_claiming(target)
                || after(target, &[0xff, 0x25])
                    .map(through)
                    .is_some_and(is_claiming)
        })
    }
}

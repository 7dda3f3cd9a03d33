//! The shapes of frames: those that no table describes, and those of Mach-O's compact opcodes.

#![forbid(unsafe_code)]

use gimli::{Register, X86_64};
use macho_unwind_info::opcodes::{OpcodeX86_64, RegisterNameX86_64};

use crate::step::{Frame, Rule};

/// A function that has not touched the stack.
pub const AT_ENTRY: Rule = Rule::new(X86_64::RSP, 8);

/// A function that began with `push rbp; mov rbp, rsp`.
pub fn with_frame_pointer() -> Rule {
    let mut rule = Rule::new(X86_64::RBP, 16);
    rule.save(X86_64::RBP, -16);
    rule
}

/// Whether a word of code begins with that `push rbp`.
pub fn starts_prologue(code: usize) -> bool {
    code as u8 == 0x55
}

/// `code` reads 32 bits at an offset in the function.
pub fn of_opcode(opcode: u32, code: impl FnOnce(u32) -> Option<u32>) -> Option<Frame> {
    let (size, pushed) = match OpcodeX86_64::parse(opcode) {
        OpcodeX86_64::FrameBased {
            stack_offset_in_bytes,
            saved_regs,
        } => {
            let mut rule = with_frame_pointer();
            let lowest = -16 - i64::from(stack_offset_in_bytes);
            for (name, offset) in saved_regs.into_iter().rev().zip((lowest..).step_by(8)) {
                if let Some(name) = name {
                    rule.save(register(name), offset)?;
                }
            }
            return Some(Frame::Regular(rule));
        }
        OpcodeX86_64::FramelessImmediate {
            stack_size_in_bytes,
            saved_regs,
        } => (u32::from(stack_size_in_bytes), saved_regs),
        // The frame is too large for the opcode, which points into the prologue's `sub rsp`.
        OpcodeX86_64::FramelessIndirect {
            immediate_offset_from_function_start: immediate,
            stack_adjust_in_bytes: more,
            saved_regs,
        } => {
            let subtracted = code(immediate.into())?;
            (subtracted.checked_add(more.into())?, saved_regs)
        }
        OpcodeX86_64::Dwarf { eh_frame_fde } => {
            return Some(Frame::Dwarf(eh_frame_fde as usize));
        }
        _ => return None,
    };
    // The size includes the return address, which old compilers left out of an empty frame's.
    let mut rule = Rule::new(X86_64::RSP, size.max(8).try_into().ok()?);
    for (name, depth) in pushed.into_iter().rev().flatten().zip(2..) {
        rule.save(register(name), -8 * depth)?;
    }
    Some(Frame::Regular(rule))
}

fn register(name: RegisterNameX86_64) -> Register {
    match name {
        RegisterNameX86_64::Rbx => X86_64::RBX,
        RegisterNameX86_64::Rbp => X86_64::RBP,
        RegisterNameX86_64::R12 => X86_64::R12,
        RegisterNameX86_64::R13 => X86_64::R13,
        RegisterNameX86_64::R14 => X86_64::R14,
        RegisterNameX86_64::R15 => X86_64::R15,
    }
}

/// An opcode of each kind, for the tests of the table's reader.
#[cfg(test)]
pub mod samples {
    use super::*;

    pub const FRAMELESS: u32 = 0x0202_0400;
    pub const FRAMED: u32 = 0x0101_0002;
    pub const DWARF_AT_0X18: u32 = 0x0400_0018;

    /// What the first two mean.
    pub fn rules() -> [Rule; 2] {
        let (mut frameless, mut framed) = (Rule::new(X86_64::RSP, 16), with_frame_pointer());
        frameless.save(X86_64::RBX, -16);
        framed.save(X86_64::R12, -24);
        [frameless, framed]
    }
}

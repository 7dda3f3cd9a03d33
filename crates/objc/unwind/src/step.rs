//! All that the unwinder needs to know about one return address, whichever table it came from.

use bytemuck::{Pod, Zeroable};
use gimli::Register;

use crate::arch::registers::{CALLEE_SAVED, RETURN_ADDRESS_OFFSET, column};
use crate::context::Context;
use crate::dwarf::Fde;
use crate::{cache, elf, generated, lsda, macho};

/// Reads a word of the stack. A crash handler's gives `None` for a bad address.
pub(crate) trait Read: Fn(usize) -> Option<usize> + Copy {}
impl<F: Fn(usize) -> Option<usize> + Copy> Read for F {}

/// How to leave an ordinary frame. Its CFA, the caller's stack pointer, is a register plus a
/// constant; the return address and the saved registers lie at fixed distances from that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Rule {
    cfa_offset: i32,
    cfa_register: u16,
    pub(crate) pushed_arguments: u16,
    /// In the order of [`CALLEE_SAVED`]: bytes from the CFA, or 0 for a register left alone.
    saved: [i16; CALLEE_SAVED.len()],
}

impl Rule {
    /// Stands for a frame that no `Rule` can express, such as a signal's. Its DWARF is interpreted.
    pub(crate) const IRREGULAR: Self = Self::new(Register(u16::MAX), 0);
    /// Stands for a frame that no table covers. It cannot be applied.
    const UNKNOWN: Self = Self::new(Register(u16::MAX - 1), 0);

    pub(crate) const fn new(cfa_register: Register, cfa_offset: i32) -> Self {
        Self {
            cfa_offset,
            cfa_register: cfa_register.0,
            pushed_arguments: 0,
            saved: [0; _],
        }
    }

    /// Records where a register is saved. `None` if a `Rule` has no room for that.
    pub(crate) fn save(&mut self, register: Register, offset: i64) -> Option<()> {
        let index = CALLEE_SAVED.iter().position(|&saved| saved == register)?;
        self.saved[index] = i16::try_from(offset).ok().filter(|&offset| offset != 0)?;
        Some(())
    }

    pub(crate) fn is_known(&self) -> bool {
        self.cfa_register != Self::UNKNOWN.cfa_register
    }

    pub(crate) fn is_irregular(&self) -> bool {
        self.cfa_register == Self::IRREGULAR.cfa_register
    }

    /// Turns a frame's context into its caller's.
    #[inline]
    pub(crate) fn apply(&self, context: &mut Context, read: impl Read) -> Option<()> {
        let base = context.registers.get(usize::from(self.cfa_register))?;
        let cfa = base.wrapping_add_signed(self.cfa_offset as isize);
        for (register, offset) in CALLEE_SAVED.into_iter().zip(self.saved) {
            if offset != 0 {
                context.registers[column(register)] = read(cfa.wrapping_add_signed(offset.into()))?;
            }
        }
        context.return_to(read(cfa.wrapping_add_signed(RETURN_ADDRESS_OFFSET))?, cfa);
        Some(())
    }
}

/// What a compact opcode says of a frame.
#[derive(Debug, PartialEq)]
pub enum Frame {
    Regular(Rule),
    /// The description is in `__eh_frame`, probably at this offset.
    Dwarf(usize),
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Step {
    pub rule: Rule,
    /// The distance from the start of the function to the address that this step is for.
    pub into_function: u32,
    /// Each 0 if the function has none.
    pub personality: usize,
    pub lsda: usize,
    /// Looked up on first need, by a personality routine that knows the LSDA's format.
    pub call_site: lsda::Entry,
}

impl Step {
    pub const UNKNOWN: Self = Self::new(Rule::UNKNOWN, 0, 0, 0);

    pub const fn new(rule: Rule, into_function: usize, personality: usize, lsda: usize) -> Self {
        Self {
            rule,
            into_function: into_function as u32,
            personality,
            lsda,
            call_site: lsda::Entry::UNREAD,
        }
    }

    /// Makes this the step for an address in a running function, or [`Self::UNKNOWN`].
    #[inline]
    pub fn look_up(&mut self, pc: usize, search: Search) {
        let key = cache::Key::lasting(pc);
        if !key.get_into(self) {
            *self = Self::describe(pc, key, search).unwrap_or(Self::UNKNOWN);
        }
    }

    #[cold]
    fn describe(pc: usize, key: cache::Key, search: Search) -> Option<Self> {
        let step = match Source::of(pc, search)? {
            Source::Compact(step) => step,
            Source::Lasting(fde) => fde.step(pc, fde.rule(pc)?),
            Source::Unloadable(fde) => {
                let key = cache::Key::derived(pc, fde.fingerprint());
                if let Some(known) = key.get() {
                    return Some(fde.step(pc, known.rule));
                }
                let step = fde.step(pc, fde.rule(pc)?);
                key.put(step);
                return Some(step);
            }
        };
        key.put(step);
        Some(step)
    }
}

/// How hard to look for an address that is in no image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Search {
    /// For a throw, which must not miss a frame.
    Thorough,
    /// For a backtrace, which may be taken in a signal handler or inside `malloc`.
    SignalSafe,
}

/// Where the description of an address comes from.
pub(crate) enum Source {
    Compact(Step),
    /// In code that stays, or whose unloading calls [`cache::forget_code`].
    Lasting(Fde),
    /// In code that the host can replace without our knowledge.
    Unloadable(Fde),
}

impl Source {
    pub fn of(pc: usize, search: Search) -> Option<Self> {
        if let Some(source) = elf::in_loaded_object(pc) {
            return Some(source);
        }
        match macho::sections(pc) {
            Some(sections) => sections.describe(pc),
            None => generated::find(pc, search).map(Source::Unloadable),
        }
    }
}

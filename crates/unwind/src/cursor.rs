//! Moves up the stack, one frame at a time.

use std::mem;

use gimli::X86_64;

use crate::Personality;
use crate::context::{Context, Registers, column};
use crate::elf::Search;
use crate::step::{CALLEE_SAVED, Read, Rule, Source, Step};

/// The state of a function at its call of an [`entry_point`].
#[repr(C)]
pub(crate) struct Caller {
    /// In the order of [`CALLEE_SAVED`].
    saved: [usize; 6],
    sp: usize,
    ip: usize,
}

/// The body of a naked function that calls `$target(a, b, c, &Caller)` with its own arguments.
macro_rules! entry_point {
    ($target:path) => {
        ::std::arch::naked_asm!(
            ".cfi_startproc",
            "sub rsp, 56",
            ".cfi_adjust_cfa_offset 56",
            "mov [rsp], rbx",
            "mov [rsp + 8], rbp",
            "mov [rsp + 16], r12",
            "mov [rsp + 24], r13",
            "mov [rsp + 32], r14",
            "mov [rsp + 40], r15",
            // The last field, `ip`, is the return address where the call left it.
            "lea rax, [rsp + 64]",
            "mov [rsp + 48], rax",
            "mov rcx, rsp",
            "call {target}",
            "add rsp, 56",
            ".cfi_adjust_cfa_offset -56",
            "ret",
            ".cfi_endproc",
            target = sym $target,
        )
    };
}
pub(crate) use entry_point;

pub(crate) struct Cursor {
    pub context: Context,
    search: Search,
    /// `None` if no table covers the frame.
    rule: Option<Rule>,
    pub personality: Option<Personality>,
}

impl Cursor {
    #[inline]
    pub fn new(context: Context, search: Search) -> Self {
        let mut cursor = Self {
            context,
            search,
            rule: None,
            personality: None,
        };
        cursor.describe();
        cursor
    }

    #[inline]
    pub fn at(caller: &Caller) -> Self {
        let mut registers = Registers::default();
        for (register, value) in CALLEE_SAVED.into_iter().zip(caller.saved) {
            registers[column(register)] = value;
        }
        registers[column(X86_64::RSP)] = caller.sp;
        Self::new(Context::new(registers, caller.ip), Search::Everywhere)
    }

    #[inline]
    fn describe(&mut self) {
        let pc = self.context.pc();
        let found = Step::at(pc, self.search);
        self.rule = found.map(|step| step.rule);
        let step = found.unwrap_or_else(bytemuck::Zeroable::zeroed);
        // SAFETY: the tables of running code name a personality routine, or none.
        self.personality =
            unsafe { mem::transmute::<usize, Option<Personality>>(step.personality) };
        self.context.lsda = step.lsda;
        self.context.function = pc - step.into_function as usize;
        self.context.pushed_arguments = step.rule.pushed_arguments.into();
    }

    pub fn is_described(&self) -> bool {
        self.rule.is_some()
    }

    /// Moves to the caller, on a stack that is sound. `None` at the end of what the tables cover.
    #[inline]
    pub fn advance(&mut self) -> Option<()> {
        // SAFETY: the tables of a live frame lead only to slots of that frame.
        self.advance_reading(|address| Some(unsafe { (address as *const usize).read_unaligned() }))
    }

    #[inline]
    pub fn advance_reading(&mut self, read: impl Read) -> Option<()> {
        self.advance_by(self.rule?, read)
    }

    #[inline]
    pub fn advance_by(&mut self, rule: Rule, read: impl Read) -> Option<()> {
        if rule.is_irregular() {
            self.interpret(read)?;
        } else {
            rule.apply(&mut self.context, read)?;
        }
        // A return address of 0 ends the stack, but a signal can find a frame that really is there.
        (self.context.ip != 0 || self.context.is_interrupted()).then(|| self.describe())
    }

    #[cold]
    fn interpret(&mut self, read: impl Read) -> Option<()> {
        match Source::of(self.context.pc(), self.search)? {
            Source::Lasting(fde) | Source::Unloadable(fde) => fde.apply(&mut self.context, read),
            Source::Compact(_) => None,
        }
    }
}

//! Moves up the stack, one frame at a time.

use std::mem;

use crate::Personality;
use crate::arch::registers::{CALLEE_SAVED, Registers, column};
use crate::arch::transfer::Caller;
use crate::context::Context;
use crate::step::{Read, Rule, Search, Source, Step};

pub(crate) struct Cursor {
    pub context: Context,
    search: Search,
    step: Step,
}

impl Cursor {
    /// It is in no frame until [`Self::start_at`] or [`Self::start_in`].
    #[inline]
    pub fn new(search: Search) -> Self {
        Self {
            context: Context::new(Registers::default(), 0),
            search,
            step: Step::UNKNOWN,
        }
    }

    /// This works in place, as a cursor is too large to be worth moving.
    #[inline]
    pub fn start_at(&mut self, caller: &Caller) {
        let context = &mut self.context;
        for (register, value) in CALLEE_SAVED.into_iter().zip(caller.saved) {
            context.registers[column(register)] = value;
        }
        context.return_to(caller.ip, caller.sp);
        self.describe();
    }

    pub fn start_in(&mut self, context: Context) {
        self.context = context;
        self.describe();
    }

    #[inline]
    fn describe(&mut self) {
        let pc = self.context.pc();
        self.step.look_up(pc, self.search);
        self.context.lsda = self.step.lsda;
        self.context.function = pc - self.step.into_function as usize;
        self.context.pushed_arguments = self.step.rule.pushed_arguments.into();
    }

    pub fn is_described(&self) -> bool {
        self.step.rule.is_known()
    }

    pub fn personality(&self) -> Option<Personality> {
        // SAFETY: the tables of running code name a personality routine, or none.
        unsafe { mem::transmute::<usize, Option<Personality>>(self.step.personality) }
    }

    /// Moves to the caller, on a stack that is sound. `None` at the end of what the tables cover.
    #[inline]
    pub fn advance(&mut self) -> Option<()> {
        // SAFETY: the tables of a live frame lead only to slots of that frame.
        self.advance_reading(|address| Some(unsafe { (address as *const usize).read_unaligned() }))
    }

    /// Moves past the ordinary frames that have no personality routine, and so no part in a throw.
    /// The result can start another cursor here. `None` if the stack ends first.
    #[inline]
    pub fn skip_bystanders(&mut self) -> Option<Caller> {
        while self.personality().is_none() && !self.step.rule.is_irregular() {
            self.advance()?;
        }
        Some(Caller {
            saved: CALLEE_SAVED.map(|register| self.context.registers[column(register)]),
            sp: self.context.sp,
            ip: self.context.ip,
        })
    }

    /// Takes this rule for the frame, whatever its tables say.
    pub fn assume(&mut self, rule: Rule) {
        self.step.rule = rule;
    }

    #[inline]
    pub fn advance_reading(&mut self, read: impl Read) -> Option<()> {
        if self.step.rule.is_irregular() {
            self.interpret(read)?;
        } else {
            self.step.rule.apply(&mut self.context, read)?;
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

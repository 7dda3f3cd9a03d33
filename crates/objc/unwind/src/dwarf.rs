//! Interprets DWARF call frame information, the `.eh_frame` of ELF and the `__eh_frame` of Mach-O.
//!
//! gimli runs the programs, with all its storage on the stack.

use std::hash::{Hash, Hasher};
use std::slice;

use gimli::{
    BaseAddresses, CfaRule, EhFrame, EhFrameOffset, EndianSlice, Evaluation, EvaluationResult,
    EvaluationStorage, FrameDescriptionEntry, LittleEndian, Piece, Pointer, Register, RegisterRule,
    UnwindContext, UnwindContextStorage, UnwindExpression, UnwindSection, UnwindTableRow, Value,
};

use crate::arch::registers::{RETURN_ADDRESS, RETURN_ADDRESS_OFFSET, STACK_POINTER, column};
use crate::context::Context;
use crate::step::{Read, Rule, Step};

type Bytes = EndianSlice<'static, LittleEndian>;
type Row = UnwindTableRow<usize, OnStack>;

struct OnStack;

impl UnwindContextStorage<usize> for OnStack {
    /// Room for every general register, and the vector ones that Microsoft's convention saves.
    type Rules = [(Register, RegisterRule<usize>); 32];
    type Stack = [Row; 4];
}

impl EvaluationStorage<Bytes> for OnStack {
    type Stack = [Value; 16];
    type ExpressionStack = [(Bytes, Bytes); 0];
    type Result = [Piece<Bytes>; 1];
}

/// The description of one function.
pub(crate) struct Fde {
    /// Bytes that hold both the entry and its CIE.
    bytes: &'static [u8],
    entry: FrameDescriptionEntry<Bytes>,
}

fn section(bytes: &'static [u8]) -> (EhFrame<Bytes>, BaseAddresses) {
    let bases = BaseAddresses::default().set_eh_frame(bytes.as_ptr() as u64);
    (EhFrame::new(bytes, LittleEndian), bases)
}

/// Interprets an `__eh_frame` at some addresses of each function, over a made-up stack. This is how
/// damaged tables are tried: it follows none of their pointers.
pub fn rehearse(eh_frame: &[u8]) {
    // SAFETY: the entries that borrow these bytes do not outlive this call.
    let bytes = unsafe { slice::from_raw_parts(eh_frame.as_ptr(), eh_frame.len()) };
    for fde in (0..bytes.len())
        .step_by(4)
        .filter_map(|offset| Fde::at_offset(bytes, offset))
    {
        fde.fingerprint();
        for pc in [0, 1, 8, 64].map(|offset| fde.function().wrapping_add(offset)) {
            fde.rule(pc);
            let mut context = Context::new([0x1000; _], pc.wrapping_add(1));
            fde.apply(&mut context, |address: usize| Some(address.rotate_left(7)));
        }
        Fde::search(bytes, fde.function());
    }
}

impl Fde {
    pub fn at_offset(bytes: &'static [u8], offset: usize) -> Option<Self> {
        let (section, bases) = section(bytes);
        let entry =
            section.fde_from_offset(&bases, EhFrameOffset(offset), EhFrame::cie_from_offset);
        entry.ok().map(|entry| Self { bytes, entry })
    }

    /// Goes through a whole section.
    pub fn search(bytes: &'static [u8], pc: usize) -> Option<Self> {
        let (section, bases) = section(bytes);
        let entry = section.fde_for_address(&bases, pc as u64, EhFrame::cie_from_offset);
        entry.ok().map(|entry| Self { bytes, entry })
    }

    /// # Safety
    /// An FDE is at the address, in a section that stays mapped while the result is used.
    pub unsafe fn at_address(address: usize) -> Option<Self> {
        // SAFETY: an FDE starts with its length, then the distance from there back to its CIE.
        let [length, to_cie] = unsafe { (address as *const [u32; 2]).read_unaligned() };
        let (cie, end) = (address + 4 - to_cie as usize, address + 4 + length as usize);
        // SAFETY: both ends are in that one section.
        let bytes = unsafe { slice::from_raw_parts(cie as *const u8, end - cie) };
        Self::at_offset(bytes, address - cie)
    }

    pub fn function(&self) -> usize {
        self.entry.initial_address() as usize
    }

    pub fn covers(&self, pc: usize) -> bool {
        self.entry.contains(pc as u64)
    }

    /// Changes whenever [`Self::rule`] may.
    pub fn fingerprint(&self) -> u32 {
        let (fde, cie) = (&self.entry, self.entry.cie());
        let mut hasher = rustc_hash::FxHasher::default();
        fde.initial_address().hash(&mut hasher);
        self.bytes[fde.offset()..][..4 + fde.entry_len()].hash(&mut hasher);
        self.bytes[cie.offset()..][..4 + cie.entry_len()].hash(&mut hasher);
        hasher.finish() as u32
    }

    pub fn step(&self, pc: usize, rule: Rule) -> Step {
        let follow = |pointer| match pointer {
            None => 0,
            Some(Pointer::Direct(address)) => address as usize,
            // SAFETY: the tables of running code name a pointer in its own image.
            Some(Pointer::Indirect(slot)) => unsafe { (slot as *const usize).read_unaligned() },
        };
        let into_function = pc - self.function();
        let (personality, lsda) = (self.entry.personality(), self.entry.lsda());
        Step::new(rule, into_function, follow(personality), follow(lsda))
    }

    fn with_row<T>(&self, pc: usize, visit: impl FnOnce(&Row) -> Option<T>) -> Option<T> {
        let (section, bases) = section(self.bytes);
        let mut storage = UnwindContext::new_in();
        let row = (self.entry).unwind_info_for_address(&section, &bases, &mut storage, pc as u64);
        visit(row.ok()?)
    }

    pub fn rule(&self, pc: usize) -> Option<Rule> {
        self.with_row(pc, |row| {
            let mut rule = self.regular_rule(row).unwrap_or(Rule::IRREGULAR);
            rule.pushed_arguments = row.saved_args_size().try_into().ok()?;
            Some(rule)
        })
    }

    fn regular_rule(&self, row: &Row) -> Option<Rule> {
        let CfaRule::RegisterAndOffset { register, offset } = *row.cfa() else {
            return None;
        };
        let returns = row.register(RETURN_ADDRESS)
            == Some(RegisterRule::Offset(RETURN_ADDRESS_OFFSET as i64));
        if !returns || self.entry.is_signal_trampoline() {
            return None;
        }
        let mut rule = Rule::new(register, offset.try_into().ok()?);
        for (register, how) in row.registers() {
            match *how {
                _ if *register == RETURN_ADDRESS => {}
                RegisterRule::SameValue => {}
                RegisterRule::Offset(offset) => rule.save(*register, offset)?,
                _ => return None,
            }
        }
        Some(rule)
    }

    /// Turns any frame's context into its caller's. `None` in a thread's outermost frame.
    pub fn apply(&self, context: &mut Context, read: impl Read) -> Option<()> {
        let before = context.registers;
        let value_of = |register| match register {
            RETURN_ADDRESS => Some(context.ip),
            _ => before.get(column(register)).copied(),
        };
        let after = self.with_row(context.pc(), |row| {
            let evaluate = |expression, cfa| self.evaluate(expression, cfa, value_of, read);
            let cfa = match *row.cfa() {
                CfaRule::RegisterAndOffset { register, offset } => {
                    value_of(register)?.wrapping_add(offset as usize)
                }
                CfaRule::Expression(expression) => evaluate(expression, None)?,
            };
            let mut after = before;
            after[column(STACK_POINTER)] = cfa;
            after[column(RETURN_ADDRESS)] = 0;
            for (register, how) in row
                .registers()
                .filter(|(register, _)| *register <= RETURN_ADDRESS)
            {
                after[column(*register)] = match *how {
                    RegisterRule::Offset(offset) => read(cfa.wrapping_add(offset as usize))?,
                    RegisterRule::ValOffset(offset) => cfa.wrapping_add(offset as usize),
                    RegisterRule::Register(other) => value_of(other)?,
                    RegisterRule::Expression(place) => read(evaluate(place, Some(cfa))?)?,
                    RegisterRule::ValExpression(value) => evaluate(value, Some(cfa))?,
                    _ => continue,
                };
            }
            Some(after)
        })?;
        *context = Context::new(after, after[column(RETURN_ADDRESS)]);
        context.set_interrupted(self.entry.is_signal_trampoline());
        Some(())
    }

    fn evaluate(
        &self,
        expression: UnwindExpression<usize>,
        pushed: Option<usize>,
        value_of: impl Fn(Register) -> Option<usize>,
        read: impl Read,
    ) -> Option<usize> {
        let code = expression.get(&section(self.bytes).0).ok()?.0;
        let mut machine = Evaluation::<_, OnStack>::new_in(code, self.entry.cie().encoding());
        if let Some(value) = pushed {
            machine.set_initial_value(value as u64);
        }
        let mut state = machine.evaluate();
        loop {
            state = match state.ok()? {
                EvaluationResult::RequiresRegister { register, .. } => {
                    machine.resume_with_register(Value::Generic(value_of(register)? as u64))
                }
                EvaluationResult::RequiresMemory { address, size, .. } => {
                    let unwanted_bits = 64u32.checked_sub(8 * u32::from(size))?;
                    let mask = u64::MAX.checked_shr(unwanted_bits)?;
                    let value = read(address as usize)? as u64 & mask;
                    machine.resume_with_memory(Value::Generic(value))
                }
                EvaluationResult::Complete => {
                    return Some(machine.value_result()?.to_u64(u64::MAX).ok()? as usize);
                }
                _ => return None,
            };
        }
    }
}

//! Reads a function's exception table (its LSDA), in the format of C, C++ and Objective-C.
//!
//! The table lists ranges of calls. Each may have a landing pad, and a chain of clauses that say
//! why the pad wants to be entered. C's personality routine, which has only cleanups, is here too.

use std::ffi::c_int;
use std::iter;

use bytemuck::{Pod, Zeroable};
use gimli::{DwEhPe, constants as dw};

use crate::arch::registers::{EXCEPTION, SELECTOR, column};
use crate::cache::Key;
use crate::context::_Unwind_GetGR;
use crate::step::Step;
use crate::{Actions, Context, Exception, Reason};

/// What a function's table says about the call that it is in.
pub enum CallSite {
    /// The compiler took this call for one that never throws.
    Unlisted,
    /// There is nothing to do in this frame.
    Transparent,
    Lands(Landing),
}

pub struct Landing {
    pad: usize,
    lsda: usize,
    first_clause: u32,
}

pub enum Clause {
    Cleanup,
    /// What `caught` points to is the language's business. It is null to catch everything.
    Catch {
        selector: isize,
        caught: *const (),
    },
    /// C++'s `throw(...)` specification.
    Specification {
        selector: isize,
    },
}

impl Clause {
    /// How the landing pad knows the clause.
    pub fn selector(&self) -> isize {
        match *self {
            Self::Cleanup => 0,
            Self::Catch { selector, .. } | Self::Specification { selector } => selector,
        }
    }
}

/// A row of the table, small enough for the cache.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    /// The distance from the call, or 0 for no pad.
    pad: i32,
    /// The offset of the first clause plus one, or 0 for a cleanup alone.
    first_clause: u32,
}

impl Entry {
    pub const UNREAD: Self = Self::without_pad(1);
    const UNLISTED: Self = Self::without_pad(2);
    const TRANSPARENT: Self = Self::without_pad(0);

    const fn without_pad(first_clause: u32) -> Self {
        Self {
            pad: 0,
            first_clause,
        }
    }
}

impl Context {
    /// The selector that a personality routine has just given a landing pad. See [`Landing::enter`].
    pub fn chosen_selector(&self) -> isize {
        // SAFETY: the routine has set that register.
        unsafe { _Unwind_GetGR(self, column(SELECTOR) as c_int) as isize }
    }

    /// # Safety
    /// The frame is live, and its personality routine is one that uses this format.
    #[inline]
    pub unsafe fn call_site(&self) -> CallSite {
        if self.lsda == 0 {
            return CallSite::Transparent;
        }
        let (pc, key) = (self.pc(), Key::lasting(self.pc()));
        let entry = match key.get() {
            Some(step) if step.call_site != Entry::UNREAD => step.call_site,
            cached => {
                let call_site = Table::read(self.lsda).entry(self.function, pc);
                if let Some(step) = cached {
                    key.put(Step { call_site, ..step });
                }
                call_site
            }
        };
        match entry {
            Entry::UNLISTED => CallSite::Unlisted,
            Entry::TRANSPARENT => CallSite::Transparent,
            Entry { pad, first_clause } => CallSite::Lands(Landing {
                pad: pc.wrapping_add_signed(pad as isize),
                lsda: self.lsda,
                first_clause,
            }),
        }
    }
}

impl Landing {
    pub fn pad(&self) -> usize {
        self.pad
    }

    /// The clauses, innermost first.
    pub fn clauses(&self) -> impl Iterator<Item = Clause> {
        let table = Table::read(self.lsda);
        let mut only_cleanup = self.first_clause == 0;
        let mut next = (!only_cleanup).then(|| table.clauses + self.first_clause as usize - 1);
        iter::from_fn(move || {
            if std::mem::take(&mut only_cleanup) {
                return Some(Clause::Cleanup);
            }
            let mut record = Reader(next?);
            let selector = record.signed();
            let link = record.0;
            next = Some(link.wrapping_add_signed(record.signed())).filter(|&next| next != link);
            Some(match selector {
                0 => Clause::Cleanup,
                ..0 => Clause::Specification { selector },
                1.. => Clause::Catch {
                    selector,
                    caught: table.caught_type(selector as usize),
                },
            })
        })
    }

    /// Has the unwinder enter the pad, which receives `payload` and a clause's selector, or 0 for
    /// the cleanup. The personality routine must return the result.
    #[must_use]
    pub fn enter(&self, context: &mut Context, payload: *const (), selector: isize) -> Reason {
        context.set(column(EXCEPTION), payload as usize);
        context.set(column(SELECTOR), selector as usize);
        context.ip = self.pad;
        Reason::INSTALL_CONTEXT
    }
}

/// An LSDA's header.
struct Table {
    /// What pads are relative to, if not the function.
    pad_base: Option<usize>,
    type_encoding: DwEhPe,
    /// Types are numbered backwards from here.
    types_end: usize,
    entry_encoding: DwEhPe,
    entries: usize,
    clauses: usize,
}

impl Table {
    #[inline]
    fn read(lsda: usize) -> Self {
        let mut reader = Reader(lsda);
        let base_encoding = DwEhPe(reader.fixed());
        let pad_base = (!base_encoding.is_absent()).then(|| reader.pointer(base_encoding));
        let type_encoding = DwEhPe(reader.fixed());
        let types_end = if type_encoding.is_absent() {
            0
        } else {
            reader.unsigned() + reader.0
        };
        let entry_encoding = DwEhPe(reader.fixed());
        let length = reader.unsigned();
        Self {
            pad_base,
            type_encoding,
            types_end,
            entry_encoding,
            entries: reader.0,
            clauses: reader.0 + length,
        }
    }

    fn entry(&self, function: usize, pc: usize) -> Entry {
        let mut reader = Reader(self.entries);
        while reader.0 < self.clauses {
            let [start, length, pad] = [(); 3].map(|()| reader.number(self.entry_encoding));
            let first_clause = reader.unsigned() as u32;
            if !(start..start + length).contains(&(pc - function)) {
                continue;
            }
            if pad == 0 {
                return Entry::TRANSPARENT;
            }
            let pad = (self.pad_base.unwrap_or(function) + pad).wrapping_sub(pc) as i32;
            return Entry { pad, first_clause };
        }
        Entry::UNLISTED
    }

    fn caught_type(&self, number: usize) -> *const () {
        let size = match self.type_encoding.format() {
            dw::DW_EH_PE_udata2 | dw::DW_EH_PE_sdata2 => 2,
            dw::DW_EH_PE_udata4 | dw::DW_EH_PE_sdata4 => 4,
            _ => 8,
        };
        Reader(self.types_end - number * size).pointer(self.type_encoding) as *const ()
    }
}

/// A place in an LSDA. The format states no size, so reads cannot be checked: a `Reader` is made
/// only from the table of a live frame, which [`Context::call_site`]'s caller vouches for.
struct Reader(usize);

impl Reader {
    fn fixed<T: Pod>(&mut self) -> T {
        // SAFETY: the compiler's table has a value here, or points to one here.
        let value = unsafe { (self.0 as *const T).read_unaligned() };
        self.0 += size_of::<T>();
        value
    }

    /// A LEB128 number, and how many bits it was written with.
    fn leb128(&mut self) -> (usize, u32) {
        let (mut value, mut bits) = (0, 0);
        loop {
            let byte: u8 = self.fixed();
            value |= usize::from(byte & 0x7f).unbounded_shl(bits);
            bits += 7;
            if byte & 0x80 == 0 {
                return (value, bits);
            }
        }
    }

    fn unsigned(&mut self) -> usize {
        self.leb128().0
    }

    fn signed(&mut self) -> isize {
        let (value, bits) = self.leb128();
        let spare = usize::BITS.saturating_sub(bits);
        (value << spare) as isize >> spare
    }

    fn number(&mut self, encoding: DwEhPe) -> usize {
        match encoding.format() {
            dw::DW_EH_PE_uleb128 => self.unsigned(),
            dw::DW_EH_PE_sleb128 => self.signed() as usize,
            dw::DW_EH_PE_udata2 => self.fixed::<u16>().into(),
            dw::DW_EH_PE_sdata2 => self.fixed::<i16>() as usize,
            dw::DW_EH_PE_udata4 => self.fixed::<u32>() as usize,
            dw::DW_EH_PE_sdata4 => self.fixed::<i32>() as usize,
            _ => self.fixed(),
        }
    }

    /// In 64-bit code a pointer is absolute or relative to itself, and either may be indirect.
    fn pointer(&mut self, encoding: DwEhPe) -> usize {
        let place = self.0;
        let mut value = self.number(encoding);
        if value != 0 && encoding.application() == dw::DW_EH_PE_pcrel {
            value = value.wrapping_add(place);
        }
        if value != 0 && encoding.is_indirect() {
            value = Reader(value).fixed();
        }
        value
    }
}

/// C's personality routine, which runs `__attribute__((cleanup))` functions.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn __gcc_personality_v0(
    _version: c_int,
    actions: Actions,
    _class: u64,
    exception: *mut Exception,
    context: &mut Context,
) -> Reason {
    if actions.has(Actions::CLEANUP_PHASE)
        // SAFETY: an unwinder calls this for a live frame of C.
        && let CallSite::Lands(landing) = unsafe { context.call_site() }
    {
        return landing.enter(context, exception.cast(), 0);
    }
    Reason::CONTINUE_UNWIND
}

objrun_exports::exports! {
    own: [__gcc_personality_v0],
}

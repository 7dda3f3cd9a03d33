//! Finds the description of an address in a Mach-O image, with the loader's help.

use std::sync::OnceLock;

use crate::compact::{Frame, Function};
use crate::dwarf::Fde;
use crate::step::{Source, Step};

/// What the unwinder needs from whoever maps Mach-O images.
pub trait Loader: Sync {
    /// The tables of the image that holds an address. Throws and crash handlers call this, so it
    /// must not wait for a lock that is held while a program's code runs.
    fn sections(&self, address: usize) -> Option<Sections>;

    /// Darwin's `dladdr`, for `backtrace_symbols`.
    fn dladdr(&self, address: usize) -> Option<libc::Dl_info>;
}

/// An image's unwind tables, where they are mapped. An absent section is empty.
#[derive(Clone, Copy)]
pub struct Sections {
    /// The address of the Mach-O header.
    pub header: usize,
    /// `__TEXT,__unwind_info`.
    pub unwind_info: &'static [u8],
    /// `__TEXT,__eh_frame`.
    pub eh_frame: &'static [u8],
}

static LOADER: OnceLock<&'static dyn Loader> = OnceLock::new();

/// Introduces the process's loader, before any Mach-O code runs.
pub fn set_loader(loader: &'static dyn Loader) {
    LOADER.get_or_init(|| loader);
}

/// Whether the process's program is a Mach-O.
pub fn runs_mach_o() -> bool {
    LOADER.get().is_some()
}

pub(crate) fn sections(address: usize) -> Option<Sections> {
    LOADER.get()?.sections(address)
}

pub(crate) fn dladdr(address: usize) -> Option<libc::Dl_info> {
    LOADER.get()?.dladdr(address)
}

impl Sections {
    pub(crate) fn describe(&self, pc: usize) -> Option<Source> {
        let offset = u32::try_from(pc.checked_sub(self.header)?).ok();
        let function = offset.and_then(|offset| Function::find(self.unwind_info, offset));
        let code = |offset| Some(self.read::<u32>(offset));
        let frame = function.as_ref().and_then(|function| function.frame(code));
        let hint = match (function, frame) {
            (Some(function), Some(Frame::Regular(rule))) => {
                let personality = function.personality_slot.map_or(0, |slot| self.read(slot));
                let lsda = function.lsda.map_or(0, |lsda| self.address(lsda));
                let into_function = pc - self.address(function.start);
                let step = Step::new(rule, into_function, personality, lsda);
                return Some(Source::Compact(step));
            }
            (_, Some(Frame::Dwarf(offset))) => Fde::at_offset(self.eh_frame, offset),
            _ => None,
        };
        // An opcode has only 24 bits for the offset, and some images have no compact table at all.
        let fde = hint.filter(|fde| fde.covers(pc));
        fde.or_else(|| Fde::search(self.eh_frame, pc))
            .map(Source::Lasting)
    }

    fn address(&self, offset: u32) -> usize {
        self.header + offset as usize
    }

    fn read<T: bytemuck::Pod>(&self, offset: u32) -> T {
        // SAFETY: the offset is from the tables of an image whose code is running, and which is
        // therefore mapped. They are trusted as that code is.
        unsafe { (self.address(offset) as *const T).read_unaligned() }
    }
}

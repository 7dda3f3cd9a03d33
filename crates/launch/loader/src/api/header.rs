//! A Mach-O header that a C caller passes. It need not be a loaded image's.

use object::LittleEndian as LE;
use object::macho::{MH_MAGIC_64, MachHeader64};
use object::read::macho::{LoadCommandData, MachHeader};

use crate::process::current;

/// Its load commands follow it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Header(*const MachHeader64<LE>);

impl Header {
    pub fn of_executable() -> Header {
        Header(current().executable().header as *const _)
    }

    pub fn address(self) -> u64 {
        self.0 as u64
    }

    /// None, if this is null or does not begin as a header does.
    pub fn commands(self) -> impl Iterator<Item = LoadCommandData<'static, LE>> {
        // SAFETY: the caller vouches for the first word, and if that is a header's, for the header
        // and the commands whose size it gives.
        let contents = unsafe {
            (!self.0.is_null() && self.0.cast::<u32>().read_unaligned() == MH_MAGIC_64).then(|| {
                let size = size_of::<MachHeader64<LE>>() + (*self.0).sizeofcmds(LE) as usize;
                (
                    &*self.0,
                    std::slice::from_raw_parts(self.0.cast::<u8>(), size),
                )
            })
        };
        let commands = contents.and_then(|(header, bytes)| header.load_commands(LE, bytes, 0).ok());
        commands.into_iter().flatten().flatten()
    }
}

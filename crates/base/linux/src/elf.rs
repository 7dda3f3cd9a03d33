//! What glibc's dynamic linker has loaded, read from the program headers in memory.

use std::ffi::{CStr, c_int, c_void};
use std::ops::Range;

use libc::{Elf64_Phdr, dl_phdr_info};
use objrun_locks::Rank;

pub struct Segment {
    pub addresses: Range<usize>,
    /// As for `mprotect`, once the image is linked.
    pub protection: i32,
}

/// # Safety
/// The range is empty, or an array of `T` that lasts as long as the result is used.
pub unsafe fn entries<T>(range: Range<usize>) -> &'static [T] {
    match range.len() / size_of::<T>() {
        0 => &[],
        // SAFETY: the caller's promise.
        count => unsafe { std::slice::from_raw_parts(range.start as *const T, count) },
    }
}

/// An executable or shared library. It must not be kept past the library's `dlclose`.
#[derive(Clone, Copy)]
pub struct LoadedObject {
    /// Empty for the executable.
    pub path: &'static CStr,
    /// What is added to the addresses in its headers.
    pub bias: usize,
    pub headers: &'static [Elf64_Phdr],
}

/// In load order, beginning with the executable.
pub fn loaded_objects() -> Vec<LoadedObject> {
    unsafe extern "C" fn collect(info: *mut dl_phdr_info, _: usize, objects: *mut c_void) -> c_int {
        // SAFETY: glibc describes a loaded object, and `objects` is the vector below.
        unsafe {
            let info = &*info;
            (*objects.cast::<Vec<LoadedObject>>()).push(LoadedObject {
                path: CStr::from_ptr(info.dlpi_name),
                bias: info.dlpi_addr as usize,
                headers: std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into()),
            });
        }
        0
    }
    let mut objects = Vec::new();
    Rank::GlibcObjectList.check();
    // SAFETY: the callback matches its argument.
    unsafe { libc::dl_iterate_phdr(Some(collect), (&raw mut objects).cast()) };
    objects
}

/// Runs `action` under the lock that glibc takes to list or to unmap an object. It must not load any.
pub fn while_none_is_unloaded<T>(action: impl FnOnce() -> T) -> T {
    unsafe extern "C" fn once(_: *mut dl_phdr_info, _: usize, call: *mut c_void) -> c_int {
        // SAFETY: it is the closure below.
        unsafe { (*call.cast::<&mut dyn FnMut()>())() };
        1
    }
    let _held = Rank::GlibcObjectList.hold();
    let (mut action, mut result) = (Some(action), None);
    let mut call: &mut dyn FnMut() = &mut || result = action.take().map(|action| action());
    // SAFETY: the callback matches its argument.
    unsafe { libc::dl_iterate_phdr(Some(once), (&raw mut call).cast()) };
    result.expect("the executable is always listed")
}

const DT_NEEDED: usize = 1;
const DT_PLTRELSZ: usize = 2;
const DT_STRTAB: usize = 5;
const DT_SYMTAB: usize = 6;
const DT_RELA: usize = 7;
const DT_RELASZ: usize = 8;
const DT_SONAME: usize = 14;
const DT_JMPREL: usize = 23;
const DT_GNU_HASH: usize = 0x6fff_fef5;
/// How many relocations come first and name no symbol.
const DT_RELACOUNT: usize = 0x6fff_fff9;
/// What `objrun cc` turns `DT_NEEDED` into, for a library that may be absent.
const DT_WEAKLY_NEEDED: usize = 0x6000_6f72;

/// A relocation that names a symbol.
pub struct Import {
    pub name: &'static CStr,
    pub kind: u32,
    /// The address of the word that it fills.
    pub slot: usize,
    pub addend: usize,
    /// The symbol is another object's, and may be absent.
    pub is_weak: bool,
}

impl LoadedObject {
    fn headers_of(&self, kind: u32) -> impl Iterator<Item = (&'static Elf64_Phdr, Range<usize>)> {
        self.headers
            .iter()
            .filter(move |header| header.p_type == kind)
            .map(|header| {
                let start = self.bias.wrapping_add(header.p_vaddr as usize);
                (header, start..start + header.p_memsz as usize)
            })
    }

    /// Where its ELF header is.
    pub fn start(&self) -> usize {
        self.headers_of(libc::PT_LOAD)
            .next()
            .map_or(self.bias, |(_, addresses)| addresses.start)
    }

    /// The part that turns read-only after relocation comes first.
    pub fn segments(&self) -> Vec<Segment> {
        let relro = self.headers_of(libc::PT_GNU_RELRO);
        let relro = relro.map(|(_, addresses)| Segment {
            addresses,
            protection: libc::PROT_READ,
        });
        let loads = self.headers_of(libc::PT_LOAD).map(|(header, addresses)| {
            let rights = [
                (libc::PF_R, libc::PROT_READ),
                (libc::PF_W, libc::PROT_WRITE),
                (libc::PF_X, libc::PROT_EXEC),
            ];
            let granted = rights
                .into_iter()
                .filter(|(flag, _)| header.p_flags & flag != 0);
            Segment {
                addresses,
                protection: granted.map(|(_, protection)| protection).sum(),
            }
        });
        relro.chain(loads).collect()
    }

    /// The bytes of each segment of notes, and their alignment.
    pub fn note_segments(&self) -> impl Iterator<Item = (&'static [u8], usize)> {
        self.headers_of(libc::PT_NOTE).map(|(header, addresses)| {
            // SAFETY: a note segment lies within a loaded one.
            (
                unsafe { entries(addresses) },
                (header.p_align as usize).max(4),
            )
        })
    }

    /// The addresses of the contents of the note with this name, which includes its terminator.
    pub fn note(&self, name: &[u8]) -> Option<Range<usize>> {
        self.note_segments().find_map(|(mut notes, alignment)| {
            let padded = |size: usize| size.next_multiple_of(alignment);
            loop {
                let [name_size, size] = [0, 4]
                    .map(|at| Some(u32::from_le_bytes(*notes.get(at..)?.first_chunk()?) as usize));
                let contents = padded(12 + name_size?);
                if notes.get(12..12 + name_size?)? == name {
                    let start = notes.as_ptr() as usize + contents;
                    return Some(start..start + size?);
                }
                notes = notes.get(padded(contents + size?)..)?;
            }
        })
    }

    fn dynamic_entries(&self) -> impl Iterator<Item = [usize; 2]> {
        let section = self
            .headers_of(libc::PT_DYNAMIC)
            .next()
            .map_or(0..0, |(_, addresses)| addresses);
        // SAFETY: the dynamic section is an array of tags and values.
        let all = unsafe { entries::<[usize; 2]>(section) };
        all.iter().copied().take_while(|[tag, _]| *tag != 0)
    }

    /// The values of the dynamic section's entries with this tag.
    pub fn dynamic(&self, tag: usize) -> impl Iterator<Item = usize> {
        let entries = self.dynamic_entries();
        entries.filter_map(move |[each, value]| (each == tag).then_some(value))
    }

    /// The address that an entry gives. glibc has added the bias unless the section is read-only.
    pub fn dynamic_address(&self, tag: usize) -> Option<usize> {
        self.dynamic(tag).next().map(|value| {
            if value < self.bias {
                value + self.bias
            } else {
                value
            }
        })
    }

    fn strings(&self, tags: &'static [usize]) -> impl Iterator<Item = &'static [u8]> {
        let table = self.dynamic_address(DT_STRTAB);
        // SAFETY: the value of such an entry is an offset into the string table.
        (self.dynamic_entries())
            .filter(|[tag, _]| tags.contains(tag))
            .filter_map(move |[_, offset]| Some(unsafe { CStr::from_ptr((table? + offset) as _) }))
            .map(CStr::to_bytes)
    }

    /// The libraries that it was linked with, in link order.
    pub fn needed(&self) -> impl Iterator<Item = &'static [u8]> {
        self.strings(&[DT_NEEDED, DT_WEAKLY_NEEDED])
    }

    pub fn weakly_needed(&self) -> impl Iterator<Item = &'static [u8]> {
        self.strings(&[DT_WEAKLY_NEEDED])
    }

    pub fn imports(&self) -> impl Iterator<Item = Import> {
        const STB_WEAK: u8 = 2;
        let value = |tag| self.dynamic(tag).next().unwrap_or(0);
        let table = |address, size| {
            let bounds = self
                .dynamic_address(address)
                .map(|start| start..start + value(size));
            // SAFETY: the dynamic section gives the table's bounds.
            unsafe { entries::<libc::Elf64_Rela>(bounds.unwrap_or_default()) }
        };
        let [symbols, strings] = [DT_SYMTAB, DT_STRTAB].map(|tag| self.dynamic_address(tag));
        let data = table(DT_RELA, DT_RELASZ).iter().skip(value(DT_RELACOUNT));
        // SAFETY: glibc has applied the relocation, so its symbol is sound.
        data.chain(table(DT_JMPREL, DT_PLTRELSZ))
            .filter_map(move |each| unsafe {
                let index = Some((each.r_info >> 32) as usize).filter(|&index| index != 0)?;
                let symbol = &*(symbols? as *const libc::Elf64_Sym).add(index);
                Some(Import {
                    name: CStr::from_ptr((strings? + symbol.st_name as usize) as _),
                    kind: each.r_info as u32,
                    slot: self.bias + each.r_offset as usize,
                    addend: each.r_addend as usize,
                    is_weak: symbol.st_info >> 4 == STB_WEAK && symbol.st_shndx == 0,
                })
            })
    }

    /// The address of its own definition. `dlsym` would need a handle, and to open a library
    /// during a launch runs other libraries' constructors early.
    pub fn definition(&self, name: &CStr) -> Option<*const ()> {
        let hash = (name.to_bytes().iter()).fold(5381u32, |hash, &byte| {
            hash.wrapping_mul(33).wrapping_add(byte.into())
        });
        let table = self.dynamic_address(DT_GNU_HASH)? as *const u32;
        let symbols = self.dynamic_address(DT_SYMTAB)? as *const libc::Elf64_Sym;
        let strings = self.dynamic_address(DT_STRTAB)?;
        // SAFETY: the table is a header, a filter of 64-bit words, the buckets, and a word for each
        // defined symbol, whose lowest bit ends its bucket's run.
        unsafe {
            let [bucket_count, first, filter_size, _] =
                table.cast::<[u32; 4]>().read().map(|word| word as usize);
            let buckets = table.add(4 + 2 * filter_size);
            let mut index = Some(*buckets.add(hash as usize % bucket_count) as usize)
                .filter(|&index| index != 0)?;
            loop {
                let symbol = &*symbols.add(index);
                if CStr::from_ptr((strings + symbol.st_name as usize) as _) == name {
                    return Some((self.bias + symbol.st_value as usize) as _);
                }
                if *buckets.add(bucket_count + index - first) & 1 != 0 {
                    return None;
                }
                index += 1;
            }
        }
    }

    /// The names by which another object may need this one, without their directories.
    pub fn names(&self) -> impl Iterator<Item = &'static [u8]> {
        self.strings(&[DT_SONAME])
            .chain([self.path.to_bytes()])
            .map(file_name)
    }
}

pub fn file_name(path: &[u8]) -> &[u8] {
    path.rsplit(|&byte| byte == b'/').next().unwrap_or(path)
}

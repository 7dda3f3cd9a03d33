//! What glibc's dynamic linker has loaded, read from the program headers in memory.

use std::ffi::{CStr, c_int, c_void};
use std::ops::Range;

use hashbrown::HashMap;
use libc::{Elf64_Phdr, dl_phdr_info};

use crate::image::Segment;
use crate::support::ffi::Text;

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
    // SAFETY: the callback matches its argument.
    unsafe { libc::dl_iterate_phdr(Some(collect), (&raw mut objects).cast()) };
    objects
}

/// For each object, the positions of those that it needs.
pub fn dependencies(objects: &[LoadedObject]) -> Vec<Vec<usize>> {
    let mut by_name = HashMap::new();
    for (index, object) in objects.iter().enumerate().rev() {
        by_name.extend(object.names().map(|name| (name, index)));
    }
    let needs = |object: &LoadedObject| {
        let names = object.needed().map(file_name);
        names
            .filter_map(|name| by_name.get(name).copied())
            .collect()
    };
    objects.iter().map(needs).collect()
}

/// Marks `start` and all that it needs. To need the executable, as libobjc, is not to need its libraries.
pub fn closure(dependencies: &[Vec<usize>], start: usize) -> Vec<bool> {
    let mut marked = vec![false; dependencies.len()];
    let mut pending = vec![start];
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut marked[index], true) {
            pending.extend(dependencies[index].iter().filter(|&&needed| needed != 0));
        }
    }
    marked
}

const DT_NEEDED: usize = 1;
const DT_STRTAB: usize = 5;
const DT_SONAME: usize = 14;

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

    /// The addresses of the contents of the note with this name, which includes its terminator.
    pub fn note(&self, name: &[u8]) -> Option<Range<usize>> {
        self.headers_of(libc::PT_NOTE)
            .find_map(|(header, addresses)| {
                // SAFETY: a note segment lies within a loaded one.
                let mut notes = unsafe {
                    std::slice::from_raw_parts(addresses.start as *const u8, addresses.len())
                };
                let padded = |size: usize| size.next_multiple_of((header.p_align as usize).max(4));
                loop {
                    let [name_size, size] = [0, 4].map(|at| {
                        Some(u32::from_le_bytes(*notes.get(at..)?.first_chunk()?) as usize)
                    });
                    let contents = padded(12 + name_size?);
                    if notes.get(12..12 + name_size?)? == name {
                        let start = notes.as_ptr() as usize + contents;
                        return Some(start..start + size?);
                    }
                    notes = notes.get(padded(contents + size?)..)?;
                }
            })
    }

    /// The values of the dynamic section's entries with this tag.
    pub fn dynamic(&self, tag: usize) -> impl Iterator<Item = usize> {
        let section = self
            .headers_of(libc::PT_DYNAMIC)
            .next()
            .map_or(0..0, |(_, addresses)| addresses);
        // SAFETY: the dynamic section is an array of tags and values.
        let entries = unsafe { crate::image::entries::<[usize; 2]>(section) };
        entries
            .iter()
            .take_while(|[each, _]| *each != 0)
            .filter(move |[each, _]| *each == tag)
            .map(|[_, value]| *value)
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

    fn strings(&self, tag: usize) -> impl Iterator<Item = &'static [u8]> {
        let table = self.dynamic_address(DT_STRTAB);
        // SAFETY: the value of such an entry is an offset into the string table.
        self.dynamic(tag)
            .filter_map(move |offset| unsafe { Text::from_ptr((table? + offset) as _) })
            .map(Text::bytes)
    }

    /// The libraries that it was linked with, in link order.
    pub fn needed(&self) -> impl Iterator<Item = &'static [u8]> {
        self.strings(DT_NEEDED)
    }

    /// The names by which another object may need this one, without their directories.
    pub fn names(&self) -> impl Iterator<Item = &'static [u8]> {
        self.strings(DT_SONAME)
            .chain([self.path.to_bytes()])
            .map(file_name)
    }
}

pub fn file_name(path: &[u8]) -> &[u8] {
    path.rsplit(|&byte| byte == b'/').next().unwrap_or(path)
}

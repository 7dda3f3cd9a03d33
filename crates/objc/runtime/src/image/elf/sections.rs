//! `getsectiondata` for native images, where a Mac's section is named `SEGMENT,SECTION`.
//!
//! Section headers are not loaded, so they are read from the image's file.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;

use libc::{Elf64_Ehdr, Elf64_Shdr};

use super::objects::{LoadedObject, loaded_objects, while_none_is_unloaded};
use crate::fatal;
use crate::support::ffi::{Out, Text};

/// `<mach-o/getsect.h>` gives this the name `getsectiondata`. The header is the image's ELF header.
#[unsafe(no_mangle)]
extern "C" fn objrun_section_data(
    header: usize,
    segment: Text,
    section: Text,
    size: Out<usize>,
) -> usize {
    let holder = |object: &LoadedObject| object.start() == header;
    let object = while_none_is_unloaded(|| loaded_objects().into_iter().find(holder));
    let found = object.map_or(Ok(None), |object| {
        find(&object, [segment.bytes(), section.bytes()])
    });
    let found = found
        .unwrap_or_else(|error| fatal!("getsectiondata cannot read the image's file: {error}"));
    let addresses = found.unwrap_or_default();
    size.write(addresses.len());
    addresses.start
}

fn find(object: &LoadedObject, names: [&[u8]; 2]) -> io::Result<Option<Range<usize>>> {
    const SHF_ALLOC: u64 = 2;
    let file = open(object)?;
    let read = |offset, size| {
        let mut bytes = vec![0; size];
        file.read_exact_at(&mut bytes, offset).map(|()| bytes)
    };
    // SAFETY: an object starts with its ELF header.
    let header = unsafe { &*(object.start() as *const Elf64_Ehdr) };
    let table = read(
        header.e_shoff,
        usize::from(header.e_shnum) * size_of::<Elf64_Shdr>(),
    )?;
    let sections: Vec<_> = (table.chunks_exact(size_of::<Elf64_Shdr>()))
        // SAFETY: any bytes of that length are a section header.
        .map(|bytes| unsafe { bytes.as_ptr().cast::<Elf64_Shdr>().read_unaligned() })
        .collect();
    let strings = sections.get(usize::from(header.e_shstrndx));
    let strings = strings.ok_or(io::Error::other("it has no section headers"))?;
    let strings = read(strings.sh_offset, strings.sh_size as usize)?;
    Ok(sections.iter().find_map(|section| {
        let name = CStr::from_bytes_until_nul(strings.get(section.sh_name as usize..)?).ok()?;
        // A type and attributes may follow.
        let parts = name
            .to_bytes()
            .split(|&byte| byte == b',')
            .map(<[u8]>::trim_ascii);
        let start = object.bias + section.sh_addr as usize;
        (section.sh_flags & SHF_ALLOC != 0 && parts.take(2).eq(names))
            .then(|| start..start + section.sh_size as usize)
    }))
}

/// The kernel knows the file's present path. glibc's may be relative, or by now another file's.
fn open(object: &LoadedObject) -> io::Result<File> {
    if object.path.is_empty() {
        return File::open("/proc/self/exe");
    }
    let (maps, start) = (
        fs::read("/proc/self/maps")?,
        format!("{:08x}-", object.start()),
    );
    let mut lines = maps.split(|&byte| byte == b'\n');
    let line = lines.find(|line| line.starts_with(start.as_bytes()));
    let path = line.and_then(|line| line.splitn(6, |&byte| byte == b' ').nth(5));
    File::open(OsStr::from_bytes(
        path.unwrap_or_default().trim_ascii_start(),
    ))
}

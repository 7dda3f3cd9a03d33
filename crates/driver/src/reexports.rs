//! Mends the re-exports that ld64.lld 19 writes.
//!
//! It gives a re-exported library two load commands but numbers the libraries as if it had one, so
//! the imports from each later library are looked for in the wrong one. The spare command goes.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use fs_err as fs;
use object::macho::{LC_LOAD_DYLIB, LC_REEXPORT_DYLIB, MachHeader64};
use object::read::macho::{FatArch, MachHeader, MachOFatFile32};
use object::{LittleEndian as LE, pod};
use sha2::{Digest, Sha256};

const HEADER_SIZE: usize = size_of::<MachHeader64<LE>>();
const SIGNED_PAGE_SIZE: usize = 4096;

pub fn mend(path: &Path) -> Result<()> {
    let mut file = fs::read(path)?;
    for slice in slices(&file) {
        let image = &mut file[slice];
        while let Some(command) = spare_command(image)? {
            remove_command(image, command);
        }
    }
    Ok(fs::write(path, file)?)
}

/// Where each architecture lies in a thin or fat file that the linker has just written.
pub fn slices(file: &[u8]) -> Vec<Range<usize>> {
    let Ok(fat) = MachOFatFile32::parse(file) else {
        return std::iter::once(0..file.len()).collect();
    };
    let ranges = fat.arches().iter().map(FatArch::file_range);
    ranges
        .map(|(start, size)| start as usize..(start + size) as usize)
        .collect()
}

fn spare_command(image: &[u8]) -> Result<Option<Range<usize>>> {
    let commands = MachHeader64::<LE>::parse(image, 0)?.load_commands(LE, image, 0)?;
    let commands = commands.collect::<Result<Vec<_>, _>>()?;
    let mut start = HEADER_SIZE;
    for [first, second] in commands.array_windows() {
        let end = start + first.cmdsize() as usize;
        if (first.cmd(), second.cmd()) == (LC_LOAD_DYLIB, LC_REEXPORT_DYLIB)
            && let (Some(loaded), Some(reexported)) = (first.dylib()?, second.dylib()?)
            && first.string(LE, loaded.dylib.name)? == second.string(LE, reexported.dylib.name)?
        {
            return Ok(Some(start..end));
        }
        start = end;
    }
    Ok(None)
}

fn remove_command(image: &mut [u8], command: Range<usize>) {
    let page_hashes = |image: &[u8], end: usize| -> Vec<_> {
        let pages = image
            .chunks(SIGNED_PAGE_SIZE)
            .take(end.div_ceil(SIGNED_PAGE_SIZE));
        pages.map(Sha256::digest).collect()
    };
    let (header, _) = pod::from_bytes::<MachHeader64<LE>>(image).expect("it has been parsed");
    let mut header = *header;
    let end = HEADER_SIZE + header.sizeofcmds(LE) as usize;
    let before = page_hashes(image, end);

    header.ncmds.set(LE, header.ncmds(LE) - 1);
    header
        .sizeofcmds
        .set(LE, header.sizeofcmds(LE) - command.len() as u32);
    image[..HEADER_SIZE].copy_from_slice(pod::bytes_of(&header));
    image.copy_within(command.end..end, command.start);
    image[end - command.len()..end].fill(0);

    // An arm64 file ends with an ad hoc signature, which holds a hash of each page.
    for (old, new) in before.iter().zip(page_hashes(image, end)) {
        if let Some(at) = image
            .windows(old.len())
            .rposition(|bytes| *bytes == old[..])
        {
            image[at..at + new.len()].copy_from_slice(&new);
        }
    }
}

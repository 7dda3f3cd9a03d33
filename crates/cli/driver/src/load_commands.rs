//! Mends the load commands that ld64.lld 19 writes.
//!
//! It gives a re-exported library two load commands but numbers the libraries as if it had one, so
//! the imports from each later library are looked for in the wrong one. The spare command goes.
//! It has no upward links, so those are linked as ordinary ones and marked here. Nor does it
//! record `-init` or `-stack_size`.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use object::macho::{
    EntryPointCommand, LC_LOAD_DYLIB, LC_LOAD_UPWARD_DYLIB, LC_MAIN, LC_REEXPORT_DYLIB,
    LC_ROUTINES_64, MachHeader64, RoutinesCommand64,
};
use object::read::macho::{
    FatArch, LoadCommandData, LoadCommandVariant, MachHeader, MachOFatFile32,
};
use object::{LittleEndian as LE, Object, ObjectSymbol, pod};
use sha2::{Digest, Sha256};

use crate::arguments::CommandLine;

const HEADER_SIZE: usize = size_of::<MachHeader64<LE>>();
const SIGNED_PAGE_SIZE: usize = 4096;

pub fn mend(path: &Path, arguments: &CommandLine) -> Result<()> {
    let upward = upward_install_names(arguments);
    let init = arguments.values("-init").last();
    let stack_size = arguments.stack_size()?;
    if upward.is_empty()
        && stack_size.is_none()
        && init.is_none()
        && !arguments.mentions("-reexport")
    {
        return Ok(());
    }
    let mut file = fs::read(path)?;
    for slice in slices(&file) {
        let image = &mut file[slice];
        while let Some(command) = spare_command(image)? {
            edit_commands(image, 0, |commands| remove_command(commands, command));
        }
        for start in commands_naming(image, &upward)? {
            edit_commands(image, 0, |commands| {
                commands[start..start + 4].copy_from_slice(&LC_LOAD_UPWARD_DYLIB.0.to_le_bytes())
            });
        }
        if let Some(size) = stack_size {
            set_stack_size(image, size)?;
        }
        if let Some(symbol) = init {
            add_routine(image, symbol.as_encoded_bytes())
                .with_context(|| format!("-init {}", symbol.display()))?;
        }
    }
    Ok(fs::write(path, file)?)
}

/// A library that is only a stub is the system's, which is initialized first however it is linked.
fn upward_install_names(arguments: &CommandLine) -> Vec<Vec<u8>> {
    let by_name = arguments
        .values("-upward-l")
        .filter_map(|name| arguments.find_library(name));
    let frameworks = arguments
        .values("-upward_framework")
        .filter_map(|name| arguments.find_framework(name));
    let files = arguments
        .values("-upward_library")
        .map(Into::into)
        .chain(by_name)
        .chain(frameworks);
    files
        .filter_map(|path| install_name(&fs::read(path).ok()?))
        .collect()
}

fn install_name(file: &[u8]) -> Option<Vec<u8>> {
    let commands = commands(file.get(slices(file).pop()?)?).ok()?;
    commands
        .iter()
        .find_map(|(_, command)| match command.variant().ok()? {
            LoadCommandVariant::IdDylib(id) => {
                Some(command.string(LE, id.dylib.name).ok()?.to_vec())
            }
            _ => None,
        })
}

/// Where the ordinary links to these libraries start.
fn commands_naming(image: &[u8], install_names: &[Vec<u8>]) -> Result<Vec<usize>> {
    let mut found = Vec::new();
    for (place, command) in commands(image)? {
        if let Some(library) = command.dylib()?
            && command.cmd() == LC_LOAD_DYLIB
            && install_names.contains(&command.string(LE, library.dylib.name)?.to_vec())
        {
            found.push(place.start);
        }
    }
    Ok(found)
}

fn set_stack_size(image: &mut [u8], size: u64) -> Result<()> {
    let main = commands(image)?
        .into_iter()
        .find(|(_, command)| command.cmd() == LC_MAIN);
    let (place, _) = main.context("-stack_size needs an executable with LC_MAIN")?;
    edit_commands(image, 0, |commands| {
        let main = pod::from_bytes_mut::<EntryPointCommand<LE>>(&mut commands[place]);
        main.expect("the linker wrote it").0.stacksize.set(LE, size);
    });
    Ok(())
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

fn commands(image: &[u8]) -> Result<Vec<(Range<usize>, LoadCommandData<'_, LE>)>> {
    let mut end = HEADER_SIZE;
    let commands = MachHeader64::<LE>::parse(image, 0)?.load_commands(LE, image, 0)?;
    let placed = commands.map(|command| {
        let (start, command) = (end, command?);
        end += command.cmdsize() as usize;
        Ok((start..end, command))
    });
    placed.collect()
}

fn spare_command(image: &[u8]) -> Result<Option<Range<usize>>> {
    for [(place, first), (_, second)] in commands(image)?.array_windows() {
        if (first.cmd(), second.cmd()) == (LC_LOAD_DYLIB, LC_REEXPORT_DYLIB)
            && let (Some(loaded), Some(reexported)) = (first.dylib()?, second.dylib()?)
            && first.string(LE, loaded.dylib.name)? == second.string(LE, reexported.dylib.name)?
        {
            return Ok(Some(place.clone()));
        }
    }
    Ok(None)
}

fn header_of(image: &[u8]) -> MachHeader64<LE> {
    *pod::from_bytes(image).expect("it has been parsed").0
}

fn remove_command(commands: &mut [u8], command: Range<usize>) {
    let (mut header, end) = (header_of(commands), commands.len());
    header.ncmds.set(LE, header.ncmds(LE) - 1);
    header
        .sizeofcmds
        .set(LE, header.sizeofcmds(LE) - command.len() as u32);
    commands[..HEADER_SIZE].copy_from_slice(pod::bytes_of(&header));
    commands.copy_within(command.end.., command.start);
    commands[end - command.len()..].fill(0);
}

fn add_routine(image: &mut [u8], name: &[u8]) -> Result<()> {
    const SIZE: usize = size_of::<RoutinesCommand64<LE>>();
    let file = object::File::parse(&*image)?;
    let symbol = file
        .symbols()
        .find(|symbol| symbol.is_definition() && symbol.name_bytes() == Ok(name));
    let address = symbol
        .context("the output defines no such symbol")?
        .address();
    let mut header = header_of(image);
    let start = HEADER_SIZE + header.sizeofcmds(LE) as usize;
    ensure!(
        image.get(start..start + SIZE) == Some(&[0; SIZE]),
        "-headerpad leaves no room for it"
    );
    header.ncmds.set(LE, header.ncmds(LE) + 1);
    header
        .sizeofcmds
        .set(LE, header.sizeofcmds(LE) + SIZE as u32);
    edit_commands(image, SIZE, |commands| {
        commands[..HEADER_SIZE].copy_from_slice(pod::bytes_of(&header));
        let (routines, _) = pod::from_bytes_mut::<RoutinesCommand64<LE>>(&mut commands[start..])
            .expect("there is room");
        routines.cmd.set(LE, LC_ROUTINES_64);
        routines.cmdsize.set(LE, SIZE as u32);
        routines.init_address.set(LE, address);
    });
    Ok(())
}

/// Gives `edit` the header, the load commands and `room` more bytes, and keeps the file's signature valid.
fn edit_commands(image: &mut [u8], room: usize, edit: impl FnOnce(&mut [u8])) {
    let end = HEADER_SIZE + header_of(image).sizeofcmds(LE) as usize + room;
    let page_hashes = |image: &[u8]| -> Vec<_> {
        let pages = image
            .chunks(SIGNED_PAGE_SIZE)
            .take(end.div_ceil(SIGNED_PAGE_SIZE));
        pages.map(Sha256::digest).collect()
    };
    let before = page_hashes(image);
    edit(&mut image[..end]);

    // An arm64 file ends with an ad hoc signature, which holds a hash of each page.
    for (old, new) in before.iter().zip(page_hashes(image)) {
        if let Some(at) = image
            .windows(old.len())
            .rposition(|bytes| *bytes == old[..])
        {
            image[at..at + new.len()].copy_from_slice(&new);
        }
    }
}

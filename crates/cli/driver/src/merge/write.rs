//! Lays out the merged object: load commands, contents, relocations, symbols and their names.

use std::collections::HashSet;

use anyhow::{Context, Result};
use object::macho::{
    self, DysymtabCommand, MachHeader64, Section64, SegmentCommand64, SymtabCommand,
};
use object::read::macho::{MachHeader, Section};
use object::{LittleEndian as LE, Pod, pod};

use super::input::{Input, is_external, is_undefined};
use super::sections::Sections;
use super::symbols::Symbols;

pub fn object(inputs: &[Input], sections: &Sections, symbols: &Symbols) -> Result<Vec<u8>> {
    let platform = inputs
        .iter()
        .filter_map(|input| input.platform)
        .max_by_key(|&(_, oldest)| oldest);
    let mut seen = HashSet::new();
    let options = inputs
        .iter()
        .flat_map(|input| input.linker_options.iter().copied());
    let options = options.filter(|&option| seen.insert(option));
    let copied: Vec<_> = platform
        .map(|(command, _)| command)
        .into_iter()
        .chain(options)
        .collect();

    let (mut segment, mut table, mut groups): (
        SegmentCommand64<LE>,
        SymtabCommand<LE>,
        DysymtabCommand<LE>,
    ) = (zeroed(), zeroed(), zeroed());
    let segment_size = size_of_val(&segment) + sections.all.len() * size_of::<Section64<LE>>();
    let commands_size =
        segment_size + copied.concat().len() + size_of_val(&table) + size_of_val(&groups);
    let start = size_of::<MachHeader64<LE>>() + commands_size;
    let mut file = vec![0; start];

    let mut headers: Vec<_> = sections.all.iter().map(|section| section.header).collect();
    for (header, section) in headers.iter_mut().zip(&sections.all) {
        if header.file_size(LE).is_some() {
            file.resize(start + header.addr(LE) as usize, 0);
            header.offset.set(LE, append(&mut file, &section.bytes)?);
        }
        segment.vmsize.set(LE, header.addr(LE) + header.size(LE));
    }
    segment.cmd.set(LE, macho::LC_SEGMENT_64);
    segment.cmdsize.set(LE, segment_size as u32);
    segment.fileoff.set(LE, start as u64);
    segment.filesize.set(LE, (file.len() - start) as u64);
    segment.maxprot.set(LE, macho::VmProt(7));
    segment.initprot = segment.maxprot;
    segment.nsects.set(LE, headers.len() as u32);
    file.resize(file.len().next_multiple_of(8), 0);
    for (header, section) in headers.iter_mut().zip(&sections.all) {
        header
            .reloff
            .set(LE, append(&mut file, &section.relocations)?);
        header.nreloc.set(LE, section.relocations.len() as u32);
    }

    let (mut entries, mut names) = (Vec::new(), vec![0]);
    for &(name, mut symbol) in &symbols.table {
        symbol.n_strx.set(LE, append(&mut names, name)?);
        names.push(0);
        entries.push(symbol);
    }
    names.resize(names.len().next_multiple_of(8), 0);
    table.cmd.set(LE, macho::LC_SYMTAB);
    table.cmdsize.set(LE, size_of_val(&table) as u32);
    table.symoff.set(LE, append(&mut file, &entries)?);
    table.nsyms.set(LE, entries.len() as u32);
    table.stroff.set(LE, append(&mut file, &names)?);
    table.strsize.set(LE, names.len() as u32);

    let locals = entries.partition_point(|symbol| !is_external(symbol)) as u32;
    let defined = entries.partition_point(|symbol| !is_undefined(symbol)) as u32;
    groups.cmd.set(LE, macho::LC_DYSYMTAB);
    groups.cmdsize.set(LE, size_of_val(&groups) as u32);
    groups.nlocalsym.set(LE, locals);
    groups.iextdefsym.set(LE, locals);
    groups.nextdefsym.set(LE, defined - locals);
    groups.iundefsym.set(LE, defined);
    groups.nundefsym.set(LE, entries.len() as u32 - defined);

    let mut header = *inputs.first().context("-r has no object to merge")?.header;
    header.ncmds.set(LE, 3 + copied.len() as u32);
    header.sizeofcmds.set(LE, commands_size as u32);
    // The last link may cut sections at their symbols only if every input allows it.
    let flags = inputs
        .iter()
        .fold(!0, |flags, input| flags & input.header.flags(LE).0);
    header.flags.set(LE, macho::FileFlags(flags));
    let commands = [
        pod::bytes_of(&header),
        pod::bytes_of(&segment),
        pod::bytes_of_slice(&headers),
        &copied.concat(),
        pod::bytes_of(&table),
        pod::bytes_of(&groups),
    ];
    file[..start].copy_from_slice(&commands.concat());
    Ok(file)
}

/// Returns where the items start.
fn append(file: &mut Vec<u8>, items: &[impl Pod]) -> Result<u32> {
    let start = file
        .len()
        .try_into()
        .context("the merged object is too large")?;
    file.extend(pod::bytes_of_slice(items));
    Ok(start)
}

fn zeroed<T: Pod>() -> T {
    *pod::from_bytes(&vec![0; size_of::<T>()])
        .expect("it is the right size")
        .0
}

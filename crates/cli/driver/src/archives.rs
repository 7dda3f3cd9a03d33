//! Reads archives, and for `-ObjC` finds the members that define a class or a category.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fs_err as fs;
use object::read::archive::ArchiveFile;
use object::{Object, ReadCache};

const SECTIONS: [&str; 4] = [
    "objc_classlist",
    "objc_catlist",
    "__objc_classlist",
    "__objc_catlist",
];
const BITCODE_MAGIC: &[u8] = b"BC\xc0\xde";

pub fn is_archive(path: &Path) -> bool {
    let file = fs::File::open(path).map(ReadCache::new);
    file.is_ok_and(|file| ArchiveFile::parse(&file).is_ok())
}

/// The name and the contents of each member.
pub fn members(path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let bytes = fs::read(path)?;
    let damaged = || format!("{} is not a readable archive", path.display());
    let archive = ArchiveFile::parse(&*bytes).with_context(damaged)?;
    let members = archive.members().map(|member| {
        let member = member.with_context(damaged)?;
        let name = Path::new(OsStr::from_bytes(member.name()));
        let data = if member.is_thin() {
            fs::read(path.with_file_name(name))?
        } else {
            member.data(&*bytes).with_context(damaged)?.to_vec()
        };
        Ok((name.to_owned(), data))
    });
    members.collect()
}

/// Copies the Objective-C members into a new folder in `scratch`. Linked by name, none of them is left out.
pub fn extract_objective_c_members(path: &Path, scratch: &Path) -> Result<Vec<PathBuf>> {
    let folder = tempfile::tempdir_in(scratch)?.keep();
    let mut extracted = Vec::new();
    for (index, (name, data)) in members(path)?.into_iter().enumerate() {
        if defines_objective_c(&data) {
            let leaf = name.file_name().unwrap_or_default().display();
            let copy = folder.join(format!("{index}-{leaf}"));
            fs::write(&copy, data)?;
            extracted.push(copy);
        }
    }
    Ok(extracted)
}

pub fn defines_objective_c(member: &[u8]) -> bool {
    if member.starts_with(BITCODE_MAGIC) {
        // Bitcode's string table has the labels of those sections as plain text.
        let labels: [&[u8]; 2] = [b"OBJC_LABEL_CLASS_$", b"OBJC_LABEL_CATEGORY_$"];
        return labels
            .iter()
            .any(|label| member.windows(label.len()).any(|text| text == *label));
    }
    object::File::parse(member).is_ok_and(|file| {
        SECTIONS
            .iter()
            .any(|name| file.section_by_name(name).is_some())
    })
}

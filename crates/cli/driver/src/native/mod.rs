//! Translates a Mac's clang command into one that builds ELF, with Apple's Objective-C ABI.

mod companions;
pub mod generated;
mod link;
pub mod lto;
mod options;
pub mod weak;

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use anyhow::{Result, ensure};
use fs_err as fs;

use crate::arguments::{CommandLine, text_files};
use crate::{Clang, Driver, foundation, gnustep, support, tools};

pub use companions::Companions;

pub fn complete(driver: &Driver, arguments: &CommandLine, clang: &mut Clang) -> Result<()> {
    ensure!(
        arguments.is_for_this_processor(),
        "--native builds for {} only",
        objrun_arch::target::TITLE
    );
    // A Mac's defaults. There, any object can go into a library, and no library's symbol is replaced.
    clang.add([
        "-fobjc-runtime=macosx-13",
        "-fblocks",
        "-fobjc-exceptions",
        "-fPIC",
        "-fno-semantic-interposition",
        "-fuse-ld=lld",
    ]);
    // And the linker can drop or move each function and variable. clang refuses that with this option.
    if !arguments.mentions("-fembed-bitcode") {
        clang.add(["-ffunction-sections", "-fdata-sections"]);
    }
    let mut link = link::Link::new(arguments);
    for argument in &arguments.list {
        link.translate(argument, clang)?;
    }
    if !arguments.builds() {
        link.write_arguments(clang);
        return Ok(());
    }

    let embedded = driver.embedded.folder()?;
    if arguments.links() {
        tools::ELF_LINKER.find()?;
        // Class metadata is mostly pointers, whose relocations otherwise outweigh it threefold.
        if driver.packs_relocations {
            clang.add(["-Wl,-z,pack-relative-relocs"]);
        }
        link.write_link(&embedded, clang)?;
        support::add_for_native(arguments, clang)?;
        if arguments.gnustep {
            gnustep::link(&driver.embedded, arguments, clang)?;
        } else if !arguments.has("-static") {
            foundation::link_native(&driver.embedded, arguments, clang)?;
        }
    } else {
        link.write_arguments(clang);
    }
    clang.add_headers(&embedded);
    // After the user's own, since only the first can be precompiled.
    clang.add(["-include", "objrun/available.h"]);
    if arguments.gnustep {
        gnustep::add_headers(&embedded, clang)?;
    } else {
        foundation::add_headers(&embedded, clang);
    }
    Ok(())
}

/// Does what is left once the linker has written its output.
pub fn finish(arguments: &CommandLine, clang: &Clang) -> Result<()> {
    weak::mark(arguments.output(), &clang.weak_libraries)?;
    if let Some(file) = arguments.values("-dependency_info").last() {
        convert_dependencies(file, arguments.output().as_os_str())?;
    }
    clang.companions.copy(arguments.output())
}

/// Turns ld.lld's rules for make, which end with an empty one for each input, into the list that
/// Apple's linker writes: each entry is a kind and a C string.
fn convert_dependencies(file: &OsStr, output: &OsStr) -> Result<()> {
    const VERSION: u8 = 0;
    const INPUT: u8 = 0x10;
    const OUTPUT: u8 = 0x40;
    let mut list = [&[VERSION][..], b"objrun\0"].concat();
    for line in text_files::lines(file.as_ref())? {
        if let Some(name) = line.as_bytes().strip_suffix(b":") {
            list.push(INPUT);
            let mut bytes = name.iter().copied().peekable();
            while let Some(byte) = bytes.next() {
                let escapes =
                    |next: &u8| matches!((byte, next), (b'\\', b' ' | b'#') | (b'$', b'$'));
                list.push(bytes.next_if(escapes).unwrap_or(byte));
            }
            list.push(0);
        }
    }
    list.extend([&[OUTPUT], output.as_bytes(), b"\0"].concat());
    Ok(fs::write(file, list)?)
}

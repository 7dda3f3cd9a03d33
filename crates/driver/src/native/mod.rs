//! Translates a Mac's clang command into one that builds ELF, with Apple's Objective-C ABI.

mod archives;
mod companions;
mod link;
mod stack;

use anyhow::{Result, ensure};

use crate::arguments::Arguments;
use crate::{Clang, Driver, foundation, tools};

pub use companions::Companions;

pub fn complete(driver: &Driver, arguments: &Arguments, clang: &mut Clang) -> Result<()> {
    ensure!(
        arguments.is_x86_64_only(),
        "--native builds for x86-64 only"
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
    let mut link = link::Link::new(arguments);
    for argument in &arguments.list {
        link.translate(argument, clang)?;
    }
    if !arguments.builds() {
        link.write_arguments(clang);
        return Ok(());
    }

    let kit = driver.kit.folder()?;
    if arguments.links() {
        tools::ELF_LINKER.find()?;
        // Class metadata is mostly pointers, whose relocations otherwise outweigh it threefold.
        if driver.packs_relocations {
            clang.add(["-Wl,-z,pack-relative-relocs"]);
        }
        link.write_link(&kit, clang)?;
        foundation::link_native(&driver.kit, arguments, clang)?;
    } else {
        link.write_arguments(clang);
    }
    clang.add_headers(&kit);
    foundation::add_headers(&kit, clang)?;
    Ok(())
}

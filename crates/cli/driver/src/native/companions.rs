//! The shared libraries of objrun's own that a native image may need at run time.
//!
//! An image normally finds them where objrun keeps them. With `--standalone` it finds copies beside
//! itself, and so it does if they are kept in a temporary folder, whose name anyone may take later.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fs_err as fs;

use crate::arguments::{CommandLine, for_linker};
use crate::elf::{self, SharedObject};

#[derive(Default)]
pub struct Companions(Vec<PathBuf>);

impl Companions {
    /// The words that link `library`, if it is to be found beside the output.
    pub fn beside_output(
        &mut self,
        library: &Path,
        arguments: &CommandLine,
    ) -> Result<Option<Vec<OsString>>> {
        if !arguments.standalone && !library.starts_with(objrun_store::spare_root()) {
            return Ok(None);
        }
        self.0.push(library.to_owned());
        let words = SharedObject::read(library)?.link_by_name(library);
        Ok(Some([words, for_linker(["-rpath", "$ORIGIN"])].concat()))
    }

    /// Copies those that the linked file turned out to need.
    pub fn copy(&self, output: &Path) -> Result<()> {
        for library in &self.0 {
            let name = library.file_name().context("not a library's name")?;
            if elf::needs(output, name) {
                // A parallel build may be running a program that uses an earlier copy.
                let place = std::path::absolute(output)?.with_file_name(name);
                let copy = tempfile::NamedTempFile::new_in(place.with_file_name(""))?;
                fs::copy(library, &copy)?;
                fs::set_permissions(&copy, PermissionsExt::from_mode(0o755))?;
                copy.persist(place)?;
            }
        }
        Ok(())
    }
}

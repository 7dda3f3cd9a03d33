//! The files that objrun's executable carries: the runtime as libraries, and its headers.
//!
//! ```text
//! include/                  <objc/*.h>, <Block.h>, and Foundation's under frameworks/
//! lib/libFoundation.so      Foundation and CoreFoundation, with lib/objrun/foundation.txt, its symbols
//! lib/libobjc.so.4          the runtime, for native shared libraries and GCC-built programs
//! lib/objrun/runtime.o      the runtime, for native executables
//! lib/objrun/startup.o      and image.ld: part of every native image
//! lib/objrun/layer/         the sources of our layer over GNUstep Base, and layer.id, their hash
//! lib/objrun/recorder.so    preloaded into the tools of a cached build
//! lib/objrun/exports.txt    the runtime's symbols
//! lib/pkgconfig/objrun.pc
//! ```

use std::path::PathBuf;

use anyhow::Result;
use objrun_store::{Store, check_trusted};

pub struct EmbeddedFiles {
    /// The version and a hash of the contents, so that any two builds can live side by side.
    pub id: &'static str,
    /// The files, as a tar archive.
    pub archive: &'static [u8],
    /// Users' programs link to a release's files. A development build's are soon obsolete.
    pub is_release: bool,
}

impl EmbeddedFiles {
    /// The folder of the files: an installed prefix's, or else one that is unpacked on first need.
    pub fn folder(&self) -> Result<PathBuf> {
        if let Some(installed) = self.installed() {
            return Ok(installed);
        }
        self.store().obtain("runtime", self.id, |folder| {
            Ok(tar::Archive::new(self.archive).unpack(folder)?)
        })
    }

    /// Where to keep what users' programs link to.
    pub(crate) fn store(&self) -> Store {
        if self.is_release {
            Store::Data
        } else {
            Store::Cache
        }
    }

    fn installed(&self) -> Option<PathBuf> {
        let executable = std::env::current_exe().ok()?;
        let folder = executable
            .parent()?
            .parent()?
            .join("lib/objrun")
            .join(self.id);
        check_trusted(&folder).is_ok().then_some(folder)
    }
}

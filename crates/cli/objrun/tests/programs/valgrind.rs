//! Runs programs under valgrind, when `OBJRUN_TEST_VALGRIND` is set.
//!
//! Its reports go to files, where no redirection or expected failure of the test's can hide them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};

const ERROR: &str = "valgrind-error";

pub fn is_wanted() -> bool {
    env::var_os("OBJRUN_TEST_VALGRIND").is_some()
}

/// A folder with one report for each process.
pub struct Reports(PathBuf);

impl Reports {
    /// Beside the test's folder, whose files the test may list.
    pub fn new(test_folder: &Path) -> Result<Reports> {
        let folder = test_folder.with_added_extension("valgrind");
        crate::sandbox::empty_folder(&folder)?;
        Ok(Reports(folder))
    }

    /// The words that go before a program.
    pub fn command(&self) -> String {
        // By default valgrind would also replace an `operator new` of the program's own.
        format!(
            "valgrind --quiet --vgdb=no --soname-synonyms=somalloc=nouserintercepts \
             --error-markers={ERROR} --log-file={}/%p",
            self.0.display()
        )
    }

    pub fn check(&self) -> Result<()> {
        let reports = crate::entries(&self.0);
        ensure!(!reports.is_empty(), "nothing ran under valgrind");
        for path in reports {
            let report = String::from_utf8_lossy(&fs::read(path)?).into_owned();
            ensure!(!report.contains(ERROR), "\n{report}");
        }
        Ok(fs::remove_dir_all(&self.0)?)
    }
}

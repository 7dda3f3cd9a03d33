//! The folder in which everything is built and run. A build is repeated only when its command or
//! one of its inputs has changed. One benchmark at a time holds the folder's lock.

use anyhow::{Context, Result, ensure};
use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

pub struct Workshop {
    root: PathBuf,
    _lock: std::fs::File,
}

impl Workshop {
    pub fn open(root: &Path) -> Result<Self> {
        fs_err::create_dir_all(root)?;
        let lock = std::fs::File::create(root.join("lock"))?;
        lock.lock()?;
        let workshop = Self {
            root: fs_err::canonicalize(root)?,
            _lock: lock,
        };
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("sources");
        workshop.copy_in(&sources, Path::new("sources"))?;
        Ok(workshop)
    }

    fn copy_in(&self, from: &Path, to: &Path) -> Result<()> {
        if from.is_file() {
            return self.write(to, fs_err::read(from)?);
        }
        fs_err::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            self.copy_in(&from.join(&name), &to.join(&name))
        })
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.join(relative)
    }

    /// The path of a file that is about to be written, once its folder exists.
    fn prepare(&self, relative: impl AsRef<Path>) -> Result<PathBuf> {
        let path = self.path(relative);
        fs_err::create_dir_all(path.parent().unwrap_or(&self.root))?;
        Ok(path)
    }

    /// Writes a file, unless it already has these contents.
    pub fn write(&self, relative: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.prepare(relative)?;
        if !fs_err::read(&path).is_ok_and(|old| old == contents.as_ref()) {
            fs_err::write(path, contents)?;
        }
        Ok(())
    }

    /// Copies an executable here, as installing it would. The kernel caches a file that a linker
    /// has just written in small pieces, which makes it slower to start than it will ever be again.
    pub fn install(&self, executable: &Path) -> Result<PathBuf> {
        let copy = self.path("bin/objrun");
        self.write(&copy, fs_err::read(executable)?)?;
        fs_err::set_permissions(&copy, fs_err::metadata(executable)?.permissions())?;
        Ok(copy)
    }

    /// A command that runs here, with a cache of its own, and without cargo's library path, which
    /// would slow every launch.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env("XDG_CACHE_HOME", self.path("cache"))
            .env_remove("LD_LIBRARY_PATH")
            .stdin(Stdio::null());
        command
    }

    /// Makes `output` by running `command` with `-o output`, unless it is up to date.
    pub fn build<P: AsRef<Path>>(
        &self,
        output: &str,
        mut command: Command,
        inputs: impl IntoIterator<Item = P>,
    ) -> Result<PathBuf> {
        let mut stamp = format!("{:?}\n", command.get_args());
        for input in inputs {
            let metadata = fs_err::metadata(self.path(input))?;
            writeln!(stamp, "{} {:?}", metadata.len(), metadata.modified()?)?;
        }
        let path = self.prepare(output)?;
        let stamp_path = self.path(format!("{output}.stamp"));
        if !path.exists() || !fs_err::read_to_string(&stamp_path).is_ok_and(|old| old == stamp) {
            let status = (command.args(["-o", output]).status())
                .with_context(|| format!("cannot run {:?}", command.get_program()))?;
            ensure!(status.success(), "{command:?} failed");
            fs_err::write(stamp_path, stamp)?;
        }
        Ok(path)
    }
}

/// Waits until a program is old enough for objrun to store its launch closure.
pub fn let_settle(program: &Path) -> Result<()> {
    let settled = fs_err::metadata(program)?.modified()? + Duration::from_secs(3);
    std::thread::sleep(
        settled
            .duration_since(SystemTime::now())
            .unwrap_or_default(),
    );
    Ok(())
}

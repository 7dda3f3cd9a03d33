//! Runs clang, or runs the jobs that it would so that some of them can be changed.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result};
use fs_err as fs;

use crate::arguments::{CommandLine, join, text_files};
use crate::native::Companions;
use crate::native::weak::WeakLibrary;
use crate::tools;

/// In bytes. Linux always allows a command of 128 KiB, environment included.
const LONGEST_COMMAND: usize = 64 << 10;

/// Options that clang's driver acts on as it runs its jobs, and not as it lists them.
const DRIVERS_OWN: [&str; 3] = ["-v", "-MJ", "-gen-cdb-fragment-path"];

/// A clang command being put together.
pub struct Clang {
    pub command: Command,
    pub companions: Companions,
    pub weak_libraries: Vec<WeakLibrary>,
    /// Takes the place of standard error.
    pub messages: Option<std::fs::File>,
    scratch: Option<tempfile::TempDir>,
}

impl Clang {
    pub fn new() -> Result<Clang> {
        Ok(Clang {
            command: Command::new(tools::CLANG.find()?),
            companions: Companions::default(),
            weak_libraries: Vec::new(),
            messages: None,
            scratch: None,
        })
    }

    /// Adds arguments of ours, which clang must not warn about when a job has no use for them.
    pub fn add(&mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) {
        self.command.arg("--start-no-unused-arguments");
        self.command.args(words);
        self.command.arg("--end-no-unused-arguments");
    }

    /// Adds our headers. They come after the user's, and before any others that the driver adds.
    pub fn add_headers(&mut self, embedded: &Path) {
        self.add(["-isystem".as_ref(), embedded.join("include").as_os_str()]);
    }

    /// A folder that lasts until clang has finished.
    pub fn scratch(&mut self) -> Result<PathBuf> {
        let folder = match self.scratch.take() {
            Some(folder) => folder,
            None => tempfile::tempdir()?,
        };
        Ok(self.scratch.insert(folder).path().to_owned())
    }

    /// The command so far, with more words.
    pub fn with(&mut self, more: &[&OsStr]) -> Result<Command> {
        let words = self.command.get_args().chain(more.iter().copied());
        let words: Vec<_> = [self.command.get_program()]
            .into_iter()
            .chain(words)
            .map(OsString::from)
            .collect();
        command(&words, || self.scratch())
    }

    pub fn run(&mut self) -> Result<ExitStatus> {
        let command = self.with(&[])?;
        self.wait_for(command)
    }

    /// Hands each job to `run`. As in clang, every source is compiled, but nothing else runs after
    /// a failure.
    pub fn run_jobs(
        &mut self,
        arguments: &CommandLine,
        run: impl Fn(Job, &mut Clang) -> Result<ExitStatus>,
    ) -> Result<ExitStatus> {
        // If clang has any fault to find, a plain run says so best.
        let Some((jobs, warnings)) = self.list_jobs()? else {
            return self.run();
        };
        if DRIVERS_OWN.iter().any(|option| arguments.mentions(option)) {
            let driver = self.with(&["-fdriver-only".as_ref()])?;
            self.wait_for(driver)?;
        } else if let Some(file) = &mut self.messages {
            file.write_all(&warnings)?;
        } else {
            std::io::stderr().write_all(&warnings)?;
        }
        let mut failure = None;
        for job in jobs {
            if failure.is_none() || job.source_language().is_some() {
                let status = run(job, self)?;
                failure = failure.or(Some(status).filter(|status| !status.success()));
            }
        }
        Ok(failure.unwrap_or_default())
    }

    /// What clang would run, with its temporary files in the scratch folder, and its warnings.
    fn list_jobs(&mut self) -> Result<Option<(Vec<Job>, Vec<u8>)>> {
        let mut listing = self.with(&["-###".as_ref()])?;
        listing.env("TMPDIR", self.scratch()?).stdin(Stdio::null());
        let output = listing.output().context("cannot run clang")?;
        let (mut jobs, mut warnings, mut job) = (Vec::new(), Vec::new(), Vec::new());
        for line in output.stderr.split_inclusive(|&byte| byte == b'\n') {
            if !job.is_empty() || line.starts_with(b" \"") {
                // A line may end inside quotes.
                job.extend(line);
                if let Some(words) = shlex::bytes::split(&job) {
                    jobs.push(Job(words.into_iter().map(OsString::from_vec).collect()));
                    job.clear();
                }
            } else if String::from_utf8_lossy(line).contains("warning: ") {
                warnings.extend(line);
            }
        }
        Ok((output.status.success() && !jobs.is_empty()).then_some((jobs, warnings)))
    }

    fn wait_for(&mut self, mut command: Command) -> Result<ExitStatus> {
        if let Some(file) = &self.messages {
            command.stderr(file.try_clone()?);
        }
        let status = command.status();
        status.with_context(|| format!("cannot run {}", command.get_program().display()))
    }
}

/// A command for a program and its arguments. If they are too many, all but the first, which may
/// choose what the program is to do, go into a response file.
pub fn command(words: &[OsString], scratch: impl FnOnce() -> Result<PathBuf>) -> Result<Command> {
    let mut command = Command::new(&words[0]);
    if words.len() < 3 || words.iter().map(|word| word.len() + 9).sum::<usize>() < LONGEST_COMMAND {
        command.args(&words[1..]);
    } else {
        let (_, file) = tempfile::NamedTempFile::new_in(scratch()?)?.keep()?;
        let text = text_files::response_file(words[2..].iter().map(OsString::as_os_str));
        fs::write(&file, text)?;
        command.args([&words[1], &join(["@".as_ref(), file.as_ref()])]);
    }
    Ok(command)
}

/// A program and its arguments.
#[derive(Clone)]
pub struct Job(pub Vec<OsString>);

impl Job {
    /// A compiler job ends in `-x LANGUAGE FILE`.
    pub fn source_language(&self) -> Option<&str> {
        match &self.0[..] {
            [_, mode, .., x, language, _] if mode == "-cc1" && x == "-x" => language.to_str(),
            _ => None,
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.position(&[word]).is_some()
    }

    fn position(&self, words: &[&str]) -> Option<usize> {
        let is_wanted = |word: &OsString| words.iter().any(|each| word == each);
        self.0.iter().rposition(is_wanted)
    }

    /// Splits a compiler job that makes code in two: one that leaves LLVM assembly in `code`, and
    /// one that goes on from there. Only the first reports on the source.
    pub fn split_at(&self, code: &Path) -> Option<(Job, Job)> {
        self.source_language()?;
        let action = self.position(&["-emit-obj", "-S", "-emit-llvm-bc"])?;
        let (mut first, mut second) = (self.clone(), self.clone());
        first.0[action] = "-emit-llvm".into();
        first.0[self.position(&["-o"])? + 1] = code.into();
        second
            .0
            .splice(self.0.len() - 2.., ["ir".into(), code.into()]);
        for report in ["-serialize-diagnostic-file", "-header-include-file"] {
            if let Some(place) = second.position(&[report]) {
                second.0.drain(place..place + 2);
            }
        }
        Some((first, second))
    }

    pub fn run(&self, clang: &mut Clang) -> Result<ExitStatus> {
        let command = command(&self.0, || clang.scratch())?;
        clang.wait_for(command)
    }
}

//! The folder and the environment in which one variant of a test is built and run.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use crate::valgrind::{self, Reports};
use crate::variant::Variant;
use crate::{OBJRUN, Test, root};

/// Variables of the harness's own that would change what a test does.
const WITHHELD: [&str; 6] = [
    "OBJC_",
    "DYLD_",
    "LD_",
    "SDKROOT",
    "MACOSX_",
    "CARGO_MAKEFLAGS",
];

pub struct Sandbox<'a> {
    test: &'a Test,
    variant: Variant,
    timeout: Duration,
    pub folder: PathBuf,
    reports: Option<Reports>,
}

impl<'a> Sandbox<'a> {
    pub fn new(test: &'a Test, label: &str, variant: Variant, timeout: Duration) -> Result<Self> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join(&test.name)
            .join(label);
        empty_folder(&folder)?;
        let contents = if test.path.is_dir() {
            test.path.join(".")
        } else {
            test.path.clone()
        };
        let copied = Command::new("cp")
            .arg("-R")
            .arg(contents)
            .arg(&folder)
            .status()?;
        ensure!(copied.success(), "cannot copy {}", test.path.display());
        let (reports, timeout) = match valgrind::is_wanted() {
            true => (Some(Reports::new(&folder)?), timeout * 10),
            false => (None, timeout),
        };
        Ok(Sandbox {
            test,
            variant,
            timeout,
            folder,
            reports,
        })
    }

    /// Does the work, and keeps the folder only if it fails.
    pub fn conclude(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        work()
            .and_then(|()| self.reports.iter().try_for_each(Reports::check))
            .with_context(|| format!("in {}", self.folder.display()))?;
        Ok(fs::remove_dir_all(&self.folder)?)
    }

    /// Runs build steps, with `flags` added to `$CC`.
    pub fn build(&self, steps: &[String], flags: &str) -> Result<()> {
        let compiler = [("CC".to_owned(), self.variant.compiler() + flags)];
        steps
            .iter()
            .try_for_each(|step| self.succeed(step, &compiler).map(drop))
    }

    /// Runs a command that must succeed, and returns its standard output.
    pub fn succeed(&self, command: &str, variables: &[(String, String)]) -> Result<Vec<u8>> {
        let output = self.run(command, variables)?;
        ensure!(
            output.status.success(),
            "`{command}`: {}\n{}",
            output.status,
            transcript(&output)
        );
        Ok(output.stdout)
    }

    pub fn run<'v>(
        &self,
        command: &str,
        variables: impl IntoIterator<Item = &'v (String, String)>,
    ) -> Result<Output> {
        // bash exports the variables, so that those of the dynamic linker do not act on bash itself.
        let exports: String = (variables.into_iter())
            .map(|(name, value)| format!("export {name}='{}'; ", value.replace('\'', r"'\''")))
            .collect();
        let mut shell = self.shell()?;
        let child = shell
            .arg(format!("ulimit -c 0; {exports}{command}"))
            .spawn()?;
        let group = Pid::from_raw(child.id() as i32);
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(child.wait_with_output()));
        if let Ok(output) = receiver.recv_timeout(self.timeout) {
            return Ok(output?);
        }
        killpg(group, Signal::SIGKILL)?;
        let output = receiver.recv_timeout(self.timeout)??;
        bail!(
            "`{command}` took over {:?}\n{}",
            self.timeout,
            transcript(&output)
        )
    }

    fn shell(&self) -> Result<Command> {
        let objrun = Path::new(OBJRUN).parent().context("objrun has no folder")?;
        let path = env::var_os("PATH").unwrap_or_default();
        let area = self.test.path.parent().context("the test has no area")?;
        let runner = match &self.reports {
            Some(reports) => format!("{} {}", reports.command(), self.variant.runner()),
            None => self.variant.runner().to_owned(),
        };
        let mut shell = Command::new("bash");
        for (name, _) in env::vars_os() {
            if WITHHELD
                .iter()
                .any(|prefix| name.to_string_lossy().starts_with(prefix))
            {
                shell.env_remove(name);
            }
        }
        shell
            .args(["-o", "pipefail", "-c"])
            .current_dir(&self.folder)
            .env(
                "PATH",
                env::join_paths(
                    [objrun.to_owned()]
                        .into_iter()
                        .chain(env::split_paths(&path)),
                )?,
            )
            .env("CPATH", env::join_paths([area, &root().join("tests")])?)
            .env("CC", self.variant.compiler())
            .env("AR", "objrun ar")
            .env("RUN", runner)
            .env("SOURCE", self.test.source.file_name().unwrap_or_default())
            .env("VARIANT", self.variant.name())
            .env("ROOT", root())
            .envs(cfg!(debug_assertions).then_some(("DEBUG_BUILD", "1")))
            .env("OBJRUN_BACKTRACE", "0")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(0);
        Ok(shell)
    }
}

pub fn empty_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

fn transcript(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr[..]].concat()).into_owned()
}

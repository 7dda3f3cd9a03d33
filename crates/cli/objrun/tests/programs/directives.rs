//! Reads the comments in which a test states its build and its expectations.

use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;

use crate::expected::Expected;
use crate::valgrind;
use crate::variant::{self, Variant};

/// After the comment's opening: the variants that it is for, its kind and its text.
const COMMENT: &str = r"(?:\[([\w -]+)\])?(>|2>|#)(?: (.*)|)$";
static C_COMMENT: LazyLock<Regex> = LazyLock::new(|| comment("//"));
static SHELL_COMMENT: LazyLock<Regex> = LazyLock::new(|| comment("#"));

fn comment(opening: &str) -> Regex {
    Regex::new(&format!(r"(?:^|[\s;{{}}]){opening}{COMMENT}")).expect("the pattern is valid")
}

/// What one variant of a test does.
#[derive(Clone, Default)]
pub struct Script {
    pub applies: bool,
    /// Commands that fail on a machine which cannot run the test.
    pub needs: Vec<String>,
    pub builds: Vec<String>,
    pub variables: Vec<(String, String)>,
    pub runs: Vec<Run>,
    pub timeout: Duration,
    /// The program whose launch `explain` must predict.
    pub explained: Option<String>,
}

#[derive(Clone, Default)]
pub struct Run {
    pub command: String,
    pub variables: Vec<(String, String)>,
    pub expected: Expected,
}

impl Script {
    pub fn parse(source: &str, is_shell: bool, variant: Variant) -> Result<Script> {
        let mut reader = Reader {
            variant,
            flags: String::new(),
            explains: true,
            excluded: false,
            script: Script {
                applies: variant == Variant::Chained || !is_shell && variant != Variant::Gnustep,
                runs: vec![Run::default()],
                timeout: Duration::from_secs(60),
                ..Script::default()
            },
        };
        let comment = if is_shell { &SHELL_COMMENT } else { &C_COMMENT };
        let opening = if is_shell { "#" } else { "//" };
        for (line, number) in source
            .lines()
            .zip(1..)
            .filter(|(line, _)| line.contains(opening))
        {
            // Most lines have no directive, and the pattern is slow to find that out.
            let start = line.find(opening).unwrap_or_default().saturating_sub(1);
            let line = &line[line.floor_char_boundary(start)..];
            if line.matches(['>', '#']).count() > usize::from(is_shell)
                && let Some(parts) = comment.captures(line)
            {
                let part = |index| parts.get(index).map(|part| part.as_str());
                let read = reader.read(part(1), &parts[2], part(3).unwrap_or_default());
                read.with_context(|| format!("line {number}"))?;
            }
        }
        let mut script = reader.finish(is_shell);
        if valgrind::is_wanted() {
            // Only what starts with `$RUN` is checked.
            let mut texts = script.runs.iter().map(|run| run.command.as_str());
            script.applies &= source.contains("$RUN") || texts.any(|text| text.contains("$RUN"));
            script.explained = None;
        }
        Ok(script)
    }
}

struct Reader {
    variant: Variant,
    script: Script,
    flags: String,
    explains: bool,
    excluded: bool,
}

impl Reader {
    fn read(&mut self, variants: Option<&str>, kind: &str, text: &str) -> Result<()> {
        if !variants.map_or(Ok(true), |names| self.is_among(names))? {
            return Ok(());
        }
        match kind {
            ">" => self.run().expected.stdout.push(text.to_owned()),
            "2>" => self.run().expected.stderr.push(text.to_owned()),
            _ => {
                let (name, value) = text.split_once(':').context("a directive has a colon")?;
                self.directive(name, value.trim())?;
            }
        }
        Ok(())
    }

    fn directive(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "variants" => self.script.applies = self.is_among(value)?,
            "needs" => self.script.needs.push(value.to_owned()),
            "flags" => self.flags += &format!(" {value}"),
            "build" => self.script.builds.push(value.to_owned()),
            "run" => {
                if !self.run().command.is_empty() {
                    self.script.runs.push(Run::default());
                }
                self.run().command = value.to_owned();
            }
            "env" => {
                let (name, value) = value.split_once('=').context("env takes NAME=value")?;
                let variable = (name.to_owned(), value.to_owned());
                if self.run().command.is_empty() {
                    self.script.variables.push(variable);
                } else {
                    self.run().variables.push(variable);
                }
            }
            "exit" => self.run().expected.status = value.parse()?,
            "signal" => self.run().expected.signal = Some(value.parse()?),
            "timeout" => self.script.timeout = Duration::from_secs(value.parse()?),
            "explain" => self.script.explained = Some(value.to_owned()),
            "no-explain" => self.explains = false,
            "no-valgrind" => self.excluded |= valgrind::is_wanted(),
            "large" => self.excluded |= std::env::var_os("OBJRUN_TEST_LARGE").is_none(),
            "no-ld64" => self.excluded |= variant::apple_linker().is_some(),
            _ => bail!("there is no directive `{name}`"),
        }
        Ok(())
    }

    fn run(&mut self) -> &mut Run {
        self.script.runs.last_mut().expect("there is always a run")
    }

    fn is_among(&self, names: &str) -> Result<bool> {
        for name in names.split_whitespace() {
            ensure!(
                Variant::ALL.iter().any(|v| v.is_called(name)),
                "there is no variant `{name}`"
            );
        }
        Ok(names
            .split_whitespace()
            .any(|name| self.variant.is_called(name)))
    }

    /// Fills in the defaults.
    fn finish(self, is_shell: bool) -> Script {
        let mut script = self.script;
        let wrong_linker = self.variant.is_native() && variant::apple_linker().is_some();
        script.applies &= !self.excluded && !wrong_linker;
        if script.builds.is_empty() && !is_shell {
            script
                .builds
                .push(format!("$CC $SOURCE{} -o main", self.flags));
        }
        if script.runs[0].command.is_empty() {
            let default = if is_shell {
                "bash -euo pipefail $SOURCE"
            } else {
                "$RUN ./main"
            };
            script.runs[0].command = default.to_owned();
        }
        if script
            .builds
            .iter()
            .any(|step| step.contains("-dynamiclib"))
        {
            script.explained.get_or_insert_with(|| "main".to_owned());
        }
        script
            .explained
            .take_if(|_| !self.explains || self.variant != Variant::Chained);
        script
    }
}

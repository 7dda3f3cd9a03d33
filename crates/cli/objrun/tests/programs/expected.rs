//! Compares what a run did with what the test expects.

use std::os::unix::process::ExitStatusExt;
use std::process::Output;

use anyhow::{Result, ensure};
use nix::sys::signal::Signal;
use regex_lite::{Regex, escape};

#[derive(Clone, Default)]
pub struct Expected {
    pub stdout: Vec<String>,
    pub stderr: Vec<String>,
    pub status: i32,
    pub signal: Option<Signal>,
}

impl Expected {
    pub fn check(&self, output: &Output) -> Result<()> {
        let mut faults = Vec::new();
        match self.signal {
            Some(signal) if output.status.signal() != Some(signal as i32) => {
                faults.push(format!("expected {signal}, got {}", output.status));
            }
            None if output.status.code() != Some(self.status) => {
                faults.push(format!(
                    "expected exit status {}, got {}",
                    self.status, output.status
                ));
            }
            _ => {}
        }
        let streams = [
            ("stdout", &self.stdout, &output.stdout),
            ("stderr", &self.stderr, &output.stderr),
        ];
        for (stream, expected, actual) in streams {
            let actual = String::from_utf8_lossy(actual);
            let lines: Vec<&str> = actual.split_terminator('\n').collect();
            if let Some(difference) = first_difference(expected, &lines)? {
                faults.push(format!(
                    "{stream}: {difference}\n--- all of {stream}:\n{actual}"
                ));
            }
        }
        ensure!(faults.is_empty(), "\n{}", faults.join("\n"));
        Ok(())
    }
}

fn first_difference(expected: &[String], lines: &[&str]) -> Result<Option<String>> {
    // Each place in the output that the patterns so far can have led to, in ascending order.
    let mut places = vec![0];
    let found_at = |place: usize| match lines.get(place) {
        Some(line) => format!("line {} is {line:?}", place + 1),
        None => "the output ends".to_owned(),
    };
    for pattern in expected {
        let first = places[0];
        if pattern == "..." {
            places = (first..=lines.len()).collect();
            continue;
        }
        let regex = pattern
            .contains("{{")
            .then(|| compile(pattern))
            .transpose()?;
        let matches = |line: &&str| {
            regex
                .as_ref()
                .map_or(line == pattern, |regex| regex.is_match(line))
        };
        places.retain(|&place| lines.get(place).is_some_and(matches));
        places.iter_mut().for_each(|place| *place += 1);
        if places.is_empty() {
            return Ok(Some(format!(
                "expected {pattern:?}, but {}",
                found_at(first)
            )));
        }
    }
    let end = places[places.len() - 1];
    Ok((end < lines.len()).then(|| format!("expected no more, but {}", found_at(end))))
}

fn compile(pattern: &str) -> Result<Regex> {
    let mut regex = String::from("^");
    let mut rest = pattern;
    while let Some((literal, opened)) = rest.split_once("{{")
        && let Some(end) = opened.find("}}")
    {
        // In `{{x{2}}}`, the last two braces are the ones that close.
        let end = end
            + opened[end..]
                .bytes()
                .take_while(|&byte| byte == b'}')
                .count()
            - 2;
        regex += &format!("{}(?:{})", escape(literal), &opened[..end]);
        rest = &opened[end + 2..];
    }
    Ok(Regex::new(&format!("{regex}{}$", escape(rest)))?)
}

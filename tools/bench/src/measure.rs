//! Timing whole processes. Contenders take turns, so that a busy moment hurts all of them, and
//! each keeps its least time.

use anyhow::{Context, Result, ensure};
use std::io;
use std::process::{Command, Stdio};
use std::time::Instant;

#[derive(Clone, Copy)]
pub struct Cost {
    pub wall_ms: f64,
    pub cpu_ms: f64,
    /// The kernel counts this benchmark's own memory too, so it is right only for large processes.
    pub peak_mb: f64,
}

impl Cost {
    pub const UNMEASURED: Self = Self {
        wall_ms: f64::INFINITY,
        cpu_ms: f64::INFINITY,
        peak_mb: f64::INFINITY,
    };

    pub fn least(self, other: Self) -> Self {
        Self {
            wall_ms: self.wall_ms.min(other.wall_ms),
            cpu_ms: self.cpu_ms.min(other.cpu_ms),
            peak_mb: self.peak_mb.min(other.peak_mb),
        }
    }
}

/// Runs a command that must succeed, and returns what it prints.
pub fn output(command: &mut Command) -> Result<String> {
    let output = (command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .output())
    .with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(
        output.status.success(),
        "{command:?} ended with {}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

pub fn time(command: &mut Command) -> Result<Cost> {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let child = command.spawn()?.id() as libc::pid_t;
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals, and nothing else waits for this child.
    let waited = unsafe { libc::wait4(child, &mut status, 0, &mut usage) };
    let wall_ms = start.elapsed().as_secs_f64() * 1e3;
    ensure!(waited == child, io::Error::last_os_error());
    ensure!(status == 0, "{command:?} failed");
    let ms = |time: libc::timeval| time.tv_sec as f64 * 1e3 + time.tv_usec as f64 / 1e3;
    Ok(Cost {
        wall_ms,
        cpu_ms: ms(usage.ru_utime) + ms(usage.ru_stime),
        peak_mb: usage.ru_maxrss as f64 / 1024.0,
    })
}

pub fn take_turns(commands: &mut [Command], rounds: u32) -> Result<Vec<Cost>> {
    let mut costs = vec![Cost::UNMEASURED; commands.len()];
    for _ in 0..rounds {
        for (command, cost) in commands.iter_mut().zip(&mut costs) {
            *cost = cost.least(time(command)?);
        }
    }
    Ok(costs)
}

/// Checks that the commands all print the same, then times them.
pub fn race(commands: &mut [Command], rounds: u32) -> Result<Vec<Cost>> {
    let mut expected = None;
    for command in commands.iter_mut() {
        let printed = output(command)?;
        ensure!(
            *expected.get_or_insert_with(|| printed.clone()) == printed,
            "{command:?} printed something else than the first contender"
        );
    }
    take_turns(commands, rounds)
}

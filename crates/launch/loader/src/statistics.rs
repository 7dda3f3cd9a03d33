//! Times the phases of a launch, for `--trace` and `DYLD_PRINT_STATISTICS`.
//!
//! Only the launching thread keeps totals, so there are no locks.

use std::cell::RefCell;
use std::time::{Duration, Instant, SystemTime};

use objrun_image::{Lazy, Value};

use crate::error::log;
use crate::options::options;
use crate::process::Process;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Planning,
    Mapping,
    Closure,
    Symbols,
    Fixups,
    Objc,
    Initializers,
}

#[derive(Default)]
struct Totals {
    /// Each timer's own time, without that of the timers inside it.
    spent: Vec<(Phase, String, Duration)>,
    sum: Duration,
    is_reported: bool,
}

thread_local! {
    static TOTALS: RefCell<Totals> = RefCell::default();
}

pub struct Timer {
    /// With the sum of all phases when it started.
    running: Option<(Phase, String, Instant, Duration)>,
    _span: objrun_trace::Span,
}

/// Times the scope that holds the result.
pub fn time(phase: Phase, name: impl Fn() -> String) -> Timer {
    let sum = is_wanted()
        .then(|| {
            TOTALS
                .try_with(|totals| {
                    Some(totals.borrow())
                        .filter(|totals| !totals.is_reported)
                        .map(|totals| totals.sum)
                })
                .ok()?
        })
        .flatten();
    let category = if phase == Phase::Initializers {
        "image"
    } else {
        "dyld"
    };
    Timer {
        running: sum.map(|sum| (phase, name(), Instant::now(), sum)),
        _span: objrun_trace::span(category, name),
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        if let Some((phase, name, started, sum_before)) = self.running.take() {
            TOTALS.with_borrow_mut(|totals| {
                let own = started.elapsed().saturating_sub(totals.sum - sum_before);
                totals.sum += own;
                totals.spent.push((phase, name, own));
            });
        }
    }
}

fn is_wanted() -> bool {
    options().print_statistics || options().print_statistics_details
}

pub fn report(process: &Process, began: SystemTime, closure: impl std::fmt::Display) {
    if !is_wanted() {
        return;
    }
    let Totals { mut spent, sum, .. } = TOTALS.replace(Totals {
        is_reported: true,
        ..Totals::default()
    });
    let total = began.elapsed().unwrap_or_default().max(sum);
    let line = |label: &str, time: Duration| {
        log(format_args!(
            "{label}: {:6.2} milliseconds ({:.1}%)",
            time.as_secs_f64() * 1e3,
            time.div_duration_f64(total) * 1e2
        ));
    };
    spent.sort_unstable_by_key(|(_, _, time)| std::cmp::Reverse(*time));
    let within = |phases: &[Phase]| {
        spent
            .iter()
            .filter(|(phase, ..)| phases.contains(phase))
            .map(|(.., time)| time)
            .sum()
    };
    let slowest = || {
        spent
            .iter()
            .filter(|(phase, ..)| *phase == Phase::Initializers)
            .take(5)
    };

    if options().print_statistics {
        line("Total pre-main time", total);
        line(
            "         dylib loading time",
            within(&[Phase::Planning, Phase::Mapping]),
        );
        line(
            "        rebase/binding time",
            within(&[Phase::Closure, Phase::Symbols, Phase::Fixups]),
        );
        line("            ObjC setup time", within(&[Phase::Objc]));
        line(
            "           initializer time",
            within(&[Phase::Initializers]),
        );
        log(format_args!("           slowest initializers :"));
        slowest().for_each(|(_, name, time)| line(&format!("{name:>30} "), *time));
    }
    if options().print_statistics_details {
        line("  total time", total);
        log_counts(process);
        for (label, phase) in [
            ("finding images", Phase::Planning),
            ("mapping images", Phase::Mapping),
            ("reading and writing the closure", Phase::Closure),
            ("finding symbols", Phase::Symbols),
            ("rebasing and binding", Phase::Fixups),
            ("in ObjC map_images", Phase::Objc),
            ("in initializers and ObjC +load", Phase::Initializers),
        ] {
            line(&format!("  total time {label}"), within(&[phase]));
        }
    }
    log(format_args!("{:>27}: {closure}", "launch closure"));
}

fn log_counts(process: &Process) {
    let files: Vec<_> = process.images().filter_map(|it| it.image()).collect();
    let (images, mut rebases, mut binds) = (process.images().count(), 0, 0);
    for image in &files {
        let _ = image.for_each_fixup(Lazy::Skip, |fixup| match fixup.value {
            Value::Rebase(_) => rebases += 1,
            Value::Bind { .. } => binds += 1,
        });
    }
    let built_in = images - files.len();
    log(format_args!(
        "  total images loaded: {images} ({built_in} built into objrun)"
    ));
    log(format_args!(
        "  total segments mapped: {}",
        files
            .iter()
            .flat_map(|image| &image.segments)
            .filter(|segment| segment.is_mapped())
            .count()
    ));
    log(format_args!(
        "  total rebase fixups: {rebases}\n  total binding fixups: {binds}"
    ));
}

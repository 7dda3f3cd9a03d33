//! Times a launch, as a Chrome trace that Perfetto opens.
//!
//! Events gather in memory, so the program sees no open file of ours. [`flush`] writes them all,
//! and runs at `exit`. The one lock is a leaf, and the child of a `fork` never takes it.

use std::ffi::CStr;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, fs, io, process};

use objrun_locks::{Mutex, Rank};

/// Carries `--trace FILE` to a native program's libobjc.
pub const VARIABLE: &CStr = c"OBJRUN_TRACE";

/// The process being traced, or 0.
static TRACED: AtomicU32 = AtomicU32::new(0);
static TRACE: Mutex<Option<Trace>> = Mutex::new(Rank::Leaf, None);

struct Trace {
    file: PathBuf,
    began: Instant,
    events: Vec<Event>,
}

struct Event {
    category: &'static str,
    name: String,
    thread: i32,
    start: Duration,
    end: Option<Duration>,
}

/// Turns tracing on. Fails now, not at exit, if `file` cannot be written.
pub fn start(file: &Path) -> io::Result<()> {
    // The program may change directory.
    let file = std::path::absolute(file)?;
    let trace = Trace {
        file,
        began: Instant::now(),
        events: Vec::new(),
    };
    trace.write()?;
    *TRACE.lock() = Some(trace);
    TRACED.store(process::id(), Relaxed);
    // SAFETY: `flush` takes no arguments and lives as long as the library that registers it.
    unsafe { libc::atexit(flush) };
    Ok(())
}

/// Turns tracing on if [`VARIABLE`] names a file, and hides the variable from the program.
///
/// # Safety
/// No other thread may be using the environment.
pub unsafe fn start_from_environment() {
    let name = VARIABLE.to_str().unwrap_or_default();
    let Some(file) = env::var_os(name) else {
        return;
    };
    // SAFETY: the caller has the environment to itself, and `getauxval` only reads.
    let is_setuid = unsafe {
        env::remove_var(name);
        libc::getauxval(libc::AT_SECURE) != 0
    };
    if !is_setuid && let Err(error) = start(file.as_ref()) {
        report(file.as_ref(), &error);
    }
}

/// Times the scope that holds the result. When tracing is off, `name` is not called.
#[inline]
pub fn span(category: &'static str, name: impl FnOnce() -> String) -> Span {
    Span(if TRACED.load(Relaxed) == 0 {
        None
    } else {
        begin(category, name())
    })
}

/// An event that ends when this is dropped.
#[must_use]
pub struct Span(Option<usize>);

impl Drop for Span {
    #[inline]
    fn drop(&mut self) {
        if let Some(index) = self.0 {
            end(index);
        }
    }
}

/// Writes every event so far. One that is still running ends now.
pub extern "C" fn flush() {
    with_trace(|trace| {
        trace
            .write()
            .unwrap_or_else(|error| report(&trace.file, &error))
    });
}

#[cold]
fn begin(category: &'static str, name: String) -> Option<usize> {
    with_trace(|trace| {
        // SAFETY: `gettid` has no preconditions.
        let thread = unsafe { libc::gettid() };
        trace.events.push(Event {
            category,
            name,
            thread,
            start: trace.began.elapsed(),
            end: None,
        });
        trace.events.len() - 1
    })
}

#[cold]
fn end(index: usize) {
    with_trace(|trace| trace.events[index].end = Some(trace.began.elapsed()));
}

fn with_trace<T>(action: impl FnOnce(&mut Trace) -> T) -> Option<T> {
    let traced = TRACED.load(Relaxed);
    if traced == 0 || traced != process::id() {
        return None;
    }
    TRACE.lock().as_mut().map(action)
}

fn report(file: &Path, error: &io::Error) {
    eprintln!("objrun: cannot write the trace {}: {error}", file.display());
}

impl Trace {
    fn write(&self) -> io::Result<()> {
        let (now, pid) = (self.began.elapsed(), process::id());
        let microseconds = |time: Duration| time.as_nanos() as f64 / 1e3;
        let mut json = String::from(r#"{"displayTimeUnit":"ns","traceEvents":["#);
        for (index, event) in self.events.iter().enumerate() {
            let _ = write!(
                json,
                "{}\n{{\"ph\":\"X\",\"cat\":{},\"name\":{},\"pid\":{pid},\"tid\":{},\"ts\":{},\"dur\":{}}}",
                if index == 0 { "" } else { "," },
                serde_json::to_string(event.category)?,
                serde_json::to_string(&event.name)?,
                event.thread,
                microseconds(event.start),
                microseconds(event.end.unwrap_or(now) - event.start),
            );
        }
        fs::write(&self.file, json + "\n]}\n")
    }
}

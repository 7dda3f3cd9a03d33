//! `<os/log.h>` and `<os/signpost.h>`.
//!
//! A Mac sends these messages to the unified log, where a user of the program does not see them.
//! It keeps errors and faults for later, and with no such log those go to standard error.
//! `OS_ACTIVITY_DT_MODE` sends all of them there, as on a Mac, and `OS_ACTIVITY_MODE=disable` none.

use std::ffi::c_int;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use objrun_arch::variadic::HostList;
use objrun_dispatch::Permanent;
use objrun_runtime::ffi::{objc_release, objc_retain};
use objrun_runtime::{Instance, declare_class, methods};

use crate::pointer::{Ptr, Text};
use crate::stdlib::environment::environment_variable;
use crate::threads::lock::Lock;
use crate::{errno, fork_lock, host};

const LONGEST_MESSAGE: usize = 4095;

// The values of `os_log_type_t`.
const DEBUG: u8 = 2;
const ERROR: u8 = 0x10;
const FAULT: u8 = 0x11;

#[derive(Clone, Copy)]
struct Settings {
    enabled: bool,
    subsystem: &'static [u8],
    category: &'static [u8],
}

declare_class!(Settings {
    name: c"OS_os_log",
    superclass: Permanent,
    methods: methods! {},
});

/// `os_log_t`: an Objective-C object that is never freed.
type Log = Instance<Settings>;

const fn new_log(enabled: bool, subsystem: &'static [u8], category: &'static [u8]) -> Log {
    // SAFETY: each is a static or is leaked, and `Permanent` is uncounted and has no state.
    unsafe {
        Instance::permanent(Settings {
            enabled,
            subsystem,
            category,
        })
    }
}

static DEFAULT: Log = new_log(true, b"", b"");
static DISABLED: Log = new_log(false, b"", b"");

extern "C" fn os_log_create(subsystem: Text, category: Text) -> &'static Log {
    static LOGS: Lock<Vec<&Log>> = Lock::new(Vec::new());
    let (subsystem, category) = (subsystem.bytes(), category.bytes());
    fork_lock::TABLES.with(|| {
        let mut logs = LOGS.lock();
        let known = logs
            .iter()
            .copied()
            .find(|log| (log.subsystem, log.category) == (subsystem, category));
        known.unwrap_or_else(|| {
            let log = new_log(true, subsystem.to_vec().leak(), category.to_vec().leak());
            logs.push_mut(Box::leak(Box::new(log)))
        })
    })
}

/// Whether a developer is watching, who is shown every message and its private values.
fn is_watched() -> bool {
    !environment_variable(c"OS_ACTIVITY_DT_MODE").is_null()
}

extern "C" fn os_log_type_enabled(log: Option<&Log>, kind: u8) -> bool {
    log.is_some_and(|log| log.enabled)
        && (matches!(kind, ERROR | FAULT) || is_watched())
        && environment_variable(c"OS_ACTIVITY_MODE").bytes() != b"disable"
}

extern "C" fn os_log_is_enabled(log: Option<&Log>) -> bool {
    os_log_type_enabled(log, ERROR)
}

extern "C" fn os_log_is_debug_enabled(log: Option<&Log>) -> bool {
    os_log_type_enabled(log, DEBUG)
}

struct Value {
    is_private: bool,
    bits: u64,
}

/// The values in a buffer from `__builtin_os_log_format`: after a summary and a count, each is a
/// kind, a size and its bytes.
fn values(buffer: &[u8]) -> impl Iterator<Item = Value> {
    // The kinds that stand for no argument.
    const ERRNO: u8 = 6;
    const PRIVACY_MASK: u8 = 7;
    let mut rest = buffer.get(2..).unwrap_or_default();
    let items = std::iter::from_fn(move || {
        let (&[kind, size], tail) = rest.split_first_chunk()?;
        let bytes;
        (bytes, rest) = tail.split_at_checked(size.into())?;
        let bits = bytes
            .iter()
            .rev()
            .fold(0, |all, &byte| all << 8 | u64::from(byte));
        Some((
            kind >> 4,
            Value {
                is_private: kind & 1 != 0,
                bits,
            },
        ))
    });
    items
        .filter(|item| !matches!(item.0, ERRNO | PRIVACY_MASK))
        .map(|item| item.1)
}

/// Formats with `printf`'s rules, without the `{public}` annotations. Objects show as addresses.
fn format(pattern: &[u8], buffer: &[u8]) -> Vec<u8> {
    let mut values = values(buffer);
    let (mut plain, mut words) = (Vec::new(), Vec::new());
    let mut bytes = pattern.iter().copied();
    while let Some(byte) = bytes.next() {
        let (start, first_word) = (plain.len(), words.len());
        plain.push(byte);
        while byte == b'%'
            && let Some(byte) = bytes.next()
        {
            match byte {
                b'{' => _ = bytes.find(|&byte| byte == b'}'),
                b'%' => {
                    plain.push(byte);
                    break;
                }
                b'*' => {
                    plain.push(byte);
                    words.extend(values.next().map(|value| value.bits));
                }
                b'm' => {
                    plain.push(b's');
                    words.push(crate::string::strerror(errno::get()).as_ptr() as u64);
                    break;
                }
                b'h' | b'l' | b'j' | b'z' | b't' | b'q' | b' '..=b'9' => plain.push(byte),
                _ => {
                    // A string's fixed precision is among the values too.
                    let precision = plain[start..].split(|&byte| byte == b'.').nth(1);
                    if matches!(byte, b's' | b'P') && precision.is_some_and(|digits| digits != b"*")
                    {
                        values.next();
                    }
                    let value = values.next();
                    if value.as_ref().is_some_and(|value| value.is_private) && !is_watched() {
                        plain.splice(start.., *b"<private>");
                        words.truncate(first_word);
                    } else {
                        plain.push(if matches!(byte, b'@' | b'P') {
                            b'p'
                        } else {
                            byte
                        });
                        words.push(value.map_or(0, |value| value.bits));
                    }
                    break;
                }
            }
        }
    }
    plain.push(0);
    let mut text = vec![0u8; LONGEST_MESSAGE + 1];
    let length = HostList::of_words(
        &words,
        |list| host!(vsnprintf(&mut text[..], LONGEST_MESSAGE + 1, &plain[..], list) -> c_int),
    );
    text.truncate((length.max(0) as usize).min(LONGEST_MESSAGE));
    text
}

extern "C" fn emit(
    _image: usize,
    log: Option<&Log>,
    kind: u8,
    pattern: Text,
    buffer: Ptr<u8>,
    size: u32,
) {
    let Some(log) = log.filter(|_| os_log_type_enabled(log, kind)) else {
        return;
    };
    let message = format(pattern.bytes(), buffer.slice(size as usize));
    let line = match log.category {
        [] => [&message[..], b"\n"].concat(),
        category => [b"[", category, b"] ", &message, b"\n"].concat(),
    };
    // `std`'s standard error has a lock, which the child of a `fork` may find held.
    errno::preserved(|| crate::unistd::write(libc::STDERR_FILENO, Ptr::lent(&line), line.len()));
}

/// No profiler listens for signposts.
extern "C" fn os_signpost_enabled() -> bool {
    false
}

extern "C" fn os_signpost_id_generate() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Relaxed) + 1
}

extern "C" fn os_signpost_id_make_with_pointer(_log: usize, pointer: u64) -> u64 {
    pointer
}

objrun_exports::exports! {
    own: [
        os_log_create, os_log_type_enabled, os_signpost_enabled, os_signpost_id_generate,
        os_signpost_id_make_with_pointer, os_log_is_enabled, os_log_is_debug_enabled,
    ],
    named: [
        "_os_log_default" => &raw const DEFAULT,
        "_os_log_disabled" => &raw const DISABLED,
        "_os_log_impl" => emit,
        "_os_log_debug_impl" => emit,
        "_os_log_error_impl" => emit,
        "_os_log_fault_impl" => emit,
        "_os_signpost_emit_with_name_impl" => os_signpost_enabled,
        "os_retain" => objc_retain,
        "os_release" => objc_release,
    ],
}

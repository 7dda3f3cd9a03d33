//! `<os/log.h>` and `<os/signpost.h>`.
//!
//! A Mac sends these messages to the unified log, where a user of the program does not see them.
//! Here they go nowhere, unless `OS_ACTIVITY_DT_MODE` copies them to standard error as it does there.

use std::ffi::c_int;
use std::io::Write;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use objrun_runtime::Class;
use objrun_runtime::object::arc::{objc_release, objc_retain};

use crate::pointer::{Ptr, Text};
use crate::threads::lock::Lock;
use crate::{errno, host};

/// `os_log_t`: an Objective-C object that is never freed.
#[repr(C)]
struct Log {
    isa: Class,
    enabled: bool,
    subsystem: &'static [u8],
    category: &'static [u8],
}

impl Log {
    const fn new(enabled: bool, subsystem: &'static [u8], category: &'static [u8]) -> Self {
        Self {
            isa: objrun_dispatch::PERMANENT,
            enabled,
            subsystem,
            category,
        }
    }
}

static DEFAULT: Log = Log::new(true, b"", b"");
static DISABLED: Log = Log::new(false, b"", b"");

extern "C" fn os_log_create(subsystem: Text, category: Text) -> &'static Log {
    static LOGS: Lock<Vec<&Log>> = Lock::new(Vec::new());
    let (subsystem, category) = (subsystem.bytes(), category.bytes());
    let mut logs = LOGS.lock();
    let known = logs
        .iter()
        .copied()
        .find(|log| (log.subsystem, log.category) == (subsystem, category));
    known.unwrap_or_else(|| {
        let log = Log::new(true, subsystem.to_vec().leak(), category.to_vec().leak());
        logs.push_mut(Box::leak(Box::new(log)))
    })
}

extern "C" fn os_log_type_enabled(log: Option<&Log>) -> bool {
    log.is_some_and(|log| log.enabled) && host!(getenv(c"OS_ACTIVITY_DT_MODE") -> usize) != 0
}

/// The values in a buffer from `__builtin_os_log_format`: after a summary and a count, each is a
/// kind, a size and its bytes.
fn values(buffer: &[u8]) -> impl Iterator<Item = u64> {
    const PRIVACY_MASK: u8 = 7;
    let mut rest = buffer.get(2..).unwrap_or_default();
    let items = std::iter::from_fn(move || {
        let (&[kind, size], tail) = rest.split_first_chunk()?;
        let bytes;
        (bytes, rest) = tail.split_at_checked(size.into())?;
        Some((
            kind >> 4,
            bytes
                .iter()
                .rev()
                .fold(0, |all, &byte| all << 8 | u64::from(byte)),
        ))
    });
    items
        .filter(|item| item.0 != PRIVACY_MASK)
        .map(|item| item.1)
}

/// Formats with `printf`'s rules, without the `{public}` annotations. Objects show as addresses.
fn format(pattern: &[u8], buffer: &[u8]) -> Vec<u8> {
    let mut values = values(buffer);
    let (mut plain, mut words) = (Vec::new(), Vec::new());
    let mut bytes = pattern.iter().copied();
    while let Some(byte) = bytes.next() {
        plain.push(byte);
        let mut counted = false;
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
                    words.extend(values.next());
                    counted = true;
                }
                b'm' => {
                    plain.push(b'd');
                    words.push(errno::get() as u64);
                    break;
                }
                b'h' | b'l' | b'j' | b'z' | b't' | b'q' | b' '..=b'9' => plain.push(byte),
                _ => {
                    // A string's fixed precision is among the values too.
                    let start = plain.iter().rposition(|&byte| byte == b'%').unwrap_or(0);
                    if !counted && matches!(byte, b's' | b'P') && plain[start..].contains(&b'.') {
                        values.next();
                    }
                    plain.push(if matches!(byte, b'@' | b'P') {
                        b'p'
                    } else {
                        byte
                    });
                    words.push(values.next().unwrap_or(0));
                    break;
                }
            }
        }
    }
    plain.push(0);
    // A `va_list` whose registers are used up, so that every value comes from `words`.
    let list = [176 << 32 | 48, words.as_ptr() as usize, 0];
    let mut text = vec![0u8; 4096];
    let length = host!(vsnprintf(&mut text[..], 4096, &plain[..], &list) -> c_int);
    text.truncate((length.max(0) as usize).min(4095));
    text
}

extern "C" fn emit(
    _image: usize,
    log: Option<&Log>,
    _type: u8,
    pattern: Text,
    buffer: Ptr<u8>,
    size: u32,
) {
    let Some(log) = log.filter(|_| os_log_type_enabled(log)) else {
        return;
    };
    let message = format(pattern.bytes(), buffer.slice(size as usize));
    let line = match log.category {
        [] => [&message[..], b"\n"].concat(),
        category => [b"[", category, b"] ", &message, b"\n"].concat(),
    };
    errno::preserved(|| _ = std::io::stderr().write_all(&line));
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
        os_signpost_id_make_with_pointer,
    ],
    named: [
        "_os_log_default" => &raw const DEFAULT,
        "_os_log_disabled" => &raw const DISABLED,
        "_os_log_impl" => emit,
        "_os_log_debug_impl" => emit,
        "_os_log_error_impl" => emit,
        "_os_log_fault_impl" => emit,
        "os_log_is_enabled" => os_log_type_enabled,
        "os_log_is_debug_enabled" => os_log_type_enabled,
        "_os_signpost_emit_with_name_impl" => os_signpost_enabled,
        "os_retain" => objc_retain,
        "os_release" => objc_release,
    ],
}

//! NSLog.

use std::ffi::CStr;
use std::io::Write;

use rustix::time::{ClockId, clock_gettime};

use crate::prelude::*;

/// `2001-01-01 00:00:00.000`, from the C library, so that logging needs no ICU.
fn local_time() -> String {
    let now = clock_gettime(ClockId::Realtime);
    let mut text = [0u8; 64];
    // SAFETY: zeros are a `tm`, and `strftime` keeps within the buffer.
    unsafe {
        let mut parts = std::mem::zeroed();
        libc::localtime_r(&now.tv_sec, &mut parts);
        libc::strftime(
            text.as_mut_ptr().cast(),
            text.len(),
            c"%F %T".as_ptr(),
            &parts,
        );
    }
    let seconds = CStr::from_bytes_until_nul(&text).unwrap_or_default();
    format!(
        "{}.{:03}",
        seconds.to_string_lossy(),
        now.tv_nsec / 1_000_000
    )
}

/// Writes one whole line to the standard error, as `NSLog(@"%@", message)` does.
pub fn log_message(message: &str) {
    // SAFETY: it has no conditions.
    let thread = unsafe { libc::gettid() };
    let name = NSProcessInfo::processInfo().processName();
    let end = if message.ends_with('\n') { "" } else { "\n" };
    let line = format!(
        "{} {name}[{}:{thread}] {message}{end}",
        local_time(),
        std::process::id()
    );
    _ = std::io::stderr().write_all(line.as_bytes());
}

#[function]
pub fn NSLogv(format: Option<&NSString>, arguments: VaListParameter) {
    let Some(format) = format else { return };
    autoreleasepool(|| {
        log_message(
            &UnitBuffer::formatted(format, None, arguments)
                .units()
                .to_text(),
        )
    });
}

#[function]
fn NSLog(format: Option<&NSString>, arguments: Variadic) {
    NSLogv(format, arguments);
}

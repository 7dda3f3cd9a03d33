//! `<err.h>`, `perror` and `<syslog.h>`: the program's own diagnostics.

use std::sync::atomic::AtomicPtr;

use crate::fork_lock::SYSLOG;
use crate::prelude::*;
use crate::stdio::format::to_vec;
use crate::stdio::slot::{self, File};
use crate::stdlib::{exit, getprogname};
use crate::string::{signal_description, strerror};

static BEFORE_EXIT: AtomicPtr<()> = AtomicPtr::new(std::ptr::null_mut());
static DESTINATION: AtomicPtr<slot::Slot> = AtomicPtr::new(std::ptr::null_mut());

fn write_to(file: File, pieces: &[&[u8]]) {
    // There is nowhere to report a failure to report.
    _ = errno::preserved(|| file.lock().write(&pieces.concat()));
}

/// Writes one message to the program's `stderr`.
pub fn report(pieces: &[&[u8]]) {
    write_to(slot::stderr(), pieces);
}

pub fn report_labelled(label: Text, message: Text) {
    let separator: &[u8] = if label.bytes().is_empty() { b"" } else { b": " };
    report(&[label.bytes(), separator, message.bytes(), b"\n"]);
}

extern "C" fn perror(label: Text) {
    report_labelled(label, strerror(errno::get()));
}

extern "C" fn psignal(signal: c_int, label: Text) {
    report_labelled(label, signal_description(signal).into());
}

extern "C" fn err_set_file(file: Ptr<slot::Slot>) {
    DESTINATION.store(file.as_ptr(), Relaxed);
}

extern "C" fn err_set_exit(function: *mut ()) {
    BEFORE_EXIT.store(function, Relaxed);
}

fn leave(exit_status: c_int) -> ! {
    let function = BEFORE_EXIT.load(Relaxed);
    if !function.is_null() {
        // SAFETY: the program gave this function to `err_set_exit`.
        unsafe { host::call::<(), 1>(function, [exit_status as usize]) };
    }
    exit(exit_status)
}

/// Writes "program: message: cause".
pub fn warning(message: Option<&[u8]>, cause: Text) {
    let separator: &[u8] = if message.is_some() && !cause.is_null() {
        b": "
    } else {
        b""
    };
    let file = slot::load(&DESTINATION).unwrap_or_else(slot::stderr);
    write_to(
        file,
        &[
            getprogname().bytes(),
            b": ",
            message.unwrap_or_default(),
            separator,
            cause.bytes(),
            b"\n",
        ],
    );
}

fn formatted_warning(format: Text, list: &mut Arguments, cause: Text) {
    let message = format
        .get()
        .and_then(|format| to_vec(format.to_bytes(), list).ok());
    warning(message.as_deref(), cause);
}

extern "C" fn vwarnc(code: c_int, format: Text, list: VaListParameter) {
    formatted_warning(format, list, strerror(code));
}

extern "C" fn vwarn(format: Text, list: VaListParameter) {
    vwarnc(errno::get(), format, list);
}

extern "C" fn vwarnx(format: Text, list: VaListParameter) {
    formatted_warning(format, list, Text::NULL);
}

extern "C-unwind" fn verrc(
    exit_status: c_int,
    code: c_int,
    format: Text,
    list: VaListParameter,
) -> ! {
    vwarnc(code, format, list);
    leave(exit_status)
}

extern "C-unwind" fn verr(exit_status: c_int, format: Text, list: VaListParameter) -> ! {
    verrc(exit_status, errno::get(), format, list)
}

extern "C-unwind" fn verrx(exit_status: c_int, format: Text, list: VaListParameter) -> ! {
    vwarnx(format, list);
    leave(exit_status)
}

fn logging(call: impl FnOnce()) {
    errno::preserved(|| SYSLOG.with(call));
}

/// Darwin copies the name, and glibc keeps the caller's.
extern "C" fn openlog(name: Text, options: c_int, facility: c_int) {
    let name = name.get().map(crate::kept::permanent);
    logging(prepared!(openlog(name, options, facility)));
}

extern "C" fn closelog() {
    logging(prepared!(closelog()));
}

/// `%m` is the one conversion that `syslog` adds to `printf`'s.
extern "C" fn vsyslog(priority: c_int, format: Text, list: VaListParameter) {
    let cause = strerror(errno::get());
    let (mut expanded, mut rest) = (Vec::new(), format.bytes());
    loop {
        let (piece, length) = match rest {
            [] => break,
            [b'%', b'm', ..] => (cause.bytes(), 2),
            [b'%', b'%', ..] => (&rest[..2], 2),
            _ => (&rest[..1], 1),
        };
        expanded.extend_from_slice(piece);
        rest = &rest[length..];
    }
    if let Ok(message) = to_vec(&expanded, list) {
        // This names the sender unless `openlog` has, and would be objrun.
        static SENDER: host::Symbol = host::Symbol::new();
        // SAFETY: that variable is a string pointer.
        unsafe { Ptr::from_word(SENDER.address(c"program_invocation_short_name") as u64) }
            .set(getprogname());
        logging(prepared!(syslog(
            priority,
            c"%.*s",
            message.len(),
            &message[..]
        )));
    }
}

variadic! {
    warn(1) => vwarn, warnc(2) => vwarnc, warnx(1) => vwarnx, err(2) => verr, errc(3) => verrc,
    errx(2) => verrx, syslog(2) => vsyslog,
}

exports! {
    host(c"libc.so.6"): [setlogmask],
    own: [
        perror, psignal, err_set_file, err_set_exit, warn, warnc, warnx, err, errc, errx, vwarn, vwarnc, vwarnx,
        verr, verrc, verrx, openlog, closelog, syslog, vsyslog,
    ],
    named: ["syslog$DARWIN_EXTSN" => syslog],
}

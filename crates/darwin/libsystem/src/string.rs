//! `<string.h>` and `<strings.h>`, with Darwin's words for errors and signals.

use std::io::Write;
use std::sync::OnceLock;

use crate::locale::Locale;
use crate::prelude::*;

/// The message of each error, by Darwin's number.
const ERRORS: &str = "\
    Undefined error: 0\0Operation not permitted\0No such file or directory\0No such process\0\
    Interrupted system call\0Input/output error\0Device not configured\0\
    Argument list too long\0Exec format error\0Bad file descriptor\0No child processes\0\
    Resource deadlock avoided\0Cannot allocate memory\0Permission denied\0Bad address\0\
    Block device required\0Resource busy\0File exists\0Cross-device link\0\
    Operation not supported by device\0Not a directory\0Is a directory\0Invalid argument\0\
    Too many open files in system\0Too many open files\0Inappropriate ioctl for device\0\
    Text file busy\0File too large\0No space left on device\0Illegal seek\0\
    Read-only file system\0Too many links\0Broken pipe\0Numerical argument out of domain\0\
    Result too large\0Resource temporarily unavailable\0Operation now in progress\0\
    Operation already in progress\0Socket operation on non-socket\0\
    Destination address required\0Message too long\0Protocol wrong type for socket\0\
    Protocol not available\0Protocol not supported\0Socket type not supported\0\
    Operation not supported\0Protocol family not supported\0\
    Address family not supported by protocol family\0Address already in use\0\
    Can't assign requested address\0Network is down\0Network is unreachable\0\
    Network dropped connection on reset\0Software caused connection abort\0\
    Connection reset by peer\0No buffer space available\0Socket is already connected\0\
    Socket is not connected\0Can't send after socket shutdown\0\
    Too many references: can't splice\0Operation timed out\0Connection refused\0\
    Too many levels of symbolic links\0File name too long\0Host is down\0No route to host\0\
    Directory not empty\0Too many processes\0Too many users\0Disc quota exceeded\0\
    Stale NFS file handle\0Too many levels of remote in path\0RPC struct is bad\0\
    RPC version wrong\0RPC prog. not avail\0Program version wrong\0Bad procedure for program\0\
    No locks available\0Function not implemented\0Inappropriate file type or format\0\
    Authentication error\0Need authenticator\0Device power is off\0Device error\0\
    Value too large to be stored in data type\0Bad executable (or shared library)\0\
    Bad CPU type in executable\0Shared library version mismatch\0Malformed Mach-o file\0\
    Operation canceled\0Identifier removed\0No message of desired type\0Illegal byte sequence\0\
    Attribute not found\0Bad message\0EMULTIHOP (Reserved)\0No message available on STREAM\0\
    ENOLINK (Reserved)\0No STREAM resources\0Not a STREAM\0Protocol error\0\
    STREAM ioctl timeout\0Operation not supported on socket\0Policy not found\0\
    State not recoverable\0Previous owner died\0Interface output queue is full\0";
const ERROR_COUNT: usize = 107;

/// The description of each signal, by Darwin's number.
const SIGNALS: &str = "\
    Signal 0\0Hangup\0Interrupt\0Quit\0Illegal instruction\0Trace/BPT trap\0Abort trap\0EMT trap\0\
    Floating point exception\0Killed\0Bus error\0Segmentation fault\0Bad system call\0Broken pipe\0\
    Alarm clock\0Terminated\0Urgent I/O condition\0Suspended (signal)\0Suspended\0Continued\0\
    Child exited\0Stopped (tty input)\0Stopped (tty output)\0I/O possible\0Cputime limit exceeded\0\
    Filesize limit exceeded\0Virtual timer expired\0Profiling timer expired\0Window size changes\0\
    Information request\0User defined signal 1\0User defined signal 2\0";

const SIGNAL_NAMES: &str = "\
    Signal 0\0hup\0int\0quit\0ill\0trap\0abrt\0emt\0fpe\0kill\0bus\0segv\0sys\0pipe\0alrm\0term\0urg\0\
    stop\0tstp\0cont\0chld\0ttin\0ttou\0io\0xcpu\0xfsz\0vtalrm\0prof\0winch\0info\0usr1\0usr2\0";

/// The terminated strings that make up `list`.
fn entries(list: &'static str) -> impl Iterator<Item = &'static CStr> {
    list.split_inclusive('\0')
        .filter_map(|entry| CStr::from_bytes_with_nul(entry.as_bytes()).ok())
}

/// Entry `index` of a list of terminated strings. One string needs no relocations at launch.
pub fn entry(list: &'static str, index: c_int) -> Option<&'static CStr> {
    entries(list).nth(index.try_into().ok()?)
}

/// List `which` as C's array of strings, made when a program first imports it.
fn array(which: usize) -> *const usize {
    static ARRAYS: [OnceLock<Vec<usize>>; 3] = [const { OnceLock::new() }; 3];
    let list = [ERRORS, SIGNALS, SIGNAL_NAMES][which];
    ARRAYS[which]
        .get_or_init(|| entries(list).map(|entry| entry.as_ptr() as usize).collect())
        .as_ptr()
}

fn numbered(words: &CStr, number: c_int) -> [u8; 48] {
    let mut text = [0; 48];
    // The longest description leaves room for any number and the terminator.
    _ = write!(&mut text[..], "{}: {number}", words.to_string_lossy());
    text
}

pub extern "C" fn strerror(number: c_int) -> Text {
    entry(ERRORS, number).map(Text::from).unwrap_or_else(|| {
        INVALID.fail::<c_int>();
        per_thread!([u8; 48], numbered(c"Unknown error", number))
            .cast()
            .text()
    })
}

extern "C" fn strerror_r(number: c_int, buffer: Ptr<u8>, capacity: usize) -> c_int {
    let message = errno::preserved(|| strerror(number));
    buffer.copy_text(message.bytes(), capacity);
    errno::number(|| {
        require((number as usize) < ERROR_COUNT, libc::EINVAL)?;
        require(message.bytes().len() < capacity, libc::ERANGE)
    })
}

pub fn signal_description(number: c_int) -> &'static CStr {
    entry(SIGNALS, number)
        .filter(|_| number != 0)
        .unwrap_or(c"Unknown signal")
}

extern "C" fn strsignal(number: c_int) -> Text {
    per_thread!([u8; 48], numbered(signal_description(number), number))
        .cast()
        .text()
}

pub fn find_byte(bytes: &[u8], byte: u8) -> Option<usize> {
    let found = linked!(memchr(bytes, c_int::from(byte), bytes.len()) -> usize);
    found.checked_sub(bytes.as_ptr().addr())
}

pub extern "C" fn strlcpy(into: Ptr<u8>, from: Text, capacity: usize) -> usize {
    let text = from.bytes();
    into.copy_text(text, capacity);
    text.len()
}

pub extern "C" fn strlcat(into: Ptr<u8>, from: Text, capacity: usize) -> usize {
    let used = linked!(strnlen(into, capacity) -> usize);
    used + strlcpy(into.at(used), from, capacity - used)
}

extern "C" fn strdup(text: Text) -> Ptr<u8> {
    status(|| Ptr::duplicate(text.bytes()))
}

extern "C" fn strndup(text: Ptr<u8>, limit: usize) -> Ptr<u8> {
    status(|| Ptr::duplicate(text.slice(linked!(strnlen(text, limit) -> usize))))
}

/// Darwin's does not find an empty string.
extern "C" fn memmem(bytes: Ptr<u8>, length: usize, wanted: Ptr<u8>, count: usize) -> Text {
    if count == 0 {
        Text::NULL
    } else {
        host!(memmem(bytes, length, wanted, count) -> Text)
    }
}

extern "C" fn strnstr(text: Ptr<u8>, wanted: Text, limit: usize) -> Text {
    let (length, wanted) = (linked!(strnlen(text, limit) -> usize), wanted.bytes());
    host!(memmem(text, length, wanted, wanted.len()) -> Text)
}

extern "C" fn memset_pattern<const SIZE: usize>(
    mut into: Ptr<u8>,
    pattern: Ptr<[u8; SIZE]>,
    count: usize,
) {
    let Some(pattern) = pattern.get() else { return };
    let (whole, rest) = into.slice_mut(count).as_chunks_mut();
    whole.fill(pattern);
    rest.copy_from_slice(&pattern[..rest.len()]);
}

extern "C" fn memset_s(mut into: Ptr<u8>, capacity: usize, byte: c_int, count: usize) -> c_int {
    errno::number(|| {
        require(!into.is_null(), libc::EINVAL)?;
        require(capacity <= isize::MAX as usize, libc::E2BIG)?;
        into.slice_mut(count.min(capacity)).fill(byte as u8);
        require(count <= isize::MAX as usize, libc::E2BIG)?;
        require(count <= capacity, libc::EOVERFLOW)
    })
}

extern "C" fn timingsafe_bcmp(left: Ptr<u8>, right: Ptr<u8>, count: usize) -> c_int {
    let pairs = left.slice(count).iter().zip(right.slice(count));
    (pairs.fold(0, |differing, (a, b)| {
        std::hint::black_box(differing | a ^ b)
    }) != 0)
        .into()
}

extern "C" fn fls(bits: c_uint) -> c_uint {
    c_uint::BITS - bits.leading_zeros()
}

extern "C" fn flsl(bits: u64) -> c_uint {
    u64::BITS - bits.leading_zeros()
}

/// A file's mode as `ls -l` shows it.
extern "C" fn strmode(mode: c_int, into: Ptr<u8>) {
    let mut text = *b"?rwxrwxrwx \0";
    text[0] = b"?pc?d?b?-?l?s?w?"[(mode >> 12 & 15) as usize];
    for bit in (0..9).filter(|bit| mode & 0o400 >> bit == 0) {
        text[1 + bit] = b'-';
    }
    for (bit, place, letter) in [(0o4000, 3, b's'), (0o2000, 6, b's'), (0o1000, 9, b't')] {
        if mode & bit != 0 {
            text[place] = if text[place] == b'x' {
                letter
            } else {
                letter.to_ascii_uppercase()
            };
        }
    }
    into.copy_from(&text);
}

crate::localized! {
    strcoll_l(left: Text, right: Text; locale;) -> c_int = host strcoll;
    strxfrm_l(into: Ptr<u8>, from: Text, capacity: usize; locale;) -> usize = host strxfrm;
    strcasecmp_l(left: Text, right: Text; locale;) -> c_int = host strcasecmp;
    strncasecmp_l(left: Text, right: Text, limit: usize; locale;) -> c_int = host strncasecmp;
    strcasestr_l(text: Text, wanted: Text; locale;) -> Text = host strcasestr;
}

extern "C" fn strsignal_r(number: c_int, buffer: Ptr<u8>, capacity: usize) -> c_int {
    let length = strlcpy(buffer, strsignal(number), capacity);
    errno::number(|| {
        require((1..crate::signal::NSIG).contains(&number), libc::EINVAL)
            .and(require(length < capacity, libc::ERANGE))
    })
}

exports! {
    host(c"libc.so.6"): [
        memchr, memcmp, memmove, memset, memccpy, strcat, strchr, strchrnul, strcmp, strcoll,
        strcpy, strcspn, strlen, strncat, strncmp, strncpy, strpbrk, strrchr, strspn, strstr, strtok,
        strtok_r, strxfrm, strnlen, stpcpy, stpncpy, strcasestr, strsep, swab, bcmp,
        bcopy, bzero, __bzero, index, rindex, ffs, ffsl, ffsll, strcasecmp, strncasecmp,
    ],
    own: [
        strerror, strerror_r, strsignal, strlcpy, strlcat, strnstr, memset_s, timingsafe_bcmp, fls,
        flsl, strmode, strcoll_l, strxfrm_l, strcasecmp_l, strncasecmp_l, strcasestr_l, strsignal_r,
        strdup, strndup, memmem,
    ],
    named: [
        // Darwin's `memcpy` is its `memmove`, and programs have come to rely on that.
        "memcpy" => libc::memmove,
        "flsll" => flsl,
        "memset_pattern4" => memset_pattern::<4>,
        "memset_pattern8" => memset_pattern::<8>,
        "memset_pattern16" => memset_pattern::<16>,
        "sys_nerr" => std::ptr::from_ref(&(ERROR_COUNT as c_int)),
        "sys_errlist" => array(0), "sys_siglist" => array(1), "sys_signame" => array(2),
    ],
}

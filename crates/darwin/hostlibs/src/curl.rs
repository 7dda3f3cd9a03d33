//! libcurl. Its default callbacks are `fread` and `fwrite`, so each handle is given Darwin's.
//!
//! Nothing is called while [`OPENERS`] is locked.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_int};

use objrun_arch::variadic::VaListParameter;
use objrun_libsystem::Lock;
use objrun_libsystem::errno;
use objrun_libsystem::pointer::Ptr;

use crate::{HostLibrary, call, darwin, host, streams};

const HOST: &CStr = c"libcurl.so.4";

pub const LIBRARY: HostLibrary = HostLibrary::new("/usr/lib/libcurl.4.dylib", "libcurl4", &[HOST])
    .replacing(&EXPORTS)
    .withholding(|name| name.ends_with("fprintf"))
    .with_variadic(crate::variadic::CURL);

const WRITE_DATA: c_int = 10001;
const READ_DATA: c_int = 10009;
const ERROR_STREAM: c_int = 10037;
const OPEN_SOCKET_DATA: c_int = 10164;
const WRITE_FUNCTION: c_int = 20011;
const READ_FUNCTION: c_int = 20012;
const OPEN_SOCKET_FUNCTION: c_int = 20163;
const SYSTEM_ERROR: c_int = 0x20_0019;
const BAD_SOCKET: usize = !0;

/// The program's callback for opening sockets, and its argument.
#[derive(Clone, Copy, Default)]
struct Opener {
    function: usize,
    context: usize,
}

/// Each handle's opener. libcurl is given [`open_socket`] instead, with the handle as its argument.
static OPENERS: Lock<BTreeMap<usize, Opener>> = Lock::new(BTreeMap::new());

/// `struct curl_sockaddr`.
#[repr(C)]
#[derive(Clone, Copy)]
struct Endpoint {
    family: c_int,
    kind_and_protocol: [c_int; 2],
    length: u32,
    address: [u8; 128],
}

/// Shows the callback Darwin's form of the address, and keeps any change to its port or host.
extern "C" fn open_socket(handle: usize, purpose: usize, host: &mut Endpoint) -> usize {
    const INET6: c_int = 30;
    let Some(Opener { function, context }) = OPENERS.lock().get(&handle).copied() else {
        return BAD_SOCKET;
    };
    let mut shown = *host;
    shown.family = if host.family == libc::AF_INET6 {
        INET6
    } else {
        host.family
    };
    shown.address[..2].copy_from_slice(&[host.length as u8, shown.family as u8]);
    // SAFETY: this is the program's `curl_opensocket_callback`.
    let socket = unsafe { call(function as _, [context, purpose, &raw mut shown as usize]) };
    host.address[2..].copy_from_slice(&shown.address[2..]);
    socket
}

fn change_opener(handle: usize, change: impl FnOnce(&mut Opener)) -> usize {
    change(OPENERS.lock().entry(handle).or_default());
    host!(HOST, curl_easy_setopt(handle, OPEN_SOCKET_DATA, handle))
}

extern "C" fn set_listed_option(handle: usize, option: c_int, list: VaListParameter) -> usize {
    set_option(handle, option, list.word() as usize)
}

fn set_option(handle: usize, option: c_int, value: usize) -> usize {
    let value = match (option, value) {
        (WRITE_FUNCTION, 0) => darwin("fwrite") as usize,
        (READ_FUNCTION, 0) => darwin("fread") as usize,
        (ERROR_STREAM, file) => streams::bridged(file),
        (OPEN_SOCKET_DATA, _) => return change_opener(handle, |opener| opener.context = value),
        (OPEN_SOCKET_FUNCTION, 1..) => {
            change_opener(handle, |opener| opener.function = value);
            open_socket as *const () as usize
        }
        _ => value,
    };
    host!(HOST, curl_easy_setopt(handle, option, value))
}

fn set_defaults(handle: usize) {
    // SAFETY: both symbols are `FILE *` variables.
    let stream = |name| unsafe { darwin(name).cast::<usize>().read() };
    set_option(handle, WRITE_FUNCTION, 0);
    set_option(handle, READ_FUNCTION, 0);
    set_option(handle, WRITE_DATA, stream("__stdoutp"));
    set_option(handle, READ_DATA, stream("__stdinp"));
}

extern "C" fn curl_easy_init() -> usize {
    let handle = host!(HOST, curl_easy_init());
    set_defaults(handle);
    handle
}

extern "C" fn curl_easy_reset(handle: usize) {
    OPENERS.lock().remove(&handle);
    host!(HOST, curl_easy_reset(handle));
    set_defaults(handle);
}

extern "C" fn curl_easy_duphandle(handle: usize) -> usize {
    let copy = host!(HOST, curl_easy_duphandle(handle));
    let opener = OPENERS.lock().get(&handle).copied();
    if let Some(opener) = opener.filter(|_| copy != 0) {
        change_opener(copy, |copied| *copied = opener);
    }
    copy
}

extern "C" fn curl_easy_cleanup(handle: usize) {
    OPENERS.lock().remove(&handle);
    host!(HOST, curl_easy_cleanup(handle));
}

extern "C" fn get_information(handle: usize, which: c_int, list: VaListParameter) -> c_int {
    // SAFETY: the C caller passes the place for the result, which is a `long` where it is read here.
    let result = unsafe { Ptr::<i64>::from_word(list.word()) };
    let status = host!(HOST, curl_easy_getinfo(handle, which, result.as_ptr())) as c_int;
    if (which, status) == (SYSTEM_ERROR, 0)
        && let Some(error) = result.get()
    {
        result.set(errno::to_darwin(error as c_int).into());
    }
    status
}

objrun_arch::variadic! {
    curl_easy_setopt(2) => set_listed_option, curl_easy_getinfo(2) => get_information,
}

objrun_exports::exports! {
    own: [
        curl_easy_init, curl_easy_reset, curl_easy_duphandle, curl_easy_cleanup, curl_easy_setopt,
        curl_easy_getinfo,
    ],
}

//! Error numbers.

use std::ffi::c_int;

use libc::{EIO, ERANGE};

use crate::translate::Values;

/// Darwin's `EBADARCH`, under a number that the host does not use.
pub const WRONG_ARCHITECTURE: c_int = 1000;
/// Darwin's `EOPNOTSUPP`, likewise. The host has one number for this and `ENOTSUP`.
pub const NOT_FOR_SOCKET: c_int = 1001;

/// The errors whose numbers differ. The others, up to `ERANGE`, are Unix's original ones.
const ERRORS: Values = Values(crate::rows! {
    EDEADLK = 11, EAGAIN = 35, EINPROGRESS = 36, EALREADY = 37, ENOTSOCK = 38, EDESTADDRREQ = 39,
    EMSGSIZE = 40, EPROTOTYPE = 41, ENOPROTOOPT = 42, EPROTONOSUPPORT = 43, ESOCKTNOSUPPORT = 44,
    ENOTSUP = 45, EPFNOSUPPORT = 46, EAFNOSUPPORT = 47, EADDRINUSE = 48, EADDRNOTAVAIL = 49,
    ENETDOWN = 50, ENETUNREACH = 51, ENETRESET = 52, ECONNABORTED = 53, ECONNRESET = 54,
    ENOBUFS = 55, EISCONN = 56, ENOTCONN = 57, ESHUTDOWN = 58, ETOOMANYREFS = 59, ETIMEDOUT = 60,
    ECONNREFUSED = 61, ELOOP = 62, ENAMETOOLONG = 63, EHOSTDOWN = 64, EHOSTUNREACH = 65,
    ENOTEMPTY = 66, EUSERS = 68, EDQUOT = 69, ESTALE = 70, EREMOTE = 71, ENOLCK = 77, ENOSYS = 78,
    EOVERFLOW = 84, ECANCELED = 89, EIDRM = 90, ENOMSG = 91, EILSEQ = 92,
    ENOATTR = 93 => libc::ENODATA, EBADMSG = 94, EMULTIHOP = 95, ENODATA = 96, ENOLINK = 97,
    ENOSR = 98, ENOSTR = 99, EPROTO = 100, ETIME = 101, EOPNOTSUPP = 102, ENOTRECOVERABLE = 104,
    EOWNERDEAD = 105,
    EBADARCH = 86 => WRONG_ARCHITECTURE, EOPNOTSUPP = 102 => NOT_FOR_SOCKET,
});

/// Darwin's number for a host error. One that Darwin has no name for is `EIO`.
pub fn to_darwin(host: c_int) -> c_int {
    ERRORS
        .to_darwin(host)
        .unwrap_or(if host <= ERANGE { host } else { EIO })
}

/// The host's number for a Darwin error. One that the host has no name for is `EIO`.
pub fn to_host(darwin: c_int) -> c_int {
    ERRORS
        .to_host(darwin)
        .unwrap_or(if darwin <= ERANGE { darwin } else { EIO })
}

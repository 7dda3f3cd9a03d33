//! `sysconf`, `pathconf` and `confstr`: the system's limits and places.

use crate::examine::{examine, examine_open};
use crate::prelude::*;

darwin! { c_int:
    _PC_PATH_MAX = 5, _PC_VDISABLE = 9, _PC_NAME_CHARS_MAX = 10, _PC_CASE_SENSITIVE = 11,
    _PC_CASE_PRESERVING = 12, _PC_EXTENDED_SECURITY_NP = 13, _PC_MIN_HOLE_SIZE = 27,
    _CS_PATH = 1, _CS_DARWIN_USER_DIR = 65536, _CS_DARWIN_USER_TEMP_DIR = 65537,
    _CS_DARWIN_USER_CACHE_DIR = 65538,
}

const SYSTEM_LIMITS: Values = Values(rows! {
    _SC_ARG_MAX = 1, _SC_CHILD_MAX = 2, _SC_CLK_TCK = 3, _SC_NGROUPS_MAX = 4, _SC_OPEN_MAX = 5,
    _SC_JOB_CONTROL = 6, _SC_SAVED_IDS = 7, _SC_VERSION = 8, _SC_BC_BASE_MAX = 9,
    _SC_BC_DIM_MAX = 10, _SC_BC_SCALE_MAX = 11, _SC_BC_STRING_MAX = 12, _SC_COLL_WEIGHTS_MAX = 13,
    _SC_EXPR_NEST_MAX = 14, _SC_LINE_MAX = 15, _SC_RE_DUP_MAX = 16, _SC_2_VERSION = 17,
    _SC_2_C_BIND = 18, _SC_2_C_DEV = 19, _SC_2_CHAR_TERM = 20, _SC_2_FORT_DEV = 21,
    _SC_2_FORT_RUN = 22, _SC_2_LOCALEDEF = 23, _SC_2_SW_DEV = 24, _SC_2_UPE = 25,
    _SC_STREAM_MAX = 26, _SC_TZNAME_MAX = 27, _SC_ASYNCHRONOUS_IO = 28, _SC_PAGESIZE = 29,
    _SC_MEMLOCK = 30, _SC_MEMLOCK_RANGE = 31, _SC_MEMORY_PROTECTION = 32, _SC_MESSAGE_PASSING = 33,
    _SC_PRIORITIZED_IO = 34, _SC_PRIORITY_SCHEDULING = 35, _SC_REALTIME_SIGNALS = 36,
    _SC_SEMAPHORES = 37, _SC_FSYNC = 38, _SC_SHARED_MEMORY_OBJECTS = 39, _SC_SYNCHRONIZED_IO = 40,
    _SC_TIMERS = 41, _SC_AIO_LISTIO_MAX = 42, _SC_AIO_MAX = 43, _SC_AIO_PRIO_DELTA_MAX = 44,
    _SC_DELAYTIMER_MAX = 45, _SC_MQ_OPEN_MAX = 46, _SC_MAPPED_FILES = 47, _SC_RTSIG_MAX = 48,
    _SC_SEM_NSEMS_MAX = 49, _SC_SEM_VALUE_MAX = 50, _SC_SIGQUEUE_MAX = 51, _SC_TIMER_MAX = 52,
    _SC_IOV_MAX = 56, _SC_NPROCESSORS_CONF = 57, _SC_NPROCESSORS_ONLN = 58, _SC_ADVISORY_INFO = 65,
    _SC_BARRIERS = 66, _SC_CLOCK_SELECTION = 67, _SC_CPUTIME = 68, _SC_FILE_LOCKING = 69,
    _SC_GETGR_R_SIZE_MAX = 70, _SC_GETPW_R_SIZE_MAX = 71, _SC_HOST_NAME_MAX = 72,
    _SC_LOGIN_NAME_MAX = 73, _SC_MONOTONIC_CLOCK = 74, _SC_MQ_PRIO_MAX = 75,
    _SC_READER_WRITER_LOCKS = 76, _SC_REGEXP = 77, _SC_SHELL = 78, _SC_SPAWN = 79,
    _SC_SPIN_LOCKS = 80, _SC_THREAD_ATTR_STACKADDR = 82, _SC_THREAD_ATTR_STACKSIZE = 83,
    _SC_THREAD_CPUTIME = 84, _SC_THREAD_DESTRUCTOR_ITERATIONS = 85, _SC_THREAD_KEYS_MAX = 86,
    _SC_THREAD_PRIO_INHERIT = 87, _SC_THREAD_PRIO_PROTECT = 88, _SC_THREAD_PRIORITY_SCHEDULING = 89,
    _SC_THREAD_PROCESS_SHARED = 90, _SC_THREAD_SAFE_FUNCTIONS = 91, _SC_THREAD_STACK_MIN = 93,
    _SC_THREAD_THREADS_MAX = 94, _SC_TIMEOUTS = 95, _SC_THREADS = 96, _SC_TTY_NAME_MAX = 101,
    _SC_TYPED_MEMORY_OBJECTS = 102, _SC_ATEXIT_MAX = 107, _SC_XOPEN_CRYPT = 108,
    _SC_XOPEN_ENH_I18N = 109, _SC_XOPEN_LEGACY = 110, _SC_XOPEN_REALTIME = 111,
    _SC_XOPEN_REALTIME_THREADS = 112, _SC_XOPEN_SHM = 113, _SC_XOPEN_STREAMS = 114,
    _SC_XOPEN_UNIX = 115, _SC_XOPEN_VERSION = 116, _SC_IPV6 = 118, _SC_RAW_SOCKETS = 119,
    _SC_SYMLOOP_MAX = 120, _SC_XOPEN_XCU_VERSION = 121, _SC_PASS_MAX = 131, _SC_PHYS_PAGES = 200,
});

const PATH_LIMITS: Values = Values(rows! {
    _PC_LINK_MAX = 1, _PC_MAX_CANON = 2, _PC_MAX_INPUT = 3, _PC_NAME_MAX = 4, _PC_PIPE_BUF = 6,
    _PC_CHOWN_RESTRICTED = 7, _PC_NO_TRUNC = 8, _PC_2_SYMLINKS = 15, _PC_ALLOC_SIZE_MIN = 16,
    _PC_ASYNC_IO = 17, _PC_FILESIZEBITS = 18, _PC_PRIO_IO = 19, _PC_REC_INCR_XFER_SIZE = 20,
    _PC_REC_MAX_XFER_SIZE = 21, _PC_REC_MIN_XFER_SIZE = 22, _PC_REC_XFER_ALIGN = 23,
    _PC_SYMLINK_MAX = 24, _PC_SYNC_IO = 25,
});

extern "C" fn sysconf(name: c_int) -> c_long {
    status(|| {
        let name = SYSTEM_LIMITS.to_host(name).ok_or(INVALID)?;
        Ok(errno::reporting(|| linked!(sysconf(name) -> c_long)))
    })
}

fn path_limit(
    file: Result<libc::statx>,
    name: c_int,
    ask_host: impl Fn(c_int) -> c_long,
) -> c_long {
    let ask_host = |name| errno::reporting(|| ask_host(name));
    status(|| {
        let file = file?;
        Ok(match name {
            _PC_PATH_MAX => crate::paths::PATH_MAX as c_long,
            _PC_VDISABLE => crate::termios::_POSIX_VDISABLE.into(),
            _PC_NAME_CHARS_MAX => ask_host(libc::_PC_NAME_MAX),
            _PC_CASE_SENSITIVE | _PC_CASE_PRESERVING => 1,
            _PC_EXTENDED_SECURITY_NP => 0,
            _PC_MIN_HOLE_SIZE => file.stx_blksize.into(),
            _ => ask_host(PATH_LIMITS.to_host(name).ok_or(INVALID)?),
        })
    })
}

extern "C" fn pathconf(path: Text, name: c_int) -> c_long {
    path_limit(
        examine(libc::AT_FDCWD, path, 0),
        name,
        |name| host!(pathconf(path, name) -> c_long),
    )
}

extern "C" fn fpathconf(fd: c_int, name: c_int) -> c_long {
    path_limit(
        examine_open(fd),
        name,
        |name| host!(fpathconf(fd, name) -> c_long),
    )
}

/// A folder that only this user can enter, made if need be, with a final slash.
fn user_folder(name: &str) -> Result<Vec<u8>> {
    let user = sys!(SYS_geteuid)?;
    let path = joined(&[
        &crate::stdlib::temporary::folder(),
        objrun_apple_abi::files::user_folder(name, user as u32).as_bytes(),
    ]);
    // Whether it is new or was there, what counts is whose it is.
    _ = sys!(SYS_mkdirat, libc::AT_FDCWD, &*path, 0o700);
    let found = examine(
        libc::AT_FDCWD,
        path.as_c_str().into(),
        libc::AT_SYMLINK_NOFOLLOW,
    )?;
    require(
        found.stx_uid as usize == user && u32::from(found.stx_mode) == libc::S_IFDIR | 0o700,
        libc::EIO,
    )?;
    Ok([path.to_bytes(), b"/"].concat())
}

extern "C" fn confstr(name: c_int, into: Ptr<u8>, room: usize) -> usize {
    let value = match name {
        _CS_PATH => Ok(crate::process::exec::DEFAULT_PATH.to_bytes().to_vec()),
        _CS_DARWIN_USER_DIR => user_folder("user"),
        _CS_DARWIN_USER_TEMP_DIR => user_folder("temporary"),
        _CS_DARWIN_USER_CACHE_DIR => user_folder("cache"),
        _ => Err(INVALID),
    };
    let value = value
        .map_err(Errno::fail::<c_int>)
        .inspect(|value| into.copy_text(value, room));
    value.map_or(0, |value| value.len() + 1)
}

exports! {
    own: [sysconf, pathconf, fpathconf, confstr],
}

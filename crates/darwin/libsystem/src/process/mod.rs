//! Processes: `<sys/wait.h>`, `<sys/resource.h>` and `uname`.

pub mod exec;
pub mod fork;
pub mod relay;
pub mod shell;
pub mod spawn;

pub use self::fork::fork;
use crate::apple::version::{KERNEL_RELEASE, kernel_version};
use crate::prelude::*;
use crate::signal::{self, context::Information};

darwin! { u64: RLIM_INFINITY = 0x7fffffffffffffff }

/// `WUNTRACED` is for `waitpid`, and `WSTOPPED` for `waitid`.
const WAIT_OPTIONS: Flags = Flags(rows! {
    WNOHANG = 1, WUNTRACED = 2, WEXITED = 4, WSTOPPED = 8, WCONTINUED = 0x10, WNOWAIT = 0x20,
});

const RESOURCES: Values = Values(rows! {
    RLIMIT_CPU = 0, RLIMIT_FSIZE = 1, RLIMIT_DATA = 2, RLIMIT_STACK = 3, RLIMIT_CORE = 4,
    RLIMIT_AS = 5, RLIMIT_MEMLOCK = 6, RLIMIT_NPROC = 7, RLIMIT_NOFILE = 8,
});

zeroed!(libc::rusage, libc::siginfo_t, libc::utsname);

extern "C" fn daemon(keeps_folder: c_int, keeps_streams: c_int) -> c_int {
    status(|| {
        match fork() {
            0 => sys!(SYS_setsid)?,
            -1 => return Err(Errno::of_program()),
            _ => sys!(SYS_exit_group, 0)?,
        };
        if keeps_folder == 0 {
            sys!(SYS_chdir, c"/")?;
        }
        if keeps_streams == 0 {
            make_standard(sys!(SYS_openat, libc::AT_FDCWD, c"/dev/null", libc::O_RDWR)? as c_int)?;
        }
        Ok(())
    })
}

/// Moves `fd` to standard input, output and error.
pub fn make_standard(fd: c_int) -> Result<()> {
    for standard in (0..=2).filter(|&standard| standard != fd) {
        sys!(SYS_dup3, fd, standard, 0)?;
    }
    if fd > 2 {
        sys!(SYS_close, fd).map(drop)
    } else {
        Ok(())
    }
}

/// A wait status has the same shape, but for its signal numbers and a continued process.
fn darwin_status(host: c_int) -> c_int {
    const STOPPED: c_int = 0x7f;
    if libc::WIFCONTINUED(host) {
        signal::to_darwin(libc::SIGCONT) << 8 | STOPPED
    } else if libc::WIFSTOPPED(host) {
        signal::to_darwin(libc::WSTOPSIG(host)) << 8 | STOPPED
    } else {
        host & !STOPPED | signal::to_darwin(libc::WTERMSIG(host))
    }
}

/// Darwin counts the resident set in bytes.
fn darwin_usage(mut host: libc::rusage) -> libc::rusage {
    host.ru_maxrss *= 1024;
    host
}

fn wait_for_child(
    child: c_int,
    result: Ptr<c_int>,
    options: c_int,
    usage: Ptr<libc::rusage>,
) -> Result<usize> {
    let (mut host_status, mut host_usage) = (0, libc::rusage::zeroed());
    // Darwin's `wait4` ignores the options that belong to `waitid`.
    let options =
        WAIT_OPTIONS.known_to_host(options) & (libc::WNOHANG | libc::WUNTRACED | libc::WCONTINUED);
    let changed = sys!(SYS_wait4, child, &mut host_status, options, &mut host_usage)?;
    if changed != 0 {
        result.set(darwin_status(host_status));
        usage.set(darwin_usage(host_usage));
    }
    Ok(changed)
}

extern "C" fn wait4(
    child: c_int,
    result: Ptr<c_int>,
    options: c_int,
    usage: Ptr<libc::rusage>,
) -> c_int {
    status(|| wait_for_child(child, result, options, usage))
}

extern "C" fn wait3(result: Ptr<c_int>, options: c_int, usage: Ptr<libc::rusage>) -> c_int {
    wait4(-1, result, options, usage)
}

extern "C" fn waitpid(child: c_int, result: Ptr<c_int>, options: c_int) -> c_int {
    wait4(child, result, options, Ptr::NULL)
}

extern "C" fn wait(result: Ptr<c_int>) -> c_int {
    waitpid(-1, result, 0)
}

extern "C" fn waitid(
    kind: c_int,
    id: c_int,
    information: Ptr<Information>,
    options: c_int,
) -> c_int {
    status(|| {
        let mut host = libc::siginfo_t::zeroed();
        sys!(
            SYS_waitid,
            kind,
            id,
            &mut host,
            WAIT_OPTIONS.to_host(options).ok_or(INVALID)?,
            0
        )?;
        information.write((&host).into())
    })
}

extern "C" fn getrusage(who: c_int, usage: Ptr<libc::rusage>) -> c_int {
    status(|| {
        let mut host = libc::rusage::zeroed();
        require(who <= libc::RUSAGE_SELF, libc::EINVAL)?;
        sys!(SYS_getrusage, who, &mut host)?;
        usage.write(darwin_usage(host))
    })
}

extern "C" fn getrlimit(resource: c_int, limits: Ptr<[u64; 2]>) -> c_int {
    status(|| {
        let mut host = [0; 2];
        sys!(
            SYS_prlimit64,
            0,
            RESOURCES.to_host(resource).ok_or(INVALID)?,
            0,
            &mut host
        )?;
        limits.write(host.map(|limit: u64| limit.min(RLIM_INFINITY)))
    })
}

extern "C" fn setrlimit(resource: c_int, limits: Ptr<[u64; 2]>) -> c_int {
    status(|| {
        let host = limits.read()?.map(|limit| {
            if limit < RLIM_INFINITY {
                limit
            } else {
                libc::RLIM_INFINITY
            }
        });
        sys!(
            SYS_prlimit64,
            0,
            RESOURCES.to_host(resource).ok_or(INVALID)?,
            &host,
            0
        )
    })
}

extern "C" fn getpriority(kind: c_int, id: c_int) -> c_int {
    // The kernel gives 20 minus the priority, to keep clear of its error numbers.
    status(|| Ok(20 - sys!(SYS_getpriority, kind, id)? as c_int))
}

/// The host's priorities belong to threads, so each of the process's is given it.
extern "C" fn setpriority(kind: c_int, id: c_int, priority: c_int) -> c_int {
    status(|| {
        sys!(SYS_setpriority, kind, id, priority)?;
        if kind == libc::PRIO_PROCESS as c_int {
            let process = if id == 0 {
                "self".into()
            } else {
                id.to_string()
            };
            errno::preserved(|| {
                let threads = std::fs::read_dir(format!("/proc/{process}/task"))
                    .into_iter()
                    .flatten();
                for thread in threads
                    .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse::<c_int>().ok())
                {
                    // The thread may have ended since it was listed.
                    _ = sys!(SYS_setpriority, kind, thread, priority);
                }
            });
        }
        Ok(())
    })
}

extern "C" fn nice(increase: c_int) -> c_int {
    const PROCESS: c_int = libc::PRIO_PROCESS as c_int;
    match setpriority(PROCESS, 0, getpriority(PROCESS, 0).saturating_add(increase)) {
        0 => getpriority(PROCESS, 0),
        _ => Errno(libc::EPERM).fail(),
    }
}

extern "C" fn uname(names: Ptr<[[u8; 256]; 5]>) -> c_int {
    status(|| {
        let mut host = libc::utsname::zeroed();
        sys!(SYS_uname, &mut host)?;
        let node = Ptr::array(&mut host.nodename).cast().text();
        let version = kernel_version();
        let fields = [
            b"Darwin",
            node.bytes(),
            KERNEL_RELEASE.as_bytes(),
            version.as_bytes(),
            objrun_arch::target::NAME.as_bytes(),
        ];
        names.write(fields.map(fixed_text))
    })
}

exports! {
    own: [
        daemon, getrusage, getrlimit, setrlimit,
        getpriority, setpriority, nice, uname,
    ],
    named: [
        "wait" => cancellable!(wait), "wait3" => cancellable!(wait3),
        "wait4" => cancellable!(wait4), "waitpid" => cancellable!(waitpid),
        "waitid" => cancellable!(waitid),
        "daemon$1050" => daemon,
        "wait$NOCANCEL" => wait, "waitpid$NOCANCEL" => waitpid, "waitid$NOCANCEL" => waitid,
    ],
}

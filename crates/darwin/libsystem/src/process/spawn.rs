//! `<spawn.h>`, with Darwin's extensions.
//!
//! The child shares our memory, and this thread waits, until it executes. So it allocates nothing,
//! takes no lock, and reports a failure by storing it.

use super::exec::{self, Command};
use crate::apart::in_child;
use crate::fcntl;
use crate::prelude::*;
use crate::signal::{self, Blocked, HostSet, Set};

darwin! { u16:
    POSIX_SPAWN_RESETIDS = 1, POSIX_SPAWN_SETPGROUP = 2, POSIX_SPAWN_SETSIGDEF = 4,
    POSIX_SPAWN_SETSIGMASK = 8, POSIX_SPAWN_SETEXEC = 0x40, POSIX_SPAWN_START_SUSPENDED = 0x80,
    POSIX_SPAWN_SETSID = 0x400, POSIX_SPAWN_CLOEXEC_DEFAULT = 0x4000,
}

pub enum Action {
    Open {
        fd: c_int,
        path: CString,
        flags: c_int,
        mode: u16,
    },
    Close(c_int),
    /// With the same descriptor twice, this lets the child inherit it.
    Duplicate(c_int, c_int),
    Enter(CString),
    EnterOpen(c_int),
}

#[derive(Clone, Copy, Default)]
pub struct Attributes {
    pub flags: u16,
    pub group: c_int,
    pub to_default: Set,
    pub mask: Set,
}

/// Darwin's two types are pointers to private structures.
type Handle<T> = Ptr<Ptr<T>>;

impl Action {
    fn perform(&self) -> Result<usize> {
        match *self {
            Self::Open {
                fd,
                ref path,
                flags,
                mode,
            } => {
                let opened = fcntl::open_in_child(path.as_c_str().into(), flags, mode)?;
                Self::Duplicate(opened, fd).perform()?;
                if opened == fd {
                    Ok(0)
                } else {
                    sys!(SYS_close, opened)
                }
            }
            // Closing what is not open is no error.
            Self::Close(fd) => sys!(SYS_close, fd).or(Ok(0)),
            Self::Duplicate(from, to) if from == to => sys!(SYS_fcntl, to, libc::F_SETFD, 0),
            Self::Duplicate(from, to) => sys!(SYS_dup3, from, to, 0),
            Self::Enter(ref path) => sys!(SYS_chdir, path.as_c_str()),
            Self::EnterOpen(fd) => sys!(SYS_fchdir, fd),
        }
    }
}

struct Child<'a> {
    command: Command,
    actions: &'a [Action],
    attributes: Attributes,
    inherited_mask: HostSet,
}

impl Child<'_> {
    fn start(&mut self) -> Result<()> {
        let Attributes {
            flags,
            group,
            to_default,
            mask,
        } = self.attributes;
        let wants = |flag| flags & flag != 0;
        signal::action::reset_for_exec(if wants(POSIX_SPAWN_SETSIGDEF) {
            to_default
        } else {
            0
        });
        if wants(POSIX_SPAWN_SETSID) {
            sys!(SYS_setsid)?;
        }
        if wants(POSIX_SPAWN_SETPGROUP) {
            sys!(SYS_setpgid, 0, group)?;
        }
        if wants(POSIX_SPAWN_RESETIDS) {
            sys!(SYS_setresgid, -1, sys!(SYS_getgid)?, -1)?;
            sys!(SYS_setresuid, -1, sys!(SYS_getuid)?, -1)?;
        }
        if wants(POSIX_SPAWN_CLOEXEC_DEFAULT) {
            sys!(SYS_close_range, 0, c_uint::MAX, libc::CLOSE_RANGE_CLOEXEC)?;
        }
        self.actions
            .iter()
            .try_for_each(|action| action.perform().map(drop))?;
        let mask = if wants(POSIX_SPAWN_SETSIGMASK) {
            signal::set_to_host(mask)
        } else {
            self.inherited_mask
        };
        signal::change_host_mask(libc::SIG_SETMASK, mask);
        Err(self.command.execute())
    }
}

/// Starts a process, and gives its id.
pub fn spawn(command: Command, actions: &[Action], attributes: Attributes) -> Result<c_int> {
    // A child cannot be stopped between its `exec` and its first instruction.
    require(
        attributes.flags & POSIX_SPAWN_START_SUSPENDED == 0,
        libc::ENOTSUP,
    )?;
    let blocked = Blocked::new(!0);
    let mut child = Child {
        command,
        actions,
        attributes,
        inherited_mask: blocked.0 | signal::mask::deferred(),
    };
    if attributes.flags & POSIX_SPAWN_SETEXEC != 0 {
        return child.start().map(|()| 0);
    }
    let mut failure = None;
    let id = in_child(libc::SIGCHLD, &mut || {
        failure = child.start().err();
        127
    })?;
    failure.map_or(Ok(id), |error| {
        _ = sys!(SYS_wait4, id, 0, 0, 0);
        Err(error)
    })
}

extern "C" fn posix_spawn<const SEARCHES: bool>(
    id: Ptr<c_int>,
    program: Text,
    actions: Handle<Vec<Action>>,
    attributes: Handle<Attributes>,
    arguments: Ptr<Text>,
    environment: Ptr<Text>,
) -> c_int {
    errno::number(|| {
        let environment = if environment.is_null() {
            exec::environment()
        } else {
            environment
        };
        let command = Command::new(
            program,
            exec::search_path().filter(|_| SEARCHES),
            arguments,
            environment,
        )?;
        let actions = actions.get().unwrap_or(Ptr::NULL);
        let actions = actions.slice(1).first().map_or(&[][..], Vec::as_slice);
        let attributes = attributes.get().and_then(Ptr::get).unwrap_or_default();
        spawn(command, actions, attributes).map(|child| id.set(child))
    })
}

extern "C" fn create<T: Default>(handle: Handle<T>) -> c_int {
    errno::number(|| handle.write(Ptr::boxed(T::default())))
}

extern "C" fn destroy<T>(handle: Handle<T>) -> c_int {
    errno::number(|| {
        handle
            .read()?
            .unbox()
            .ok_or(INVALID)
            .map(|_| handle.set(Ptr::NULL))
    })
}

fn edit<T>(handle: Handle<T>, change: impl FnOnce(&mut T) -> Result<()>) -> c_int {
    errno::number(|| change(handle.get().ok_or(INVALID)?.object()?))
}

fn add(actions: Handle<Vec<Action>>, descriptors: &[c_int], action: Action) -> c_int {
    edit(actions, |actions| {
        require(descriptors.iter().all(|&fd| fd >= 0), libc::EBADF).map(|()| actions.push(action))
    })
}

extern "C" fn add_open(
    actions: Handle<Vec<Action>>,
    fd: c_int,
    path: Text,
    flags: c_int,
    mode: u16,
) -> c_int {
    add(
        actions,
        &[fd],
        Action::Open {
            fd,
            path: joined(&[path.bytes()]),
            flags,
            mode,
        },
    )
}

extern "C" fn add_close(actions: Handle<Vec<Action>>, fd: c_int) -> c_int {
    add(actions, &[fd], Action::Close(fd))
}

extern "C" fn add_duplicate(actions: Handle<Vec<Action>>, from: c_int, to: c_int) -> c_int {
    add(actions, &[from, to], Action::Duplicate(from, to))
}

extern "C" fn add_inherit(actions: Handle<Vec<Action>>, fd: c_int) -> c_int {
    add_duplicate(actions, fd, fd)
}

extern "C" fn add_enter(actions: Handle<Vec<Action>>, path: Text) -> c_int {
    add(actions, &[], Action::Enter(joined(&[path.bytes()])))
}

extern "C" fn add_enter_open(actions: Handle<Vec<Action>>, fd: c_int) -> c_int {
    add(actions, &[fd], Action::EnterOpen(fd))
}

/// The getter of an attribute, or its setter by value or by pointer.
macro_rules! accessor {
    (get $field:ident: $type:ty) => {{
        extern "C" fn get(handle: Handle<Attributes>, value: Ptr<$type>) -> c_int {
            edit(handle, |attributes| value.write(attributes.$field))
        }
        get
    }};
    (set $field:ident: $type:ty, |$given:ident| $value:expr) => {{
        extern "C" fn set(handle: Handle<Attributes>, $given: $type) -> c_int {
            edit(handle, |attributes| {
                $value.map(|value| attributes.$field = value)
            })
        }
        set
    }};
}

/// There is one architecture to prefer, so the preference is met or the program cannot run at all.
extern "C" fn prefer_architectures(
    _: Handle<Attributes>,
    count: usize,
    _types: Ptr<c_int>,
    taken: Ptr<usize>,
) -> c_int {
    taken.set(count);
    0
}

exports! {
    named: [
        "posix_spawn" => posix_spawn::<false>,
        "posix_spawnp" => posix_spawn::<true>,
        "posix_spawn_file_actions_init" => create::<Vec<Action>>,
        "posix_spawn_file_actions_destroy" => destroy::<Vec<Action>>,
        "posix_spawn_file_actions_addopen" => add_open,
        "posix_spawn_file_actions_addclose" => add_close,
        "posix_spawn_file_actions_adddup2" => add_duplicate,
        "posix_spawn_file_actions_addinherit_np" => add_inherit,
        "posix_spawn_file_actions_addchdir_np" => add_enter,
        "posix_spawn_file_actions_addfchdir_np" => add_enter_open,
        "posix_spawnattr_init" => create::<Attributes>,
        "posix_spawnattr_destroy" => destroy::<Attributes>,
        "posix_spawnattr_getflags" => accessor!(get flags: u16),
        "posix_spawnattr_setflags" => accessor!(set flags: u16, |flags| Ok(flags)),
        "posix_spawnattr_getpgroup" => accessor!(get group: c_int),
        "posix_spawnattr_setpgroup" => accessor!(set group: c_int, |group| Ok(group)),
        "posix_spawnattr_getsigdefault" => accessor!(get to_default: Set),
        "posix_spawnattr_setsigdefault" => accessor!(set to_default: Ptr<Set>, |set| set.read()),
        "posix_spawnattr_getsigmask" => accessor!(get mask: Set),
        "posix_spawnattr_setsigmask" => accessor!(set mask: Ptr<Set>, |set| set.read()),
        "posix_spawnattr_setbinpref_np" => prefer_architectures,
    ],
}

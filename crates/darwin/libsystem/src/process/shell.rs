//! Running a command in the shell, for `system` and `popen`.

use super::exec::{Command, environment};
use super::spawn::{Action, Attributes, POSIX_SPAWN_SETSIGDEF, POSIX_SPAWN_SETSIGMASK, spawn};
use crate::prelude::*;
use crate::signal::{self, Blocked, host_bit};
use crate::threads::lock::Lock;

const SHELL: &CStr = c"/bin/sh";
const FROM_THE_KEYBOARD: [c_int; 2] = [libc::SIGINT, libc::SIGQUIT];

/// How many `system` calls are waiting, and the actions that the first of them replaced.
static WAITING: Lock<(usize, Option<[libc::sigaction; 2]>)> = Lock::new((0, None));

fn start(command: Text, actions: &[Action], attributes: Attributes) -> Result<c_int> {
    let mut words = [c"sh".into(), c"-c".into(), command, Text::NULL];
    spawn(
        Command::new(SHELL.into(), None, Ptr::array(&mut words), environment())?,
        actions,
        attributes,
    )
}

/// Starts `command` with `fd` as each of the descriptors `targets`.
pub fn start_piped(command: Text, fd: c_int, targets: &[c_int]) -> Result<c_int> {
    let actions: Vec<_> = targets
        .iter()
        .map(|&target| Action::Duplicate(fd, target))
        .collect();
    start(command, &actions, Attributes::default())
}

/// Waits for a child to end, and gives its status.
pub fn wait_for(child: c_int) -> Result<c_int> {
    let mut result = 0;
    loop {
        match super::wait_for_child(child, Ptr::from(&mut result), 0, Ptr::NULL) {
            Err(Errno(libc::EINTR)) => {}
            waited => return waited.map(|_| result),
        }
    }
}

fn exchange_action(signal: c_int, new: &libc::sigaction) -> libc::sigaction {
    let mut old = libc::sigaction::zeroed();
    linked!(sigaction(signal, new, &mut old));
    old
}

/// Ignores the keyboard's signals, and gives those that the child must have back as default.
fn begin_waiting() -> signal::Set {
    let (count, replaced) = &mut *WAITING.lock();
    *count += 1;
    let ignore = libc::sigaction {
        sa_sigaction: libc::SIG_IGN,
        ..Zeroed::zeroed()
    };
    let replaced = replaced
        .get_or_insert_with(|| FROM_THE_KEYBOARD.map(|signal| exchange_action(signal, &ignore)));
    let heeded = FROM_THE_KEYBOARD
        .iter()
        .zip(replaced)
        .filter(|(_, action)| action.sa_sigaction != libc::SIG_IGN);
    signal::set_to_darwin(heeded.map(|(&signal, _)| host_bit(signal)).sum())
}

fn end_waiting() {
    let (count, replaced) = &mut *WAITING.lock();
    *count -= 1;
    for (&signal, action) in FROM_THE_KEYBOARD
        .iter()
        .zip(replaced.take_if(|_| *count == 0).iter().flatten())
    {
        exchange_action(signal, action);
    }
}

extern "C" fn system(command: Text) -> c_int {
    if command.is_null() {
        return sys!(SYS_faccessat, libc::AT_FDCWD, SHELL, libc::X_OK)
            .is_ok()
            .into();
    }
    let to_default = begin_waiting();
    let blocked = Blocked::new(host_bit(libc::SIGCHLD));
    let flags = POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK;
    let attributes = Attributes {
        flags,
        group: 0,
        to_default,
        mask: signal::set_to_darwin(blocked.0 | signal::mask::deferred()),
    };
    let result = start(command, &[], attributes).and_then(wait_for);
    end_waiting();
    status(|| result)
}

exports! {
    named: ["system" => cancellable!(system), "system$NOCANCEL" => system],
}

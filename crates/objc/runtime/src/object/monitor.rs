//! `@synchronized`: a recursive lock for any address, which exists only while it is held.
//!
//! Each stripe of [`TABLES`] lists the addresses held in it. The stripe is locked just long enough
//! to edit that list, so holding a monitor blocks nobody but those who want the same one.

use std::ffi::c_int;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use rustix::thread::futex;

use crate::support::spin::Striped;
use crate::support::sync::Rank;
use crate::{thread, warn_if};

const SUCCESS: c_int = 0;
const NOT_OWNING_THREAD: c_int = -1;

pub(crate) struct Monitor {
    address: usize,
    /// A thread, or zero while it is free but still has sleepers.
    owner: usize,
    depth: u32,
    sleepers: u32,
    /// Made for the first sleeper. It changes each time that the monitor falls free.
    turn: Option<Box<AtomicU32>>,
}

pub(crate) static TABLES: Striped<Vec<Monitor>> = Striped::new(Rank::Monitors);

#[inline(always)]
fn find(monitors: &mut [Monitor], address: usize) -> Option<&mut Monitor> {
    monitors
        .iter_mut()
        .rev()
        .find(|monitor| monitor.address == address)
}

#[inline(always)]
fn try_enter(address: usize) -> bool {
    let (guard, me) = (TABLES.lock(address), thread::id());
    let mut monitors = guard.data();
    match find(&mut monitors, address) {
        None => monitors.push(Monitor {
            address,
            owner: me,
            depth: 1,
            sleepers: 0,
            turn: None,
        }),
        Some(monitor) if monitor.owner == me || monitor.owner == 0 => {
            (monitor.owner, monitor.depth) = (me, monitor.depth + 1)
        }
        Some(_) => return false,
    }
    true
}

#[cold]
fn wait_to_enter(address: usize) {
    // Most sections are short: a few tries are cheaper than a sleep.
    for pause in [16, 64, 256] {
        (0..pause).for_each(|_| std::hint::spin_loop());
        if try_enter(address) {
            return;
        }
    }
    while !try_enter(address) {
        let guard = TABLES.lock(address);
        let mut monitors = guard.data();
        let Some(monitor) = find(&mut monitors, address).filter(|monitor| monitor.owner != 0)
        else {
            continue;
        };
        monitor.sleepers += 1;
        let turn: *const AtomicU32 = &**monitor.turn.get_or_insert_default();
        // SAFETY: a monitor, and so its box, stays while it has a sleeper.
        let (turn, seen) = unsafe { (&*turn, (*turn).load(Relaxed)) };
        drop(monitors);
        drop(guard);

        // Every way of waking leads to another try.
        let _ = futex::wait(turn, futex::Flags::PRIVATE, seen, None);
        if let Some(monitor) = find(&mut TABLES.lock(address).data(), address) {
            monitor.sleepers -= 1;
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_sync_enter(address: usize) -> c_int {
    if address == 0 {
        objc_sync_nil();
    } else if !try_enter(address) {
        wait_to_enter(address);
    }
    SUCCESS
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_sync_try_enter(address: usize) -> bool {
    address == 0 || try_enter(address)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_sync_exit(address: usize) -> c_int {
    if address == 0 {
        return SUCCESS;
    }
    let guard = TABLES.lock(address);
    let mut monitors = guard.data();
    let mine = |monitor: &Monitor| monitor.address == address && monitor.owner == thread::id();
    let Some(index) = monitors.iter().rposition(mine) else {
        return not_held(address);
    };
    let monitor = &mut monitors[index];
    monitor.depth -= 1;
    match (monitor.depth, &monitor.turn) {
        (1.., _) => {}
        (0, Some(turn)) if monitor.sleepers > 0 => {
            monitor.owner = 0;
            turn.fetch_add(1, Relaxed);
            let turn: *const AtomicU32 = &**turn;
            drop(monitors);
            drop(guard);
            // SAFETY: waking only names an address. If the box is gone by now, nobody sleeps there.
            unsafe {
                libc::syscall(
                    libc::SYS_futex,
                    turn,
                    libc::FUTEX_WAKE | libc::FUTEX_PRIVATE_FLAG,
                    1,
                )
            };
        }
        (0, _) => drop(monitors.swap_remove(index)),
    }
    SUCCESS
}

#[cold]
#[inline(never)]
extern "C" fn not_held(address: usize) -> c_int {
    warn_if!(
        DEBUG_SYNC_ERRORS,
        "objc_sync_exit({address:#x}) returned error {NOT_OWNING_THREAD}: this thread does not hold that lock"
    );
    NOT_OWNING_THREAD
}

/// A place for a breakpoint.
#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn objc_sync_nil() {
    warn_if!(
        DEBUG_NIL_SYNC,
        "NIL SYNC DEBUG: @synchronized(nil); set a breakpoint on objc_sync_nil to debug"
    );
}

/// In the child of `fork`, no other thread will leave its monitors, and nobody is asleep.
pub(crate) fn forget_other_threads() {
    for guard in TABLES.each() {
        guard.data().retain_mut(|monitor| {
            monitor.sleepers = 0;
            monitor.owner == thread::id()
        });
    }
}

//! `sigaltstack`: the stack that a thread's handlers run on.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;

use crate::prelude::*;

darwin! { c_int: SS_ONSTACK = 1, SS_DISABLE = 4 }
darwin! { usize: MINSIGSTKSZ = 32768 }

const STACK_FLAGS: Flags = Flags(rows! { SS_ONSTACK = 1, SS_DISABLE = 4 });

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Stack {
    pub ss_sp: usize,
    pub ss_size: usize,
    pub ss_flags: c_int,
}
layout! { Stack = "stack_t", 24, ss_size @ 8, ss_flags @ 16 }

impl From<libc::stack_t> for Stack {
    fn from(host: libc::stack_t) -> Self {
        Self {
            ss_sp: host.ss_sp as usize,
            ss_size: host.ss_size,
            ss_flags: STACK_FLAGS.to_darwin(host.ss_flags),
        }
    }
}

zeroed!(libc::stack_t);

thread_local! {
    /// Until the program has set one, any signal stack is objrun's own and is not shown.
    static HAS_SET_STACK: Cell<bool> = const { Cell::new(false) };
}

extern "C" fn sigaltstack(new: Ptr<Stack>, old: Ptr<Stack>) -> c_int {
    status(|| {
        let translate = |Stack {
                             ss_sp,
                             ss_size,
                             ss_flags,
                         }|
         -> Result<_> {
            require(ss_flags & !SS_DISABLE == 0, libc::EINVAL)?;
            require(
                ss_flags == SS_DISABLE || ss_size >= MINSIGSTKSZ,
                libc::ENOMEM,
            )?;
            Ok(libc::stack_t {
                ss_sp: ss_sp as _,
                ss_size,
                ss_flags: STACK_FLAGS.known_to_host(ss_flags),
            })
        };
        let (new, mut previous) = (
            new.get().map(translate).transpose()?,
            libc::stack_t::zeroed(),
        );
        sys!(SYS_sigaltstack, new.as_ref(), &mut previous)?;
        let is_shown = HAS_SET_STACK.replace(HAS_SET_STACK.get() || new.is_some());
        old.set(if is_shown {
            previous.into()
        } else {
            Stack {
                ss_sp: 0,
                ss_size: 0,
                ss_flags: SS_DISABLE,
            }
        });
        Ok(())
    })
}

/// A signal stack of objrun's own, on which a thread can report that its real one has overflowed.
struct Spare(Cell<usize>);

const SPARE_SIZE: usize = 256 << 10;
static SPARES_ARE_WANTED: AtomicBool = AtomicBool::new(false);

thread_local!(static SPARE: Spare = const { Spare(Cell::new(0)) });

fn host_stack() -> libc::stack_t {
    let mut present = libc::stack_t::zeroed();
    _ = sys!(SYS_sigaltstack, 0, &mut present);
    present
}

fn set_host_stack(start: usize, ss_size: usize, ss_flags: c_int) {
    let stack = libc::stack_t {
        ss_sp: start as _,
        ss_size,
        ss_flags,
    };
    _ = sys!(SYS_sigaltstack, &stack, 0);
}

impl Drop for Spare {
    fn drop(&mut self) {
        let present = host_stack();
        // A handler may call `exit`, which ends thread-locals.
        if present.ss_flags & libc::SS_ONSTACK != 0 {
            return;
        }
        if present.ss_sp.addr() == self.0.get() {
            set_host_stack(0, 0, libc::SS_DISABLE);
        }
        _ = sys!(SYS_munmap, self.0.get(), SPARE_SIZE);
    }
}

/// Gives this thread a signal stack, if it has none.
pub fn provide_spare() {
    let access = libc::PROT_READ | libc::PROT_WRITE;
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_STACK;
    if host_stack().ss_flags & libc::SS_DISABLE == 0 || HAS_SET_STACK.get() {
        return;
    }
    // Without one, only an overflow goes unreported.
    if let Ok(start) = sys!(SYS_mmap, 0, SPARE_SIZE, access, flags, -1, 0)
        && SPARE.try_with(|spare| spare.0.set(start)).is_ok()
    {
        set_host_stack(start, SPARE_SIZE, 0);
    }
}

/// Has every thread that starts from now on get a signal stack.
pub fn want_spares() {
    SPARES_ARE_WANTED.store(true, Relaxed);
}

pub fn prepare_new_thread() {
    if SPARES_ARE_WANTED.load(Relaxed) {
        provide_spare();
    }
}

exports! {
    own: [sigaltstack],
}

//! `sigaltstack`: the stack that a thread's handlers run on.

use std::cell::Cell;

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

exports! {
    own: [sigaltstack],
}

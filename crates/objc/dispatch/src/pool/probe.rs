//! Asking the kernel whether a thread is blocked, which works whatever code it is in.

use std::ffi::c_int;
use std::io::Read;

use crate::base::sys::sys;
use crate::base::time::{Clock, nanoseconds, timespec};

/// Gives this thread a descriptor table of its own, an empty one. What it then opens needs no free
/// number of the program's, and cannot be closed by the program. It must start no thread.
pub fn leave_descriptor_table() {
    // SAFETY: only integers are passed, and no other thread's descriptor is closed. Linux before
    // 5.9 refuses, and the thread goes on sharing.
    _ = unsafe { sys!(SYS_close_range, 0, u32::MAX, libc::CLOSE_RANGE_UNSHARE) };
}

/// One look at a thread.
#[derive(Clone, Copy)]
pub struct Sample {
    taken_at: u64,
    processor_time: u64,
    pub is_blocked: bool,
}

impl Sample {
    pub fn take(thread: c_int, last: Option<Self>) -> Self {
        let (taken_at, processor_time) = (Clock::Uptime.now(), processor_time(thread));
        let used = last.map(|last| processor_time.saturating_sub(last.processor_time));
        let is_blocked = match (last, used) {
            (Some(last), Some(0)) if last.is_blocked => true,
            (Some(last), Some(used)) if used > (taken_at - last.taken_at) / 2 => false,
            // A thread that has not run may be waiting for a processor, which only its state tells.
            _ => is_asleep(thread).unwrap_or(used == Some(0)),
        };
        Self {
            taken_at,
            processor_time,
            is_blocked,
        }
    }
}

fn processor_time(thread: c_int) -> u64 {
    // The kernel's name for a thread's clock, as `pthread_getcpuclockid` gives it.
    let (clock, mut time) = (!thread << 3 | 6, timespec(0));
    // SAFETY: the call fills in the structure. It fails if the thread has ended.
    _ = unsafe { sys!(SYS_clock_gettime, clock, &raw mut time) };
    nanoseconds(&time) as u64
}

/// None where `/proc` does not say.
fn is_asleep(thread: c_int) -> Option<bool> {
    let mut start = [0; 64];
    let mut file = std::fs::File::open(format!("/proc/self/task/{thread}/stat")).ok()?;
    let length = file.read(&mut start).ok()?;
    // The state follows the thread's name, which is in parentheses and may contain them.
    let name_end = start[..length].iter().rposition(|&byte| byte == b')')?;
    Some(*start.get(name_end + 2)? != b'R')
}

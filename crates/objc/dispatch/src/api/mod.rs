//! The C calls, one module to a header. They check and convert arguments, and hold no policy.

mod block;
pub(crate) mod classes;
mod data;
pub mod debug;
mod group;
mod io;
pub mod object;
mod once;
pub mod queue;
mod semaphore;
mod source;
mod time;

/// What a wait returns.
fn wait_result(has_succeeded: bool) -> isize {
    const TIMED_OUT: isize = 49;
    if has_succeeded { 0 } else { TIMED_OUT }
}

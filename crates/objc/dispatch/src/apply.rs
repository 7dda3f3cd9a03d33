//! A parallel loop, in which the caller takes part.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::AcqRel;

use crate::base::qos::Qos;
use crate::base::thread::processors;
use crate::group::Group;
use crate::queue::{Options, Queue};

type Body<'a> = dyn Fn(usize) + Sync + 'a;

struct Loop {
    next: AtomicUsize,
    count: usize,
    /// A helper that starts late outlives this, and finds no index left to call it with.
    body: *const Body<'static>,
    /// The threads that may be inside an iteration. The caller waits for no others.
    busy: Group,
}

// SAFETY: the body is `Sync`.
unsafe impl Send for Loop {}
// SAFETY: as above.
unsafe impl Sync for Loop {}

impl Loop {
    fn work(&self) {
        self.busy.enter();
        let claim = || Some(self.next.fetch_add(1, AcqRel)).filter(|&index| index < self.count);
        for index in std::iter::from_fn(claim) {
            // SAFETY: `apply` does not return while a thread that has claimed an index is busy.
            unsafe { (*self.body)(index) };
        }
        self.busy.leave();
    }
}

/// Calls `body` with each index below `count`, as many at once as the queue and the processors
/// allow. With no queue, the loop has the caller's class.
pub fn apply(count: usize, queue: Option<&Arc<Queue>>, body: &Body) {
    let queue = queue.unwrap_or_else(|| Queue::global(Qos::current().unwrap_or(Qos::Default)));
    let threads = queue
        .chain()
        .map(|queue| queue.width())
        .fold(count.min(processors()), usize::min);
    let shared = Arc::new(Loop {
        next: AtomicUsize::new(0),
        count,
        // SAFETY: only the lifetime changes.
        body: unsafe { std::mem::transmute::<*const Body, *const Body<'static>>(body) },
        busy: Group::default(),
    });
    let options = Options::enforcing(queue.class().max(Qos::current()));
    queue.sync(false, || {
        for _ in 1..threads {
            let (shared, queue) = (shared.clone(), queue.clone());
            let help = move || queue.frame(false, || shared.work());
            Queue::global(Qos::Default).submit_with(help.into(), options);
        }
        shared.work();
        shared.busy.wait(None);
    });
}

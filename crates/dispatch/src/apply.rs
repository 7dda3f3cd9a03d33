//! `dispatch_apply`: a parallel loop, in which the caller takes part.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};

use crate::block::{BlockRef, Function};
use crate::group::Group;
use crate::object::{Object, target_or_default};
use crate::queue;
use crate::time::Time;

static PROCESSORS: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

struct Loop {
    next: AtomicUsize,
    count: usize,
    context: usize,
    function: Function,
    /// The threads that may be inside an iteration. The caller waits for no others.
    busy: Group,
}

impl Loop {
    fn work(&self) {
        self.busy.enter();
        let claim = || Some(self.next.fetch_add(1, Relaxed)).filter(|&index| index < self.count);
        for index in std::iter::from_fn(claim) {
            self.function.call_with([self.context, index, 0, 0, 0]);
        }
        self.busy.leave();
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_apply_f(
    count: usize,
    queue: Option<&Object>,
    context: usize,
    function: Function,
) {
    let queue = target_or_default(queue);
    let parallel = queue.chain().all(|queue| queue.attributes.concurrent);
    let threads = if parallel { count.min(*PROCESSORS) } else { 1 };
    let shared = Arc::new(Loop {
        next: AtomicUsize::new(0),
        count,
        context,
        function,
        busy: Group::default(),
    });
    queue.sync(false, &|| {
        for _ in 1..threads {
            let (shared, queue) = (shared.clone(), queue.clone());
            queue::default_root().push(
                Box::new(move || queue.frame(false, || shared.work())),
                false,
            );
        }
        shared.work();
        shared.busy.wait(Time::FOREVER);
    });
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_apply(count: usize, queue: Option<&Object>, block: BlockRef) {
    dispatch_apply_f(count, queue, block.context(), block.function());
}

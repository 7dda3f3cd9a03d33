//! Queues.
//!
//! A queue admits its items in order: any number at once, or one barrier alone. On a serial queue
//! every item is a barrier. An admitted job goes to the queue's target. A synchronous caller waits
//! in line like a job, then enters the target the same way, and runs its work on its own thread.
//!
//! A queue's lock may be held while its target's is taken, never the reverse.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ffi::{CStr, CString};
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::{iter, ptr};

use crate::block::{Function, in_pool};
use crate::object::{Body, Context, Object, Suspension};
use crate::{Job, lock, main_thread, misuse, pool};

/// How many jobs a serial queue runs before it lets the other users of its target have a turn.
const BATCH: usize = 64;

/// The class and label of each global queue. The last serves serial queues.
pub const GLOBALS: [(u32, &CStr); 6] = [
    (0x15, c"com.apple.root.default-qos"),
    (0x09, c"com.apple.root.background-qos"),
    (0x11, c"com.apple.root.utility-qos"),
    (0x19, c"com.apple.root.user-initiated-qos"),
    (0x21, c"com.apple.root.user-interactive-qos"),
    (0x15, c"com.apple.root.default-qos.overcommit"),
];
pub const OVERCOMMITTED: usize = 5;

pub static GLOBAL_OBJECTS: [Object; 6] = {
    const fn object(index: usize) -> Object {
        Object::permanent(Body::GlobalQueue(index))
    }
    [
        object(0),
        object(1),
        object(2),
        object(3),
        object(4),
        object(5),
    ]
};

pub fn global(index: usize) -> &'static Arc<Queue> {
    static QUEUES: LazyLock<[Arc<Queue>; 6]> = LazyLock::new(|| {
        std::array::from_fn(|index| {
            let (class, label) = GLOBALS[index];
            let pool = if index == OVERCOMMITTED {
                &pool::OVERCOMMITTED
            } else {
                &pool::SHARED
            };
            let attributes = Attributes {
                class,
                ..Attributes::CONCURRENT
            };
            Queue::root(
                label,
                attributes,
                Role::Global(pool),
                &GLOBAL_OBJECTS[index],
            )
        })
    });
    &QUEUES[index]
}

pub fn default_root() -> &'static Arc<Queue> {
    global(0)
}

#[derive(Clone, Copy, PartialEq)]
pub struct Attributes {
    pub concurrent: bool,
    pub inactive: bool,
    pub class: u32,
    pub priority: i32,
}

impl Attributes {
    pub const SERIAL: Self = Self {
        concurrent: false,
        inactive: false,
        class: 0,
        priority: 0,
    };
    pub const CONCURRENT: Self = Self {
        concurrent: true,
        ..Self::SERIAL
    };
}

pub enum Role {
    Global(&'static pool::Pool),
    Main,
    Created,
}

pub struct Queue {
    pub label: CString,
    pub attributes: Attributes,
    pub context: Context,
    /// The program's handle, for `dispatch_get_current_queue`.
    pub object: AtomicPtr<Object>,
    pub specifics: Mutex<Vec<Specific>>,
    role: Role,
    state: Mutex<State>,
}

pub struct Specific {
    pub key: usize,
    pub value: usize,
    pub destructor: Option<Function>,
}

impl Drop for Specific {
    fn drop(&mut self) {
        if let Some(destructor) = self.destructor {
            default_root().push(destructor.into_job(self.value), false);
        }
    }
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Item>,
    /// Admitted items that have not finished.
    admitted: usize,
    /// The admitted item is a barrier.
    exclusive: bool,
    suspension: Suspension,
    /// None for a root.
    target: Option<Arc<Queue>>,
}

struct Item {
    barrier: bool,
    work: Work,
}

enum Work {
    Job(Job),
    /// A synchronous caller, to be told of its admission.
    Caller(SyncSender<()>),
}

impl State {
    fn admit(&mut self, barrier: bool) -> bool {
        let room = self.admitted == 0 || !barrier && !self.exclusive;
        let admitted = room && self.suspension.is_running();
        if admitted {
            self.admitted += 1;
            self.exclusive = barrier;
        }
        admitted
    }

    fn next_barrier_job(&mut self) -> Option<Job> {
        let wanted = |item: &mut Item| item.barrier && matches!(item.work, Work::Job(_));
        let running = self.suspension.is_running();
        match self
            .waiting
            .pop_front_if(|item| running && wanted(item))?
            .work
        {
            Work::Job(job) => Some(job),
            Work::Caller(_) => None,
        }
    }
}

/// One of the queues whose work the thread is inside.
struct Frame<'a> {
    queue: &'a Arc<Queue>,
    exclusive: bool,
    outer: *const Frame<'a>,
}

thread_local! {
    static INNERMOST: Cell<*const Frame<'static>> = const { Cell::new(ptr::null()) };
}

/// The first answer of `inspect` for the thread's frames, innermost first.
fn search_frames<T>(inspect: impl FnMut(&Frame) -> Option<T>) -> Option<T> {
    // SAFETY: a frame is linked only while the call that owns it is on this thread's stack.
    let follow = |frame: *const Frame<'static>| unsafe { frame.as_ref() };
    iter::successors(follow(INNERMOST.get()), |frame| follow(frame.outer)).find_map(inspect)
}

/// The queue whose work is running. The main thread is otherwise on the main queue.
pub fn current() -> Option<Arc<Queue>> {
    let running = search_frames(|frame| Some(frame.queue.clone()));
    running.or_else(|| main_thread::is_current().then(|| main_thread::queue().clone()))
}

impl Queue {
    fn new(label: &CStr, attributes: Attributes, role: Role) -> Arc<Self> {
        let suspension = Suspension {
            inactive: attributes.inactive,
            depth: 0,
        };
        Arc::new(Self {
            label: label.into(),
            attributes,
            context: Context::default(),
            object: AtomicPtr::default(),
            specifics: Mutex::default(),
            role,
            state: Mutex::new(State {
                suspension,
                ..State::default()
            }),
        })
    }

    pub fn root(label: &CStr, attributes: Attributes, role: Role, object: &Object) -> Arc<Self> {
        let queue = Self::new(label, attributes, role);
        queue
            .object
            .store(ptr::from_ref(object).cast_mut(), Relaxed);
        queue
    }

    pub fn create(label: &CStr, attributes: Attributes, target: Option<&Arc<Self>>) -> Arc<Self> {
        let queue = Self::new(label, attributes, Role::Created);
        lock(&queue.state).target = Some(queue.target_or_default(target));
        queue
    }

    fn target_or_default(&self, target: Option<&Arc<Self>>) -> Arc<Self> {
        let default = || {
            global(if self.attributes.concurrent {
                0
            } else {
                OVERCOMMITTED
            })
        };
        target.unwrap_or_else(|| default()).clone()
    }

    /// The change takes its turn, so earlier work still goes to the old target.
    pub fn retarget(self: &Arc<Self>, target: Option<&Arc<Self>>) {
        let target = self.target_or_default(target);
        if target.chain().any(|other| Arc::ptr_eq(&other, self)) {
            misuse("a queue was made its own target");
        }
        let mut state = lock(&self.state);
        if state.suspension.inactive || state.admitted == 0 && state.waiting.is_empty() {
            state.target = Some(target);
        } else {
            drop(state);
            let queue = self.clone();
            self.push(
                Box::new(move || lock(&queue.state).target = Some(target)),
                true,
            );
        }
    }

    /// This queue, its target, and so on to the root.
    pub fn chain(self: &Arc<Self>) -> impl Iterator<Item = Arc<Self>> + use<> {
        iter::successors(Some(self.clone()), |queue| {
            lock(&queue.state).target.clone()
        })
    }

    /// If the thread is inside this queue's work, whether it has the queue to itself.
    pub fn held(self: &Arc<Self>) -> Option<bool> {
        let framed =
            search_frames(|frame| Arc::ptr_eq(frame.queue, self).then_some(frame.exclusive));
        let on_main = || matches!(self.role, Role::Main) && main_thread::is_current();
        framed.or_else(|| on_main().then_some(true))
    }

    pub fn control(self: &Arc<Self>, change: fn(&mut Suspension)) {
        let mut state = lock(&self.state);
        change(&mut state.suspension);
        self.admit_waiting(state);
    }

    /// Runs `work` as this queue's.
    pub fn frame(self: &Arc<Self>, exclusive: bool, work: impl FnOnce()) {
        let outer = INNERMOST.get();
        let frame = Frame {
            queue: self,
            exclusive,
            outer: outer.cast(),
        };
        INNERMOST.set((&raw const frame).cast());
        work();
        INNERMOST.set(outer);
    }

    pub fn push(self: &Arc<Self>, job: Job, barrier: bool) {
        if let Role::Global(pool) = self.role {
            let queue = self.clone();
            return pool.push(Box::new(move || queue.frame(false, || in_pool(job))));
        }
        let barrier = barrier || !self.attributes.concurrent;
        let mut state = lock(&self.state);
        state.waiting.push_back(Item {
            barrier,
            work: Work::Job(job),
        });
        self.admit_waiting(state);
    }

    fn admit_waiting(self: &Arc<Self>, mut state: MutexGuard<State>) {
        while let Some(&Item { barrier, .. }) = state.waiting.front()
            && state.admit(barrier)
            && let Some(item) = state.waiting.pop_front()
        {
            match item.work {
                Work::Caller(caller) => _ = caller.send(()),
                Work::Job(job) => {
                    let queue = self.clone();
                    let admitted = Box::new(move || queue.run(job, barrier));
                    match &state.target {
                        Some(target) => target.push(admitted, false),
                        None => main_thread::push(admitted),
                    }
                }
            }
        }
    }

    /// Runs an admitted job. A barrier keeps its thread for those that follow it.
    fn run(self: &Arc<Self>, first: Job, barrier: bool) {
        let target = |state: &State| state.target.as_ref().map(Arc::as_ptr);
        let mut state = lock(&self.state);
        if !state.suspension.is_running() {
            // The queue was suspended while the job waited for its target.
            state.admitted -= 1;
            let work = Work::Job(first);
            return state.waiting.push_front(Item { barrier, work });
        }
        let started_on = target(&state);
        drop(state);
        let next = || {
            let mut state = lock(&self.state);
            (target(&state) == started_on).then(|| state.next_barrier_job())?
        };
        let jobs = iter::once(first).chain(iter::from_fn(next));
        self.frame(barrier, || {
            jobs.take(if barrier { BATCH } else { 1 }).for_each(in_pool)
        });
        self.leave();
    }

    fn leave(self: &Arc<Self>) {
        let mut state = lock(&self.state);
        state.admitted -= 1;
        self.admit_waiting(state);
    }

    /// Waits to be admitted, and gives the target.
    fn enter(self: &Arc<Self>, barrier: bool) -> Option<Arc<Self>> {
        let mut state = lock(&self.state);
        if state.waiting.is_empty() && state.admit(barrier) {
            return state.target.clone();
        }
        if self.held().is_some_and(|exclusive| exclusive || barrier) {
            self.report_deadlock();
        }
        let (caller, admission) = sync_channel(1);
        state.waiting.push_back(Item {
            barrier,
            work: Work::Caller(caller),
        });
        drop(state);
        _ = admission.recv();
        lock(&self.state).target.clone()
    }

    fn report_deadlock(&self) -> ! {
        misuse(&format!(
            "dispatch_sync called on queue {:?}, which this thread already holds",
            self.label
        ))
    }

    /// Runs `work` on this queue and waits for it.
    pub fn sync(self: &Arc<Self>, barrier: bool, work: &(dyn Fn() + Sync)) {
        match self.role {
            Role::Global(_) => self.frame(false, work),
            Role::Main if self.held().is_some() => self.report_deadlock(),
            Role::Main => {
                // SAFETY: only the lifetime changes, and this call waits until the job has run.
                let work: &'static (dyn Fn() + Sync) = unsafe { std::mem::transmute(work) };
                let (done, completion) = sync_channel(1);
                self.push(
                    Box::new(move || {
                        work();
                        _ = done.send(());
                    }),
                    true,
                );
                _ = completion.recv();
            }
            Role::Created => {
                let barrier = barrier || !self.attributes.concurrent;
                if let Some(target) = self.enter(barrier) {
                    target.sync(false, &|| self.frame(barrier, work));
                }
                self.leave();
            }
        }
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        if let Some(target) = &lock(&self.state).target {
            self.context.finalize(target);
        }
    }
}

//! Queues: their kinds, targets and classes. [`admission`] runs their items.
//!
//! Each queue has a lock. [`Rank`] has its place in the order, as it has for all of this crate's.

mod admission;
mod frames;
mod options;

use std::collections::VecDeque;
use std::ffi::{CStr, CString};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, LazyLock};

pub use options::{Attributes, Options, Suspension};

use objrun_locks::{Mutex, Rank};

use crate::base::context::Context;
use crate::base::fatal;
use crate::base::job::Job;
use crate::base::qos::Qos;
use crate::base::time::Deadline;
use crate::events::timer::Timer;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// One that overcommits gets a thread however busy the processors are.
    Global {
        class: Qos,
        overcommits: bool,
    },
    Main,
    Created,
    /// A serial queue that runs its most urgent item first.
    Workloop,
}

pub struct Queue {
    label: CString,
    attributes: Attributes,
    pub(crate) role: Role,
    pub(crate) context: Context,
    width: AtomicUsize,
    specifics: Mutex<Vec<Specific>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Item>,
    /// The highest class that has waited since nothing did.
    most_urgent: Option<Qos>,
    /// Admitted items that have not finished.
    admitted: usize,
    /// The admitted item is a barrier.
    exclusive: bool,
    /// How many turns have been submitted, and whether the last has yet to start.
    turns: u64,
    has_turn_waiting: bool,
    suspension: Suspension,
    /// None for the main and global queues.
    target: Option<Arc<Queue>>,
    /// Its own class, or else its target's.
    class: Option<Qos>,
    floor: Option<Qos>,
}

struct Item {
    barrier: bool,
    class: Option<Qos>,
    work: Work,
}

enum Work {
    Job(Job),
    /// A synchronous caller, to be told of its admission.
    Caller(SyncSender<()>),
}

struct Specific {
    key: usize,
    value: usize,
    destructor: Option<Job>,
}

impl Drop for Specific {
    fn drop(&mut self) {
        if let Some(destructor) = self.destructor.take() {
            Queue::global(Qos::Default).submit(destructor);
        }
    }
}

impl Queue {
    fn with_role(label: CString, attributes: Attributes, role: Role) -> Arc<Self> {
        let Attributes {
            concurrent,
            inactive,
            class,
            ..
        } = attributes;
        let is_fallback = matches!(
            role,
            Role::Global {
                class: Qos::Default,
                ..
            }
        );
        Arc::new(Self {
            label,
            attributes,
            role,
            context: Context::default(),
            width: AtomicUsize::new(if concurrent { usize::MAX } else { 1 }),
            specifics: Mutex::default(),
            state: Mutex::new(
                Rank::DispatchQueue,
                State {
                    suspension: Suspension { inactive, depth: 0 },
                    class: class.filter(|_| !is_fallback),
                    ..State::default()
                },
            ),
        })
    }

    /// With no target, a serial queue overcommits and a concurrent one does not.
    pub fn new(label: &CStr, attributes: Attributes, target: Option<&Arc<Self>>) -> Arc<Self> {
        let queue = Self::with_role(label.into(), attributes, Role::Created);
        queue.adopt_target(&mut queue.state.lock(), queue.target_or_default(target));
        queue
    }

    pub fn new_workloop(label: &CStr, inactive: bool) -> Arc<Self> {
        let attributes = Attributes {
            inactive,
            ..Attributes::SERIAL
        };
        let queue = Self::with_role(label.into(), attributes, Role::Workloop);
        queue.adopt_target(&mut queue.state.lock(), queue.target_or_default(None));
        queue
    }

    pub fn main() -> &'static Arc<Self> {
        static MAIN: LazyLock<Arc<Queue>> = LazyLock::new(|| {
            let attributes = Attributes {
                class: Some(Qos::UserInteractive),
                ..Attributes::SERIAL
            };
            Queue::with_role(c"com.apple.main-thread".into(), attributes, Role::Main)
        });
        &MAIN
    }

    pub fn global(class: Qos) -> &'static Arc<Self> {
        Self::global_with(class, false)
    }

    pub fn global_with(class: Qos, overcommits: bool) -> &'static Arc<Self> {
        static GLOBALS: LazyLock<[[Arc<Queue>; 2]; 5]> = LazyLock::new(|| {
            let names = [
                "background",
                "utility",
                "default",
                "user-initiated",
                "user-interactive",
            ];
            Qos::ALL.map(|class| {
                [(false, ""), (true, ".overcommit")].map(|(overcommits, suffix)| {
                    let label = format!("com.apple.root.{}-qos{suffix}", names[class as usize]);
                    let attributes = Attributes {
                        class: Some(class),
                        ..Attributes::CONCURRENT
                    };
                    let role = Role::Global { class, overcommits };
                    Queue::with_role(CString::new(label).unwrap_or_default(), attributes, role)
                })
            })
        });
        &GLOBALS[class as usize][usize::from(overcommits)]
    }

    pub fn label(&self) -> &CStr {
        &self.label
    }

    pub fn attributes(&self) -> Attributes {
        self.attributes
    }

    /// How many items may run at once.
    pub fn width(&self) -> usize {
        self.width.load(Relaxed)
    }

    pub fn is_concurrent(&self) -> bool {
        self.width() > 1
    }

    pub fn is_workloop(&self) -> bool {
        self.role == Role::Workloop
    }

    /// The class that it has of its own or from its target.
    pub fn class(&self) -> Option<Qos> {
        let state = self.state.lock();
        state.class.max(state.floor)
    }

    fn target_or_default(&self, target: Option<&Arc<Self>>) -> Arc<Self> {
        target
            .unwrap_or_else(|| Self::global_with(Qos::Default, !self.is_concurrent()))
            .clone()
    }

    fn adopt_target(&self, state: &mut State, target: Arc<Self>) -> Option<Arc<Self>> {
        state.class = self.attributes.class.or_else(|| target.class());
        state.target.replace(target)
    }

    /// The change takes its turn, so earlier work still goes to the old target.
    pub fn set_target(self: &Arc<Self>, target: Option<&Arc<Self>>) {
        if self.role != Role::Created {
            return;
        }
        let target = self.target_or_default(target);
        if target.chain().any(|other| Arc::ptr_eq(&other, self)) {
            fatal("a queue was made its own target");
        }
        let mut state = self.state.lock();
        if state.admitted == 0 && (state.suspension.inactive || state.waiting.is_empty()) {
            let old = self.adopt_target(&mut state, target);
            drop((state, old));
        } else {
            drop(state);
            let queue = self.clone();
            let change = move || {
                let old = queue.adopt_target(&mut queue.state.lock(), target);
                drop(old);
            };
            self.submit_with(change.into(), Options::BARRIER);
        }
    }

    /// This queue, its target, and so on to the root.
    pub fn chain(self: &Arc<Self>) -> impl Iterator<Item = Arc<Self>> + use<> {
        std::iter::successors(Some(self.clone()), |queue| {
            queue.state.lock().target.clone()
        })
    }

    /// Limits how many items run at once. Items that were submitted to a serial queue stay barriers.
    pub fn set_width(self: &Arc<Self>, width: usize) {
        if self.role == Role::Created {
            self.width.store(width.max(1), Relaxed);
            self.admit_waiting(self.state.lock());
        }
    }

    /// The least class of the items that are submitted from now on.
    pub fn set_floor(&self, floor: Option<Qos>) {
        self.state.lock().floor = floor;
    }

    pub fn is_inactive(&self) -> bool {
        self.state.lock().suspension.inactive
    }

    /// The main and global queues cannot be suspended.
    pub(crate) fn control(self: &Arc<Self>, change: fn(&mut Suspension)) {
        if matches!(self.role, Role::Created | Role::Workloop) {
            let mut state = self.state.lock();
            change(&mut state.suspension);
            self.admit_waiting(state);
        }
    }

    pub fn suspend(self: &Arc<Self>) {
        self.control(Suspension::suspend);
    }

    pub fn resume(self: &Arc<Self>) {
        self.control(Suspension::resume);
    }

    pub fn activate(self: &Arc<Self>) {
        self.control(Suspension::activate);
    }

    /// Submits `job` at the deadline, unless the timer is dropped first.
    pub fn submit_at(self: &Arc<Self>, deadline: Deadline, job: Job, options: Options) -> Timer {
        let queue = self.clone();
        Timer::at(deadline, move || queue.submit_with(job, options))
    }

    pub fn specific(&self, key: usize) -> Option<usize> {
        Some(
            self.specifics
                .lock()
                .iter()
                .find(|specific| specific.key == key)?
                .value,
        )
    }

    /// Zero removes the key. `destructor` is submitted when the value is replaced or the queue goes.
    pub fn set_specific(&self, key: usize, value: usize, destructor: Option<Job>) {
        let mut specifics = self.specifics.lock();
        let old = specifics
            .extract_if(.., |specific| specific.key == key)
            .next();
        if value != 0 {
            specifics.push(Specific {
                key,
                value,
                destructor,
            });
        }
        drop((specifics, old));
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        if let (Some(finalizer), Some(target)) =
            (self.context.take_finalizer(), &self.state.lock().target)
        {
            target.submit(finalizer);
        }
    }
}

/// The context and target of an object that is not a queue. Its finalizer runs on the target.
#[derive(Default)]
pub struct Targeted {
    pub context: Context,
    target: Mutex<Option<Arc<Queue>>>,
}

impl Targeted {
    /// With none set, it is the default global queue that overcommits.
    pub fn target(&self) -> Arc<Queue> {
        let target = self.target.lock().clone();
        target.unwrap_or_else(|| Queue::global_with(Qos::Default, true).clone())
    }

    pub fn set_target(&self, target: Option<&Arc<Queue>>) {
        let old = std::mem::replace(&mut *self.target.lock(), target.cloned());
        drop(old);
    }
}

impl Drop for Targeted {
    fn drop(&mut self) {
        if let Some(finalizer) = self.context.take_finalizer() {
            self.target().submit(finalizer);
        }
    }
}

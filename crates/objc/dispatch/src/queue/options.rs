//! What is chosen for a queue, and for one item.

use crate::base::fatal;
use crate::base::qos::Qos;

#[derive(Clone, Copy, PartialEq)]
pub struct Attributes {
    pub concurrent: bool,
    /// It runs nothing until it is activated.
    pub inactive: bool,
    pub class: Option<Qos>,
    /// From -15 to 0. It is only reported back.
    pub relative_priority: i32,
}

impl Attributes {
    pub const SERIAL: Self = Self {
        concurrent: false,
        inactive: false,
        class: None,
        relative_priority: 0,
    };
    pub const CONCURRENT: Self = Self {
        concurrent: true,
        ..Self::SERIAL
    };
}

/// How one item is submitted.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// It has the queue to itself.
    pub barrier: bool,
    /// Its own class, for a queue that has none. Otherwise it takes its submitter's.
    pub class: Option<Qos>,
    /// Its own class also counts where the queue's is lower.
    pub enforces_class: bool,
}

impl Options {
    pub const BARRIER: Self = Self {
        barrier: true,
        class: None,
        enforces_class: false,
    };

    pub(crate) fn enforcing(class: Option<Qos>) -> Self {
        Self {
            barrier: false,
            class,
            enforces_class: true,
        }
    }

    /// The class of the item on a queue of class `of_queue`.
    pub(super) fn class_on(self, of_queue: Option<Qos>) -> Option<Qos> {
        match of_queue {
            Some(_) if self.enforces_class => of_queue.max(self.class),
            Some(_) => of_queue,
            None if self.enforces_class => self.class,
            // The highest class is only ever asked for.
            None => (self.class).or_else(|| Qos::current().min(Some(Qos::UserInitiated))),
        }
    }
}

/// Whether a queue, source or channel may run.
#[derive(Default)]
pub struct Suspension {
    pub inactive: bool,
    pub depth: usize,
}

impl Suspension {
    pub fn is_running(&self) -> bool {
        !self.inactive && self.depth == 0
    }

    pub fn suspend(&mut self) {
        self.depth += 1;
    }

    pub fn resume(&mut self) {
        match self {
            Self { depth: 1.., .. } => self.depth -= 1,
            Self { inactive: true, .. } => self.inactive = false,
            _ => fatal("an object was resumed more often than it was suspended"),
        }
    }

    pub fn activate(&mut self) {
        self.inactive = false;
    }
}

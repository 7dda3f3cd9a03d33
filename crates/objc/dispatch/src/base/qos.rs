//! Classes of service.

use std::cell::Cell;

/// How urgent work is, from least to most. Where a class may be unspecified it is an `Option`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Qos {
    Background,
    Utility,
    Default,
    UserInitiated,
    UserInteractive,
}

thread_local! {
    static CURRENT: Cell<Option<Qos>> = const { Cell::new(None) };
}

impl Qos {
    pub const ALL: [Self; 5] = [
        Self::Background,
        Self::Utility,
        Self::Default,
        Self::UserInitiated,
        Self::UserInteractive,
    ];

    /// Its `qos_class_t`.
    pub fn number(self) -> u32 {
        [0x09, 0x11, 0x15, 0x19, 0x21][self as usize]
    }

    pub fn from_number(number: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|class| class.number() == number)
    }

    /// The class of the job that this thread is running.
    pub fn current() -> Option<Self> {
        CURRENT.get()
    }

    /// Runs `work` with `class` as the current one.
    pub(crate) fn during(class: Option<Self>, work: impl FnOnce()) {
        let outer = CURRENT.replace(class);
        work();
        CURRENT.set(outer);
    }
}

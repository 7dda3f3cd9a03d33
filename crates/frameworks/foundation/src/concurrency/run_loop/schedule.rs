//! All that a run loop's lock guards.
//!
//! A mode has a sorted list for each kind of item, and an item has the same key in every list that it
//! is in. The common items are kept as a mode that never runs.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::sleeping::Alarm;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Source,
    Observer,
    Timer,
    /// A job from `CFRunLoopPerformBlock`.
    Block,
    /// A job from `performSelector:onThread:`, which counts as input.
    Request,
    /// A job for when the present event has been handled.
    Ordered,
    /// A job for when the loop is about to wait.
    Idle,
}

impl Kind {
    const ALL: [Self; 7] = [
        Self::Source,
        Self::Observer,
        Self::Timer,
        Self::Block,
        Self::Request,
        Self::Ordered,
        Self::Idle,
    ];

    fn keeps_a_mode_running(self) -> bool {
        !matches!(self, Self::Observer | Self::Idle)
    }
}

/// An item's place: by its order or, for a timer, its deadline; then by age.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub order: i64,
    serial: u64,
}

impl Key {
    pub const FIRST: Self = Self {
        order: i64::MIN,
        serial: 0,
    };
    pub const LAST: Self = Self {
        order: i64::MAX,
        serial: u64::MAX,
    };

    pub fn new(order: i64) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let serial = SERIAL.fetch_add(1, Relaxed);
        Self { order, serial }
    }

    pub fn with_order(self, order: i64) -> Self {
        Self { order, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct ModeId(usize);

impl ModeId {
    pub const COMMON: Self = Self(0);
}

pub type ModeIds = SmallVec<[ModeId; 4]>;

struct Mode {
    text: Box<str>,
    name: Retained<NSString>,
    is_common: bool,
    lists: [BTreeMap<Key, Id>; Kind::ALL.len()],
}

impl Mode {
    fn new(text: &str, name: &NSString, is_common: bool) -> Self {
        Self {
            text: text.into(),
            name: name.retained(),
            is_common,
            lists: Default::default(),
        }
    }
}

pub struct Run {
    pub mode: ModeId,
    pub is_stopped: bool,
}

pub struct Schedule {
    modes: Vec<Mode>,
    /// The innermost is last.
    pub runs: Vec<Run>,
    /// Whether it has been woken since the present pass began.
    pub is_woken: bool,
    pub alarm: Alarm,
    has_ended: bool,
}

impl Default for Schedule {
    fn default() -> Self {
        let modes = [&*NSRunLoopCommonModes, &*NSDefaultRunLoopMode];
        Self {
            modes: modes.map(|name| Mode::new(&name.text(), name, true)).into(),
            runs: Vec::new(),
            is_woken: false,
            alarm: Alarm::default(),
            has_ended: false,
        }
    }
}

impl Schedule {
    pub fn find(&self, text: &str) -> Option<ModeId> {
        (self.modes.iter().position(|mode| *mode.text == *text)).map(ModeId)
    }

    pub fn find_or_add(&mut self, text: &str, name: &NSString) -> ModeId {
        self.find(text).unwrap_or_else(|| {
            self.modes.push(Mode::new(text, name, false));
            ModeId(self.modes.len() - 1)
        })
    }

    pub fn name(&self, mode: ModeId) -> &NSString {
        &self.modes[mode.0].name
    }

    /// Those of the modes that can run.
    pub fn names(&self) -> Vec<Id> {
        self.modes[1..]
            .iter()
            .map(|mode| mode.name.to_id())
            .collect()
    }

    pub fn is_common(&self, mode: ModeId) -> bool {
        self.modes[mode.0].is_common
    }

    pub fn list(&self, mode: ModeId, kind: Kind) -> &BTreeMap<Key, Id> {
        &self.modes[mode.0].lists[kind as usize]
    }

    pub fn items<T: ClassType>(&self, mode: ModeId, kind: Kind) -> impl Iterator<Item = &T> {
        self.list(mode, kind).values().map(|item| (**item).cast())
    }

    pub fn first<T: ClassType>(&self, mode: ModeId, kind: Kind) -> Option<Retained<T>> {
        self.items::<T>(mode, kind).next().map(T::retained)
    }

    pub fn is_empty(&self, mode: ModeId) -> bool {
        let has = |kind: Kind| kind.keeps_a_mode_running() && !self.list(mode, kind).is_empty();
        !Kind::ALL.into_iter().any(has)
    }

    pub fn modes_with(&self, kind: Kind, key: Key) -> ModeIds {
        let modes = (0..self.modes.len()).map(ModeId);
        (modes.filter(|&mode| self.list(mode, kind).contains_key(&key))).collect()
    }

    /// Edits a mode's list, or each common one's, and gives those for which `edit` says true.
    fn edit(
        &mut self,
        named: ModeId,
        kind: Kind,
        mut edit: impl FnMut(&mut BTreeMap<Key, Id>) -> bool,
    ) -> ModeIds {
        let mut changed = ModeIds::new();
        for (index, mode) in self.modes.iter_mut().enumerate() {
            let is_meant = index == named.0 || named == ModeId::COMMON && mode.is_common;
            if is_meant && edit(&mut mode.lists[kind as usize]) {
                changed.push(ModeId(index));
            }
        }
        if matches!(kind, Kind::Source | Kind::Timer) {
            self.alarm.ring();
        }
        changed
    }

    /// Gives the modes that it was not in before.
    pub fn add(&mut self, mode: ModeId, kind: Kind, key: Key, item: &AnyObject) -> ModeIds {
        let is_open = !self.has_ended;
        self.edit(mode, kind, |list| {
            is_open && list.insert(key, item.to_id()).is_none()
        })
    }

    /// Gives the modes that it was in. The caller has a reference to it.
    pub fn remove(&mut self, mode: ModeId, kind: Kind, key: Key) -> ModeIds {
        if !self.list(mode, kind).contains_key(&key) {
            return ModeIds::new();
        }
        self.edit(mode, kind, |list| list.remove(&key).is_some())
    }

    pub fn remove_everywhere(&mut self, kind: Kind, key: Key) -> Option<Id> {
        let modes = self.modes.iter_mut();
        modes.fold(None, |found, mode| {
            mode.lists[kind as usize].remove(&key).or(found)
        })
    }

    pub fn change_key(&mut self, kind: Kind, old: Key, new: Key) {
        for list in self
            .modes
            .iter_mut()
            .map(|mode| &mut mode.lists[kind as usize])
        {
            if let Some(item) = list.remove(&old) {
                list.insert(new, item);
            }
        }
        self.alarm.ring();
    }

    /// Gives the sources that the mode gains.
    pub fn make_common(&mut self, mode: ModeId) -> Vec<Retained<RunLoopSource>> {
        let mut sources = Vec::new();
        if std::mem::replace(&mut self.modes[mode.0].is_common, true) {
            return sources;
        }
        for kind in Kind::ALL {
            for (key, item) in self.list(ModeId::COMMON, kind).clone() {
                if !self.add(mode, kind, key, &item).is_empty() && kind == Kind::Source {
                    sources.push(item.cast());
                }
            }
        }
        sources
    }

    pub fn wake_up(&mut self) {
        self.is_woken = true;
        self.alarm.ring();
    }

    /// Refuses new items from now on, and gives the present ones, once for each of their modes.
    pub fn end(&mut self) -> Vec<(Kind, Key, Id)> {
        self.has_ended = true;
        self.runs.clear();
        self.alarm = Alarm::default();
        let lists = (self.modes.iter()).flat_map(|mode| Kind::ALL.into_iter().zip(&mode.lists));
        lists
            .flat_map(|(kind, list)| {
                list.iter()
                    .map(move |(&key, item)| (kind, key, item.clone()))
            })
            .collect()
    }
}

//! One kqueue: its notes, and the epoll set that tells which are ready.
//!
//! A note with a descriptor has it in the set. Writing has a second, nested set, since the program may
//! watch one descriptor in both directions and in different modes. The other notes take no descriptor
//! each: they are [listed](ActiveNotes) when something happens.

use std::collections::BTreeMap;
use std::sync::Arc;

use objrun_dispatch::Deadline;
use objrun_dispatch::events::files;

use super::active::{ActiveNotes, new_counter};
use super::filter::Source;
use super::marks::{Move, own};
use super::timers::Timers;
use super::types::*;
use crate::fd::Owned;
use crate::prelude::*;
use crate::signal::Blocked;

/// The most events that are taken from the kernel at once.
const BATCH: usize = 128;
/// What epoll reports for the timers of each clock, the nested set and the list. Notes have the
/// numbers that follow.
const CLOCKS: u64 = 3;
const WRITERS: u64 = CLOCKS;
const LISTED: u64 = WRITERS + 1;

pub const DESCRIPTOR_FILTERS: [i16; 3] = [EVFILT_READ, EVFILT_WRITE, EVFILT_VNODE];

type Key = (usize, i16);

struct Note {
    /// The event as it was registered.
    event: Event,
    source: Source,
    enabled: bool,
    /// Its descriptor has been closed. It stays, inert, until memory may be freed.
    is_dead: bool,
}

pub struct Queue {
    /// Our own descriptor for the set, since the program may close the one that it was given.
    pub set: Owned,
    writers: Option<Owned>,
    active: Option<Arc<ActiveNotes>>,
    timers: [Option<Timers>; CLOCKS as usize],
    notes: BTreeMap<u64, Note>,
    numbers: BTreeMap<Key, u64>,
    last_number: u64,
    /// It has room for every note, so that closing allocates nothing.
    dead: Vec<Key>,
    file_watches: usize,
}

fn control(set: c_int, operation: c_int, fd: c_int, events: c_int, number: u64) -> Result<usize> {
    let event = libc::epoll_event {
        events: events as u32,
        u64: number,
    };
    sys!(SYS_epoll_ctl, set, operation, fd, &event)
}

impl Queue {
    pub fn new(set: Owned) -> Self {
        Self {
            set,
            writers: None,
            active: None,
            timers: [const { None }; _],
            notes: BTreeMap::new(),
            numbers: BTreeMap::new(),
            last_number: LISTED,
            dead: Vec::new(),
            file_watches: 0,
        }
    }

    fn include(&self, fd: &Owned, number: u64) -> Result<usize> {
        control(self.set.0, libc::EPOLL_CTL_ADD, fd.0, libc::EPOLLIN, number)
    }

    fn set_for(&mut self, filter: i16) -> Result<c_int> {
        if filter != EVFILT_WRITE {
            return Ok(self.set.0);
        }
        if let Some(writers) = &self.writers {
            return Ok(writers.0);
        }
        let writers = own(sys!(SYS_epoll_create1, libc::EPOLL_CLOEXEC))?;
        self.include(&writers, WRITERS)?;
        Ok(self.writers.insert(writers).0)
    }

    fn active(&mut self) -> Result<Arc<ActiveNotes>> {
        if let Some(active) = &self.active {
            return Ok(active.clone());
        }
        let counter = new_counter()?;
        self.include(&counter, LISTED)?;
        Ok(self
            .active
            .insert(Arc::new(ActiveNotes::new(counter)))
            .clone())
    }

    /// Moves a timer's note from one deadline to another.
    fn reschedule(
        &mut self,
        number: u64,
        old: Option<Deadline>,
        new: Option<Deadline>,
    ) -> Result<()> {
        if old == new {
            return Ok(());
        }
        if let Some(old) = old
            && let Some(timers) = &mut self.timers[old.clock as usize]
        {
            timers.remove(old, number)?;
        }
        let Some(new) = new else {
            return Ok(());
        };
        if let Some(timers) = &mut self.timers[new.clock as usize] {
            return timers.insert(new, number);
        }
        let timers = Timers::new(new.clock)?;
        self.include(&timers.timer, new.clock as u64)?;
        self.timers[new.clock as usize]
            .insert(timers)
            .insert(new, number)
    }

    /// Has a note reported when it is ready, which it may be now, or no longer.
    fn enable(&mut self, number: u64, enabled: bool) -> Result<()> {
        let Some(note) = self.notes.get_mut(&number) else {
            return Ok(());
        };
        let operation = match (std::mem::replace(&mut note.enabled, enabled), enabled) {
            (false, false) => return Ok(()),
            (false, true) => libc::EPOLL_CTL_ADD,
            (true, true) => libc::EPOLL_CTL_MOD,
            (true, false) => libc::EPOLL_CTL_DEL,
        };
        let filter = note.event.filter;
        match note.source.interest(&note.event) {
            Some((fd, events)) => {
                control(self.set_for(filter)?, operation, fd, events, number).map(drop)
            }
            None if enabled => {
                let is_ready = note.source.is_ready(&note.event);
                self.active()
                    .map(|active| is_ready.then(|| active.add(number)))
                    .map(drop)
            }
            None => Ok(()),
        }
    }

    fn add(&mut self, event: &Event) -> Result<u64> {
        self.last_number += 1;
        let number = self.last_number;
        let source = Source::new(event, || {
            let active = self.active()?;
            Ok(move || {
                let _blocked = Blocked::new(!0);
                active.add(number);
            })
        })?;
        self.file_watches += usize::from(source.watches_file());
        self.numbers.insert((event.ident, event.filter), number);
        self.notes.insert(
            number,
            Note {
                event: *event,
                source,
                enabled: false,
                is_dead: false,
            },
        );
        self.dead.reserve(self.notes.len());
        Ok(number)
    }

    fn remove(&mut self, key: Key) -> Option<Note> {
        let number = self.numbers.remove(&key)?;
        // These fail only if a host library closed the descriptor, which also removed it.
        _ = self.enable(number, false);
        let note = self.notes.remove(&number)?;
        _ = self.reschedule(number, note.source.deadline(), None);
        self.file_watches -= usize::from(note.source.watches_file());
        Some(note)
    }

    fn remove_dead(&mut self) {
        while let Some(key) = self.dead.pop() {
            self.remove(key);
        }
    }

    /// Ends the events of a descriptor, without freeing memory.
    pub fn forget_descriptor(&mut self, fd: c_int) {
        for key in DESCRIPTOR_FILTERS.map(|filter| (fd as usize, filter)) {
            let Some(&number) = self.numbers.get(&key) else {
                continue;
            };
            _ = self.enable(number, false);
            if let Some(note) = self.notes.get_mut(&number).filter(|note| !note.is_dead) {
                note.is_dead = true;
                self.dead.push(key);
            }
        }
    }

    /// Uses the new number of a descriptor, if it is one of ours. It frees no memory.
    pub fn follow(&mut self, moved: &Move) {
        // These stay in the set under their old numbers, and are never changed there.
        let timers = self
            .timers
            .iter_mut()
            .flatten()
            .map(|timers| &mut timers.timer);
        (timers.chain(&mut self.writers).chain([&mut self.set])).for_each(|fd| moved.apply(fd));
        self.active.iter().for_each(|active| active.follow(moved));
        for (&number, note) in &mut self.notes {
            let interest = note
                .source
                .interest(&note.event)
                .filter(|&(fd, _)| fd == moved.from);
            if let (Some((_, events)), Source::Process(_) | Source::Signal(_), true) =
                (interest, &note.source, note.enabled)
            {
                _ = control(self.set.0, libc::EPOLL_CTL_DEL, moved.from, 0, number);
                _ = control(self.set.0, libc::EPOLL_CTL_ADD, moved.to(), events, number);
            }
            if let Source::Process(fd) = &mut note.source {
                moved.apply(fd);
            }
        }
    }

    /// Closes every descriptor of a queue that will not be used again, without freeing memory.
    pub fn shut(&mut self) {
        (self.set, self.writers) = (Owned(-1), None);
        self.active.iter().for_each(|active| active.shut());
        (self.timers.iter_mut().flatten()).for_each(|timers| timers.timer = Owned(-1));
        self.notes.values_mut().for_each(|note| note.source.shut());
    }

    pub fn apply(&mut self, change: &Event) -> Result<()> {
        self.remove_dead();
        let key = (change.ident, change.filter);
        let number = match self.numbers.get(&key) {
            Some(_) if change.has(EV_DELETE) => {
                return self.remove(key).map(drop).ok_or(Errno(libc::ENOENT));
            }
            Some(&number) => number,
            None if change.has(EV_ADD) && !change.has(EV_DELETE) => self.add(change)?,
            None => return Err(Errno(libc::ENOENT)),
        };
        self.change(number, change)
            .inspect_err(|_| drop(self.remove(key)))
    }

    fn change(&mut self, number: u64, change: &Event) -> Result<()> {
        let note = self.notes.get_mut(&number).ok_or(Errno(libc::ENOENT))?;
        let enabled = !change.has(EV_DISABLE) && (change.has(EV_ADD | EV_ENABLE) || note.enabled);
        let must_rearm = enabled != note.enabled
            || change.has(EV_ADD | EV_ENABLE)
            || change.filter == EVFILT_USER;
        let old = note.source.deadline();
        note.event.udata = change.udata;
        note.source.change(&mut note.event, change)?;
        let new = note.source.deadline();
        self.reschedule(number, old, new)?;
        if must_rearm {
            self.enable(number, enabled)
        } else {
            Ok(())
        }
    }

    /// Reports into `found` the events that are ready, up to `room` of them in all.
    pub fn collect(&mut self, found: &mut Vec<Event>, room: usize) -> Result<()> {
        self.remove_dead();
        if self.file_watches > 0 {
            files::flush();
        }
        // What proved to be nothing may have taken the place of an event.
        while self.collect_from(self.set.0, found, room)? && found.is_empty() {}
        Ok(())
    }

    /// Whether the set may have more.
    fn collect_from(&mut self, set: c_int, found: &mut Vec<Event>, room: usize) -> Result<bool> {
        let mut ready = [libc::epoll_event { events: 0, u64: 0 }; BATCH];
        let most = BATCH.min(room - found.len());
        let count = sys!(SYS_epoll_pwait, set, &mut ready, most, 0, 0)?;
        let (mut has_writers, mut has_listed) = (false, false);
        for &libc::epoll_event {
            events,
            u64: number,
        } in &ready[..count]
        {
            match number {
                ..CLOCKS => {
                    let active = self.active()?;
                    let timers = self.timers[number as usize].as_mut();
                    timers.map_or(Ok(()), |timers| timers.expire(|number| active.add(number)))?;
                    has_listed = true;
                }
                WRITERS => has_writers = true,
                LISTED => has_listed = true,
                _ => self.report(number, events as c_int, found)?,
            }
        }
        if has_listed {
            let active = self.active()?;
            // A note that stays ready goes to the back, and is not reached again.
            for _ in 0..active.count() {
                let has_room = found.len() + usize::from(has_writers) < room;
                let Some(number) = has_room.then(|| active.take()).flatten() else {
                    break;
                };
                self.report(number, 0, found)?;
            }
        }
        if let Some(writers) = self.writers.as_ref().filter(|_| has_writers) {
            self.collect_from(writers.0, found, room)?;
        }
        Ok(count == most)
    }

    fn report(&mut self, number: u64, ready: c_int, found: &mut Vec<Event>) -> Result<()> {
        let Some(note) = self.notes.get_mut(&number).filter(|note| note.enabled) else {
            return Ok(());
        };
        let old = note.source.deadline();
        let event = note.source.report(&note.event, ready);
        let (new, is_listed) = (
            note.source.deadline(),
            note.source.interest(&note.event).is_none(),
        );
        // A timer that finds the calendar set back waits again.
        self.reschedule(number, old.filter(|_| event.is_some()), new)?;
        let Some(event) = event else {
            return Ok(());
        };
        found.push(event);
        if event.has(EV_ONESHOT) {
            self.remove((event.ident, event.filter));
        } else if event.has(EV_DISPATCH) {
            self.enable(number, false)?;
        } else if is_listed && !event.has(EV_CLEAR) {
            self.enable(number, true)?;
        }
        Ok(())
    }
}

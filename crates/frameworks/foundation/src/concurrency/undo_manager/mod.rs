//! NSUndoManager.
//!
//! It is for one thread at a time. Its lock is never held while an action runs, a notification is
//! posted or a group is dropped, since any of those may come back to it.

mod group;
mod labels;
mod proxy;

use std::collections::VecDeque;

use parking_lot::{Mutex, MutexGuard};

use self::group::{Action, Call, Group, UndoHandler};
use super::Finally;
use super::run_loop::{ItemKind, Key, default_modes};
use crate::prelude::*;

string_constants! {
    NSUndoManagerGroupIsDiscardableKey,
    NSUndoManagerCheckpointNotification,
    NSUndoManagerWillUndoChangeNotification,
    NSUndoManagerWillRedoChangeNotification,
    NSUndoManagerDidUndoChangeNotification,
    NSUndoManagerDidRedoChangeNotification,
    NSUndoManagerDidOpenUndoGroupNotification,
    NSUndoManagerWillCloseUndoGroupNotification,
    NSUndoManagerDidCloseUndoGroupNotification,
}

/// `NSUndoCloseGroupingRunLoopOrdering`.
const CLOSING_ORDER: i64 = 350_000;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Undo,
    Redo,
}

/// An undo or a redo that is under way.
struct Replay {
    direction: Direction,
    /// The actions that have yet to run.
    rest: Group,
    /// Where among the open groups the one that reverses it is.
    depth: usize,
}

/// The job that closes the group of the present event. It is withdrawn when this is dropped.
struct Closer(Retained<NSRunLoop>, Key);

impl Drop for Closer {
    fn drop(&mut self) {
        self.0.dequeue(ItemKind::Ordered, self.1);
    }
}

#[derive(Default)]
struct State {
    /// For each direction. The newest is last.
    stacks: [VecDeque<Group>; 2],
    open: Vec<Group>,
    replay: Option<Replay>,
    disabled_count: usize,
    levels: usize,
    closer: Option<Closer>,
}

impl State {
    fn stack(&mut self, direction: Direction) -> &mut VecDeque<Group> {
        &mut self.stacks[direction as usize]
    }

    /// Takes off the oldest groups that exceed the limit.
    fn trim(&mut self) -> Vec<Group> {
        let limit = if self.levels == 0 {
            usize::MAX
        } else {
            self.levels
        };
        let stacks = self.stacks.iter_mut();
        stacks
            .flat_map(|stack| stack.drain(..stack.len().saturating_sub(limit)))
            .collect()
    }

    /// The outermost of the groups that actions go to now.
    fn recording(&mut self) -> Option<&mut Group> {
        self.open
            .get_mut(self.replay.as_ref().map_or(0, |replay| replay.depth))
    }

    /// The group that would be replayed next.
    fn next(&mut self, direction: Direction) -> Option<&mut Group> {
        let is_open =
            direction == Direction::Undo && self.replay.is_none() && !self.open.is_empty();
        if is_open {
            self.open.first_mut()
        } else {
            self.stack(direction).back_mut()
        }
    }

    fn count(&mut self, direction: Direction) -> usize {
        let has_open = direction == Direction::Undo
            && self.replay.is_none()
            && self.open.iter().any(Group::has_actions);
        self.stack(direction).len() + usize::from(has_open)
    }
}

#[class(NSObject)]
pub struct NSUndoManager {
    state: Mutex<State>,
    #[property]
    #[default(true.into())]
    groupsByEvent: Property<bool>,
    modes: Property<Option<Retained<NSArray>>>,
}

impl NSUndoManager {
    fn state(&self) -> MutexGuard<'_, State> {
        self.ivars().state.lock()
    }

    fn post(&self, name: &NSString) {
        NSNotificationCenter::shared().post(name, Some(self), None);
    }

    fn refuse(&self, method: &str, reason: &str) -> ! {
        raise!(
            NSInternalInconsistencyException,
            "{method}: NSUndoManager {self:p} is in invalid state, {reason}\n"
        )
    }

    fn open_group(&self) {
        self.state().open.push(Group::default());
        self.post(&NSUndoManagerDidOpenUndoGroupNotification);
    }

    /// Opens a group that lasts until the run loop has handled the present event, if one is called for.
    fn prepare_event_group(&self) {
        if self.groupingLevel() > 0 || !self.groupsByEvent() {
            return;
        }
        let this = Weak::new(self);
        let job = Job::new(move || {
            if let Some(this) = this.get().filter(|this| this.state().replay.is_none()) {
                this.endUndoGrouping();
            }
        });
        let closer = Closer(NSRunLoop::current(), Key::new(CLOSING_ORDER));
        closer.0.enqueue(
            ItemKind::Ordered,
            closer.1,
            self.runLoopModes().iter(),
            &job,
        );
        self.state().closer = Some(closer);
        self.open_group();
    }

    fn register(&self, target: &AnyObject, call: Call) {
        if !self.isUndoRegistrationEnabled() {
            return;
        }
        self.prepare_event_group();
        let (action, mut state) = (Action::new(target, call), self.state());
        let Some(group) = state.open.last_mut() else {
            drop(state);
            self.refuse(
                "_registerUndoObject:",
                "must begin a group before registering undo",
            );
        };
        group.push(action);
        let _obsolete = state
            .replay
            .is_none()
            .then(|| std::mem::take(state.stack(Direction::Redo)));
        drop(state);
    }

    fn replay(&self, direction: Direction, group: Group) {
        let (reverse, will, did) = match direction {
            Direction::Undo => (
                Direction::Redo,
                &NSUndoManagerWillUndoChangeNotification,
                &NSUndoManagerDidUndoChangeNotification,
            ),
            Direction::Redo => (
                Direction::Undo,
                &NSUndoManagerWillRedoChangeNotification,
                &NSUndoManagerDidRedoChangeNotification,
            ),
        };
        let this = self.retained();
        this.post(will);
        let mut state = self.state();
        let depth = state.open.len();
        state.open.push(Group::labelled(group.label.clone()));
        state.replay = Some(Replay {
            direction,
            rest: group,
            depth,
        });
        drop(state);

        let done = Finally(|| {
            let mut state = self.state();
            let _rest = state.replay.take();
            let depth = depth.min(state.open.len());
            let mut opened = state.open.split_off(depth).into_iter();
            let mut recorded = opened.next().unwrap_or_default();
            opened.for_each(|nested| recorded.push_nested(nested));
            if recorded.has_actions() {
                state
                    .stack(reverse)
                    .push_back(std::mem::take(&mut recorded));
            }
            let _oldest = state.trim();
            drop(state);
        });
        let actions = std::iter::from_fn(|| self.state().replay.as_mut()?.rest.pop());
        actions.for_each(|action| action.perform());
        drop(done);
        this.post(did);
    }

    fn is_replaying(&self, direction: Direction) -> bool {
        self.state()
            .replay
            .as_ref()
            .is_some_and(|replay| replay.direction == direction)
    }

    /// Before an undo or a redo, the event's group is closed, and no other may be open.
    fn close_for(&self, method: &str) {
        if self.state().replay.is_some() {
            self.refuse(method, "do not invoke this method while undoing or redoing");
        }
        if self.groupingLevel() == 1 {
            self.endUndoGrouping();
        }
        if self.groupingLevel() > 0 {
            self.refuse(
                method,
                &format!("{method} was called with too many nested undo groups"),
            );
        }
    }
}

#[methods]
impl NSUndoManager {
    fn beginUndoGrouping(&self) {
        self.prepare_event_group();
        if !self.isUndoing() {
            self.post(&NSUndoManagerCheckpointNotification);
        }
        self.open_group();
    }

    pub fn endUndoGrouping(&self) {
        let refuse = || -> ! {
            self.refuse(
                "endUndoGrouping",
                "endUndoGrouping called with no matching begin",
            )
        };
        let is_discardable = self
            .state()
            .recording()
            .map(|group| group.label.is_discardable);
        let is_discardable = NSNumber::of(is_discardable.unwrap_or_else(|| refuse()));
        self.post(&NSUndoManagerCheckpointNotification);
        let info = NSDictionary::of([(
            NSUndoManagerGroupIsDiscardableKey.to_id(),
            is_discardable.cast(),
        )]);
        NSNotificationCenter::shared().post(
            &NSUndoManagerWillCloseUndoGroupNotification,
            Some(self),
            Some(&info),
        );

        let mut state = self.state();
        let floor = state.replay.as_ref().map_or(0, |replay| replay.depth + 1);
        let Some(group) = (state.open.len() > floor)
            .then(|| state.open.pop())
            .flatten()
        else {
            drop(state);
            refuse();
        };
        match state.open.last_mut() {
            Some(outer) => outer.push_nested(group),
            None => {
                state.closer = None;
                state.stack(Direction::Undo).push_back(group);
            }
        }
        let _oldest = state.trim();
        drop(state);
        self.post(&NSUndoManagerDidCloseUndoGroupNotification);
    }

    pub fn groupingLevel(&self) -> isize {
        self.state().open.len() as isize
    }

    fn disableUndoRegistration(&self) {
        self.state().disabled_count += 1;
    }

    fn enableUndoRegistration(&self) {
        if self.state().disabled_count == 0 {
            let reason = "enableUndoRegistration may only be invoked with matching call to disableUndoRegistration";
            self.refuse("enableUndoRegistration", reason);
        }
        self.state().disabled_count -= 1;
    }

    pub fn isUndoRegistrationEnabled(&self) -> bool {
        self.state().disabled_count == 0
    }

    fn levelsOfUndo(&self) -> usize {
        self.state().levels
    }

    fn setLevelsOfUndo(&self, levels: usize) {
        self.state().levels = levels;
        let _oldest = self.state().trim();
    }

    pub fn runLoopModes(&self) -> Retained<NSArray> {
        self.ivars().modes.get().unwrap_or_else(default_modes)
    }

    fn setRunLoopModes(&self, modes: Option<&NSArray>) {
        self.ivars()
            .modes
            .set(modes.map(|modes| modes.copy().cast()));
    }

    fn undo(&self) {
        self.close_for("undo");
        self.undoNestedGroup();
    }

    pub fn undoNestedGroup(&self) {
        self.post(&NSUndoManagerCheckpointNotification);
        let mut state = self.state();
        let (is_open, is_replaying) = (!state.open.is_empty(), state.replay.is_some());
        let group = match state.open.last_mut() {
            _ if is_replaying => None,
            Some(open) => open.pop_nested(),
            None => state.stack(Direction::Undo).pop_back(),
        };
        drop(state);
        match group {
            Some(group) => self.replay(Direction::Undo, group),
            None if is_open => self.refuse(
                "undoNestedGroup",
                "call endUndoGrouping before calling this method",
            ),
            None => {}
        }
    }

    fn redo(&self) {
        self.close_for("redo");
        self.post(&NSUndoManagerCheckpointNotification);
        let group = self.state().stack(Direction::Redo).pop_back();
        if let Some(group) = group {
            self.replay(Direction::Redo, group);
        }
    }

    fn canUndo(&self) -> bool {
        self.state().count(Direction::Undo) > 0
    }

    fn canRedo(&self) -> bool {
        self.post(&NSUndoManagerCheckpointNotification);
        self.state().count(Direction::Redo) > 0
    }

    fn undoCount(&self) -> usize {
        self.state().count(Direction::Undo)
    }

    fn redoCount(&self) -> usize {
        self.state().count(Direction::Redo)
    }

    pub fn isUndoing(&self) -> bool {
        self.is_replaying(Direction::Undo)
    }

    fn isRedoing(&self) -> bool {
        self.is_replaying(Direction::Redo)
    }

    fn removeAllActions(&self) {
        let levels = self.state().levels;
        let _old = std::mem::replace(
            &mut *self.state(),
            State {
                levels,
                ..Default::default()
            },
        );
    }

    fn removeAllActionsWithTarget(&self, target: Option<&AnyObject>) {
        let Some(target) = target else { return };
        let (mut removed, mut emptied, mut guard) = (Vec::new(), Vec::new(), self.state());
        let state = &mut *guard;
        for stack in &mut state.stacks {
            let mut groups = Vec::from(std::mem::take(stack));
            emptied.extend(groups.extract_if(.., |group| group.withdraw(target, &mut removed)));
            *stack = groups.into();
        }
        for group in state
            .open
            .iter_mut()
            .chain(state.replay.as_mut().map(|replay| &mut replay.rest))
        {
            group.withdraw(target, &mut removed);
        }
        drop(guard);
    }

    fn registerUndoWithTarget_selector_object(
        &self,
        target: &AnyObject,
        selector: Sel,
        argument: Option<&AnyObject>,
    ) {
        self.register(
            target,
            Call::Selector(selector, argument.map(AnyObject::to_id)),
        );
    }

    fn registerUndoWithTarget_handler(&self, target: &AnyObject, handler: &UndoHandler) {
        self.register(target, Call::Handler(handler.retained()));
    }

    fn prepareWithInvocationTarget(&self, target: Option<&AnyObject>) -> Option<Id> {
        Some(proxy::UndoProxy::of(self, target?).cast())
    }
}

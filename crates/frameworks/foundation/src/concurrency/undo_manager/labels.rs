//! The names and other notes that a program attaches to what can be undone.

use super::Direction;
use super::group::Label;
use crate::prelude::*;

impl NSUndoManager {
    fn label(&self, direction: Direction) -> Label {
        self.state()
            .next(direction)
            .map(|group| group.label.clone())
            .unwrap_or_default()
    }

    fn edit_label(&self, edit: impl FnOnce(&mut Label)) {
        if !self.isUndoRegistrationEnabled() {
            return;
        }
        self.prepare_event_group();
        let mut state = self.state();
        let group = if state.open.is_empty() {
            state.next(Direction::Undo)
        } else {
            state.recording()
        };
        let _old = group.map(|group| {
            let old = group.label.clone();
            edit(&mut group.label);
            old
        });
        drop(state);
    }

    fn action_name(&self, direction: Direction) -> Retained<NSString> {
        self.label(direction)
            .name
            .unwrap_or_else(|| ns!("").retained())
    }

    fn user_info_value(&self, direction: Direction, key: &NSString) -> Option<Id> {
        let mut entries = self.label(direction).user_info.into_iter();
        entries.find_map(|(other, value)| (other == key.text()).then_some(value))
    }
}

fn menu_title(verb: &str, name: Option<&NSString>) -> Retained<NSString> {
    match name.filter(|name| name.length() > 0) {
        Some(name) => string!("{verb} {name}"),
        None => NSString::of(verb),
    }
}

#[methods]
impl NSUndoManager {
    fn setActionName(&self, name: Option<&NSString>) {
        let name = name.map(|name| name.copy().cast());
        self.edit_label(|label| label.name = name);
    }

    pub fn undoActionName(&self) -> Retained<NSString> {
        self.action_name(Direction::Undo)
    }

    pub fn redoActionName(&self) -> Retained<NSString> {
        self.action_name(Direction::Redo)
    }

    fn setActionIsDiscardable(&self, is_discardable: bool) {
        self.edit_label(|label| label.is_discardable = is_discardable);
    }

    fn undoActionIsDiscardable(&self) -> bool {
        self.label(Direction::Undo).is_discardable
    }

    fn redoActionIsDiscardable(&self) -> bool {
        self.label(Direction::Redo).is_discardable
    }

    fn setActionUserInfoValue_forKey(&self, value: Option<&AnyObject>, key: &NSString) {
        let key = key.text();
        self.edit_label(|label| {
            label.user_info.retain(|(other, _)| *other != key);
            label
                .user_info
                .extend(value.map(|value| (key.into(), value.to_id())));
        });
    }

    fn undoActionUserInfoValueForKey(&self, key: &NSString) -> Option<Id> {
        self.user_info_value(Direction::Undo, key)
    }

    fn redoActionUserInfoValueForKey(&self, key: &NSString) -> Option<Id> {
        self.user_info_value(Direction::Redo, key)
    }

    fn undoMenuItemTitle(&self) -> Retained<NSString> {
        self.undoMenuTitleForUndoActionName(Some(&self.undoActionName()))
    }

    fn redoMenuItemTitle(&self) -> Retained<NSString> {
        self.redoMenuTitleForUndoActionName(Some(&self.redoActionName()))
    }

    pub fn undoMenuTitleForUndoActionName(&self, name: Option<&NSString>) -> Retained<NSString> {
        menu_title("Undo", name)
    }

    pub fn redoMenuTitleForUndoActionName(&self, name: Option<&NSString>) -> Retained<NSString> {
        menu_title("Redo", name)
    }
}

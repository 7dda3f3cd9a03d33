//! A group of actions that are undone together.

use crate::concurrency::Unowned;
use crate::prelude::*;

#[block]
pub type UndoHandler = fn(&AnyObject);

pub enum Call {
    Selector(Sel, Option<Id>),
    Invocation(Retained<NSInvocation>),
    Handler(Retained<UndoHandler>),
}

pub struct Action {
    target: Unowned,
    /// A target withdraws its actions in its `dealloc`, when it is known only by this.
    address: usize,
    call: Call,
}

impl Action {
    pub fn new(target: &AnyObject, call: Call) -> Self {
        Self {
            target: Unowned::new(target),
            address: target.address(),
            call,
        }
    }

    pub fn perform(&self) {
        let Some(target) = self.target.get() else {
            return;
        };
        match &self.call {
            Call::Selector(selector, argument) => {
                target.send_action(*selector, argument.as_deref())
            }
            Call::Invocation(invocation) => invocation.invokeWithTarget(Some(&target)),
            Call::Handler(handler) => handler.call(&target),
        }
    }
}

/// Nested groups that have been closed lie flat, between marks.
pub enum Step {
    Action(Action),
    Begin,
    End,
}

/// What a group passes on to the one that reverses it.
#[derive(Clone, Default)]
pub struct Label {
    pub name: Option<Retained<NSString>>,
    pub is_discardable: bool,
    pub user_info: Vec<(String, Id)>,
}

#[derive(Default)]
pub struct Group {
    steps: Vec<Step>,
    pub label: Label,
}

impl Group {
    pub fn labelled(label: Label) -> Self {
        Self {
            steps: Vec::new(),
            label,
        }
    }

    pub fn has_actions(&self) -> bool {
        self.steps
            .iter()
            .any(|step| matches!(step, Step::Action(_)))
    }

    pub fn push(&mut self, action: Action) {
        self.steps.push(Step::Action(action));
    }

    pub fn pop(&mut self) -> Option<Action> {
        loop {
            if let Step::Action(action) = self.steps.pop()? {
                return Some(action);
            }
        }
    }

    pub fn push_nested(&mut self, nested: Self) {
        self.steps.push(Step::Begin);
        self.steps.extend(nested.steps);
        self.steps.push(Step::End);
    }

    /// The nested group that it ends with, if it does.
    pub fn pop_nested(&mut self) -> Option<Self> {
        let mut depth = 0;
        let start = self.steps.iter().rposition(|step| {
            depth += match step {
                Step::End => 1,
                Step::Begin => -1,
                Step::Action(_) => 0,
            };
            depth == 0
        })?;
        let is_nested = matches!(self.steps.last(), Some(Step::End));
        is_nested.then(|| Self {
            steps: self.steps.split_off(start),
            label: self.label.clone(),
        })
    }

    /// Moves a target's actions to `removed`, and says whether that has emptied it.
    pub fn withdraw(&mut self, target: &AnyObject, removed: &mut Vec<Step>) -> bool {
        let count = removed.len();
        let is_meant = |step: &mut Step| matches!(step, Step::Action(action) if action.address == target.address());
        removed.extend(self.steps.extract_if(.., is_meant));
        removed.len() > count && !self.has_actions()
    }
}

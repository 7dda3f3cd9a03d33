//! `+load`: superclasses before subclasses, then categories, each called directly and once.
//!
//! The queues are under the runtime lock. The calls are made with only the `+load` lock held.

use std::collections::VecDeque;

use super::LoadLock;
use crate::class::realize::realize_class;
use crate::class::{Class, Flags};
use crate::image::Image;
use crate::inform_if;
use crate::message::Imp;
use crate::metadata::MethodList;
use crate::object::pool::Pool;
use crate::selector::known;
use crate::state::{self, Runtime};
use crate::support::ffi::Text;

#[derive(Clone, Copy)]
struct Loadable {
    class: Class,
    category: Option<Text>,
    method: Imp,
}

impl std::fmt::Display for Loadable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.category {
            Some(category) => write!(formatter, "{}({category})", self.class),
            None => self.class.fmt(formatter),
        }
    }
}

pub(crate) struct Loadables {
    classes: VecDeque<Loadable>,
    categories: VecDeque<Loadable>,
}

impl Loadables {
    pub(crate) const fn new() -> Self {
        Self {
            classes: VecDeque::new(),
            categories: VecDeque::new(),
        }
    }

    pub(super) fn discard(&mut self, image: &Image) {
        for queue in [&mut self.classes, &mut self.categories] {
            queue.retain(|loadable| !image.contains(loadable.method.address()));
        }
    }
}

/// The `+load` in a class's or category's own list. One that it inherits or is given does not count.
fn load_method(class_methods: MethodList) -> Option<Imp> {
    class_methods
        .iter()
        .find(|entry| entry.name == known::LOAD.name())?
        .imp
}

pub(super) fn prepare_load_methods(runtime: &mut Runtime, image: &Image) {
    for &class in image.sections.non_lazy_classes {
        if let Some(class) = runtime.remap_class(Some(class)) {
            schedule_class_load(runtime, class);
        }
    }
    for category in image.sections.non_lazy_categories {
        let Some(class) = runtime.remap_class(category.class) else {
            continue;
        };
        realize_class(runtime, class);
        if let Some(method) = load_method(category.class_methods) {
            let loadable = Loadable {
                class,
                category: Some(category.name),
                method,
            };
            inform_if!(
                PRINT_LOAD_METHODS,
                "LOAD: category '{loadable}' scheduled for +load"
            );
            runtime.loadables.categories.push_back(loadable);
        }
    }
}

fn schedule_class_load(runtime: &mut Runtime, class: Class) {
    let unscheduled: Vec<_> = class
        .lineage()
        .take_while(|class| !class.has(Flags::LOAD_SCHEDULED))
        .collect();
    for class in unscheduled.into_iter().rev() {
        class.set(Flags::LOAD_SCHEDULED, runtime);
        if let Some(method) = load_method(class.metaclass().ro().methods) {
            inform_if!(
                PRINT_LOAD_METHODS,
                "LOAD: class '{class}' scheduled for +load"
            );
            runtime.loadables.classes.push_back(Loadable {
                class,
                category: None,
                method,
            });
        }
    }
}

/// Empties both queues. A `+load` that loads another image only adds to them, and the outer call
/// takes up the new work: every waiting class, then one pass over the categories, and so on.
pub(super) fn call_load_methods(lock: &LoadLock) {
    let waiting = |loadables: &Loadables| loadables.classes.len() + loadables.categories.len() > 0;
    if !waiting(&state::lock().loadables) {
        return;
    }
    let Some(_calling) = lock.begin_calling() else {
        return;
    };
    let pool = Pool::push();
    while waiting(&state::lock().loadables) {
        std::iter::from_fn(|| state::lock().loadables.classes.pop_front()).for_each(call);
        let pass = state::lock().loadables.categories.len();
        std::iter::from_fn(|| state::lock().loadables.categories.pop_front())
            .take(pass)
            .for_each(call);
    }
    pool.pop();
}

fn call(loadable: Loadable) {
    let _span = objrun_trace::span("load", || format!("+[{loadable} load]"));
    inform_if!(PRINT_LOAD_METHODS, "LOAD: +[{loadable} load]\n");
    // No message is sent, so this does not set off `+initialize`.
    // SAFETY: `+load` takes no arguments and returns nothing.
    unsafe {
        loadable
            .method
            .call(loadable.class.as_object(), known::LOAD, ())
    }
}

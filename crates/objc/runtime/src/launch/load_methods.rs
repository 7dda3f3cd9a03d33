//! `+load`: superclasses before subclasses, then categories, each called directly and once.
//!
//! The queues are under the runtime lock, and the calls are made with no lock of the runtime's.
//! A Mach-O image's run under the loader's lock. A native image's run under glibc's, except during the
//! launch, for which glibc takes none. So each thread has its own queues, and calls only the methods
//! that it has scheduled.

use std::collections::VecDeque;

use crate::class::realize::realize_class;
use crate::class::{Class, Flags};
use crate::image::ObjcImage;
use crate::inform_if;
use crate::message::Imp;
use crate::metadata::MethodList;
use crate::object::pool::Pool;
use crate::selector::known;
use crate::state::{self, Runtime};
use crate::support::ffi::Text;
use crate::thread;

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

#[derive(Default)]
struct Queues {
    thread: usize,
    /// An outer `call_load_methods` is at work.
    is_calling: bool,
    classes: VecDeque<Loadable>,
    categories: VecDeque<Loadable>,
}

impl Queues {
    fn is_empty(&self) -> bool {
        self.classes.is_empty() && self.categories.is_empty()
    }
}

pub(crate) struct Loadables(Vec<Queues>);

impl Loadables {
    pub(crate) const fn new() -> Self {
        Self(Vec::new())
    }

    /// This thread's queues.
    fn own(&mut self) -> &mut Queues {
        let thread = thread::id();
        let known = self.0.iter().position(|queues| queues.thread == thread);
        let index = known.unwrap_or_else(|| {
            self.0
                .retain(|queues| queues.is_calling || !queues.is_empty());
            self.0.push(Queues {
                thread,
                ..Queues::default()
            });
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    pub(super) fn discard(&mut self, image: &ObjcImage) {
        for queues in &mut self.0 {
            for queue in [&mut queues.classes, &mut queues.categories] {
                queue.retain(|loadable| !image.contains(loadable.method.address()));
            }
        }
    }

    pub(super) fn forget_other_threads(&mut self) {
        self.0.retain(|queues| queues.thread == thread::id());
    }
}

/// The `+load` in a class's or category's own list. One that it inherits or is given does not count.
fn load_method(class_methods: MethodList) -> Option<Imp> {
    class_methods.imp_named(known::LOAD.name())
}

pub(super) fn prepare_load_methods(runtime: &mut Runtime, image: &ObjcImage) {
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
            runtime.loadables.own().categories.push_back(loadable);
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
            runtime.loadables.own().classes.push_back(Loadable {
                class,
                category: None,
                method,
            });
        }
    }
}

/// Empties both queues. A `+load` that loads another image only adds to them, and the outer call
/// takes up the new work: every waiting class, then one pass over the categories, and so on.
pub(super) fn call_load_methods() {
    /// Ends the outer call, even if a `+load` throws.
    struct Calling;
    impl Drop for Calling {
        fn drop(&mut self) {
            with_queues(|queues| queues.is_calling = false);
        }
    }

    if with_queues(|queues| queues.is_empty() || std::mem::replace(&mut queues.is_calling, true)) {
        return;
    }
    let (_calling, pool) = (Calling, Pool::push());
    while !with_queues(|queues| queues.is_empty()) {
        std::iter::from_fn(|| with_queues(|queues| queues.classes.pop_front())).for_each(call);
        let pass = with_queues(|queues| queues.categories.len());
        std::iter::from_fn(|| with_queues(|queues| queues.categories.pop_front()))
            .take(pass)
            .for_each(call);
    }
    pool.pop();
}

fn with_queues<T>(action: impl FnOnce(&mut Queues) -> T) -> T {
    action(state::lock().loadables.own())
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

//! Reading GCC's modules: one for each source file, each announced by a constructor of its own.
//!
//! They come in no useful order, and nothing marks the last. So whatever names a class waits for
//! it, and `+load` is sent whenever no class is left waiting. Nothing is realized here, and no
//! selector is registered.
//!
//! [`STATE`] is under the runtime lock, which is released before program code runs.

use std::collections::{BTreeMap, VecDeque};

use objrun_runtime::internals::{
    Attachment, List, Locked, NS_OBJECT, Runtime, add_category, class_named, initialize_alone,
    known, lock_runtime,
};
use objrun_runtime::{Class, Imp, fatal, inform_if};

use crate::library::{_objc_load_callback, ClassLibrary};
use crate::metadata::{Category, Compiled, Instances, Module};
use crate::{new_images, selectors, thunks};

enum Waiter {
    Subclass(Compiled),
    Category(&'static Category, [Attachment; 2]),
    Instances(&'static Instances),
}

/// A class or category that is in place, and has not been told so.
struct Arrival {
    class: Class,
    category: Option<&'static Category>,
    load: Option<Imp>,
}

struct State {
    /// By the name of the class that they wait for.
    waiting: BTreeMap<&'static [u8], Vec<Waiter>>,
    waiting_subclasses: usize,
    /// Until GCC's code has defined an NSObject, the name does not mean the runtime's.
    has_root: bool,
    classes: VecDeque<Arrival>,
    categories: VecDeque<Arrival>,
}

// SAFETY: it points only into images that stay loaded, and is used under the runtime lock.
unsafe impl Send for State {}

static STATE: Locked<State> = Locked::new(State {
    waiting: BTreeMap::new(),
    waiting_subclasses: 0,
    has_root: false,
    classes: VecDeque::new(),
    categories: VecDeque::new(),
});

/// `__objc_exec_class`.
pub fn read<L: ClassLibrary>(module: &'static Module) {
    let is_new_image = new_images::add::<L>(std::ptr::from_ref(module).addr());
    if module.version != Module::VERSION {
        fatal!(
            "a module has version {} of the GNU ABI, and objrun reads GCC's, which is {}. \
             Build it with GCC, or with `objrun cc --native`.",
            module.version,
            Module::VERSION
        );
    }
    let mut guard = lock_runtime();
    let runtime = &mut *guard;
    if is_new_image {
        // An Apple-ABI image may have brought what they wait for.
        let waiting = std::mem::take(&mut STATE.get_mut(runtime).waiting);
        for waiter in waiting.into_values().flatten() {
            offer::<L>(runtime, waiter);
        }
    }
    selectors::add_table(runtime, module.symbols.adopt_selectors());
    for &class in module.symbols.classes() {
        STATE.get_mut(runtime).waiting_subclasses += 1;
        offer::<L>(runtime, Waiter::Subclass(class));
    }
    for &category in module.symbols.categories() {
        let protocols = category.protocols.translate();
        let halves = [category.instance_methods, category.class_methods].map(|list| Attachment {
            category: category.name,
            methods: list.translate(),
            protocols,
            properties: List::EMPTY,
        });
        offer::<L>(runtime, Waiter::Category(category, halves));
    }
    for instances in module.symbols.instances() {
        match instances.protocols() {
            Some(protocols) => protocols.for_each(|protocol| protocol.register()),
            None => offer::<L>(runtime, Waiter::Instances(instances)),
        }
    }
    thunks::adapt_new_methods(runtime);
    if STATE.get(runtime).waiting_subclasses == 0 {
        drop(guard);
        announce_arrivals();
    }
}

/// Puts something in place if its class exists, and then all that was waiting for that in turn.
fn offer<L: ClassLibrary>(runtime: &mut Runtime, first: Waiter) {
    let mut released = VecDeque::new();
    let mut next = Some(first);
    while let Some(waiter) = next {
        let awaited = match waiter {
            Waiter::Subclass(class) => class.superclass_name(),
            Waiter::Category(category, _) => Some(category.class_name),
            Waiter::Instances(instances) => Some(instances.class_name),
        };
        let state = STATE.get_mut(runtime);
        let class = awaited
            .and_then(class_named)
            .filter(|&class| state.has_root || class != NS_OBJECT);
        match (waiter, awaited, class) {
            (waiter, Some(name), None) => {
                state.waiting.entry(name.bytes()).or_default().push(waiter)
            }
            (Waiter::Subclass(compiled), _, superclass) => {
                state.waiting_subclasses -= 1;
                let waiters = state.waiting.remove(compiled.name().bytes());
                released.extend(waiters.into_iter().flatten());
                add_class::<L>(runtime, compiled, superclass);
            }
            (Waiter::Category(category, halves), _, Some(class)) => {
                add_halves(runtime, class, category, halves)
            }
            (Waiter::Instances(instances), _, class) => {
                instances.isas().for_each(|isa| isa.set(class))
            }
            (Waiter::Category(..), None, None) => unreachable!("a category names its class"),
        }
        next = released.pop_front();
    }
}

fn add_class<L: ClassLibrary>(
    runtime: &mut Runtime,
    compiled: Compiled,
    superclass: Option<Class>,
) {
    let (namesake, members) = (class_named(compiled.name()), compiled.members());
    let is_root = namesake == Some(NS_OBJECT)
        && !std::mem::replace(&mut STATE.get_mut(runtime).has_root, true);
    let mut class = compiled.translate(superclass, &members);
    match namesake {
        Some(root) if is_root && L::merge_root(runtime, &members) => class = root,
        // As in GCC's runtime, the first class of a name wins, and nothing is said.
        Some(_) if !is_root => return,
        _ => {
            namesake.inspect(|&ours| runtime.remove_class(ours));
            runtime.read_class(class);
            runtime.add_unlisted_class(class);
        }
    }
    selectors::add_methods(runtime, class, members.instance_methods);
    selectors::add_methods(runtime, class.metaclass(), members.class_methods);
    initialize_alone(runtime, class);
    L::class_added(runtime, class);
    STATE.get_mut(runtime).classes.push_back(Arrival {
        class,
        category: None,
        load: members.class_methods.imp_named(known::LOAD.name()),
    });
}

fn add_halves(
    runtime: &mut Runtime,
    class: Class,
    category: &'static Category,
    halves: [Attachment; 2],
) {
    for (half, attachment) in [class, class.metaclass()].into_iter().zip(halves) {
        selectors::add_methods(runtime, half, attachment.methods);
        add_category(runtime, half, attachment);
    }
    STATE.get_mut(runtime).categories.push_back(Arrival {
        class,
        category: Some(category),
        load: halves[1].methods.imp_named(known::LOAD.name()),
    });
}

/// Classes come first, each after its superclass. A `+load` may load more, which joins the queue.
fn announce_arrivals() {
    let next = || {
        let mut runtime = lock_runtime();
        let state = STATE.get_mut(&mut runtime);
        (state.classes.pop_front()).or_else(|| state.categories.pop_front())
    };
    for arrival in std::iter::from_fn(next) {
        let (class, category) = (arrival.class, arrival.category);
        if let Some(load) = arrival.load {
            let name = || match category.map(|category| category.name) {
                Some(category) => format!("+[{class}({category}) load]"),
                None => format!("+[{class} load]"),
            };
            let _span = objrun_trace::span("gcc load", name);
            inform_if!(PRINT_LOAD_METHODS, "LOAD: {}\n", name());
            // SAFETY: `+load` takes no arguments and returns nothing.
            unsafe { load.call::<_, ()>(class.as_object(), known::LOAD, ()) };
        }
        if let Some(callback) = _objc_load_callback.get() {
            let category = category.map_or(std::ptr::null(), std::ptr::from_ref);
            callback(class, category.cast());
        }
    }
}

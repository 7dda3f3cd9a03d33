//! Calls between GCC's code and Apple-ABI code, which must never see an alias of a selector.
//!
//! GCC computes one selector's address from another's, so its code cannot be given true selectors.
//! It reaches an Apple-ABI method through a thunk, which resolves `_cmd` and the other selector
//! arguments. Its own methods that return a selector get a wrapper. A process that has only GCC's
//! code needs neither.
//!
//! [`RECENT`] is read with no lock. [`STATE`] is under the runtime lock.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use objrun_arch::convention::Location;
use objrun_runtime::internals::{
    CLASSES, Locked, Runtime, Slot, Trampoline, hash_address, known, lock_runtime, own_imp,
    realize_class,
};
use objrun_runtime::{Class, Imp, Sel, Text, imp};

use crate::arch::thunks::{resolve_all, resolve_command, resolve_result};
use crate::encoding::call;
use crate::route::Route;
use crate::{images, selectors};

struct State {
    routes: BTreeMap<[usize; 2], &'static Route>,
    /// Methods outside GCC's images that take aliases as they are.
    tolerant: BTreeSet<usize>,
    adapted_lists: usize,
}

static STATE: Locked<State> = Locked::new(State {
    routes: BTreeMap::new(),
    tolerant: BTreeSet::new(),
    adapted_lists: 0,
});

static RECENT: [Slot<Option<&'static Route>>; 1024] = [const { Slot::new(None) }; _];

static HAS_APPLE_CODE: AtomicBool = AtomicBool::new(false);

/// The start and end of the addresses whose methods certainly need no thunk: all but null, and
/// once there is Apple-ABI code, the class library's.
pub(crate) static DIRECT: [Slot<usize>; 2] = [Slot::new(1), Slot::new(usize::MAX)];

#[inline(always)]
fn has_apple_code() -> bool {
    HAS_APPLE_CODE.load(Relaxed)
}

pub fn expect_apple_code() {
    let runtime = &mut *lock_runtime();
    if HAS_APPLE_CODE.swap(true, Relaxed) {
        return;
    }
    let library = images::library_code(runtime).unwrap_or(1..1);
    DIRECT[0].set(library.start);
    DIRECT[1].set(library.end);
    let halves = CLASSES.iter().flat_map(|&class| [class, class.metaclass()]);
    let methods = halves.flat_map(|half| half.ro().methods.iter());
    (methods.filter_map(|method| method.imp)).for_each(|imp| tolerate_aliases(runtime, imp));
    adapt_new_methods(runtime);
}

/// Says that a method needs no thunk.
pub fn tolerate_aliases(runtime: &mut Runtime, method: Imp) {
    STATE.get_mut(runtime).tolerant.insert(method.address());
}

/// What GCC's code should call, to reach the `method` that `class` has for `selector`.
#[inline(always)]
pub fn entry(class: Class, selector: Sel, method: Imp) -> Imp {
    match (DIRECT[0].get()..DIRECT[1].get()).contains(&method.address()) {
        true => method,
        false => routed_entry(class, selector, method),
    }
}

#[inline(never)]
pub(crate) extern "C" fn routed_entry(class: Class, selector: Sel, method: Imp) -> Imp {
    match recent(selector, method).get() {
        Some(route) if route.method == method && route.selector == selector => route.entry.get(),
        _ => find_entry(class, selector, method),
    }
}

#[inline(always)]
fn recent(selector: Sel, method: Imp) -> &'static Slot<Option<&'static Route>> {
    &RECENT[hash_address(method.address() ^ selector.address()) as usize % RECENT.len()]
}

#[cold]
extern "C" fn find_entry(class: Class, selector: Sel, method: Imp) -> Imp {
    let (runtime, key) = (&mut *lock_runtime(), [method.address(), selector.address()]);
    let known = STATE.get(runtime).routes.get(&key).copied();
    let route = known.unwrap_or_else(|| new_route(runtime, class, selector, method));
    STATE.get_mut(runtime).routes.insert(key, route);
    recent(selector, method).set(Some(route));
    route.entry.get()
}

fn is_apple_code(runtime: &Runtime, method: Imp) -> bool {
    images::containing(runtime, method.address()).is_none()
        && !STATE.get(runtime).tolerant.contains(&method.address())
}

fn new_route(runtime: &Runtime, class: Class, selector: Sel, method: Imp) -> &'static Route {
    let types = (class.find_method(selector, runtime)).and_then(|method| method.types);
    let route: &Route = Box::leak(Box::new(Route {
        method,
        selector,
        selectors: call::selector_locations(types.map_or(b"", Text::bytes)),
        entry: Slot::new(method),
    }));
    let thunk = match route.selectors[..] {
        _ if !is_apple_code(runtime, method) => return route,
        // With no signature, even `_cmd` cannot be told from a receiver.
        [] => return route,
        [Location::Integer(1)] => imp!(resolve_command),
        _ => imp!(resolve_all),
    };
    let context = std::ptr::from_ref(route).expose_provenance();
    route.entry.set(Trampoline::new(thunk, context).imp());
    route
}

/// Whether Apple-ABI code has given the class a `forwardingTargetForSelector:`. GCC's hooks ask
/// for a signature first, and such a class need not have one.
pub(crate) fn names_forwarding_target(class: Class) -> bool {
    has_apple_code()
        && own_imp(class, known::FORWARDING_TARGET)
            .is_some_and(|method| is_apple_code(&lock_runtime(), method))
}

/// Wraps those of GCC's methods that return a selector, and have not been wrapped yet.
pub(crate) fn adapt_new_methods(runtime: &mut Runtime) {
    if !has_apple_code() {
        return;
    }
    while let Some(&(class, list)) =
        selectors::method_lists(runtime).get(STATE.get(runtime).adapted_lists)
    {
        STATE.get_mut(runtime).adapted_lists += 1;
        for entry in list.iter() {
            if entry
                .types
                .is_some_and(call::returns_selector_from_registers)
            {
                realize_class(runtime, class);
                let method = class.own_method(Sel::register(entry.name), runtime);
                if let Some(method) = method.filter(|method| Some(method.imp()) == entry.imp) {
                    let wrapper = Trampoline::new(imp!(resolve_result), method.imp().address());
                    tolerate_aliases(runtime, wrapper.imp());
                    method.set_imp(wrapper.imp(), runtime);
                }
            }
        }
    }
}

//! Finding a method when the cache does not have it: search, resolve, and remember the answer.
//!
//! No lock may be held on entry, since `+initialize` and the resolvers are program code.

use super::cache::{self, Entry};
use super::{Imp, log};
use crate::class::initialize::initialize_class;
use crate::class::methods::Method;
use crate::class::{Class, Flags};
use crate::selector::{Sel, SelRef, known};
use crate::state::{self, Runtime};
use crate::{builtin, inform_if};

/// Where a send goes, or `None` if it must be forwarded. Initializes the class.
#[inline(always)]
pub fn target(class: Class, selector: Sel) -> Option<Imp> {
    match class.0.cache.get(selector) {
        Some(Entry::Ready(target)) => Some(target),
        _ => look_up_imp_or_forward(class, selector),
    }
}

#[inline(never)]
pub(super) fn look_up_imp_or_forward(class: Class, selector: Sel) -> Option<Imp> {
    initialize_class(class);
    match class.0.cache.get(selector) {
        Some(Entry::Absent) => None,
        _ => search(class, selector)?.1,
    }
}

/// Like [`target`], but always the method's own address.
#[inline]
pub fn implementation(class: Class, selector: Sel) -> Option<Imp> {
    let target = target(class, selector)?;
    if class.has(Flags::CACHES_TRAMPOLINES) {
        method(class, selector)?.code()
    } else {
        Some(target)
    }
}

/// [`implementation`], if the cache knows it. This calls nothing.
#[inline(always)]
pub fn cached(class: Class, selector: Sel) -> Option<Imp> {
    match class.0.cache.get(selector) {
        Some(Entry::Ready(target)) if !class.has(Flags::CACHES_TRAMPOLINES) => Some(target),
        _ => None,
    }
}

/// Whether the class has or can resolve the method. It is initialized only if a resolver runs.
#[inline(always)]
pub fn responds(class: Class, selector: impl Into<SelRef>) -> bool {
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn responds_slowly(class: Class, selector: SelRef) -> bool {
        selector
            .get()
            .is_some_and(|selector| match class.0.cache.get(selector) {
                Some(entry) => entry != Entry::Absent,
                None => search(class, selector).is_some_and(|(_, target)| target.is_some()),
            })
    }
    let selector = selector.into();
    class
        .0
        .cache
        .responds_at_once(selector)
        .unwrap_or_else(|| responds_slowly(class, selector))
}

/// The method that the class has or can resolve.
pub fn method(class: Class, selector: Sel) -> Option<&'static Method> {
    match class.0.cache.get(selector) {
        Some(Entry::Absent) => None,
        _ => search(class, selector).map(|(method, _)| method),
    }
}

/// [`target`], without asking the resolvers.
pub(super) fn unresolved_target(class: Class, selector: Sel) -> Option<Imp> {
    let has_method = match class.0.cache.get(selector) {
        Some(entry) => entry != Entry::Absent,
        None => class
            .checked()
            .find_method(selector, &state::lock())
            .is_some(),
    };
    has_method.then(|| target(class, selector))?
}

/// The method, and where its sends go if it has code.
#[inline(never)]
fn search(class: Class, selector: Sel) -> Option<(&'static Method, Option<Imp>)> {
    let class = class.checked();
    let mut runtime = state::lock();
    let mut method = class.find_method(selector, &runtime);
    if method.is_none() {
        for (receiver, resolver) in resolvers(class) {
            if method.is_none() && overrides_resolver(&runtime, receiver, resolver) {
                drop(runtime);
                let claimed = receiver.as_object().ask_whether(resolver, (selector,));
                runtime = state::lock();
                method = class.find_method(selector, &runtime);
                report_resolution(class, resolver, selector, claimed, method);
            }
        }
    }
    let found = method.map(|method| (method, method.target_for(class, &runtime)));
    let entry = match found {
        Some((_, None)) => return found,
        // While sends are logged, each must come here.
        Some((method, _)) if log::is_on() => {
            log::write(class, method);
            return found;
        }
        Some((_, Some(target))) if class.has(Flags::INITIALIZED) => Entry::Ready(target),
        Some(_) => Entry::Uninitialized,
        None => Entry::Absent,
    };
    cache::fill(&mut runtime, class, selector, entry);
    found
}

/// Whom to ask for a missing method, and how. A class method may also come from the root class's
/// instance methods, so a metaclass is asked for those as well.
fn resolvers(class: Class) -> impl Iterator<Item = (Class, Sel)> {
    let for_class_method = class
        .has(Flags::META)
        .then(|| (class.rw().subject, known::RESOLVE_CLASS_METHOD));
    for_class_method
        .into_iter()
        .chain([(class, known::RESOLVE_INSTANCE_METHOD)])
}

fn overrides_resolver(runtime: &Runtime, receiver: Class, resolver: Sel) -> bool {
    let method = receiver.metaclass().find_method(resolver, runtime);
    method
        .and_then(Method::code)
        .is_some_and(|code| code != builtin::DECLINE_TO_RESOLVE)
}

fn report_resolution(
    class: Class,
    resolver: Sel,
    selector: Sel,
    claimed: bool,
    method: Option<&Method>,
) {
    let sign = class.sign();
    match method.map(Method::imp) {
        _ if !claimed => {}
        Some(imp) => inform_if!(
            PRINT_RESOLVED_METHODS,
            "RESOLVE: method {sign}[{class} {selector}] dynamically resolved to {imp:p}"
        ),
        None => inform_if!(
            PRINT_RESOLVED_METHODS,
            "RESOLVE: +[{class} {resolver}{selector}] returned YES, but no new implementation of {sign}[{class} {selector}] was found"
        ),
    }
}

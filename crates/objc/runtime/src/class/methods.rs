//! A class's methods, and every way in which they change.
//!
//! A class's own list is read on demand, and those that come later are copied. All changes come
//! through here, so that caches and fast paths always hear of them. Everything but reading a
//! [`Method`] needs the runtime lock.

use std::cell::LazyCell;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashTable;

use super::compiled::{CompiledMethods, NameHash};
use super::{Class, Flags, defaults};
use crate::message::trampoline::Trampoline;
use crate::message::{Imp, cache, forward};
use crate::metadata::{MethodEntry, MethodList};
use crate::selector::{self, Sel, known};
use crate::state::Runtime;
use crate::support::ffi::Text;
use crate::support::maps::{Filter, hash_address};
use crate::support::slot::Slot;

/// It begins as a `struct objc_method_description` does.
#[repr(C)]
pub struct Method {
    pub name: Sel,
    pub types: Option<Text>,
    /// A method with no code hides an inherited one, so that its message is forwarded.
    pub(crate) imp: Slot<Option<Imp>>,
    pub owner: Class,
    /// What caches hold for a method that keeps changing. A change then rewrites one word instead
    /// of visiting every subclass.
    trampoline: Slot<Option<Trampoline>>,
    changes: AtomicU32,
}

/// Swizzling once, or once and back, is common and leaves sends at full speed.
const CHANGES_BEFORE_TRAMPOLINE: u32 = 2;

impl Method {
    pub(super) fn new(owner: Class, name: Sel, entry: MethodEntry) -> Self {
        Self {
            name,
            types: entry.types,
            imp: Slot::new(entry.imp),
            owner,
            trampoline: Slot::new(None),
            changes: 0.into(),
        }
    }

    #[inline(always)]
    pub fn code(&self) -> Option<Imp> {
        self.imp.get()
    }

    /// Its code, or else the forwarder.
    #[inline(always)]
    pub fn imp(&self) -> Imp {
        self.code().unwrap_or_else(forward::forwarding_imp)
    }

    /// What a send to an instance of `class` should jump to.
    #[inline]
    pub(crate) fn target_for(&self, class: Class, runtime: &Runtime) -> Option<Imp> {
        let code = self.code()?;
        Some(self.trampoline.get().map_or(code, |trampoline| {
            class.set(Flags::CACHES_TRAMPOLINES, runtime);
            trampoline.imp()
        }))
    }

    /// Swaps in an implementation that does the same in the usual case, so that the shortcuts for
    /// NSObject's defaults may go on skipping it.
    pub fn refine(&self, imp: Imp, runtime: &Runtime) {
        self.imp.set(Some(imp));
        forget_cached(runtime, self.owner, std::slice::from_ref(self));
    }

    /// Every thread's next send sees the change. Returns the old implementation.
    pub fn set_imp(&self, imp: impl Into<Option<Imp>>, runtime: &mut Runtime) -> Option<Imp> {
        let imp = imp.into();
        let old = self.imp.replace(imp);
        match (imp, self.trampoline.get()) {
            // While there was no code, nothing was cached.
            (Some(imp), Some(trampoline)) => {
                trampoline.retarget(imp);
                return old;
            }
            (Some(imp), None)
                if self.changes.fetch_add(1, Relaxed) >= CHANGES_BEFORE_TRAMPOLINE =>
            {
                self.trampoline.set(Some(Trampoline::new(imp, 0)));
            }
            _ => {}
        }
        defaults::note_override(runtime, self.owner, self.name);
        forget_cached(runtime, self.owner, std::slice::from_ref(self));
        old
    }
}

impl Drop for Method {
    fn drop(&mut self) {
        if let Some(trampoline) = self.trampoline.get() {
            trampoline.free();
        }
    }
}

#[derive(Default)]
pub struct MethodTable {
    compiled: Option<Box<CompiledMethods>>,
    /// The lists attached since, which come before it. Shadowed methods stay listed.
    lists: Vec<Box<[Method]>>,
    /// The method in those that wins for each selector.
    winners: HashTable<&'static Method>,
    filter: Filter,
}

#[inline(always)]
fn position(selector: Sel) -> usize {
    selector.address() / selector::ALIGNMENT
}

impl MethodTable {
    #[inline(always)]
    fn get(&self, selector: Sel, hash: impl FnOnce() -> NameHash) -> Option<&'static Method> {
        if self.filter.may_contain(position(selector)) {
            std::hint::cold_path();
            let is_it = |method: &&Method| method.name == selector;
            if let Some(method) = self.winners.find(hash_address(selector.address()), is_it) {
                return Some(method);
            }
        }
        self.compiled.as_ref()?.get(selector, hash())
    }

    /// Newest list first.
    pub fn iter(&self) -> impl Iterator<Item = &'static Method> {
        let attached = self.lists.iter().rev().flat_map(|list| lasting(&**list));
        attached.chain(self.compiled.iter().flat_map(|own| own.iter()))
    }

    fn attach(&mut self, list: Box<[Method]>) -> &'static [Method] {
        self.lists.reserve_exact(usize::from(self.lists.is_empty()));
        let list = lasting(&**self.lists.push_mut(list));
        let hash = |method: &&Method| hash_address(method.name.address());
        self.winners.reserve(list.len(), hash);
        // Within a list, the first of a name wins.
        for method in list.iter().rev() {
            self.filter.add(position(method.name));
            self.winners
                .entry(hash(&method), |other| other.name == method.name, hash)
                .insert(method);
        }
        list
    }
}

pub(super) fn lasting<T: ?Sized>(methods: &T) -> &'static T {
    // SAFETY: methods never move, and are freed only with their class, when nothing may use them.
    unsafe { &*std::ptr::from_ref(methods) }
}

impl Class {
    /// This realized class's own method for `selector`.
    #[inline]
    pub fn own_method(self, selector: Sel, runtime: &Runtime) -> Option<&'static Method> {
        (self.members(runtime).methods).get(selector, || NameHash::of(selector.name()))
    }

    /// The selector of a method that this realized class was compiled with, which may not have
    /// been registered until now.
    pub(crate) fn compiled_selector(self, name: Text, runtime: &Runtime) -> Option<Sel> {
        Some(
            self.members(runtime)
                .methods
                .compiled
                .as_ref()?
                .named(name)?
                .name,
        )
    }

    /// The method that this realized class has or inherits.
    #[inline]
    pub fn find_method(self, selector: Sel, runtime: &Runtime) -> Option<&'static Method> {
        let hash = LazyCell::new(|| NameHash::of(selector.name()));
        // As `find_map`, the loop is not inlined, and a first send takes a tenth longer.
        for class in self.lineage() {
            if let Some(method) = class.members(runtime).methods.get(selector, || *hash) {
                return Some(method);
            }
        }
        None
    }

    /// Gives a class that is being realized the methods that it was compiled with.
    pub(super) fn install_methods(self, list: MethodList, runtime: &mut Runtime) {
        if !(1..=CompiledMethods::LONGEST).contains(&list.iter().len()) {
            return self.attach_methods(list.iter(), runtime);
        }
        let compiled = Box::new(CompiledMethods::new(self, list));
        for method in compiled.known() {
            self.notice(method, runtime);
        }
        self.members_mut(runtime).methods.compiled = Some(compiled);
    }

    /// Adds methods to this realized class, in front of those that it has.
    pub fn attach_methods(
        self,
        entries: impl IntoIterator<Item = MethodEntry>,
        runtime: &mut Runtime,
    ) {
        let entries = entries.into_iter();
        let mut list = Vec::with_capacity(entries.size_hint().0);
        {
            let selectors = selector::TABLE.lock();
            let mut selectors = selectors.data();
            list.extend(
                entries.map(|entry| Method::new(self, selectors.register(entry.name), entry)),
            );
        }
        if list.is_empty() {
            return;
        }
        let list = self.members_mut(runtime).methods.attach(list.into());
        for method in list.iter().filter(|method| known::contains(method.name)) {
            self.notice(method, runtime);
        }
        // Until it is realized, a class has no subclass and nothing in its cache.
        if self.has(Flags::REALIZED) {
            forget_cached(runtime, self, list);
            super::registry::note_change_of_class(runtime);
        }
    }

    /// Acts on a new method whose selector means something to the runtime.
    fn notice(self, method: &'static Method, runtime: &mut Runtime) {
        let (rw, name) = (self.rw(), method.name);
        if name == known::CXX_CONSTRUCT {
            rw.ivar_constructor.set(Some(method));
            self.visit_family(runtime, |class| {
                class.set(Flags::CONSTRUCTS_IVARS, runtime);
                class.clear(Flags::BIN, runtime);
            });
        } else if name == known::CXX_DESTRUCT {
            rw.ivar_destructor.set(Some(method));
            self.visit_family(runtime, |class| class.set(Flags::DESTRUCTS_IVARS, runtime));
        } else if name == known::RESOLVE_INSTANCE_METHOD || name == known::RESOLVE_CLASS_METHOD {
            // What was absent may now be resolved.
            if self.has(Flags::REALIZED) {
                rw.subject.flush_caches(runtime);
            }
        } else {
            defaults::note_override(runtime, self, name);
        }
    }

    /// Empties the caches of this realized class, its metaclass and all their descendants.
    pub fn flush_caches(self, runtime: &Runtime) {
        self.visit_family(runtime, |class| class.0.cache.forget_all(runtime));
        if !self.is_metaclass() && self.superclass().is_some() {
            self.metaclass().flush_caches(runtime);
        }
    }
}

impl Runtime {
    pub(crate) fn flush_all_caches(&self) {
        let is_realized_root =
            |class: &Class| class.has(Flags::REALIZED) && class.superclass().is_none();
        (self.all_classes().filter(is_realized_root)).for_each(|root| root.flush_caches(self));
    }
}

fn forget_cached(runtime: &Runtime, owner: Class, changed: &[Method]) {
    // A category on NSObject would otherwise visit every class, for names that were never sent.
    if !(changed.iter()).any(|method| cache::may_be_cached(method.name, runtime)) {
        return;
    }
    owner.visit_family(runtime, |class| {
        changed
            .iter()
            .for_each(|method| class.0.cache.forget(method.name, runtime));
    });
}

//! A class's methods, and every way in which they change.
//!
//! Methods are copied out of the image when their class is realized, whatever form the image has
//! them in. All changes come through here, so that caches and fast paths always hear of them.
//! Everything but reading a [`Method`] needs the runtime lock.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashTable;

use super::{Class, Flags, defaults};
use crate::message::Imp;
use crate::message::trampoline::Trampoline;
use crate::metadata::MethodEntry;
use crate::selector::{self, Sel, known};
use crate::state::Runtime;
use crate::support::ffi::Text;
use crate::support::maps::hash_address;
use crate::support::slot::Slot;

/// It begins as a `struct objc_method_description` does.
#[repr(C)]
pub struct Method {
    pub name: Sel,
    pub types: Option<Text>,
    pub(crate) imp: Slot<Imp>,
    pub owner: Class,
    /// What caches hold for a method that keeps changing. A change then rewrites one word instead
    /// of visiting every subclass.
    trampoline: Slot<Option<Trampoline>>,
    changes: AtomicU32,
}

/// Swizzling once, or once and back, is common and leaves sends at full speed.
const CHANGES_BEFORE_TRAMPOLINE: u32 = 2;

impl Method {
    fn new(owner: Class, name: Sel, types: Option<Text>, imp: Imp) -> Self {
        Self {
            name,
            types,
            imp: Slot::new(imp),
            owner,
            trampoline: Slot::new(None),
            changes: 0.into(),
        }
    }

    #[inline(always)]
    pub fn imp(&self) -> Imp {
        self.imp.get()
    }

    /// What a send to an instance of `class` should jump to.
    #[inline]
    pub(crate) fn target_for(&self, class: Class, runtime: &Runtime) -> Imp {
        self.trampoline.get().map_or(self.imp(), |trampoline| {
            class.set(Flags::CACHES_TRAMPOLINES, runtime);
            trampoline.imp()
        })
    }

    /// Swaps in an implementation that does the same in the usual case, so that the shortcuts for
    /// NSObject's defaults may go on skipping it.
    pub fn refine(&self, imp: Imp, runtime: &Runtime) {
        self.imp.set(imp);
        forget_cached(runtime, self.owner, std::slice::from_ref(self));
    }

    /// Every thread's next send sees the change. Returns the old implementation.
    pub fn set_imp(&self, imp: Imp, runtime: &mut Runtime) -> Imp {
        let old = self.imp.replace(imp);
        if let Some(trampoline) = self.trampoline.get() {
            trampoline.retarget(imp);
            return old;
        }
        if self.changes.fetch_add(1, Relaxed) >= CHANGES_BEFORE_TRAMPOLINE {
            self.trampoline.set(Some(Trampoline::new(imp, 0)));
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
    /// The class's own list, then those attached since. Shadowed methods stay listed.
    lists: Vec<Box<[Method]>>,
    /// The method that wins for each selector. It is empty while the lists are quicker to search.
    winners: HashTable<&'static Method>,
    /// One bit for each of those selectors, so that a search passes most superclasses at a glance.
    filter: [u64; 4],
}

#[inline(always)]
fn filter_bit(selector: Sel) -> (usize, u64) {
    let position = selector.address() / selector::ALIGNMENT;
    (position / 64 % 4, 1 << (position % 64))
}

impl MethodTable {
    #[inline(always)]
    pub fn get(&self, selector: Sel) -> Option<&'static Method> {
        let (word, bit) = filter_bit(selector);
        if self.filter[word] & bit == 0 {
            return None;
        }
        std::hint::cold_path();
        if self.winners.is_empty() {
            return self.iter().find(|method| method.name == selector);
        }
        self.winners
            .find(hash_address(selector.address()), |method| {
                method.name == selector
            })
            .copied()
    }

    /// Newest list first.
    pub fn iter(&self) -> impl Iterator<Item = &'static Method> {
        self.lists.iter().rev().flat_map(|list| lasting(list))
    }

    fn attach(&mut self, list: Box<[Method]>) -> &'static [Method] {
        self.lists.reserve_exact(usize::from(self.lists.is_empty()));
        self.lists.push(list);
        let list = lasting(&self.lists[self.lists.len() - 1]);
        for (word, bit) in list.iter().map(|method| filter_bit(method.name)) {
            self.filter[word] |= bit;
        }
        let unindexed = match self.winners.is_empty() {
            true if self.is_small() => &[],
            true => &self.lists[..],
            false => &self.lists[self.lists.len() - 1..],
        };
        let hash = |method: &&Method| hash_address(method.name.address());
        for list in unindexed {
            self.winners.reserve(list.len(), hash);
            // A linker that merges categories into their class puts the winner first.
            for method in lasting(list).iter().rev() {
                self.winners
                    .entry(hash(&method), |other| other.name == method.name, hash)
                    .insert(method);
            }
        }
        list
    }

    fn is_small(&self) -> bool {
        self.lists.len() <= 3 && self.lists.iter().map(|list| list.len()).sum::<usize>() <= 32
    }
}

fn lasting(list: &[Method]) -> &'static [Method] {
    // SAFETY: a list never moves, and is freed only with its class, when nothing may use its methods.
    unsafe { &*std::ptr::from_ref(list) }
}

impl Class {
    /// This realized class's own method for `selector`.
    #[inline]
    pub fn own_method(self, selector: Sel, runtime: &Runtime) -> Option<&'static Method> {
        self.members(runtime).methods.get(selector)
    }

    /// The method that this realized class has or inherits.
    #[inline]
    pub fn find_method(self, selector: Sel, runtime: &Runtime) -> Option<&'static Method> {
        self.lineage()
            .find_map(|class| class.own_method(selector, runtime))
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
            list.extend(entries.filter_map(|MethodEntry { name, types, imp }| {
                Some(Method::new(self, selectors.register(name), types, imp?))
            }));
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

fn forget_cached(runtime: &Runtime, owner: Class, changed: &[Method]) {
    owner.visit_family(runtime, |class| {
        changed
            .iter()
            .for_each(|method| class.0.cache.forget(method.name, runtime));
    });
}

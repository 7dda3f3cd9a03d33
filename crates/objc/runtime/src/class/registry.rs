//! Which classes exist: by name, by origin, and where one has taken another's place.
//!
//! [`NAMES`] has a lock of its own, so that looking a class up does not wait for the runtime lock.
//! Writers hold both.

use std::hash::BuildHasherDefault;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::{Class, Flags, RawClass};
use crate::image;
use crate::metadata::ClassRo;
use crate::names::{self, Kind};
use crate::state::Runtime;
use crate::support::ffi::Text;
use crate::support::maps::{AddressMap, NameTable, Named};
use crate::support::spin::SpinLock;
use crate::support::sync::Rank;
use crate::{fatal, inform, inform_if, options};

/// Every registered class, realized or not. Of two with one name, the first stays.
pub(crate) static NAMES: SpinLock<NameTable<Class>> = SpinLock::new(Rank::ClassNames);

impl Named for Class {
    #[inline]
    fn key(self) -> Text {
        self.name()
    }
}

/// The registered class of this name, which may not be realized.
#[inline]
pub fn class_named(name: Text) -> Option<Class> {
    let exactly = |name| NAMES.lock().data().get(name);
    exactly(name).or_else(|| names::find_mangled(Kind::Class, name, exactly))
}

/// Changes whenever a class is realized or freed, so that a debugger knows when to list them again.
#[unsafe(no_mangle)]
static objc_debug_realized_class_generation_count: AtomicUsize = AtomicUsize::new(0);

pub(super) fn note_change_of_realized() {
    let generation = &objc_debug_realized_class_generation_count;
    generation.store(generation.load(Relaxed) + 1, Relaxed);
}

static GENERATION: AtomicUsize = AtomicUsize::new(0);

/// Changes whenever a realized class gains a method or protocol, or any is freed. A framework that
/// remembers what it found in a class forgets it then.
#[unsafe(no_mangle)]
extern "C" fn objrun_class_generation() -> usize {
    GENERATION.load(Relaxed)
}

pub(crate) fn note_change_of_class(_: &mut Runtime) {
    GENERATION.store(GENERATION.load(Relaxed) + 1, Relaxed);
}

pub struct Registry {
    /// Registered classes that are in no image's class list.
    unlisted: AddressMap<Class, ()>,
    /// Classes that were replaced or, with `None`, dropped.
    remapped: AddressMap<Class, Option<Class>>,
    /// Addresses that `objc_getFutureClass` gave out for classes not yet seen.
    futures: Vec<Class>,
    realized: usize,
}

impl Registry {
    pub(crate) const fn new() -> Self {
        Self {
            unlisted: AddressMap::with_hasher(BuildHasherDefault::new()),
            remapped: AddressMap::with_hasher(BuildHasherDefault::new()),
            futures: Vec::new(),
            realized: 0,
        }
    }

    pub(crate) fn has_remapped(&self) -> bool {
        !self.remapped.is_empty()
    }

    pub(super) fn count_realized(&mut self) -> usize {
        note_change_of_realized();
        self.realized += 1;
        self.realized
    }
}

impl Runtime {
    /// What a reference to `class` now means: itself, its replacement, or nothing.
    #[inline]
    pub fn remap_class(&self, class: Option<Class>) -> Option<Class> {
        self.classes
            .remapped
            .get(&class?)
            .map_or(class, |&replacement| replacement)
    }

    /// Makes references to `class` that are read from now on mean `replacement`.
    pub fn replace_class(&mut self, class: Class, replacement: Option<Class>) {
        self.classes.remapped.insert(class, replacement);
    }

    /// Enters a compiled class under its name. Returns what it became: itself, the future class
    /// that was waiting for it, or nothing if it lacks a superclass.
    pub fn read_class(&mut self, class: Class) -> Option<Class> {
        class.clear_vtable_words();
        if self.lacks_weak_superclass(class) {
            inform_if!(
                PRINT_CLASS_SETUP,
                "CLASS: IGNORING class '{class}' with missing weak-linked superclass"
            );
            self.replace_class(class, None);
            return None;
        }
        let class = self.fill_future_class(class).unwrap_or(class);
        self.add_name(class);
        Some(class)
    }

    fn lacks_weak_superclass(&self, class: Class) -> bool {
        // Ancestors that come later in the list have not been checked yet. A cycle is left for
        // realization to report.
        const DEEPEST_CHECKED: usize = 1 << 16;
        // A mark keeps a deep hierarchy from being walked again and again, but dirties a page.
        const WORTH_MARKING: usize = 32;
        let mut ancestor = class;
        for depth in 0..DEEPEST_CHECKED {
            match self.remap_class(ancestor.superclass()) {
                None if ancestor.ro().flags & ClassRo::ROOT == 0 => return true,
                Some(superclass) if superclass.as_stub().is_some() => return false,
                Some(superclass) if !superclass.has(Flags::ANCESTRY_CHECKED) => {
                    ancestor = superclass
                }
                None if depth < WORTH_MARKING => return false,
                _ => break,
            }
        }
        class.set(Flags::ANCESTRY_CHECKED, self);
        false
    }

    pub(crate) fn add_name(&self, class: Class) {
        let Some(name) = class.ro().name.get() else {
            return;
        };
        let first = NAMES.lock().data().get_or_add(name, || class);
        if first != class {
            self.report_duplicate(first, class);
        }
    }

    #[cold]
    fn report_duplicate(&self, first: Class, second: Class) {
        let [first_image, second_image] = [first, second].map(|class| {
            image::containing(&self.images, class.address())
                .map_or(Text::new(c"??"), |image| image.path())
        });
        let message = format!(
            "Class {first} is implemented in both {first_image} ({first:p}) and {second_image} ({second:p}). \
             One of the two will be used. Which one is undefined."
        );
        if options::DEBUG_DUPLICATE_CLASSES.is_on() {
            fatal!("{message}");
        }
        inform!("{message}");
    }

    /// Records a class that no image lists.
    pub fn add_unlisted_class(&mut self, class: Class) {
        self.classes.unlisted.insert(class, ());
    }

    /// Enters classes that were written in Rust. They have no `+load`.
    pub(crate) fn add_own_classes(&mut self, classes: &[Class]) {
        for &class in classes {
            self.read_class(class);
            self.add_unlisted_class(class);
            class.set(Flags::LOAD_SCHEDULED, self);
        }
    }

    /// Forgets a class that is about to be freed or unmapped.
    pub fn remove_class(&mut self, class: Class) {
        note_change_of_class(self);
        NAMES.lock().data().remove(class);
        self.classes.unlisted.remove(&class);
        self.classes.remapped.remove(&class);
        self.unattached_categories.take(class);
        self.unattached_categories.take(class.metaclass());
    }

    /// Every registered class, duplicates included.
    pub fn all_classes(&self) -> impl Iterator<Item = Class> {
        let listed = self.images.iter().flat_map(|image| self.classes_of(image));
        listed.chain(self.unlisted_classes())
    }

    pub fn classes_of(&self, image: &image::ObjcImage) -> impl Iterator<Item = Class> {
        image
            .sections
            .classes
            .iter()
            .filter_map(|&class| self.remap_class(Some(class)))
    }

    pub fn unlisted_classes(&self) -> impl Iterator<Item = Class> {
        self.classes.unlisted.keys().copied()
    }

    pub(super) fn is_unlisted(&self, class: Class) -> bool {
        self.classes.unlisted.contains_key(&class)
    }

    /// Whether the class has been through [`Self::read_class`].
    pub(super) fn has_read(&self, class: Class) -> bool {
        class_named(class.name()) == Some(class) || self.is_unlisted(class) || self.is_listed(class)
    }

    fn is_listed(&self, class: Class) -> bool {
        image::containing(&self.images, class.address())
            .is_some_and(|image| image.sections.classes.contains(&class))
    }

    /// Forgets the name and entry of a class that has moved to `new`, and says whether an image lists it.
    pub(super) fn vacate(&mut self, old: Class, new: Class) -> bool {
        NAMES.lock().data().remove_under(new.name(), old);
        self.classes.unlisted.remove(&old);
        self.is_listed(old)
    }

    /// Forgets every class and stub of an image that is about to be unmapped. Returns the classes.
    pub(crate) fn remove_classes_of(&mut self, image: &image::ObjcImage) -> Vec<Class> {
        let is_inside = |class: &Class| image.contains(class.address());
        let unlisted = self.unlisted_classes().filter(is_inside);
        let classes: Vec<_> = self.classes_of(image).chain(unlisted).collect();
        classes.iter().for_each(|&class| self.remove_class(class));
        self.classes.remapped.retain(|old, _| !is_inside(old));
        classes
    }

    pub(crate) fn is_future_class(&self, class: Class) -> bool {
        self.classes.futures.contains(&class)
    }

    /// The address that the class of this name has, or will have once its image is loaded.
    pub fn future_class(&mut self, name: Text) -> Class {
        let reserved = self
            .classes
            .futures
            .iter()
            .copied()
            .find(|future| future.name() == name);
        class_named(name).or(reserved).unwrap_or_else(|| {
            let ro = Box::leak(Box::new(ClassRo::new(Text::leak(name.bytes()), 0, 0, 0)));
            let placeholder = crate::builtin::NS_OBJECT.metaclass();
            let future = Class(Box::leak(Box::new(RawClass::new(
                Some(placeholder),
                None,
                ro,
            ))));
            inform_if!(
                PRINT_FUTURE_CLASSES,
                "FUTURE: reserving {future:p} for {name}"
            );
            self.classes.futures.push(future);
            future
        })
    }

    fn fill_future_class(&mut self, class: Class) -> Option<Class> {
        let position = self
            .classes
            .futures
            .iter()
            .position(|future| future.name() == class.name())?;
        let future = self.classes.futures.swap_remove(position);
        inform_if!(
            PRINT_FUTURE_CLASSES,
            "FUTURE: using {future:p} instead of {class:p} for {class}"
        );
        future.0.isa.set(Some(class.metaclass()));
        future.0.superclass.set(class.superclass());
        future.0.data.set(class.0.data.get());
        self.replace_class(class, Some(future));
        Some(future)
    }
}

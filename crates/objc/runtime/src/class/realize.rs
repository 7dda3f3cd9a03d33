//! Realization: turning what the compiler wrote into a class that can receive messages.
//!
//! It happens under the runtime lock, at launch for a non-lazy class and at first use for the rest.
//! A Swift class may first need its own code run, which only [`realize_on_demand`] does.

use std::sync::atomic::Ordering::Relaxed;

use super::{Class, Flags, category, defaults, known, swift};
use crate::metadata::ClassRo;
use crate::state::{self, Runtime};
use crate::support::ffi::Text;
use crate::{builtin, fatal, image, inform_if};

/// The slow half of [`Class::realized`].
#[cold]
pub(super) fn realize_on_demand(asked: Class) -> Class {
    let mut runtime = state::lock();
    let class = runtime.remap_class(Some(asked)).unwrap_or(asked);
    if class == asked && !runtime.vouches_for(class) {
        drop(runtime);
        known::stop_if_unknown(class);
        runtime = state::lock();
    }
    if class.has(Flags::REALIZED) {
        return class;
    }
    let is_metaclass = class.is_metaclass();
    let mut subject = if is_metaclass {
        runtime.class_described_by(class)
    } else {
        class
    };
    if let Some(initializer) = subject.swift_initializer() {
        drop(runtime);
        subject = swift::complete(subject, initializer);
    } else {
        realize_class(&mut runtime, subject);
    }
    if is_metaclass {
        subject.metaclass()
    } else {
        subject
    }
}

/// Realizes a class with its metaclass and all their ancestors. Given a metaclass, it does the
/// same for the class that it describes.
#[inline(always)]
pub fn realize_class(runtime: &mut Runtime, class: Class) {
    if !class.has(Flags::REALIZED) {
        realize_lineage(runtime, class);
    }
}

#[inline(never)]
fn realize_lineage(runtime: &mut Runtime, class: Class) {
    let class = if class.is_metaclass() {
        runtime.class_described_by(class)
    } else {
        class
    };

    // A loop, not recursion: a hierarchy may be deeper than a small thread's stack.
    let mut unrealized = Vec::new();
    let mut next = Some(class);
    while let Some(class) = next.filter(|class| !class.has(Flags::REALIZED)) {
        if class.has(Flags::REALIZING) {
            fatal!("class {class} is its own superclass");
        }
        class.set(Flags::REALIZING, runtime);
        next = runtime.remap_class(class.superclass());
        if next.is_some_and(|superclass| superclass.as_stub().is_some()) {
            fatal!("the superclass of {class} is a stub for a Swift class that has not been made");
        }
        // Reading a bundle's list makes its classes mortal.
        if !class.has(Flags::MORTAL) {
            note_if_in_bundle(runtime, class);
        }
        unrealized.push((class, next));
    }
    for (class, superclass) in unrealized.into_iter().rev() {
        realize_pair(runtime, class, superclass);
    }
}

/// A class that its bundle does not list must still be forgotten when that is unloaded.
fn note_if_in_bundle(runtime: &mut Runtime, class: Class) {
    if image::containing(&runtime.images, class.address()).is_some_and(|image| image.is_bundle) {
        class.set(Flags::MORTAL, runtime);
        runtime.add_unlisted_class(class);
    }
}

/// Realizes a class whose superclass is realized, and its metaclass.
fn realize_pair(runtime: &mut Runtime, class: Class, superclass: Option<Class>) {
    let metaclass = class.metaclass();
    // The compiler's links may lead to a class that has since been replaced.
    class.0.superclass.set(superclass);
    metaclass
        .0
        .superclass
        .set(Some(superclass.map_or(class, Class::metaclass)));
    metaclass.0.isa.set(Some(
        superclass.map_or(metaclass, |parent| parent.metaclass().metaclass()),
    ));

    for (half, meta) in [(class, ""), (metaclass, " (meta)")] {
        let (ro, index) = (half.ro(), runtime.classes.count_realized());
        inform_if!(
            PRINT_CLASS_SETUP,
            "CLASS: realizing class '{half}'{meta} {half:p} {ro:p} #{index} "
        );
        half.allocate_rw(class);
        half.link_to_superclass(runtime);
    }
    metaclass.set(Flags::META, runtime);
    if let Some(superclass) = superclass {
        slide_ivars(runtime, class, superclass);
        class.set(superclass.flags() & Flags::INHERITED, runtime);
    }
    if class.ro().flags & ClassRo::FORBIDS_ASSOCIATIONS != 0 {
        class.set(Flags::FORBIDS_ASSOCIATIONS, runtime);
    }
    methodize_class(runtime, metaclass);
    methodize_class(runtime, class);

    // Other threads trust this flag without the lock, so it comes last.
    metaclass.set(Flags::REALIZED, runtime);
    class.set(Flags::REALIZED, runtime);
}

/// Moves a class's ivars up if its superclass is larger than it was when the class was compiled.
fn slide_ivars(runtime: &Runtime, class: Class, superclass: Class) {
    let (rw, ro) = (class.rw(), class.ro());
    let inherited_size = superclass.rw().instance_size.load(Relaxed);
    if inherited_size <= ro.instance_start {
        return;
    }
    let alignment = class
        .ivars(runtime)
        .map(|ivar| ivar.alignment())
        .max()
        .unwrap_or(1);
    let slide = (inherited_size - ro.instance_start)
        .checked_next_multiple_of(alignment)
        .filter(|slide| {
            slide
                .checked_add(ro.instance_size.max(ro.instance_start))
                .is_some()
        })
        .unwrap_or_else(|| fatal!("instances of {class} would be larger than 4 GiB"));
    inform_if!(
        PRINT_IVAR_SETUP,
        "IVARS: sliding ivars for class {class} (superclass was {} bytes, now {inherited_size})",
        ro.instance_start
    );
    for ivar in class.ivars(runtime) {
        let Some(offset) = ivar.offset else { continue };
        let name = ivar.name.unwrap_or(Text::new(c"(unnamed)"));
        let (old, size, alignment) = (offset.load(Relaxed), ivar.size, ivar.alignment());
        let new = old + slide;
        image::patch(&runtime.images, std::slice::from_ref(offset), || {
            offset.store(new, Relaxed)
        });
        inform_if!(
            PRINT_IVAR_SETUP,
            "IVARS:    offset {old} -> {new} for {name} (size {size}, align {alignment})"
        );
    }
    rw.instance_start.store(ro.instance_start + slide, Relaxed);
    rw.instance_size.store(ro.instance_size + slide, Relaxed);
}

/// Installs a class's own methods, then those of the categories that were waiting for it.
fn methodize_class(runtime: &mut Runtime, class: Class) {
    let meta = if class.is_metaclass() { "(meta)" } else { "" };
    inform_if!(
        PRINT_CLASS_SETUP,
        "CLASS: methodizing class '{class}' {meta}"
    );
    class.install_methods(class.ro().methods, runtime);
    if class.rw().subject == builtin::NS_OBJECT {
        defaults::accept_as_defaults(runtime, class);
    }
    if let Some(waiting) = runtime.unattached_categories.take(class) {
        category::attach_categories(runtime, class, &waiting);
    }
}

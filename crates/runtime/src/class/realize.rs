//! Realization: turning what the compiler wrote into a class that can receive messages.
//!
//! It happens under the runtime lock, at launch for a non-lazy class and at first use for the rest.

use std::sync::atomic::Ordering::Relaxed;

use super::{Class, Flags, category, defaults};
use crate::state::Runtime;
use crate::{builtin, fatal, image, inform_if};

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
        unrealized.push((class, next));
    }
    for (class, superclass) in unrealized.into_iter().rev() {
        realize_pair(runtime, class, superclass);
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
    let slide = (inherited_size - ro.instance_start).next_multiple_of(alignment);
    inform_if!(
        PRINT_IVAR_SETUP,
        "IVARS: sliding ivars for class {class} (superclass was {} bytes, now {inherited_size})",
        ro.instance_start
    );
    for ivar in class.ivars(runtime) {
        let (Some(offset), Some(name)) = (ivar.offset, ivar.name) else {
            continue;
        };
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
    if let Some(waiting) = runtime.unattached_categories.remove(&class) {
        category::attach_categories(runtime, class, &waiting);
    }
}

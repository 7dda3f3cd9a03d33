//! The phases of reading a batch of images. Each covers the whole batch, under the runtime lock.
//!
//! A lazy class costs one entry in the name table here. Its methods, ivars and selectors are not
//! looked at until it is realized. Message refs are not looked at until they are called.

use std::sync::Arc;
use std::time::Instant;

use crate::class::realize::realize_class;
use crate::class::{Class, Flags, category, registry};
use crate::image::ObjcImage;
use crate::state::Runtime;
use crate::support::slot::Slot;
use crate::{inform_if, object, options, selector};

pub(super) fn read_images(runtime: &mut Runtime, images: &[Arc<ObjcImage>]) {
    if let Some(reason) = images.iter().find_map(|image| image.needs_raw_isa) {
        object::require_raw_isa(reason);
    }
    if images.iter().any(|image| image.tolerates_bad_pool_pops) {
        object::pool::TOLERATES_BAD_POPS.store(true, std::sync::atomic::Ordering::Relaxed);
    }
    phase("fix up selector references", images, fix_up_selector_refs);

    let class_count: usize = images
        .iter()
        .map(|image| image.sections.classes.len())
        .sum();
    if !runtime.did_initial_attach_categories {
        inform_if!(
            PRINT_CLASS_SETUP,
            "CLASS: found {class_count} classes during launch"
        );
    }
    registry::NAMES.lock().data().reserve(class_count);
    let mut filled_futures = Vec::new();
    phase("discover classes", images, |image| {
        for &class in image.sections.classes {
            let Some(became) = read_class(runtime, class) else {
                continue;
            };
            if image.is_bundle {
                became.set(Flags::MORTAL, runtime);
            }
            if became != class {
                filled_futures.push(became);
            }
        }
    });
    phase("remap classes", images, |image| {
        remap_class_refs(runtime, image)
    });
    phase("discover protocols", images, |image| {
        image
            .sections
            .protocols
            .iter()
            .for_each(|each| each.register())
    });
    phase("fix up @protocol references", images, |image| {
        rewrite(image, image.sections.protocol_refs, |protocol| {
            protocol.canonical()
        });
    });
    // At launch, categories wait for the first `load_images`.
    if runtime.did_initial_attach_categories {
        phase("discover categories", images, |image| {
            category::load_categories(runtime, image)
        });
    }
    phase("realize non-lazy classes", images, |image| {
        for &class in image.sections.non_lazy_classes {
            // It may be in this list alone, as libarclite's is, and so not have been read.
            class.clear_vtable_words();
            if let Some(class) = runtime.remap_class(Some(class)) {
                realize_unless_swift_must(runtime, class);
            }
        }
    });
    filled_futures
        .into_iter()
        .for_each(|class| realize_unless_swift_must(runtime, class));
}

/// A Swift initializer is program code, so it waits for `load_images` or for the class's first use.
fn realize_unless_swift_must(runtime: &mut Runtime, class: Class) {
    if class.swift_initializer().is_none() {
        realize_class(runtime, class);
    }
}

fn phase(name: &'static str, images: &[Arc<ObjcImage>], mut work: impl FnMut(&ObjcImage)) {
    let _span = objrun_trace::span("runtime", || name.into());
    let start = options::PRINT_IMAGE_TIMES.is_on().then(Instant::now);
    images.iter().for_each(|image| work(image));
    if let Some(start) = start {
        crate::inform!(
            "{:.2} ms: IMAGE TIMES: {name}",
            start.elapsed().as_secs_f64() * 1e3
        );
    }
}

fn fix_up_selector_refs(image: &ObjcImage) {
    let (refs, table) = (image.sections.selector_refs, selector::TABLE.lock());
    let mut table = table.data();
    table.reserve(refs.len());
    image.patch(refs, || {
        refs.iter()
            .for_each(|slot| slot.set(table.register(slot.get()).name()))
    });
}

/// A function of its own, so that a debugger can stop at the reading of one class.
#[inline(never)]
fn read_class(runtime: &mut Runtime, class: Class) -> Option<Class> {
    runtime.read_class(class)
}

fn remap_class_refs(runtime: &Runtime, image: &ObjcImage) {
    if runtime.classes.has_remapped() {
        for refs in [image.sections.class_refs, image.sections.super_refs] {
            rewrite(image, refs, |class| runtime.remap_class(class));
        }
    }
}

/// Writes only if something changes, since the section may be read-only.
fn rewrite<T: Copy + PartialEq>(image: &ObjcImage, refs: &[Slot<T>], replacement: impl Fn(T) -> T) {
    if let Some(first) = refs
        .iter()
        .position(|slot| replacement(slot.get()) != slot.get())
    {
        image.patch(refs, || {
            refs[first..]
                .iter()
                .for_each(|slot| slot.set(replacement(slot.get())))
        });
    }
}

//! Telling a class from memory that only looks like one.
//!
//! A class is known if it lies in an image, listed there or not, or if the runtime has been told of it.

use std::ops::Range;

use super::registry::class_named;
use super::{Class, DATA_ADDRESS, RawClass};
use crate::image::elf::objects::loaded_objects;
use crate::image::{self, Segment};
use crate::message::cache::_objc_empty_cache;
use crate::state::{self, Runtime};
use crate::{builtin, fatal};

#[cold]
pub(super) fn unknown(class: Class) -> ! {
    fatal!("Attempt to use unknown class {class:p}.")
}

/// Decides the case of an unrealized class that [`Runtime::vouches_for`] does not. No lock may be held.
#[cold]
pub(super) fn stop_if_unknown(class: Class) {
    // The runtime's companions have classes of their own, and a copy relocation moves a library's.
    let holds = |segment: &Segment| segment.addresses.contains(&class.address());
    let is_in_host_image = || {
        loaded_objects()
            .iter()
            .any(|each| each.segments().iter().any(holds))
    };
    // A pair may be anywhere if its metaclass names its class.
    let is_self_describing = || {
        let metaclass = if class.is_metaclass() {
            class
        } else {
            class.metaclass()
        };
        let described = is_plausible(metaclass).then(|| metaclass.ro().described_class());
        described
            .flatten()
            .is_some_and(|subject| subject == class || subject.metaclass() == class)
    };
    let is_registered =
        || (state::lock().all_classes()).any(|each| each == class || each.metaclass() == class);
    if !(is_plausible(class) && (is_in_host_image() || is_registered() || is_self_describing())) {
        unknown(class);
    }
}

fn is_plausible(class: Class) -> bool {
    class.0.isa.get().is_some() && class.0.data.get() as usize & DATA_ADDRESS != 0
}

impl Runtime {
    /// Whether an unrealized class is plainly known, as nearly all are.
    pub(super) fn vouches_for(&self, class: Class) -> bool {
        let is_built_in_metaclass = || builtin::CLASSES.iter().any(|own| own.metaclass() == class);
        is_plausible(class)
            && (self.is_unlisted(class)
                || is_built_in_metaclass()
                || image::containing(&self.images, class.address()).is_some())
    }

    /// The class that an unrealized metaclass describes.
    pub(super) fn class_described_by(&self, metaclass: Class) -> Class {
        let describes = |class: &Class| class.metaclass() == metaclass;
        (metaclass.ro().described_class())
            .or_else(|| class_named(metaclass.name()))
            .filter(describes)
            .or_else(|| self.all_classes().find(describes))
            .or_else(|| self.class_beside(metaclass))
            .unwrap_or_else(|| unknown(metaclass))
    }

    /// Nothing leads from a metaclass to a class that is in no list, but the two share a segment
    /// and are usually neighbours. So this searches outwards from the metaclass.
    #[cold]
    fn class_beside(&self, metaclass: Class) -> Option<Class> {
        const WORD: usize = size_of::<usize>();
        let origin = metaclass.address();
        let image = image::containing(&self.images, origin)?;
        let Range { start, end } = image.segment_at(origin)?.addresses;
        let places = start..=end - size_of::<RawClass>();
        let is_its_class = |&address: &usize| {
            // SAFETY: all five words are within the segment.
            let [isa, _, cache, _, data] = unsafe { *(address as *const [usize; 5]) };
            isa == origin
                && cache == (&raw const _objc_empty_cache).addr()
                && image.contains(data & DATA_ADDRESS)
        };
        (WORD..end - start)
            .step_by(WORD)
            .flat_map(|distance| [origin.wrapping_sub(distance), origin + distance])
            .filter(|address| places.contains(address))
            .filter(is_its_class)
            // SAFETY: it has an isa, a cache and an ro where a class has them.
            .map(|address| Class(unsafe { &*(address as *const RawClass) }))
            .find(|class| !class.is_metaclass())
    }
}

//! Categories: attached at once to a realized class, and kept waiting for any other.
//!
//! Each goes in front of what the class has, so the last one attached wins. All of this needs the
//! runtime lock.

use std::hash::BuildHasherDefault;

use super::{Class, Flags};
use crate::image::{self, ObjcImage};
use crate::metadata::{Category, List, MethodList, Property, ProtocolList, Stub};
use crate::selector::{Sel, known};
use crate::state::Runtime;
use crate::support::ffi::Text;
use crate::support::maps::AddressMap;
use crate::{inform, inform_if, options};

/// The half of a category that goes to one class or one metaclass.
#[derive(Clone, Copy)]
pub struct Attachment {
    pub category: Text,
    pub methods: MethodList,
    pub protocols: ProtocolList,
    pub properties: List<Property>,
}

impl Attachment {
    fn is_empty(&self) -> bool {
        self.methods.iter().len() + self.protocols.as_slice().len() + self.properties.iter().len()
            == 0
    }
}

/// The categories that wait.
pub(crate) struct Unattached {
    /// For a class or metaclass to be realized.
    by_class: AddressMap<Class, Vec<Attachment>>,
    /// For a stub, which has no metaclass, to be replaced. These have both their halves.
    by_stub: AddressMap<usize, Vec<[Attachment; 2]>>,
}

impl Unattached {
    pub(crate) const fn new() -> Self {
        Self {
            by_class: AddressMap::with_hasher(BuildHasherDefault::new()),
            by_stub: AddressMap::with_hasher(BuildHasherDefault::new()),
        }
    }

    pub(super) fn take(&mut self, class: Class) -> Option<Vec<Attachment>> {
        self.by_class.remove(&class)
    }

    pub(crate) fn discard(&mut self, image: &ObjcImage) {
        let stays = |half: &Attachment| !image.contains(half.category.as_ptr() as usize);
        self.by_class.retain(|_, waiting| {
            waiting.retain(stays);
            !waiting.is_empty()
        });
        self.by_stub.retain(|_, waiting| {
            waiting.retain(|[half, _]| stays(half));
            !waiting.is_empty()
        });
    }
}

/// Attaches every category of `image`, or queues it.
pub(crate) fn load_categories(runtime: &mut Runtime, image: &ObjcImage) {
    let sections = &image.sections;
    for &category in sections.categories.iter().chain(sections.stub_categories) {
        let Category {
            name, protocols, ..
        } = *category;
        let Some(class) = runtime.remap_class(category.class) else {
            inform_if!(
                PRINT_CLASS_SETUP,
                "CLASS: IGNORING category ???({name}) {category:p} with missing weak-linked target class"
            );
            continue;
        };
        let halves = [
            (category.instance_methods, category.instance_properties),
            (category.class_methods, image.class_properties(category)),
        ];
        let halves = halves.map(|(methods, properties)| Attachment {
            category: name,
            methods,
            protocols,
            properties,
        });
        match class.as_stub() {
            Some(stub) => {
                let by_stub = &mut runtime.unattached_categories.by_stub;
                by_stub.entry(stub.address()).or_default().push(halves);
            }
            None => add_halves(runtime, class, halves),
        }
    }
}

fn add_halves(runtime: &mut Runtime, class: Class, [for_class, for_metaclass]: [Attachment; 2]) {
    add(runtime, class, for_class);
    add(runtime, class.metaclass(), for_metaclass);
}

/// Passes a stub's categories on to the class that replaces it.
pub(super) fn leave_stub(runtime: &mut Runtime, stub: Stub, class: Class) {
    let waiting = runtime
        .unattached_categories
        .by_stub
        .remove(&stub.address());
    for halves in waiting.into_iter().flatten() {
        add_halves(runtime, class, halves);
    }
}

/// Passes on what was waiting for a class or metaclass that has moved.
pub(super) fn leave_class(runtime: &mut Runtime, old: Class, new: Class) {
    for attachment in runtime
        .unattached_categories
        .take(old)
        .into_iter()
        .flatten()
    {
        add(runtime, new, attachment);
    }
}

pub fn add(runtime: &mut Runtime, class: Class, attachment: Attachment) {
    if attachment.is_empty() {
        return;
    }
    if class.has(Flags::REALIZED) {
        attach_categories(runtime, class, &[attachment]);
    } else {
        runtime
            .unattached_categories
            .by_class
            .entry(class)
            .or_default()
            .push(attachment);
    }
}

pub(super) fn attach_categories(runtime: &mut Runtime, class: Class, attachments: &[Attachment]) {
    inform_if!(
        PRINT_CLASS_SETUP,
        "CLASS: attaching {} categories to{} class '{class}'{}",
        attachments.len(),
        if class.has(Flags::REALIZED) {
            " existing"
        } else {
            ""
        },
        if class.is_metaclass() { " (meta)" } else { "" },
    );
    for attachment in attachments {
        if options::PRINT_REPLACED_METHODS.is_on() {
            print_replacements(runtime, class, attachment);
        }
        class.attach_methods(attachment.methods.iter(), runtime);
        for &protocol in attachment.protocols.as_slice() {
            class.add_protocol(protocol, runtime);
        }
        for property in attachment.properties.iter().rev() {
            class.added_mut(runtime).properties.push(property);
        }
    }
}

fn print_replacements(runtime: &Runtime, class: Class, attachment: &Attachment) {
    for entry in attachment.methods.iter() {
        let selector = Sel::register(entry.name);
        let replaced = class
            .own_method(selector, runtime)
            .filter(|_| selector != known::LOAD);
        let (Some(old), Some(new)) = (replaced.map(|method| method.imp()), entry.imp) else {
            continue;
        };
        let [old_image, new_image] = [old, new].map(|imp| {
            image::containing(&runtime.images, imp.address())
                .map_or(Text::new(c"??"), |image| image.path())
        });
        inform!(
            "REPLACED: {}[{class} {selector}]  by category {}  (IMP was {old:p} ({old_image}), now {new:p} ({new_image}))",
            class.sign(),
            attachment.category,
        );
    }
}

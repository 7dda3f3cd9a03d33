//! Categories: attached at once to a realized class, and kept waiting for any other.
//!
//! Each goes in front of what the class has, so the last one attached wins. All of this needs the
//! runtime lock.

use super::{Class, Flags};
use crate::image::{self, Image};
use crate::metadata::{Category, List, MethodList, Property, ProtocolList};
use crate::selector::{Sel, known};
use crate::state::Runtime;
use crate::support::ffi::Text;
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

/// Attaches every category of `image`, or queues it.
pub(crate) fn load_categories(runtime: &mut Runtime, image: &Image) {
    for &category in image.sections.categories {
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
            (
                class,
                category.instance_methods,
                category.instance_properties,
            ),
            (
                class.metaclass(),
                category.class_methods,
                image.class_properties(category),
            ),
        ];
        for (target, methods, properties) in halves {
            add(
                runtime,
                target,
                Attachment {
                    category: name,
                    methods,
                    protocols,
                    properties,
                },
            );
        }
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

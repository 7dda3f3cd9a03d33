//! Checked views of the Objective-C metadata that clang and Swift emit for Apple's 64-bit runtime.
//!
//! ```text
//! class      isa, superclass, cache, vtable, data     data is its class_ro; isa its metaclass
//! class_ro   flags, start, size, reserved, layout, name, methods, ...
//! category   name, class, instance methods, class methods, ...
//! ```
//!
//! Each pointer is decoded where it lies, so only the pages that hold metadata are read. The App
//! Store encrypts `__TEXT`, which has the names and relative method lists but not the structures
//! that point to them; what is encrypted reads as `None`.

mod memory;
mod methods;
mod names;

pub use memory::Reference;
pub use methods::{Method, MethodList};
pub use names::class_in_symbol;

use self::memory::Memory;
use crate::Image;
use crate::error::Result;

const CLASS_SUPERCLASS: u64 = 8;
const CLASS_DATA: u64 = 32;
const CLASS_RO_NAME: u64 = 24;
const CLASS_RO_METHODS: u64 = 32;
const CATEGORY_CLASS: u64 = 8;
const CATEGORY_INSTANCE_METHODS: u64 = 16;
const CATEGORY_CLASS_METHODS: u64 = 24;

/// Swift marks its classes in the low bits of their data pointer.
const DATA_FLAGS: u64 = 7;

/// A section that is an array of pointers.
#[derive(Clone, Copy, Debug)]
pub enum List {
    Classes,
    /// The classes that are realized at launch, for a `+load` or by attribute.
    NonLazyClasses,
    Categories,
    NonLazyCategories,
    SelectorReferences,
}

impl List {
    fn section_names(self) -> &'static [&'static str] {
        match self {
            List::Classes => &["__objc_classlist"],
            List::NonLazyClasses => &["__objc_nlclslist"],
            // The second has those of Swift classes whose metadata is built at run time.
            List::Categories => &["__objc_catlist", "__objc_catlist2"],
            List::NonLazyCategories => &["__objc_nlcatlist"],
            List::SelectorReferences => &["__objc_selrefs"],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Class<'a> {
    pub name: Option<&'a [u8]>,
    pub superclass: Reference<'a>,
    pub instance_methods: MethodList,
    pub class_methods: MethodList,
}

#[derive(Clone, Copy, Debug)]
pub struct Category<'a> {
    pub name: Option<&'a [u8]>,
    pub class: Reference<'a>,
    pub instance_methods: MethodList,
    pub class_methods: MethodList,
}

/// One image's metadata. It refuses to read many times more than the file holds, as it would if
/// every class shared one huge list or name; so keep what is needed again.
pub struct Metadata<'a> {
    image: &'a Image,
    memory: Memory<'a>,
}

impl<'a> Metadata<'a> {
    pub fn new(image: &'a Image) -> Result<Self> {
        let memory = Memory::new(image)?;
        Ok(Self { image, memory })
    }

    /// The length of a list, whose entries are not read.
    pub fn count(&self, list: List) -> Result<usize> {
        Ok(self.slots(list)?.iter().map(|(_, count)| count).sum())
    }

    /// The addresses in a list, in order. A linker leaves nulls for what it has merged away.
    pub fn addresses(&self, list: List) -> Result<Vec<u64>> {
        (self.slots(list)?.into_iter())
            .flat_map(|(start, count)| {
                (0..count as u64).map(move |index| start.wrapping_add(8 * index))
            })
            .filter_map(|slot| self.memory.optional(slot).transpose())
            .collect()
    }

    /// The start and length of each section of a list.
    fn slots(&self, list: List) -> Result<Vec<(u64, usize)>> {
        (list.section_names().iter())
            .filter_map(|name| self.image.section(name))
            .map(|section| Ok((section.address, self.image.section_data(section)?.len() / 8)))
            .collect()
    }

    pub fn class(&self, address: u64) -> Result<Class<'a>> {
        let read_only = |class: u64| {
            let data = self
                .memory
                .required(class.wrapping_add(CLASS_DATA), "a class's data");
            data.map(|data| data & !DATA_FLAGS)
        };
        let data = read_only(address)?;
        let metaclass_data = read_only(self.memory.required(address, "a metaclass")?)?;
        let name = self
            .memory
            .required(data.wrapping_add(CLASS_RO_NAME), "a class's name")?;
        Ok(Class {
            name: self.memory.text(name)?,
            superclass: self
                .memory
                .reference(address.wrapping_add(CLASS_SUPERCLASS))?,
            instance_methods: self.method_list(data, CLASS_RO_METHODS)?,
            class_methods: self.method_list(metaclass_data, CLASS_RO_METHODS)?,
        })
    }

    pub fn category(&self, address: u64) -> Result<Category<'a>> {
        Ok(Category {
            name: match self.memory.optional(address)? {
                Some(name) => self.memory.text(name)?,
                None => Some(b""),
            },
            class: self
                .memory
                .reference(address.wrapping_add(CATEGORY_CLASS))?,
            instance_methods: self.method_list(address, CATEGORY_INSTANCE_METHODS)?,
            class_methods: self.method_list(address, CATEGORY_CLASS_METHODS)?,
        })
    }

    /// The text at a [`Method::selector`].
    pub fn text(&self, address: u64) -> Result<Option<&'a [u8]>> {
        self.memory.text(address)
    }

    fn method_list(&self, owner: u64, field: u64) -> Result<MethodList> {
        self.memory
            .optional(owner.wrapping_add(field))
            .map(MethodList)
    }
}

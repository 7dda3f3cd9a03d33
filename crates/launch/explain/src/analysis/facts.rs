//! What one image holds, whichever process loads it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use objrun_image::objc::{self, List, Metadata, MethodList, class_in_symbol};
use objrun_image::{Arch, Image, Lazy, Result, Symbol, Value, macho};

use crate::report::{Counts, UNKNOWN};
use objrun_image::demangle;

/// Identical functions are folded into one, which then has all their names.
const MOST_NAMES_AT_ONE_ADDRESS: usize = 64;

pub struct Facts<'a> {
    pub image: &'a Image,
    /// As the report gives it.
    pub path: String,
    /// All but those that depend on the process.
    pub counts: Counts,
    /// `None` where the list is encrypted.
    pub initializers: Vec<Option<u64>>,
    /// In the order they were linked, as are the other lists.
    pub classes: Vec<Class<'a>>,
    /// Indices into `classes`, by address.
    pub class_at: HashMap<u64, usize>,
    pub nonlazy_classes: Vec<usize>,
    pub categories: Vec<Category<'a>>,
    pub nonlazy_categories: Vec<Category<'a>>,
    metadata: Metadata<'a>,
}

pub struct Class<'a> {
    pub name: Option<&'a [u8]>,
    pub superclass: objc::Reference<'a>,
    pub methods: Methods<'a>,
    /// Only a non-lazy class has one that is called.
    pub load: Option<Load>,
    /// Whether one list has a selector twice, as when the linker merges a category into its class.
    pub repeats_a_method: bool,
}

pub struct Category<'a> {
    pub name: Cow<'a, str>,
    pub class: objc::Reference<'a>,
    pub methods: Methods<'a>,
    pub load: Option<Load>,
}

/// A `+load` method.
#[derive(Clone, Copy)]
pub struct Load {
    pub address: Option<u64>,
}

/// A class's or category's two lists, named only once they are needed.
pub struct Methods<'a> {
    lists: [(char, MethodList); 2],
    named: OnceCell<Option<Vec<Method<'a>>>>,
}

impl Methods<'_> {
    fn new(instance_methods: MethodList, class_methods: MethodList) -> Self {
        Self {
            lists: [('-', instance_methods), ('+', class_methods)],
            named: OnceCell::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Method<'a> {
    /// `-` or `+`.
    pub sign: char,
    pub selector: &'a [u8],
    pub implementation: Option<u64>,
}

impl Method<'_> {
    pub fn is_load(&self) -> bool {
        self.sign == '+' && self.selector == b"load"
    }
}

impl<'a> Facts<'a> {
    pub fn read(image: &'a Image, path: String) -> Result<Self> {
        let metadata = Metadata::new(image)?;
        let initializers = initializers(image)?;
        let mut counts = Counts {
            classes: metadata.count(List::Classes)?,
            nonlazy_classes: metadata.count(List::NonLazyClasses)?,
            categories: metadata.count(List::Categories)?,
            nonlazy_categories: metadata.count(List::NonLazyCategories)?,
            selrefs: metadata.count(List::SelectorReferences)?,
            initializers: initializers.len(),
            ..Counts::default()
        };
        count_fixups(image, &mut counts)?;
        let mut facts = Self {
            image,
            path,
            counts,
            initializers,
            classes: Vec::new(),
            class_at: HashMap::new(),
            nonlazy_classes: Vec::new(),
            categories: Vec::new(),
            nonlazy_categories: Vec::new(),
            metadata,
        };
        if image.has_objc() {
            facts.read_classes()?;
            facts.categories = facts.read_categories(List::Categories)?;
            facts.nonlazy_categories = facts.read_categories(List::NonLazyCategories)?;
            let of_classes = facts.classes.iter().filter_map(|class| class.load);
            let of_categories = facts.nonlazy_categories.iter().filter_map(|it| it.load);
            facts.counts.load_methods = of_classes.chain(of_categories).count();
        }
        Ok(facts)
    }

    fn read_classes(&mut self) -> Result<()> {
        for address in self.metadata.addresses(List::Classes)? {
            self.add_class(address)?;
        }
        for address in self.metadata.addresses(List::NonLazyClasses)? {
            let index = self.add_class(address)?;
            self.classes[index].load = self.load_in(&self.classes[index].methods)?;
            self.nonlazy_classes.push(index);
        }
        if self.image.encrypted.is_some() {
            // A library's exported classes are still named by its symbols.
            for (address, symbols) in self.symbols_at(self.class_at.keys().copied())? {
                let name = &mut self.classes[self.class_at[&address]].name;
                *name = name.or_else(|| symbols.iter().find_map(|it| class_in_symbol(it.name())));
            }
        }
        Ok(())
    }

    fn add_class(&mut self, address: u64) -> Result<usize> {
        let index = *self.class_at.entry(address).or_insert(self.classes.len());
        if index == self.classes.len() {
            let class = self.metadata.class(address)?;
            self.classes.push(Class {
                name: class.name,
                superclass: class.superclass,
                methods: Methods::new(class.instance_methods, class.class_methods),
                load: None,
                repeats_a_method: self.repeats(class.instance_methods)?
                    || self.repeats(class.class_methods)?,
            });
        }
        Ok(index)
    }

    fn repeats(&self, list: MethodList) -> Result<bool> {
        let mut methods = self.metadata.methods(list)?.unwrap_or_default();
        methods.sort_unstable_by_key(|method| method.selector);
        Ok(methods
            .windows(2)
            .any(|pair| pair[0].selector == pair[1].selector))
    }

    fn read_categories(&self, list: List) -> Result<Vec<Category<'a>>> {
        let read = |address| {
            let category = self.metadata.category(address)?;
            let name = category
                .name
                .map_or(UNKNOWN.into(), String::from_utf8_lossy);
            let methods = Methods::new(category.instance_methods, category.class_methods);
            Ok(Category {
                name,
                class: category.class,
                load: self.load_in(&methods)?,
                methods,
            })
        };
        self.metadata
            .addresses(list)?
            .into_iter()
            .map(read)
            .collect()
    }

    /// Where the methods are encrypted, what is non-lazy is taken to have one.
    fn load_in(&self, methods: &Methods<'a>) -> Result<Option<Load>> {
        let Some(methods) = self.methods(methods)? else {
            return Ok(Some(Load { address: None }));
        };
        let load = methods.iter().find(|method| method.is_load());
        Ok(load.map(|load| Load {
            address: load.implementation,
        }))
    }

    /// `None` if any is encrypted.
    pub fn methods<'m>(&self, methods: &'m Methods<'a>) -> Result<Option<&'m [Method<'a>]>> {
        if let Some(named) = methods.named.get() {
            return Ok(named.as_deref());
        }
        let named = self.name_methods(methods)?;
        Ok(methods.named.get_or_init(|| named).as_deref())
    }

    fn name_methods(&self, methods: &Methods) -> Result<Option<Vec<Method<'a>>>> {
        let mut named = Vec::new();
        for (sign, list) in methods.lists {
            let Some(list) = self.metadata.methods(list)? else {
                return Ok(None);
            };
            for method in list {
                let Some(selector) = self.metadata.text(method.selector)? else {
                    return Ok(None);
                };
                named.push(Method {
                    sign,
                    selector,
                    implementation: method.implementation,
                });
            }
        }
        Ok(Some(named))
    }

    /// The symbols at exactly these addresses, found in one pass that reads no name.
    pub fn symbols_at(
        &self,
        addresses: impl Iterator<Item = u64>,
    ) -> Result<HashMap<u64, Vec<Symbol<'a>>>> {
        let mut found: HashMap<_, _> = addresses.map(|address| (address, Vec::new())).collect();
        if !found.is_empty() {
            for symbol in self.image.symbols()? {
                let names = found.get_mut(&symbol.address);
                if let Some(names) = names.filter(|names| names.len() < MOST_NAMES_AT_ONE_ADDRESS) {
                    names.push(symbol);
                }
            }
        }
        Ok(found)
    }
}

pub fn class_name(name: Option<&[u8]>) -> String {
    name.map_or(UNKNOWN.to_owned(), |name| {
        demangle::class(&String::from_utf8_lossy(name))
    })
}

fn initializers(image: &Image) -> Result<Vec<Option<u64>>> {
    // Offsets, unlike pointers, lie in the encrypted segment.
    let is_hidden = image.encrypted.is_some()
        && image
            .sections
            .iter()
            .any(|section| section.kind == macho::S_INIT_FUNC_OFFSETS);
    let addresses = image.initializers()?.into_iter();
    Ok(addresses
        .map(|address| (!is_hidden).then_some(address))
        .collect())
}

fn count_fixups(image: &Image, counts: &mut Counts) -> Result<()> {
    let page_bits = if image.arch == Arch::X86_64 { 12 } else { 14 };
    let (mut pages, mut last_page) = (HashSet::new(), None);
    image.for_each_fixup(Lazy::Skip, |fixup| {
        counts.fixups += 1;
        counts.binds += usize::from(matches!(fixup.value, Value::Bind { .. }));
        let page = fixup.address >> page_bits;
        if last_page.replace(page) != Some(page) {
            pages.insert(page);
        }
    })?;
    counts.dirty_pages = pages.len();
    Ok(())
}

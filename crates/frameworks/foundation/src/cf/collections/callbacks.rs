//! The callbacks that the collections take, and the standard sets of them.

use std::ffi::c_void;
use std::ptr::fn_addr_eq;

use objrun_interface::expansion::RawId;

use crate::cf::base::*;
use crate::collections::collection_parts::*;
use crate::prelude::*;

pub(super) type Item = CollectionItem;

type Retain = extern "C-unwind" fn(Item, Item) -> Item;
type Release = extern "C-unwind" fn(Item, Item);
type CopyDescription = extern "C-unwind" fn(Item) -> Item;
type Equal = extern "C-unwind" fn(Item, Item) -> u8;
type Hash = extern "C-unwind" fn(Item) -> usize;

/// How every set of callbacks begins. `retain` and `release` take an allocator first.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Keeping {
    version: CFIndex,
    retain: Option<Retain>,
    release: Option<Release>,
    describe: Option<CopyDescription>,
}

/// `CFArrayCallBacks` and `CFDictionaryValueCallBacks`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct ValueCallBacks {
    keeping: Keeping,
    equal: Option<Equal>,
}

/// `CFDictionaryKeyCallBacks`, `CFSetCallBacks` and `CFBagCallBacks`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct KeyCallBacks {
    values: ValueCallBacks,
    hash: Option<Hash>,
}

/// `CFComparatorFunction`.
#[repr(transparent)]
#[derive(Clone, Copy, Default)]
pub struct CFComparator(pub Option<extern "C-unwind" fn(Item, Item, *mut c_void) -> CFIndex>);

/// The applier of any collection but a dictionary.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct CFApplier(Option<extern "C-unwind" fn(Item, *mut c_void)>);

/// `CFTreeContext` and `CFBinaryHeapCompareContext`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct InfoContext {
    version: CFIndex,
    pub(super) info: Item,
    retain: Option<extern "C-unwind" fn(Item) -> Item>,
    release: Option<extern "C-unwind" fn(Item)>,
    describe: Option<CopyDescription>,
}

plain! {
    ValueCallBacks = "{?=q^?^?^?^?}",
    KeyCallBacks = "{?=q^?^?^?^?^?}",
    InfoContext = "{?=q^v^?^?^?}",
    CFComparator = "^?",
    CFApplier = "^?",
}

impl CFComparator {
    pub(super) fn given(
        self,
        context: *mut c_void,
        function: Method,
    ) -> impl Fn(Item, Item) -> CFIndex {
        let compare = function.require(self.0, "comparator");
        move |first, second| compare(first, second, context)
    }

    /// The positions of the items, in order.
    pub(super) fn order(
        self,
        items: &[Item],
        context: *mut c_void,
        function: Method,
    ) -> Vec<usize> {
        let compare = self.given(context, function);
        sorted_positions(items.len(), &|first, second| {
            compare(items[first], items[second]) > 0
        })
    }
}

impl CFApplier {
    pub(super) fn apply(
        self,
        items: impl IntoIterator<Item = Item>,
        context: *mut c_void,
        function: Method,
    ) {
        let applier = function.require(self.0, "applier");
        items.into_iter().for_each(|item| applier(item, context));
    }
}

/// A context whose `info` is retained.
#[derive(Default)]
pub(super) struct HeldContext(pub InfoContext);

impl HeldContext {
    pub fn new(context: InfoContext) -> Self {
        let info = context
            .retain
            .map_or(context.info, |retain| retain(context.info));
        Self(InfoContext { info, ..context })
    }
}

impl Drop for HeldContext {
    fn drop(&mut self) {
        if let Some(release) = self.0.release {
            release(self.0.info);
        }
    }
}

impl InfoContext {
    pub(super) fn text(&self) -> String {
        description_by(self.describe, self.info)
            .map_or_else(|| format!("{:#x}", self.info.0), |text| text.text().into())
    }
}

fn description_by(describe: Option<CopyDescription>, item: Item) -> Option<Retained<NSString>> {
    let text = describe?(item).object()?;
    // SAFETY: the callback gives a reference.
    Some(unsafe { Retained::from_raw(RawId::of(text)) })
}

extern "C-unwind" fn retain_object(_allocator: Item, item: Item) -> Item {
    of_objects::retain(item)
}

extern "C-unwind" fn copy_object(_allocator: Item, item: Item) -> Item {
    of_objects::copy(item)
}

extern "C-unwind" fn release_object(_allocator: Item, item: Item) {
    of_objects::release(item);
}

extern "C-unwind" fn describe_object(item: Item) -> Item {
    of_objects::describe(item).map_or(Item::NIL, |text| Item::of(text.leak()))
}

extern "C-unwind" fn equal_objects(first: Item, second: Item) -> u8 {
    of_objects::are_equal(first, second).into()
}

extern "C-unwind" fn hash_object(item: Item) -> usize {
    of_objects::hash(item)
}

impl KeyCallBacks {
    const fn of_objects(retain: Retain) -> Self {
        let keeping = Keeping {
            version: 0,
            retain: Some(retain),
            release: Some(release_object),
            describe: Some(describe_object),
        };
        Self {
            values: ValueCallBacks {
                keeping,
                equal: Some(equal_objects),
            },
            hash: Some(hash_object),
        }
    }

    pub(super) fn is_standard(&self) -> bool {
        self.values.is_standard()
            && self
                .hash
                .is_some_and(|hash| fn_addr_eq(hash, hash_object as Hash))
    }

    pub(super) fn retains_objects(&self) -> bool {
        self.values.keeping.retains_objects()
    }

    pub(super) fn keeper(self, allocator: Option<&CFAllocator>) -> Keeper {
        Keeper::new(CallBacks {
            allocator: allocator.map(CFAllocator::to_id),
            functions: self,
        })
    }
}

impl ValueCallBacks {
    /// For pointers to values, of which a collection keeps its own copies.
    pub fn of_boxed<T: Copy + PartialEq>() -> Self {
        fn value<T: Copy>(item: Item) -> T {
            // SAFETY: the items of such a collection point to values.
            unsafe { *(item.0 as *const T) }
        }
        extern "C-unwind" fn retain<T: Copy>(_: Item, item: Item) -> Item {
            CollectionItem(Box::into_raw(Box::new(value::<T>(item))) as usize)
        }
        extern "C-unwind" fn release<T>(_: Item, item: Item) {
            // SAFETY: `retain` made it.
            drop(unsafe { Box::from_raw(item.0 as *mut T) });
        }
        extern "C-unwind" fn equal<T: Copy + PartialEq>(left: Item, right: Item) -> u8 {
            (value::<T>(left) == value(right)).into()
        }
        let keeping = Keeping {
            retain: Some(retain::<T>),
            release: Some(release::<T>),
            ..Keeping::default()
        };
        Self {
            keeping,
            equal: Some(equal::<T>),
        }
    }

    pub(super) fn is_standard(&self) -> bool {
        self.keeping.retains_objects()
            && self
                .equal
                .is_some_and(|equal| fn_addr_eq(equal, equal_objects as Equal))
    }

    pub(super) fn keeper(self, allocator: Option<&CFAllocator>) -> Keeper {
        KeyCallBacks {
            values: self,
            hash: None,
        }
        .keeper(allocator)
    }
}

impl Keeping {
    pub(super) const OBJECTS: Self = OBJECTS.values.keeping;

    fn retains_objects(&self) -> bool {
        self.retain
            .is_some_and(|retain| fn_addr_eq(retain, retain_object as Retain))
            && self
                .release
                .is_some_and(|release| fn_addr_eq(release, release_object as Release))
    }

    pub(super) fn keeper(self, allocator: Option<&CFAllocator>) -> Keeper {
        ValueCallBacks {
            keeping: self,
            equal: None,
        }
        .keeper(allocator)
    }
}

const OBJECTS: KeyCallBacks = KeyCallBacks::of_objects(retain_object);
const COPIES: KeyCallBacks = KeyCallBacks::of_objects(copy_object);

#[unsafe(no_mangle)]
static kCFTypeArrayCallBacks: ValueCallBacks = OBJECTS.values;
#[unsafe(no_mangle)]
static kCFTypeDictionaryValueCallBacks: ValueCallBacks = OBJECTS.values;
#[unsafe(no_mangle)]
static kCFTypeDictionaryKeyCallBacks: KeyCallBacks = OBJECTS;
#[unsafe(no_mangle)]
static kCFTypeSetCallBacks: KeyCallBacks = OBJECTS;
#[unsafe(no_mangle)]
static kCFTypeBagCallBacks: KeyCallBacks = OBJECTS;
#[unsafe(no_mangle)]
static kCFCopyStringDictionaryKeyCallBacks: KeyCallBacks = COPIES;
#[unsafe(no_mangle)]
static kCFCopyStringSetCallBacks: KeyCallBacks = COPIES;
#[unsafe(no_mangle)]
static kCFCopyStringBagCallBacks: KeyCallBacks = COPIES;

struct CallBacks {
    allocator: Option<Id>,
    functions: KeyCallBacks,
}

impl Custody for CallBacks {
    fn hash(&self, item: Item) -> usize {
        self.functions.hash.map_or(item.0, |hash| hash(item))
    }

    fn are_equal(&self, held: Item, wanted: Item) -> bool {
        (self.functions.values.equal).is_some_and(|equal| equal(held, wanted) != 0)
    }

    fn acquire(&self, item: Item) -> Claim {
        let keeping = &self.functions.values.keeping;
        let item = (keeping.retain).map_or(item, |retain| {
            retain(self.allocator.as_deref().into(), item)
        });
        match keeping.release {
            None => Claim::Complete(Held::Bare(item)),
            // SAFETY: it was just retained.
            Some(_) if keeping.retains_objects() => Claim::Complete(unsafe { Held::owning(item) }),
            Some(_) => Claim::ToRelinquish(item),
        }
    }

    fn relinquish(&self, item: Item) {
        if let Some(release) = self.functions.values.keeping.release {
            release(self.allocator.as_deref().into(), item);
        }
    }

    fn describe(&self, item: Item) -> Option<Retained<NSString>> {
        description_by(self.functions.values.keeping.describe, item)
            .or_else(|| Some(string!("<{:#x}>", item.0)))
    }
}

/// What an object that was not made by its function has.
pub(super) fn bare_keeper() -> Keeper {
    KeyCallBacks::default().keeper(None)
}

pub(super) fn retained_items(items: &[Item], function: Method) -> Vec<Id> {
    (items.iter().enumerate())
        .map(|(index, item)| function.listed(item.object(), index).to_id())
        .collect()
}

pub(super) fn check_mutable(is_mutable: bool, method: Method) {
    if !is_mutable {
        raise!(
            NSInternalInconsistencyException,
            "{method}: mutating method sent to immutable object"
        );
    }
}

pub(super) fn mutability(is_mutable: bool) -> &'static str {
    if is_mutable { "mutable" } else { "immutable" }
}

/// Sets the caller's variable if there is an item, and says whether there is.
pub(super) fn give_if_present(item: Option<Item>, variable: Out<Item>) -> bool {
    item.map(|item| variable.set(item)).is_some()
}

//! The dictionaries that NSDictionary and NSMutableDictionary make, and those that the compiler does.

use std::collections::BTreeMap;

use parking_lot::RwLock;

use super::checks::Method;
use super::cluster::copy_of;
use super::table::{Mixed, Table};
use crate::prelude::*;

pub type Pairs = Table<Id, Id>;

impl Pairs {
    pub fn of_pairs(entries: impl IntoIterator<Item = (Id, Id)>) -> Self {
        let (table, entries) = (Self::new(), entries.into_iter());
        table.reserve(entries.size_hint().0);
        entries.for_each(|(key, object)| table.set(&key, object, copy_of));
        table
    }

    /// An equal key stays. A new one is kept as `keep` gives it.
    #[inline]
    pub fn set(&self, key: &AnyObject, object: Id, keep: fn(&AnyObject) -> Id) {
        let hash = Mixed::of(key);
        match self.find(hash, key) {
            Some(position) => drop(self.replace_value(position, object)),
            None => self.push(hash, keep(key), object),
        }
    }

    #[inline]
    fn object_for(&self, key: Option<&AnyObject>) -> CollectionItem {
        (self.position(key))
            .and_then(|position| self.at(position, |entry| CollectionItem::of(&entry.value)))
            .unwrap_or_default()
    }
}

/// The keys and objects of `-initWithObjects:forKeys:count:`.
///
/// # Safety
/// There are as many objects as keys.
pub unsafe fn listed_pairs<'a>(
    objects: *const CollectionItem,
    keys: &[Option<&'a AnyObject>],
) -> impl Iterator<Item = (&'a AnyObject, &'a AnyObject)> {
    let method = Method("__NSPlaceholderDictionary initWithObjects:forKeys:count:");
    if objects.is_null() && !keys.is_empty() {
        let count = keys.len();
        method.refuse(format_args!(
            "pointer to objects array is NULL but length is {count}"
        ));
    }
    keys.iter().enumerate().map(move |(index, &key)| {
        // SAFETY: the caller's promise.
        let object = unsafe { objects.add(index).read() }.object();
        (method.listed(key, index), method.listed(object, index))
    })
}

/// What `[NSDictionary alloc]` gives, since it may turn out to be the empty one.
#[class(NSDictionary, name = "__NSPlaceholderDictionary", uncounted)]
struct Placeholder;

/// A category makes more of its kind with `[self class]`, which is a concrete class.
pub fn has_placeholder(class: Class) -> bool {
    class == NSDictionary::CLASS
        || [
            DictionaryI::CLASS,
            Dictionary0::CLASS,
            NSConstantDictionary::CLASS,
        ]
        .contains(&class)
}

pub fn placeholder() -> Id {
    static PLACEHOLDER: Permanent<Placeholder> = Permanent::new(PlaceholderIvars {});
    PLACEHOLDER.get::<AnyObject>().retained()
}

#[methods]
impl Placeholder {
    fn init(&self) -> Retained<NSDictionary> {
        __NSDictionary0__.retained()
    }

    /// Of equal keys the first gives the object, as in a literal on a Mac.
    unsafe fn initWithObjects_forKeys_count(
        &self,
        objects: *const CollectionItem,
        keys: &[Option<&AnyObject>],
    ) -> Retained<NSDictionary> {
        let table = Pairs::new();
        table.reserve(keys.len());
        // SAFETY: the caller has as many objects as keys.
        for (key, object) in unsafe { listed_pairs(objects, keys) } {
            let hash = Mixed::of(key);
            if table.find(hash, key).is_none() {
                table.push(hash, copy_of(key), object.to_id());
            }
        }
        DictionaryI::holding(table)
    }
}

#[class(NSDictionary, name = "__NSDictionaryI")]
pub struct DictionaryI {
    table: Pairs,
}

impl DictionaryI {
    pub fn holding(table: Pairs) -> Retained<NSDictionary> {
        match table.count() {
            0 => __NSDictionary0__.retained(),
            _ => Self::with(DictionaryIIvars { table }).cast(),
        }
    }

    #[inline]
    fn pairs(&self) -> &Pairs {
        &self.ivars().table
    }
}

#[class(NSDictionary, name = "__NSDictionary0", uncounted)]
struct Dictionary0 {
    table: Pairs,
}

impl Dictionary0 {
    fn pairs(&self) -> &Pairs {
        &self.ivars().table
    }
}

#[unsafe(export_name = "__NSDictionary0__struct")]
static EMPTY: Permanent<Dictionary0> = Permanent::new(Dictionary0Ivars {
    table: Pairs::new(),
});

/// `@{}`.
#[unsafe(no_mangle)]
static __NSDictionary0__: Constant<NSDictionary> = Constant(EMPTY.get());

#[class(NSDictionary, uncounted)]
#[repr(C)]
pub struct NSConstantDictionary {
    options: usize,
    count: usize,
    #[default(std::ptr::null())]
    keys: *const CollectionItem,
    #[default(std::ptr::null())]
    objects: *const CollectionItem,
}

impl NSConstantDictionary {
    /// It is read-only and has no hashes, so its first use makes a table, which lasts as it does.
    fn pairs(&self) -> &Pairs {
        static TABLES: RwLock<BTreeMap<usize, Retained<DictionaryI>>> =
            RwLock::new(BTreeMap::new());
        let known = (TABLES.read().get(&self.address())).map(|made| CollectionItem::of(made));
        let made = known.unwrap_or_else(|| {
            let made = DictionaryI::with(DictionaryIIvars {
                table: self.tabulated(),
            });
            CollectionItem::of(
                TABLES
                    .write()
                    .entry(self.address())
                    .or_insert_with(|| made.clone()),
            )
        });
        made.object()
            .expect("it was stored")
            .cast::<DictionaryI>()
            .pairs()
    }

    fn tabulated(&self) -> Pairs {
        let constant = self.ivars();
        Pairs::of_pairs((0..constant.count).filter_map(|index| {
            // SAFETY: the compiler wrote that many of each.
            let (key, object) =
                unsafe { (*constant.keys.add(index), *constant.objects.add(index)) };
            Some((key.object()?.to_id(), object.object()?.to_id()))
        }))
    }
}

#[class(NSMutableDictionary, name = "__NSDictionaryM")]
pub struct DictionaryM {
    table: Pairs,
}

impl DictionaryM {
    pub fn holding(table: Pairs) -> Retained<NSMutableDictionary> {
        Self::with(DictionaryMIvars { table }).cast()
    }

    #[inline]
    pub fn pairs(&self) -> &Pairs {
        &self.ivars().table
    }
}

impl NSDictionary {
    /// The entries, if this is one of ours.
    #[inline]
    pub(super) fn table(&self) -> Option<&Pairs> {
        (self.exactly().map(DictionaryM::pairs))
            .or_else(|| self.exactly().map(DictionaryI::pairs))
            .or_else(|| self.exactly().map(Dictionary0::pairs))
            .or_else(|| self.exactly().map(NSConstantDictionary::pairs))
    }

    pub(super) fn is_fixed(&self) -> bool {
        [
            DictionaryI::CLASS,
            Dictionary0::CLASS,
            NSConstantDictionary::CLASS,
        ]
        .contains(&self.real_class())
    }
}

macro_rules! primitives {
    ($class:ident) => {
        #[methods]
        impl $class {
            fn count(&self) -> usize {
                self.pairs().count()
            }

            fn objectForKey(&self, key: Option<&AnyObject>) -> CollectionItem {
                self.pairs().object_for(key)
            }

            fn keyEnumerator(&self) -> Retained<NSEnumerator> {
                NSEnumerator::over(self)
            }

            fn countByEnumeratingWithState_objects_count(
                &self,
                state: &mut NSFastEnumerationState,
                buffer: &mut [CollectionItem],
            ) -> usize {
                self.pairs().enumerate_keys(self, state, buffer)
            }
        }
    };
}

primitives!(DictionaryI);
primitives!(Dictionary0);
primitives!(NSConstantDictionary);
primitives!(DictionaryM);

#[methods]
impl DictionaryM {
    fn initWithCapacity(&self, capacity: usize) -> Retained<Self> {
        self.pairs().reserve(capacity);
        self.retained()
    }

    fn setObject_forKey(&self, object: Option<&AnyObject>, key: Option<&AnyObject>) {
        let method = Method("__NSDictionaryM setObject:forKey:");
        let key = method.require(key, "key");
        let Some(object) = object else {
            method.refuse(format_args!("object cannot be nil (key: {key})"));
        };
        self.pairs().set(key, object.to_id(), copy_of);
    }

    fn setObject_forKeyedSubscript(&self, object: Option<&AnyObject>, key: Option<&AnyObject>) {
        let key = Method("__NSDictionaryM setObject:forKeyedSubscript:").require(key, "key");
        match object {
            Some(object) => self.pairs().set(key, object.to_id(), copy_of),
            None => drop(self.pairs().remove_key(key)),
        }
    }

    fn removeObjectForKey(&self, key: Option<&AnyObject>) {
        let key = Method("__NSDictionaryM removeObjectForKey:").require(key, "key");
        self.pairs().remove_key(key);
    }

    fn removeAllObjects(&self) {
        self.pairs().take_all();
    }
}

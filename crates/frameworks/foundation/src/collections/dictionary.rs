//! NSDictionary, whose primitives are `-count`, `-objectForKey:` and `-keyEnumerator`.

use super::checks::Method;
use super::cluster::{self, matches};
use super::concrete_array::ArrayI;
use super::concrete_dictionary::{self, DictionaryI, DictionaryM, Pairs};
use super::sorting::{self, Comparison};
use super::{description, visiting};
use crate::prelude::*;

#[class(
    NSObject,
    NSCopying,
    NSMutableCopying,
    NSSecureCoding,
    NSFastEnumeration
)]
pub struct NSDictionary;

#[block]
pub type KeyedVisitor = fn(&AnyObject, &AnyObject, Out<bool>);

#[block]
pub type KeyedTest = fn(&AnyObject, &AnyObject, Out<bool>) -> bool;

impl NSDictionary {
    /// Each pair is a key, which is copied, and its object. Of equal keys the last gives the object.
    pub fn of(entries: impl IntoIterator<Item = (Id, Id)>) -> Retained<Self> {
        DictionaryI::holding(Pairs::of_pairs(entries))
    }

    /// Each key and its object. It raises if the dictionary changes meanwhile.
    pub fn iter(&self) -> impl Iterator<Item = (Id, Id)> {
        let table = self.table();
        (objects_in(self).enumerate()).filter_map(move |(position, key)| {
            let object = match table {
                Some(table) => table.at(position, |entry| entry.value.clone()),
                None => self.objectForKey(Some(&key)),
            };
            Some((key, object?))
        })
    }

    /// `-objectForKey:`, with nothing retained.
    #[inline]
    pub(crate) fn item_for(&self, key: CollectionItem) -> CollectionItem {
        // SAFETY: this is the method's type.
        unsafe { self.send(sel!(c"objectForKey:"), (key,)) }
    }

    /// Each key and its object, with nothing retained.
    pub(crate) fn items(&self) -> Vec<(CollectionItem, CollectionItem)> {
        match self.table() {
            Some(table) => table.map(|entry| {
                (
                    CollectionItem::of(&entry.key),
                    CollectionItem::of(&entry.value),
                )
            }),
            None => items_in(self)
                .map(|key| (key, self.item_for(key)))
                .collect(),
        }
    }

    pub(super) fn init_holding(&self, keys: &[Id], objects: &[Id]) -> Retained<Self> {
        if keys.len() != objects.len() {
            Method("NSDictionary initWithObjects:forKeys:").refuse(format_args!(
                "count of objects ({}) differs from count of keys ({})",
                objects.len(),
                keys.len()
            ));
        }
        // SAFETY: there are as many objects as keys.
        unsafe { self.initWithObjects_forKeys_count(objects.as_ptr().cast(), cluster::lent(keys)) }
    }

    fn init_alternating(&self, list: Vec<Id>, method: Method) -> Retained<Self> {
        if !list.len().is_multiple_of(2) {
            raise!(
                NSInvalidArgumentException,
                "{method}: second object of each pair must be non-nil.  Or, did you forget to \
                 nil-terminate your parameter list?"
            );
        }
        let every_other = |first| {
            list.iter()
                .skip(first)
                .step_by(2)
                .cloned()
                .collect::<Vec<_>>()
        };
        self.init_holding(&every_other(1), &every_other(0))
    }

    fn copied_table(&self) -> Pairs {
        (self.table().cloned()).unwrap_or_else(|| Pairs::of_pairs(self.iter()))
    }

    fn keys_sorted_by_value(&self, compare: Comparison) -> Retained<NSArray> {
        let (keys, objects): (Vec<_>, Vec<_>) = self.iter().unzip();
        let is_after =
            |first: usize, second: usize| compare(&objects[first], &objects[second]).0 > 0;
        NSArray::of(sorting::arranged(
            keys,
            sorting::sorted_positions(objects.len(), &is_after),
        ))
    }
}

/// Creation.
#[methods]
impl NSDictionary {
    #[calls_super]
    fn allocWithZone(class: Class, zone: Zone) -> Id {
        if concrete_dictionary::has_placeholder(class) {
            concrete_dictionary::placeholder()
        } else if class == NSMutableDictionary::CLASS {
            DictionaryM::with(Default::default()).cast()
        } else {
            Self::super_allocWithZone(class, zone)
        }
    }

    pub fn dictionary(class: Class) -> Retained<Self> {
        class.alloc::<Self>().init_holding(&[], &[])
    }

    pub fn dictionaryWithObject_forKey(
        class: Class,
        object: Option<&AnyObject>,
        key: Option<&AnyObject>,
    ) -> Retained<Self> {
        // SAFETY: there is one of each.
        unsafe {
            class
                .alloc::<Self>()
                .initWithObjects_forKeys_count(&object.into(), &[key])
        }
    }

    unsafe fn dictionaryWithObjects_forKeys_count(
        class: Class,
        objects: *const CollectionItem,
        keys: &[Option<&AnyObject>],
    ) -> Retained<Self> {
        // SAFETY: the caller has as many objects as keys.
        unsafe {
            class
                .alloc::<Self>()
                .initWithObjects_forKeys_count(objects, keys)
        }
    }

    pub fn dictionaryWithObjects_forKeys(
        class: Class,
        objects: Option<&NSArray>,
        keys: Option<&NSArray>,
    ) -> Retained<Self> {
        class.alloc::<Self>().initWithObjects_forKeys(objects, keys)
    }

    fn dictionaryWithObjectsAndKeys(
        class: Class,
        first: Option<&AnyObject>,
        rest: Variadic,
    ) -> Retained<Self> {
        let method = Method("NSDictionary dictionaryWithObjectsAndKeys:");
        class
            .alloc::<Self>()
            .init_alternating(cluster::until_nil(first, rest), method)
    }

    pub fn dictionaryWithDictionary(class: Class, other: Option<&NSDictionary>) -> Retained<Self> {
        class.alloc::<Self>().initWithDictionary(other)
    }

    pub fn init(&self) -> Retained<Self> {
        self.retained()
    }

    pub unsafe fn initWithObjects_forKeys_count(
        &self,
        _objects: *const CollectionItem,
        keys: &[Option<&AnyObject>],
    ) -> Retained<Self> {
        cluster::init_immutable(self, keys.len(), sel!(c"initWithObjects:forKeys:count:"))
    }

    pub fn initWithObjects_forKeys(
        &self,
        objects: Option<&NSArray>,
        keys: Option<&NSArray>,
    ) -> Retained<Self> {
        let method = Method("NSDictionary initWithObjects:forKeys:");
        self.init_holding(
            &method.objects_of(keys, "keys"),
            &method.objects_of(objects, "objects"),
        )
    }

    fn initWithObjectsAndKeys(&self, first: Option<&AnyObject>, rest: Variadic) -> Retained<Self> {
        let method = Method("NSDictionary initWithObjectsAndKeys:");
        self.init_alternating(cluster::until_nil(first, rest), method)
    }

    pub fn initWithDictionary(&self, other: Option<&NSDictionary>) -> Retained<Self> {
        self.initWithDictionary_copyItems(other, false)
    }

    pub fn initWithDictionary_copyItems(
        &self,
        other: Option<&NSDictionary>,
        copies: bool,
    ) -> Retained<Self> {
        if let Some(other) = other {
            Method("NSDictionary initWithDictionary:copyItems:")
                .check_kind::<Self>(other, "dictionary");
        }
        let (keys, objects): (Vec<_>, Vec<_>) = other.into_iter().flat_map(Self::iter).unzip();
        self.init_holding(&keys, &cluster::copied_if(copies, objects))
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<NSDictionary> {
        match self.is_fixed() {
            true => self.retained(),
            false => DictionaryI::holding(self.copied_table()),
        }
    }

    fn mutableCopyWithZone(&self, _zone: Zone) -> Retained<NSMutableDictionary> {
        DictionaryM::holding(self.copied_table())
    }
}

#[methods]
impl NSDictionary {
    pub fn count(&self) -> usize;
    pub fn objectForKey(&self, key: Option<&AnyObject>) -> Option<Id>;
    pub fn keyEnumerator(&self) -> Option<Retained<NSEnumerator>>;

    fn objectForKeyedSubscript(&self, key: CollectionItem) -> CollectionItem {
        self.item_for(key)
    }

    pub fn allKeys(&self) -> Retained<NSArray> {
        ArrayI::filled(self.count(), objects_in(self))
    }

    pub fn allValues(&self) -> Retained<NSArray> {
        let entries = self.items();
        ArrayI::filled(
            entries.len(),
            entries
                .iter()
                .filter_map(|(_, item)| Some(item.object()?.to_id())),
        )
    }

    pub fn allKeysForObject(&self, wanted: Option<&AnyObject>) -> Retained<NSArray> {
        let is_wanted = |object: &Id| wanted.is_some_and(|wanted| matches(wanted, object));
        NSArray::of((self.iter()).filter_map(|(key, object)| is_wanted(&object).then_some(key)))
    }

    fn objectsForKeys_notFoundMarker(
        &self,
        keys: Option<&NSArray>,
        marker: Option<&AnyObject>,
    ) -> Retained<NSArray> {
        let method = Method("NSDictionary objectsForKeys:notFoundMarker:");
        let object_for = |key: Id| {
            (self.objectForKey(Some(&key)))
                .unwrap_or_else(|| method.require(marker, "marker").to_id())
        };
        NSArray::of(method.objects_of(keys, "keys").into_iter().map(object_for))
    }

    pub unsafe fn getObjects_andKeys_count(
        &self,
        objects: *mut CollectionItem,
        keys: *mut CollectionItem,
        count: usize,
    ) {
        let entries = self.items();
        // SAFETY: the caller has room for `count` of each.
        unsafe {
            cluster::write_out(objects, entries.iter().take(count).map(|entry| entry.1));
            cluster::write_out(keys, entries.iter().take(count).map(|entry| entry.0));
        }
    }

    unsafe fn getObjects_andKeys(&self, objects: *mut CollectionItem, keys: *mut CollectionItem) {
        // SAFETY: the caller has room for them all.
        unsafe { self.getObjects_andKeys_count(objects, keys, self.count()) };
    }

    pub fn objectEnumerator(&self) -> Retained<NSEnumerator> {
        let keys = self.keyEnumerator();
        NSEnumerator::stepping(self, move |dictionary| {
            Some(
                dictionary
                    .cast::<Self>()
                    .item_for(keys.as_ref()?.next_item()?),
            )
        })
    }

    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        buffer: &mut [CollectionItem],
    ) -> usize {
        state.fill_from_enumerator(buffer, || self.keyEnumerator())
    }

    pub fn enumerateKeysAndObjectsUsingBlock(&self, block: &KeyedVisitor) {
        self.enumerateKeysAndObjectsWithOptions_usingBlock(Default::default(), block);
    }

    /// The block may change the dictionary, as on a Mac. It sees the entries as they were.
    pub fn enumerateKeysAndObjectsWithOptions_usingBlock(
        &self,
        options: NSEnumerationOptions,
        block: &KeyedVisitor,
    ) {
        let entries: Vec<_> = self.iter().collect();
        visiting::visit(entries.len(), options, &|position, stop| {
            block.call(&entries[position].0, &entries[position].1, stop);
        });
    }

    fn keysOfEntriesPassingTest(&self, test: &KeyedTest) -> Retained<NSSet> {
        self.keysOfEntriesWithOptions_passingTest(Default::default(), test)
    }

    pub fn keysOfEntriesWithOptions_passingTest(
        &self,
        options: NSEnumerationOptions,
        test: &KeyedTest,
    ) -> Retained<NSSet> {
        let (keys, objects): (Vec<_>, Vec<_>) = self.iter().unzip();
        let passed = visiting::all_passing(keys.len(), options, &|position, stop| {
            test.call(&keys[position], &objects[position], stop)
        });
        NSSet::of(sorting::arranged(keys, passed))
    }

    fn keysSortedByValueUsingSelector(&self, selector: Sel) -> Retained<NSArray> {
        self.keys_sorted_by_value(&sorting::by_selector(selector))
    }

    fn keysSortedByValueUsingComparator(&self, comparator: &NSComparator) -> Retained<NSArray> {
        self.keys_sorted_by_value(&sorting::by_block(comparator))
    }

    fn keysSortedByValueWithOptions_usingComparator(
        &self,
        _options: NSSortOptions,
        comparator: &NSComparator,
    ) -> Retained<NSArray> {
        self.keys_sorted_by_value(&sorting::by_block(comparator))
    }

    fn hash(&self) -> usize {
        self.count()
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::as_kind))
            .is_some_and(|other| self.isEqualToDictionary(Some(other)))
    }

    pub fn isEqualToDictionary(&self, other: Option<&NSDictionary>) -> bool {
        let Some(other) = other.filter(|other| other.isKindOfClass(Self::CLASS)) else {
            return false;
        };
        let is_shared = |(key, ours): (Id, Id)| {
            (other.objectForKey(Some(&key))).is_some_and(|theirs| matches(&ours, &theirs))
        };
        self.is(other) || (self.count() == other.count() && self.iter().all(is_shared))
    }

    fn descriptionInStringsFileFormat(&self) -> Retained<NSString> {
        description::as_strings_file(self)
    }

    fn description(&self) -> Retained<NSString> {
        self.descriptionWithLocale(None)
    }

    pub fn descriptionWithLocale(&self, locale: Option<&AnyObject>) -> Retained<NSString> {
        self.descriptionWithLocale_indent(locale, 0)
    }

    pub fn descriptionWithLocale_indent(
        &self,
        locale: Option<&AnyObject>,
        level: usize,
    ) -> Retained<NSString> {
        description::of_dictionary(self, locale, level)
    }
}

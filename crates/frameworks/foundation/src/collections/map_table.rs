//! NSMapTable, and its C functions.

use std::sync::OnceLock;

use super::custody::Keeper;
use super::pointer_table::{PointerTable, Put};
use super::table_callbacks::{NSMapTableKeyCallBacks, NSMapTableValueCallBacks, TableEnumerator};
use crate::prelude::*;

type Item = CollectionItem;
type Options = NSPointerFunctionsOptions;

const STRONG: Options = Options::STRONG_MEMORY;
const WEAK: Options = Options::WEAK_MEMORY;

#[class(NSObject, NSCopying, NSSecureCoding, NSFastEnumeration)]
pub struct NSMapTable {
    table: OnceLock<PointerTable>,
    #[default(Some(Item::NIL).into())]
    not_a_key: Cell<Option<Item>>,
}

impl NSMapTable {
    pub(super) fn table(&self) -> &PointerTable {
        let table = &self.ivars().table;
        table.get().unwrap_or_else(|| {
            let keeper = Keeper::with_options(STRONG);
            table.get_or_init(|| PointerTable::new(keeper.clone(), Some(keeper), 0))
        })
    }

    fn init_keeping(&self, keys: Keeper, values: Keeper, capacity: usize) -> Retained<Self> {
        self.ivars()
            .not_a_key
            .set((!keys.allows_null()).then_some(Item::NIL));
        _ = self
            .ivars()
            .table
            .set(PointerTable::new(keys, Some(values), capacity));
        self.retained()
    }

    pub(super) fn values(&self) -> &Keeper {
        self.table().values.as_ref().expect("a map has values")
    }

    fn is_key(&self, key: Item) -> bool {
        self.ivars().not_a_key.get() != Some(key)
    }

    fn insert(&self, key: Item, value: Item, when: Put, function: &str) {
        if !self.is_key(key) {
            raise!(
                NSInvalidArgumentException,
                "*** {function}(): attempt to insert notAKeyMarker"
            );
        }
        self.table().put(key, value, when);
    }

    fn made(class: Class, keys: Options, values: Options) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithKeyOptions_valueOptions_capacity(keys, values, 0)
    }
}

/// Creation.
#[methods]
impl NSMapTable {
    pub fn initWithKeyOptions_valueOptions_capacity(
        &self,
        keys: Options,
        values: Options,
        capacity: usize,
    ) -> Retained<Self> {
        self.init_keeping(
            Keeper::with_options(keys),
            Keeper::with_options(values),
            capacity,
        )
    }

    fn initWithKeyPointerFunctions_valuePointerFunctions_capacity(
        &self,
        keys: &NSPointerFunctions,
        values: &NSPointerFunctions,
        capacity: usize,
    ) -> Retained<Self> {
        self.init_keeping(
            Keeper::with_functions(keys),
            Keeper::with_functions(values),
            capacity,
        )
    }

    pub fn mapTableWithKeyOptions_valueOptions(
        class: Class,
        keys: Options,
        values: Options,
    ) -> Retained<Self> {
        Self::made(class, keys, values)
    }

    fn strongToStrongObjectsMapTable(class: Class) -> Retained<Self> {
        Self::made(class, STRONG, STRONG)
    }

    fn strongToWeakObjectsMapTable(class: Class) -> Retained<Self> {
        Self::made(class, STRONG, WEAK)
    }

    fn weakToStrongObjectsMapTable(class: Class) -> Retained<Self> {
        Self::made(class, WEAK, STRONG)
    }

    fn weakToWeakObjectsMapTable(class: Class) -> Retained<Self> {
        Self::made(class, WEAK, WEAK)
    }

    fn mapTableWithStrongToStrongObjects(class: Class) -> Retained<Self> {
        Self::made(class, STRONG, STRONG)
    }

    fn mapTableWithStrongToWeakObjects(class: Class) -> Retained<Self> {
        Self::made(class, STRONG, WEAK)
    }

    fn mapTableWithWeakToStrongObjects(class: Class) -> Retained<Self> {
        Self::made(class, WEAK, STRONG)
    }

    fn mapTableWithWeakToWeakObjects(class: Class) -> Retained<Self> {
        Self::made(class, WEAK, WEAK)
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        let copy = Self::with(Default::default());
        copy.ivars().not_a_key.set(self.ivars().not_a_key.get());
        _ = copy.ivars().table.set(self.table().emptied_for(&copy));
        copy.table().add_all(self.table());
        copy
    }

    fn mutableCopyWithZone(&self, zone: Zone) -> Id {
        self.copyWithZone(zone)
    }
}

#[methods]
impl NSMapTable {
    fn keyPointerFunctions(&self) -> Retained<NSPointerFunctions> {
        self.table().keys.copy_of_functions()
    }

    fn valuePointerFunctions(&self) -> Retained<NSPointerFunctions> {
        self.values().copy_of_functions()
    }

    pub fn count(&self) -> usize {
        self.table().count()
    }

    pub fn objectForKey(&self, key: Item) -> Item {
        (self.table().get(key)).map_or(Item::NIL, |(_, value)| value.give())
    }

    pub fn setObject_forKey(&self, object: Item, key: Item) {
        if object == Item::NIL && (self.values().is_weak() || !self.values().allows_null()) {
            self.table().remove(key);
        } else if self.is_key(key) {
            self.table().put(key, object, Put::Always);
        }
    }

    pub fn removeObjectForKey(&self, key: Item) {
        self.table().remove(key);
    }

    pub fn removeAllObjects(&self) {
        self.table().clear();
    }

    fn keyEnumerator(&self) -> Retained<NSEnumerator> {
        NSEnumerator::over(self)
    }

    fn objectEnumerator(&self) -> Retained<NSEnumerator> {
        let mut position = 0;
        NSEnumerator::stepping(self, move |map| {
            Some(
                map.cast::<Self>()
                    .table()
                    .next_from(&mut position)?
                    .1
                    .give(),
            )
        })
    }

    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        buffer: &mut [Item],
    ) -> usize {
        self.table().enumerate_keys(self, state, buffer)
    }

    fn dictionaryRepresentation(&self) -> Retained<NSDictionary> {
        let dictionary = NSMutableDictionary::new();
        for (key, value) in self.table().iter() {
            if let (Some(key), Some(object)) = (key.item.object(), value.item.object()) {
                dictionary.set_retaining_key(key, object);
            }
        }
        dictionary.cast()
    }

    fn hash(&self) -> usize {
        self.count()
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::downcast)).is_some_and(|other| NSCompareMapTables(self, other))
    }

    fn description(&self) -> Retained<NSString> {
        let lines = (self.table()).lines(|number, key, value| {
            format!("[{number}] {key} -> {}\n", value.unwrap_or_default())
        });
        string!("NSMapTable {{\n{lines}}}\n")
    }
}

#[function(owned)]
fn NSCreateMapTable(
    keys: NSMapTableKeyCallBacks,
    values: NSMapTableValueCallBacks,
    capacity: usize,
) -> Retained<NSMapTable> {
    let map = NSMapTable::with(Default::default());
    let keepers = [keys.members, values.by_identity()]
        .map(|callbacks| Keeper::with_callbacks(callbacks, &map));
    let [key_keeper, value_keeper] = keepers;
    map.init_keeping(key_keeper, value_keeper, capacity);
    map.ivars().not_a_key.set(Some(keys.not_a_key));
    map
}

#[function(owned)]
fn NSCreateMapTableWithZone(
    keys: NSMapTableKeyCallBacks,
    values: NSMapTableValueCallBacks,
    capacity: usize,
    _zone: Zone,
) -> Retained<NSMapTable> {
    NSCreateMapTable(keys, values, capacity)
}

#[function(owned)]
fn NSCopyMapTableWithZone(map: &NSMapTable, zone: Zone) -> Id {
    map.copyWithZone(zone)
}

#[function]
fn NSFreeMapTable(map: Item) {
    super::custody::of_objects::release(map);
}

#[function]
fn NSResetMapTable(map: &NSMapTable) {
    map.removeAllObjects();
}

#[function]
fn NSCompareMapTables(first: &NSMapTable, second: &NSMapTable) -> bool {
    first.table().has_same_entries(second.table())
}

#[function]
fn NSCountMapTable(map: Option<&NSMapTable>) -> usize {
    map.map_or(0, NSMapTable::count)
}

#[function]
fn NSMapMember(map: Option<&NSMapTable>, key: Item, held_key: Out<Item>, value: Out<Item>) -> bool {
    let Some(entry) = map
        .filter(|map| map.is_key(key))
        .and_then(|map| map.table().get(key))
    else {
        return false;
    };
    held_key.set(entry.0.give());
    value.set(entry.1.give());
    true
}

#[function]
fn NSMapGet(map: Option<&NSMapTable>, key: Item) -> Item {
    let value = OutSlot::default();
    NSMapMember(map, key, Out::NONE, value.out());
    value.get()
}

#[function]
fn NSMapInsert(map: &NSMapTable, key: Item, value: Item) {
    map.insert(key, value, Put::Always, "NSMapInsert");
}

#[function]
fn NSMapInsertKnownAbsent(map: &NSMapTable, key: Item, value: Item) {
    if NSMapMember(Some(map), key, Out::NONE, Out::NONE) {
        raise!(
            NSInvalidArgumentException,
            "*** NSMapInsertKnownAbsent(): key {:#x} already in table",
            key.0
        );
    }
    map.insert(key, value, Put::Always, "NSMapInsertKnownAbsent");
}

/// Apple's documentation says that this gives the key that was there, but programs rely on its value.
#[function]
fn NSMapInsertIfAbsent(map: &NSMapTable, key: Item, value: Item) -> Item {
    let held = OutSlot::default();
    if !NSMapMember(Some(map), key, Out::NONE, held.out()) {
        map.insert(key, value, Put::Always, "NSMapInsertIfAbsent");
    }
    held.get()
}

#[function]
fn NSMapRemove(map: &NSMapTable, key: Item) {
    if map.is_key(key) {
        map.table().remove(key);
    }
}

#[function]
fn NSEnumerateMapTable(map: Option<&NSMapTable>) -> TableEnumerator {
    TableEnumerator::over(map.map(|map| (map.as_any(), map.table())))
}

#[function]
fn NSNextMapEnumeratorPair(
    enumerator: Out<TableEnumerator>,
    key: Out<Item>,
    value: Out<Item>,
) -> bool {
    let Some(entry) = TableEnumerator::advance(enumerator, |map| map.cast::<NSMapTable>().table())
    else {
        return false;
    };
    key.set(entry.0.give());
    value.set(entry.1.give());
    true
}

#[function]
fn NSEndMapTableEnumeration(enumerator: Out<TableEnumerator>) {
    enumerator.set(TableEnumerator::default());
}

#[function]
fn NSStringFromMapTable(map: &NSMapTable) -> Retained<NSString> {
    NSString::of(
        &map.table()
            .lines(|_, key, value| format!("{key} = {};\n", value.unwrap_or_default())),
    )
}

#[function]
fn NSAllMapTableKeys(map: Option<&NSMapTable>) -> Retained<NSArray> {
    NSArray::of(
        (map.into_iter().flat_map(|map| map.table().iter())).filter_map(|(key, _)| key.to_id()),
    )
}

#[function]
fn NSAllMapTableValues(map: Option<&NSMapTable>) -> Retained<NSArray> {
    NSArray::of(
        (map.into_iter().flat_map(|map| map.table().iter())).filter_map(|(_, value)| value.to_id()),
    )
}

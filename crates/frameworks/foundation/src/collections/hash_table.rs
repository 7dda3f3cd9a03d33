//! NSHashTable, and its C functions.

use std::sync::OnceLock;

use super::custody::{Keeper, Loan};
use super::pointer_table::{PointerTable, Put};
use super::table_callbacks::{NSHashTableCallBacks, TableEnumerator};
use crate::prelude::*;

type Item = CollectionItem;
type Options = NSPointerFunctionsOptions;

#[class(NSObject, NSCopying, NSSecureCoding, NSFastEnumeration)]
pub struct NSHashTable {
    table: OnceLock<PointerTable>,
}

impl NSHashTable {
    pub(super) fn table(&self) -> &PointerTable {
        let table = &self.ivars().table;
        table.get().unwrap_or_else(|| {
            let keeper = Keeper::with_options(Options::STRONG_MEMORY);
            table.get_or_init(|| PointerTable::new(keeper, None, 0))
        })
    }

    fn init_keeping(&self, keeper: Keeper, capacity: usize) -> Retained<Self> {
        _ = self
            .ivars()
            .table
            .set(PointerTable::new(keeper, None, capacity));
        self.retained()
    }

    fn members(&self) -> impl Iterator<Item = Loan> {
        self.table().iter().map(|(member, _)| member)
    }

    fn insert(&self, item: Item, function: &str) {
        if item == Item::NIL {
            raise!(
                NSInvalidArgumentException,
                "*** {function}(): attempt to insert NULL"
            );
        }
        self.table().put_key(item, Item::NIL, Put::Always);
    }

    fn remove_where(&self, is_unwanted: impl Fn(Item) -> bool) {
        let unwanted: Vec<_> = self
            .members()
            .filter(|member| is_unwanted(member.item))
            .collect();
        unwanted
            .iter()
            .for_each(|member| self.removeObject(member.item));
    }
}

fn has(table: Option<&NSHashTable>, item: Item) -> bool {
    table.is_some_and(|table| table.containsObject(item))
}

#[methods]
impl NSHashTable {
    pub fn initWithOptions_capacity(&self, options: Options, capacity: usize) -> Retained<Self> {
        self.init_keeping(Keeper::with_options(options), capacity)
    }

    fn initWithPointerFunctions_capacity(
        &self,
        functions: &NSPointerFunctions,
        capacity: usize,
    ) -> Retained<Self> {
        self.init_keeping(Keeper::with_functions(functions), capacity)
    }

    pub fn hashTableWithOptions(class: Class, options: Options) -> Retained<Self> {
        class.alloc::<Self>().initWithOptions_capacity(options, 0)
    }

    fn weakObjectsHashTable(class: Class) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithOptions_capacity(Options::WEAK_MEMORY, 0)
    }

    fn hashTableWithWeakObjects(class: Class) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithOptions_capacity(Options::WEAK_MEMORY, 0)
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        let copy = Self::with(Default::default());
        _ = copy.ivars().table.set(self.table().emptied_for(&copy));
        copy.table().add_all(self.table());
        copy
    }

    fn mutableCopyWithZone(&self, zone: Zone) -> Id {
        self.copyWithZone(zone)
    }

    fn pointerFunctions(&self) -> Retained<NSPointerFunctions> {
        self.table().keys.copy_of_functions()
    }

    pub fn count(&self) -> usize {
        self.table().count()
    }

    pub fn member(&self, item: Item) -> Item {
        (self.table().get(item)).map_or(Item::NIL, |(member, _)| member.give())
    }

    pub fn containsObject(&self, item: Item) -> bool {
        self.table().contains(item)
    }

    pub fn addObject(&self, item: Item) {
        if item != Item::NIL {
            self.table().put(item, Item::NIL, Put::Always);
        }
    }

    pub fn removeObject(&self, item: Item) {
        self.table().remove(item);
    }

    pub fn removeAllObjects(&self) {
        self.table().clear();
    }

    pub fn allObjects(&self) -> Retained<NSArray> {
        NSArray::of(self.members().filter_map(|member| member.to_id()))
    }

    fn anyObject(&self) -> Item {
        self.members().next().map_or(Item::NIL, Loan::give)
    }

    fn setRepresentation(&self) -> Retained<NSSet> {
        NSSet::of(self.allObjects().iter())
    }

    fn objectEnumerator(&self) -> Retained<NSEnumerator> {
        NSEnumerator::over(self)
    }

    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        buffer: &mut [Item],
    ) -> usize {
        self.table().enumerate_keys(self, state, buffer)
    }

    fn intersectsHashTable(&self, other: Option<&NSHashTable>) -> bool {
        self.members().any(|member| has(other, member.item))
    }

    fn isSubsetOfHashTable(&self, other: Option<&NSHashTable>) -> bool {
        self.members().all(|member| has(other, member.item))
    }

    fn intersectHashTable(&self, other: Option<&NSHashTable>) {
        self.remove_where(|item| !has(other, item));
    }

    fn minusHashTable(&self, other: Option<&NSHashTable>) {
        let unwanted: Vec<_> = other.into_iter().flat_map(Self::members).collect();
        unwanted
            .iter()
            .for_each(|member| self.removeObject(member.item));
    }

    fn unionHashTable(&self, other: Option<&NSHashTable>) {
        (other.into_iter().flat_map(Self::members)).for_each(|member| self.addObject(member.item));
    }

    fn hash(&self) -> usize {
        self.count()
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        self.isEqualToHashTable(other.and_then(AnyObject::downcast))
    }

    pub fn isEqualToHashTable(&self, other: Option<&NSHashTable>) -> bool {
        other.is_some_and(|other| self.table().has_same_entries(other.table()))
    }

    fn description(&self) -> Retained<NSString> {
        let lines = (self.table()).lines(|number, member, _| format!("[{number}] {member}\n"));
        string!("NSHashTable {{\n{lines}}}\n")
    }
}

#[function(owned)]
fn NSCreateHashTable(callbacks: NSHashTableCallBacks, capacity: usize) -> Retained<NSHashTable> {
    let table = NSHashTable::with(Default::default());
    table.init_keeping(Keeper::with_callbacks(callbacks, &table), capacity)
}

#[function(owned)]
fn NSCreateHashTableWithZone(
    callbacks: NSHashTableCallBacks,
    capacity: usize,
    _zone: Zone,
) -> Retained<NSHashTable> {
    NSCreateHashTable(callbacks, capacity)
}

#[function(owned)]
fn NSCopyHashTableWithZone(table: &NSHashTable, zone: Zone) -> Id {
    table.copyWithZone(zone)
}

#[function]
fn NSFreeHashTable(table: Item) {
    super::custody::of_objects::release(table);
}

#[function]
fn NSResetHashTable(table: &NSHashTable) {
    table.removeAllObjects();
}

#[function]
fn NSCompareHashTables(first: &NSHashTable, second: Option<&NSHashTable>) -> bool {
    first.isEqualToHashTable(second)
}

#[function]
fn NSCountHashTable(table: Option<&NSHashTable>) -> usize {
    table.map_or(0, NSHashTable::count)
}

#[function]
fn NSHashGet(table: Option<&NSHashTable>, item: Item) -> Item {
    (table.filter(|_| item != Item::NIL)).map_or(Item::NIL, |table| table.member(item))
}

#[function]
fn NSHashInsert(table: &NSHashTable, item: Item) {
    table.insert(item, "NSHashInsert");
}

#[function]
fn NSHashInsertKnownAbsent(table: &NSHashTable, item: Item) {
    if NSHashGet(Some(table), item) != Item::NIL {
        raise!(
            NSInvalidArgumentException,
            "*** NSHashInsertKnownAbsent(): item {:#x} already in table",
            item.0
        );
    }
    table.insert(item, "NSHashInsertKnownAbsent");
}

#[function]
fn NSHashInsertIfAbsent(table: &NSHashTable, item: Item) -> Item {
    let held = NSHashGet(Some(table), item);
    if held == Item::NIL {
        table.insert(item, "NSHashInsertIfAbsent");
    }
    held
}

#[function]
fn NSHashRemove(table: &NSHashTable, item: Item) {
    if item != Item::NIL {
        table.removeObject(item);
    }
}

#[function]
fn NSEnumerateHashTable(table: Option<&NSHashTable>) -> TableEnumerator {
    TableEnumerator::over(table.map(|table| (table.as_any(), table.table())))
}

#[function]
fn NSNextHashEnumeratorItem(enumerator: Out<TableEnumerator>) -> Item {
    TableEnumerator::advance(enumerator, |table| table.cast::<NSHashTable>().table())
        .map_or(Item::NIL, |(member, _)| member.give())
}

#[function]
fn NSEndHashTableEnumeration(enumerator: Out<TableEnumerator>) {
    enumerator.set(TableEnumerator::default());
}

#[function]
fn NSStringFromHashTable(table: &NSHashTable) -> Retained<NSString> {
    NSString::of(&table.table().lines(|_, member, _| format!("{member}\n")))
}

#[function]
fn NSAllHashTableObjects(table: Option<&NSHashTable>) -> Retained<NSArray> {
    table.map_or_else(NSArray::new, NSHashTable::allObjects)
}

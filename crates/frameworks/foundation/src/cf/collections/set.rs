//! CFSet.

use std::ffi::c_void;

use super::callbacks::*;
use crate::cf::base::*;
use crate::collections::collection_parts::*;
use crate::prelude::*;

cf_type!(CFSetGetTypeID for NSSet);

#[class(NSMutableSet, name = "__NSCFSet")]
struct CustomSet {
    #[default(PointerTable::new(bare_keeper(), None, 0))]
    pointers: PointerTable,
    is_mutable: bool,
}

impl CustomSet {
    fn holding(keeper: Keeper, values: impl IntoIterator<Item = Item>, is_mutable: bool) -> Id {
        let pointers = PointerTable::new(keeper, None, 0);
        values
            .into_iter()
            .for_each(|value| pointers.put(value, Item::NIL, Put::Always));
        Self::with(CustomSetIvars {
            pointers,
            is_mutable,
        })
        .cast()
    }

    fn pointers(&self) -> &PointerTable {
        &self.ivars().pointers
    }

    fn changing(&self, method: Method) -> &PointerTable {
        check_mutable(self.ivars().is_mutable, method);
        self.pointers()
    }
}

#[methods]
impl CustomSet {
    fn count(&self) -> usize {
        self.pointers().count()
    }

    fn member(&self, item: Item) -> Item {
        member_like(self, item).unwrap_or_default()
    }

    fn objectEnumerator(&self) -> Retained<NSEnumerator> {
        NSEnumerator::over(self)
    }

    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        buffer: &mut [Item],
    ) -> usize {
        self.pointers().enumerate_keys(self, state, buffer)
    }

    fn addObject(&self, object: Option<&AnyObject>) {
        let method = Method("__NSCFSet addObject:");
        (self.changing(method)).put(
            Item::of(method.require(object, "object")),
            Item::NIL,
            Put::Always,
        );
    }

    fn removeObject(&self, item: Item) {
        self.changing(Method("__NSCFSet removeObject:"))
            .remove(item);
    }

    fn removeAllObjects(&self) {
        self.changing(Method("__NSCFSet removeAllObjects")).clear();
    }

    fn copyWithZone(&self, _zone: Zone) -> Id {
        Self::holding(self.pointers().keys.clone(), items_in(self), false)
    }

    fn mutableCopyWithZone(&self, _zone: Zone) -> Id {
        Self::holding(self.pointers().keys.clone(), items_in(self), true)
    }

    fn isEqualToSet(&self, other: Option<&NSSet>) -> bool {
        other.is_some_and(|other| {
            self.count() == other.count()
                && items_in(other).all(|item| self.pointers().contains(item))
        })
    }

    fn descriptionWithLocale(&self, _locale: Option<&AnyObject>) -> Retained<NSString> {
        let lines = (self.pointers()).lines(|number, member, _| format!("\t{number} : {member}\n"));
        let (kind, count) = (mutability(self.ivars().is_mutable), self.count());
        string!(
            "<CFBasicHash {self:p}>{{type = {kind} set, count = {count},\nentries =>\n{lines}}}\n"
        )
    }
}

fn member_like(set: &NSSet, value: Item) -> Option<Item> {
    match set.exactly::<CustomSet>() {
        Some(custom) => custom.pointers().get(value).map(|(member, _)| member.item),
        None => Some(set.item_like(value)).filter(|&member| member != Item::NIL),
    }
}

fn put(set: &NSMutableSet, value: Item, when: Put, function: &'static str) {
    let function = Method(function);
    if let Some(custom) = set.exactly::<CustomSet>() {
        return custom.changing(function).put_key(value, Item::NIL, when);
    }
    let object = function.require(value.object(), "value").to_id();
    if when == Put::IfAbsent {
        set.addObject(Some(&object));
    } else if when.allows(set.containsObject(Some(&object))) {
        set.removeObject(Some(&object));
        set.addObject(Some(&object));
    }
}

#[function]
fn CFSetCreate(
    allocator: Option<&CFAllocator>,
    values: &[Item],
    callbacks: Out<KeyCallBacks>,
) -> Id {
    match callbacks.get().unwrap_or_default() {
        callbacks if callbacks.is_standard() => {
            NSSet::of(retained_items(values, Method("CFSetCreate"))).cast()
        }
        callbacks => CustomSet::holding(callbacks.keeper(allocator), values.iter().copied(), false),
    }
}

#[function]
fn CFSetCreateMutable(
    allocator: Option<&CFAllocator>,
    _capacity: CFIndex,
    callbacks: Out<KeyCallBacks>,
) -> Id {
    match callbacks.get().unwrap_or_default() {
        callbacks if callbacks.is_standard() => NSMutableSet::of([]).cast(),
        callbacks => CustomSet::holding(callbacks.keeper(allocator), [], true),
    }
}

#[function]
fn CFSetCreateCopy(_allocator: Option<&CFAllocator>, set: &NSSet) -> Id {
    set.copy()
}

#[function]
fn CFSetCreateMutableCopy(_allocator: Option<&CFAllocator>, _capacity: CFIndex, set: &NSSet) -> Id {
    set.mutableCopy()
}

#[function]
fn CFSetGetCount(set: &NSSet) -> CFIndex {
    set.count() as CFIndex
}

#[function]
fn CFSetGetCountOfValue(set: &NSSet, value: Item) -> CFIndex {
    CFSetContainsValue(set, value).into()
}

#[function]
fn CFSetContainsValue(set: &NSSet, value: Item) -> bool {
    member_like(set, value).is_some()
}

#[function]
fn CFSetGetValue(set: &NSSet, value: Item) -> Item {
    set.item_like(value)
}

#[function]
fn CFSetGetValueIfPresent(set: &NSSet, candidate: Item, value: Out<Item>) -> bool {
    give_if_present(member_like(set, candidate), value)
}

#[function]
unsafe fn CFSetGetValues(set: &NSSet, values: *mut Item) {
    // SAFETY: the caller has room for them all.
    unsafe { write_out(values, items_in(set)) };
}

#[function]
fn CFSetApplyFunction(set: &NSSet, applier: CFApplier, context: *mut c_void) {
    applier.apply(
        Vec::from_iter(items_in(set)),
        context,
        Method("CFSetApplyFunction"),
    );
}

#[function]
fn CFSetAddValue(set: &NSMutableSet, value: Item) {
    put(set, value, Put::IfAbsent, "CFSetAddValue");
}

#[function]
fn CFSetReplaceValue(set: &NSMutableSet, value: Item) {
    put(set, value, Put::IfPresent, "CFSetReplaceValue");
}

#[function]
fn CFSetSetValue(set: &NSMutableSet, value: Item) {
    put(set, value, Put::Always, "CFSetSetValue");
}

#[function]
fn CFSetRemoveValue(set: &NSMutableSet, value: Item) {
    set.removeObject(value.object());
}

#[function]
fn CFSetRemoveAllValues(set: &NSMutableSet) {
    set.removeAllObjects();
}

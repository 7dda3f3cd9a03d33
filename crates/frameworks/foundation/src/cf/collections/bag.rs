//! CFBag. It holds one of each set of equal values, and their number.

use std::ffi::c_void;

use super::callbacks::*;
use crate::cf::base::*;
use crate::collections::collection_parts::*;
use crate::prelude::*;

#[class(CFType, name = "__NSCFBag")]
struct Bag {
    #[default(PointerTable::new(bare_keeper(), None, 0))]
    counts: PointerTable,
    total: Cell<usize>,
    is_mutable: bool,
}

cf_type!(CFBagGetTypeID for Bag);

impl Bag {
    fn holding(
        keeper: Keeper,
        values: impl IntoIterator<Item = Item>,
        is_mutable: bool,
    ) -> Retained<Self> {
        let counts = PointerTable::new(keeper, None, 0);
        let bag = Self::with(BagIvars {
            counts,
            total: Cell::new(0),
            is_mutable,
        });
        values.into_iter().for_each(|value| bag.add(value));
        bag
    }

    fn counts(&self) -> &PointerTable {
        &self.ivars().counts
    }

    fn changing(&self, function: &'static str) -> &Self {
        check_mutable(self.ivars().is_mutable, Method(function));
        self
    }

    fn count_of(&self, value: Item) -> usize {
        self.counts()
            .get(value)
            .map_or(0, |(_, count)| count.item.0)
    }

    fn add(&self, value: Item) {
        (self.counts()).put(value, CollectionItem(self.count_of(value) + 1), Put::Always);
        self.ivars().total.update(|total| total + 1);
    }

    /// Each value, as often as it is there.
    fn values(&self) -> Vec<Item> {
        (self.counts().iter())
            .flat_map(|(value, count)| std::iter::repeat_n(value.item, count.item.0))
            .collect()
    }
}

#[methods]
impl Bag {
    fn hash(&self) -> usize {
        self.ivars().total.get()
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::downcast))
            .is_some_and(|other| self.counts().has_same_entries(Self::counts(other)))
    }

    fn description(&self) -> Retained<NSString> {
        let keeper = &self.counts().keys;
        let lines: String = (self.counts().iter().enumerate())
            .map(|(number, (value, count))| {
                format!(
                    "\t{number} : {} ({})\n",
                    keeper.text_of(value.item),
                    count.item.0
                )
            })
            .collect();
        let (kind, count) = (
            mutability(self.ivars().is_mutable),
            self.ivars().total.get(),
        );
        string!(
            "<CFBasicHash {self:p}>{{type = {kind} multiset, count = {count},\nentries =>\n{lines}}}\n"
        )
    }
}

#[function]
fn CFBagCreate(
    allocator: Option<&CFAllocator>,
    values: &[Item],
    callbacks: Out<KeyCallBacks>,
) -> Retained<Bag> {
    Bag::holding(
        callbacks.get().unwrap_or_default().keeper(allocator),
        values.iter().copied(),
        false,
    )
}

#[function]
fn CFBagCreateMutable(
    allocator: Option<&CFAllocator>,
    _capacity: CFIndex,
    callbacks: Out<KeyCallBacks>,
) -> Retained<Bag> {
    Bag::holding(
        callbacks.get().unwrap_or_default().keeper(allocator),
        [],
        true,
    )
}

#[function]
fn CFBagCreateCopy(_allocator: Option<&CFAllocator>, bag: &Bag) -> Retained<Bag> {
    Bag::holding(bag.counts().keys.clone(), bag.values(), false)
}

#[function]
fn CFBagCreateMutableCopy(
    _allocator: Option<&CFAllocator>,
    _capacity: CFIndex,
    bag: &Bag,
) -> Retained<Bag> {
    Bag::holding(bag.counts().keys.clone(), bag.values(), true)
}

#[function]
fn CFBagGetCount(bag: &Bag) -> CFIndex {
    bag.ivars().total.get() as CFIndex
}

#[function]
fn CFBagGetCountOfValue(bag: &Bag, value: Item) -> CFIndex {
    bag.count_of(value) as CFIndex
}

#[function]
fn CFBagContainsValue(bag: &Bag, value: Item) -> bool {
    bag.counts().contains(value)
}

#[function]
fn CFBagGetValue(bag: &Bag, value: Item) -> Item {
    bag.counts()
        .get(value)
        .map_or(Item::NIL, |(held, _)| held.item)
}

#[function]
fn CFBagGetValueIfPresent(bag: &Bag, candidate: Item, value: Out<Item>) -> bool {
    give_if_present(
        bag.counts().get(candidate).map(|(held, _)| held.item),
        value,
    )
}

#[function]
unsafe fn CFBagGetValues(bag: &Bag, values: *mut Item) {
    // SAFETY: the caller has room for them all.
    unsafe { write_out(values, bag.values().into_iter()) };
}

#[function]
fn CFBagApplyFunction(bag: &Bag, applier: CFApplier, context: *mut c_void) {
    applier.apply(bag.values(), context, Method("CFBagApplyFunction"));
}

#[function]
fn CFBagAddValue(bag: &Bag, value: Item) {
    bag.changing("CFBagAddValue").add(value);
}

#[function]
fn CFBagReplaceValue(bag: &Bag, value: Item) {
    let count = CollectionItem(bag.changing("CFBagReplaceValue").count_of(value));
    bag.counts().put_key(value, count, Put::IfPresent);
}

#[function]
fn CFBagSetValue(bag: &Bag, value: Item) {
    match bag.changing("CFBagSetValue").count_of(value) {
        0 => bag.add(value),
        _ => CFBagReplaceValue(bag, value),
    }
}

#[function]
fn CFBagRemoveValue(bag: &Bag, value: Item) {
    let Some(remaining) = bag
        .changing("CFBagRemoveValue")
        .count_of(value)
        .checked_sub(1)
    else {
        return;
    };
    bag.ivars().total.update(|total| total.saturating_sub(1));
    match remaining {
        0 => bag.counts().remove(value),
        _ => bag
            .counts()
            .put(value, CollectionItem(remaining), Put::Always),
    }
}

#[function]
fn CFBagRemoveAllValues(bag: &Bag) {
    bag.changing("CFBagRemoveAllValues").ivars().total.set(0);
    bag.counts().clear();
}

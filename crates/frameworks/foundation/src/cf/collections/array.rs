//! CFArray.

use std::ffi::c_void;
use std::ops::Range;

use super::callbacks::*;
use crate::cf::base::*;
use crate::collections::collection_parts::*;
use crate::prelude::*;

cf_type!(CFArrayGetTypeID for NSArray);

#[class(NSMutableArray, name = "__NSCFArray")]
struct CustomArray {
    #[default(PointerList::new(bare_keeper()))]
    list: PointerList,
    is_mutable: bool,
}

impl CustomArray {
    fn holding(list: PointerList, is_mutable: bool) -> Retained<NSArray> {
        Self::with(CustomArrayIvars { list, is_mutable }).cast()
    }

    fn list(&self) -> &PointerList {
        &self.ivars().list
    }

    fn changing(&self, method: Method) -> &PointerList {
        check_mutable(self.ivars().is_mutable, method);
        self.list()
    }

    fn put(&self, range: NSRange, object: Option<&AnyObject>, method: Method) {
        (self.changing(method)).splice(
            range,
            &[Item::of(method.require(object, "object"))],
            method,
        );
    }
}

#[methods]
impl CustomArray {
    fn count(&self) -> usize {
        self.list().count()
    }

    fn objectAtIndex(&self, index: usize) -> Item {
        (self.list().get(index))
            .unwrap_or_else(|| Method("__NSCFArray objectAtIndex:").bad_index(index, self.count()))
    }

    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        buffer: &mut [Item],
    ) -> usize {
        self.list().enumerate(self, state, buffer)
    }

    fn insertObject_atIndex(&self, object: Option<&AnyObject>, index: usize) {
        self.put(
            NSRange::new(index, 0),
            object,
            Method("__NSCFArray insertObject:atIndex:"),
        );
    }

    fn replaceObjectAtIndex_withObject(&self, index: usize, object: Option<&AnyObject>) {
        self.put(
            NSRange::new(index, 1),
            object,
            Method("__NSCFArray replaceObjectAtIndex:withObject:"),
        );
    }

    fn removeObjectAtIndex(&self, index: usize) {
        let method = Method("__NSCFArray removeObjectAtIndex:");
        self.changing(method)
            .splice(NSRange::new(index, 1), &[], method);
    }

    fn exchangeObjectAtIndex_withObjectAtIndex(&self, first: usize, second: usize) {
        let method = Method("__NSCFArray exchangeObjectAtIndex:withObjectAtIndex:");
        method.check_index(first.max(second), self.list().count());
        self.changing(method)
            .items
            .write(|items| items.swap(first, second));
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<NSArray> {
        Self::holding(self.list().duplicate(), false)
    }

    fn mutableCopyWithZone(&self, _zone: Zone) -> Retained<NSArray> {
        Self::holding(self.list().duplicate(), true)
    }

    fn isEqualToArray(&self, other: Option<&NSArray>) -> bool {
        other.is_some_and(|other| {
            self.list()
                .has_same_items(other.count(), |index| other.item_at(index))
        })
    }

    fn descriptionWithLocale_indent(
        &self,
        _locale: Option<&AnyObject>,
        _level: usize,
    ) -> Retained<NSString> {
        let (list, kind) = (self.list(), mutability(self.ivars().is_mutable));
        let lines: String = (list.iter().flatten().enumerate())
            .map(|(index, loan)| format!("\t{index} : {}\n", list.keeper.text_of(loan.item)))
            .collect();
        string!(
            "<CFArray {self:p}>{{type = {kind}, count = {}, values = (\n{lines})}}",
            list.count()
        )
    }
}

fn indexes(array: &NSArray, range: CFRange, function: &'static str) -> Range<usize> {
    Method(function).check_range(range.into(), array.count())
}

fn items(array: &NSArray, range: CFRange, function: &'static str) -> Vec<Item> {
    indexes(array, range, function)
        .map(|index| array.item_at(index))
        .collect()
}

fn indexes_of(
    array: &NSArray,
    range: CFRange,
    value: Item,
    function: &'static str,
) -> impl DoubleEndedIterator<Item = CFIndex> {
    let is_wanted = move |&index: &usize| match array.exactly::<CustomArray>() {
        Some(custom) => custom.list().keeper.matches(array.item_at(index), value),
        None => of_objects::are_equal(array.item_at(index), value),
    };
    indexes(array, range, function)
        .filter(is_wanted)
        .map(|index| index as CFIndex)
}

fn splice(array: &NSMutableArray, range: NSRange, added: &[Item], function: &'static str) {
    let function = Method(function);
    match array.exactly::<CustomArray>() {
        Some(custom) => custom.changing(function).splice(range, added, function),
        None => array.splice(range, retained_items(added, function), function),
    }
}

/// An array of pointers to copies of the values.
pub fn array_of_boxed<T: Copy + PartialEq>(values: &[T]) -> Retained<NSArray> {
    let items: Vec<_> = values
        .iter()
        .map(|value| CollectionItem(std::ptr::from_ref(value) as usize))
        .collect();
    let callbacks = OutSlot::default();
    callbacks.out().set(ValueCallBacks::of_boxed::<T>());
    CFArrayCreate(None, &items, callbacks.out())
}

#[function]
fn CFArrayCreate(
    allocator: Option<&CFAllocator>,
    values: &[Item],
    callbacks: Out<ValueCallBacks>,
) -> Retained<NSArray> {
    let (callbacks, function) = (callbacks.get().unwrap_or_default(), Method("CFArrayCreate"));
    if callbacks.is_standard() {
        return NSArray::of(retained_items(values, function));
    }
    let list = PointerList::new(callbacks.keeper(allocator));
    list.splice(NSRange::default(), values, function);
    CustomArray::holding(list, false)
}

#[function]
fn CFArrayCreateMutable(
    allocator: Option<&CFAllocator>,
    _capacity: CFIndex,
    callbacks: Out<ValueCallBacks>,
) -> Retained<NSArray> {
    match callbacks.get().unwrap_or_default() {
        callbacks if callbacks.is_standard() => NSMutableArray::of([]).cast(),
        callbacks => CustomArray::holding(PointerList::new(callbacks.keeper(allocator)), true),
    }
}

#[function]
fn CFArrayCreateCopy(_allocator: Option<&CFAllocator>, array: &NSArray) -> Id {
    array.copy()
}

#[function]
fn CFArrayCreateMutableCopy(
    _allocator: Option<&CFAllocator>,
    _capacity: CFIndex,
    array: &NSArray,
) -> Id {
    array.mutableCopy()
}

#[function]
fn CFArrayGetCount(array: &NSArray) -> CFIndex {
    array.count() as CFIndex
}

#[function]
fn CFArrayGetValueAtIndex(array: &NSArray, index: CFIndex) -> Item {
    array.item_at(index as usize)
}

#[function]
unsafe fn CFArrayGetValues(array: &NSArray, range: CFRange, values: *mut Item) {
    // SAFETY: the caller has room for the range.
    unsafe { write_out(values, items(array, range, "CFArrayGetValues").into_iter()) };
}

#[function]
fn CFArrayApplyFunction(array: &NSArray, range: CFRange, applier: CFApplier, context: *mut c_void) {
    let items = indexes(array, range, "CFArrayApplyFunction").map(|index| array.item_at(index));
    applier.apply(items, context, Method("CFArrayApplyFunction"));
}

#[function]
fn CFArrayGetCountOfValue(array: &NSArray, range: CFRange, value: Item) -> CFIndex {
    indexes_of(array, range, value, "CFArrayGetCountOfValue").count() as CFIndex
}

#[function]
fn CFArrayContainsValue(array: &NSArray, range: CFRange, value: Item) -> bool {
    indexes_of(array, range, value, "CFArrayContainsValue")
        .next()
        .is_some()
}

#[function]
fn CFArrayGetFirstIndexOfValue(array: &NSArray, range: CFRange, value: Item) -> CFIndex {
    (indexes_of(array, range, value, "CFArrayGetFirstIndexOfValue").next()).unwrap_or(CF_NOT_FOUND)
}

#[function]
fn CFArrayGetLastIndexOfValue(array: &NSArray, range: CFRange, value: Item) -> CFIndex {
    (indexes_of(array, range, value, "CFArrayGetLastIndexOfValue").next_back())
        .unwrap_or(CF_NOT_FOUND)
}

/// The index of the first value that is not less.
#[function]
fn CFArrayBSearchValues(
    array: &NSArray,
    range: CFRange,
    value: Item,
    comparator: CFComparator,
    context: *mut c_void,
) -> CFIndex {
    let compare = comparator.given(context, Method("CFArrayBSearchValues"));
    let Range { mut start, mut end } = indexes(array, range, "CFArrayBSearchValues");
    while start < end {
        let middle = start.midpoint(end);
        match compare(array.item_at(middle), value) {
            ..0 => start = middle + 1,
            _ => end = middle,
        }
    }
    start as CFIndex
}

#[function]
fn CFArrayAppendValue(array: &NSMutableArray, value: Item) {
    match array.exactly::<CustomArray>() {
        Some(_) => splice(
            array,
            NSRange::new(array.count(), 0),
            &[value],
            "CFArrayAppendValue",
        ),
        None => array.addObject(value.object()),
    }
}

#[function]
fn CFArrayAppendArray(array: &NSMutableArray, other: &NSArray, range: CFRange) {
    let function = "CFArrayAppendArray";
    splice(
        array,
        NSRange::new(array.count(), 0),
        &items(other, range, function),
        function,
    );
}

#[function]
fn CFArrayInsertValueAtIndex(array: &NSMutableArray, index: CFIndex, value: Item) {
    splice(
        array,
        NSRange::new(index as usize, 0),
        &[value],
        "CFArrayInsertValueAtIndex",
    );
}

#[function]
fn CFArraySetValueAtIndex(array: &NSMutableArray, index: CFIndex, value: Item) {
    let replaced = usize::from(index as usize != array.count());
    splice(
        array,
        NSRange::new(index as usize, replaced),
        &[value],
        "CFArraySetValueAtIndex",
    );
}

#[function]
fn CFArrayRemoveValueAtIndex(array: &NSMutableArray, index: CFIndex) {
    array.removeObjectAtIndex(index as usize);
}

#[function]
fn CFArrayRemoveAllValues(array: &NSMutableArray) {
    array.removeAllObjects();
}

#[function]
fn CFArrayReplaceValues(array: &NSMutableArray, range: CFRange, values: &[Item]) {
    splice(array, range.into(), values, "CFArrayReplaceValues");
}

#[function]
fn CFArrayExchangeValuesAtIndices(array: &NSMutableArray, first: CFIndex, second: CFIndex) {
    array.exchangeObjectAtIndex_withObjectAtIndex(first as usize, second as usize);
}

#[function]
fn CFArraySortValues(
    array: &NSMutableArray,
    range: CFRange,
    comparator: CFComparator,
    context: *mut c_void,
) {
    let function = Method("CFArraySortValues");
    let values = items(array, range, function.0);
    let Some(custom) = array.exactly::<CustomArray>() else {
        let objects = retained_items(&values, function);
        return array.splice(
            range.into(),
            arranged(objects, comparator.order(&values, context, function)),
            function,
        );
    };
    let order = comparator.order(&values, context, function);
    let range = indexes(array, range, function.0);
    custom.changing(function).items.write(|items| {
        let part = &mut items.make_contiguous()[range];
        let unsorted = part
            .iter_mut()
            .map(|held| std::mem::replace(held, Held::NOTHING))
            .collect();
        part.swap_with_slice(&mut arranged(unsorted, order));
    });
}

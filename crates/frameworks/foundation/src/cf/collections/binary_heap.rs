//! CFBinaryHeap.

use std::ffi::c_void;

use super::callbacks::*;
use crate::cf::base::*;
use crate::collections::collection_parts::*;
use crate::prelude::*;

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct HeapCallBacks {
    keeping: Keeping,
    compare: CFComparator,
}

plain!(HeapCallBacks = "{?=q^?^?^?^?}");

extern "C-unwind" fn compare_strings(first: Item, second: Item, _context: *mut c_void) -> CFIndex {
    let [first, second] =
        [first, second].map(|item| Method("CFStringCompare").require(item.object(), "string"));
    first.cast::<NSString>().compare(Some(second.cast())).0
}

#[unsafe(no_mangle)]
static kCFStringBinaryHeapCallBacks: HeapCallBacks = HeapCallBacks {
    keeping: Keeping::OBJECTS,
    compare: CFComparator(Some(compare_strings)),
};

#[class(CFType, name = "__NSCFBinaryHeap")]
struct Heap {
    /// No value is less than its parent, which is at half its place when counting from one.
    #[default(PointerList::new(bare_keeper()))]
    values: PointerList,
    compare: CFComparator,
    context: HeldContext,
}

cf_type!(CFBinaryHeapGetTypeID for Heap);

impl Heap {
    fn values(&self) -> &PointerList {
        &self.ivars().values
    }

    /// With no callback, values are compared as addresses.
    fn compare(&self, first: Item, second: Item) -> CFIndex {
        match self.ivars().compare.0 {
            Some(compare) => compare(first, second, self.ivars().context.0.info.pointer()),
            None => first.0.cmp(&second.0) as CFIndex,
        }
    }

    /// It is false if either is missing, as it may be after a callback has changed the heap.
    fn is_greater(&self, first: usize, second: usize) -> bool {
        let values = self.values();
        (values.get(first).zip(values.get(second)))
            .is_some_and(|(first, second)| self.compare(first, second) > 0)
            && first.max(second) < values.count()
    }

    fn swap(&self, first: usize, second: usize) {
        self.values().items.write(|items| items.swap(first, second));
    }

    fn items(&self) -> impl Iterator<Item = Item> {
        self.values().iter().flatten().map(Loan::give)
    }

    fn sorted(&self) -> Vec<Item> {
        let items: Vec<_> = self.items().collect();
        let order = sorted_positions(items.len(), &|first, second| {
            self.compare(items[first], items[second]) > 0
        });
        arranged(items, order)
    }
}

#[methods]
impl Heap {
    fn hash(&self) -> usize {
        self.values().count()
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::downcast::<Self>)).is_some_and(|other| {
            let function_of =
                |heap: &Self| heap.ivars().compare.0.map(|function| function as usize);
            function_of(self) == function_of(other)
                && self.values().count() == other.values().count()
                && (self.sorted().into_iter().zip(other.sorted()))
                    .all(|(ours, theirs)| self.compare(ours, theirs) == 0)
        })
    }

    fn description(&self) -> Retained<NSString> {
        let lines: String = (self.sorted().into_iter().enumerate())
            .map(|(index, item)| format!("\t{index} : {}\n", self.values().keeper.text_of(item)))
            .collect();
        string!(
            "<CFBinaryHeap {self:p}>{{count = {}, objects = (\n{lines})}}",
            self.values().count()
        )
    }
}

#[function]
fn CFBinaryHeapCreate(
    allocator: Option<&CFAllocator>,
    _capacity: CFIndex,
    callbacks: Out<HeapCallBacks>,
    context: Out<InfoContext>,
) -> Retained<Heap> {
    let HeapCallBacks { keeping, compare } = callbacks.get().unwrap_or_default();
    Heap::with(HeapIvars {
        values: PointerList::new(keeping.keeper(allocator)),
        compare,
        context: HeldContext::new(context.get().unwrap_or_default()),
    })
}

#[function]
fn CFBinaryHeapCreateCopy(
    _allocator: Option<&CFAllocator>,
    _capacity: CFIndex,
    heap: &Heap,
) -> Retained<Heap> {
    Heap::with(HeapIvars {
        values: heap.values().duplicate(),
        compare: heap.ivars().compare,
        context: HeldContext::new(heap.ivars().context.0),
    })
}

#[function]
fn CFBinaryHeapGetCount(heap: &Heap) -> CFIndex {
    heap.values().count() as CFIndex
}

#[function]
fn CFBinaryHeapGetCountOfValue(heap: &Heap, value: Item) -> CFIndex {
    heap.items()
        .filter(|&held| held == value || heap.compare(value, held) == 0)
        .count() as CFIndex
}

#[function]
fn CFBinaryHeapContainsValue(heap: &Heap, value: Item) -> bool {
    CFBinaryHeapGetCountOfValue(heap, value) > 0
}

#[function]
fn CFBinaryHeapGetMinimum(heap: &Heap) -> Item {
    heap.values().get(0).unwrap_or_default()
}

#[function]
fn CFBinaryHeapGetMinimumIfPresent(heap: &Heap, value: Out<Item>) -> bool {
    give_if_present(heap.values().get(0), value)
}

#[function]
unsafe fn CFBinaryHeapGetValues(heap: &Heap, values: *mut Item) {
    // SAFETY: the caller has room for them all.
    unsafe { write_out(values, heap.sorted().into_iter()) };
}

#[function]
fn CFBinaryHeapApplyFunction(heap: &Heap, applier: CFApplier, context: *mut c_void) {
    applier.apply(heap.sorted(), context, Method("CFBinaryHeapApplyFunction"));
}

#[function]
fn CFBinaryHeapAddValue(heap: &Heap, value: Item) {
    let held = heap.values().keeper.keep(value);
    let mut place = heap.values().count();
    heap.values().items.write(|items| items.push_back(held));
    while place > 0 && heap.is_greater((place - 1) / 2, place) {
        heap.swap((place - 1) / 2, place);
        place = (place - 1) / 2;
    }
}

#[function]
fn CFBinaryHeapRemoveMinimumValue(heap: &Heap) {
    let _minimum = heap.values().items.write(|items| items.swap_remove_back(0));
    let mut place = 0;
    loop {
        let left = 2 * place + 1;
        let child = left + usize::from(heap.is_greater(left, left + 1));
        if !heap.is_greater(place, child) {
            return;
        }
        heap.swap(place, child);
        place = child;
    }
}

#[function]
fn CFBinaryHeapRemoveAllValues(heap: &Heap) {
    heap.values().items.set(Default::default());
}

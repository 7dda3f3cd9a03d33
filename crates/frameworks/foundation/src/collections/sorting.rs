//! A stable merge sort. Unlike Rust's, it gives some order for a comparison that contradicts itself.

use crate::prelude::*;

options! {
    /// Every sort is stable and on one thread, which satisfies both.
    pub struct NSSortOptions: usize {
        const CONCURRENT = 1;
        const STABLE = 1 << 4;
    }
}

/// `NSInteger (*)(id, id, void *)`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct SortFunction(
    Option<extern "C-unwind" fn(CollectionItem, CollectionItem, *mut std::ffi::c_void) -> isize>,
);

plain!(SortFunction = "^?");

pub type Comparison<'a> = &'a dyn Fn(&AnyObject, &AnyObject) -> NSComparisonResult;

pub fn by_block(block: &NSComparator) -> impl Fn(&AnyObject, &AnyObject) -> NSComparisonResult {
    |first, second| block.call(first, second)
}

pub fn by_selector(selector: Sel) -> impl Fn(&AnyObject, &AnyObject) -> NSComparisonResult {
    // SAFETY: the program gave it as a method that compares.
    move |first, second| unsafe { first.send(selector, (second,)) }
}

pub fn by_function(
    function: SortFunction,
    context: *mut std::ffi::c_void,
) -> impl Fn(&AnyObject, &AnyObject) -> NSComparisonResult {
    let Some(function) = function.0 else {
        raise!(
            NSInvalidArgumentException,
            "*** the function to sort with cannot be NULL"
        );
    };
    move |first, second| {
        NSComparisonResult(function(
            CollectionItem::of(first),
            CollectionItem::of(second),
            context,
        ))
    }
}

/// The positions below `count`, in order. `is_after` is asked of an earlier one and a later one.
pub fn sorted_positions(count: usize, is_after: &dyn Fn(usize, usize) -> bool) -> Vec<usize> {
    let mut positions: Vec<_> = (0..count).collect();
    merge_sort(&mut positions, &mut Vec::with_capacity(count / 2), is_after);
    positions
}

fn merge_sort(
    items: &mut [usize],
    spare: &mut Vec<usize>,
    is_after: &dyn Fn(usize, usize) -> bool,
) {
    let (count, middle) = (items.len(), items.len() / 2);
    if count < 2 {
        return;
    }
    merge_sort(&mut items[..middle], spare, is_after);
    merge_sort(&mut items[middle..], spare, is_after);
    // Halves that are in order already need no merge. For short ones it does not pay to ask.
    if count > 8 && !is_after(items[middle - 1], items[middle]) {
        return;
    }
    spare.clear();
    spare.extend_from_slice(&items[..middle]);
    let (mut next, mut right) = (0, middle);
    for &left in spare.iter() {
        while right < count && is_after(left, items[right]) {
            items[next] = items[right];
            (next, right) = (next + 1, right + 1);
        }
        items[next] = left;
        next += 1;
    }
}

/// The objects at each of the positions, which are all different.
pub fn arranged<T>(objects: Vec<T>, positions: Vec<usize>) -> Vec<T> {
    let mut objects: Vec<_> = objects.into_iter().map(Some).collect();
    (positions.into_iter())
        .filter_map(|position| objects[position].take())
        .collect()
}

pub fn sorted(objects: Vec<Id>, compare: Comparison) -> Vec<Id> {
    let is_after = |first: usize, second: usize| compare(&objects[first], &objects[second]).0 > 0;
    let positions = sorted_positions(objects.len(), &is_after);
    arranged(objects, positions)
}

//! Sorting and searching: BSD's forms over glibc's `qsort_r`, and `<search.h>`.

use crate::prelude::*;

type Item = Ptr<u8>;
type Compare = extern "C-unwind" fn(Item, Item) -> c_int;
/// BSD passes the context first, as a block's function takes its block.
type CompareWith = extern "C-unwind" fn(Ptr<()>, Item, Item) -> c_int;
type CompareBlock = Ptr<Block<CompareWith>>;

/// Sorts by a comparison that need not be consistent, and may throw.
pub fn sort_by<T>(
    items: Ptr<T>,
    count: usize,
    size: usize,
    mut compare: &dyn Fn(Ptr<T>, Ptr<T>) -> c_int,
) {
    extern "C-unwind" fn call<T>(
        a: Ptr<T>,
        b: Ptr<T>,
        compare: &&dyn Fn(Ptr<T>, Ptr<T>) -> c_int,
    ) -> c_int {
        compare(a, b)
    }
    host!(qsort_r(
        items,
        count,
        size,
        call::<T> as *const () as usize,
        &mut compare
    ));
}

fn by_block(block: CompareBlock) -> impl Fn(Item, Item) -> c_int {
    move |a, b| {
        block
            .get()
            .map_or(0, |contents| (contents.invoke)(block.cast(), a, b))
    }
}

extern "C-unwind" fn qsort_r(
    items: Item,
    count: usize,
    size: usize,
    context: Ptr<()>,
    compare: CompareWith,
) {
    sort_by(items, count, size, &|a, b| compare(context, a, b));
}

extern "C-unwind" fn qsort_b(items: Item, count: usize, size: usize, block: CompareBlock) {
    sort_by(items, count, size, &by_block(block));
}

/// glibc does not promise a stable sort, so addresses are sorted, with ties kept in their order.
fn sort_stably(
    items: Item,
    count: usize,
    size: usize,
    compare: impl Fn(Item, Item) -> c_int,
) -> c_int {
    status(|| {
        require(size > 0, libc::EINVAL)?;
        let mut order: Vec<Item> = (0..count).map(|index| items.at(index * size)).collect();
        sort_by(Ptr::array(&mut order), count, size_of::<Item>(), &|a, b| {
            let (a, b) = (a.get().unwrap_or(items), b.get().unwrap_or(items));
            match compare(a, b) {
                0 => a.as_ptr().cmp(&b.as_ptr()) as c_int,
                unequal => unequal,
            }
        });
        let mut sorted = Vec::with_capacity(count * size);
        order
            .iter()
            .for_each(|item| sorted.extend_from_slice(item.slice(size)));
        items.copy_from(&sorted);
        Ok(())
    })
}

extern "C-unwind" fn mergesort(items: Item, count: usize, size: usize, compare: Compare) -> c_int {
    sort_stably(items, count, size, |a, b| compare(a, b))
}

extern "C-unwind" fn mergesort_b(
    items: Item,
    count: usize,
    size: usize,
    block: CompareBlock,
) -> c_int {
    sort_stably(items, count, size, by_block(block))
}

extern "C-unwind" fn bsearch_b(
    key: Item,
    items: Item,
    count: usize,
    size: usize,
    block: CompareBlock,
) -> Item {
    let (mut range, compare) = (0..count, by_block(block));
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        match compare(key, items.at(middle * size)) {
            0 => return items.at(middle * size),
            ..0 => range.end = middle,
            _ => range.start = middle + 1,
        }
    }
    Ptr::NULL
}

exports! {
    host(c"libc.so.6"): [
        qsort, bsearch, lfind, lsearch, tsearch, tfind, tdelete, twalk, insque, remque,
    ],
    own: [qsort_r, qsort_b, mergesort, mergesort_b, bsearch_b],
    named: [
        "heapsort" => mergesort, "heapsort_b" => mergesort_b, "psort_r" => qsort_r,
        "psort_b" => qsort_b, "psort" => objrun_exports::host_symbol(c"libc.so.6", c"qsort"),
    ],
}

//! What arrays and ordered sets both do, given `-count` and `-objectAtIndex:`.

use std::ops::Range;

use super::checks::Method;
use super::visiting;
use crate::prelude::*;

#[block]
pub type IndexedVisitor = fn(&AnyObject, usize, Out<bool>);

#[block]
pub type IndexedTest = fn(&AnyObject, usize, Out<bool>) -> bool;

options! {
    pub struct NSBinarySearchingOptions: usize {
        const FIRST_EQUAL = 1 << 8;
        const LAST_EQUAL = 1 << 9;
        const INSERTION_INDEX = 1 << 10;
    }
}

/// An array or an ordered set, or some of the indexes of one.
pub(super) struct Sequence<'a> {
    objects: &'a NSArray,
    chosen: Option<Vec<usize>>,
}

impl<'a> Sequence<'a> {
    pub fn of(collection: &'a AnyObject) -> Self {
        Self {
            objects: collection.cast(),
            chosen: None,
        }
    }

    pub fn at(collection: &'a AnyObject, indexes: Option<&NSIndexSet>, method: Method) -> Self {
        let objects = collection.cast::<NSArray>();
        Self {
            objects,
            chosen: Some(method.check_indexes(indexes, objects.count())),
        }
    }

    fn count(&self) -> usize {
        (self.chosen.as_ref()).map_or_else(|| self.objects.count(), Vec::len)
    }

    fn index(&self, position: usize) -> usize {
        (self.chosen.as_ref()).map_or(position, |chosen| chosen[position])
    }

    /// A block may remove objects, as on a Mac, so an index may have none by now.
    #[inline]
    fn entry(&self, position: usize) -> Option<(Id, usize)> {
        let index = self.index(position);
        Some((self.objects.get(index)?, index))
    }

    pub fn objects(&self) -> impl Iterator<Item = Id> {
        (0..self.count()).filter_map(|position| Some(self.entry(position)?.0))
    }

    pub fn visit(&self, options: NSEnumerationOptions, block: &IndexedVisitor) {
        visiting::visit(self.count(), options, &|position, stop| {
            if let Some((object, index)) = self.entry(position) {
                block.call(&object, index, stop);
            }
        });
    }

    fn tester(&self, test: &IndexedTest) -> impl Fn(usize, Out<bool>) -> bool + Sync {
        |position, stop| {
            (self.entry(position)).is_some_and(|(object, index)| test.call(&object, index, stop))
        }
    }

    pub fn first_passing(&self, options: NSEnumerationOptions, test: &IndexedTest) -> usize {
        visiting::first_passing(self.count(), options, &self.tester(test))
            .map_or(NOT_FOUND, |position| self.index(position))
    }

    pub fn all_passing(
        &self,
        options: NSEnumerationOptions,
        test: &IndexedTest,
    ) -> Retained<NSIndexSet> {
        let passed = visiting::all_passing(self.count(), options, &self.tester(test));
        NSIndexSet::of(passed.into_iter().map(|position| self.index(position)))
    }

    pub fn search(
        &self,
        wanted: &AnyObject,
        Range { mut start, mut end }: Range<usize>,
        options: NSBinarySearchingOptions,
        comparator: &NSComparator,
    ) -> usize {
        let wants_last = options.contains(NSBinarySearchingOptions::LAST_EQUAL);
        let mut found = NOT_FOUND;
        while start < end {
            let middle = start.midpoint(end - 1);
            let order = comparator.call(&self.objects.objectAtIndex(middle), wanted);
            if order == NSComparisonResult::SAME {
                found = middle;
            }
            if order.0 < 0 || (found == middle && wants_last) {
                start = middle + 1;
            } else {
                end = middle;
            }
        }
        match options.contains(NSBinarySearchingOptions::INSERTION_INDEX) {
            true => start,
            false => found,
        }
    }
}

/// Adds the methods that NSArray and NSOrderedSet have in common.
macro_rules! sequence_methods {
    ($class:ident, $style:expr) => {
        const _: () = {
            use super::checks::Method;
            use super::sequence::Sequence;
            use super::{cluster, description, sorting};

            macro_rules! method {
                ($selector:literal) => {
                    Method(concat!(stringify!($class), " ", $selector))
                };
            }

            #[methods]
            impl $class {
                pub fn count(&self) -> usize;

                pub fn objectAtIndex(&self, index: usize) -> Id;

                fn objectAtIndexedSubscript(&self, index: usize) -> CollectionItem {
                    self.cast::<NSArray>().item_at(index)
                }

                pub fn firstObject(&self) -> Option<&AnyObject> {
                    (self.count() > 0).then(|| self.cast::<NSArray>().item_at(0).object())?
                }

                pub fn lastObject(&self) -> Option<&AnyObject> {
                    let last = self.count().checked_sub(1)?;
                    self.cast::<NSArray>().item_at(last).object()
                }

                pub fn objectsAtIndexes(&self, indexes: Option<&NSIndexSet>) -> Retained<NSArray> {
                    NSArray::of(Sequence::at(self, indexes, method!("objectsAtIndexes:")).objects())
                }

                unsafe fn getObjects_range(&self, objects: *mut CollectionItem, range: NSRange) {
                    let indexes = method!("getObjects:range:").check_range(range, self.count());
                    let items = indexes.map(|index| self.cast::<NSArray>().item_at(index));
                    // SAFETY: the caller has room for the range.
                    unsafe { cluster::write_out(objects, items) };
                }

                fn hash(&self) -> usize {
                    self.count()
                }

                fn countByEnumeratingWithState_objects_count(
                    &self,
                    state: &mut NSFastEnumerationState,
                    buffer: &mut [CollectionItem],
                ) -> usize {
                    let count = self.count();
                    state.watch_nothing();
                    state.fill(buffer, |index| {
                        (index < count).then(|| self.cast::<NSArray>().item_at(index))
                    })
                }

                pub fn objectEnumerator(&self) -> Retained<NSEnumerator> {
                    let mut indexes = 0..self.count();
                    NSEnumerator::stepping(self, move |objects| {
                        Some(objects.cast::<NSArray>().item_at(indexes.next()?))
                    })
                }

                /// It does not watch for changes: programs remove objects as they go backwards.
                pub fn reverseObjectEnumerator(&self) -> Retained<NSEnumerator> {
                    let mut indexes = 0..self.count();
                    NSEnumerator::stepping(self, move |objects| {
                        Some(objects.cast::<NSArray>().item_at(indexes.next_back()?))
                    })
                }

                pub fn enumerateObjectsUsingBlock(&self, block: Option<&IndexedVisitor>) {
                    let block = method!("enumerateObjectsUsingBlock:").require(block, "block");
                    self.enumerateObjectsWithOptions_usingBlock(Default::default(), Some(block));
                }

                pub fn enumerateObjectsWithOptions_usingBlock(
                    &self,
                    options: NSEnumerationOptions,
                    block: Option<&IndexedVisitor>,
                ) {
                    let method = method!("enumerateObjectsWithOptions:usingBlock:");
                    Sequence::of(self).visit(options, method.require(block, "block"));
                }

                fn enumerateObjectsAtIndexes_options_usingBlock(
                    &self,
                    indexes: Option<&NSIndexSet>,
                    options: NSEnumerationOptions,
                    block: &IndexedVisitor,
                ) {
                    let method = method!("enumerateObjectsAtIndexes:options:usingBlock:");
                    Sequence::at(self, indexes, method).visit(options, block);
                }

                fn indexOfObjectPassingTest(&self, test: &IndexedTest) -> usize {
                    Sequence::of(self).first_passing(Default::default(), test)
                }

                fn indexOfObjectWithOptions_passingTest(
                    &self,
                    options: NSEnumerationOptions,
                    test: &IndexedTest,
                ) -> usize {
                    Sequence::of(self).first_passing(options, test)
                }

                fn indexOfObjectAtIndexes_options_passingTest(
                    &self,
                    indexes: Option<&NSIndexSet>,
                    options: NSEnumerationOptions,
                    test: &IndexedTest,
                ) -> usize {
                    let method = method!("indexOfObjectAtIndexes:options:passingTest:");
                    Sequence::at(self, indexes, method).first_passing(options, test)
                }

                pub fn indexesOfObjectsPassingTest(&self, test: &IndexedTest) -> Retained<NSIndexSet> {
                    Sequence::of(self).all_passing(Default::default(), test)
                }

                fn indexesOfObjectsWithOptions_passingTest(
                    &self,
                    options: NSEnumerationOptions,
                    test: &IndexedTest,
                ) -> Retained<NSIndexSet> {
                    Sequence::of(self).all_passing(options, test)
                }

                fn indexesOfObjectsAtIndexes_options_passingTest(
                    &self,
                    indexes: Option<&NSIndexSet>,
                    options: NSEnumerationOptions,
                    test: &IndexedTest,
                ) -> Retained<NSIndexSet> {
                    let method = method!("indexesOfObjectsAtIndexes:options:passingTest:");
                    Sequence::at(self, indexes, method).all_passing(options, test)
                }

                fn indexOfObject_inSortedRange_options_usingComparator(
                    &self,
                    object: Option<&AnyObject>,
                    range: NSRange,
                    options: NSBinarySearchingOptions,
                    comparator: Option<&NSComparator>,
                ) -> usize {
                    let method = method!("indexOfObject:inSortedRange:options:usingComparator:");
                    let indexes = method.check_range(range, self.count());
                    if options.contains(
                        NSBinarySearchingOptions::FIRST_EQUAL | NSBinarySearchingOptions::LAST_EQUAL,
                    ) {
                        method.refuse(format_args!(
                            "both NSBinarySearchingFirstEqual and NSBinarySearchingLastEqual options \
                             cannot be specified"
                        ));
                    }
                    let object = method.require(object, "object");
                    let comparator = method.require(comparator, "comparator");
                    Sequence::of(self).search(object, indexes, options, comparator)
                }

                pub fn sortedArrayUsingComparator(&self, comparator: &NSComparator) -> Retained<NSArray> {
                    NSArray::of(sorting::sorted(self.iter().collect(), &sorting::by_block(comparator)))
                }

                fn sortedArrayWithOptions_usingComparator(
                    &self,
                    _options: NSSortOptions,
                    comparator: &NSComparator,
                ) -> Retained<NSArray> {
                    NSArray::of(sorting::sorted(self.iter().collect(), &sorting::by_block(comparator)))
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
                    description::of_list(self, &$style, locale, level)
                }
            }
        };
    };
}

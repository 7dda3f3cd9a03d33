//! NSSortDescriptor, and sorting collections with some.

use std::cell::OnceCell;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::checks::Method;
use super::sorting;
use crate::prelude::*;

#[derive(Clone)]
enum Comparer {
    Selector(Sel),
    Block(Retained<NSComparator>),
}

#[derive(Clone)]
struct Rule {
    key: Option<Retained<NSString>>,
    is_ascending: bool,
    comparer: Comparer,
}

impl Rule {
    fn value_of(&self, object: &AnyObject) -> Option<Id> {
        match &self.key {
            Some(key) => object.valueForKeyPath(Some(key)),
            None => Some(object.to_id()),
        }
    }

    /// Nil and null come before everything.
    fn compare(&self, values: [Option<&AnyObject>; 2]) -> NSComparisonResult {
        let is_null = |value: &AnyObject| value.exactly::<NSNull>().is_some();
        let order = match (&self.comparer, values) {
            (Comparer::Block(block), [Some(first), Some(second)]) => block.call(first, second),
            (Comparer::Selector(selector), [Some(first), Some(second)])
                if !is_null(first) && !is_null(second) =>
            {
                sorting::by_selector(*selector)(first, second)
            }
            _ => {
                let [first, second] =
                    values.map(|value| value.is_some_and(|value| !is_null(value)));
                first.cmp(&second).into()
            }
        };
        NSComparisonResult(order.0.signum() * if self.is_ascending { 1 } else { -1 })
    }
}

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSSortDescriptor {
    rule: OnceLock<Rule>,
    /// One from a secure archive names a key and a selector that the program has not yet trusted.
    is_disabled: AtomicBool,
}

impl NSSortDescriptor {
    fn rule(&self) -> &Rule {
        self.ivars().rule.get_or_init(|| Rule {
            key: None,
            is_ascending: false,
            comparer: Comparer::Selector(sel!(c"compare:")),
        })
    }

    fn init_with(
        &self,
        key: Option<&NSString>,
        is_ascending: bool,
        comparer: Comparer,
    ) -> Retained<Self> {
        let key = key.map(|key| key.copy().cast());
        _ = self.ivars().rule.set(Rule {
            key,
            is_ascending,
            comparer,
        });
        self.retained()
    }

    fn enabled_rule(&self) -> &Rule {
        if self.ivars().is_disabled.load(Relaxed) {
            raise!(
                NSInternalInconsistencyException,
                "This sort descriptor has evaluation disabled"
            );
        }
        self.rule()
    }
}

#[methods]
impl NSSortDescriptor {
    pub fn sortDescriptorWithKey_ascending(
        class: Class,
        key: Option<&NSString>,
        ascending: bool,
    ) -> Retained<Self> {
        class.alloc::<Self>().initWithKey_ascending(key, ascending)
    }

    fn sortDescriptorWithKey_ascending_selector(
        class: Class,
        key: Option<&NSString>,
        ascending: bool,
        selector: Option<Sel>,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithKey_ascending_selector(key, ascending, selector)
    }

    fn sortDescriptorWithKey_ascending_comparator(
        class: Class,
        key: Option<&NSString>,
        ascending: bool,
        comparator: &NSComparator,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithKey_ascending_comparator(key, ascending, comparator)
    }

    pub fn initWithKey_ascending(&self, key: Option<&NSString>, ascending: bool) -> Retained<Self> {
        self.init_with(key, ascending, Comparer::Selector(sel!(c"compare:")))
    }

    pub fn initWithKey_ascending_selector(
        &self,
        key: Option<&NSString>,
        ascending: bool,
        selector: Option<Sel>,
    ) -> Retained<Self> {
        self.init_with(
            key,
            ascending,
            Comparer::Selector(selector.unwrap_or(sel!(c"compare:"))),
        )
    }

    pub fn initWithKey_ascending_comparator(
        &self,
        key: Option<&NSString>,
        ascending: bool,
        comparator: &NSComparator,
    ) -> Retained<Self> {
        self.init_with(key, ascending, Comparer::Block(comparator.retained()))
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        self.retained()
    }

    pub fn key(&self) -> Option<&NSString> {
        self.rule().key.as_deref()
    }

    pub fn ascending(&self) -> bool {
        self.rule().is_ascending
    }

    pub fn selector(&self) -> Option<Sel> {
        match self.rule().comparer {
            Comparer::Selector(selector) => Some(selector),
            Comparer::Block(_) => None,
        }
    }

    pub fn comparator(&self) -> Option<&NSComparator> {
        match &self.rule().comparer {
            Comparer::Selector(_) => None,
            Comparer::Block(block) => Some(block),
        }
    }

    fn allowEvaluation(&self) {
        self.ivars().is_disabled.store(false, Relaxed);
    }

    pub fn compareObject_toObject(
        &self,
        first: Option<&AnyObject>,
        second: Option<&AnyObject>,
    ) -> NSComparisonResult {
        let rule = self.enabled_rule();
        let [first, second] = [first, second].map(|object| rule.value_of(object?));
        rule.compare([first.as_deref(), second.as_deref()])
    }

    fn reversedSortDescriptor(&self) -> Retained<Self> {
        let (rule, made) = (self.rule(), self.class().alloc::<Self>());
        let reversed = match &rule.comparer {
            Comparer::Selector(selector) => made.initWithKey_ascending_selector(
                rule.key.as_deref(),
                !rule.is_ascending,
                Some(*selector),
            ),
            Comparer::Block(block) => made.initWithKey_ascending_comparator(
                rule.key.as_deref(),
                !rule.is_ascending,
                block,
            ),
        };
        (reversed.ivars().is_disabled).store(self.ivars().is_disabled.load(Relaxed), Relaxed);
        reversed
    }

    fn hash(&self) -> usize {
        self.key().map_or(0, |key| key.hash()) ^ usize::from(self.ascending())
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        let Some(other) = other.and_then(AnyObject::downcast::<Self>) else {
            return false;
        };
        let rest = |of: &Self| {
            (
                of.ascending(),
                of.selector(),
                of.comparator().map(|block| block.address()),
            )
        };
        rest(self) == rest(other)
            && match self.key() {
                Some(key) => key.isEqualToString(other.key().as_deref()),
                None => other.key().is_none(),
            }
    }

    fn description(&self) -> Retained<NSString> {
        let rule = self.rule();
        let key = rule.key.as_ref().map(|key| key.text()).unwrap_or_default();
        let direction = if rule.is_ascending {
            "ascending"
        } else {
            "descending"
        };
        match &rule.comparer {
            Comparer::Selector(selector) => string!("({key}, {direction}, NO, {selector})"),
            Comparer::Block(block) => {
                string!("({key}, {direction}, NO, BLOCK({:#x}))", block.address())
            }
        }
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        let Some(selector) = self.selector() else {
            raise!(
                NSInvalidArgumentException,
                "Encoding a sort descriptor with a comparator block is not supported"
            );
        };
        coder.encodeObject_forKey(self.key().as_deref().map(NSString::as_any), ns!("NSKey"));
        coder.encodeBool_forKey(self.ascending(), ns!("NSAscending"));
        coder.encodeObject_forKey(Some(&string!("{selector}")), ns!("NSSelector"));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let key = coder.object::<NSString>(ns!("NSKey"));
        let Ok(name) = std::ffi::CString::new(
            coder
                .required::<NSString>(ns!("NSSelector"))?
                .text()
                .as_bytes(),
        ) else {
            return coder.fail("a sort descriptor's selector holds a null");
        };
        self.ivars()
            .is_disabled
            .store(coder.requiresSecureCoding(), Relaxed);
        let is_ascending = coder.decodeBoolForKey(ns!("NSAscending"));
        Some(self.init_with(
            key.as_deref(),
            is_ascending,
            Comparer::Selector(Sel::named(&name)),
        ))
    }
}

/// A descriptor, and each object's value for it once that has been needed.
struct Column {
    descriptor: Retained<NSSortDescriptor>,
    values: Vec<OnceCell<Option<Id>>>,
}

impl Column {
    fn compare(&self, objects: &[Id], positions: [usize; 2]) -> NSComparisonResult {
        if self.descriptor.exactly::<NSSortDescriptor>().is_none() {
            return (self.descriptor).compareObject_toObject(
                Some(&objects[positions[0]]),
                Some(&objects[positions[1]]),
            );
        }
        let rule = self.descriptor.enabled_rule();
        rule.compare(positions.map(|at| {
            self.values[at]
                .get_or_init(|| rule.value_of(&objects[at]))
                .as_deref()
        }))
    }
}

fn sorted(collection: &AnyObject, descriptors: Option<&NSArray>) -> Vec<Id> {
    let objects: Vec<_> = objects_in(collection).collect();
    let columns: Vec<_> = (descriptors.into_iter().flat_map(NSArray::iter))
        .map(|descriptor| Column {
            descriptor: descriptor.cast(),
            values: vec![OnceCell::new(); objects.len()],
        })
        .collect();
    let positions = sorting::sorted_positions(objects.len(), &|first, second| {
        let mut orders = columns
            .iter()
            .map(|column| column.compare(&objects, [first, second]).0);
        orders
            .find(|&order| order != 0)
            .is_some_and(|order| order > 0)
    });
    sorting::arranged(objects, positions)
}

#[methods]
impl NSArray {
    pub fn sortedArrayUsingDescriptors(&self, descriptors: Option<&NSArray>) -> Retained<NSArray> {
        NSArray::of(sorted(self, descriptors))
    }
}

#[methods]
impl NSSet {
    pub fn sortedArrayUsingDescriptors(&self, descriptors: Option<&NSArray>) -> Retained<NSArray> {
        NSArray::of(sorted(self, descriptors))
    }
}

#[methods]
impl NSOrderedSet {
    pub fn sortedArrayUsingDescriptors(&self, descriptors: Option<&NSArray>) -> Retained<NSArray> {
        NSArray::of(sorted(self, descriptors))
    }
}

#[methods]
impl NSMutableArray {
    pub fn sortUsingDescriptors(&self, descriptors: Option<&NSArray>) {
        self.splice(
            self.whole(),
            sorted(self, descriptors),
            Method("NSMutableArray sortUsingDescriptors:"),
        );
    }
}

#[methods]
impl NSMutableOrderedSet {
    pub fn sortUsingDescriptors(&self, descriptors: Option<&NSArray>) {
        self.splice(
            self.whole(),
            sorted(self, descriptors),
            Method("NSMutableOrderedSet sortUsingDescriptors:"),
        );
    }
}

//! Archiving collections. A member is decoded as any class that the coder allows at that point.
//!
//! No count in an archive is trusted: each member that it promises must be there.

use super::checks::Method;
use super::custody::{Keeper, Loan};
use super::pointer_table::Put;
use crate::prelude::*;

fn present<T>(coder: &NSCoder, member: Option<T>) -> Option<T> {
    match member {
        None if coder.error().is_none() => coder.fail("a collection's member is missing"),
        _ => member,
    }
}

/// For a coder with no keys: a count, then that many groups of objects.
fn encode_in_sequence(coder: &NSCoder, count: usize, objects: impl Iterator<Item = Id>) {
    coder.encode_count(count);
    objects.for_each(|object| coder.encodeObject(Some(&object)));
}

fn decode_in_sequence(coder: &NSCoder, group: usize) -> Option<Vec<Id>> {
    (0..coder.decode_value::<u32>() as usize * group)
        .map(|_| present(coder, coder.decodeObject()))
        .collect()
}

fn encode_members(coder: &NSCoder, collection: &AnyObject) {
    let objects = NSArray::of(objects_in(collection));
    match coder.allowsKeyedCoding() {
        true => coder._encodeArrayOfObjects_forKey(&objects, ns!("NS.objects")),
        false => encode_in_sequence(coder, objects.count(), objects.iter()),
    }
}

/// Members under `NS.object.0` and so on.
fn decode_numbered(coder: &NSCoder, prefix: &str) -> Option<Vec<Id>> {
    ((0..).map(|number| string!("{prefix}.{number}")))
        .take_while(|key| coder.containsValueForKey(key))
        .map(|key| present(coder, coder.decodeObjectForKey(&key)))
        .collect()
}

fn decode_list(coder: &NSCoder, key: &NSString, prefix: &str) -> Option<Vec<Id>> {
    match coder.containsValueForKey(key) {
        true => Some(coder._decodeArrayOfObjectsForKey(key)?.iter().collect()),
        false => decode_numbered(coder, prefix),
    }
}

fn decode_members(coder: &NSCoder) -> Option<Vec<Id>> {
    match coder.allowsKeyedCoding() {
        true => decode_list(coder, ns!("NS.objects"), "NS.object"),
        false => decode_in_sequence(coder, 1),
    }
}

/// Each is archived as itself, whatever its concrete class.
macro_rules! archived_classes {
    ($($class:ident),*) => {$(
        #[methods]
        impl $class {
            fn supportsSecureCoding() -> bool {
                true
            }

            fn classForCoder(&self) -> Class {
                Self::CLASS
            }
        }
    )*};
}

archived_classes!(
    NSArray,
    NSMutableArray,
    NSDictionary,
    NSMutableDictionary,
    NSSet,
    NSMutableSet,
    NSCountedSet,
    NSOrderedSet,
    NSMutableOrderedSet,
    NSIndexSet,
    NSMutableIndexSet,
    NSIndexPath,
    NSHashTable,
    NSMapTable,
    NSPointerArray
);

#[methods]
impl NSArray {
    fn encodeWithCoder(&self, coder: &NSCoder) {
        encode_members(coder, self);
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        Some(self.init_holding(&decode_members(coder)?))
    }
}

#[methods]
impl NSSet {
    fn encodeWithCoder(&self, coder: &NSCoder) {
        encode_members(coder, self);
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        Some(self.init_holding(&decode_members(coder)?))
    }
}

#[methods]
impl NSOrderedSet {
    fn encodeWithCoder(&self, coder: &NSCoder) {
        if !coder.allowsKeyedCoding() {
            return encode_members(coder, self);
        }
        for (index, object) in self.iter().enumerate() {
            coder.encodeObject_forKey(Some(&object), &string!("NS.object.{index}"));
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        Some(self.init_holding(&decode_members(coder)?))
    }
}

#[methods]
impl NSDictionary {
    fn encodeWithCoder(&self, coder: &NSCoder) {
        let (keys, objects): (Vec<_>, Vec<_>) = self.iter().unzip();
        if !coder.allowsKeyedCoding() {
            return encode_in_sequence(
                coder,
                keys.len(),
                keys.into_iter().zip(objects).flat_map(<[Id; 2]>::from),
            );
        }
        coder._encodeArrayOfObjects_forKey(&NSArray::of(keys), ns!("NS.keys"));
        coder._encodeArrayOfObjects_forKey(&NSArray::of(objects), ns!("NS.objects"));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let (keys, objects): (Vec<_>, Vec<_>) = match coder.allowsKeyedCoding() {
            true => (
                decode_list(coder, ns!("NS.keys"), "NS.key")?,
                decode_members(coder)?,
            ),
            false => (decode_in_sequence(coder, 2)?.chunks(2))
                .map(|pair| (pair[0].clone(), pair[1].clone()))
                .unzip(),
        };
        if keys.len() != objects.len() {
            return coder.fail("a dictionary has different numbers of keys and objects");
        }
        if !keys
            .iter()
            .all(|key| key.respondsToSelector(sel!(c"copyWithZone:")))
        {
            return coder.fail("a dictionary has a key that cannot be copied");
        }
        Some(self.init_holding(&keys, &objects))
    }
}

#[methods]
impl NSCountedSet {
    fn encodeWithCoder(&self, coder: &NSCoder) {
        let counts = self.counts();
        encode_number(coder, counts.len(), ns!("NS.count"));
        for (index, (object, count)) in counts.iter().enumerate() {
            match coder.allowsKeyedCoding() {
                true => coder.encodeObject_forKey(Some(object), &string!("NS.object{index}")),
                false => coder.encodeObject(Some(object)),
            }
            encode_number(coder, *count, &string!("NS.count{index}"));
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let set = self.initWithCapacity(0).cast::<Self>();
        for index in 0..decode_number(coder, ns!("NS.count")) {
            let object = match coder.allowsKeyedCoding() {
                true => coder.decodeObjectForKey(&string!("NS.object{index}")),
                false => coder.decodeObject(),
            };
            let (object, count) = (
                present(coder, object)?,
                decode_number(coder, &string!("NS.count{index}")),
            );
            set.change_count(&object, |_| count);
        }
        Some(set)
    }
}

fn encode_number(coder: &NSCoder, number: usize, key: &NSString) {
    match coder.allowsKeyedCoding() {
        true => coder.encodeInt64_forKey(number as i64, key),
        false => coder.encode_value(number),
    }
}

fn decode_number(coder: &NSCoder, key: &NSString) -> usize {
    match coder.allowsKeyedCoding() {
        true => coder.decodeInt64ForKey(key) as usize,
        false => coder.decode_value(),
    }
}

/// Numbers as data, each in seven-bit groups from the lowest. A set top bit says that more follow.
fn encode_packed(coder: &NSCoder, numbers: impl IntoIterator<Item = usize>, key: &NSString) {
    let mut bytes = Vec::new();
    for mut number in numbers {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    let data = NSMutableData::from_vec(bytes);
    match coder.allowsKeyedCoding() {
        true => coder.encodeObject_forKey(Some(&data), key),
        false => coder.encodeObject(Some(&data)),
    }
}

fn decode_packed(coder: &NSCoder, count: usize, key: &NSString) -> Option<Vec<usize>> {
    let data: Retained<NSData> = match coder.allowsKeyedCoding() {
        true => coder.required(key)?,
        false => present(
            coder,
            coder
                .decodeObject()
                .filter(|data| data.isKindOfClass(NSData::CLASS)),
        )?
        .cast(),
    };
    let unpack = |groups: &[u8]| {
        groups.last().filter(|&&last| last < 0x80)?;
        (groups.iter().rev()).try_fold(0_usize, |number, group| {
            Some(number.checked_mul(0x80)? | usize::from(group & 0x7f))
        })
    };
    let numbers: Option<Vec<_>> = (data.as_bytes().split_inclusive(|&byte| byte < 0x80))
        .map(unpack)
        .collect();
    (numbers.filter(|numbers| numbers.len() == count))
        .or_else(|| coder.fail(format_args!("the value for key '{key}' is damaged")))
}

#[methods]
impl NSIndexSet {
    fn encodeWithCoder(&self, coder: &NSCoder) {
        let ranges = self.ranges();
        encode_number(coder, ranges.len(), ns!("NSRangeCount"));
        match &ranges[..] {
            [] => {}
            [range] => {
                encode_number(coder, range.start, ns!("NSLocation"));
                encode_number(coder, range.len(), ns!("NSLength"));
            }
            _ => encode_packed(
                coder,
                ranges.iter().flat_map(|range| [range.start, range.len()]),
                ns!("NSRangeData"),
            ),
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let numbers = match decode_number(coder, ns!("NSRangeCount")) {
            0 => Vec::new(),
            1 => vec![
                decode_number(coder, ns!("NSLocation")),
                decode_number(coder, ns!("NSLength")),
            ],
            count => decode_packed(coder, count.saturating_mul(2), ns!("NSRangeData"))?,
        };
        let mut ranges: Vec<_> = numbers
            .chunks(2)
            .map(|pair| NSRange::new(pair[0], pair[1]))
            .collect();
        if ranges.iter().any(|range| range.end() > NOT_FOUND) {
            return coder.fail("an index set has a range beyond NSNotFound");
        }
        ranges.sort_unstable_by_key(|range| range.location);
        let indexes = NSMutableIndexSet::new();
        ranges
            .into_iter()
            .for_each(|range| indexes.addIndexesInRange(range));
        Some(self.initWithIndexSet(Some(&indexes)))
    }
}

#[methods]
impl NSIndexPath {
    fn encodeWithCoder(&self, coder: &NSCoder) {
        encode_number(coder, self.length(), ns!("NSIndexPathLength"));
        match self.indexes() {
            [] => {}
            [index] => encode_number(coder, *index, ns!("NSIndexPathValue")),
            indexes => encode_packed(coder, indexes.iter().copied(), ns!("NSIndexPathData")),
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        Some(
            self.initWithIndexes_length(&match decode_number(coder, ns!("NSIndexPathLength")) {
                0 => Vec::new(),
                1 => vec![decode_number(coder, ns!("NSIndexPathValue"))],
                count => decode_packed(coder, count, ns!("NSIndexPathData"))?,
            }),
        )
    }
}

// Collections of pointers use no keys. Each has its options, and then its objects.

fn encode_options(coder: &NSCoder, keeper: &Keeper, method: Method) {
    match keeper.functions().map(NSPointerFunctions::options) {
        Some(options) if options.manages_objects() => coder.encode_value(options.0),
        _ => method.refuse(format_args!(
            "only a collection of strong or weak objects can be archived"
        )),
    }
}

fn decode_options(coder: &NSCoder) -> Option<NSPointerFunctionsOptions> {
    let options = NSPointerFunctionsOptions(coder.decode_value());
    (options.manages_objects().then_some(options))
        .or_else(|| coder.fail("a collection's options are not for objects"))
}

fn encode_until_nil(coder: &NSCoder, objects: impl Iterator<Item = Loan>) {
    for object in objects.filter_map(|loan| loan.to_id()).collect::<Vec<_>>() {
        coder.encodeObject(Some(&object));
    }
    coder.encodeObject(None);
}

#[methods]
impl NSHashTable {
    fn encodeWithCoder(&self, coder: &NSCoder) {
        encode_options(
            coder,
            &self.table().keys,
            Method("NSHashTable encodeWithCoder:"),
        );
        encode_until_nil(coder, self.table().iter().map(|(member, _)| member));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let table = self.initWithOptions_capacity(decode_options(coder)?, 0);
        while let Some(object) = coder.decodeObject() {
            table.addObject(CollectionItem::of(&object));
        }
        coder.error().is_none().then_some(table)
    }
}

#[methods]
impl NSMapTable {
    fn encodeWithCoder(&self, coder: &NSCoder) {
        for keeper in [&self.table().keys, self.values()] {
            encode_options(coder, keeper, Method("NSMapTable encodeWithCoder:"));
        }
        let entries = (self.table().iter())
            .filter(|(key, value)| key.item.object().and(value.item.object()).is_some());
        encode_until_nil(coder, entries.flat_map(<[Loan; 2]>::from));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let map = self.initWithKeyOptions_valueOptions_capacity(
            decode_options(coder)?,
            decode_options(coder)?,
            0,
        );
        while let Some(key) = coder.decodeObject() {
            let object = present(coder, coder.decodeObject())?;
            map.table().put(
                CollectionItem::of(&key),
                CollectionItem::of(&object),
                Put::Always,
            );
        }
        coder.error().is_none().then_some(map)
    }
}

#[methods]
impl NSPointerArray {
    /// It may hold null, so a flag before each object says that there is one more.
    fn encodeWithCoder(&self, coder: &NSCoder) {
        encode_options(
            coder,
            &self.list().keeper,
            Method("NSPointerArray encodeWithCoder:"),
        );
        for loan in self.list().iter() {
            coder.encode_value(1_i32);
            coder.encodeObject(loan.as_ref().and_then(|loan| loan.item.object()));
        }
        coder.encode_value(0_i32);
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let array = self.initWithOptions(decode_options(coder)?);
        while coder.decode_value::<i32>() != 0 {
            array.addPointer(CollectionItem::from(coder.decodeObject().as_deref()).pointer());
        }
        coder.error().is_none().then_some(array)
    }
}

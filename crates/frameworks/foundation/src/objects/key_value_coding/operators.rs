//! The operators of a collection's key paths, such as `@sum.amount`.

use std::cmp::Ordering;

use super::{culprit, split_path};
use crate::objects::comparison::order;
use crate::objects::runtime;
use crate::prelude::*;

string_constants! {
    NSAverageKeyValueOperator = "avg",
    NSCountKeyValueOperator = "count",
    NSDistinctUnionOfArraysKeyValueOperator = "distinctUnionOfArrays",
    NSDistinctUnionOfObjectsKeyValueOperator = "distinctUnionOfObjects",
    NSDistinctUnionOfSetsKeyValueOperator = "distinctUnionOfSets",
    NSMaximumKeyValueOperator = "max",
    NSMinimumKeyValueOperator = "min",
    NSSumKeyValueOperator = "sum",
    NSUnionOfArraysKeyValueOperator = "unionOfArrays",
    NSUnionOfObjectsKeyValueOperator = "unionOfObjects",
    NSUnionOfSetsKeyValueOperator = "unionOfSets",
}

/// The `valueForKeyPath:` of an array or either kind of set.
pub fn value_for_path(collection: &AnyObject, path: Option<&NSString>) -> Option<Id> {
    let has_operator = |path: &&NSString| path.with_text(|path| path.starts_with('@'));
    match path.filter(has_operator).and_then(split_path) {
        Some((operator, rest)) => apply(collection, &operator.text()[1..], &rest),
        None => super::value_for_path(collection, path),
    }
}

fn apply(collection: &AnyObject, operator: &str, path: &NSString) -> Option<Id> {
    let values = || objects_in(collection).filter_map(|member| member.valueForKeyPath(Some(path)));
    let flattened = || values().flat_map(|inner| Vec::from_iter(objects_in(&inner)));
    let count = || collection.cast::<NSArray>().count();
    let is_set = collection.isKindOfClass(NSSet::CLASS);
    let distinct = |objects: Vec<Id>| match is_set {
        true => NSSet::of(objects).cast(),
        false => NSArray::of(NSOrderedSet::of(objects).iter()).cast(),
    };
    let extreme = |when| {
        values().reduce(|best, next| {
            if order(&best, Some(&next)) == when {
                next
            } else {
                best
            }
        })
    };
    Some(match operator {
        "count" => NSNumber::of(count()).cast(),
        "sum" => sum(values()).cast(),
        "avg" if count() == 0 => return None,
        "avg" => sum(values())
            .decimalNumberByDividingBy(&decimal(&NSNumber::of(count())))
            .cast(),
        "max" => extreme(Ordering::Less)?,
        "min" => extreme(Ordering::Greater)?,
        "unionOfObjects" if !is_set => NSArray::of(values()).cast(),
        "unionOfArrays" | "unionOfSets" if !is_set => NSArray::of(flattened()).cast(),
        "distinctUnionOfObjects" => distinct(values().collect()),
        "distinctUnionOfArrays" | "distinctUnionOfSets" => distinct(flattened().collect()),
        _ => return added_by_program(collection, operator, path),
    })
}

/// On a Mac a category can add an operator, and libraries do.
fn added_by_program(collection: &AnyObject, operator: &str, path: &NSString) -> Option<Id> {
    let method = runtime::selector(&format!("_{operator}ForKeyPath:"));
    if !collection.respondsToSelector(method) {
        let culprit = culprit(collection, "valueForKeyPath:");
        raise!(
            NSInvalidArgumentException,
            "{culprit}: this class does not implement the {operator} operation."
        );
    }
    // SAFETY: this is the type of such a method.
    unsafe { collection.send(method, (path,)) }
}

fn decimal(value: &AnyObject) -> Retained<NSDecimalNumber> {
    match value.as_kind::<NSString>() {
        Some(text) => NSDecimalNumber::decimalNumberWithString(NSDecimalNumber::CLASS, Some(text)),
        None => NSDecimalNumber::decimalNumberWithDecimal(
            NSDecimalNumber::CLASS,
            value.cast::<NSNumber>().decimalValue(),
        ),
    }
}

fn sum(values: impl Iterator<Item = Id>) -> Retained<NSDecimalNumber> {
    values.fold(decimal(&NSNumber::of(0)), |total, value| {
        total.decimalNumberByAdding(&decimal(&value))
    })
}

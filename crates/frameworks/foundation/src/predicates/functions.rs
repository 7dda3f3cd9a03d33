//! The functions that an expression may name. Arithmetic on two integers stays in integers, and nil counts as zero.

use objrun_formats::predicate::SYMBOLS;

use super::comparing::{order, without_null};
use crate::prelude::*;

type Operand<'a> = Option<&'a AnyObject>;

#[derive(Clone, Copy)]
enum Body {
    Nullary(fn() -> Id),
    Unary(fn(Operand) -> Option<Id>),
    Binary(fn(Operand, Operand) -> Option<Id>),
    OfReal(fn(f64) -> f64),
    /// It leaves an integer as it is.
    Rounding(fn(f64) -> f64),
    OfIntegers(fn(i64, i64) -> i64),
    Arithmetic(fn(i64, i64) -> i64, fn(f64, f64) -> f64),
    OfMembers(fn(Vec<Id>) -> Option<Id>),
}

#[derive(Clone, Copy)]
pub(super) struct Function {
    pub name: &'static str,
    body: Body,
}

const FUNCTIONS: &[(&str, Body)] = &[
    (
        "add:to:",
        Body::Arithmetic(i64::wrapping_add, |left, right| left + right),
    ),
    (
        "from:subtract:",
        Body::Arithmetic(i64::wrapping_sub, |left, right| left - right),
    ),
    (
        "multiply:by:",
        Body::Arithmetic(i64::wrapping_mul, |left, right| left * right),
    ),
    (
        "divide:by:",
        Body::Arithmetic(
            |left, right| left.checked_div(right).unwrap_or(0),
            |left, right| left / right,
        ),
    ),
    (
        "modulus:by:",
        Body::OfIntegers(|left, right| left.checked_rem(right).unwrap_or(0)),
    ),
    (
        "raise:toPower:",
        Body::Binary(|base, power| boxed(real(base).powf(real(power)))),
    ),
    (
        "bitwiseAnd:with:",
        Body::OfIntegers(|left, right| left & right),
    ),
    (
        "bitwiseOr:with:",
        Body::OfIntegers(|left, right| left | right),
    ),
    (
        "bitwiseXor:with:",
        Body::OfIntegers(|left, right| left ^ right),
    ),
    (
        "leftshift:by:",
        Body::OfIntegers(|value, count| value.unbounded_shl(count.clamp(0, 64) as u32)),
    ),
    (
        "rightshift:by:",
        Body::OfIntegers(|value, count| value.unbounded_shr(count.clamp(0, 64) as u32)),
    ),
    (
        "onesComplement:",
        Body::Unary(|value| boxed(!number(value).to_i64())),
    ),
    (
        "chs:",
        Body::Unary(|value| {
            boxed(combine(
                0.into(),
                number(value),
                i64::wrapping_sub,
                |_, value| -value,
            ))
        }),
    ),
    (
        "abs:",
        Body::Unary(|value| {
            boxed(combine(
                0.into(),
                number(value),
                |_, value| value.wrapping_abs(),
                |_, value| value.abs(),
            ))
        }),
    ),
    ("sqrt:", Body::OfReal(f64::sqrt)),
    ("log:", Body::OfReal(f64::log10)),
    ("ln:", Body::OfReal(f64::ln)),
    ("exp:", Body::OfReal(f64::exp)),
    ("floor:", Body::Rounding(f64::floor)),
    ("ceiling:", Body::Rounding(f64::ceil)),
    ("trunc:", Body::Rounding(f64::trunc)),
    ("count:", Body::OfMembers(|members| boxed(members.len()))),
    ("sum:", Body::OfMembers(|members| boxed(sum(&members)))),
    (
        "min:",
        Body::OfMembers(|members| members.into_iter().min_by(|left, right| order(left, right))),
    ),
    (
        "max:",
        Body::OfMembers(|members| members.into_iter().max_by(|left, right| order(left, right))),
    ),
    (
        "average:",
        Body::OfMembers(|members| boxed(mean(&reals(&members))?)),
    ),
    ("median:", Body::OfMembers(median)),
    ("mode:", Body::OfMembers(mode)),
    ("stddev:", Body::OfMembers(standard_deviation)),
    (
        "uppercase:",
        Body::Unary(|value| Some(string(value)?.uppercaseString().cast())),
    ),
    (
        "lowercase:",
        Body::Unary(|value| Some(string(value)?.lowercaseString().cast())),
    ),
    (
        "canonical:",
        Body::Unary(|value| Some(string(value)?.decomposedStringWithCanonicalMapping().cast())),
    ),
    (
        "length:",
        Body::Unary(|value| boxed(string(value).map_or(0, NSString::length))),
    ),
    (
        "now",
        Body::Nullary(|| NSDate::at(NSDate::current_seconds()).cast()),
    ),
    (
        "random",
        Body::Nullary(|| NSNumber::of((random_bits() >> 11) as f64 / (1_u64 << 53) as f64).cast()),
    ),
    ("random:", Body::Unary(random_below)),
    ("randomn:", Body::Unary(random_below)),
    ("noindex:", Body::Unary(|value| value.map(AnyObject::to_id))),
    ("objectFrom:withIndex:", Body::Binary(subscript)),
    ("castObject:toType:", Body::Binary(cast)),
];

impl Function {
    pub fn named(name: &str) -> Option<Self> {
        FUNCTIONS
            .iter()
            .find(|known| known.0 == name)
            .map(|&(name, body)| Self { name, body })
    }

    pub fn call(self, arguments: &[Option<Id>]) -> Option<Id> {
        let operand = |place: usize| without_null(arguments.get(place)?.as_deref());
        let (first, second) = (operand(0), operand(1));
        match self.body {
            Body::Nullary(body) => Some(body()),
            Body::Unary(body) => body(first),
            Body::Binary(body) => body(first, second),
            Body::OfReal(body) => boxed(body(real(first))),
            Body::Rounding(body) => boxed(combine(
                0.into(),
                number(first),
                |_, value| value,
                |_, value| body(value),
            )),
            Body::OfIntegers(body) => boxed(body(number(first).to_i64(), number(second).to_i64())),
            Body::Arithmetic(integers, reals) => {
                let result = combine(number(first), number(second), integers, reals);
                // A date and an interval make a date, and two dates an interval.
                let is_date = |operand: Operand| {
                    operand.is_some_and(|operand| operand.isKindOfClass(NSDate::CLASS))
                };
                if is_date(first) == is_date(second) {
                    boxed(result)
                } else {
                    Some(NSDate::at(result.to_f64()).cast())
                }
            }
            Body::OfMembers(body) => body(first.map_or_else(Vec::new, |collection| {
                members_of(collection).unwrap_or_else(|| refuse(collection, "a collection"))
            })),
        }
    }
}

/// The receiver of these functions, as an expression's operand.
#[class(NSObject, name = "_NSPredicateUtilities")]
pub(super) struct Utilities;

fn refuse(object: &AnyObject, kind: &str) -> ! {
    raise!(
        NSInvalidArgumentException,
        "Can't evaluate a function with {object}, which is not {kind}"
    )
}

pub(super) fn is_list(object: &AnyObject) -> bool {
    [NSArray::CLASS, NSSet::CLASS, NSOrderedSet::CLASS]
        .into_iter()
        .any(|class| object.isKindOfClass(class))
}

/// A dictionary's are its values.
pub(super) fn members_of(collection: &AnyObject) -> Option<Vec<Id>> {
    match collection.as_kind::<NSDictionary>() {
        Some(dictionary) => Some(dictionary.iter().map(|(_, value)| value).collect()),
        None => (collection
            .respondsToSelector(sel!(c"countByEnumeratingWithState:objects:count:")))
        .then(|| objects_in(collection).collect()),
    }
}

fn boxed(number: impl Into<Number>) -> Option<Id> {
    Some(NSNumber::of(number).cast())
}

fn number(operand: Operand) -> Number {
    let Some(object) = without_null(operand) else {
        return 0.into();
    };
    (object.as_kind().map(NSNumber::get))
        .or_else(|| Some(object.as_kind::<NSDate>()?.seconds().into()))
        .unwrap_or_else(|| refuse(object, "a number"))
}

fn real(operand: Operand) -> f64 {
    number(operand).to_f64()
}

fn string(operand: Operand<'_>) -> Option<&NSString> {
    operand.map(|object| {
        object
            .as_kind()
            .unwrap_or_else(|| refuse(object, "a string"))
    })
}

fn combine(
    left: Number,
    right: Number,
    integers: impl Fn(i64, i64) -> i64,
    reals: impl Fn(f64, f64) -> f64,
) -> Number {
    match left.integer().zip(right.integer()) {
        Some((left, right)) => integers(left as i64, right as i64).into(),
        None => reals(left.to_f64(), right.to_f64()).into(),
    }
}

fn sum(members: &[Id]) -> Number {
    (members.iter()).fold(0.into(), |sum, member| {
        combine(
            sum,
            number(Some(member)),
            i64::wrapping_add,
            |left, right| left + right,
        )
    })
}

fn reals(members: &[Id]) -> Vec<f64> {
    members.iter().map(|member| real(Some(member))).collect()
}

fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

fn median(members: Vec<Id>) -> Option<Id> {
    let mut values = reals(&members);
    values.sort_by(f64::total_cmp);
    boxed(mean(
        values.get(values.len().checked_sub(1)? / 2..=values.len() / 2)?,
    )?)
}

/// An array, since several may be the commonest.
fn mode(mut members: Vec<Id>) -> Option<Id> {
    members.sort_by(|left, right| real(Some(left)).total_cmp(&real(Some(right))));
    let runs: Vec<_> = members
        .chunk_by(|left, right| left.isEqual(Some(right)))
        .collect();
    let longest = runs.iter().map(|run| run.len()).max();
    Some(
        NSArray::of(
            runs.iter()
                .filter(|run| Some(run.len()) == longest)
                .map(|run| run[0].clone()),
        )
        .cast(),
    )
}

/// Of the population.
fn standard_deviation(members: Vec<Id>) -> Option<Id> {
    let values = reals(&members);
    let middle = mean(&values)?;
    boxed(
        mean(
            &values
                .iter()
                .map(|value| (value - middle).powi(2))
                .collect::<Vec<_>>(),
        )?
        .sqrt(),
    )
}

fn random_bits() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(())
}

fn random_below(limit: Operand) -> Option<Id> {
    boxed(
        random_bits()
            .checked_rem(number(limit).to_u64())
            .unwrap_or(0),
    )
}

fn subscript(collection: Operand, index: Operand) -> Option<Id> {
    let (collection, index) = (collection?, index?);
    let symbol = index
        .downcast::<NSExpression>()
        .map(|symbol| symbol.as_any().to_string());
    let [first, last, size] = SYMBOLS;
    if let Some(dictionary) = collection.as_kind::<NSDictionary>() {
        return if symbol.as_deref() == Some(size) {
            boxed(dictionary.count())
        } else {
            dictionary.objectForKey(Some(index))
        };
    }
    // A set has a size, and an ordered set answers the same messages as an array.
    let is_ordered = is_list(collection) && !collection.isKindOfClass(NSSet::CLASS);
    let array = collection.cast::<NSArray>();
    match symbol.as_deref() {
        Some(symbol) if symbol == size && is_list(collection) => boxed(array.count()),
        _ if !is_ordered => refuse(collection, "an array or a dictionary"),
        Some(symbol) if symbol == first => array.firstObject(),
        Some(symbol) if symbol == last => array.lastObject(),
        _ => Some(array.objectAtIndex(number(Some(index)).to_i64() as usize)),
    }
}

fn cast(value: Operand, r#type: Operand) -> Option<Id> {
    let (value, r#type) = (value?, r#type?.to_string());
    let text = value.as_kind::<NSString>();
    let as_number = || match text {
        Some(text) => text
            .text()
            .trim()
            .parse::<i64>()
            .map_or_else(|_| text.doubleValue().into(), Number::from),
        None => number(Some(value)),
    };
    match &*r#type {
        "NSNumber" => boxed(as_number()),
        "NSDate" => Some(NSDate::at(as_number().to_f64()).cast()),
        "NSString" => value.description().map(Retained::cast),
        "NSDecimalNumber" => {
            let digits = text.map_or_else(|| string!("{}", as_number()), NSString::retained);
            Some(
                NSDecimalNumber::alloc()
                    .initWithString(Some(&digits))
                    .cast(),
            )
        }
        "Class" if text.is_some() => NSClassFromString(text).map(|class| class.to_id()),
        _ => raise!(
            NSInternalInconsistencyException,
            "Don't know how to cast {value} to {type}"
        ),
    }
}

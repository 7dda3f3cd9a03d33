//! What each operator means. NSNull is taken for nil, which equals itself and is in no order.

use std::cmp::Ordering;
use std::sync::Arc;

use objrun_formats::predicate::{OPERATORS, Operator, is_like};
use objrun_icu::regex::Regex;

use super::functions::members_of;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Test {
    Operator(Operator),
    Selector(Sel),
}

impl Test {
    pub fn of_type(r#type: NSPredicateOperatorType) -> Option<Self> {
        Some(Self::Operator(
            OPERATORS
                .iter()
                .find(|known| known.1 as usize == r#type.0)?
                .1,
        ))
    }
}

#[messages]
trait Comparing {
    #[selector("compare:")]
    fn compare_with(&self, other: &AnyObject) -> NSComparisonResult;
    #[selector("containsObject:")]
    fn has_member(&self, member: &AnyObject) -> bool;
}

pub(super) fn order(left: &AnyObject, right: &AnyObject) -> Ordering {
    left.compare_with(right).0.cmp(&0)
}

pub(super) fn without_null(object: Option<&AnyObject>) -> Option<&AnyObject> {
    object.filter(|object| object.exactly::<NSNull>().is_none())
}

/// A pattern, and what ICU made of it.
type Compiled = Arc<(Vec<u16>, Regex)>;

pub(super) struct Comparer {
    test: Test,
    options: NSStringCompareOptions,
    follows_locale: bool,
    /// The latest pattern of `MATCHES`, which is nearly always a constant.
    compiled: Property<Option<Compiled>>,
}

impl Comparer {
    pub fn new(test: Test, given: NSComparisonPredicateOptions) -> Self {
        let mut options = NSStringCompareOptions::empty();
        options.set(
            NSStringCompareOptions::CASE_INSENSITIVE,
            given.contains(NSComparisonPredicateOptions::CASE_INSENSITIVE),
        );
        options.set(
            NSStringCompareOptions::DIACRITIC_INSENSITIVE,
            given.contains(NSComparisonPredicateOptions::DIACRITIC_INSENSITIVE),
        );
        if given.contains(NSComparisonPredicateOptions::NORMALIZED) {
            options = NSStringCompareOptions::LITERAL;
        }
        let follows_locale = given.contains(NSComparisonPredicateOptions::LOCALE_SENSITIVE);
        Self {
            test,
            options,
            follows_locale,
            compiled: Property::default(),
        }
    }

    pub fn holds(&self, left: Option<&AnyObject>, right: Option<&AnyObject>) -> bool {
        let operator = match self.test {
            Test::Operator(operator) => operator,
            Test::Selector(selector) => {
                // SAFETY: the program has promised that the method takes an object and gives a `BOOL`.
                return left.is_some_and(|left| unsafe { left.send(selector, (right,)) });
            }
        };
        let (left, right) = (without_null(left), without_null(right));
        match operator {
            Operator::Equal => self.are_equal(left, right),
            Operator::NotEqual => !self.are_equal(left, right),
            Operator::Less => self.order(left, right).is_some_and(Ordering::is_lt),
            Operator::LessOrEqual => self.order(left, right).is_some_and(Ordering::is_le),
            Operator::Greater => self.order(left, right).is_some_and(Ordering::is_gt),
            Operator::GreaterOrEqual => self.order(left, right).is_some_and(Ordering::is_ge),
            Operator::Between => self.is_between(left, right),
            Operator::In => right.is_some_and(|whole| self.contains(whole, left)),
            Operator::Contains => left.is_some_and(|whole| self.contains(whole, right)),
            Operator::BeginsWith | Operator::EndsWith | Operator::Like | Operator::Matches => left
                .zip(right)
                .is_some_and(|(left, right)| self.holds_of_strings(operator, left, right)),
        }
    }

    fn locale(&self) -> Option<Retained<NSLocale>> {
        self.follows_locale.then(NSLocale::currentLocale)
    }

    fn is_plain(&self) -> bool {
        self.options.is_empty() && !self.follows_locale
    }

    /// `None` unless both are strings and there are options to apply.
    fn order_of_strings(&self, left: &AnyObject, right: &AnyObject) -> Option<Ordering> {
        let (left, right) = (
            Some(left)
                .filter(|_| !self.is_plain())?
                .as_kind::<NSString>()?,
            right.as_kind()?,
        );
        let locale = self.locale();
        let locale = locale.as_deref().map(NSLocale::as_any);
        Some(
            left.compare_options_range_locale(
                Some(right),
                self.options,
                (0..left.length()).into(),
                locale,
            )
            .0
            .cmp(&0),
        )
    }

    fn are_equal(&self, left: Option<&AnyObject>, right: Option<&AnyObject>) -> bool {
        match left.zip(right) {
            Some((left, right)) => self
                .order_of_strings(left, right)
                .map_or_else(|| left.isEqual(Some(right)), Ordering::is_eq),
            None => left.is_none() && right.is_none(),
        }
    }

    fn order(&self, left: Option<&AnyObject>, right: Option<&AnyObject>) -> Option<Ordering> {
        match left.zip(right) {
            Some((left, right)) => Some(
                self.order_of_strings(left, right)
                    .unwrap_or_else(|| order(left, right)),
            ),
            None => (left.is_none() && right.is_none()).then_some(Ordering::Equal),
        }
    }

    fn is_between(&self, value: Option<&AnyObject>, bounds: Option<&AnyObject>) -> bool {
        let bounds: Vec<_> = bounds
            .and_then(AnyObject::as_kind)
            .into_iter()
            .flat_map(NSArray::iter)
            .collect();
        let [low, high] = &bounds[..] else {
            raise!(
                NSInvalidArgumentException,
                "The right hand side for a BETWEEN operator must be an array of two values"
            );
        };
        let order = |bound: &Id| {
            let bound = bound
                .downcast::<NSExpression>()
                .map_or_else(|| Some(bound.clone()), |bound| bound.value(None, None));
            self.order(value, without_null(bound.as_deref()))
        };
        order(low).is_some_and(Ordering::is_ge) && order(high).is_some_and(Ordering::is_le)
    }

    fn contains(&self, whole: &AnyObject, part: Option<&AnyObject>) -> bool {
        if let Some(string) = whole.as_kind::<NSString>() {
            return part.is_some_and(|part| match part.as_kind() {
                Some(part) => self.finds(string, part, NSStringCompareOptions::empty()),
                None => raise!(
                    NSInvalidArgumentException,
                    "Can't look for value ({part}) in string ({whole}); value is not a string"
                ),
            });
        }
        if let Some(part) =
            part.filter(|_| self.is_plain() && whole.respondsToSelector(sel!(c"containsObject:")))
        {
            return whole.has_member(part);
        }
        match members_of(whole) {
            Some(members) => members
                .iter()
                .any(|member| self.are_equal(without_null(Some(member)), part)),
            None => raise!(
                NSInvalidArgumentException,
                "Can't use in/contains operator with collection {whole} (not a collection)"
            ),
        }
    }

    fn finds(&self, string: &NSString, part: &NSString, place: NSStringCompareOptions) -> bool {
        let all = (0..string.length()).into();
        string
            .rangeOfString_options_range_locale(
                part,
                self.options | place,
                all,
                self.locale().as_deref(),
            )
            .location
            != NOT_FOUND
    }

    fn holds_of_strings(&self, operator: Operator, left: &AnyObject, right: &AnyObject) -> bool {
        match (
            operator,
            left.as_kind::<NSString>().zip(right.as_kind::<NSString>()),
        ) {
            (Operator::BeginsWith, Some((string, part))) => {
                self.finds(string, part, NSStringCompareOptions::ANCHORED)
            }
            (Operator::EndsWith, Some((string, part))) => self.finds(
                string,
                part,
                NSStringCompareOptions::ANCHORED | NSStringCompareOptions::BACKWARDS,
            ),
            (Operator::Like, Some((string, pattern))) => self
                .folded(string, self.options)
                .with_text(|text| is_like(text, &self.folded(pattern, self.options).text())),
            (_, Some((string, pattern))) => self.matches(string, pattern),
            (Operator::Like | Operator::Matches, None) => {
                let culprit = if left.isKindOfClass(NSString::CLASS) {
                    right
                } else {
                    left
                };
                raise!(
                    NSInvalidArgumentException,
                    "Can't do regex matching on object {culprit}."
                )
            }
            (_, None) => raise!(
                NSInvalidArgumentException,
                "Can't do a substring operation with something that isn't a string (lhs = {left} rhs = {right})"
            ),
        }
    }

    fn folded(&self, string: &NSString, options: NSStringCompareOptions) -> Retained<NSString> {
        match options - NSStringCompareOptions::LITERAL {
            options if options.is_empty() => string.retained(),
            options => string.stringByFoldingWithOptions_locale(options, self.locale().as_deref()),
        }
    }

    fn matches(&self, string: &NSString, pattern: &NSString) -> bool {
        // Folding a pattern's case would turn `\D` into `\d`, so ICU sees to case.
        let [text, units] = [string, pattern].map(|it| {
            self.folded(it, self.options - NSStringCompareOptions::CASE_INSENSITIVE)
                .utf16()
                .into_owned()
        });
        let ignores_case = self
            .options
            .contains(NSStringCompareOptions::CASE_INSENSITIVE);
        let outcome = self
            .compile(units, ignores_case)
            .and_then(|compiled| compiled.1.matcher(&text)?.matches());
        outcome.unwrap_or_else(|error| {
            raise!(
                NSInternalInconsistencyException,
                "Can't do regex matching, reason: Can't open pattern {error} (string {}, pattern {}, case {}, canon 0)",
                string.text(),
                pattern.text(),
                u8::from(ignores_case)
            )
        })
    }

    fn compile(&self, pattern: Vec<u16>, ignores_case: bool) -> objrun_icu::Result<Compiled> {
        if let Some(compiled) = self.compiled.get().filter(|compiled| compiled.0 == pattern) {
            return Ok(compiled);
        }
        let flags = Regex::DOT_MATCHES_ALL
            | Regex::MULTILINE
            | if ignores_case {
                Regex::CASE_INSENSITIVE
            } else {
                0
            };
        let nothing: Vec<u16> = "(?:)".encode_utf16().collect();
        let regex = Regex::new(
            if pattern.is_empty() {
                &nothing
            } else {
                &pattern
            },
            flags,
        )?;
        let compiled = Arc::new((pattern, regex));
        self.compiled.set(Some(compiled.clone()));
        Ok(compiled)
    }
}

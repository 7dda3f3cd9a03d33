//! In an archive, a comparison's operator is an object, of a class for its kind.

use objrun_formats::predicate::Operator;

use super::comparing::Test;
use super::comparison_predicate::Relation;
use crate::prelude::*;

#[class(NSObject, NSSecureCoding, name = "NSPredicateOperator")]
pub(super) struct PredicateOperator {
    relation: Cell<Option<Relation>>,
}

macro_rules! kinds {
    ($($class:ident),*) => {$(
        #[class(PredicateOperator)]
        struct $class;
    )*};
}

kinds!(
    NSComparisonPredicateOperator,
    NSEqualityPredicateOperator,
    NSMatchingPredicateOperator,
    NSLikePredicateOperator,
    NSSubstringPredicateOperator,
    NSInPredicateOperator,
    NSBetweenPredicateOperator,
    NSCustomPredicateOperator
);

impl PredicateOperator {
    pub fn of(relation: Relation) -> Retained<Self> {
        let class = match relation.test {
            Test::Operator(Operator::Equal | Operator::NotEqual) => {
                NSEqualityPredicateOperator::CLASS
            }
            Test::Operator(Operator::Matches) => NSMatchingPredicateOperator::CLASS,
            Test::Operator(Operator::Like) => NSLikePredicateOperator::CLASS,
            Test::Operator(Operator::BeginsWith | Operator::EndsWith) => {
                NSSubstringPredicateOperator::CLASS
            }
            Test::Operator(Operator::In | Operator::Contains) => NSInPredicateOperator::CLASS,
            Test::Operator(Operator::Between) => NSBetweenPredicateOperator::CLASS,
            Test::Operator(_) => NSComparisonPredicateOperator::CLASS,
            Test::Selector(_) => NSCustomPredicateOperator::CLASS,
        };
        let operator = class.create_instance::<Self>();
        operator.ivars().relation.set(Some(relation));
        operator
    }

    pub fn relation(&self) -> Option<Relation> {
        self.ivars().relation.get()
    }

    fn options_key(&self) -> &'static NSString {
        let has_options = [
            NSEqualityPredicateOperator::CLASS,
            NSComparisonPredicateOperator::CLASS,
        ]
        .contains(&self.class());
        if has_options {
            ns!("NSOptions")
        } else {
            ns!("NSFlags")
        }
    }
}

#[methods]
impl PredicateOperator {
    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        let Some(relation) = self.relation() else {
            return;
        };
        let put = |value: usize, key| coder.encodeInteger_forKey(value as isize, key);
        put(relation.operator_type().0, ns!("NSOperatorType"));
        put(relation.modifier.0, ns!("NSModifier"));
        put(relation.options.bits(), self.options_key());
        match relation.test {
            Test::Selector(selector) => {
                coder.encodeObject_forKey(Some(&string!("{selector}")), ns!("NSSelectorName"))
            }
            Test::Operator(operator) => match operator {
                Operator::Equal | Operator::NotEqual => {
                    coder.encodeBool_forKey(operator == Operator::NotEqual, ns!("NSNegate"))
                }
                Operator::BeginsWith | Operator::EndsWith => {
                    put((operator == Operator::EndsWith).into(), ns!("NSPosition"))
                }
                Operator::Less
                | Operator::LessOrEqual
                | Operator::Greater
                | Operator::GreaterOrEqual => put(operator as usize, ns!("NSVariant")),
                _ => {}
            },
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let get = |key| coder.decodeIntegerForKey(key) as usize;
        let test = match NSPredicateOperatorType(get(ns!("NSOperatorType"))) {
            NSPredicateOperatorType::CUSTOM_SELECTOR => {
                NSSelectorFromString(coder.object(ns!("NSSelectorName")).as_deref())
                    .map(Test::Selector)
            }
            other => Test::of_type(other),
        };
        self.ivars().relation.set(Some(Relation {
            test: test.or_else(|| coder.fail("A predicate's operator is of an unknown type"))?,
            modifier: NSComparisonPredicateModifier(get(ns!("NSModifier"))),
            options: NSComparisonPredicateOptions::from_bits_retain(get(self.options_key())),
        }));
        Some(self.retained())
    }
}

//! NSComparisonPredicate.

use std::sync::OnceLock;

use objrun_formats::predicate::{OPERATORS, OPTION_LETTERS};

use super::comparing::{Comparer, Test};
use super::predicate_operator::PredicateOperator;
use crate::prelude::*;

enumeration! {
    pub struct NSComparisonPredicateModifier: usize {
        const DIRECT = 0;
        const ALL = 1;
        const ANY = 2;
    }
}

enumeration! {
    /// The others are the values of `objrun_formats::predicate::Operator`.
    pub struct NSPredicateOperatorType: usize {
        const CUSTOM_SELECTOR = 11;
    }
}

options! {
    pub struct NSComparisonPredicateOptions: usize {
        const CASE_INSENSITIVE = 1;
        const DIACRITIC_INSENSITIVE = 2;
        const NORMALIZED = 4;
        const LOCALE_SENSITIVE = 8;
    }
}

/// All of a comparison but its operands.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Relation {
    pub modifier: NSComparisonPredicateModifier,
    pub test: Test,
    pub options: NSComparisonPredicateOptions,
}

impl Relation {
    pub fn operator_type(self) -> NSPredicateOperatorType {
        match self.test {
            Test::Operator(operator) => NSPredicateOperatorType(operator as usize),
            Test::Selector(_) => NSPredicateOperatorType::CUSTOM_SELECTOR,
        }
    }
}

struct Parts {
    left: Retained<NSExpression>,
    right: Retained<NSExpression>,
    relation: Relation,
    comparer: Comparer,
}

#[class(NSPredicate)]
pub struct NSComparisonPredicate {
    parts: OnceLock<Parts>,
}

impl NSComparisonPredicate {
    pub(super) fn has_parts(&self) -> bool {
        self.ivars().parts.get().is_some()
    }

    fn parts(&self) -> &Parts {
        (self.ivars().parts.get()).unwrap_or_else(|| {
            raise!(
                NSInvalidArgumentException,
                "A comparison predicate has no expressions"
            )
        })
    }

    pub(super) fn init_relating(
        &self,
        left: &NSExpression,
        relation: Relation,
        right: &NSExpression,
    ) -> Retained<Self> {
        let comparer = Comparer::new(relation.test, relation.options);
        _ = self.ivars().parts.set(Parts {
            left: left.retained(),
            right: right.retained(),
            relation,
            comparer,
        });
        self.retained()
    }
}

#[methods]
impl NSComparisonPredicate {
    fn predicateWithLeftExpression_rightExpression_modifier_type_options(
        class: Class,
        left: &NSExpression,
        right: &NSExpression,
        modifier: NSComparisonPredicateModifier,
        r#type: NSPredicateOperatorType,
        options: NSComparisonPredicateOptions,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithLeftExpression_rightExpression_modifier_type_options(
                left, right, modifier, r#type, options,
            )
    }

    fn predicateWithLeftExpression_rightExpression_customSelector(
        class: Class,
        left: &NSExpression,
        right: &NSExpression,
        selector: Sel,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithLeftExpression_rightExpression_customSelector(left, right, selector)
    }

    pub fn initWithLeftExpression_rightExpression_modifier_type_options(
        &self,
        left: &NSExpression,
        right: &NSExpression,
        modifier: NSComparisonPredicateModifier,
        r#type: NSPredicateOperatorType,
        options: NSComparisonPredicateOptions,
    ) -> Retained<Self> {
        let Some(test) = Test::of_type(r#type) else {
            raise!(
                NSInvalidArgumentException,
                "Unknown predicate operator type: {}",
                r#type.0
            );
        };
        self.init_relating(
            left,
            Relation {
                modifier,
                test,
                options,
            },
            right,
        )
    }

    pub fn initWithLeftExpression_rightExpression_customSelector(
        &self,
        left: &NSExpression,
        right: &NSExpression,
        selector: Sel,
    ) -> Retained<Self> {
        self.init_relating(
            left,
            Relation {
                modifier: Default::default(),
                test: Test::Selector(selector),
                options: Default::default(),
            },
            right,
        )
    }

    fn leftExpression(&self) -> &NSExpression {
        &self.parts().left
    }

    fn rightExpression(&self) -> &NSExpression {
        &self.parts().right
    }

    fn predicateOperatorType(&self) -> NSPredicateOperatorType {
        self.parts().relation.operator_type()
    }

    fn comparisonPredicateModifier(&self) -> NSComparisonPredicateModifier {
        self.parts().relation.modifier
    }

    fn options(&self) -> NSComparisonPredicateOptions {
        self.parts().relation.options
    }

    fn customSelector(&self) -> Option<Sel> {
        match self.parts().relation.test {
            Test::Selector(selector) => Some(selector),
            Test::Operator(_) => None,
        }
    }

    fn evaluateWithObject_substitutionVariables(
        &self,
        object: Option<&AnyObject>,
        bindings: Option<&NSDictionary>,
    ) -> bool {
        self.permission().check("predicate");
        let Parts {
            left,
            right,
            relation,
            comparer,
        } = self.parts();
        let (left, right) = (left.value(object, bindings), right.value(object, bindings));
        if relation.modifier == NSComparisonPredicateModifier::DIRECT {
            return comparer.holds(left.as_deref(), right.as_deref());
        }
        let left = left.filter(|left| !left.is(&NSNull::null()));
        if left
            .as_deref()
            .is_some_and(|left| !super::functions::is_list(left))
        {
            raise!(
                NSInvalidArgumentException,
                "The left hand side for an ALL or ANY operator must be either an NSArray or an NSSet."
            );
        }
        let mut members = left.iter().flat_map(|left| objects_in(left));
        let holds = |member: Id| comparer.holds(Some(&member), right.as_deref());
        match relation.modifier {
            NSComparisonPredicateModifier::ALL => members.all(holds),
            _ => members.any(holds),
        }
    }

    fn predicateFormat(&self) -> Retained<NSString> {
        let Parts {
            left,
            right,
            relation,
            ..
        } = self.parts();
        let modifier = match relation.modifier {
            NSComparisonPredicateModifier::ALL => "ALL ",
            NSComparisonPredicateModifier::ANY => "ANY ",
            _ => "",
        };
        let operator: String = match relation.test {
            Test::Operator(operator) => OPERATORS
                .iter()
                .filter(|known| known.1 == operator)
                .take(1)
                .map(|known| known.0)
                .collect(),
            Test::Selector(selector) => selector.to_string(),
        };
        let is_set = |&(bit, _): &(usize, char)| relation.options.bits() >> bit & 1 == 1;
        let letters: String = OPTION_LETTERS
            .char_indices()
            .filter(is_set)
            .map(|(_, letter)| letter)
            .collect();
        match &*letters {
            "" => string!("{modifier}{left} {operator} {right}"),
            _ => string!("{modifier}{left} {operator}[{letters}] {right}"),
        }
    }

    fn predicateWithSubstitutionVariables(&self, variables: &NSDictionary) -> Retained<Self> {
        self.permission().check("predicate");
        let Parts {
            left,
            right,
            relation,
            ..
        } = self.parts();
        (self.class().alloc::<Self>()).init_relating(
            &left.substituting(variables),
            *relation,
            &right.substituting(variables),
        )
    }

    fn allowEvaluation(&self) {
        self.permission().grant();
        self.parts().left.allowEvaluation();
        self.parts().right.allowEvaluation();
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        other
            .and_then(AnyObject::downcast::<Self>)
            .is_some_and(|other| {
                let (own, other) = (self.parts(), other.parts());
                own.relation == other.relation
                    && own.left.isEqual(Some(&other.left))
                    && own.right.isEqual(Some(&other.right))
            })
    }

    fn hash(&self) -> usize {
        self.parts().left.hash().rotate_left(5) ^ self.parts().right.hash()
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        let Parts {
            left,
            right,
            relation,
            ..
        } = self.parts();
        coder.encodeObject_forKey(Some(left), ns!("NSLeftExpression"));
        coder.encodeObject_forKey(Some(right), ns!("NSRightExpression"));
        coder.encodeObject_forKey(
            Some(&PredicateOperator::of(*relation)),
            ns!("NSPredicateOperator"),
        );
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let left = NSExpression::decode_part(coder, ns!("NSLeftExpression"))?;
        let right = NSExpression::decode_part(coder, ns!("NSRightExpression"))?;
        let relation = coder
            .required::<PredicateOperator>(ns!("NSPredicateOperator"))?
            .relation()?;
        self.permission().follow(coder);
        Some(self.init_relating(&left, relation, &right))
    }
}

//! From a format and its arguments to objects.

use std::ffi::{CStr, c_char};

use objrun_formats::predicate::{
    self as syntax, Argument, Expression, Key, Predicate, Quantifier, Verb,
};

use super::comparing::Test;
use super::comparison_predicate::Relation;
use super::expression::Node;
use crate::objects::runtime::selector;
use crate::prelude::*;

pub(super) enum Arguments<'a> {
    List(&'a mut VaList),
    Array(Option<&'a NSArray>),
}

pub(super) fn predicate(format: &NSString, arguments: Arguments) -> Retained<NSPredicate> {
    let (tree, kinds) =
        syntax::parse_predicate(&format.text()).unwrap_or_else(|| refuse(&format.text()));
    Maker::new(arguments, &kinds).predicate(&tree)
}

pub(super) fn expression(format: &NSString, arguments: Arguments) -> Retained<NSExpression> {
    // Apple parses an expression as the left side of a comparison, and its complaint shows that.
    let (tree, kinds) = syntax::parse_expression(&format.text())
        .unwrap_or_else(|| refuse(&(format.text() + " == 1")));
    Maker::new(arguments, &kinds).expression(&tree)
}

fn refuse(format: &str) -> ! {
    raise!(
        NSInvalidArgumentException,
        "Unable to parse the format string \"{format}\""
    )
}

fn next_argument(list: &mut VaList, kind: Argument) -> Option<Id> {
    let address = |list: &mut VaList| std::ptr::with_exposed_provenance::<u8>(list.word() as usize);
    Some(match kind {
        // SAFETY: the format says that it is an object.
        Argument::Object => unsafe { address(list).cast::<AnyObject>().as_ref() }?.to_id(),
        Argument::CString => {
            // SAFETY: the format says that it is a C string.
            let text = unsafe { CStr::from_ptr(address(list).cast::<c_char>().as_ref()?) };
            NSString::of(&text.to_string_lossy()).cast()
        }
        Argument::Double => NSNumber::of(f64::from_bits(list.double())).cast(),
        Argument::Integer {
            is_signed: true,
            is_long: false,
        } => NSNumber::of(list.word() as i32).cast(),
        Argument::Integer {
            is_signed: true,
            is_long: true,
        } => NSNumber::of(list.word() as i64).cast(),
        Argument::Integer {
            is_signed: false,
            is_long: false,
        } => NSNumber::of(list.word() as u32).cast(),
        Argument::Integer {
            is_signed: false,
            is_long: true,
        } => NSNumber::of(list.word()).cast(),
    })
}

struct Maker {
    arguments: Vec<Option<Id>>,
}

impl Maker {
    fn new(arguments: Arguments, kinds: &[Argument]) -> Self {
        let arguments: Vec<_> = match arguments {
            Arguments::List(list) => kinds
                .iter()
                .map(|&kind| next_argument(list, kind))
                .collect(),
            Arguments::Array(array) => array
                .into_iter()
                .flat_map(NSArray::iter)
                .map(Some)
                .collect(),
        };
        if arguments.len() < kinds.len() {
            raise!(
                NSInvalidArgumentException,
                "Insufficient arguments for conversion characters specified in format string."
            );
        }
        Self { arguments }
    }

    fn predicate(&self, tree: &Predicate) -> Retained<NSPredicate> {
        let (r#type, members) = match tree {
            Predicate::Constant(value) => return NSPredicate::predicateWithValue(*value),
            Predicate::Comparison(comparison) => return self.comparison(comparison).cast(),
            Predicate::Not(member) => (
                NSCompoundPredicateType::NOT,
                std::slice::from_ref(&**member),
            ),
            Predicate::And(members) => (NSCompoundPredicateType::AND, &members[..]),
            Predicate::Or(members) => (NSCompoundPredicateType::OR, &members[..]),
        };
        let members = NSArray::of(members.iter().map(|member| self.predicate(member).cast()));
        NSCompoundPredicate::alloc()
            .initWithType_subpredicates(r#type, Some(&members))
            .cast()
    }

    fn comparison(&self, tree: &syntax::Comparison) -> Retained<NSComparisonPredicate> {
        let relation = Relation {
            modifier: match tree.quantifier {
                None => NSComparisonPredicateModifier::DIRECT,
                Some(Quantifier::All) => NSComparisonPredicateModifier::ALL,
                Some(Quantifier::Any) => NSComparisonPredicateModifier::ANY,
            },
            test: match &tree.verb {
                Verb::Operator(operator) => Test::Operator(*operator),
                Verb::Selector(name) => Test::Selector(selector(name)),
            },
            options: NSComparisonPredicateOptions::from_bits_retain(tree.options),
        };
        NSComparisonPredicate::alloc().init_relating(
            &self.expression(&tree.left),
            relation,
            &self.expression(&tree.right),
        )
    }

    fn expressions(&self, trees: &[Expression]) -> Retained<NSArray> {
        NSArray::of(trees.iter().map(|tree| self.expression(tree).cast()))
    }

    fn expression(&self, tree: &Expression) -> Retained<NSExpression> {
        let number = |number: Retained<NSNumber>| Node::Constant(Some(number.cast()));
        let pair = |pair: &[Expression; 2]| pair.each_ref().map(|tree| self.expression(tree));
        NSExpression::of(match tree {
            Expression::Nil => Node::Constant(None),
            Expression::Bool(value) => number(NSNumber::of(*value)),
            Expression::Integer(value) => {
                number(match (i64::try_from(*value), u64::try_from(*value)) {
                    (Ok(signed), _) => NSNumber::of(signed),
                    (_, Ok(unsigned)) => NSNumber::of(unsigned),
                    _ => NSNumber::of(*value as f64),
                })
            }
            Expression::Real(value) => number(NSNumber::of(*value)),
            Expression::Text(units) => Node::Constant(Some(NSString::from_utf16(units).cast())),
            Expression::Argument(place) => {
                return NSExpression::standing_for(self.arguments[*place].as_deref());
            }
            Expression::EvaluatedObject => Node::EvaluatedObject,
            Expression::AnyKey => Node::AnyKey,
            Expression::Symbol(name) => Node::Symbol(NSString::of(name)),
            Expression::Variable(name) => Node::Variable(NSString::of(name)),
            Expression::Assignment(name, value) => {
                Node::Assignment(NSString::of(name), self.expression(value))
            }
            Expression::KeyPath(base, keys) => {
                Node::KeyPath(self.expression(base), self.path(keys))
            }
            Expression::Aggregate(members) => Node::Aggregate(self.expressions(members).cast()),
            Expression::Function(name, arguments) => {
                Node::function(name, self.expressions(arguments)).unwrap_or_else(|| {
                    raise!(
                        NSInvalidArgumentException,
                        "Unable to parse function name '{name}' into supported selector ({name}) "
                    )
                })
            }
            Expression::Message(parts) => {
                let name = self.expression(&parts[1]).value(None, None);
                let name = self.string(name.as_deref(), "The selector of a FUNCTION");
                Node::message(
                    self.expression(&parts[0]),
                    &name,
                    self.expressions(&parts[2..]),
                )
            }
            Expression::SetOperation(which, operands) => Node::SetOperation(*which, pair(operands)),
            Expression::Subquery(collection, variable, test) => Node::Subquery(
                self.expression(collection),
                NSString::of(variable),
                self.predicate(test),
            ),
            Expression::Conditional(test, branches) => {
                Node::Conditional(self.predicate(test), pair(branches))
            }
        })
    }

    fn string(&self, object: Option<&AnyObject>, what: &str) -> Retained<NSString> {
        let string = object.and_then(AnyObject::as_kind::<NSString>);
        string.map_or_else(
            || raise!(NSInvalidArgumentException, "{what} must be a string"),
            NSString::retained,
        )
    }

    fn path(&self, keys: &[Key]) -> Retained<NSString> {
        let names = keys.iter().map(|key| match key {
            Key::Name(name) => name.clone(),
            Key::Argument(place) => self
                .string(self.arguments[*place].as_deref(), "The argument for %K")
                .text()
                .into_owned(),
        });
        NSString::of(&names.collect::<Vec<_>>().join("."))
    }
}

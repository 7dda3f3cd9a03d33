//! An expression's text, which is its description.

use objrun_formats::predicate::{INFIX_FUNCTIONS, SET_OPERATORS, is_reserved};

use super::Node;
use crate::predicates::functions::is_list;
use crate::prelude::*;

#[methods]
impl NSExpression {
    #[calls_super]
    fn description(&self) -> Retained<NSString> {
        self.node().map_or_else(
            || self.super_description(),
            |node| NSString::of(&format(node)),
        )
    }
}

fn format(node: &Node) -> String {
    match node {
        Node::Constant(value) => value.as_deref().map_or_else(|| "nil".into(), constant),
        Node::EvaluatedObject => "SELF".into(),
        Node::AnyKey => "ANYKEY".into(),
        Node::Symbol(name) => name.text().into(),
        Node::Variable(name) => format!("${name}"),
        Node::Assignment(name, part) => format!("${name} := {part}"),
        Node::KeyPathSpecifier(path) => key_path(path),
        Node::KeyPath(base, path) if base.is_self() => key_path(path),
        Node::KeyPath(base, path) => format!("{}.{}", operand(base), key_path(path)),
        Node::Aggregate(members) => constant(members),
        Node::Function(function, arguments) => call(function.name, arguments),
        Node::Message(receiver, selector, arguments) if arguments.count() == 0 => {
            format!("FUNCTION({receiver}, \"{selector}\")")
        }
        Node::Message(receiver, selector, arguments) => {
            format!("FUNCTION({receiver}, \"{selector}\" , {})", list(arguments))
        }
        Node::SetOperation(which, [left, right]) => format!(
            "{} {} {}",
            operand(left),
            SET_OPERATORS[*which],
            operand(right)
        ),
        Node::Subquery(collection, variable, test) => {
            format!("SUBQUERY({collection}, ${variable}, {test})")
        }
        Node::Conditional(test, [yes, no]) => format!("TERNARY({test}, {yes}, {no})"),
        Node::Block(block, arguments) if arguments.count() == 0 => {
            format!("BLOCK({:p})", block.as_any())
        }
        Node::Block(block, arguments) => {
            format!("BLOCK({:p}, {})", block.as_any(), list(arguments))
        }
    }
}

fn constant(value: &AnyObject) -> String {
    if let Some(string) = value.as_kind::<NSString>() {
        format!(
            "\"{}\"",
            string.text().replace('\\', "\\\\").replace('"', "\\\"")
        )
    } else if let Some(date) = value.as_kind::<NSDate>() {
        format!("CAST({:.6}, \"NSDate\")", date.seconds())
    } else if is_list(value) {
        format!("{{{}}}", list(value))
    } else {
        value.to_string()
    }
}

fn list(members: &AnyObject) -> String {
    objects_in(members)
        .map(|member| constant(&member))
        .collect::<Vec<_>>()
        .join(", ")
}

fn key_path(path: &NSString) -> String {
    let escaped = |key: &str| {
        if is_reserved(key) {
            format!("#{key}")
        } else {
            key.into()
        }
    };
    path.text()
        .split('.')
        .map(escaped)
        .collect::<Vec<_>>()
        .join(".")
}

fn infix_mark(name: &str) -> Option<&'static str> {
    Some(INFIX_FUNCTIONS.iter().find(|infix| infix.1 == name)?.0)
}

/// In parentheses, if it has an operator of its own.
fn operand(part: &AnyObject) -> String {
    match part.cast::<NSExpression>().node() {
        Some(Node::Function(function, _)) if infix_mark(function.name).is_some() => {
            format!("({part})")
        }
        Some(Node::SetOperation(..) | Node::Assignment(..)) => format!("({part})"),
        _ => constant(part),
    }
}

fn call(name: &str, arguments: &NSArray) -> String {
    match (
        name,
        infix_mark(name),
        &arguments.iter().collect::<Vec<_>>()[..],
    ) {
        (_, Some(mark), [left, right]) => format!("{} {mark} {}", operand(left), operand(right)),
        ("chs:", _, [value]) => format!("-{}", operand(value)),
        ("objectFrom:withIndex:", _, [collection, index]) => {
            format!("{}[{index}]", operand(collection))
        }
        ("castObject:toType:", ..) => format!("CAST({})", list(arguments)),
        _ => format!("{name}({})", list(arguments)),
    }
}

//! An expression in a keyed archive.

use super::{Node, Part};
use crate::predicates::functions::Utilities;
use crate::prelude::*;

/// What a securely decoded constant may be.
fn constant_classes() -> Vec<Class> {
    let more = [
        NSSet::CLASS,
        NSOrderedSet::CLASS,
        NSNull::CLASS,
        NSValue::CLASS,
        NSURL::CLASS,
        NSUUID::CLASS,
        NSExpression::CLASS,
    ];
    [&property_list_classes()[..], &more].concat()
}

fn malformed<T>(coder: &NSCoder) -> Option<T> {
    coder.fail("An expression is malformed")
}

impl NSExpression {
    /// One that is still being decoded is refused, so an archive cannot make one contain itself.
    pub(in crate::predicates) fn decode_part(coder: &NSCoder, key: &NSString) -> Option<Part> {
        Some(coder.required::<Self>(key)?)
            .filter(|part| is_complete(part))
            .or_else(|| malformed(coder))
    }
}

fn is_complete(part: &AnyObject) -> bool {
    part.downcast::<NSExpression>()
        .is_none_or(|part| part.node().is_some() || !super::KINDS.contains(&part.real_class()))
}

fn decode_list(coder: &NSCoder, key: &NSString) -> Option<Retained<NSArray>> {
    let list = coder.object_among::<AnyObject>(&constant_classes(), key);
    let members = list.map_or(Some(Vec::new()), |list| {
        crate::predicates::functions::members_of(&list)
    });
    members
        .filter(|members| members.iter().all(|member| is_complete(member)))
        .map(NSArray::of)
        .or_else(|| malformed(coder))
}

fn decode_test(coder: &NSCoder) -> Option<Retained<NSPredicate>> {
    Some(coder.required::<NSPredicate>(ns!("NSPredicate"))?)
        .filter(|test| test.is_complete())
        .or_else(|| malformed(coder))
}

fn decode_constant(coder: &NSCoder) -> Option<Node> {
    let Some(name) = coder.object::<NSString>(ns!("NSConstantValueClassName")) else {
        return Some(Node::Constant(
            coder.object_among(&constant_classes(), ns!("NSConstantValue")),
        ));
    };
    let class = NSClassFromString(Some(&name))
        .filter(|&class| class == Utilities::CLASS || !coder.requiresSecureCoding());
    class
        .map(|class| Node::Constant(Some(class.to_id())))
        .or_else(|| malformed(coder))
}

fn decode(coder: &NSCoder, r#type: NSExpressionType) -> Option<Node> {
    let part = |key| NSExpression::decode_part(coder, key);
    let string = |key| {
        coder
            .required::<NSString>(key)
            .map(|string| string.copy().cast::<NSString>())
    };
    let variable = |key| {
        if let Some(Node::Variable(name)) = part(key)?.node() {
            Some(name.clone())
        } else {
            malformed(coder)
        }
    };
    Some(match r#type {
        NSExpressionType::CONSTANT_VALUE => decode_constant(coder)?,
        NSExpressionType::EVALUATED_OBJECT => Node::EvaluatedObject,
        NSExpressionType::ANY_KEY => Node::AnyKey,
        NSExpressionType::SYMBOL => Node::Symbol(string(ns!("NSToken"))?),
        NSExpressionType::VARIABLE => Node::Variable(string(ns!("NSVariable"))?),
        NSExpressionType::ASSIGNMENT => Node::Assignment(
            variable(ns!("NSAssignmentVariable"))?,
            part(ns!("NSSubexpression"))?,
        ),
        NSExpressionType::KEY_PATH_SPECIFIER => Node::KeyPathSpecifier(string(ns!("NSKeyPath"))?),
        NSExpressionType::AGGREGATE => {
            Node::Aggregate(decode_list(coder, ns!("NSCollection"))?.cast())
        }
        NSExpressionType::KEY_PATH | NSExpressionType::FUNCTION => Node::message(
            part(ns!("NSOperand"))?,
            &*string(ns!("NSSelectorName"))?,
            decode_list(coder, ns!("NSArguments"))?,
        ),
        NSExpressionType::UNION_SET
        | NSExpressionType::INTERSECT_SET
        | NSExpressionType::MINUS_SET => Node::SetOperation(
            r#type.0 - NSExpressionType::UNION_SET.0,
            [
                part(ns!("NSLeftExpression"))?,
                part(ns!("NSRightExpression"))?,
            ],
        ),
        NSExpressionType::SUBQUERY => Node::Subquery(
            part(ns!("NSExpression"))?,
            variable(ns!("NSVariable"))?,
            decode_test(coder)?,
        ),
        NSExpressionType::CONDITIONAL => Node::Conditional(
            decode_test(coder)?,
            [
                part(ns!("NSTrueExpression"))?,
                part(ns!("NSFalseExpression"))?,
            ],
        ),
        _ => return malformed(coder),
    })
}

fn encode(node: &Node, coder: &NSCoder) {
    let put = |object: &AnyObject, key| coder.encodeObject_forKey(Some(object), key);
    let variable = |name: &Retained<NSString>| NSExpression::of(Node::Variable(name.clone()));
    match node {
        Node::Constant(value) => match value.as_deref().and_then(AnyObject::as_class) {
            Some(class) => put(&string!("{class}"), ns!("NSConstantValueClassName")),
            None => coder.encodeObject_forKey(value.as_deref(), ns!("NSConstantValue")),
        },
        Node::EvaluatedObject | Node::AnyKey => {}
        Node::Symbol(name) => put(name, ns!("NSToken")),
        Node::Variable(name) => put(name, ns!("NSVariable")),
        Node::Assignment(name, part) => {
            put(&variable(name), ns!("NSAssignmentVariable"));
            put(part, ns!("NSSubexpression"));
        }
        Node::KeyPathSpecifier(path) => put(path, ns!("NSKeyPath")),
        Node::Aggregate(members) => put(members, ns!("NSCollection")),
        Node::KeyPath(..) | Node::Function(..) | Node::Message(..) => {
            if let Some((receiver, name, arguments)) = node.as_message() {
                put(&name, ns!("NSSelectorName"));
                put(&receiver, ns!("NSOperand"));
                put(&arguments, ns!("NSArguments"));
            }
        }
        Node::SetOperation(_, [left, right]) => {
            put(left, ns!("NSLeftExpression"));
            put(right, ns!("NSRightExpression"));
        }
        Node::Subquery(collection, name, test) => {
            put(collection, ns!("NSExpression"));
            put(&variable(name), ns!("NSVariable"));
            put(test, ns!("NSPredicate"));
        }
        Node::Conditional(test, [yes, no]) => {
            put(test, ns!("NSPredicate"));
            put(yes, ns!("NSTrueExpression"));
            put(no, ns!("NSFalseExpression"));
        }
        Node::Block(..) => raise!(
            NSInvalidArgumentException,
            "Block expressions cannot be encoded or decoded."
        ),
    }
}

#[methods]
impl NSExpression {
    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        coder.encodeInteger_forKey(self.expressionType().0 as isize, ns!("NSExpressionType"));
        self.node().inspect(|node| encode(node, coder));
    }

    /// A program's subclass decodes the rest itself.
    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let r#type = NSExpressionType(coder.decodeIntegerForKey(ns!("NSExpressionType")) as usize);
        self.ivars().expressionType.set(r#type);
        self.ivars().permission.follow(coder);
        match super::KINDS.contains(&self.real_class()) {
            true => Some(self.init_with(decode(coder, r#type)?)),
            false => Some(self.retained()),
        }
    }
}

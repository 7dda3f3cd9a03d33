//! NSExpression. Each of Foundation's own holds a [`Node`], and is of the class that Apple has for that kind.

mod coding;
mod evaluation;
mod format;

use std::sync::OnceLock;

use super::from_format::{self, Arguments};
use super::functions::{Function, Utilities};
use super::predicate::Permission;
use crate::prelude::*;

enumeration! {
    pub struct NSExpressionType: usize {
        const CONSTANT_VALUE = 0;
        const EVALUATED_OBJECT = 1;
        const VARIABLE = 2;
        const KEY_PATH = 3;
        const FUNCTION = 4;
        const UNION_SET = 5;
        const INTERSECT_SET = 6;
        const MINUS_SET = 7;
        const KEY_PATH_SPECIFIER = 10;
        const SYMBOL = 11;
        const ASSIGNMENT = 12;
        const SUBQUERY = 13;
        const AGGREGATE = 14;
        const ANY_KEY = 15;
        const BLOCK = 19;
        const CONDITIONAL = 20;
    }
}

#[block]
pub type ExpressionBlock = fn(Option<&AnyObject>, &NSArray, Option<&NSDictionary>) -> Option<Id>;

type Part = Retained<NSExpression>;

pub(super) enum Node {
    Constant(Option<Id>),
    EvaluatedObject,
    AnyKey,
    /// `FIRST`, `LAST` or `SIZE`.
    Symbol(Retained<NSString>),
    Variable(Retained<NSString>),
    Assignment(Retained<NSString>, Part),
    KeyPath(Part, Retained<NSString>),
    /// A key path as the argument of the message that Apple takes it for.
    KeyPathSpecifier(Retained<NSString>),
    /// Its members are expressions, or values that stand for themselves.
    Aggregate(Id),
    Function(Function, Retained<NSArray>),
    Message(Part, Sel, Retained<NSArray>),
    /// By its place in `SET_OPERATORS`.
    SetOperation(usize, [Part; 2]),
    Subquery(Part, Retained<NSString>, Retained<NSPredicate>),
    Conditional(Retained<NSPredicate>, [Part; 2]),
    Block(Retained<ExpressionBlock>, Retained<NSArray>),
}

#[class(NSObject, NSSecureCoding, NSCopying)]
pub struct NSExpression {
    #[property(readonly)]
    expressionType: Property<NSExpressionType>,
    node: OnceLock<Node>,
    permission: Permission,
}

macro_rules! kinds {
    ($($class:ident),*) => {
        $(
            #[class(NSExpression)]
            struct $class;
        )*
        static KINDS: &[Class] = &[$($class::CLASS),*];
    };
}

kinds!(
    NSConstantValueExpression,
    NSSelfExpression,
    NSAnyKeyExpression,
    NSSymbolicExpression,
    NSVariableExpression,
    NSVariableAssignmentExpression,
    NSKeyPathExpression,
    NSKeyPathSpecifierExpression,
    NSAggregateExpression,
    NSFunctionExpression,
    NSSetExpression,
    NSSubqueryExpression,
    NSTernaryExpression,
    NSBlockExpression
);

fn copy_of(array: Option<&NSArray>) -> Retained<NSArray> {
    NSArray::of(array.into_iter().flat_map(NSArray::iter))
}

impl Node {
    /// `None` unless Foundation has such a function, with so many arguments.
    pub fn function(name: &str, arguments: Retained<NSArray>) -> Option<Self> {
        let function =
            Function::named(name).filter(|_| name.matches(':').count() == arguments.count())?;
        Some(Self::Function(function, arguments))
    }

    pub fn message(receiver: Part, name: &NSString, arguments: Retained<NSArray>) -> Self {
        let first = arguments.firstObject();
        match (
            receiver.node(),
            first
                .as_ref()
                .and_then(|first| first.downcast::<NSExpression>()?.node()),
        ) {
            (_, Some(Self::KeyPathSpecifier(path))) => {
                return Self::KeyPath(receiver, path.clone());
            }
            (Some(Self::Constant(Some(value))), _) if value.is(&Utilities::CLASS) => {
                if let Some(function) = Self::function(&name.text(), arguments.clone()) {
                    return function;
                }
            }
            _ => {}
        }
        let selector = NSSelectorFromString(Some(name)).unwrap_or(sel!(c""));
        Self::Message(receiver, selector, arguments)
    }

    fn kind(&self) -> (NSExpressionType, Class) {
        match self {
            Self::Constant(_) => (
                NSExpressionType::CONSTANT_VALUE,
                NSConstantValueExpression::CLASS,
            ),
            Self::EvaluatedObject => (NSExpressionType::EVALUATED_OBJECT, NSSelfExpression::CLASS),
            Self::AnyKey => (NSExpressionType::ANY_KEY, NSAnyKeyExpression::CLASS),
            Self::Symbol(_) => (NSExpressionType::SYMBOL, NSSymbolicExpression::CLASS),
            Self::Variable(_) => (NSExpressionType::VARIABLE, NSVariableExpression::CLASS),
            Self::Assignment(..) => (
                NSExpressionType::ASSIGNMENT,
                NSVariableAssignmentExpression::CLASS,
            ),
            Self::KeyPath(base, _) if base.is_self() => {
                (NSExpressionType::KEY_PATH, NSKeyPathExpression::CLASS)
            }
            Self::KeyPathSpecifier(_) => (
                NSExpressionType::KEY_PATH_SPECIFIER,
                NSKeyPathSpecifierExpression::CLASS,
            ),
            Self::Aggregate(_) => (NSExpressionType::AGGREGATE, NSAggregateExpression::CLASS),
            Self::KeyPath(..) | Self::Function(..) | Self::Message(..) => {
                (NSExpressionType::FUNCTION, NSFunctionExpression::CLASS)
            }
            Self::SetOperation(which, _) => (
                NSExpressionType(NSExpressionType::UNION_SET.0 + which),
                NSSetExpression::CLASS,
            ),
            Self::Subquery(..) => (NSExpressionType::SUBQUERY, NSSubqueryExpression::CLASS),
            Self::Conditional(..) => (NSExpressionType::CONDITIONAL, NSTernaryExpression::CLASS),
            Self::Block(..) => (NSExpressionType::BLOCK, NSBlockExpression::CLASS),
        }
    }

    /// The receiver, selector and arguments of what Apple takes for a message.
    fn as_message(&self) -> Option<(Part, Retained<NSString>, Retained<NSArray>)> {
        Some(match self {
            Self::KeyPath(base, path) => (
                base.clone(),
                if base.is_self() && !path.text().contains('.') {
                    ns!("valueForKey:")
                } else {
                    ns!("valueForKeyPath:")
                }
                .retained(),
                NSArray::of([NSExpression::of(Self::KeyPathSpecifier(path.clone())).cast()]),
            ),
            Self::Function(function, arguments) => (
                NSExpression::of(Self::Constant(Some(Utilities::CLASS.to_id()))),
                NSString::of(function.name),
                arguments.clone(),
            ),
            Self::Message(receiver, selector, arguments) => {
                (receiver.clone(), string!("{selector}"), arguments.clone())
            }
            _ => return None,
        })
    }

    /// With its type, all that makes it what it is.
    fn parts(&self) -> Vec<Id> {
        let each = |first: &AnyObject, rest: &NSArray| {
            [first.to_id()].into_iter().chain(rest.iter()).collect()
        };
        match self {
            Self::Constant(value) => value.iter().cloned().collect(),
            Self::EvaluatedObject | Self::AnyKey => Vec::new(),
            Self::Symbol(name) | Self::Variable(name) | Self::KeyPathSpecifier(name) => {
                vec![name.to_id()]
            }
            Self::Assignment(name, part) | Self::KeyPath(part, name) => {
                vec![name.to_id(), part.to_id()]
            }
            Self::Aggregate(members) => objects_in(members).collect(),
            Self::Function(function, arguments) => each(&NSString::of(function.name), arguments),
            Self::Message(receiver, selector, arguments) => [
                each(receiver, arguments),
                vec![string!("{selector}").cast()],
            ]
            .concat(),
            Self::SetOperation(_, [left, right]) => vec![left.to_id(), right.to_id()],
            Self::Subquery(collection, variable, test) => {
                vec![collection.to_id(), variable.to_id(), test.to_id()]
            }
            Self::Conditional(test, [yes, no]) => vec![test.to_id(), yes.to_id(), no.to_id()],
            Self::Block(block, arguments) => each(block.as_any(), arguments),
        }
    }
}

impl NSExpression {
    pub(super) fn of(node: Node) -> Retained<Self> {
        node.kind().1.create_instance::<Self>().init_with(node)
    }

    /// An expression stands for itself, and anything else for a constant.
    pub(super) fn standing_for(value: Option<&AnyObject>) -> Retained<Self> {
        match value.and_then(AnyObject::downcast::<Self>) {
            Some(expression) => expression.retained(),
            None => Self::of(Node::Constant(value.map(AnyObject::to_id))),
        }
    }

    fn init_with(&self, node: Node) -> Retained<Self> {
        self.ivars().expressionType.set(node.kind().0);
        _ = self.ivars().node.set(node);
        self.retained()
    }

    /// A program's subclass has none.
    fn node(&self) -> Option<&Node> {
        self.downcast::<Self>()?.ivars().node.get()
    }

    fn is_self(&self) -> bool {
        matches!(self.node(), Some(Node::EvaluatedObject))
    }

    /// The result of an accessor, which only some kinds have.
    fn part<T>(&self, accessor: &str, get: impl FnOnce(&Node) -> Option<T>) -> T {
        self.node().and_then(get).unwrap_or_else(|| {
            raise!(
                NSInvalidArgumentException,
                "*** -{accessor} only defined for abstract class.  Define -[{} {accessor}]!",
                self.class()
            )
        })
    }

    fn branch(&self, accessor: &str, place: usize) -> Part {
        self.part(accessor, |node| {
            if let Node::Conditional(_, branches) = node {
                Some(branches[place].clone())
            } else {
                None
            }
        })
    }

    fn side(&self, accessor: &str, place: usize) -> Part {
        self.part(accessor, |node| {
            if let Node::SetOperation(_, sides) = node {
                Some(sides[place].clone())
            } else {
                None
            }
        })
    }
}

#[methods]
impl NSExpression {
    fn expressionWithFormat(format: &NSString, arguments: Variadic) -> Retained<Self> {
        from_format::expression(format, Arguments::List(arguments))
    }

    fn expressionWithFormat_arguments(
        format: &NSString,
        arguments: VaListParameter,
    ) -> Retained<Self> {
        from_format::expression(format, Arguments::List(arguments))
    }

    fn expressionWithFormat_argumentArray(
        format: &NSString,
        arguments: Option<&NSArray>,
    ) -> Retained<Self> {
        from_format::expression(format, Arguments::Array(arguments))
    }

    fn expressionForConstantValue(value: Option<&AnyObject>) -> Retained<Self> {
        Self::of(Node::Constant(value.map(AnyObject::to_id)))
    }

    fn expressionForEvaluatedObject() -> Retained<Self> {
        Self::of(Node::EvaluatedObject)
    }

    fn expressionForAnyKey() -> Retained<Self> {
        Self::of(Node::AnyKey)
    }

    fn expressionForVariable(name: &NSString) -> Retained<Self> {
        Self::of(Node::Variable(name.copy().cast()))
    }

    fn expressionForKeyPath(path: &NSString) -> Retained<Self> {
        Self::of(Node::KeyPath(
            Self::of(Node::EvaluatedObject),
            path.copy().cast(),
        ))
    }

    fn expressionForFunction_arguments(
        name: &NSString,
        arguments: Option<&NSArray>,
    ) -> Retained<Self> {
        let name = name.text();
        if Function::named(&name).is_none() {
            raise!(
                NSInvalidArgumentException,
                "{name} is not a supported method."
            );
        }
        let node = Node::function(&name, copy_of(arguments));
        Self::of(node.unwrap_or_else(|| {
            raise!(
                NSInvalidArgumentException,
                "Wrong number of arguments for function {name}"
            )
        }))
    }

    fn expressionForFunction_selectorName_arguments(
        receiver: &NSExpression,
        name: &NSString,
        arguments: Option<&NSArray>,
    ) -> Retained<Self> {
        Self::of(Node::message(receiver.retained(), name, copy_of(arguments)))
    }

    fn expressionForAggregate(members: &NSArray) -> Retained<Self> {
        Self::of(Node::Aggregate(members.copy()))
    }

    fn expressionForUnionSet_with(left: &NSExpression, right: &NSExpression) -> Retained<Self> {
        Self::of(Node::SetOperation(0, [left, right].map(Self::retained)))
    }

    fn expressionForIntersectSet_with(left: &NSExpression, right: &NSExpression) -> Retained<Self> {
        Self::of(Node::SetOperation(1, [left, right].map(Self::retained)))
    }

    fn expressionForMinusSet_with(left: &NSExpression, right: &NSExpression) -> Retained<Self> {
        Self::of(Node::SetOperation(2, [left, right].map(Self::retained)))
    }

    fn expressionForSubquery_usingIteratorVariable_predicate(
        collection: &NSExpression,
        variable: &NSString,
        test: &NSPredicate,
    ) -> Retained<Self> {
        Self::of(Node::Subquery(
            collection.retained(),
            variable.copy().cast(),
            test.retained(),
        ))
    }

    fn expressionForConditional_trueExpression_falseExpression(
        test: &NSPredicate,
        yes: &NSExpression,
        no: &NSExpression,
    ) -> Retained<Self> {
        Self::of(Node::Conditional(
            test.retained(),
            [yes, no].map(Self::retained),
        ))
    }

    fn expressionForBlock_arguments(
        block: &ExpressionBlock,
        arguments: Option<&NSArray>,
    ) -> Retained<Self> {
        Self::of(Node::Block(block.retained(), copy_of(arguments)))
    }

    fn initWithExpressionType(&self, r#type: NSExpressionType) -> &Self {
        self.ivars().expressionType.set(r#type);
        self
    }

    fn constantValue(&self) -> Option<Id> {
        self.part("constantValue", |node| match node {
            Node::Constant(value) => Some(value.clone()),
            Node::Aggregate(members) => Some(Some(members.clone())),
            Node::KeyPathSpecifier(name) | Node::Symbol(name) => Some(Some(name.to_id())),
            _ => None,
        })
    }

    fn keyPath(&self) -> Retained<NSString> {
        self.part("keyPath", |node| match node {
            Node::KeyPath(_, path) | Node::KeyPathSpecifier(path) => Some(path.clone()),
            _ => None,
        })
    }

    fn variable(&self) -> Retained<NSString> {
        self.part("variable", |node| match node {
            Node::Variable(name) | Node::Assignment(name, _) | Node::Subquery(_, name, _) => {
                Some(name.clone())
            }
            _ => None,
        })
    }

    fn operand(&self) -> Retained<Self> {
        self.part("operand", Node::as_message).0
    }

    fn function(&self) -> Retained<NSString> {
        self.part("function", Node::as_message).1
    }

    fn arguments(&self) -> Retained<NSArray> {
        self.part("arguments", |node| match node {
            Node::Block(_, arguments) => Some(arguments.clone()),
            _ => Some(node.as_message()?.2),
        })
    }

    fn collection(&self) -> Id {
        self.part("collection", |node| match node {
            Node::Aggregate(members) => Some(members.clone()),
            Node::Subquery(collection, ..) => Some(collection.to_id()),
            _ => None,
        })
    }

    fn predicate(&self) -> Retained<NSPredicate> {
        self.part("predicate", |node| match node {
            Node::Subquery(.., test) | Node::Conditional(test, _) => Some(test.clone()),
            _ => None,
        })
    }

    fn leftExpression(&self) -> Retained<Self> {
        self.side("leftExpression", 0)
    }

    fn rightExpression(&self) -> Retained<Self> {
        self.side("rightExpression", 1)
    }

    fn trueExpression(&self) -> Retained<Self> {
        self.branch("trueExpression", 0)
    }

    fn falseExpression(&self) -> Retained<Self> {
        self.branch("falseExpression", 1)
    }

    fn expressionBlock(&self) -> Retained<ExpressionBlock> {
        self.part("expressionBlock", |node| {
            if let Node::Block(block, _) = node {
                Some(block.clone())
            } else {
                None
            }
        })
    }

    pub fn allowEvaluation(&self) {
        self.ivars().permission.grant();
        for part in self.node().map(Node::parts).unwrap_or_default() {
            part.downcast().map(Self::allowEvaluation);
            part.downcast().map(NSPredicate::allowEvaluation);
        }
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        let nodes = self
            .node()
            .zip(other.and_then(|other| other.cast::<Self>().node()));
        match nodes {
            Some((own, other)) => {
                own.kind() == other.kind()
                    && NSArray::of(own.parts()).isEqual(Some(&NSArray::of(other.parts())))
            }
            None => other.is_some_and(|other| self.is(other)),
        }
    }

    fn hash(&self) -> usize {
        let of_node = |node: &Node| {
            node.parts().iter().fold(node.kind().0.0, |hash, part| {
                hash.rotate_left(5) ^ part.hash()
            })
        };
        self.node().map_or(self.address(), of_node)
    }

    fn copyWithZone(&self, _: Zone) -> Id {
        self.to_id()
    }
}

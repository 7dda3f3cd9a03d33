//! The format strings of NSPredicate and NSExpression, and the wildcards of `LIKE`.
//!
//! Brackets and prefixes nest about 60 deep, and about 300 arithmetic operators may follow each other.
//! Any number of terms may be joined by `AND` or by `OR`.

mod lexer;
mod parser;
#[cfg(test)]
mod tests;
mod wildcards;

pub use lexer::is_reserved;
pub use parser::{parse_expression, parse_predicate};
pub use wildcards::is_like;

/// The C type of the argument for a `%` specifier.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Argument {
    Object,
    CString,
    Double,
    Integer { is_signed: bool, is_long: bool },
}

#[derive(PartialEq, Debug)]
pub enum Predicate {
    Constant(bool),
    Not(Box<Predicate>),
    And(Vec<Predicate>),
    Or(Vec<Predicate>),
    Comparison(Box<Comparison>),
}

#[derive(PartialEq, Debug)]
pub struct Comparison {
    pub quantifier: Option<Quantifier>,
    pub left: Expression,
    pub verb: Verb,
    /// A bit for each of [`OPTION_LETTERS`].
    pub options: usize,
    pub right: Expression,
}

#[derive(PartialEq, Debug)]
pub enum Verb {
    Operator(Operator),
    /// As in `SELF isKindOfClass: %@`.
    Selector(String),
}

/// To ignore case, to ignore diacritics, to take strings as normalized, and to follow the locale.
pub const OPTION_LETTERS: &str = "cdnl";

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Quantifier {
    All,
    Any,
}

/// The numbers are Apple's.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Operator {
    Less = 0,
    LessOrEqual = 1,
    Greater = 2,
    GreaterOrEqual = 3,
    Equal = 4,
    NotEqual = 5,
    Matches = 6,
    Like = 7,
    BeginsWith = 8,
    EndsWith = 9,
    In = 10,
    Contains = 99,
    Between = 100,
}

/// An operator's usual spelling comes before its others.
pub const OPERATORS: [(&str, Operator); 17] = [
    ("<", Operator::Less),
    ("<=", Operator::LessOrEqual),
    (">", Operator::Greater),
    (">=", Operator::GreaterOrEqual),
    ("==", Operator::Equal),
    ("!=", Operator::NotEqual),
    ("MATCHES", Operator::Matches),
    ("LIKE", Operator::Like),
    ("BEGINSWITH", Operator::BeginsWith),
    ("ENDSWITH", Operator::EndsWith),
    ("IN", Operator::In),
    ("CONTAINS", Operator::Contains),
    ("BETWEEN", Operator::Between),
    ("=<", Operator::LessOrEqual),
    ("=>", Operator::GreaterOrEqual),
    ("=", Operator::Equal),
    ("<>", Operator::NotEqual),
];

/// The functions that are written between their arguments, with how tightly each binds.
pub const INFIX_FUNCTIONS: [(&str, &str, u8); 10] = [
    ("|", "bitwiseOr:with:", 1),
    ("^", "bitwiseXor:with:", 2),
    ("&", "bitwiseAnd:with:", 3),
    ("<<", "leftshift:by:", 4),
    (">>", "rightshift:by:", 4),
    ("+", "add:to:", 5),
    ("-", "from:subtract:", 5),
    ("*", "multiply:by:", 6),
    ("/", "divide:by:", 6),
    ("**", "raise:toPower:", 7),
];

/// In the order of Apple's expression types.
pub const SET_OPERATORS: [&str; 3] = ["UNION", "INTERSECT", "MINUS"];

/// What may stand for an index.
pub const SYMBOLS: [&str; 3] = ["FIRST", "LAST", "SIZE"];

#[derive(PartialEq, Debug)]
pub enum Expression {
    Nil,
    Bool(bool),
    Integer(i128),
    Real(f64),
    Text(Vec<u16>),
    /// By its place among the arguments.
    Argument(usize),
    EvaluatedObject,
    AnyKey,
    /// One of [`SYMBOLS`].
    Symbol(&'static str),
    Variable(String),
    Assignment(String, Box<Expression>),
    KeyPath(Box<Expression>, Vec<Key>),
    Aggregate(Vec<Expression>),
    /// One of Foundation's own, by its selector.
    Function(String, Vec<Expression>),
    /// `FUNCTION`'s receiver, selector and arguments.
    Message(Vec<Expression>),
    /// By its place in [`SET_OPERATORS`].
    SetOperation(usize, Box<[Expression; 2]>),
    Subquery(Box<Expression>, String, Box<Predicate>),
    Conditional(Box<Predicate>, Box<[Expression; 2]>),
}

#[derive(PartialEq, Debug)]
pub enum Key {
    Name(String),
    /// `%K`.
    Argument(usize),
}

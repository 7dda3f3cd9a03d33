//! Recursive descent, with no backtracking.
//!
//! `(` may open a predicate or an expression, and only what is inside tells which. So every rule gives
//! a [`Term`], and one that needs a particular kind checks afterwards.

use super::lexer::{Token, is_keyword, starts_name, tokens};
use super::{
    Argument, Comparison, Expression, INFIX_FUNCTIONS, Key, OPERATORS, OPTION_LETTERS, Predicate,
    Quantifier, SET_OPERATORS, SYMBOLS, Verb,
};

/// How deep a tree may be.
const DEPTH_LIMIT: usize = 320;
/// A level that the parser recurses for takes more stack than one that it loops for.
const NESTING_COST: usize = 5;

/// With the arguments that it takes.
pub fn parse_predicate(format: &str) -> Option<(Predicate, Vec<Argument>)> {
    parse(format).and_then(|(term, arguments)| Some((term.predicate()?, arguments)))
}

pub fn parse_expression(format: &str) -> Option<(Expression, Vec<Argument>)> {
    parse(format).and_then(|(term, arguments)| Some((term.expression()?, arguments)))
}

fn parse(format: &str) -> Option<(Term, Vec<Argument>)> {
    let (tokens, arguments) = tokens(format)?;
    let mut parser = Parser {
        rest: &tokens,
        depth: 0,
    };
    let term = parser.term()?;
    parser.rest.is_empty().then_some((term, arguments))
}

enum Term {
    Predicate(Predicate),
    Expression(Expression),
}

impl Term {
    fn predicate(self) -> Option<Predicate> {
        match self {
            Self::Predicate(predicate) => Some(predicate),
            Self::Expression(_) => None,
        }
    }

    fn expression(self) -> Option<Expression> {
        match self {
            Self::Expression(expression) => Some(expression),
            Self::Predicate(_) => None,
        }
    }
}

fn function<const COUNT: usize>(name: &str, arguments: [Expression; COUNT]) -> Term {
    Term::Expression(Expression::Function(name.into(), arguments.into()))
}

struct Parser<'a> {
    rest: &'a [Token<'a>],
    depth: usize,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<&'a Token<'a>> {
        self.rest.split_off_first()
    }

    fn take(&mut self, wanted: &str) -> bool {
        let is_next =
            matches!(self.rest, [Token::Word(word), ..] if word.eq_ignore_ascii_case(wanted));
        is_next && self.next().is_some()
    }

    fn expect(&mut self, wanted: &str) -> Option<()> {
        self.take(wanted).then_some(())
    }

    /// Counts one more level of the tree, until the enclosing [`Parser::nested`] ends.
    fn deepen(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth <= DEPTH_LIMIT).then_some(())
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let depth = self.depth;
        self.depth += NESTING_COST - 1;
        self.deepen()?;
        rule(self).inspect(|_| self.depth = depth)
    }

    fn term(&mut self) -> Option<Term> {
        self.joined(["OR", "||"], Predicate::Or, |parser| {
            parser.joined(["AND", "&&"], Predicate::And, Self::negation)
        })
    }

    fn expression(&mut self) -> Option<Expression> {
        self.term()?.expression()
    }

    fn joined(
        &mut self,
        words: [&str; 2],
        join: fn(Vec<Predicate>) -> Predicate,
        operand: fn(&mut Self) -> Option<Term>,
    ) -> Option<Term> {
        let (mut last, mut earlier) = (operand(self)?, Vec::new());
        while words.iter().any(|word| self.take(word)) {
            earlier.push(std::mem::replace(&mut last, operand(self)?).predicate()?);
        }
        if earlier.is_empty() {
            return Some(last);
        }
        earlier.push(last.predicate()?);
        Some(Term::Predicate(join(earlier)))
    }

    fn negation(&mut self) -> Option<Term> {
        let negated = if self.take("NOT") || self.take("!") {
            self.nested(Self::negation)?
        } else if self.take("NONE") {
            self.comparison(Some(Quantifier::Any))?
        } else if self.take("ANY") || self.take("SOME") {
            return self.comparison(Some(Quantifier::Any));
        } else {
            let quantifier = self.take("ALL").then_some(Quantifier::All);
            return self.comparison(quantifier);
        };
        Some(Term::Predicate(Predicate::Not(negated.predicate()?.into())))
    }

    fn comparison(&mut self, quantifier: Option<Quantifier>) -> Option<Term> {
        let left = self.nested(|parser| parser.operation(0))?;
        let Some(verb) = self.verb() else {
            return quantifier.is_none().then_some(left);
        };
        let (left, options) = (left.expression()?, self.options()?);
        let right = self.nested(|parser| parser.operation(0))?.expression()?;
        Some(Term::Predicate(Predicate::Comparison(
            Comparison {
                quantifier,
                left,
                verb,
                options,
                right,
            }
            .into(),
        )))
    }

    fn verb(&mut self) -> Option<Verb> {
        if let [Token::Word(name), Token::Word(":"), rest @ ..] = self.rest
            && name.starts_with(starts_name)
        {
            self.rest = rest;
            return Some(Verb::Selector(format!("{name}:")));
        }
        let known = OPERATORS.iter().find(|(spelling, _)| self.take(spelling))?;
        Some(Verb::Operator(known.1))
    }

    fn options(&mut self) -> Option<usize> {
        let [
            Token::Word("["),
            Token::Word(letters),
            Token::Word("]"),
            rest @ ..,
        ] = self.rest
        else {
            return Some(0);
        };
        self.rest = rest;
        (letters.chars()).try_fold(0, |options, letter| {
            Some(options | 1 << OPTION_LETTERS.find(letter.to_ascii_lowercase())?)
        })
    }

    /// Operands joined by what binds at least so tightly. Set operators bind least.
    fn operation(&mut self, least: u8) -> Option<Term> {
        let mut left = self.signed()?;
        loop {
            let infix = INFIX_FUNCTIONS
                .iter()
                .find(|&&(mark, _, binding)| binding >= least && self.take(mark));
            left = if let Some(&(mark, name, binding)) = infix {
                self.deepen()?;
                let right =
                    self.nested(|parser| parser.operation(binding + u8::from(mark != "**")))?;
                function(name, [left.expression()?, right.expression()?])
            } else if let Some(which) = SET_OPERATORS
                .iter()
                .position(|word| least == 0 && self.take(word))
            {
                self.deepen()?;
                let operands = [
                    left.expression()?,
                    self.nested(|parser| parser.operation(1))?.expression()?,
                ];
                Term::Expression(Expression::SetOperation(which, operands.into()))
            } else {
                return Some(left);
            };
        }
    }

    fn signed(&mut self) -> Option<Term> {
        if self.take("~") {
            return Some(function(
                "onesComplement:",
                [self.nested(Self::signed)?.expression()?],
            ));
        }
        if !self.take("-") {
            let primary = self.primary()?;
            return self.suffixes(primary);
        }
        Some(match self.nested(Self::signed)?.expression()? {
            Expression::Integer(value) => Term::Expression(Expression::Integer(-value)),
            Expression::Real(value) => Term::Expression(Expression::Real(-value)),
            other => function("chs:", [other]),
        })
    }

    fn suffixes(&mut self, mut term: Term) -> Option<Term> {
        loop {
            term = if self.take(".") {
                let key = self.key()?;
                Term::Expression(match term.expression()? {
                    Expression::KeyPath(base, mut keys) => {
                        keys.push(key);
                        Expression::KeyPath(base, keys)
                    }
                    base => Expression::KeyPath(base.into(), vec![key]),
                })
            } else if self.take("[") {
                self.deepen()?;
                function("objectFrom:withIndex:", [term.expression()?, self.index()?])
            } else {
                return Some(term);
            };
        }
    }

    fn index(&mut self) -> Option<Expression> {
        let is_one_word = self.rest.get(1) == Some(&Token::Word("]"));
        let symbol = SYMBOLS
            .into_iter()
            .find(|symbol| is_one_word && self.take(symbol));
        let index = symbol
            .map(Expression::Symbol)
            .or_else(|| self.expression())?;
        self.expect("]").map(|()| index)
    }

    fn key(&mut self) -> Option<Key> {
        match *self.next()? {
            Token::Word(name) if name.starts_with(starts_name) => Some(Key::Name(name.into())),
            Token::Escaped(name) => Some(Key::Name(name.into())),
            Token::KeyArgument(place) => Some(Key::Argument(place)),
            _ => None,
        }
    }

    fn primary(&mut self) -> Option<Term> {
        if self.take("(") {
            let term = self.term()?;
            return self.expect(")").map(|()| term);
        }
        if self.take("TRUEPREDICATE") {
            return Some(Term::Predicate(Predicate::Constant(true)));
        }
        if self.take("FALSEPREDICATE") {
            return Some(Term::Predicate(Predicate::Constant(false)));
        }
        self.value().map(Term::Expression)
    }

    fn value(&mut self) -> Option<Expression> {
        let of_self = |key| Expression::KeyPath(Expression::EvaluatedObject.into(), vec![key]);
        Some(match *self.next()? {
            Token::Integer(value) => Expression::Integer(value.into()),
            Token::Real(value) => Expression::Real(value),
            Token::Text(ref units) => Expression::Text(units.clone()),
            Token::Argument(place) => Expression::Argument(place),
            Token::KeyArgument(place) => of_self(Key::Argument(place)),
            Token::Escaped(name) => of_self(Key::Name(name.into())),
            Token::Variable(name) if self.take(":=") => Expression::Assignment(
                name.into(),
                self.nested(|parser| parser.operation(0))?
                    .expression()?
                    .into(),
            ),
            Token::Variable(name) => Expression::Variable(name.into()),
            Token::Word("{") => Expression::Aggregate(self.list("}")?),
            Token::Word(word) if !word.starts_with(starts_name) => return None,
            Token::Word(name) if matches!(self.rest, [Token::Word("(" | ":"), ..]) => {
                self.call(name)?
            }
            Token::Word(word) => match &*word.to_ascii_uppercase() {
                "TRUE" | "YES" => Expression::Bool(true),
                "FALSE" | "NO" => Expression::Bool(false),
                "NULL" | "NIL" => Expression::Nil,
                "SELF" => Expression::EvaluatedObject,
                "ANYKEY" => Expression::AnyKey,
                "FUNCTION" | "CAST" => of_self(Key::Name(word.into())),
                _ if is_keyword(word) => return None,
                _ => of_self(Key::Name(word.into())),
            },
        })
    }

    fn list(&mut self, end: &str) -> Option<Vec<Expression>> {
        let mut members = Vec::new();
        while !self.take(end) {
            if !members.is_empty() {
                self.expect(",")?;
            }
            members.push(self.expression()?);
        }
        Some(members)
    }

    fn call(&mut self, first: &str) -> Option<Expression> {
        let mut name = String::from(first);
        while !self.take("(") {
            let Token::Word(part) = self.next()? else {
                return None;
            };
            name += part;
        }
        let call = match &*name.to_ascii_uppercase() {
            "FUNCTION" => {
                return self
                    .list(")")
                    .filter(|parts| parts.len() >= 2)
                    .map(Expression::Message);
            }
            "CAST" => {
                return Some(Expression::Function(
                    "castObject:toType:".into(),
                    self.list(")")?,
                ));
            }
            "SUBQUERY" => self.subquery()?,
            "TERNARY" => {
                let condition = self.term()?.predicate()?;
                let mut branch = || self.expect(",").and_then(|()| self.expression());
                Expression::Conditional(condition.into(), [branch()?, branch()?].into())
            }
            _ => {
                let arguments = self.list(")")?;
                if !arguments.is_empty() && !name.ends_with(':') {
                    name.push(':');
                }
                return Some(Expression::Function(name, arguments));
            }
        };
        self.expect(")").map(|()| call)
    }

    fn subquery(&mut self) -> Option<Expression> {
        let collection = self.expression()?;
        let [
            Token::Word(","),
            Token::Variable(variable),
            Token::Word(","),
            rest @ ..,
        ] = self.rest
        else {
            return None;
        };
        self.rest = rest;
        Some(Expression::Subquery(
            collection.into(),
            (*variable).into(),
            self.term()?.predicate()?.into(),
        ))
    }
}

use std::vec::Drain;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[derive(Clone, PartialEq, Debug)]
enum Tree {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    Array(Vec<Tree>),
    Object(Vec<(String, Tree)>),
}

struct Trees;

impl Builder for Trees {
    type Value = Tree;

    fn null(&mut self) -> Tree {
        Tree::Null
    }

    fn boolean(&mut self, value: bool) -> Tree {
        Tree::Bool(value)
    }

    fn number(&mut self, value: Number) -> Tree {
        Tree::Number(match value {
            Number::Signed(value) => value as f64,
            Number::Unsigned(value) => value as f64,
            Number::Real(value) => value,
            Number::Decimal(text) => text.parse().unwrap(),
        })
    }

    fn string(&mut self, text: &str) -> Tree {
        Tree::Text(text.into())
    }

    fn key(&mut self, text: &str) -> Tree {
        self.string(text)
    }

    fn array(&mut self, members: Drain<Tree>) -> Tree {
        Tree::Array(members.collect())
    }

    fn object(&mut self, members: Drain<Tree>) -> Tree {
        let pair = |pair: &[Tree]| match pair {
            [Tree::Text(key), value] => (key.clone(), value.clone()),
            _ => panic!("a key is text"),
        };
        Tree::Object(members.as_slice().chunks(2).map(pair).collect())
    }
}

fn write(tree: &Tree, writer: &mut Writer) {
    match tree {
        Tree::Null => writer.null(),
        Tree::Bool(value) => writer.boolean(*value),
        Tree::Number(value) => writer.number(Number::Real(*value)),
        Tree::Text(text) => writer.string(text),
        Tree::Array(members) => {
            writer.open('[');
            for member in members {
                writer.member();
                write(member, writer);
            }
            writer.close(']');
        }
        Tree::Object(pairs) => {
            writer.open('{');
            for (key, value) in pairs {
                writer.member();
                writer.key(key);
                write(value, writer);
            }
            writer.close('}');
        }
    }
}

fn trees() -> impl Strategy<Value = Tree> {
    let text = || prop::collection::vec(any::<char>(), 0..10).prop_map(String::from_iter);
    let leaf = prop_oneof![
        Just(Tree::Null),
        any::<bool>().prop_map(Tree::Bool),
        any::<f64>().prop_map(Tree::Number),
        any::<i32>().prop_map(|value| Tree::Number(f64::from(value) / 100.0)),
        text().prop_map(Tree::Text),
    ];
    leaf.prop_recursive(4, 64, 6, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..6).prop_map(Tree::Array),
            prop::collection::vec((text(), inner), 0..6).prop_map(Tree::Object),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn comes_back_and_survives_damage(tree in trees(), choices: [bool; 3], at: prop::sample::Index, byte: u8) {
        let mut writer = Writer::new(choices[0], choices[1]);
        write(&tree, &mut writer);
        let syntax = Syntax { allows_fragments: true, is_json5: choices[2], ..Syntax::default() };
        let mut bytes = writer.finish().into_bytes();
        prop_assert_eq!(read(&bytes, syntax, &mut Trees), Ok(tree));
        *at.get_mut(&mut bytes) = byte;
        _ = read(&bytes, syntax, &mut Trees);
    }
}

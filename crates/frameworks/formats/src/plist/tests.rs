use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[derive(Clone, PartialEq, Debug)]
enum Tree {
    Scalar(Value<'static>),
    Text(String),
    Data(Vec<u8>),
    Array(Vec<Tree>),
    Dictionary(std::collections::BTreeMap<String, Tree>),
}

impl Tree {
    fn add_to(&self, document: &mut Document) -> Index {
        match self {
            Self::Scalar(value) => document.add(*value),
            Self::Text(text) => document.add(Value::Text(text)),
            Self::Data(bytes) => document.add(Value::Data(bytes)),
            Self::Array(members) => {
                let members: Vec<_> = members.iter().map(|each| each.add_to(document)).collect();
                document.add(Value::Array(&members))
            }
            Self::Dictionary(pairs) => {
                let pairs: Vec<_> = (pairs.iter())
                    .map(|(key, value)| [document.add(Value::Text(key)), value.add_to(document)])
                    .collect();
                document.add(Value::Dictionary(&pairs))
            }
        }
    }

    fn is(&self, document: &Document, index: Index) -> bool {
        match (self, document.get(index)) {
            (Self::Scalar(value), found) => *value == found,
            (Self::Text(text), found) => Value::Text(text) == found,
            (Self::Data(bytes), found) => Value::Data(bytes) == found,
            (Self::Array(members), Value::Array(found)) => {
                members.len() == found.len()
                    && members
                        .iter()
                        .zip(found)
                        .all(|(each, &at)| each.is(document, at))
            }
            (Self::Dictionary(pairs), Value::Dictionary(found)) => {
                let has = |(key, value): (&String, &Self)| {
                    document
                        .look_up(index, key)
                        .is_some_and(|at| value.is(document, at))
                };
                pairs.len() == found.len() && pairs.iter().all(has)
            }
            _ => false,
        }
    }
}

fn trees() -> impl Strategy<Value = Tree> {
    let text = || prop::collection::vec(any::<char>(), 0..20).prop_map(String::from_iter);
    let scalar = prop_oneof![
        any::<bool>().prop_map(Value::Bool),
        (any::<i64>(), 0..64_u32)
            .prop_map(|(value, shift)| Value::Integer((value >> shift).into())),
        any::<u64>().prop_map(|value| Value::Integer(value.into())),
        any::<f64>().prop_map(Value::Real),
        (-(1_i64 << 37)..1 << 37).prop_map(|seconds| Value::Date(seconds as f64)),
        any::<u32>().prop_map(Value::Uid),
    ];
    let leaf = prop_oneof![
        scalar.prop_map(Tree::Scalar),
        text().prop_map(Tree::Text),
        prop::collection::vec(any::<u8>(), 0..100).prop_map(Tree::Data),
    ];
    leaf.prop_recursive(4, 64, 20, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..20).prop_map(Tree::Array),
            prop::collection::btree_map(text(), inner, 0..5).prop_map(Tree::Dictionary),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn comes_back_and_survives_damage(tree in trees(), at: prop::sample::Index, byte: u8) {
        let mut document = Document::default();
        tree.add_to(&mut document);
        for mut bytes in [write_binary(&document), write_xml(&document).unwrap().into_bytes()] {
            let (found, _) = read(&bytes).unwrap();
            prop_assert!(tree.is(&found, found.root()));
            *at.get_mut(&mut bytes) = byte;
            _ = read(&bytes);
        }
    }
}

#[test]
fn dates_are_gregorian() {
    assert_eq!(time::format(0.0), "2001-01-01T00:00:00Z");
    assert_eq!(time::format(-978_307_200.5), "1969-12-31T23:59:59Z");
    assert_eq!(time::parse("2004-02-29 01:00:00 +0100"), Some(99_705_600.0));
    assert_eq!(time::parse("2024-13-45T00:00:00Z"), None);
}

#[test]
fn sharing_stays_shared() {
    let mut document = Document::default();
    let mut last = document.add(Value::Bool(true));
    for _ in 0..100 {
        last = document.add(Value::Array(&[last, last]));
    }
    let (found, _) = read(&write_binary(&document)).unwrap();
    assert_eq!(found.count(), 101);
    assert!(write_xml(&found).is_err());
}

#[test]
fn nesting_is_limited() {
    for (open, close) in [("(", ")"), ("<array>", "</array>")] {
        let nested = |depth| read((open.repeat(depth) + &close.repeat(depth)).as_bytes()).is_ok();
        assert!(nested(DEPTH_LIMIT) && !nested(100_000));
    }
}

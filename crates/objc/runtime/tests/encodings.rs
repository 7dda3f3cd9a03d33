//! Seeded properties of the type-encoding reader.

use objrun_runtime::encoding::{attributes, join_attributes, signature_types};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn a_type() -> impl Strategy<Value = String> {
    let leaf = prop_oneof!["[cislqCISLQfdBv*#:@]", r"@\?", r#"@"[A-Z][a-z]{0,5}""#];
    leaf.prop_recursive(4, 24, 4, |inner| {
        let members =
            prop::collection::vec(inner.clone(), 0..4).prop_map(|members| members.concat());
        prop_oneof![
            ("r?", inner.clone()).prop_map(|(qualifier, target)| format!("{qualifier}^{target}")),
            (0..99u8, inner).prop_map(|(count, element)| format!("[{count}{element}]")),
            members
                .clone()
                .prop_map(|members| format!("{{pair<a, b>={members}}}")),
            members.prop_map(|members| format!("(?={members})")),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_signature_splits_into_the_types_it_was_made_of(parts in prop::collection::vec((a_type(), 0..999u16), 0..6)) {
        let signature: String = parts.iter().map(|(each, offset)| format!("{each}{offset}")).collect();
        prop_assert!(signature_types(signature.as_bytes()).eq(parts.iter().map(|(each, _)| each.as_bytes())));
    }

    #[test]
    fn attributes_survive_joining(kind in a_type(), rest in prop::collection::vec(("[A-SV&]|[a-z]{2,5}", "[a-z_]{0,6}"), 0..5)) {
        let pairs = || [("T", &*kind)].into_iter().chain(rest.iter().map(|(name, value)| (&**name, &**value)));
        let bytes = || pairs().map(|(name, value)| (name.as_bytes(), value.as_bytes()));
        prop_assert!(attributes(&join_attributes(bytes())).eq(bytes()));
    }

    #[test]
    fn any_text_yields_no_more_than_it_holds(text in r#"[{}()\[\]<>@?"^brT,0-9i-]{0,40}"#) {
        let text = text.as_bytes();
        prop_assert!(signature_types(text).map(<[u8]>::len).sum::<usize>() <= text.len());
        prop_assert!(attributes(text).map(|(name, value)| name.len() + value.len()).sum::<usize>() <= text.len());
    }
}

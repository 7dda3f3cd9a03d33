use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_splits_and_mends(text in r"(a:)?(//)?[a1:/?#@\[\]%. é]{0,16}", base in "a://b(/[c.]{0,2}){0,4}") {
        let parts = Parts::split(&text);
        prop_assert_eq!(&parts.to_string(), &text);
        if let Some(mended) = parts.mended() {
            prop_assert!(Parts::split(&mended).is_valid());
            prop_assert_eq!(parts.is_valid(), mended == text);
        }
        prop_assert!(Parts::split(&parts.resolved(&Parts::split(&base))).scheme.is_some());
    }

    #[test]
    fn escapes_come_back(bytes: Vec<u8>) {
        let text = Allowed::PATH.escape(&bytes);
        prop_assert!(Allowed::PATH.admits(&text));
        prop_assert_eq!(unescaped_bytes(&text), bytes);
    }

    #[test]
    fn a_standard_path_has_no_dots(text in "[a./]{0,16}") {
        prop_assert!(path::standardized(&text).split('/').all(|name| name != "." && name != ".."));
        if let Some(longer) = path::with_extension(&text, "x") {
            prop_assert_eq!(path::without_extension(&longer), text);
        }
    }
}

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn is_like_by_definition(text: &[u8], pattern: &[u8]) -> bool {
    match (pattern, text) {
        ([], _) => text.is_empty(),
        ([b'*', rest @ ..], _) => {
            (0..=text.len()).any(|taken| is_like_by_definition(&text[taken..], rest))
        }
        ([wanted, rest @ ..], [first, more @ ..]) => {
            [b'?', *first].contains(wanted) && is_like_by_definition(more, rest)
        }
        _ => false,
    }
}

fn joined(pieces: &'static [&str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..most).prop_map(|pieces| pieces.concat())
}

const PIECES: &[&str] = &[
    "a",
    "é",
    " ",
    "1",
    ".",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    ",",
    "==",
    "-",
    "**",
    " AND ",
    " NOT ",
    " ANY ",
    "$x",
    "%@",
    "%K",
    "%l",
    "'",
    "\\",
    "\\u",
    "SUBQUERY(",
    "TERNARY(",
    "sum:",
    "#",
    "0x",
    "e",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn wildcards_agree_with_their_definition(text in joined(&["a", "b"], 9), pattern in joined(&["a", "b", "*", "?"], 7)) {
        prop_assert_eq!(is_like(&text, &pattern), is_like_by_definition(text.as_bytes(), pattern.as_bytes()));
    }

    #[test]
    fn parentheses_change_nothing(format in joined(PIECES, 8)) {
        if let Some(parsed) = parse_expression(&format) {
            prop_assert_eq!(parse_expression(&format!("({format})")), Some(parsed));
        }
    }
}

#[test]
fn depth_is_limited_and_breadth_is_not() {
    for (open, close) in [
        ("(", ")"),
        ("-", ""),
        ("1+", ""),
        ("2**", ""),
        ("{", "}"),
        ("", "[0]"),
        ("$x:=", ""),
    ] {
        let parses =
            |depth| parse_expression(&(open.repeat(depth) + "a" + &close.repeat(depth))).is_some();
        assert!(parses(50) && !parses(10_000), "{open}");
    }
    assert!(parse_predicate(&("a == 1 OR ".repeat(10_000) + "a == 2")).is_some());
}

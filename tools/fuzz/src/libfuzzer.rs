//! Gives libFuzzer the target that `FUZZ_TARGET` names, so that one instrumented build serves all.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a target");
    let target = objrun_fuzz::TARGETS
        .iter()
        .find(|(known, _)| *known == name);
    target.expect("a known target").1
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| TARGET(data));

//! Loom models of the runtime's lock-free protocols.
//!
//! The real code is part assembly and lives in statics, so each model restates one protocol with
//! the same steps and orderings. Each is also run with one of its rules left out, and must then
//! fail: that shows both that the rule is needed and that the model can see its absence.

mod bias;
mod cache;
mod returned_blocks;
mod weak;

/// Explores `model(true)`, which follows the rule under test, and `model(false)`, which breaks it.
/// Loom's threads take turns on one real one, so they share through `Rc`. Its own `Arc` could not
/// be dropped after a failure.
fn holds_only_with_the_rule(model: fn(bool)) {
    loom::model(move || model(true));
    let broken = std::panic::catch_unwind(|| loom::model(move || model(false)));
    assert!(broken.is_err(), "the model passes without the rule");
}

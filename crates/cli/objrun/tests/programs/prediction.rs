//! Checks that the launch which `objrun explain` predicts is the one that `objrun run` performs.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::Test;
use crate::directives::Script;
use crate::sandbox::Sandbox;
use crate::variant::Variant;

/// Its kind and its name.
type Step = (String, String);

pub fn check(test: &Test, script: &Script, program: &str) -> Result<()> {
    let intel = Sandbox::new(test, "explain-x86_64", Variant::Chained, script.timeout)?;
    let arm = Sandbox::new(test, "explain-arm64", Variant::Chained, script.timeout)?;
    intel.conclude(|| {
        intel.build(&script.builds, "")?;
        let predicted = predict(&intel, program, "x86_64")?;
        let performed = perform(&intel, program)?;
        ensure!(
            predicted == performed,
            "\nexplain: {predicted:#?}\nrun: {performed:#?}"
        );
        arm.conclude(|| {
            arm.build(&script.builds, " --arch arm64")?;
            let on_arm = predict(&arm, program, "arm64")?;
            ensure!(
                predicted == on_arm,
                "\nx86_64: {predicted:#?}\narm64: {on_arm:#?}"
            );
            Ok(())
        })
    })
}

fn predict(sandbox: &Sandbox, program: &str, arch: &str) -> Result<Vec<Step>> {
    let report = sandbox.succeed(
        &format!("objrun explain {program} --arch {arch} --json"),
        &[],
    )?;
    pairs(&report, "steps", "kind")
}

fn perform(sandbox: &Sandbox, program: &str) -> Result<Vec<Step>> {
    // What the program does once it has reached `main` is for the other variants to judge.
    sandbox.run(&format!("objrun run --trace trace.json {program}"), [])?;
    let trace = std::fs::read(sandbox.folder.join("trace.json"))?;
    let mut events = pairs(&trace, "traceEvents", "cat")?;
    let main = events.iter().position(|(kind, _)| kind == "main");
    events.truncate(main.context("the launch did not reach main")?);
    events.retain(|(kind, _)| kind == "load" || kind == "initializer");
    Ok(events)
}

fn pairs(json: &[u8], list: &str, kind: &str) -> Result<Vec<Step>> {
    let document: Value = serde_json::from_slice(json)?;
    let pair = |item: &Value| {
        Some((
            item[kind].as_str()?.to_owned(),
            item["name"].as_str()?.to_owned(),
        ))
    };
    let pairs = document[list]
        .as_array()
        .and_then(|items| items.iter().map(pair).collect());
    pairs.with_context(|| format!("malformed {list}"))
}

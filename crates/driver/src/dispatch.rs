//! Chooses how clang compiles message sends.
//!
//! With `non-legacy` dispatch a send goes through a message reference, which the runtime points at
//! a dispatcher of the selector's own. That is much faster, but clang names the reference after the
//! selector with each `:` turned into `_`, so `a:b:` and `a_b:` would share one, even across
//! objects. A first pass of the front end therefore looks for selectors that could be confused.

use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::arguments::{Argument, Arguments, has_extension};
use crate::is_source;

/// Whether `clang`, a command that is complete but for this choice, should use message references.
pub fn wants_message_references(arguments: &Arguments, clang: &Command) -> bool {
    let mut levels = arguments
        .list
        .iter()
        .filter(|a| !a.for_linker && !a.name().starts_with("-ObjC"));
    let optimises = levels
        .rfind(|a| a.name().starts_with("-O"))
        .is_some_and(|a| a.word != "-O0");
    let is_objective_c = arguments
        .inputs()
        .any(|input| has_extension(input, &["m", "mm", "M"]))
        || arguments.mentions("objective-c");
    optimises
        && is_objective_c
        && arguments.is_x86_64_only()
        && !arguments.mentions("-fobjc-dispatch-method=")
        && !["-E", "-M", "-MM", "-fsyntax-only", "-###"]
            .iter()
            .any(|name| arguments.has(name))
        && arguments.inputs_are_files()
        && front_end_output(clang).is_some_and(|code| {
            // Through a reference, clang forgets that nil must return two x87 zeros.
            !code.contains("@objc_msgSend_fp2ret")
                && !code.lines().any(names_direct_method)
                && !could_be_confused(&code, sees_whole_image(arguments))
        })
}

/// Whether the command links its sources with no other code that could hold message references.
fn sees_whole_image(arguments: &Arguments) -> bool {
    const SYSTEM: [&str; 6] = ["System", "c++", "dl", "m", "objc", "pthread"];
    let is_known =
        |input: &Path| is_source(input) || has_extension(input, &["dylib", "bundle", "so"]);
    let is_the_users = |argument: &Argument| {
        argument
            .library()
            .is_some_and(|name| !SYSTEM.iter().any(|&known| known == name))
            || argument
                .framework()
                .is_some_and(|name| arguments.find_framework(name).is_some())
    };
    arguments.links()
        && arguments.inputs().all(is_known)
        && !arguments.list.iter().any(is_the_users)
        && !["-r", "-force_load", "-filelist"]
            .iter()
            .any(|option| arguments.has(option))
}

fn could_be_confused(code: &str, sees_whole_image: bool) -> bool {
    let mut by_name = HashMap::new();
    referenced_selectors(code).any(|selector| {
        *by_name
            .entry(selector.replace(':', "_"))
            .or_insert(selector)
            != selector
            || !sees_whole_image && is_ambiguous(selector)
    })
}

fn front_end_output(clang: &Command) -> Option<String> {
    let mut probe = Command::new(clang.get_program());
    probe
        .args(clang.get_args())
        .args(["-fsyntax-only", "-w", "-g0", "-Qunused-arguments"]);
    for word in ["-emit-llvm", "-disable-llvm-passes", "-o", "-"] {
        probe.args(["-Xclang", word]);
    }
    let output = probe
        .stdin(Stdio::null())
        .stderr(Stdio::null())
        .output()
        .ok()?;
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Through a reference, clang would send a direct method as a message, which nothing answers.
/// Those are the only methods that are visible outside their file.
fn names_direct_method(line: &str) -> bool {
    (line.starts_with("declare ") || line.starts_with("define "))
        && !line.starts_with("define internal ")
        && (line.contains(r#"@"\01-["#) || line.contains(r#"@"\01+["#))
}

/// The selectors that this LLVM assembly sends or names.
fn referenced_selectors(code: &str) -> impl Iterator<Item = &str> {
    let mut names = HashMap::new();
    code.lines()
        .filter(|line| line.starts_with("@OBJC_"))
        .filter_map(move |line| {
            let (global, definition) = line.split_once(" = ")?;
            if global.starts_with("@OBJC_METH_VAR_NAME_") {
                names.insert(
                    global,
                    definition.split_once("c\"")?.1.split_once("\\00")?.0,
                );
            }
            let mut operands = definition.split([' ', ',']);
            let is_reference = global.starts_with("@OBJC_SELECTOR_REFERENCES_");
            operands.find_map(|operand| names.get(operand).copied().filter(|_| is_reference))
        })
}

/// Of the selectors that share a mangled name, at most one is not ambiguous by this rule.
fn is_ambiguous(selector: &str) -> bool {
    let could_be_colon =
        |(at, _)| at > 0 && !selector[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    selector.starts_with(':') || selector.match_indices('_').any(could_be_colon)
}

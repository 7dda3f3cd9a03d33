//! Has Mach-O code call the runtime straight through its pointers, where it would go by way of stubs.

const PREFIXES: [&str; 5] = ["objc_", "class_", "object_", "sel_", "_Block_"];

pub fn has_stubs(code: &str) -> bool {
    let target = code
        .lines()
        .find(|line| line.starts_with("target triple = "));
    target.is_some_and(|target| target.contains("-apple-"))
}

/// A plain declaration ends with its parameters, and perhaps the number of a group of attributes.
pub fn without_stub(line: &str) -> Option<String> {
    let (_, name) = line.strip_prefix("declare ")?.split_once(" @")?;
    let (_, end) = line.rsplit_once(')')?;
    let is_plain = end
        .trim_start_matches([' ', '#'])
        .bytes()
        .all(|byte| byte.is_ascii_digit());
    let is_runtimes = PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    (is_plain && is_runtimes).then(|| format!("{line} nonlazybind"))
}

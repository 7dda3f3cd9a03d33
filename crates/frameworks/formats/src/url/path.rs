//! The path of a URL, as Apple's methods change it.

/// The root keeps its slash.
pub fn without_final_slash(path: &str) -> &str {
    (path.strip_suffix('/').filter(|rest| !rest.is_empty())).unwrap_or(path)
}

/// What comes before the last name, and that name. Any slashes after it are dropped.
pub fn split_name(path: &str) -> (&str, &str) {
    let path = path.trim_end_matches('/');
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

pub fn extension(path: &str) -> Option<&str> {
    let (stem, extension) = split_name(path).1.rsplit_once('.')?;
    (!stem.is_empty() && !extension.is_empty()).then_some(extension)
}

/// Whether it ends in a slash, `.` or `..`.
pub fn is_folder(path: &str) -> bool {
    path.ends_with('/') || matches!(split_name(path).1, "." | "..")
}

pub(super) fn merged(base: &str, relative: &str) -> String {
    let folder = &base[..base.rfind('/').map_or(0, |slash| slash + 1)];
    let whole = [folder, relative].concat();
    let (root, rest) = whole.split_at(whole.starts_with('/').into());
    let mut kept = Vec::new();
    for segment in rest.split('/') {
        match segment {
            "." => {}
            ".." if kept.last().is_some_and(|last| *last != "..") => _ = kept.pop(),
            _ => kept.push(segment),
        }
    }
    if is_folder(rest) && !rest.ends_with('/') && kept.last() != Some(&"..") {
        kept.push("");
    }
    [root, &kept.join("/")].concat()
}

/// With no `.` or `..` left.
pub fn standardized(path: &str) -> String {
    let root_count = usize::from(path.starts_with('/'));
    let mut kept = Vec::new();
    let mut segments = path.split('/').peekable();
    while let Some(segment) = segments.next() {
        match segment {
            "." if segments.peek().is_none() => kept.push(""),
            "." => {}
            ".." if kept.len() > root_count => _ = kept.pop(),
            ".." => {}
            _ => kept.push(segment),
        }
    }
    kept.join("/")
}

/// The folder that holds it, with `..` where there is no name to take off.
pub fn parent(path: &str) -> String {
    let trimmed = path.strip_suffix('/').unwrap_or(path);
    match trimmed.split_at(trimmed.rfind('/').map_or(0, |slash| slash + 1)) {
        (_, "" | "..") => format!("{trimmed}/../"),
        (folder, ".") => format!("{folder}../"),
        ("", _) => "./".into(),
        (folder, _) => folder.into(),
    }
}

/// `None` if there is no name to extend.
pub fn with_extension(path: &str, extension: &str) -> Option<String> {
    let (folder, name) = split_name(path);
    let slashes = &path[folder.len() + name.len()..];
    (!name.is_empty()).then(|| format!("{folder}{name}.{extension}{slashes}"))
}

pub fn without_extension(path: &str) -> String {
    let (named, slashes) = path.split_at(path.trim_end_matches('/').len());
    let removed = extension(path).map_or(0, |extension| extension.len() + 1);
    [&named[..named.len() - removed], slashes].concat()
}

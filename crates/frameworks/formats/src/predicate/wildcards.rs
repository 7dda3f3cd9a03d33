//! `*` for any characters, `?` for one, and `\` before either to mean it literally.

/// It takes time in proportion to the product of the two lengths at most.
pub fn is_like(text: &str, pattern: &str) -> bool {
    let (mut text, mut pattern) = (text.chars(), pattern.chars());
    // Only the latest `*` need ever take more.
    let mut retry = None;
    loop {
        let is_matched = match pattern.next() {
            Some('*') => {
                retry = Some((text.clone(), pattern.clone()));
                true
            }
            Some('?') => text.next().is_some(),
            Some('\\') => text.next() == pattern.next().or(Some('\\')),
            None if text.as_str().is_empty() => return true,
            wanted => text.next() == wanted,
        };
        if !is_matched {
            let Some((start, rest)) = &mut retry else {
                return false;
            };
            if start.next().is_none() {
                return false;
            }
            (text, pattern) = (start.clone(), rest.clone());
        }
    }
}

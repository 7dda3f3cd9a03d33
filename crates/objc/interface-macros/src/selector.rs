//! A selector's spelling, and what it says by the rules of clang's ARC document.

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Family {
    /// The result is not retained for the caller.
    None,
    /// `alloc`, `copy`, `mutableCopy` and `new`: it is.
    Retaining,
    /// `init`: it is, and the method takes over a reference to its receiver.
    Init,
}

impl Family {
    pub fn of(selector: &str) -> Self {
        let begins_with = |word| {
            let rest = selector.trim_start_matches('_').strip_prefix(word);
            rest.is_some_and(|rest| !rest.starts_with(char::is_lowercase))
        };
        if begins_with("init") {
            Self::Init
        } else if ["alloc", "copy", "mutableCopy", "new"]
            .into_iter()
            .any(begins_with)
        {
            Self::Retaining
        } else {
            Self::None
        }
    }
}

pub fn from_name(name: &str, has_arguments: bool) -> String {
    let words = name.trim_start_matches('_');
    let underscores = &name[..name.len() - words.len()];
    let end = if has_arguments { ":" } else { "" };
    format!("{underscores}{}{end}", words.replace('_', ":"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_family_is_a_whole_word() {
        for (selector, family) in [
            ("init", Family::Init),
            ("_initWithName:", Family::Init),
            ("initialValue", Family::None),
            ("copyWithZone:", Family::Retaining),
            ("newlineCharacterSet", Family::None),
        ] {
            assert_eq!(Family::of(selector), family, "{selector}");
        }
    }

    #[test]
    fn underscores_are_colons_except_in_front() {
        assert_eq!(from_name("_add_times", true), "_add:times:");
        assert_eq!(from_name("count", false), "count");
    }
}

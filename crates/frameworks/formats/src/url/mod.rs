//! URLs, by the grammar of RFC 3986. Every job is one pass over the text, so there is no limit on length.

mod escapes;
pub mod path;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::Range;

pub use escapes::{Allowed, unescaped, unescaped_bytes};

/// A URL or a relative reference, in its escaped pieces. It has an authority if it has a host, which
/// may be empty.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct Parts<'a> {
    pub scheme: Option<&'a str>,
    pub user: Option<&'a str>,
    pub password: Option<&'a str>,
    pub host: Option<&'a str>,
    pub port: Option<&'a str>,
    pub path: &'a str,
    pub query: Option<&'a str>,
    pub fragment: Option<&'a str>,
}

fn split_off(text: &str, mark: char) -> (&str, Option<&str>) {
    (text.split_once(mark)).map_or((text, None), |(before, after)| (before, Some(after)))
}

pub fn is_scheme(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && (text.bytes()).all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
}

/// What is between the brackets of a host such as `[::1]`.
pub fn ip_literal(host: &str) -> Option<&str> {
    host.strip_prefix('[')?.strip_suffix(']')
}

pub fn is_host(host: &str) -> bool {
    match ip_literal(host) {
        Some(address) => Allowed::USER.with(b":").admits(address),
        None => Allowed::USER.admits(host),
    }
}

/// Where a piece lies in the text that it was split from.
pub fn range_in(text: &str, piece: &str) -> Range<usize> {
    let start = piece.as_ptr().addr() - text.as_ptr().addr();
    start..start + piece.len()
}

impl<'a> Parts<'a> {
    /// Any text can be split, and displaying the parts gives it back.
    pub fn split(text: &'a str) -> Self {
        let mut parts = Self::default();
        let mut rest;
        (rest, parts.fragment) = split_off(text, '#');
        (rest, parts.query) = split_off(rest, '?');
        if let Some((scheme, after)) = rest
            .split_once(':')
            .filter(|(scheme, _)| !scheme.contains('/'))
        {
            (parts.scheme, rest) = (Some(scheme), after);
        }
        let Some(rest) = rest.strip_prefix("//") else {
            return Self {
                path: rest,
                ..parts
            };
        };
        let mut authority;
        (authority, parts.path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        if let Some((account, after)) = authority.rsplit_once('@') {
            let (user, password) = split_off(account, ':');
            (parts.user, parts.password, authority) = (Some(user), password, after);
        }
        (parts.host, parts.port) = match authority.rsplit_once(':') {
            Some((host, port)) if !port.contains(']') => (Some(host), Some(port)),
            _ => (Some(authority), None),
        };
        parts
    }

    /// Whether it is like `mailto:me`, with no hierarchy after its scheme.
    pub fn is_opaque(&self) -> bool {
        self.scheme.is_some() && self.host.is_none() && !self.path.starts_with('/')
    }

    pub fn has_scheme(&self, name: &str) -> bool {
        self.scheme
            .is_some_and(|scheme| scheme.eq_ignore_ascii_case(name))
    }

    /// Whether the parts that cannot be mended by escaping are right.
    fn is_sound(&self) -> bool {
        self.scheme
            .is_none_or(|scheme| scheme.is_empty() || is_scheme(scheme))
            && self.host.is_none_or(is_host)
            && (self.port).is_none_or(|port| port.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// The parts that may have escapes, and what each allows.
    fn escapable(&self) -> [(Option<&'a str>, Allowed); 5] {
        [
            (self.user, Allowed::USER),
            (self.password, Allowed::USER.with(b":")),
            (Some(self.path), Allowed::PATH.with(b";")),
            (self.query, Allowed::QUERY),
            (self.fragment, Allowed::QUERY),
        ]
    }

    pub fn is_valid(&self) -> bool {
        let is_admitted =
            |(part, allowed): (Option<_>, Allowed)| part.is_none_or(|part| allowed.admits(part));
        self.is_sound() && self.escapable().into_iter().all(is_admitted)
    }

    /// The valid text for it, if there can be one. A part with any wrong character is taken to have no
    /// escapes yet, so its percent signs are escaped too.
    pub fn mended(&self) -> Option<String> {
        let [user, password, path, query, fragment] = self.escapable().map(|(part, allowed)| {
            part.map(|part| {
                if allowed.admits(part) {
                    part.into()
                } else {
                    allowed.escape(part)
                }
            })
        });
        let mended = Parts {
            user: user.as_deref(),
            password: password.as_deref(),
            path: path.as_deref().unwrap_or_default(),
            query: query.as_deref(),
            fragment: fragment.as_deref(),
            ..*self
        };
        self.is_sound().then(|| mended.to_string())
    }

    /// The text with another path.
    pub fn with_path(&self, path: &str) -> String {
        Parts { path, ..*self }.to_string()
    }

    /// The reference, made absolute. As on a Mac, dots are resolved only where two paths are merged,
    /// and none climbs out of the root: `../../g` against `http://a/b` is `http://a/../../g`.
    pub fn resolved(&self, base: &Parts) -> String {
        if self.scheme.is_some() {
            return self.to_string();
        }
        if self.host.is_some() {
            return Parts {
                scheme: base.scheme,
                ..*self
            }
            .to_string();
        }
        let mut whole = Parts {
            query: self.query,
            fragment: self.fragment,
            ..*base
        };
        if self.path.starts_with('/') {
            return whole.with_path(self.path);
        }
        if self.path.is_empty() {
            whole.query = self.query.or(base.query);
            return whole.to_string();
        }
        let is_bare_host = base.host.is_some() && base.path.is_empty();
        whole.with_path(&path::merged(
            if is_bare_host { "/" } else { base.path },
            self.path,
        ))
    }
}

impl fmt::Display for Parts<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut write = |before: &str, part: Option<&str>, after: &str| {
            part.map_or(Ok(()), |part| {
                [before, part, after]
                    .into_iter()
                    .try_for_each(|text| formatter.write_str(text))
            })
        };
        write("", self.scheme, ":")?;
        write("//", self.host.and(Some("")), "")?;
        write("", self.user, "")?;
        write(":", self.password, "")?;
        write("@", self.user.or(self.password).and(Some("")), "")?;
        write("", self.host, "")?;
        write(":", self.port, "")?;
        write("", Some(self.path), "")?;
        write("?", self.query, "")?;
        write("#", self.fragment, "")
    }
}

/// The bytes of a `data:` URL, by RFC 2397.
pub fn inline_data(text: &str) -> Option<Vec<u8>> {
    let (kind, content) = split_off(text, '#').0.split_once(',')?;
    let bytes = unescaped_bytes(content);
    match kind.to_ascii_lowercase().ends_with(";base64") {
        // Padding is optional here, and more than enough does no harm.
        true => crate::base64::decode(&[&*bytes, b"=="].concat(), true),
        false => Some(bytes.into_owned()),
    }
}

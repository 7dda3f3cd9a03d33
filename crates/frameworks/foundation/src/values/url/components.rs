//! NSURLComponents. Each part is kept escaped, under one lock that is never held over a message.

use objrun_formats::url::{self, Allowed, Parts, unescaped};
use parking_lot::Mutex;

use super::creating::{encoded_host, mends_by_default, valid_url_text};
use super::decoded;
use super::paths::guarded_from_scheme;
use crate::prelude::*;

#[class(NSObject, NSCopying)]
pub struct NSURLComponents {
    pieces: Mutex<Pieces>,
}

#[derive(Clone, Default, PartialEq)]
struct Pieces {
    scheme: Option<String>,
    user: Option<String>,
    password: Option<String>,
    host: Option<String>,
    port: Option<String>,
    path: Option<String>,
    query: Option<String>,
    fragment: Option<String>,
}

impl Pieces {
    fn of(text: &str) -> Self {
        let parts = Parts::split(text);
        let owned = |part: Option<&str>| part.map(String::from);
        Self {
            scheme: owned(parts.scheme),
            user: owned(parts.user),
            password: owned(parts.password),
            host: owned(parts.host),
            port: owned(parts.port),
            path: owned(Some(parts.path).filter(|path| !path.is_empty())),
            query: owned(parts.query),
            fragment: owned(parts.fragment),
        }
    }

    /// `None` if the path would be read as part of an authority.
    fn text(&self) -> Option<String> {
        let has_authority = [&self.user, &self.password, &self.host, &self.port]
            .into_iter()
            .any(Option::is_some);
        let path = self.path.clone().unwrap_or_default();
        let path = match has_authority {
            true if !path.is_empty() && !path.starts_with('/') => return None,
            false if path.starts_with("//") => return None,
            false if self.scheme.is_none() => guarded_from_scheme(path),
            _ => path,
        };
        let parts = Parts {
            scheme: self.scheme.as_deref(),
            user: self.user.as_deref(),
            password: self.password.as_deref(),
            host: has_authority.then(|| self.host.as_deref().unwrap_or_default()),
            port: self.port.as_deref(),
            path: &path,
            query: self.query.as_deref(),
            fragment: self.fragment.as_deref(),
        };
        Some(parts.to_string())
    }
}

impl NSURLComponents {
    fn pieces(&self) -> parking_lot::MutexGuard<'_, Pieces> {
        self.ivars().pieces.lock()
    }

    fn snapshot(&self) -> Pieces {
        self.pieces().clone()
    }

    fn init_with(&self, text: &str, mends: bool) -> Option<Retained<Self>> {
        let pieces = Pieces::of(&valid_url_text(text, mends)?);
        *self.pieces() = pieces;
        Some(self.retained())
    }

    /// The string's text, which must be valid.
    fn checked(
        &self,
        string: Option<&NSString>,
        property: &str,
        is_valid: impl Fn(&str) -> bool,
    ) -> Option<String> {
        let text = string?.text();
        if !is_valid(&text) {
            let (first, rest) = property.split_at(1);
            raise!(
                NSInvalidArgumentException,
                "*** -[{} set{}{rest}:]: invalid characters in {property}",
                self.class(),
                first.to_uppercase()
            );
        }
        Some(text.into())
    }

    fn range_of(&self, part: impl for<'a> FnOnce(Parts<'a>) -> Option<&'a str>) -> NSRange {
        let text = self.pieces().text();
        let range = text.and_then(|text| Some(url::range_in(&text, part(Parts::split(&text))?)));
        range.map_or(NSRange::NOT_FOUND, NSRange::from)
    }

    fn items(
        &self,
        read: impl Fn(&str) -> Option<Retained<NSString>>,
    ) -> Option<Retained<NSArray>> {
        let query = self.pieces().query.clone()?;
        let items = query.split('&').filter(|_| !query.is_empty()).map(|item| {
            let (name, value) = item
                .split_once('=')
                .map_or((item, None), |(name, value)| (name, Some(value)));
            NSURLQueryItem::alloc()
                .initWithName_value(read(name).as_deref(), value.and_then(&read).as_deref())
                .cast()
        });
        Some(NSArray::of(items))
    }

    /// `write` is told whether the string is a name.
    fn set_items(&self, items: Option<&NSArray>, write: impl Fn(&NSString, bool) -> String) {
        let pair = |item: Id| {
            let item = item.cast::<NSURLQueryItem>();
            let name = write(&item.name(), true);
            item.value()
                .map(|value| format!("{name}={}", write(&value, false)))
                .unwrap_or(name)
        };
        let query = items.map(|items| items.iter().map(pair).collect::<Vec<_>>().join("&"));
        self.pieces().query = query;
    }

    /// The host with its Punycode decoded, and still with any escapes.
    fn unicode_host(&self) -> Option<String> {
        let host = self.pieces().host.clone()?;
        let is_punycode = host.split('.').any(|label| {
            label
                .get(..4)
                .is_some_and(|start| start.eq_ignore_ascii_case("xn--"))
        });
        Some(
            is_punycode
                .then(|| objrun_icu::idna::to_unicode(&host))
                .flatten()
                .unwrap_or(host),
        )
    }
}

/// The parts that are simply escaped. `$absent` is what one reads as when it is not there.
macro_rules! escaped_parts {
    ($(
        $part:ident $set:ident $escaped:ident $set_escaped:ident $range:ident:
        $allowed:ident + $also_valid:literal, $absent:expr;
    )*) => {
        #[methods]
        impl NSURLComponents {$(
            pub fn $part(&self) -> Option<Retained<NSString>> {
                let part = self.pieces().$part.clone();
                decoded(part.as_deref().or($absent)?)
            }

            pub fn $set(&self, string: Option<&NSString>) {
                let part = string.map(|string| Allowed::$allowed.escape(&*string.text()));
                self.pieces().$part = part.filter(|part| Some(&**part) != $absent);
            }

            pub fn $escaped(&self) -> Option<Retained<NSString>> {
                let part = self.pieces().$part.clone();
                part.as_deref().or($absent).map(NSString::of)
            }

            pub fn $set_escaped(&self, string: Option<&NSString>) {
                let is_valid = |text: &str| Allowed::$allowed.with($also_valid).admits(text);
                let part = self.checked(string, stringify!($escaped), is_valid);
                self.pieces().$part = part.filter(|part| Some(&**part) != $absent);
            }

            fn $range(&self) -> NSRange {
                self.range_of(|parts| parts.$part.into())
            }
        )*}
    };
}

escaped_parts! {
    user setUser percentEncodedUser setPercentEncodedUser rangeOfUser: USER + b"", None;
    password setPassword percentEncodedPassword setPercentEncodedPassword rangeOfPassword: USER + b":", None;
    path setPath percentEncodedPath setPercentEncodedPath rangeOfPath: PATH + b";", Some("");
    query setQuery percentEncodedQuery setPercentEncodedQuery rangeOfQuery: QUERY + b"", None;
    fragment setFragment percentEncodedFragment setPercentEncodedFragment rangeOfFragment: QUERY + b"", None;
}

#[methods]
impl NSURLComponents {
    fn init(&self) -> &Self {
        self
    }

    pub fn initWithString(&self, string: &NSString) -> Option<Retained<Self>> {
        self.init_with(&string.text(), mends_by_default())
    }

    pub fn initWithString_encodingInvalidCharacters(
        &self,
        string: &NSString,
        mends: bool,
    ) -> Option<Retained<Self>> {
        self.init_with(&string.text(), mends)
    }

    pub fn initWithURL_resolvingAgainstBaseURL(
        &self,
        url: &NSURL,
        resolves: bool,
    ) -> Option<Retained<Self>> {
        self.init_with(
            if resolves {
                url.absolute_text()
            } else {
                url.relative_text()
            },
            true,
        )
    }

    pub fn componentsWithString(class: Class, string: &NSString) -> Option<Retained<Self>> {
        class.alloc::<Self>().initWithString(string)
    }

    fn componentsWithString_encodingInvalidCharacters(
        class: Class,
        string: &NSString,
        mends: bool,
    ) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithString_encodingInvalidCharacters(string, mends)
    }

    pub fn componentsWithURL_resolvingAgainstBaseURL(
        class: Class,
        url: &NSURL,
        resolves: bool,
    ) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithURL_resolvingAgainstBaseURL(url, resolves)
    }

    pub fn string(&self) -> Option<Retained<NSString>> {
        let text = self.pieces().text()?;
        Some(NSString::of(&text))
    }

    pub fn URL(&self) -> Option<Retained<NSURL>> {
        self.URLRelativeToURL(None)
    }

    pub fn URLRelativeToURL(&self, base: Option<&NSURL>) -> Option<Retained<NSURL>> {
        let text = self.pieces().text()?;
        Some(NSURL::from_text(text, base))
    }

    pub fn scheme(&self) -> Option<Retained<NSString>> {
        let scheme = self.pieces().scheme.clone()?;
        Some(NSString::of(&scheme))
    }

    pub fn setScheme(&self, string: Option<&NSString>) {
        let scheme = self.checked(string, "scheme", url::is_scheme);
        self.pieces().scheme = scheme;
    }

    pub fn host(&self) -> Option<Retained<NSString>> {
        decoded(&self.unicode_host()?)
    }

    pub fn setHost(&self, string: Option<&NSString>) {
        let host = string
            .map(NSString::text)
            .map(|host| match url::ip_literal(&host) {
                Some(address) => format!("[{}]", Allowed::USER.with(b":").escape(address)),
                None => (encoded_host(&host).filter(|_| !host.contains('%')))
                    .unwrap_or_else(|| Allowed::USER.escape(&*host)),
            });
        self.pieces().host = host;
    }

    fn percentEncodedHost(&self) -> Option<Retained<NSString>> {
        Some(NSString::of(
            &Allowed::HOST.escape_strays(self.unicode_host()?),
        ))
    }

    fn setPercentEncodedHost(&self, string: Option<&NSString>) {
        let host = self
            .checked(string, "percentEncodedHost", url::is_host)
            .map(|host| {
                let international = unescaped(&host).filter(|name| !name.is_ascii());
                international
                    .and_then(|name| encoded_host(&name))
                    .unwrap_or(host)
            });
        self.pieces().host = host;
    }

    fn encodedHost(&self) -> Option<Retained<NSString>> {
        let host = self.pieces().host.clone()?;
        Some(NSString::of(&host))
    }

    fn setEncodedHost(&self, string: Option<&NSString>) {
        let host = self.checked(string, "encodedHost", url::is_host);
        self.pieces().host = host;
    }

    pub fn port(&self) -> Option<Retained<NSNumber>> {
        let port = self.pieces().port.as_ref()?.parse::<i64>().ok();
        port.map(NSNumber::of)
    }

    pub fn setPort(&self, number: Option<&NSNumber>) {
        let port = number.map(NSNumber::longLongValue);
        if let Some(..0) = port {
            raise!(
                NSInvalidArgumentException,
                "*** -[{} setPort:]: negative port number",
                self.class()
            );
        }
        self.pieces().port = port.map(|port| port.to_string());
    }

    fn rangeOfScheme(&self) -> NSRange {
        self.range_of(|parts| parts.scheme)
    }

    fn rangeOfHost(&self) -> NSRange {
        self.range_of(|parts| parts.host)
    }

    fn rangeOfPort(&self) -> NSRange {
        self.range_of(|parts| parts.port)
    }

    pub fn queryItems(&self) -> Option<Retained<NSArray>> {
        self.items(decoded)
    }

    pub fn setQueryItems(&self, items: Option<&NSArray>) {
        self.set_items(items, |string, _| {
            Allowed::QUERY_ITEM.escape(&*string.text())
        });
    }

    fn percentEncodedQueryItems(&self) -> Option<Retained<NSArray>> {
        self.items(|text| Some(NSString::of(text)))
    }

    fn setPercentEncodedQueryItems(&self, items: Option<&NSArray>) {
        self.set_items(items, |string, is_name| {
            let allowed = if is_name {
                Allowed::QUERY_ITEM
            } else {
                Allowed::QUERY
            };
            self.checked(Some(string), "percentEncodedQueryItems", |text| {
                allowed.admits(text)
            })
            .unwrap_or_default()
        });
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::downcast::<Self>))
            .is_some_and(|other| self.snapshot() == other.snapshot())
    }

    fn hash(&self) -> usize {
        hash_of_bytes(self.pieces().text().unwrap_or_default().as_bytes())
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        Self::with(NSURLComponentsIvars {
            pieces: self.snapshot().into(),
        })
    }

    fn description(&self) -> Retained<NSString> {
        let Pieces {
            scheme,
            user,
            password,
            host,
            port,
            path,
            query,
            fragment,
        } = self.snapshot();
        let [scheme, user, password, host, port, path, query, fragment] = [
            scheme,
            user,
            password,
            host,
            port,
            path.or(Some(String::new())),
            query,
            fragment,
        ]
        .map(|part| part.unwrap_or_else(|| "(null)".into()));
        string!(
            "<{} {self:p}> {{scheme = {scheme}, user = {user}, password = {password}, host = {host}, \
             port = {port}, path = {path}, query = {query}, fragment = {fragment}}}",
            self.class()
        )
    }
}

//! Making a URL from text.

use objrun_formats::url::{self, Allowed, Parts};

use crate::prelude::*;
use crate::program;

/// The host as a URL has it, if it can be in one. A name that is not ASCII becomes Punycode.
pub(super) fn encoded_host(host: &str) -> Option<String> {
    let encoded = if host.is_ascii() {
        host.into()
    } else {
        objrun_icu::idna::to_ascii(host)?
    };
    url::is_host(&encoded).then_some(encoded)
}

/// The text of a URL with its wrong characters escaped, if that is asked for and is enough.
pub(super) fn valid_url_text(text: &str, mends: bool) -> Option<String> {
    let parts = Parts::split(text);
    if parts.is_valid() {
        return Some(text.into());
    }
    if !mends {
        return None;
    }
    let host = match parts.host {
        Some(host) => Some(encoded_host(host)?),
        None => None,
    };
    Parts {
        host: host.as_deref(),
        ..parts
    }
    .mended()
}

/// Programs that are linked for macOS 14 have wrong characters escaped, where older ones get nil.
pub(super) fn mends_by_default() -> bool {
    program::is_linked_since(14, 0)
}

impl NSURL {
    /// The parser from before macOS 14. It asks only that each character can be in some part of a URL,
    /// and escapes any brackets that are not around an address.
    pub(crate) fn lenient_text(text: &str) -> Option<String> {
        let parts = Parts::split(text);
        if !Allowed::ANYWHERE.admits(text)
            || parts
                .fragment
                .is_some_and(|fragment| fragment.contains('#'))
        {
            return None;
        }
        let (authority, rest) = text.split_at(url::range_in(text, parts.path).start);
        Some(
            [
                authority,
                &Allowed::ANYWHERE.without(b"[]").escape_strays(rest),
            ]
            .concat(),
        )
    }

    /// Any bytes will do, and those that cannot be in a URL are escaped.
    pub(crate) fn init_with_bytes(&self, bytes: &[u8], base: Option<&Self>) -> Retained<Self> {
        self.init_with(Allowed::ANYWHERE.escape_strays(bytes), base)
    }
}

#[methods]
impl NSURL {
    pub fn initWithString_relativeToURL(
        &self,
        string: Option<&NSString>,
        base: Option<&NSURL>,
    ) -> Option<Retained<Self>> {
        let Some(text) = string.map(NSString::text) else {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSURL initWithString:relativeToURL:]: nil string parameter"
            );
        };
        let text = if mends_by_default() {
            valid_url_text(&text, true)
        } else {
            Self::lenient_text(&text)
        };
        Some(self.init_with(text?, base))
    }

    pub fn initWithString(&self, string: Option<&NSString>) -> Option<Retained<Self>> {
        self.initWithString_relativeToURL(string, None)
    }

    pub fn initWithString_encodingInvalidCharacters(
        &self,
        string: &NSString,
        mends: bool,
    ) -> Option<Retained<Self>> {
        Some(self.init_with(valid_url_text(&string.text(), mends)?, None))
    }

    fn initWithScheme_host_path(
        &self,
        scheme: &NSString,
        host: Option<&NSString>,
        path: &NSString,
    ) -> Option<Retained<Self>> {
        let path = path.text();
        if !path.starts_with('/') {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSURL initWithScheme:host:path:]: path {path} is not absolute."
            );
        }
        let host = Allowed::HOST
            .with(b"@")
            .escape(&*host.map(NSString::text).unwrap_or_default());
        let path = Allowed::QUERY.escape(&*path);
        self.initWithString(Some(&string!("{scheme}://{host}{path}")))
    }

    pub fn initWithDataRepresentation_relativeToURL(
        &self,
        data: &NSData,
        base: Option<&NSURL>,
    ) -> Retained<Self> {
        self.init_with_bytes(data.as_bytes(), base)
    }

    pub fn initAbsoluteURLWithDataRepresentation_relativeToURL(
        &self,
        data: &NSData,
        base: Option<&NSURL>,
    ) -> Retained<Self> {
        let relative = Self::alloc().init_with_bytes(data.as_bytes(), base);
        self.init_with(relative.absolute_text().into(), None)
    }

    pub fn URLWithString(class: Class, string: Option<&NSString>) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithString_relativeToURL(Some(string?), None)
    }

    pub fn URLWithString_relativeToURL(
        class: Class,
        string: Option<&NSString>,
        base: Option<&NSURL>,
    ) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithString_relativeToURL(Some(string?), base)
    }

    pub fn URLWithString_encodingInvalidCharacters(
        class: Class,
        string: Option<&NSString>,
        mends: bool,
    ) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithString_encodingInvalidCharacters(string?, mends)
    }

    fn URLWithDataRepresentation_relativeToURL(
        class: Class,
        data: &NSData,
        base: Option<&NSURL>,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithDataRepresentation_relativeToURL(data, base)
    }

    fn absoluteURLWithDataRepresentation_relativeToURL(
        class: Class,
        data: &NSData,
        base: Option<&NSURL>,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initAbsoluteURLWithDataRepresentation_relativeToURL(data, base)
    }
}

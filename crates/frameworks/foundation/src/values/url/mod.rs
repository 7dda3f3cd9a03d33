//! NSURL: a reference as it was written, and perhaps a base. Neither changes after `init`.

mod components;
mod creating;
mod paths;
mod query_item;

use std::borrow::Cow;
use std::sync::OnceLock;

pub use components::*;
use objrun_formats::url::{self, Parts, path, unescaped};
pub(crate) use paths::write_c_path;
pub use query_item::*;

use crate::prelude::*;

string_constants!(NSURLFileScheme = "file");

#[class(NSObject, NSSecureCoding, NSCopying)]
pub struct NSURL {
    reference: OnceLock<Reference>,
    temporary_values: TemporaryResourceValues,
}

impl NSURL {
    pub(crate) fn temporary_values(&self) -> &TemporaryResourceValues {
        &self.ivars().temporary_values
    }
}

struct Reference {
    /// It is ASCII.
    text: Box<str>,
    /// The same, for `CFURLGetString` to lend.
    string: Retained<NSString>,
    /// The base, and the text resolved against it. A URL with a scheme has none.
    base: Option<(Retained<NSURL>, Box<str>)>,
}

impl Reference {
    fn new(text: String, base: Option<&NSURL>) -> Self {
        let parts = base.map(|base| (base, Parts::split(&text)));
        let base = (parts.filter(|(_, parts)| parts.scheme.is_none()))
            .map(|(base, parts)| (base.retained(), parts.resolved(&base.parts()).into()));
        Self {
            string: NSString::of(&text),
            text: text.into(),
            base,
        }
    }
}

impl NSURL {
    /// The text must already be escaped.
    pub(crate) fn from_text(text: String, base: Option<&Self>) -> Retained<Self> {
        Self::with(NSURLIvars {
            reference: Reference::new(text, base).into(),
            ..Default::default()
        })
    }

    fn init_with(&self, text: String, base: Option<&Self>) -> Retained<Self> {
        match self.ivars().reference.set(Reference::new(text, base)) {
            Ok(()) => self.retained(),
            Err(reference) => Self::with(NSURLIvars {
                reference: reference.into(),
                ..Default::default()
            }),
        }
    }

    fn reference(&self) -> &Reference {
        // A proxy or a mock has no variables, but can say what it stands for.
        match self
            .downcast::<Self>()
            .and_then(|url| url.ivars().reference.get())
        {
            Some(reference) => reference,
            None if self.real_class().inherits_from(Self::CLASS) => {
                static EMPTY: OnceLock<Reference> = OnceLock::new();
                EMPTY.get_or_init(|| Reference::new(String::new(), None))
            }
            None => {
                let text = self
                    .absoluteString()
                    .map(|string| string.text().into_owned());
                let text = url::Allowed::ANYWHERE.escape_strays(text.unwrap_or_default());
                Self::from_text(text, None).autorelease().reference()
            }
        }
    }

    pub(crate) fn relative_text(&self) -> &str {
        &self.reference().text
    }

    pub(crate) fn lent_string(&self) -> &NSString {
        &self.reference().string
    }

    pub(crate) fn base(&self) -> Option<&Self> {
        self.reference().base.as_ref().map(|(base, _)| &**base)
    }

    pub fn absolute_text(&self) -> &str {
        let reference = self.reference();
        (reference.base.as_ref()).map_or(&reference.text, |(_, absolute)| absolute)
    }

    /// The parts of the absolute URL.
    pub fn parts(&self) -> Parts<'_> {
        Parts::split(self.absolute_text())
    }

    pub(crate) fn relative_parts(&self) -> Parts<'_> {
        Parts::split(self.relative_text())
    }

    /// The parts, unless it is like `mailto:me`, which has none but its scheme.
    pub(crate) fn hierarchy(&self) -> Option<Parts<'_>> {
        Some(self.parts()).filter(|parts| !parts.is_opaque())
    }
}

fn decoded(part: &str) -> Option<Retained<NSString>> {
    unescaped(part).map(|text| NSString::of(&text))
}

#[methods]
impl NSURL {
    pub fn relativeString(&self) -> &NSString {
        self.lent_string()
    }

    pub fn baseURL(&self) -> Option<&NSURL> {
        self.base()
    }

    pub fn absoluteString(&self) -> Option<Retained<NSString>> {
        Some(self.base().map_or_else(
            || self.lent_string().retained(),
            |_| NSString::of(self.absolute_text()),
        ))
    }

    pub fn absoluteURL(&self) -> Option<Retained<NSURL>> {
        Some(self.base().map_or_else(
            || self.retained(),
            |_| Self::from_text(self.absolute_text().into(), None),
        ))
    }

    pub fn dataRepresentation(&self) -> Retained<NSData> {
        NSData::of(self.relative_text().as_bytes())
    }

    pub fn scheme(&self) -> Option<Retained<NSString>> {
        self.parts().scheme.map(NSString::of)
    }

    pub fn resourceSpecifier(&self) -> Option<Retained<NSString>> {
        let text = self.relative_text();
        let rest = self
            .relative_parts()
            .scheme
            .map_or(text, |scheme| &text[scheme.len() + 1..]);
        // An empty authority is left out.
        Some(NSString::of(
            rest.strip_prefix("//")
                .filter(|path| path.starts_with('/'))
                .unwrap_or(rest),
        ))
    }

    pub fn host(&self) -> Option<Retained<NSString>> {
        let parts = self.parts();
        let host = parts
            .host
            .filter(|host| !host.is_empty() || parts.port.is_some())?;
        decoded(url::ip_literal(host).unwrap_or(host))
    }

    pub fn port(&self) -> Option<Retained<NSNumber>> {
        self.parts().port?.parse::<i32>().ok().map(NSNumber::of)
    }

    pub fn user(&self) -> Option<Retained<NSString>> {
        decoded(self.parts().user?)
    }

    /// Unlike the user, it keeps its escapes.
    pub fn password(&self) -> Option<Retained<NSString>> {
        self.parts().password.map(NSString::of)
    }

    pub fn path(&self) -> Option<Retained<NSString>> {
        paths::readable(&self.parts())
    }

    pub fn relativePath(&self) -> Option<Retained<NSString>> {
        paths::readable(&self.relative_parts())
    }

    /// Since macOS 10.15, parameters are part of the path.
    fn parameterString(&self) -> Option<Retained<NSString>> {
        None
    }

    pub fn query(&self) -> Option<Retained<NSString>> {
        self.hierarchy()?.query.map(NSString::of)
    }

    pub fn fragment(&self) -> Option<Retained<NSString>> {
        self.hierarchy()?.fragment.map(NSString::of)
    }

    pub fn hasDirectoryPath(&self) -> bool {
        self.hierarchy()
            .is_some_and(|parts| path::is_folder(parts.path))
    }

    pub fn isFileURL(&self) -> bool {
        self.parts().has_scheme("file")
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        let (mut ours, mut theirs) = (Some(self), other.and_then(AnyObject::as_kind::<Self>));
        while let (Some(left), Some(right)) = (ours, theirs)
            && left.relative_text() == right.relative_text()
        {
            (ours, theirs) = (left.base(), right.base());
        }
        ours.is_none() && theirs.is_none()
    }

    fn hash(&self) -> usize {
        self.lent_string().hash()
    }

    fn description(&self) -> Retained<NSString> {
        const LONGEST_DATA_URL: usize = 128;
        let text = match self.relative_text() {
            text if text.len() > LONGEST_DATA_URL && text.starts_with("data:") => {
                Cow::from(format!(
                    "{} ... {}",
                    &text[..LONGEST_DATA_URL - 8],
                    &text[text.len() - 8..]
                ))
            }
            text => text.into(),
        };
        self.base()
            .map_or_else(|| NSString::of(&text), |base| string!("{text} -- {base}"))
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        let base = self.base().map(Self::as_any);
        if coder.allowsKeyedCoding() {
            coder.encodeObject_forKey(base, ns!("NS.base"));
            return coder.encodeObject_forKey(Some(self.lent_string()), ns!("NS.relative"));
        }
        coder.encode_value(i8::from(base.is_some()));
        base.inspect(|_| coder.encodeObject(base));
        coder.encodeObject(Some(self.lent_string()));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let (base, string) = match coder.allowsKeyedCoding() {
            true => (
                coder.object::<Self>(ns!("NS.base")),
                coder.required::<NSString>(ns!("NS.relative"))?,
            ),
            false => {
                let base = (coder.decode_value::<i8>() != 0)
                    .then(|| coder.decodeObject())
                    .flatten();
                (base.map(Retained::cast), coder.decodeObject()?.cast())
            }
        };
        Some(self.init_with_bytes(string.text().as_bytes(), base.as_deref()))
    }
}

//! NSError. An error never changes once it is initialized. The table of providers has one lock, which
//! is not held while a provider runs.

mod names;
mod texts;

use std::io;
use std::sync::OnceLock;

use parking_lot::Mutex;

pub use self::names::*;
use crate::prelude::*;
use crate::program;

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSError {
    contents: OnceLock<Contents>,
}

struct Contents {
    domain: Retained<NSString>,
    code: isize,
    info: Option<Retained<NSDictionary>>,
}

#[block]
pub type UserInfoValueProvider = fn(&NSError, &NSString) -> Option<Id>;

static PROVIDERS: Mutex<Vec<(String, Retained<UserInfoValueProvider>)>> = Mutex::new(Vec::new());

impl objrun_interface::ErrorObject for NSError {
    fn unknown() -> Retained<Self> {
        Self::of(ns!("Foundation._GenericObjCError"), 0, &[])
    }
}

impl NSError {
    pub fn of(domain: &NSString, code: isize, info: &[(&NSString, &AnyObject)]) -> Retained<Self> {
        let entries = info.iter().map(|(key, value)| (key.copy(), value.to_id()));
        let contents = Contents {
            domain: domain.copy().cast(),
            code,
            info: (!info.is_empty()).then(|| NSDictionary::of(entries)),
        };
        Self::with(NSErrorIvars {
            contents: contents.into(),
        })
    }

    pub fn cocoa(code: isize, info: &[(&NSString, &AnyObject)]) -> Retained<Self> {
        Self::of(&NSCocoaErrorDomain, code, info)
    }

    /// Its code is the program's number for the error.
    pub fn posix(error: &io::Error) -> Retained<Self> {
        let number = error.raw_os_error().unwrap_or(match error.kind() {
            io::ErrorKind::InvalidInput => libc::EINVAL,
            io::ErrorKind::OutOfMemory => libc::ENOMEM,
            _ => libc::EIO,
        });
        Self::of(
            &NSPOSIXErrorDomain,
            program::error_number(number) as isize,
            &[],
        )
    }

    fn stored(&self, key: &NSString) -> Option<Id> {
        self.userInfo()?.objectForKey(Some(key))
    }

    fn provided(&self, key: &NSString) -> Option<Id> {
        Self::userInfoValueProviderForDomain(self.domain().as_deref())?.call(self, key)
    }

    fn value<T: ClassType>(&self, key: &NSString) -> Option<Retained<T>> {
        (self.stored(key).or_else(|| self.provided(key))).map(Retained::cast)
    }

    /// What `source` says failed, with the reason after it.
    fn stated_failure(
        &self,
        source: fn(&Self, &NSString) -> Option<Id>,
    ) -> Option<Retained<NSString>> {
        if let Some(description) = source(self, &NSLocalizedDescriptionKey) {
            return Some(description.cast());
        }
        let failure = source(self, &NSLocalizedFailureErrorKey)?;
        Some(match self.localizedFailureReason() {
            Some(reason) => string!("{failure} {reason}"),
            None => failure.cast(),
        })
    }

    /// The text in the quotes of a description.
    fn summary(&self) -> Option<String> {
        let stated = (self.stored(&NSLocalizedDescriptionKey))
            .or_else(|| self.value(&NSDebugDescriptionErrorKey))
            .or_else(|| self.provided(&NSLocalizedDescriptionKey));
        (stated.map(|text| text.to_string()))
            .or_else(|| texts::of(self).description)
            .or_else(|| Some(self.localizedFailureReason()?.to_string()))
            .or_else(|| Some(self.stored(ns!("NSDescription"))?.to_string()))
    }

    fn domain_text(&self) -> String {
        self.domain()
            .map_or("(null)".into(), |domain| domain.to_string())
    }
}

#[methods]
impl NSError {
    pub fn errorWithDomain_code_userInfo(
        class: Class,
        domain: Option<&NSString>,
        code: isize,
        info: Option<&NSDictionary>,
    ) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithDomain_code_userInfo(domain, code, info)
    }

    pub fn initWithDomain_code_userInfo(
        &self,
        domain: Option<&NSString>,
        code: isize,
        info: Option<&NSDictionary>,
    ) -> Option<Retained<Self>> {
        let Some(domain) = domain else {
            raise!(
                NSInvalidArgumentException,
                "Invalid domain=nil in -[NSError initWithDomain:code:userInfo:]"
            );
        };
        let (domain, info) = (domain.copy().cast(), info.map(|info| info.copy().cast()));
        _ = self.ivars().contents.set(Contents { domain, code, info });
        Some(self.retained())
    }

    pub fn domain(&self) -> Option<&NSString> {
        Some(&self.ivars().contents.get()?.domain)
    }

    pub fn code(&self) -> isize {
        self.ivars()
            .contents
            .get()
            .map_or(0, |contents| contents.code)
    }

    pub fn userInfo(&self) -> Option<Retained<NSDictionary>> {
        let given = self
            .ivars()
            .contents
            .get()
            .and_then(|contents| contents.info.clone());
        given.or_else(|| Some(NSDictionary::of([])))
    }

    pub fn localizedDescription(&self) -> Retained<NSString> {
        const FAILED: &str = "The operation couldn’t be completed.";
        let stated =
            (self.stated_failure(Self::stored)).or_else(|| self.stated_failure(Self::provided));
        if let Some(text) = stated.or_else(|| Some(NSString::of(&texts::of(self).description?))) {
            return text;
        }
        if let Some(reason) = self.localizedFailureReason() {
            return string!("{FAILED} {reason}");
        }
        let (domain, code) = (self.domain_text(), self.code());
        let domain = match &*domain {
            "NSCocoaErrorDomain" => "Cocoa",
            "NSOSStatusErrorDomain" => "OSStatus",
            "NSMachErrorDomain" => "Mach",
            other => other,
        };
        match self.stored(ns!("NSDescription")) {
            Some(text) => string!("{FAILED} ({domain} error {code} - {text})"),
            None => string!("{FAILED} ({domain} error {code}.)"),
        }
    }

    pub fn localizedFailureReason(&self) -> Option<Retained<NSString>> {
        (self.value(&NSLocalizedFailureReasonErrorKey))
            .or_else(|| Some(NSString::of(&texts::of(self).reason?)))
    }

    pub fn localizedRecoverySuggestion(&self) -> Option<Retained<NSString>> {
        (self.value(&NSLocalizedRecoverySuggestionErrorKey))
            .or_else(|| texts::of(self).suggestion.map(NSString::of))
    }

    fn localizedRecoveryOptions(&self) -> Option<Retained<NSArray>> {
        self.value(&NSLocalizedRecoveryOptionsErrorKey)
    }

    fn recoveryAttempter(&self) -> Option<Id> {
        self.value(&NSRecoveryAttempterErrorKey)
    }

    fn helpAnchor(&self) -> Option<Retained<NSString>> {
        self.value(&NSHelpAnchorErrorKey)
    }

    fn underlyingErrors(&self) -> Retained<NSArray> {
        let mut errors = Vec::from_iter(self.value(&NSUnderlyingErrorKey));
        if let Some(more) = self.value::<NSArray>(&NSMultipleUnderlyingErrorsKey) {
            errors.extend(more.iter());
        }
        NSArray::of(errors)
    }

    fn setUserInfoValueProviderForDomain_provider(
        domain: &NSString,
        provider: Option<&UserInfoValueProvider>,
    ) {
        let domain = domain.to_string();
        let new = provider.map(|provider| (domain.clone(), provider.retained()));
        let mut providers = PROVIDERS.lock();
        let place = providers.iter().position(|(known, _)| *known == domain);
        let old = place.map(|place| providers.swap_remove(place));
        providers.extend(new);
        drop(providers);
        drop(old);
    }

    pub fn userInfoValueProviderForDomain(
        domain: Option<&NSString>,
    ) -> Option<Retained<UserInfoValueProvider>> {
        let domain = domain?.text();
        let providers = PROVIDERS.lock();
        let found = providers.iter().find(|(known, _)| *known == domain);
        found.map(|(_, provider)| provider.clone())
    }

    fn description(&self) -> Retained<NSString> {
        let (domain, code, summary) = (self.domain_text(), self.code(), self.summary());
        let summary = summary.as_deref().unwrap_or("(null)");
        let describe = |(key, value): (Id, Id)| match value.as_kind::<NSError>() {
            Some(error) => format!("{key}={error:p} {{{error}}}"),
            None => format!("{key}={value}"),
        };
        let entries = self
            .userInfo()
            .map(|info| Vec::from_iter(info.iter().map(describe)));
        match entries
            .filter(|entries| !entries.is_empty())
            .map(|entries| entries.join(", "))
        {
            Some(info) => {
                string!("Error Domain={domain} Code={code} \"{summary}\" UserInfo={{{info}}}")
            }
            None => string!("Error Domain={domain} Code={code} \"{summary}\""),
        }
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        other
            .and_then(AnyObject::as_kind::<Self>)
            .is_some_and(|other| {
                self.is(other)
                    || self.code() == other.code()
                        && are_equal_or_nil(self.domain(), other.domain())
                        && are_equal_or_nil(self.userInfo(), other.userInfo())
            })
    }

    fn hash(&self) -> usize {
        self.domain().map_or(0, |domain| domain.hash()) ^ self.code() as usize
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        match coder.allowsKeyedCoding() {
            true => coder.encodeInteger_forKey(self.code(), ns!("NSCode")),
            false => coder.encode_value(self.code()),
        }
        coder.encode_field(self.domain(), ns!("NSDomain"));
        coder.encode_field(
            self.userInfo().filter(|info| info.count() != 0),
            ns!("NSUserInfo"),
        );
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let code = match coder.allowsKeyedCoding() {
            true => coder.decodeIntegerForKey(ns!("NSCode")),
            false => coder.decode_value(),
        };
        let domain = (coder.decode_field(&[], ns!("NSDomain")))
            .or_else(|| coder.fail("missing value for key 'NSDomain'"))?;
        self.initWithDomain_code_userInfo(
            Some(&domain),
            code,
            coder.decode_user_info(ns!("NSUserInfo")).as_deref(),
        )
    }

    fn copyWithZone(&self, _: Zone) -> Id {
        self.to_id()
    }
}

//! What an object may say about how it is archived.

use crate::prelude::*;

#[methods]
impl ArchiverSubstitution for NSObject {
    fn classForKeyedArchiver(&self) -> Option<Class> {
        self.classForArchiver()
    }

    fn replacementObjectForKeyedArchiver(&self, archiver: &NSKeyedArchiver) -> Option<Id> {
        self.replacementObjectForCoder(Some(archiver))
    }

    fn classForArchiver(&self) -> Option<Class> {
        Some(self.classForCoder())
    }

    fn replacementObjectForArchiver(&self, archiver: &NSCoder) -> Option<Id> {
        self.replacementObjectForCoder(Some(archiver))
    }

    fn classFallbacksForKeyedArchiver() -> Option<Retained<NSArray>> {
        None
    }

    fn classForKeyedUnarchiver(class: Class) -> Option<Class> {
        Some(class)
    }
}

#[messages]
pub(super) trait ClassSubstitution {
    fn classFallbacksForKeyedArchiver() -> Option<Retained<NSArray>>;
    fn classForKeyedUnarchiver() -> Option<Class>;
    fn version() -> isize;
}

/// Why a secure coder refuses a class, if it does.
pub(super) fn insecurity_of(class: Class) -> Option<String> {
    let is_secure = class.respondsToSelector(sel!(c"supportsSecureCoding"))
        && class.as_object().supportsSecureCoding();
    (!is_secure).then(|| {
        format!("This decoder will only decode classes that adopt NSSecureCoding. Class '{class}' does not adopt it.")
    })
}

pub(super) fn class_named(name: &str) -> Option<Class> {
    Class::named(&std::ffi::CString::new(name).ok()?)
}

/// `+version`, or `NSNotFound`.
pub(super) fn current_version(name: &NSString) -> isize {
    class_named(&name.text()).map_or(NOT_FOUND as isize, |class| class.version())
}

//! CFError, which is NSError.

use std::ffi::c_void;

use crate::prelude::*;

cf_type!(CFErrorGetTypeID for NSError);

string_constants! {
    kCFErrorDomainCocoa = "NSCocoaErrorDomain",
    kCFErrorDomainMach = "NSMachErrorDomain",
    kCFErrorDomainOSStatus = "NSOSStatusErrorDomain",
    kCFErrorDomainPOSIX = "NSPOSIXErrorDomain",

    kCFErrorDescriptionKey = "NSDescription",
    kCFErrorFilePathKey = "NSFilePath",
    kCFErrorLocalizedDescriptionKey = "NSLocalizedDescription",
    kCFErrorLocalizedFailureKey = "NSLocalizedFailure",
    kCFErrorLocalizedFailureReasonKey = "NSLocalizedFailureReason",
    kCFErrorLocalizedRecoverySuggestionKey = "NSLocalizedRecoverySuggestion",
    kCFErrorURLKey = "NSURL",
    kCFErrorUnderlyingErrorKey = "NSUnderlyingError",
}

#[function]
fn CFErrorCreate(
    _: Option<&CFAllocator>,
    domain: &NSString,
    code: CFIndex,
    info: Option<&NSDictionary>,
) -> Option<Retained<NSError>> {
    NSError::alloc()
        .initWithDomain_code_userInfo(Some(domain), code, info)?
        .bridged()
}

#[function]
unsafe fn CFErrorCreateWithUserInfoKeysAndValues(
    _: Option<&CFAllocator>,
    domain: &NSString,
    code: CFIndex,
    keys: *const *const c_void,
    values: *const *const c_void,
    count: CFIndex,
) -> Option<Retained<NSError>> {
    // SAFETY: both lists have that many objects.
    let entry = |index| unsafe {
        Some((
            (*keys.offset(index)).cast::<NSString>().as_ref()?,
            (*values.offset(index)).cast::<AnyObject>().as_ref()?,
        ))
    };
    NSError::of(domain, code, &Vec::from_iter((0..count).filter_map(entry))).bridged()
}

#[function]
fn CFErrorGetDomain(error: &NSError) -> Option<Retained<NSString>> {
    error.domain()
}

#[function]
fn CFErrorGetCode(error: &NSError) -> CFIndex {
    error.code()
}

#[function]
fn CFErrorCopyUserInfo(error: &NSError) -> Retained<NSDictionary> {
    error.userInfo().unwrap_or_else(|| NSDictionary::of([]))
}

#[function]
fn CFErrorCopyDescription(error: &NSError) -> Retained<NSString> {
    error.localizedDescription()
}

#[function]
fn CFErrorCopyFailureReason(error: &NSError) -> Option<Retained<NSString>> {
    error.localizedFailureReason()
}

#[function]
fn CFErrorCopyRecoverySuggestion(error: &NSError) -> Option<Retained<NSString>> {
    error.localizedRecoverySuggestion()
}

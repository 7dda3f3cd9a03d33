//! NSException, and the runtime's hooks that record where one is thrown and report one that is not caught.

use std::ffi::CStr;
use std::fmt;
use std::sync::OnceLock;

pub use objrun_interface::{catch, throw};

use crate::prelude::*;

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSException {
    #[property(readonly)]
    name: Property<Option<Retained<NSString>>>,
    #[property(readonly)]
    reason: Property<Option<Retained<NSString>>>,
    #[property(readonly)]
    userInfo: Property<Option<Retained<NSDictionary>>>,
    /// Where it was first thrown.
    return_addresses: OnceLock<Vec<usize>>,
}

string_constants! {
    NSDestinationInvalidException,
    NSGenericException,
    NSInconsistentArchiveException = "NSArchiverArchiveInconsistency",
    NSInternalInconsistencyException,
    NSInvalidArgumentException,
    NSInvalidReceivePortException,
    NSInvalidSendPortException,
    NSMallocException,
    NSObjectInaccessibleException,
    NSObjectNotAvailableException,
    NSOldStyleException,
    NSPortReceiveException,
    NSPortSendException,
    NSPortTimeoutException,
    NSRangeException,
}

/// What `raise!` calls.
#[cold]
pub fn raise(name: &NSString, reason: fmt::Arguments) -> ! {
    raise_with_info(name, reason, None)
}

#[cold]
pub fn raise_with_info(name: &NSString, reason: fmt::Arguments, info: Option<&NSDictionary>) -> ! {
    let reason = NSString::of(&reason.to_string());
    throw(&NSException::exceptionWithName_reason_userInfo(
        NSException::CLASS,
        Some(name),
        Some(&reason),
        info,
    ))
}

#[methods]
impl NSException {
    pub fn exceptionWithName_reason_userInfo(
        class: Class,
        name: Option<&NSString>,
        reason: Option<&NSString>,
        info: Option<&NSDictionary>,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithName_reason_userInfo(name, reason, info)
    }

    pub fn initWithName_reason_userInfo(
        &self,
        name: Option<&NSString>,
        reason: Option<&NSString>,
        info: Option<&NSDictionary>,
    ) -> Retained<Self> {
        let this = self.ivars();
        this.name.set(name.map(|name| name.copy().cast()));
        this.reason.set(reason.map(|reason| reason.copy().cast()));
        this.userInfo.set(info.map(|info| info.copy().cast()));
        self.retained()
    }

    pub fn raise(&self) {
        throw(self)
    }

    fn _raiseInvalidArgument(reason: &CStr) {
        raise!(NSInvalidArgumentException, "{}", reason.to_string_lossy())
    }

    fn description(&self) -> Option<Retained<NSString>> {
        self.reason().or_else(|| self.name())
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        other
            .and_then(AnyObject::as_kind::<Self>)
            .is_some_and(|other| {
                are_equal_or_nil(self.name(), other.name())
                    && are_equal_or_nil(self.reason(), other.reason())
                    && are_equal_or_nil(self.userInfo(), other.userInfo())
            })
    }

    fn hash(&self) -> usize {
        self.name().map_or(0, |name| name.hash())
    }

    fn copyWithZone(&self, _: Zone) -> Id {
        self.to_id()
    }
}

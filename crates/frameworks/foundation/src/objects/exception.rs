//! NSException.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSException;

string_constants! {
    NSGenericException,
    NSInternalInconsistencyException,
    NSInvalidArgumentException,
    NSMallocException,
    NSRangeException,
}

/// What `raise!` calls.
#[cold]
pub fn raise(name: &NSString, reason: std::fmt::Arguments) -> ! {
    eprintln!("{name}: {reason}");
    std::process::abort()
}

//! The domains of errors, the keys of their user info, and Cocoa's codes.

#![expect(non_upper_case_globals, reason = "they are Apple's names")]

string_constants! {
    NSCocoaErrorDomain,
    NSMachErrorDomain,
    NSOSStatusErrorDomain,
    NSPOSIXErrorDomain,
    NSURLErrorDomain,

    NSDebugDescriptionErrorKey = "NSDebugDescription",
    NSFilePathErrorKey = "NSFilePath",
    NSHelpAnchorErrorKey = "NSHelpAnchor",
    NSLocalizedDescriptionKey = "NSLocalizedDescription",
    NSLocalizedFailureErrorKey = "NSLocalizedFailure",
    NSLocalizedFailureReasonErrorKey = "NSLocalizedFailureReason",
    NSLocalizedRecoveryOptionsErrorKey = "NSLocalizedRecoveryOptions",
    NSLocalizedRecoverySuggestionErrorKey = "NSLocalizedRecoverySuggestion",
    NSMultipleUnderlyingErrorsKey,
    NSRecoveryAttempterErrorKey = "NSRecoveryAttempter",
    NSStringEncodingErrorKey = "NSStringEncoding",
    NSURLErrorKey = "NSURL",
    NSUnderlyingErrorKey = "NSUnderlyingError",

    NSErrorFailingURLStringKey,
    NSURLErrorBackgroundTaskCancelledReasonKey,
    NSURLErrorFailingURLErrorKey = "NSErrorFailingURLKey",
    NSURLErrorFailingURLPeerTrustErrorKey,
    NSURLErrorFailingURLStringErrorKey = "NSErrorFailingURLStringKey",
    NSURLErrorNetworkUnavailableReasonKey,
}

pub const NSFileNoSuchFileError: isize = 4;
pub const NSFileLockingError: isize = 255;
pub const NSFileReadUnknownError: isize = 256;
pub const NSFileReadNoPermissionError: isize = 257;
pub const NSFileReadInvalidFileNameError: isize = 258;
pub const NSFileReadCorruptFileError: isize = 259;
pub const NSFileReadNoSuchFileError: isize = 260;
pub const NSFileReadInapplicableStringEncodingError: isize = 261;
pub const NSFileReadUnsupportedSchemeError: isize = 262;
pub const NSFileReadTooLargeError: isize = 263;
pub const NSFileReadUnknownStringEncodingError: isize = 264;
pub const NSFileWriteUnknownError: isize = 512;
pub const NSFileWriteNoPermissionError: isize = 513;
pub const NSFileWriteInvalidFileNameError: isize = 514;
pub const NSFileWriteFileExistsError: isize = 516;
pub const NSFileWriteInapplicableStringEncodingError: isize = 517;
pub const NSFileWriteUnsupportedSchemeError: isize = 518;
pub const NSFileWriteOutOfSpaceError: isize = 640;
pub const NSFileWriteVolumeReadOnlyError: isize = 642;
pub const NSKeyValueValidationError: isize = 1024;
pub const NSFormattingError: isize = 2048;
pub const NSUserCancelledError: isize = 3072;
pub const NSFeatureUnsupportedError: isize = 3328;
pub const NSExecutableNotLoadableError: isize = 3584;
pub const NSExecutableArchitectureMismatchError: isize = 3585;
pub const NSExecutableRuntimeMismatchError: isize = 3586;
pub const NSExecutableLoadError: isize = 3587;
pub const NSExecutableLinkError: isize = 3588;
pub const NSPropertyListReadCorruptError: isize = 3840;
pub const NSPropertyListReadUnknownVersionError: isize = 3841;
pub const NSPropertyListReadStreamError: isize = 3842;
pub const NSPropertyListWriteStreamError: isize = 3851;
pub const NSPropertyListWriteInvalidError: isize = 3852;
pub const NSCoderReadCorruptError: isize = 4864;
pub const NSCoderValueNotFoundError: isize = 4865;
pub const NSCoderInvalidValueError: isize = 4866;
pub const NSCompressionFailedError: isize = 5376;
pub const NSDecompressionFailedError: isize = 5377;

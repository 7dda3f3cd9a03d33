//! The Security framework's random bytes. Its keychains and trust store are not here.

use crate::{HostLibrary, darwin};

pub const LIBRARY: HostLibrary = HostLibrary::new(
    "/System/Library/Frameworks/Security.framework/Versions/A/Security",
    "libc6",
    &[],
)
.replacing(&EXPORTS);

extern "C" fn copy_bytes(_generator: usize, length: usize, buffer: usize) -> usize {
    crate::call_darwin!(CCRandomGenerateBytes(buffer, length))
}

objrun_exports::exports! {
    named: ["SecRandomCopyBytes" => copy_bytes, "kSecRandomDefault" => darwin("kCCRandomDefault")],
}

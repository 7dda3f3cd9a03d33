//! What a file's attributes are called on the host.

/// Darwin's extended attributes have no namespaces, so they all live in this one.
pub const ATTRIBUTE_PREFIX: &[u8] = b"user.";

/// The name of one of a user's private folders, such as `temporary`, in the shared temporary folder.
pub fn user_folder(purpose: &str, user: u32) -> String {
    format!("objrun-{purpose}-{user}")
}

/// Darwin has 8 bits for the major number. The host's other 4 go above its 20-bit minor number.
pub fn device(major: u32, minor: u32) -> u32 {
    major << 24 | major >> 8 << 20 | minor
}

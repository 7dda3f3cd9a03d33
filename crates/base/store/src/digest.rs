//! Checksums, and the keys of entries.

use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

/// Collects everything that shapes an entry.
#[derive(Clone, Default)]
pub struct Key(Sha256);

impl Key {
    /// Adds one part. Its length is hashed too, so parts cannot run together.
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Self {
        let part = part.as_ref();
        self.0.update(part.len().to_le_bytes());
        self.0.update(part);
        self
    }

    /// A file name that stands for the parts added so far.
    pub fn name(&self) -> String {
        hex::encode(&self.0.clone().finalize()[..16])
    }
}

/// The file's SHA-256, as `sha256sum` prints it.
pub fn sha256_of_file(path: &Path) -> io::Result<String> {
    Ok(hex::encode(Sha256::digest(fs_err::read(path)?)))
}

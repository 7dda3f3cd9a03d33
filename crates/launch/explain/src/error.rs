//! The one error: a file, and why it cannot be explained.

use std::fmt::Display;

#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct Error {
    file: String,
    cause: String,
}

impl Error {
    pub(crate) fn new(file: impl Display, cause: impl Display) -> Self {
        Self {
            file: file.to_string(),
            cause: cause.to_string(),
        }
    }
}

pub type Result<T> = std::result::Result<T, Error>;

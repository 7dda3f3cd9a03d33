//! Why a file cannot be read. Each message is written to follow the file's name and a colon.

use crate::Arch;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("not a Mach-O file")]
    NotMachO,
    #[error("a Mach-O {0}, not an executable, dylib or bundle")]
    NotAnImage(&'static str),
    #[error("built for another architecture: it has {}, but not {wanted}", .found.join(" and "))]
    WrongArchitecture { wanted: Arch, found: Vec<String> },
    #[error("the file is cut short (truncated): {what} ends at byte {end} of {size}")]
    Truncated { what: String, end: u64, size: u64 },
    #[error("the file is encrypted (FairPlay), and only an Apple device can decrypt it")]
    Encrypted,
    #[error("uses {0}, which is not supported")]
    Unsupported(String),
    #[error("malformed Mach-O: {0}")]
    Malformed(String),
}

impl From<object::Error> for Error {
    fn from(error: object::Error) -> Self {
        Error::Malformed(error.to_string())
    }
}

#[cold]
pub(crate) fn malformed(what: impl Into<String>) -> Error {
    Error::Malformed(what.into())
}

/// The `size` bytes at `offset`, which the file calls `what`.
pub(crate) fn file_range(
    data: &[u8],
    offset: u64,
    size: u64,
    what: impl ToString,
) -> Result<&[u8]> {
    if size == 0 {
        return Ok(&[]);
    }
    let end = offset.saturating_add(size);
    data.get(offset as usize..end as usize)
        .ok_or_else(|| Error::Truncated {
            what: what.to_string(),
            end,
            size: data.len() as u64,
        })
}

/// The table of `count` records at `offset`.
pub(crate) fn file_table<'a, T: object::Pod>(
    data: &'a [u8],
    offset: u32,
    count: u32,
    what: &str,
) -> Result<&'a [T]> {
    let bytes = file_range(
        data,
        offset.into(),
        u64::from(count) * size_of::<T>() as u64,
        what,
    )?;
    object::pod::slice_from_all_bytes(bytes).map_err(|()| malformed(what))
}

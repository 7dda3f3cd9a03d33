//! Tables that translate constants between Darwin and the host. Each row is `(darwin, host)`.

use std::ffi::c_int;

/// Constants of which one is given at a time. Where a value has two rows, the first wins.
pub struct Values<T: 'static = c_int>(pub &'static [(T, T)]);

impl<T: Copy + PartialEq> Values<T> {
    pub fn to_host(&self, darwin: T) -> Option<T> {
        self.0.iter().find(|row| row.0 == darwin).map(|row| row.1)
    }

    pub fn to_darwin(&self, host: T) -> Option<T> {
        self.0.iter().find(|row| row.1 == host).map(|row| row.0)
    }
}

/// Bits that are combined. A row whose host side is 0 is a hint that may be dropped.
pub struct Flags(pub &'static [(c_int, c_int)]);

impl Flags {
    /// `None` if a bit has no row: what a program asks for is never dropped silently.
    pub fn to_host(&self, darwin: c_int) -> Option<c_int> {
        let known = self.0.iter().fold(0, |all, row| all | row.0);
        (darwin & !known == 0).then(|| self.known_to_host(darwin))
    }

    /// For the few calls where Darwin too ignores the bits that it does not know.
    pub fn known_to_host(&self, darwin: c_int) -> c_int {
        let rows = self.0.iter().filter(|row| darwin & row.0 == row.0);
        rows.fold(0, |all, row| all | row.1)
    }

    /// Bits that Darwin has no name for are left out.
    pub fn to_darwin(&self, host: c_int) -> c_int {
        let rows = self
            .0
            .iter()
            .filter(|row| row.1 != 0 && host & row.1 == row.1);
        rows.fold(0, |all, row| all | row.0)
    }
}

/// The rows of a table: `DARWIN_NAME = value`, then `=> host value` unless the host's constant has
/// the same name. `tests/libsystem/headers.sh` checks every name and value against Darwin's headers.
#[macro_export]
macro_rules! rows {
    (@host $name:ident) => { libc::$name as _ };
    (@host $name:ident $host:expr) => { $host as _ };
    ($($name:ident = $darwin:literal $(=> $host:expr)?),* $(,)?) => {
        &[$(($darwin, $crate::rows!(@host $name $($host)?))),*]
    };
}

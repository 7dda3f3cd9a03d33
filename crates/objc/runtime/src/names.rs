//! A Swift class or protocol is registered under its mangled name, shown by its dotted one, and
//! found by either.

use std::ffi::CString;

pub(crate) use objrun_swift_names::Kind;
use objrun_swift_names::{PREFIX, demangle, mangle};

use crate::support::ffi::Text;

/// The dotted name, if a lookup could find its way back from that. So a nested type has none.
pub(crate) fn dotted(kind: Kind, name: Text) -> Option<String> {
    let name = name.as_c_str().to_str().ok()?;
    demangle(kind, name).filter(|dotted| mangle(kind, dotted).as_deref() == Some(name))
}

/// The name as programs see it. This may take the selector table's lock.
#[inline(always)]
pub(crate) fn shown(kind: Kind, name: Text) -> Text {
    #[cold]
    fn shown_slowly(kind: Kind, name: Text) -> Text {
        let dotted = dotted(kind, name).and_then(|dotted| CString::new(dotted).ok());
        dotted.map_or(name, |dotted| Text::intern(&dotted))
    }
    match name.starts_with(PREFIX) {
        true => shown_slowly(kind, name),
        false => name,
    }
}

/// What `look_up` finds under the mangled form of `name`, if that is a dotted name.
#[cold]
pub(crate) fn find_mangled<T>(
    kind: Kind,
    name: Text,
    look_up: impl FnOnce(Text) -> Option<T>,
) -> Option<T> {
    // Only a name with a module can be Swift's.
    name.bytes().contains(&b'.').then_some(())?;
    let mangled = CString::new(mangle(kind, name.as_c_str().to_str().ok()?)?).ok()?;
    // SAFETY: the string outlives the lookup, which does not keep it.
    look_up(unsafe { Text::from_ptr(mangled.as_ptr()) }?)
}

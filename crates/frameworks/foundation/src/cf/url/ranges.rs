//! Where each part of a URL lies in its bytes.

use std::ops::Range;

use objrun_formats::url::{Parts, range_in};

use crate::prelude::*;

enumeration! {
    pub struct CFURLComponentType: isize {
        const SCHEME = 1;
        const NET_LOCATION = 2;
        const PATH = 3;
        const RESOURCE_SPECIFIER = 4;
        const USER = 5;
        const PASSWORD = 6;
        const USER_INFO = 7;
        const HOST = 8;
        const PORT = 9;
        const PARAMETER_STRING = 10;
        const QUERY = 11;
        const FRAGMENT = 12;
    }
}

/// A URL's parts, in order: scheme, user, password, host, port, path, parameters, query and fragment.
fn places(text: &str) -> [Option<Range<usize>>; 9] {
    let Parts {
        scheme,
        user,
        password,
        host,
        port,
        path,
        query,
        fragment,
    } = Parts::split(text);
    let host = host.filter(|host| !host.is_empty());
    [
        scheme,
        user,
        password,
        host,
        port,
        Some(path),
        None,
        query,
        fragment,
    ]
    .map(|part| part.map(|part| range_in(text, part)))
}

impl CFURLComponentType {
    /// Which of the [`places`] it covers.
    fn parts(self, is_opaque: bool) -> Option<Range<usize>> {
        Some(match self {
            Self::SCHEME => 0..1,
            Self::RESOURCE_SPECIFIER if is_opaque => 5..9,
            _ if is_opaque => return None,
            Self::NET_LOCATION => 1..5,
            Self::USER_INFO => 1..3,
            Self::USER => 1..2,
            Self::PASSWORD => 2..3,
            Self::HOST => 3..4,
            Self::PORT => 4..5,
            Self::PATH => 5..6,
            Self::RESOURCE_SPECIFIER => 6..9,
            Self::PARAMETER_STRING => 6..7,
            Self::QUERY => 7..8,
            Self::FRAGMENT => 8..9,
            _ => return None,
        })
    }
}

/// With no buffer it gives the length, and with too small a one -1.
#[function]
unsafe fn CFURLGetBytes(url: &NSURL, buffer: *mut u8, room: CFIndex) -> CFIndex {
    let text = url.relative_text();
    if !buffer.is_null() {
        if room < text.len() as CFIndex {
            return CF_NOT_FOUND;
        }
        // SAFETY: the caller has that much room.
        unsafe { buffer.copy_from(text.as_ptr(), text.len()) };
    }
    text.len() as CFIndex
}

/// The second range reaches to the parts on either side. For a missing part, it is where that would go.
#[function]
fn CFURLGetByteRangeForComponent(
    url: &NSURL,
    component: CFURLComponentType,
    with_separators: Out<CFRange>,
) -> CFRange {
    let text = url.relative_text();
    let Some(parts) = component.parts(url.relative_parts().is_opaque()) else {
        with_separators.set(CFRange::NOT_FOUND);
        return CFRange::NOT_FOUND;
    };
    let places = places(text);
    let present = |parts: Range<usize>| places[parts].iter().flatten();
    let before = present(0..parts.start)
        .next_back()
        .map_or(0, |place| place.end);
    let after = present(parts.end..places.len())
        .next()
        .map_or(text.len(), |place| place.start);
    let Some((first, last)) = present(parts.clone())
        .next()
        .zip(present(parts.clone()).next_back())
    else {
        // What an authority lacks at its front would go after the slashes.
        let place = if (1..4).contains(&parts.start) && places[1].is_none() {
            after
        } else {
            before
        };
        with_separators.set((place..place).into());
        return CFRange::NOT_FOUND;
    };
    with_separators.set((before..after).into());
    (first.start..last.end).into()
}

//! `<wchar.h>`: wide strings, and conversion to and from the locale's multibyte text.
//!
//! In Darwin's C locale each of the 256 bytes is a character; glibc's refuses the upper half. So
//! every conversion goes through [`mbrtowc`] and [`wcrtomb`] here.

use crate::locale::{self, Locale};
use crate::prelude::*;

pub type Wide = u32;

darwin! { c_int: WEOF = -1 }

const MALFORMED: usize = usize::MAX;
const INCOMPLETE: usize = usize::MAX - 1;
/// glibc's `MB_LEN_MAX`.
const LONGEST_CHARACTER: usize = 16;

/// glibc's `mbstate_t`, which is kept at the start of Darwin's larger one.
type State = [u32; 2];

fn is_initial(state: Ptr<State>) -> bool {
    state.get().is_some_and(|state| state[0] == 0)
}

#[inline]
extern "C" fn mbrtowc(into: Ptr<Wide>, text: Ptr<u8>, limit: usize, state: Ptr<State>) -> usize {
    if limit > 0
        && let Some(byte) = text.get()
        && (byte.is_ascii() && is_initial(state) || locale::is_ascii())
    {
        into.set(byte.into());
        return usize::from(byte != 0);
    }
    status(|| check(host!(mbrtowc(into, text, limit, state) -> usize)))
}

#[inline]
extern "C" fn wcrtomb(into: Ptr<u8>, character: Wide, state: Ptr<State>) -> usize {
    if character < 0x80 || character < 0x100 && locale::is_ascii() {
        into.set(character as u8);
        return 1;
    }
    status(|| {
        require(
            into.is_null() || char::from_u32(character).is_some(),
            libc::EILSEQ,
        )?;
        check(host!(wcrtomb(into, character, state) -> usize))
    })
}

extern "C" fn mbrlen(text: Ptr<u8>, limit: usize, state: Ptr<State>) -> usize {
    mbrtowc(Ptr::NULL, text, limit, state)
}

extern "C" fn mbtowc(into: Ptr<Wide>, text: Ptr<u8>, limit: usize) -> c_int {
    match mbrtowc(into, text, limit, Ptr::from(&mut [0; 2])) {
        INCOMPLETE => Errno(libc::EILSEQ).fail(),
        length => length as c_int,
    }
}

extern "C" fn mblen(text: Ptr<u8>, limit: usize) -> c_int {
    mbtowc(Ptr::NULL, text, limit)
}

extern "C" fn wctomb(into: Ptr<u8>, character: Wide) -> c_int {
    if into.is_null() {
        0
    } else {
        wcrtomb(into, character, Ptr::NULL) as c_int
    }
}

extern "C" fn btowc(byte: c_int) -> c_int {
    if byte >= 0 && locale::is_ascii() {
        byte & 0xff
    } else {
        errno::preserved(|| host!(btowc(byte) -> c_int))
    }
}

extern "C" fn wctob(character: c_int) -> c_int {
    if (0..0x100).contains(&character) && locale::is_ascii() {
        character
    } else {
        host!(wctob(character) -> c_int)
    }
}

extern "C" fn mbsnrtowcs(
    into: Ptr<Wide>,
    source: &mut Ptr<u8>,
    mut available: usize,
    room: usize,
    state: Ptr<State>,
) -> usize {
    // Merely counting leaves the caller's state and position as they were.
    let (mut text, mut progress, mut count) = (*source, state.get().unwrap_or_default(), 0);
    let result = loop {
        if !into.is_null() && count == room {
            break count;
        }
        let slot = if into.is_null() { into } else { into.at(count) };
        match mbrtowc(
            slot,
            text,
            available.min(LONGEST_CHARACTER),
            Ptr::from(&mut progress),
        ) {
            MALFORMED => break MALFORMED,
            INCOMPLETE => {
                text = text.at(available);
                break count;
            }
            0 => {
                text = Ptr::NULL;
                break count;
            }
            length => (text, available, count) = (text.at(length), available - length, count + 1),
        }
    };
    if !into.is_null() {
        *source = text;
        state.set(progress);
    }
    result
}

extern "C" fn mbsrtowcs(
    into: Ptr<Wide>,
    source: &mut Ptr<u8>,
    room: usize,
    state: Ptr<State>,
) -> usize {
    mbsnrtowcs(into, source, usize::MAX, room, state)
}

extern "C" fn mbstowcs(into: Ptr<Wide>, mut text: Ptr<u8>, room: usize) -> usize {
    mbsrtowcs(into, &mut text, room, Ptr::NULL)
}

extern "C" fn wcsnrtombs(
    into: Ptr<u8>,
    source: &mut Ptr<Wide>,
    available: usize,
    room: usize,
    state: Ptr<State>,
) -> usize {
    let (text, mut count, mut bytes) = (*source, 0, [0; LONGEST_CHARACTER]);
    for index in 0..available {
        let character = text.at(index).get().unwrap_or(0);
        let length = wcrtomb(Ptr::array(&mut bytes), character, state);
        if length == MALFORMED {
            return MALFORMED;
        }
        if !into.is_null() {
            if count + length > room {
                break;
            }
            into.at(count).copy_from(&bytes[..length]);
            *source = if character == 0 {
                Ptr::NULL
            } else {
                text.at(index + 1)
            };
        }
        if character == 0 {
            break;
        }
        count += length;
    }
    count
}

extern "C" fn wcsrtombs(
    into: Ptr<u8>,
    source: &mut Ptr<Wide>,
    room: usize,
    state: Ptr<State>,
) -> usize {
    wcsnrtombs(into, source, usize::MAX, room, state)
}

extern "C" fn wcstombs(into: Ptr<u8>, mut text: Ptr<Wide>, room: usize) -> usize {
    wcsrtombs(into, &mut text, room, Ptr::NULL)
}

/// The multibyte form of as many whole characters as fit in `limit` bytes.
pub fn encode(text: &[Wide], limit: usize) -> Result<Vec<u8>> {
    let (mut encoded, mut bytes) = (Vec::with_capacity(text.len()), [0; LONGEST_CHARACTER]);
    for &character in text {
        let length = wcrtomb(Ptr::array(&mut bytes), character, Ptr::NULL);
        require(length != MALFORMED, libc::EILSEQ)?;
        if encoded.len() + length > limit {
            break;
        }
        encoded.extend_from_slice(&bytes[..length]);
    }
    Ok(encoded)
}

/// The characters of a multibyte string, and at most `limit` of them.
pub fn decode(mut text: Ptr<u8>, limit: usize) -> Result<Vec<Wide>> {
    let (mut decoded, mut decoder) = (Vec::new(), Decoder::default());
    while decoded.len() < limit {
        match decoder.push(text.read()?)? {
            Some(0) => break,
            character => decoded.extend(character),
        }
        text = text.at(1);
    }
    Ok(decoded)
}

/// Decodes multibyte text a byte at a time.
#[derive(Default)]
pub struct Decoder(State);

impl Decoder {
    /// The character that `byte` completes, if any.
    pub fn push(&mut self, mut byte: u8) -> Result<Option<Wide>> {
        let mut character = 0;
        match mbrtowc(
            Ptr::from(&mut character),
            Ptr::from(&mut byte),
            1,
            Ptr::from(&mut self.0),
        ) {
            MALFORMED => Err(Errno(libc::EILSEQ)),
            INCOMPLETE => Ok(None),
            _ => Ok(Some(character)),
        }
    }

    /// Fails if the text ended inside a character.
    pub fn finish(mut self) -> Result<()> {
        require(is_initial(Ptr::from(&mut self.0)), libc::EILSEQ)
    }
}

extern "C" fn wcslcpy(into: Ptr<Wide>, from: Ptr<Wide>, capacity: usize) -> usize {
    let text = from.until(usize::MAX, |unit| unit == 0);
    if let Some(room) = capacity.checked_sub(1) {
        into.copy_from(&text[..text.len().min(room)]);
        into.at(text.len().min(room)).set(0);
    }
    text.len()
}

extern "C" fn wcslcat(into: Ptr<Wide>, from: Ptr<Wide>, capacity: usize) -> usize {
    let used = into.until(capacity, |unit| unit == 0).len();
    used + wcslcpy(into.at(used), from, capacity - used)
}

extern "C" fn wcsdup(text: Ptr<Wide>) -> Ptr<Wide> {
    let count = host!(wcslen(text) -> usize) + 1;
    status(|| {
        Ptr::NULL
            .reallocate(count)
            .inspect(|copy| copy.copy_from(text.slice(count)))
    })
}

crate::localized! {
    mbrtowc_l(into: Ptr<Wide>, text: Ptr<u8>, limit: usize, state: Ptr<State>; locale;) -> usize = mbrtowc;
    wcrtomb_l(into: Ptr<u8>, character: Wide, state: Ptr<State>; locale;) -> usize = wcrtomb;
    mbrlen_l(text: Ptr<u8>, limit: usize, state: Ptr<State>; locale;) -> usize = mbrlen;
    mbtowc_l(into: Ptr<Wide>, text: Ptr<u8>, limit: usize; locale;) -> c_int = mbtowc;
    mblen_l(text: Ptr<u8>, limit: usize; locale;) -> c_int = mblen;
    wctomb_l(into: Ptr<u8>, character: Wide; locale;) -> c_int = wctomb;
    btowc_l(byte: c_int; locale;) -> c_int = btowc;
    wctob_l(character: c_int; locale;) -> c_int = wctob;
    mbsnrtowcs_l(into: Ptr<Wide>, source: &mut Ptr<u8>, available: usize, room: usize, state: Ptr<State>; locale;) -> usize = mbsnrtowcs;
    mbsrtowcs_l(into: Ptr<Wide>, source: &mut Ptr<u8>, room: usize, state: Ptr<State>; locale;) -> usize = mbsrtowcs;
    mbstowcs_l(into: Ptr<Wide>, text: Ptr<u8>, room: usize; locale;) -> usize = mbstowcs;
    wcsnrtombs_l(into: Ptr<u8>, source: &mut Ptr<Wide>, available: usize, room: usize, state: Ptr<State>; locale;) -> usize = wcsnrtombs;
    wcsrtombs_l(into: Ptr<u8>, source: &mut Ptr<Wide>, room: usize, state: Ptr<State>; locale;) -> usize = wcsrtombs;
    wcstombs_l(into: Ptr<u8>, text: Ptr<Wide>, room: usize; locale;) -> usize = wcstombs;
    mbsinit_l(state: Ptr<State>; locale;) -> c_int = host mbsinit;
    wcwidth_l(character: Wide; locale;) -> c_int = host wcwidth;
    wcswidth_l(text: Ptr<Wide>, limit: usize; locale;) -> c_int = host wcswidth;
    wcscoll_l(left: Ptr<Wide>, right: Ptr<Wide>; locale;) -> c_int = host wcscoll;
    wcsxfrm_l(into: Ptr<Wide>, from: Ptr<Wide>, capacity: usize; locale;) -> usize = host wcsxfrm;
    wcscasecmp_l(left: Ptr<Wide>, right: Ptr<Wide>; locale;) -> c_int = host wcscasecmp;
    wcsncasecmp_l(left: Ptr<Wide>, right: Ptr<Wide>, limit: usize; locale;) -> c_int = host wcsncasecmp;
}

exports! {
    host(c"libc.so.6"): [
        mbsinit, wcwidth, wcswidth, wcscat, wcschr, wcscmp, wcscoll, wcscpy, wcscspn, wcslen,
        wcsncat, wcsncmp, wcsncpy, wcsnlen, wcspbrk, wcsrchr, wcsspn, wcsstr, wcstok, wcsxfrm,
        wcpcpy, wcpncpy, wcscasecmp, wcsncasecmp, wmemchr, wmemcmp, wmemcpy, wmemmove, wmemset,
    ],
    own: [
        mbrtowc, wcrtomb, mbrlen, mbtowc, mblen, wctomb, btowc, wctob, mbsnrtowcs, mbsrtowcs,
        mbstowcs, wcsnrtombs, wcsrtombs, wcstombs, wcslcpy, wcslcat, mbrtowc_l, wcrtomb_l, mbrlen_l,
        mbtowc_l, mblen_l, wctomb_l, btowc_l, wctob_l, mbsnrtowcs_l, mbsrtowcs_l, mbstowcs_l,
        wcsnrtombs_l, wcsrtombs_l, wcstombs_l, mbsinit_l, wcwidth_l, wcswidth_l, wcscoll_l,
        wcsxfrm_l, wcscasecmp_l, wcsncasecmp_l, wcsdup,
    ],
}

//! `<ctype.h>`, `<wctype.h>` and `<runetype.h>`.
//!
//! Darwin's headers classify ASCII inline, from `_DefaultRuneLocale`, and call `__maskrune` for the
//! rest, where the host's locale answers.

use crate::locale::Locale;
use crate::prelude::*;

darwin! { u32:
    _CTYPE_A = 0x100, _CTYPE_C = 0x200, _CTYPE_D = 0x400, _CTYPE_G = 0x800, _CTYPE_L = 0x1000,
    _CTYPE_P = 0x2000, _CTYPE_S = 0x4000, _CTYPE_U = 0x8000, _CTYPE_X = 0x10000, _CTYPE_B = 0x20000,
    _CTYPE_R = 0x40000, _CTYPE_SW0 = 0x20000000, _CTYPE_SW1 = 0x40000000, _CTYPE_SW2 = 0x80000000,
    _CTYPE_SWM = 0xe0000000,
}

const ALPHANUMERIC: u32 = _CTYPE_A | _CTYPE_D;

#[repr(C)]
struct RuneLocale {
    __magic: [u8; 8],
    __encoding: [u8; 32],
    obsolete_functions: [usize; 2],
    __invalid_rune: c_int,
    __runetype: [u32; 256],
    __maplower: [c_int; 256],
    __mapupper: [c_int; 256],
    ranges: [usize; 9],
}
layout! { RuneLocale = "_RuneLocale", 3208, __runetype @ 60, __maplower @ 1084, __mapupper @ 2108 }

/// The classes of a character in the C locale, with a digit's value in the low byte.
const fn ascii_classes(byte: u8) -> u32 {
    const VISIBLE: u32 = _CTYPE_G | _CTYPE_R;
    let classes = match byte {
        b'\t' => _CTYPE_C | _CTYPE_S | _CTYPE_B,
        b'\n'..=b'\r' => _CTYPE_C | _CTYPE_S,
        0..=0x1f | 0x7f => _CTYPE_C,
        b' ' => _CTYPE_S | _CTYPE_B | _CTYPE_R,
        b'0'..=b'9' => _CTYPE_D | VISIBLE,
        b'A'..=b'Z' => _CTYPE_A | _CTYPE_U | VISIBLE,
        b'a'..=b'z' => _CTYPE_A | _CTYPE_L | VISIBLE,
        0x80.. => 0,
        _ => _CTYPE_P | VISIBLE,
    };
    match (byte as char).to_digit(16) {
        Some(value) => classes | _CTYPE_X | value,
        None => classes,
    }
}

static DEFAULT_RUNE_LOCALE: RuneLocale = {
    let mut locale = RuneLocale {
        __magic: *b"RuneMagA",
        __encoding: [0; 32],
        obsolete_functions: [0; 2],
        __invalid_rune: 0xfffd,
        __runetype: [0; 256],
        __maplower: [0; 256],
        __mapupper: [0; 256],
        ranges: [0; 9],
    };
    locale.__encoding.split_at_mut(4).0.copy_from_slice(b"NONE");
    let mut index = 0;
    while index < 256 {
        locale.__runetype[index] = ascii_classes(index as u8);
        locale.__maplower[index] = (index as u8).to_ascii_lowercase() as c_int;
        locale.__mapupper[index] = (index as u8).to_ascii_uppercase() as c_int;
        index += 1;
    }
    locale
};

extern "C" fn __maskrune(character: c_int, wanted: u32) -> u32 {
    match character {
        ..0 => return 0,
        0..0x80 => return DEFAULT_RUNE_LOCALE.__runetype[character as usize] & wanted,
        _ => {}
    }
    macro_rules! classes {
        ($($class:ident: $test:ident),*) => {
            0 $(| if wanted & $class != 0 && host!($test(character) -> c_int) != 0 { $class } else { 0 })*
        };
    }
    let classes = classes! {
        _CTYPE_A: iswalpha, _CTYPE_C: iswcntrl, _CTYPE_G: iswgraph, _CTYPE_L: iswlower,
        _CTYPE_P: iswpunct, _CTYPE_S: iswspace, _CTYPE_U: iswupper, _CTYPE_B: iswblank,
        _CTYPE_R: iswprint
    };
    if wanted & _CTYPE_SWM == 0 {
        return classes;
    }
    let width =
        [_CTYPE_SW0, _CTYPE_SW1, _CTYPE_SW2].get(host!(wcwidth(character) -> c_int) as usize);
    classes | width.unwrap_or(&0) & wanted
}

extern "C" fn ___runetype(character: c_int) -> u64 {
    __maskrune(character, !0).into()
}

extern "C" fn is<const CLASSES: u32>(character: c_int) -> c_int {
    iswctype(character, CLASSES)
}

extern "C" fn is_in<const CLASSES: u32>(character: c_int, locale: Locale) -> c_int {
    iswctype_l(character, CLASSES, locale)
}

/// The class in the C locale, whatever the present one is.
extern "C" fn __isctype(character: c_int, classes: u32) -> c_int {
    iswctype(character, if character < 0x80 { classes } else { 0 })
}

extern "C" fn iswctype(character: c_int, classes: u32) -> c_int {
    (__maskrune(character, classes) != 0).into()
}

extern "C" fn digittoint(character: c_int) -> u32 {
    __maskrune(character, 0xf)
}

extern "C" fn tolower(character: c_int) -> c_int {
    match character {
        0..0x80 => DEFAULT_RUNE_LOCALE.__maplower[character as usize],
        _ => host!(towlower(character) -> c_int),
    }
}

extern "C" fn toupper(character: c_int) -> c_int {
    match character {
        0..0x80 => DEFAULT_RUNE_LOCALE.__mapupper[character as usize],
        _ => host!(towupper(character) -> c_int),
    }
}

extern "C" fn wctype(name: Text) -> u32 {
    match name.bytes() {
        b"alnum" => ALPHANUMERIC,
        b"alpha" => _CTYPE_A,
        b"blank" => _CTYPE_B,
        b"cntrl" => _CTYPE_C,
        b"digit" => _CTYPE_D,
        b"graph" => _CTYPE_G,
        b"lower" => _CTYPE_L,
        b"print" => _CTYPE_R,
        b"punct" => _CTYPE_P,
        b"space" => _CTYPE_S,
        b"upper" => _CTYPE_U,
        b"xdigit" => _CTYPE_X,
        _ => 0,
    }
}

extern "C" fn wctrans(name: Text) -> c_int {
    match name.bytes() {
        b"tolower" => 1,
        b"toupper" => 2,
        _ => 0,
    }
}

extern "C" fn towctrans(character: c_int, mapping: c_int) -> c_int {
    match mapping {
        1 => tolower(character),
        2 => toupper(character),
        _ => character,
    }
}

crate::localized! {
    __maskrune_l(character: c_int, wanted: u32; locale;) -> u32 = __maskrune;
    iswctype_l(character: c_int, classes: u32; locale;) -> c_int = iswctype;
    towctrans_l(character: c_int, mapping: c_int; locale;) -> c_int = towctrans;
    ___runetype_l(character: c_int; locale;) -> u64 = ___runetype;
    __tolower_l(character: c_int; locale;) -> c_int = tolower;
    __toupper_l(character: c_int; locale;) -> c_int = toupper;
}

exports! {
    host(c"libc.so.6"): [isascii, toascii],
    own: [
        __maskrune, ___runetype, iswctype, digittoint, tolower, toupper, wctype, wctrans, towctrans,
        __maskrune_l, ___runetype_l, __tolower_l, __toupper_l, iswctype_l, towctrans_l, __isctype,
    ],
    named: [
        "_DefaultRuneLocale" => &raw const DEFAULT_RUNE_LOCALE,
        "__tolower" => tolower, "___tolower" => tolower, "towlower" => tolower,
        "__toupper" => toupper, "___toupper" => toupper, "towupper" => toupper,
        "___tolower_l" => __tolower_l, "tolower_l" => __tolower_l, "towlower_l" => __tolower_l,
        "___toupper_l" => __toupper_l, "toupper_l" => __toupper_l, "towupper_l" => __toupper_l,
        "wctype_l" => wctype, "wctrans_l" => wctrans, "__istype" => iswctype,
        "isalnum" => is::<ALPHANUMERIC>, "iswalnum" => is::<ALPHANUMERIC>,
        "isalnum_l" => is_in::<ALPHANUMERIC>, "iswalnum_l" => is_in::<ALPHANUMERIC>,
        "isalpha" => is::<_CTYPE_A>, "iswalpha" => is::<_CTYPE_A>,
        "isalpha_l" => is_in::<_CTYPE_A>, "iswalpha_l" => is_in::<_CTYPE_A>,
        "isblank" => is::<_CTYPE_B>, "iswblank" => is::<_CTYPE_B>,
        "isblank_l" => is_in::<_CTYPE_B>, "iswblank_l" => is_in::<_CTYPE_B>,
        "iscntrl" => is::<_CTYPE_C>, "iswcntrl" => is::<_CTYPE_C>,
        "iscntrl_l" => is_in::<_CTYPE_C>, "iswcntrl_l" => is_in::<_CTYPE_C>,
        "isdigit" => is::<_CTYPE_D>, "iswdigit" => is::<_CTYPE_D>,
        "isdigit_l" => is_in::<_CTYPE_D>, "iswdigit_l" => is_in::<_CTYPE_D>,
        "isgraph" => is::<_CTYPE_G>, "iswgraph" => is::<_CTYPE_G>,
        "isgraph_l" => is_in::<_CTYPE_G>, "iswgraph_l" => is_in::<_CTYPE_G>,
        "islower" => is::<_CTYPE_L>, "iswlower" => is::<_CTYPE_L>,
        "islower_l" => is_in::<_CTYPE_L>, "iswlower_l" => is_in::<_CTYPE_L>,
        "isprint" => is::<_CTYPE_R>, "iswprint" => is::<_CTYPE_R>,
        "isprint_l" => is_in::<_CTYPE_R>, "iswprint_l" => is_in::<_CTYPE_R>,
        "ispunct" => is::<_CTYPE_P>, "iswpunct" => is::<_CTYPE_P>,
        "ispunct_l" => is_in::<_CTYPE_P>, "iswpunct_l" => is_in::<_CTYPE_P>,
        "isspace" => is::<_CTYPE_S>, "iswspace" => is::<_CTYPE_S>,
        "isspace_l" => is_in::<_CTYPE_S>, "iswspace_l" => is_in::<_CTYPE_S>,
        "isupper" => is::<_CTYPE_U>, "iswupper" => is::<_CTYPE_U>,
        "isupper_l" => is_in::<_CTYPE_U>, "iswupper_l" => is_in::<_CTYPE_U>,
        "isxdigit" => is::<_CTYPE_X>, "iswxdigit" => is::<_CTYPE_X>,
        "isxdigit_l" => is_in::<_CTYPE_X>, "iswxdigit_l" => is_in::<_CTYPE_X>,
        "isnumber" => is::<_CTYPE_D>, "iswnumber" => is::<_CTYPE_D>,
        "isnumber_l" => is_in::<_CTYPE_D>, "iswnumber_l" => is_in::<_CTYPE_D>,
        "ishexnumber" => is::<_CTYPE_X>, "iswhexnumber" => is::<_CTYPE_X>,
        "ishexnumber_l" => is_in::<_CTYPE_X>, "iswhexnumber_l" => is_in::<_CTYPE_X>,
        "__istype_l" => iswctype_l, "digittoint_l" => digittoint,
        "iswascii" => objrun_exports::host_symbol(c"libc.so.6", c"isascii"),
    ],
}

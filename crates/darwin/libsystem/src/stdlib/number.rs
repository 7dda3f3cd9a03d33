//! Numbers in text, narrow and wide.

use crate::arch::float;
use crate::locale::Locale;
use crate::prelude::*;
use crate::wchar::Wide;

/// Runs one of glibc's `strtol` family. Darwin's also set `EINVAL` when they find no digits.
fn parse_integer<C>(text: Ptr<C>, end: Ptr<Ptr<C>>, parse: impl FnOnce(&mut Ptr<C>) -> u64) -> u64 {
    let mut stop = text;
    let value = errno::reporting(|| parse(&mut stop));
    end.set(stop);
    if stop.as_ptr() == text.as_ptr() {
        INVALID.fail::<c_int>();
    }
    value
}

/// Defines each parser and its `_l` form.
macro_rules! parsers {
    ($($name:ident, $localized:ident: $character:ty => $result:ty;)*) => {$(
        extern "C" fn $name(text: Ptr<$character>, end: Ptr<Ptr<$character>>, base: c_int) -> $result {
            parse_integer(text, end, |stop| host!($name(text, stop, base) -> u64)) as $result
        }
        crate::localized! {
            $localized(text: Ptr<$character>, end: Ptr<Ptr<$character>>, base: c_int; locale;) -> $result = $name;
        }
    )*};
}

parsers! {
    strtol, strtol_l: u8 => i64;
    strtoul, strtoul_l: u8 => u64;
    wcstol, wcstol_l: Wide => i64;
    wcstoul, wcstoul_l: Wide => u64;
}

/// Also `atoi`, whose caller reads the lower half.
extern "C" fn atol(text: Ptr<u8>) -> i64 {
    strtol(text, Ptr::NULL, 10)
}

/// glibc's does not extend the sign.
extern "C" fn a64l(text: Text) -> c_long {
    host!(a64l(text) -> i32).into()
}

extern "C" fn strtonum(text: Text, least: i64, most: i64, fault: Ptr<Text>) -> i64 {
    let mut end = text;
    let (value, overflow) = errno::preserved(|| {
        (
            host!(strtol(text, &mut end, 10) -> i64),
            Errno::last().0 == libc::ERANGE,
        )
    });
    let (words, code) = if least > most || text.bytes().is_empty() || !end.bytes().is_empty() {
        (c"invalid", libc::EINVAL)
    } else if value < least || overflow && value < 0 {
        (c"too small", libc::ERANGE)
    } else if value > most || overflow {
        (c"too large", libc::ERANGE)
    } else {
        fault.set(Text::NULL);
        return value;
    };
    fault.set(words.into());
    Errno(code).fail::<c_int>();
    0
}

crate::forwarded! { f64: strtod, atof, wcstod }
crate::forwarded! { f32: strtof, wcstof }

crate::localized! {
    strtod_l(text: Text, end: Ptr<Text>; locale;) -> f64 = host strtod;
    strtof_l(text: Text, end: Ptr<Text>; locale;) -> f32 = host strtof;
    wcstod_l(text: Ptr<Wide>, end: Ptr<Ptr<Wide>>; locale;) -> f64 = host wcstod;
    wcstof_l(text: Ptr<Wide>, end: Ptr<Ptr<Wide>>; locale;) -> f32 = host wcstof;
    atof_l(text: Text; locale;) -> f64 = host atof;
    atol_l(text: Ptr<u8>; locale;) -> i64 = atol;
}

/// `strtold` or `wcstold`. Only an `_l` form has a locale.
#[unsafe(naked)]
extern "C" fn long_double<const WIDE: bool, const LOCALIZED: bool>(
    text: usize,
    end: usize,
    locale: Locale,
) {
    extern "C" fn parse<const WIDE: bool, const LOCALIZED: bool>(
        text: usize,
        end: usize,
        locale: Locale,
        result: &mut u128,
    ) {
        static FUNCTIONS: [host::Symbol; 2] = [const { host::Symbol::new() }; 2];
        let function =
            FUNCTIONS[usize::from(WIDE)].address(if WIDE { c"wcstold" } else { c"strtold" });
        // SAFETY: either function takes the text and the place for its end.
        let parse = || unsafe { float::call_for_long_double(function, [text, end], result) };
        let store = || errno::reporting(parse);
        if LOCALIZED {
            locale.with(store)
        } else {
            store()
        }
    }
    float::return_long_double!(parse::<WIDE, LOCALIZED>)
}

exports! {
    host(c"libc.so.6"): [abs, labs, llabs, imaxabs, div, ldiv, lldiv, imaxdiv, ecvt, fcvt, gcvt, l64a],
    own: [
        strtol, strtoul, wcstol, wcstoul, atol, a64l, strtonum, strtod, strtof, wcstod, wcstof, atof,
        strtol_l, strtoul_l, wcstol_l, wcstoul_l, atol_l, strtod_l, strtof_l, wcstod_l, wcstof_l, atof_l,
    ],
    named: [
        "strtoll" => strtol, "strtoq" => strtol, "strtoimax" => strtol,
        "strtoull" => strtoul, "strtouq" => strtoul, "strtoumax" => strtoul,
        "strtoll_l" => strtol_l, "strtoq_l" => strtol_l, "strtoimax_l" => strtol_l,
        "strtoull_l" => strtoul_l, "strtouq_l" => strtoul_l, "strtoumax_l" => strtoul_l,
        "wcstoll" => wcstol, "wcstoimax" => wcstol, "wcstoull" => wcstoul, "wcstoumax" => wcstoul,
        "wcstoll_l" => wcstol_l, "wcstoimax_l" => wcstol_l,
        "wcstoull_l" => wcstoul_l, "wcstoumax_l" => wcstoul_l,
        "atoi" => atol, "atoll" => atol, "atoi_l" => atol_l, "atoll_l" => atol_l,
        "strtold" => long_double::<false, false>, "strtold_l" => long_double::<false, true>,
        "wcstold" => long_double::<true, false>, "wcstold_l" => long_double::<true, true>,
    ],
}

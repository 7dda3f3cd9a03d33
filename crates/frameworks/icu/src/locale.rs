//! What is known of locales and currencies: `uloc.h`, `uldnames.h`, `ulocdata.h` and `ucurr.h`.

use std::ffi::{CStr, c_char};
use std::ptr::null_mut;

use crate::Result;
use crate::calls::{
    Handle, Raw, Status, c_string, checked, enumerated, filled, filled_ascii, filled_string, utf16,
};
use crate::library::functions;

functions! {
    fn uloc_countAvailable() -> i32;
    fn uloc_getAvailable(index: i32) -> *const c_char;
    fn uloc_getISOLanguages() -> *const *const c_char;
    fn uloc_getISOCountries() -> *const *const c_char;
    fn uloc_getLCID(locale: *const c_char) -> u32;
    fn uloc_getLocaleForLCID(code: u32, locale: *mut c_char, capacity: i32, status: &mut Status) -> i32;
    fn uloc_getCharacterOrientation(locale: *const c_char, status: &mut Status) -> i32;
    fn uloc_getLineOrientation(locale: *const c_char, status: &mut Status) -> i32;
    fn uldn_openForContext(locale: *const c_char, contexts: *const i32, count: i32, status: &mut Status) -> Raw;
    fn uldn_close(names: Raw);
    fn uldn_localeDisplayName(names: Raw, code: *const c_char, name: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn uldn_languageDisplayName(names: Raw, code: *const c_char, name: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn uldn_scriptDisplayName(names: Raw, code: *const c_char, name: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn uldn_regionDisplayName(names: Raw, code: *const c_char, name: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn uldn_variantDisplayName(names: Raw, code: *const c_char, name: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn uldn_keyValueDisplayName(names: Raw, key: *const c_char, code: *const c_char, name: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn ulocdata_open(locale: *const c_char, status: &mut Status) -> Raw;
    fn ulocdata_close(data: Raw);
    fn ulocdata_getDelimiter(data: Raw, which: Delimiter, text: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn ulocdata_getExemplarSet(data: Raw, set: Raw, options: u32, kind: i32, status: &mut Status) -> Raw;
    fn ulocdata_getMeasurementSystem(locale: *const c_char, status: &mut Status) -> i32;
    fn uset_close(set: Raw);
    fn uset_size(set: Raw) -> i32;
    fn uset_charAt(set: Raw, index: i32) -> i32;
    fn ucurr_forLocale(locale: *const c_char, code: *mut u16, capacity: i32, status: &mut Status) -> i32;
    fn ucurr_getName(code: *const u16, locale: *const c_char, style: i32, is_choice: &mut i8, length: &mut i32, status: &mut Status) -> *const u16;
    fn ucurr_openISOCurrencies(kinds: u32, status: &mut Status) -> Raw;
    fn ucurr_getDefaultFractionDigits(code: *const u16, status: &mut Status) -> i32;
    fn ucurr_getRoundingIncrement(code: *const u16, status: &mut Status) -> f64;
}

pub fn available() -> Vec<String> {
    // SAFETY: each index below the count has a static C string.
    unsafe {
        (0..uloc_countAvailable())
            .map(|index| {
                CStr::from_ptr(uloc_getAvailable(index))
                    .to_string_lossy()
                    .into()
            })
            .collect()
    }
}

pub fn languages() -> Vec<String> {
    // SAFETY: it is such a list.
    unsafe { listed(uloc_getISOLanguages()) }
}

pub fn countries() -> Vec<String> {
    // SAFETY: it is such a list.
    unsafe { listed(uloc_getISOCountries()) }
}

/// # Safety
/// It is an array of C strings that ends in null.
unsafe fn listed(list: *const *const c_char) -> Vec<String> {
    // SAFETY: the caller's promise.
    unsafe {
        let items = (0..)
            .map(|index| *list.add(index))
            .take_while(|item| !item.is_null());
        items
            .map(|item| CStr::from_ptr(item).to_string_lossy().into())
            .collect()
    }
}

/// Zero if Windows has none.
pub fn windows_code(locale: &str) -> u32 {
    // SAFETY: it is a C string.
    unsafe { uloc_getLCID(c_string(locale).as_ptr()) }
}

pub fn from_windows_code(code: u32) -> Result<String> {
    // SAFETY: the buffer has that capacity.
    filled_ascii(|locale, capacity, status| unsafe {
        uloc_getLocaleForLCID(code, locale, capacity, status)
    })
}

#[derive(Clone, Copy)]
pub enum Direction {
    LeftToRight,
    RightToLeft,
    TopToBottom,
    BottomToTop,
}

pub fn character_direction(locale: &str) -> Option<Direction> {
    // SAFETY: it is a C string.
    direction(checked(|status| unsafe {
        uloc_getCharacterOrientation(c_string(locale).as_ptr(), status)
    }))
}

pub fn line_direction(locale: &str) -> Option<Direction> {
    // SAFETY: it is a C string.
    direction(checked(|status| unsafe {
        uloc_getLineOrientation(c_string(locale).as_ptr(), status)
    }))
}

fn direction(layout: Result<i32>) -> Option<Direction> {
    use Direction::*;
    [LeftToRight, RightToLeft, TopToBottom, BottomToTop]
        .get(layout.ok()? as usize)
        .copied()
}

/// What a code stands for.
#[derive(Clone, Copy)]
pub enum Named {
    Locale,
    Language,
    Script,
    Region,
    Variant,
    /// A value of that keyword.
    Keyword(&'static CStr),
}

/// What a locale calls the thing with that code, if it has a name for it.
pub fn display_name(locale: &str, what: Named, code: &str) -> Option<String> {
    const NO_SUBSTITUTE: i32 = 0x301;
    let (locale, code) = (c_string(locale), c_string(code));
    // SAFETY: there is one context, and the result is ours to close.
    let names = unsafe {
        Handle::open(uldn_close, |status| {
            uldn_openForContext(locale.as_ptr(), &NO_SUBSTITUTE, 1, status)
        })
    }
    .ok()?;
    let (names, code) = (names.raw(), code.as_ptr());
    // SAFETY: the names are open, the codes are C strings, and the buffer has that capacity.
    let name = filled_string(|name, capacity, status| unsafe {
        match what {
            Named::Locale => uldn_localeDisplayName(names, code, name, capacity, status),
            Named::Language => uldn_languageDisplayName(names, code, name, capacity, status),
            Named::Script => uldn_scriptDisplayName(names, code, name, capacity, status),
            Named::Region => uldn_regionDisplayName(names, code, name, capacity, status),
            Named::Variant => uldn_variantDisplayName(names, code, name, capacity, status),
            Named::Keyword(key) => {
                uldn_keyValueDisplayName(names, key.as_ptr(), code, name, capacity, status)
            }
        }
    });
    name.ok().filter(|name| !name.is_empty())
}

#[derive(Clone, Copy)]
#[repr(i32)]
pub enum Delimiter {
    QuotationStart,
    QuotationEnd,
    AlternateQuotationStart,
    AlternateQuotationEnd,
}

fn data(locale: &str) -> Result<Handle> {
    // SAFETY: it is a C string, and the result is ours to close.
    unsafe {
        Handle::open(ulocdata_close, |status| {
            ulocdata_open(c_string(locale).as_ptr(), status)
        })
    }
}

pub fn delimiter(locale: &str, which: Delimiter) -> Result<String> {
    let data = data(locale)?;
    // SAFETY: the data is open, and the buffer has that capacity.
    filled_string(|text, capacity, status| unsafe {
        ulocdata_getDelimiter(data.raw(), which, text, capacity, status)
    })
}

/// The letters that the language is written with, in both cases.
pub fn exemplar_characters(locale: &str) -> Result<String> {
    const ADD_CASE_MAPPINGS: u32 = 4;
    let data = data(locale)?;
    // SAFETY: the data is open, and the new set is ours to close. An index past its characters gives -1.
    unsafe {
        let set = Handle::open(uset_close, |status| {
            ulocdata_getExemplarSet(data.raw(), null_mut(), ADD_CASE_MAPPINGS, 0, status)
        })?;
        Ok((0..uset_size(set.raw()))
            .filter_map(|index| char::from_u32(uset_charAt(set.raw(), index) as u32))
            .collect())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measurements {
    Metric,
    UnitedStates,
    UnitedKingdom,
}

pub fn measurements(locale: &str) -> Measurements {
    // SAFETY: it is a C string.
    match checked(|status| unsafe {
        ulocdata_getMeasurementSystem(c_string(locale).as_ptr(), status)
    }) {
        Ok(1) => Measurements::UnitedStates,
        Ok(2) => Measurements::UnitedKingdom,
        _ => Measurements::Metric,
    }
}

/// The ISO 4217 code of the locale's currency.
pub fn currency(locale: &str) -> Option<String> {
    let locale = c_string(locale);
    // SAFETY: it is a C string, and the buffer has that capacity.
    let code = filled(|code, capacity, status| unsafe {
        ucurr_forLocale(locale.as_ptr(), code, capacity, status)
    });
    String::from_utf16(&code.ok()?)
        .ok()
        .filter(|code| !code.is_empty())
}

pub fn currencies(only_common: bool) -> Result<Vec<String>> {
    const ALL: u32 = i32::MAX as u32;
    const COMMON_AND_CURRENT: u32 = 1 | 8;
    // SAFETY: the result is ours to close.
    unsafe {
        enumerated(|status| {
            ucurr_openISOCurrencies(if only_common { COMMON_AND_CURRENT } else { ALL }, status)
        })
    }
}

fn currency_code(code: &str) -> Option<[u16; 4]> {
    let [first, second, third] = utf16(code).try_into().ok()?;
    Some([first, second, third, 0])
}

pub fn currency_symbol(locale: &str, code: &str) -> Option<String> {
    currency_text(locale, code, 0)
}

pub fn currency_name(locale: &str, code: &str) -> Option<String> {
    currency_text(locale, code, 1).filter(|name| !name.eq_ignore_ascii_case(code))
}

fn currency_text(locale: &str, code: &str, style: i32) -> Option<String> {
    let (code, locale, mut length) = (currency_code(code)?, c_string(locale), 0);
    // SAFETY: both end in a null. The result has that length, and is static or is the code.
    unsafe {
        let name = checked(|status| {
            ucurr_getName(
                code.as_ptr(),
                locale.as_ptr(),
                style,
                &mut 0,
                &mut length,
                status,
            )
        })
        .ok()?;
        (!name.is_null())
            .then(|| String::from_utf16_lossy(std::slice::from_raw_parts(name, length as usize)))
    }
}

/// How many fraction digits a currency has, and the step that it is rounded to, or zero.
pub fn currency_precision(code: &str) -> Option<(i32, f64)> {
    let code = currency_code(code)?;
    // SAFETY: the code ends in a null.
    checked(|status| unsafe {
        (
            ucurr_getDefaultFractionDigits(code.as_ptr(), status),
            ucurr_getRoundingIncrement(code.as_ptr(), status),
        )
    })
    .ok()
}

//! `<monetary.h>`. glibc has no form that takes a `va_list`, so it is given one amount at a time.

use crate::prelude::*;

/// The length of `format` up to the end of its first conversion that takes an amount, if any.
fn through_conversion(format: &[u8]) -> Result<Option<usize>> {
    let (mut index, mut is_inside) = (0, false);
    while let Some(&byte) = format.get(index) {
        index += 1;
        match byte {
            b'%' => is_inside = !is_inside,
            _ if !is_inside => {}
            // Any character may follow, to fill with.
            b'=' => index += 1,
            b'i' | b'n' => return Ok(Some(index)),
            b'^' | b'+' | b'(' | b'!' | b'-' | b'#' | b'.' | b'0'..=b'9' => {}
            _ => return Err(INVALID),
        }
    }
    Ok(None)
}

fn format_one(into: Ptr<u8>, room: usize, format: &CStr, amount: f64) -> Result<usize> {
    type Function = unsafe extern "C" fn(Ptr<u8>, usize, Text, ...) -> isize;
    static STRFMON: host::Symbol = host::Symbol::new();
    // SAFETY: this is its signature, and the format takes at most one `double`.
    let call = || unsafe {
        std::mem::transmute::<*const (), Function>(STRFMON.address(c"strfmon"))(
            into,
            room,
            format.into(),
            amount,
        )
    };
    match errno::preserved(|| check(call())) {
        Ok(length) => Ok(length as usize),
        // glibc 2.36 gives no cause when it is the digits that do not fit.
        Err(Errno(0)) => Err(Errno(libc::E2BIG)),
        Err(error) => Err(error),
    }
}

extern "C" fn format_money(
    into: Ptr<u8>,
    room: usize,
    format: Text,
    list: VaListParameter,
) -> isize {
    status(|| {
        require(room != 0, libc::E2BIG)?;
        let (mut rest, mut length) = (format.required()?.to_bytes(), 0);
        let mut append = |piece: &[u8], amount| {
            length += format_one(into.at(length), room - length, &joined(&[piece]), amount)?;
            Ok(length)
        };
        while let Some(end) = through_conversion(rest)? {
            append(&rest[..end], f64::from_bits(list.double()))?;
            rest = &rest[end..];
        }
        append(rest, 0.0)
    })
}

variadic! { strfmon(3) => format_money }

exports! {
    own: [strfmon],
}

//! The stream functions of `<wchar.h>`, which convert to and from the locale's multibyte text.

use super::format::{to_buffer, to_vec};
use super::slot::{File, Locked, stdin, stdout};
use super::stream::__SERR;
use crate::locale::Locale;
use crate::prelude::*;
use crate::wchar::{self, Decoder, WEOF, Wide};

fn oriented(file: File) -> Locked {
    let mut stream = file.lock();
    if stream.orientation == 0 {
        stream.orientation = 1;
    }
    stream
}

fn terminated(text: &Ptr<Wide>) -> &[Wide] {
    text.until(usize::MAX, |unit| unit == 0)
}

fn write(file: File, text: &[Wide]) -> Result<()> {
    let mut stream = oriented(file);
    let bytes = wchar::encode(text, usize::MAX).inspect_err(|_| stream._flags |= __SERR)?;
    stream.write(&bytes)
}

fn read(stream: &mut Locked) -> Result<Option<Wide>> {
    let mut decoder = Decoder::default();
    while let Some(byte) = stream.read_byte()? {
        if let Some(character) = decoder
            .push(byte)
            .inspect_err(|_| stream._flags |= __SERR)?
        {
            return Ok(Some(character));
        }
    }
    decoder
        .finish()
        .inspect_err(|_| stream._flags |= __SERR)
        .map(|()| None)
}

extern "C" fn fwide(file: File, mode: c_int) -> c_int {
    let mut stream = file.lock();
    if stream.orientation == 0 {
        stream.orientation = mode.signum();
    }
    stream.orientation
}

extern "C-unwind" fn fgetwc(file: File) -> c_int {
    status(|| Ok(read(&mut oriented(file))?.map_or(WEOF, |character| character as c_int)))
}

extern "C-unwind" fn getwchar() -> c_int {
    fgetwc(stdin())
}

extern "C-unwind" fn fgetws(line: Ptr<Wide>, size: c_int, file: File) -> Ptr<Wide> {
    status(|| {
        require(size > 0, libc::EINVAL)?;
        let (mut stream, mut length) = (oriented(file), 0);
        while length + 1 < size as usize {
            let Some(character) = read(&mut stream)? else {
                break;
            };
            line.at(length).set(character);
            length += 1;
            if character == Wide::from(b'\n') {
                break;
            }
        }
        if length == 0 && size > 1 {
            return Ok(Ptr::NULL);
        }
        line.at(length).set(0);
        Ok(line)
    })
}

extern "C-unwind" fn ungetwc(character: c_int, file: File) -> c_int {
    if character == WEOF {
        return WEOF;
    }
    status(|| {
        let (mut stream, bytes) = (
            oriented(file),
            wchar::encode(&[character as Wide], usize::MAX)?,
        );
        bytes
            .iter()
            .rev()
            .try_for_each(|&byte| stream.unread(byte))
            .map(|()| character)
    })
}

extern "C-unwind" fn fputwc(character: c_int, file: File) -> c_int {
    status(|| write(file, &[character as Wide]).map(|()| character))
}

extern "C-unwind" fn putwchar(character: c_int) -> c_int {
    fputwc(character, stdout())
}

extern "C-unwind" fn fputws(text: Ptr<Wide>, file: File) -> c_int {
    status(|| write(file, terminated(&text)))
}

extern "C-unwind" fn vfwprintf(file: File, format: Ptr<Wide>, list: VaListParameter) -> c_int {
    status(|| {
        let message = to_vec(terminated(&format), list)?;
        write(file, &message).map(|()| message.len())
    })
}

extern "C-unwind" fn vwprintf(format: Ptr<Wide>, list: VaListParameter) -> c_int {
    vfwprintf(stdout(), format, list)
}

extern "C" fn vswprintf(
    buffer: Ptr<Wide>,
    capacity: usize,
    format: Ptr<Wide>,
    list: VaListParameter,
) -> c_int {
    status(|| {
        let length = to_buffer(buffer, capacity, terminated(&format), list)?;
        require(length < capacity, libc::EOVERFLOW).map(|()| length)
    })
}

extern "C" fn vswscanf(input: Ptr<Wide>, format: Ptr<Wide>, list: VaListParameter) -> c_int {
    list.for_host(|list| host!(__isoc99_vswscanf(input, format, list) -> c_int))
}

/// Whether scanning bytes by `format` gives what scanning characters would, in any locale.
fn counts_no_characters(format: &[u8]) -> bool {
    let mut conversions = format.split(|&byte| byte == b'%').skip(1);
    conversions.all(|conversion| {
        let end = conversion
            .iter()
            .position(|byte| !b"0123456789*hlqjztL".contains(byte));
        let (modifiers, rest) = conversion.split_at(end.unwrap_or(conversion.len()));
        let is_wide = modifiers.contains(&b'l');
        match rest {
            [b'n', ..] => false,
            [b'c', ..] => is_wide,
            [b's' | b'[', ..] => {
                rest.is_ascii() && (is_wide || !modifiers.iter().any(u8::is_ascii_digit))
            }
            _ => true,
        }
    })
}

/// glibc scans wide characters only from its own files, so the stream's bytes are scanned.
extern "C-unwind" fn vfwscanf(file: File, format: Ptr<Wide>, list: VaListParameter) -> c_int {
    status(|| {
        let format = wchar::encode(terminated(&format), usize::MAX)?;
        require(
            crate::locale::is_ascii() || counts_no_characters(&format),
            libc::ENOTSUP,
        )?;
        drop(oriented(file));
        Ok(super::scanf::vfscanf(
            file,
            joined(&[&format]).as_c_str().into(),
            list,
        ))
    })
}

extern "C-unwind" fn vwscanf(format: Ptr<Wide>, list: VaListParameter) -> c_int {
    vfwscanf(stdin(), format, list)
}

crate::localized! {
    vfwprintf_l(file: File; locale; format: Ptr<Wide>, list: VaListParameter) -> c_int = vfwprintf;
    vswprintf_l(buffer: Ptr<Wide>, capacity: usize; locale; format: Ptr<Wide>, list: VaListParameter) -> c_int = vswprintf;
    fputwc_l(character: c_int, file: File; locale;) -> c_int = fputwc;
    fputws_l(text: Ptr<Wide>, file: File; locale;) -> c_int = fputws;
    fgetws_l(line: Ptr<Wide>, size: c_int, file: File; locale;) -> Ptr<Wide> = fgetws;
    ungetwc_l(character: c_int, file: File; locale;) -> c_int = ungetwc;
    vwprintf_l(; locale; format: Ptr<Wide>, list: VaListParameter) -> c_int = vwprintf;
    vswscanf_l(input: Ptr<Wide>; locale; format: Ptr<Wide>, list: VaListParameter) -> c_int = vswscanf;
    fgetwc_l(file: File; locale;) -> c_int = fgetwc;
}

variadic! {
    wprintf(1) => vwprintf, fwprintf(2) => vfwprintf, swprintf(3) => vswprintf,
    swscanf(2) => vswscanf, fwprintf_l(3) => vfwprintf_l, swprintf_l(4) => vswprintf_l,
    wprintf_l(2) => vwprintf_l, swscanf_l(3) => vswscanf_l,
    wscanf(1) => vwscanf, fwscanf(2) => vfwscanf,
}

exports! {
    own: [
        fwide, fgetwc, getwchar, fgetws, ungetwc, fputwc, putwchar, fputws, wprintf, fwprintf,
        swprintf, vwprintf, vfwprintf, vswprintf, swscanf, vswscanf, fwprintf_l, swprintf_l,
        vfwprintf_l, vswprintf_l, fputwc_l, fgetwc_l, fputws_l, fgetws_l, ungetwc_l, wprintf_l,
        vwprintf_l, swscanf_l, vswscanf_l,
        wscanf, fwscanf, vwscanf, vfwscanf,
    ],
    named: [
        "getwc" => fgetwc, "putwc" => fputwc, "getwc_l" => fgetwc_l, "putwc_l" => fputwc_l,
    ],
}

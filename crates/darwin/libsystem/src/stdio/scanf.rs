//! The `scanf` family, on glibc's C99 scanner.

use std::borrow::Cow;

use super::slot::{File, stdin};
use super::stream::Stream;
use crate::locale::Locale;
use crate::prelude::*;

/// Spells BSD's `%D`, `%O` and `%U` as `%ld`, `%lo` and `%lu`.
fn host_format(format: &CStr) -> Cow<'_, CStr> {
    let bytes = format.to_bytes();
    if !bytes.iter().any(|byte| b"DOU".contains(byte)) {
        return format.into();
    }
    let (mut spelled, mut rest) = (Vec::new(), bytes);
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%') {
        let modifiers = rest[percent + 1..]
            .iter()
            .take_while(|byte| b"0123456789*$hlqjztL".contains(byte));
        let (head, tail) = rest.split_at(percent + 1 + modifiers.count());
        spelled.extend_from_slice(head);
        let length = match tail {
            [b'[', set @ ..] => {
                // A `]` that comes first is a member of the set.
                let first = 1 + usize::from(set.starts_with(b"^"));
                set.iter()
                    .skip(first)
                    .position(|&byte| byte == b']')
                    .map_or(tail.len(), |end| first + end + 2)
            }
            _ => tail.len().min(1),
        };
        match &tail[..length] {
            [letter @ (b'D' | b'O' | b'U')] => spelled.extend([b'l', letter.to_ascii_lowercase()]),
            conversion => spelled.extend_from_slice(conversion),
        }
        rest = &tail[length..];
    }
    joined(&[&spelled, rest]).into()
}

extern "C" fn vsscanf(input: Text, format: Text, list: VaListParameter) -> c_int {
    status(|| {
        let format = host_format(format.required()?);
        Ok(list.for_host(|list| host!(__isoc99_vsscanf(input, &*format, list) -> c_int)))
    })
}

/// glibc's `cookie_io_functions_t`.
#[repr(C)]
struct Callbacks<T> {
    read: Option<extern "C-unwind" fn(Ptr<T>, Ptr<u8>, usize) -> isize>,
    write: usize,
    seek: usize,
    close: usize,
}

/// Feeds glibc from the stream's buffer, so that what it leaves unread can be stepped back over.
extern "C-unwind" fn feed(mut stream: Ptr<Stream>, into: Ptr<u8>, room: usize) -> isize {
    let read = stream
        .object()
        .and_then(|stream| stream.read_buffered(into, room));
    read.map_err(Errno::raise_in_host)
        .map_or(-1, |count| count as isize)
}

/// The start of glibc's `FILE`, which its `getc_unlocked` macro fixes.
#[repr(C)]
#[derive(Clone, Copy)]
struct HostFile {
    flags: c_int,
    next: Ptr<u8>,
    end: Ptr<u8>,
}

fn host_reader(source: Ptr<Stream>, buffer: &mut [u8]) -> Result<Ptr<HostFile>> {
    type Open<T> = extern "C" fn(Ptr<T>, Text, Callbacks<T>) -> Ptr<HostFile>;
    static FOPENCOOKIE: host::Symbol = host::Symbol::new();
    // SAFETY: this is the signature of `fopencookie`, whose last argument `host!` cannot pass.
    let open =
        unsafe { std::mem::transmute::<*const (), Open<_>>(FOPENCOOKIE.address(c"fopencookie")) };
    let reader = check(open(
        source,
        c"r".into(),
        Callbacks {
            read: Some(feed),
            write: 0,
            seek: 0,
            close: 0,
        },
    ))?;
    let size = buffer.len();
    host!(setvbuf(reader, buffer, libc::_IOFBF, size));
    Ok(reader)
}

pub extern "C-unwind" fn vfscanf(file: File, format: Text, list: VaListParameter) -> c_int {
    status(|| {
        let format = host_format(format.required()?);
        let (mut stream, mut buffer) = (file.lock(), [0; 128]);
        let reader = host_reader(Ptr::from(&mut *stream), &mut buffer)?;
        let converted =
            list.for_host(|list| host!(__isoc99_vfscanf(reader, &*format, list) -> c_int));
        let HostFile { next, end, .. } = reader.read()?;
        stream.step_back(end.distance_from(next));
        errno::preserved(|| host!(fclose(reader)));
        Ok(converted)
    })
}

extern "C-unwind" fn vscanf(format: Text, list: VaListParameter) -> c_int {
    vfscanf(stdin(), format, list)
}

crate::localized! {
    vsscanf_l(input: Text; locale; format: Text, list: VaListParameter) -> c_int = vsscanf;
    vfscanf_l(file: File; locale; format: Text, list: VaListParameter) -> c_int = vfscanf;
    vscanf_l(; locale; format: Text, list: VaListParameter) -> c_int = vscanf;
}

variadic! {
    scanf(1) => vscanf, fscanf(2) => vfscanf, sscanf(2) => vsscanf,
    scanf_l(2) => vscanf_l, fscanf_l(3) => vfscanf_l, sscanf_l(3) => vsscanf_l,
}

exports! {
    own: [
        scanf, fscanf, sscanf, vscanf, vfscanf, vsscanf,
        scanf_l, fscanf_l, sscanf_l, vscanf_l, vfscanf_l, vsscanf_l,
    ],
    named: ["__svfscanf" => vfscanf],
}

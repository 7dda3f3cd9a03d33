//! The `printf` family: each destination, with its fortified and `_l` forms.

use super::device::Device;
use super::format::{format, to_buffer, to_vec};
use super::slot::{File, stdout};
use super::stream::{__SNBF, __SWR, Stream};
use crate::locale::Locale;
use crate::prelude::*;
use crate::secure::ensure_room;

extern "C-unwind" fn vfprintf(file: File, text: Text, list: VaListParameter) -> c_int {
    status(|| {
        let mut stream = file.lock();
        if stream.has(__SNBF) {
            // One write for the whole message, so that those of several processes do not mix.
            let message = to_vec(text.bytes(), list)?;
            return stream.write(&message).map(|()| message.len());
        }
        format(text.bytes(), list, &mut |bytes| stream.write(bytes))
    })
}

extern "C-unwind" fn vprintf(text: Text, list: VaListParameter) -> c_int {
    vfprintf(stdout(), text, list)
}

extern "C-unwind" fn vdprintf(fd: c_int, text: Text, list: VaListParameter) -> c_int {
    status(|| {
        let message = to_vec(text.bytes(), list)?;
        let mut stream = Stream::new(Device::descriptor(fd), fd, __SWR | __SNBF);
        stream
            .write(&message)
            .and(stream.detach().1)
            .map(|()| message.len())
    })
}

pub extern "C" fn vsnprintf(
    buffer: Ptr<u8>,
    capacity: usize,
    text: Text,
    list: VaListParameter,
) -> c_int {
    status(|| to_buffer(buffer, capacity, text.bytes(), list))
}

extern "C" fn vsprintf(buffer: Ptr<u8>, text: Text, list: VaListParameter) -> c_int {
    vsnprintf(buffer, usize::MAX, text, list)
}

extern "C" fn vasprintf(result: Ptr<Ptr<u8>>, text: Text, list: VaListParameter) -> c_int {
    result.set(Ptr::NULL);
    status(|| {
        let message = to_vec(text.bytes(), list)?;
        result
            .write(Ptr::duplicate(&message)?)
            .map(|()| message.len())
    })
}

extern "C" fn __vsnprintf_chk(
    buffer: Ptr<u8>,
    capacity: usize,
    _flags: c_int,
    room: usize,
    text: Text,
    list: VaListParameter,
) -> c_int {
    ensure_room(capacity, room);
    vsnprintf(buffer, capacity, text, list)
}

extern "C" fn __vsprintf_chk(
    buffer: Ptr<u8>,
    _flags: c_int,
    room: usize,
    text: Text,
    list: VaListParameter,
) -> c_int {
    let length = vsnprintf(buffer, room, text, list);
    ensure_room((length + 1) as usize, room);
    length
}

crate::localized! {
    vfprintf_l(file: File; locale; text: Text, list: VaListParameter) -> c_int = vfprintf;
    vprintf_l(; locale; text: Text, list: VaListParameter) -> c_int = vprintf;
    vdprintf_l(fd: c_int; locale; text: Text, list: VaListParameter) -> c_int = vdprintf;
    vsnprintf_l(buffer: Ptr<u8>, capacity: usize; locale; text: Text, list: VaListParameter) -> c_int = vsnprintf;
    vsprintf_l(buffer: Ptr<u8>; locale; text: Text, list: VaListParameter) -> c_int = vsprintf;
    vasprintf_l(result: Ptr<Ptr<u8>>; locale; text: Text, list: VaListParameter) -> c_int = vasprintf;
}

variadic! {
    printf(1) => vprintf, fprintf(2) => vfprintf, dprintf(2) => vdprintf, sprintf(2) => vsprintf,
    snprintf(3) => vsnprintf, asprintf(2) => vasprintf, __sprintf_chk(4) => __vsprintf_chk,
    __snprintf_chk(5) => __vsnprintf_chk, printf_l(2) => vprintf_l, fprintf_l(3) => vfprintf_l,
    dprintf_l(3) => vdprintf_l, sprintf_l(3) => vsprintf_l, snprintf_l(4) => vsnprintf_l,
    asprintf_l(3) => vasprintf_l,
}

exports! {
    own: [
        printf, fprintf, dprintf, sprintf, snprintf, asprintf, __sprintf_chk, __snprintf_chk,
        vprintf, vfprintf, vdprintf, vsprintf, vsnprintf, vasprintf, __vsprintf_chk, __vsnprintf_chk,
        printf_l, fprintf_l, dprintf_l, sprintf_l, snprintf_l, asprintf_l,
        vprintf_l, vfprintf_l, vdprintf_l, vsprintf_l, vsnprintf_l, vasprintf_l,
    ],
}

//! Streams over memory: `fmemopen` and `open_memstream`.

use super::device::{Cookie, Device};
use super::open::{Mode, opening};
use super::slot::File;
use super::stream::{__SAPP, __SNBF, __SWR, Stream};
use crate::prelude::*;

struct Memory {
    bytes: Ptr<u8>,
    capacity: usize,
    length: usize,
    position: usize,
    kind: Kind,
}

enum Kind {
    Fixed {
        owned: bool,
        append: bool,
    },
    /// The buffer grows, and is reported through the caller's two variables.
    Growing {
        bytes: Ptr<Ptr<u8>>,
        length: Ptr<usize>,
    },
}

impl Memory {
    fn into_stream(self, flags: u16) -> Stream {
        let cookie = Ptr::boxed(self).cast();
        let device = Device {
            cookie,
            close: Some(close),
            read: Some(read),
            seek: Some(seek),
            write: Some(write),
        };
        Stream::new(device, -1, flags)
    }

    fn publish(&self) {
        if let Kind::Growing { bytes, length } = self.kind {
            bytes.set(self.bytes);
            length.set(self.length.min(self.position));
        }
    }

    fn write(&mut self, data: &[u8]) -> Result<usize> {
        match self.kind {
            Kind::Fixed { append: true, .. } => self.position = self.length,
            Kind::Growing { .. } if self.position + data.len() >= self.capacity => {
                let capacity = (self.position + data.len() + 1).max(self.capacity * 2);
                (self.bytes, self.capacity) = (self.bytes.reallocate(capacity)?, capacity);
            }
            _ => {}
        }
        let count = data.len().min(self.capacity - self.position);
        require(count > 0, libc::ENOSPC)?;
        self.bytes
            .at(self.length)
            .slice_mut(self.position.saturating_sub(self.length))
            .fill(0);
        self.bytes.at(self.position).copy_from(&data[..count]);
        self.position += count;
        self.length = self.length.max(self.position);
        if self.length < self.capacity {
            self.bytes.at(self.length).set(0);
        }
        self.publish();
        Ok(count)
    }
}

extern "C-unwind" fn read(cookie: Cookie, into: Ptr<u8>, room: c_int) -> c_int {
    status(|| {
        let mut handle = cookie.cast::<Memory>();
        let memory = handle.object()?;
        let count = memory
            .length
            .saturating_sub(memory.position)
            .min(room as usize);
        into.copy_from(memory.bytes.at(memory.position).slice(count));
        memory.position += count;
        Ok(count)
    })
}

extern "C-unwind" fn write(cookie: Cookie, from: Ptr<u8>, count: c_int) -> c_int {
    status(|| {
        cookie
            .cast::<Memory>()
            .object()?
            .write(from.slice(count as usize))
    })
}

extern "C-unwind" fn seek(cookie: Cookie, offset: i64, whence: c_int) -> i64 {
    status(|| {
        let mut handle = cookie.cast::<Memory>();
        let memory = handle.object()?;
        let origin = match whence {
            libc::SEEK_CUR => memory.position,
            libc::SEEK_END => memory.length,
            _ => 0,
        };
        let position = origin.checked_add_signed(offset as isize).ok_or(INVALID)?;
        require(
            position <= memory.capacity || matches!(memory.kind, Kind::Growing { .. }),
            libc::EINVAL,
        )?;
        memory.position = position;
        memory.publish();
        Ok(position)
    })
}

extern "C-unwind" fn close(cookie: Cookie) -> c_int {
    if let Some(memory) = cookie.cast::<Memory>().unbox()
        && let Kind::Fixed { owned: true, .. } = memory.kind
    {
        memory.bytes.free_private();
    }
    0
}

extern "C" fn fmemopen(buffer: Ptr<u8>, capacity: usize, mode: Text) -> Option<File> {
    opening(|| {
        let mode = Mode::parse(mode.bytes())?;
        let (owned, append) = (buffer.is_null(), mode.stream & __SAPP != 0);
        require(
            capacity > 0 && (!owned || mode.open & libc::O_RDWR != 0),
            libc::EINVAL,
        )?;
        let bytes = if owned {
            check(linked!(calloc(capacity, 1) -> Ptr<u8>))?
        } else {
            buffer
        };
        if mode.open & libc::O_TRUNC != 0 {
            bytes.set(0);
        }
        let length = match mode.open & libc::O_CREAT {
            0 => capacity,
            _ => bytes.until(capacity, |byte| byte == 0).len(),
        };
        let position = if append { length } else { 0 };
        let memory = Memory {
            bytes,
            capacity,
            length,
            position,
            kind: Kind::Fixed { owned, append },
        };
        // Unbuffered, so that the write which does not fit is the one that fails.
        Ok(memory.into_stream(mode.stream | __SNBF))
    })
}

extern "C" fn open_memstream(bytes: Ptr<Ptr<u8>>, length: Ptr<usize>) -> Option<File> {
    opening(|| {
        require(!bytes.is_null() && !length.is_null(), libc::EINVAL)?;
        let kind = Kind::Growing { bytes, length };
        let memory = Memory {
            bytes: Ptr::duplicate(b"")?,
            capacity: 1,
            length: 0,
            position: 0,
            kind,
        };
        memory.publish();
        Ok(memory.into_stream(__SWR))
    })
}

exports! {
    own: [fmemopen, open_memstream],
}

//! Darwin's `FILE` and its buffering.
//!
//! The structure is public: `getc_unlocked` and `putc_unlocked` are macros over it, and gnulib
//! reads and writes its fields. So this is a real BSD stream and no wrapper of glibc's. `_p` and
//! `_r` say what is buffered; `_w` and `_lbfsize` are derived from them, for the macros.
//! The caller holds the stream's lock (see [`super::slot`]).

use super::device::{Device, Transfer};
use crate::prelude::*;

darwin! { u16:
    __SLBF = 0x1, __SNBF = 0x2, __SRD = 0x4, __SWR = 0x8, __SRW = 0x10, __SEOF = 0x20,
    __SERR = 0x40, __SMBF = 0x80, __SAPP = 0x100, __SMOD = 0x2000,
}

const FILE_BUFFER: usize = 16 * 1024;

#[repr(C)]
pub struct Stream {
    _p: Ptr<u8>,
    _r: c_int,
    _w: c_int,
    pub _flags: u16,
    _file: i16,
    base: Ptr<u8>,
    size: c_int,
    padding: c_int,
    _lbfsize: c_int,
    device: Device,
    /// Always empty: `ungetc` uses the main buffer.
    _ub: [usize; 2],
    // The rest is private to the library on Darwin too, so its room is used for our own state.
    /// The line that `fgetln` last returned.
    pub line: Vec<u8>,
    /// `_file`, which is only a `short`.
    pub fd: c_int,
    /// The process behind a stream from `popen`.
    pub child: libc::pid_t,
    /// As `fwide` reports it.
    pub orientation: c_int,
    _offset: i64,
}
layout! { Stream = "FILE", 152, _r @ 8, _w @ 12, _flags @ 16, _file @ 18, _lbfsize @ 40, _ub @ 88, _offset @ 144 }

impl Stream {
    pub const CLOSED: Self = Self::new(Device::NONE, -1, 0);

    pub const fn new(device: Device, fd: c_int, flags: u16) -> Self {
        Self {
            _p: Ptr::NULL,
            _r: 0,
            _w: 0,
            _flags: flags,
            _file: fd as i16,
            base: Ptr::NULL,
            size: 0,
            padding: 0,
            _lbfsize: 0,
            device,
            _ub: [0; 2],
            line: Vec::new(),
            fd,
            child: 0,
            orientation: 0,
            _offset: 0,
        }
    }

    pub fn has(&self, flags: u16) -> bool {
        self._flags & flags != 0
    }

    fn failed(&mut self, error: Errno) -> Errno {
        self._flags |= __SERR;
        error
    }

    /// The bytes before `_p`: written and not yet flushed, or read and consumed.
    fn used(&self) -> usize {
        self._p.distance_from(self.base)
    }

    /// The bytes that were read ahead. The `getc` macro leaves -1 in `_r` when there are none.
    fn ahead(&self) -> usize {
        self._r.max(0) as usize
    }

    fn set_used(&mut self, used: usize) {
        self._p = self.base.at(used);
        (self._w, self._lbfsize) = match self._flags & (__SWR | __SLBF | __SNBF) {
            __SWR => (self.size - used as c_int, 0),
            flags if flags == __SWR | __SLBF => (-(used as c_int), -self.size),
            _ => (0, 0),
        };
    }

    /// Forgets whatever is buffered, in either direction.
    pub fn purge(&mut self) {
        self._r = 0;
        self._flags &= !__SMOD;
        self.set_used(0);
    }

    /// Replaces the buffer with the program's, or with our own if `base` is null.
    fn set_buffer(&mut self, base: Ptr<u8>, size: usize) -> Result<()> {
        let new = if base.is_null() {
            Ptr::allocate_private(size)?
        } else {
            base
        };
        self.release_buffer();
        self._flags |= if base.is_null() { __SMBF } else { 0 };
        (self.base, self.size) = (new, size as c_int);
        self.purge();
        Ok(())
    }

    fn release_buffer(&mut self) {
        if self.has(__SMBF) {
            self.base.free_private();
        }
        self._flags &= !__SMBF;
    }

    fn ensure_buffer(&mut self) -> Result<()> {
        if !self.base.is_null() {
            return Ok(());
        }
        if !self.has(__SNBF) && crate::termios::host_settings(self.fd).is_ok() {
            self._flags |= __SLBF;
        }
        self.set_buffer(Ptr::NULL, if self.has(__SNBF) { 1 } else { FILE_BUFFER })
    }

    /// `mode` is `__SLBF`, `__SNBF` or 0 for full buffering.
    pub fn set_buffering(&mut self, mode: u16, base: Ptr<u8>, size: usize) -> Result<()> {
        // As on Darwin, a stream that cannot be synchronised still gets its new buffer.
        _ = self.flush();
        self._flags = self._flags & !(__SLBF | __SNBF) | mode;
        match (mode, size) {
            (__SNBF, _) => self.set_buffer(Ptr::NULL, 1),
            (_, 0) => self.set_buffer(Ptr::NULL, FILE_BUFFER),
            _ => self.set_buffer(base, size.min(c_int::MAX as usize)),
        }
    }

    /// Turns the stream to `direction`, `__SRD` or `__SWR`, and gives it a buffer.
    #[cold]
    fn begin(&mut self, direction: u16) -> Result<()> {
        if !self.has(direction) {
            require(self.has(__SRW), libc::EBADF).map_err(|error| self.failed(error))?;
            self.flush()?;
            self._flags = self._flags & !(__SRD | __SWR | __SEOF) | direction;
            self.purge();
        }
        if self.orientation == 0 {
            self.orientation = -1;
        }
        self.ensure_buffer().map_err(|error| self.failed(error))
    }

    #[inline]
    fn turn(&mut self, direction: u16) -> Result<()> {
        if self.has(direction) && !self.base.is_null() {
            Ok(())
        } else {
            self.begin(direction)
        }
    }

    fn transfer(
        &mut self,
        function: Option<Transfer>,
        bytes: Ptr<u8>,
        count: usize,
    ) -> Result<usize> {
        let function = function.ok_or_else(|| self.failed(Errno(libc::EBADF)))?;
        let moved = function(self.device.cookie, bytes, count.min(1 << 30) as c_int);
        usize::try_from(moved).map_err(|_| self.failed(Errno::of_program()))
    }

    /// Writes to the device, taking from `bytes` what it accepted.
    fn send(&mut self, bytes: &mut &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            let start = Ptr::lent(bytes);
            match self.transfer(self.device.write, start, bytes.len())? {
                0 => return Err(self.failed(Errno::of_program())),
                sent => *bytes = &bytes[sent.min(bytes.len())..],
            }
        }
        Ok(())
    }

    /// Writes out buffered output. What the device refuses stays buffered, to be tried again.
    fn drain(&mut self) -> Result<()> {
        let base = self.base;
        let mut pending = base.slice(self.used());
        let result = self.send(&mut pending);
        let kept = pending.len();
        let start = self.used() - kept;
        self.base.slice_mut(start + kept).copy_within(start.., 0);
        self.set_used(kept);
        result
    }

    /// Writes out buffered output, or gives unread input back to a device that can seek.
    pub fn flush(&mut self) -> Result<()> {
        if self.has(__SWR) {
            return self.drain();
        }
        let ahead = self.ahead() as i64;
        if ahead > 0 && errno::preserved(|| self.seek_device(-ahead, libc::SEEK_CUR)).is_ok() {
            self.purge();
        }
        Ok(())
    }

    /// Takes from `bytes` what was written or buffered: all of it, unless there is an error.
    pub fn write_some(&mut self, bytes: &mut &[u8]) -> Result<()> {
        self.turn(__SWR)?;
        if self.has(__SLBF)
            && let Some(newline) = bytes.iter().rposition(|&byte| byte == b'\n')
        {
            let mut lines = &bytes[..=newline];
            let result = self.buffer(&mut lines).and_then(|()| self.drain());
            *bytes = &bytes[newline + 1 - lines.len()..];
            result?;
        }
        self.buffer(bytes)
    }

    fn buffer(&mut self, bytes: &mut &[u8]) -> Result<()> {
        let size = if self.has(__SNBF) {
            0
        } else {
            self.size as usize
        };
        if self.used() + bytes.len() > size {
            self.drain()?;
            if bytes.len() >= size {
                return self.send(bytes);
            }
        }
        self._p.copy_from(bytes);
        self.set_used(self.used() + bytes.len());
        *bytes = &[];
        Ok(())
    }

    pub fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        self.write_some(&mut bytes)
    }

    #[inline]
    pub fn write_byte(&mut self, byte: u8) -> Result<()> {
        if self._w <= 0 {
            return self.write(&[byte]);
        }
        self._p.set(byte);
        (self._p, self._w) = (self._p.at(1), self._w - 1);
        Ok(())
    }

    /// Reads from the device. The end of the file is remembered until it is cleared.
    fn receive(&mut self, into: Ptr<u8>, room: usize) -> Result<usize> {
        if self.has(__SEOF) {
            return Ok(0);
        }
        if self.has(__SLBF | __SNBF) {
            super::slot::show_prompt(self);
        }
        let count = self.transfer(self.device.read, into, room)?;
        self._flags |= if count == 0 { __SEOF } else { 0 };
        Ok(count)
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        self._r = 0;
        self.turn(__SRD)?;
        self.purge();
        let room = if self.has(__SNBF) {
            1
        } else {
            self.size as usize
        };
        self._r = self.receive(self.base, room)? as c_int;
        Ok(())
    }

    /// The input that is ready, after reading more if there was none. Empty at the end of the file.
    #[inline]
    pub fn fill(&mut self) -> Result<&[u8]> {
        if self._r <= 0 {
            self.refill()?;
        }
        Ok(self._p.slice(self._r as usize))
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        (self._p, self._r) = (self._p.at(count), self._r - count as c_int);
    }

    #[inline]
    pub fn read_byte(&mut self) -> Result<Option<u8>> {
        let byte = self.fill()?.first().copied();
        Ok(byte.inspect(|_| self.consume(1)))
    }

    /// Reads up to `room` bytes, with at most one call of the device. 0 at the end of the file.
    pub fn read(&mut self, into: Ptr<u8>, room: usize) -> Result<usize> {
        self.turn(__SRD)?;
        if self._r <= 0 && room >= self.size as usize {
            self.purge();
            return self.receive(into, room);
        }
        self.read_buffered(into, room)
    }

    /// As [`Self::read`], and leaves the bytes in the buffer for [`Self::step_back`].
    #[inline]
    pub fn read_buffered(&mut self, into: Ptr<u8>, room: usize) -> Result<usize> {
        let ready = self.fill()?;
        let count = ready.len().min(room);
        into.copy_from(&ready[..count]);
        self.consume(count);
        Ok(count)
    }

    /// Makes the last `count` bytes that were read from the buffer unread again.
    pub fn step_back(&mut self, count: usize) {
        let count = count.min(self.used());
        (self._p, self._r) = (self._p.before(count), (self.ahead() + count) as c_int);
    }

    /// Passes to `take` the input up to and including `delimiter`, but at most `limit` bytes.
    pub fn read_until(
        &mut self,
        delimiter: u8,
        mut limit: usize,
        mut take: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        while limit > 0 {
            let ready = self.fill()?;
            let ready = &ready[..ready.len().min(limit)];
            let end = crate::string::find_byte(ready, delimiter);
            let count = end.map_or(ready.len(), |end| end + 1);
            take(&ready[..count]).map_err(|error| self.failed(error))?;
            self.consume(count);
            limit -= count;
            if end.is_some() || count == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Pushes a byte back. There is no limit but memory.
    pub fn unread(&mut self, byte: u8) -> Result<()> {
        self.turn(__SRD)?;
        let ahead = self.ahead();
        if self.used() == 0 {
            let ready = self._p.slice(ahead).to_vec();
            if ahead == self.size as usize {
                self.set_buffer(Ptr::NULL, ahead * 2)?;
            }
            self.set_used(self.size as usize - ahead);
            self._p.copy_from(&ready);
            self._r = ahead as c_int;
        }
        self.step_back(1);
        self._p.set(byte);
        self._flags = self._flags & !__SEOF | __SMOD;
        Ok(())
    }

    fn seek_device(&self, offset: i64, whence: c_int) -> Result<i64> {
        let seek = self.device.seek.ok_or(Errno(libc::ESPIPE))?;
        match seek(self.device.cookie, offset, whence) {
            ..0 => Err(Errno::of_program()),
            position => Ok(position),
        }
    }

    pub fn position(&mut self) -> Result<i64> {
        if !self.has(__SWR) {
            return Ok(self.seek_device(0, libc::SEEK_CUR)? - self.ahead() as i64);
        }
        let appending = self.has(__SAPP) && self.used() > 0;
        let whence = if appending {
            libc::SEEK_END
        } else {
            libc::SEEK_CUR
        };
        Ok(self.seek_device(0, whence)? + self.used() as i64)
    }

    pub fn seek(&mut self, mut offset: i64, mut whence: c_int) -> Result<()> {
        require(
            (libc::SEEK_SET..=libc::SEEK_END).contains(&whence),
            libc::EINVAL,
        )?;
        if whence == libc::SEEK_CUR {
            offset = self
                .position()?
                .checked_add(offset)
                .ok_or(Errno(libc::EOVERFLOW))?;
            whence = libc::SEEK_SET;
        }
        if self.has(__SWR) {
            self.drain()?;
        }
        if whence != libc::SEEK_SET || !self.seek_in_buffer(offset)? {
            self.seek_device(offset, whence)?;
            self.purge();
        }
        self._flags &= !__SEOF;
        Ok(())
    }

    /// Moves within the input already read, where the stream only reads and `target` lies in it.
    fn seek_in_buffer(&mut self, target: i64) -> Result<bool> {
        if self._flags & (__SRD | __SRW | __SMOD | __SNBF) != __SRD || self.ahead() == 0 {
            return Ok(false);
        }
        let held = (self.used() + self.ahead()) as i64;
        let used = target.saturating_sub(self.seek_device(0, libc::SEEK_CUR)? - held);
        let inside = (0..held).contains(&used);
        if inside {
            self.set_used(used as usize);
            self._r = (held - used) as c_int;
        }
        Ok(inside)
    }

    /// Flushes the stream and lets go of its buffer, and gives the device, which is still open.
    pub fn detach(&mut self) -> (Device, Result<()>) {
        let flushed = self.flush();
        self.release_buffer();
        (std::mem::replace(self, Self::CLOSED).device, flushed)
    }

    pub fn close(&mut self) -> Result<()> {
        require(self._flags != 0, libc::EBADF)?;
        let (device, flushed) = self.detach();
        match device.close.map(|close| close(device.cookie)) {
            Some(..0) => Err(Errno::of_program()),
            _ => flushed,
        }
    }
}

//! `<stdio.h>`: reading, writing and positioning a stream.

mod conversion;
mod device;
pub mod format;
pub mod memory;
pub mod open;
pub mod printf;
pub mod scanf;
pub mod slot;
pub mod stream;
mod unit;
pub mod wide;

use slot::{File, Slot, stdin, stdout};
use stream::{__SEOF, __SERR, __SLBF, __SNBF, Stream};

use crate::prelude::*;

darwin! { c_int: EOF = -1, _IOFBF = 0, _IOLBF = 1, _IONBF = 2 }
darwin! { usize: BUFSIZ = 1024 }

#[inline]
fn get(stream: &mut Stream) -> c_int {
    status(|| Ok(stream.read_byte()?.map_or(EOF, c_int::from)))
}

#[inline]
fn put(byte: c_int, stream: &mut Stream) -> c_int {
    status(|| stream.write_byte(byte as u8).map(|()| byte & 0xff))
}

extern "C-unwind" fn fgetc(file: File) -> c_int {
    get(&mut file.lock())
}

extern "C-unwind" fn getc_unlocked(file: File) -> c_int {
    get(&mut file.locked_by_caller())
}

extern "C-unwind" fn getchar() -> c_int {
    fgetc(stdin())
}

extern "C-unwind" fn getchar_unlocked() -> c_int {
    getc_unlocked(stdin())
}

extern "C-unwind" fn fputc(byte: c_int, file: File) -> c_int {
    put(byte, &mut file.lock())
}

extern "C-unwind" fn putc_unlocked(byte: c_int, file: File) -> c_int {
    put(byte, &mut file.locked_by_caller())
}

extern "C-unwind" fn putchar(byte: c_int) -> c_int {
    fputc(byte, stdout())
}

extern "C-unwind" fn putchar_unlocked(byte: c_int) -> c_int {
    putc_unlocked(byte, stdout())
}

extern "C-unwind" fn ungetc(byte: c_int, file: File) -> c_int {
    if byte == EOF {
        EOF
    } else {
        status(|| file.lock().unread(byte as u8).map(|()| byte & 0xff))
    }
}

extern "C-unwind" fn fputs(text: Text, file: File) -> c_int {
    let bytes = text.get().unwrap_or(c"(null)").to_bytes();
    status(|| {
        file.lock()
            .write(bytes)
            .map(|()| bytes.len().min(c_int::MAX as usize))
    })
}

extern "C-unwind" fn puts(text: Text) -> c_int {
    let mut stream = stdout().lock();
    status(|| {
        stream.write(text.get().unwrap_or(c"(null)").to_bytes())?;
        stream.write_byte(b'\n').map(|()| c_int::from(b'\n'))
    })
}

/// How many whole items of `size` bytes `transfer` moved, of the `count` that it is asked for.
fn items(
    size: usize,
    count: usize,
    transfer: impl FnOnce(usize, &mut usize) -> Result<()>,
) -> usize {
    let mut done = 0;
    let result = match size.checked_mul(count) {
        Some(0) => return 0,
        Some(total) => transfer(total, &mut done),
        None => Err(Errno(libc::EOVERFLOW)),
    };
    _ = result.map_err(Errno::fail::<c_int>);
    done / size
}

extern "C-unwind" fn fread(into: Ptr<u8>, size: usize, count: usize, file: File) -> usize {
    items(size, count, |total, done| {
        let mut stream = file.lock();
        while *done < total {
            match stream.read(into.at(*done), total - *done)? {
                0 => break,
                read => *done += read,
            }
        }
        Ok(())
    })
}

extern "C-unwind" fn fwrite(from: Ptr<u8>, size: usize, count: usize, file: File) -> usize {
    items(size, count, |total, done| {
        let mut rest = from.slice(total);
        let result = file.lock().write_some(&mut rest);
        // A line that was buffered and then could not be flushed does not count as written.
        *done = total - rest.len().max(result.is_err().into());
        result
    })
}

extern "C-unwind" fn getw(file: File) -> c_int {
    let mut word = 0;
    if fread(Ptr::from(&mut word).cast(), size_of::<c_int>(), 1, file) == 1 {
        word
    } else {
        EOF
    }
}

extern "C-unwind" fn putw(word: c_int, file: File) -> c_int {
    status(|| file.lock().write(&word.to_ne_bytes()))
}

extern "C-unwind" fn fgets(line: Ptr<u8>, size: c_int, file: File) -> Ptr<u8> {
    status(|| {
        require(size > 0, libc::EINVAL)?;
        let mut length = 0;
        let result = file.lock().read_until(b'\n', size as usize - 1, |piece| {
            line.at(length).copy_from(piece);
            length += piece.len();
            Ok(())
        });
        if length == 0 && size > 1 {
            return result.map(|()| Ptr::NULL);
        }
        // As on Darwin, what was read before an error is returned; the stream's flag tells of it.
        line.at(length).set(0);
        Ok(line)
    })
}

extern "C-unwind" fn getdelim(
    line: Ptr<Ptr<u8>>,
    capacity: Ptr<usize>,
    delimiter: c_int,
    file: File,
) -> isize {
    status(|| {
        let (mut buffer, mut room) = line.get().zip(capacity.get()).ok_or(INVALID)?;
        let mut length = 0;
        file.lock()
            .read_until(delimiter as u8, usize::MAX, |piece| {
                if buffer.is_null() || length + piece.len() >= room {
                    room = (length + piece.len() + 1).next_power_of_two();
                    buffer = buffer.reallocate(room)?;
                    line.set(buffer);
                    capacity.set(room);
                }
                buffer.at(length).copy_text(piece, piece.len() + 1);
                length += piece.len();
                Ok(())
            })?;
        Ok(if length == 0 { -1 } else { length as isize })
    })
}

extern "C-unwind" fn getline(line: Ptr<Ptr<u8>>, capacity: Ptr<usize>, file: File) -> isize {
    getdelim(line, capacity, b'\n'.into(), file)
}

extern "C-unwind" fn fgetln(file: File, length: Ptr<usize>) -> Ptr<u8> {
    length.set(0);
    status(|| {
        let mut stream = file.lock();
        let mut line = std::mem::take(&mut stream.line);
        line.clear();
        stream.read_until(b'\n', usize::MAX, |piece| {
            line.extend_from_slice(piece);
            Ok(())
        })?;
        length.set(line.len());
        stream.line = line;
        Ok(if stream.line.is_empty() {
            Ptr::NULL
        } else {
            Ptr::array(&mut stream.line)
        })
    })
}

pub extern "C-unwind" fn fflush(file: Option<File>) -> c_int {
    status(|| file.map_or_else(slot::flush_all, |file| file.lock().flush()))
}

extern "C" fn fpurge(file: File) -> c_int {
    let mut stream = file.lock();
    stream.purge();
    status(|| require(stream._flags != 0, libc::EBADF))
}

extern "C-unwind" fn fseek(file: File, offset: i64, whence: c_int) -> c_int {
    status(|| file.lock().seek(offset, whence))
}

extern "C-unwind" fn ftell(file: File) -> i64 {
    status(|| file.lock().position())
}

extern "C-unwind" fn rewind(file: File) {
    fseek(file, 0, libc::SEEK_SET);
    clearerr(file);
}

extern "C-unwind" fn fgetpos(file: File, position: Ptr<i64>) -> c_int {
    status(|| position.write(file.lock().position()?))
}

extern "C-unwind" fn fsetpos(file: File, position: Ptr<i64>) -> c_int {
    status(|| file.lock().seek(position.read()?, libc::SEEK_SET))
}

extern "C" fn feof(file: File) -> c_int {
    file.lock().has(__SEOF).into()
}

extern "C" fn ferror(file: File) -> c_int {
    file.lock().has(__SERR).into()
}

extern "C" fn clearerr(file: File) {
    file.lock()._flags &= !(__SEOF | __SERR);
}

pub extern "C" fn fileno(file: File) -> c_int {
    let fd = file.locked_by_caller().fd;
    status(|| require(fd >= 0, libc::EBADF).map(|()| fd))
}

extern "C-unwind" fn setvbuf(file: File, buffer: Ptr<u8>, mode: c_int, size: usize) -> c_int {
    status(|| {
        let mode = match mode {
            _IOFBF => 0,
            _IOLBF => __SLBF,
            _IONBF => __SNBF,
            _ => return Err(INVALID),
        };
        file.lock().set_buffering(mode, buffer, size)
    })
}

extern "C-unwind" fn setbuffer(file: File, buffer: Ptr<u8>, size: c_int) {
    setvbuf(
        file,
        buffer,
        if buffer.is_null() { _IONBF } else { _IOFBF },
        size.max(0) as usize,
    );
}

extern "C-unwind" fn setbuf(file: File, buffer: Ptr<u8>) {
    setbuffer(file, buffer, BUFSIZ as c_int);
}

extern "C-unwind" fn setlinebuf(file: File) -> c_int {
    setvbuf(file, Ptr::NULL, _IOLBF, 0)
}

extern "C-unwind" fn gets(line: Ptr<u8>) -> Ptr<u8> {
    let read = fgets(line, c_int::MAX, stdin());
    if let Some(text) = read.text().bytes().strip_suffix(b"\n") {
        line.at(text.len()).set(0);
    }
    read
}

crate::forwarded! { usize: remove, tmpnam }

exports! {
    host(c"libc.so.6"): [ctermid],
    own: [
        fgetc, getc_unlocked, getchar, getchar_unlocked, fputc, putc_unlocked, putchar,
        putchar_unlocked, ungetc, fputs, puts, fread, fwrite, getw, putw, fgets, getdelim, getline,
        fgetln, fflush, fpurge, fseek, ftell, rewind, fgetpos, fsetpos, feof, ferror, clearerr,
        fileno, setvbuf, setbuffer, setbuf, setlinebuf, gets, remove, tmpnam,
    ],
    named: [
        "getc" => fgetc, "putc" => fputc, "__srget" => getc_unlocked, "__swbuf" => putc_unlocked,
        "fseeko" => fseek, "ftello" => ftell, "feof_unlocked" => feof, "ferror_unlocked" => ferror,
        "clearerr_unlocked" => clearerr, "fileno_unlocked" => fileno,
        "flockfile" => Slot::acquire, "ftrylockfile" => Slot::try_acquire,
        "funlockfile" => Slot::release,
        "ctermid_r" => objrun_exports::host_symbol(c"libc.so.6", c"ctermid"),
    ],
}

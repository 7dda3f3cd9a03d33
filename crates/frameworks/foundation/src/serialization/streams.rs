//! Whole documents, to and from a stream that the caller has opened.

use crate::prelude::*;

/// Reads to the end, or up to `limit` bytes.
pub(crate) fn read_stream(stream: &NSInputStream, limit: usize) -> Result<Vec<u8>> {
    let (mut bytes, mut buffer) = (Vec::new(), vec![0; 1 << 14]);
    while bytes.len() < limit {
        let room = buffer.len().min(limit - bytes.len());
        // SAFETY: the buffer has that much room.
        match usize::try_from(unsafe { stream.read_maxLength(buffer.as_mut_ptr(), room) }) {
            Ok(0) => break,
            Ok(count) => bytes.extend_from_slice(&buffer[..count.min(room)]),
            Err(_) => return Err(failure(stream, NSPropertyListReadStreamError)),
        }
    }
    Ok(bytes)
}

/// Gives the count of bytes.
pub(super) fn write_stream(stream: &NSOutputStream, bytes: &[u8]) -> Result<isize> {
    let mut rest = bytes;
    while !rest.is_empty() {
        // SAFETY: there are that many.
        match unsafe { stream.write_maxLength(rest.as_ptr(), rest.len()) } {
            count @ 1.. => rest = rest.get(count as usize..).unwrap_or_default(),
            _ => return Err(failure(stream, NSPropertyListWriteStreamError)),
        }
    }
    Ok(bytes.len() as isize)
}

fn failure(stream: &NSStream, code: isize) -> Retained<NSError> {
    (stream.streamError())
        .unwrap_or_else(|| debug_error(code, "The stream is full, or is not open"))
}

//! The values of a call, side by side in one buffer, and how they move to and from its registers.

use std::ffi::CString;

use objrun_arch::convention::{Call, Location, Passing};
use objrun_arch::encoding;
use objrun_arch::frames::CallFrame;
use objrun_arch::types::{Abi, Kind, Type, WORD};
use objrun_interface::{AnyObject, Sel, ffi};
use smallvec::{SmallVec, smallvec};

use crate::objects::runtime::Imp;
use crate::program;

/// Room for values, aligned for any of them.
pub type Buffer = SmallVec<[u128; 6]>;

pub fn buffer(size: usize) -> Buffer {
    smallvec![0; size.div_ceil(size_of::<u128>())]
}

/// No thread's stack has room for more.
const LARGEST_CALL: usize = 8 << 20;

/// What must be done for a value, beyond copying its bytes.
#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    None,
    Object,
    Block,
    Text,
    /// It is extended to the width of a register.
    SignedInteger,
}

/// An argument or the result.
pub struct Slot {
    pub encoding: CString,
    pub offset: usize,
    pub size: usize,
    pub care: Care,
}

impl Slot {
    /// The encoding without its qualifiers.
    pub fn bare_encoding(&self) -> &[u8] {
        encoding::bare(self.encoding.to_bytes())
    }
}

pub struct Layout {
    /// The result, and then the arguments.
    pub slots: Vec<Slot>,
    pub call: Call,
    /// Of the buffer.
    pub size: usize,
}

/// Clang writes nothing for a vector, so this stands for one of that many bytes.
fn vector(size: usize) -> Vec<u8> {
    format!("![{size},{}f]", size.min(16)).into_bytes()
}

/// Each type of a signature, with the digits that follow it.
fn split(mut signature: &[u8]) -> Vec<(Vec<u8>, &str)> {
    let mut types = Vec::new();
    while !signature.is_empty() {
        let after = match signature {
            [b'0'..=b'9', ..] => signature,
            _ => encoding::skip(signature),
        };
        let rest = encoding::skip_offset(after);
        let digits = str::from_utf8(&after[..after.len() - rest.len()]).unwrap_or_default();
        types.push((signature[..signature.len() - after.len()].to_vec(), digits));
        signature = rest;
    }
    types
}

/// The offsets that run together in `digits`, if there is more than one: the argument's own, and then
/// those of the vectors that follow it. The first of those is at `end`, and none reaches `total`.
fn vector_offsets(digits: &str, offset: usize, end: usize, total: usize) -> Vec<usize> {
    let mut offsets = Vec::new();
    let mut rest = digits.strip_prefix(&offset.to_string()).unwrap_or_default();
    let mut candidates = vec![end];
    while let Some(next) =
        (candidates.into_iter()).find(|&it| it < total && rest.starts_with(&it.to_string()))
    {
        rest = &rest[next.to_string().len()..];
        offsets.push(next);
        candidates = [4, 8, 16, 32, 64].map(|size| next + size).into();
    }
    if rest.is_empty() { offsets } else { Vec::new() }
}

/// The encodings of the result and the arguments. A vector is found by the gap in the offsets.
fn encodings(signature: &[u8], abi: Abi) -> Vec<Vec<u8>> {
    let types = split(signature);
    let total = types
        .first()
        .and_then(|(_, digits)| digits.parse().ok())
        .unwrap_or(0);
    let (mut encodings, mut offset) = (Vec::new(), 0usize);
    for (index, (text, digits)) in types.iter().enumerate() {
        encodings.push(if text.is_empty() {
            vector(16)
        } else {
            text.clone()
        });
        if index == 0 {
            continue;
        }
        let size = argument_type(text, abi).map_or(0, |it| match it.kind {
            Kind::Integer { .. } => it.size.max(size_of::<i32>()),
            _ => it.size,
        });
        let end = offset.saturating_add(size);
        let starts = vector_offsets(digits, offset, end, total);
        offset = match (starts.last(), types.get(index + 1)) {
            (None, _) => end,
            (Some(_), None) => total,
            (Some(last), Some((_, digits))) => {
                let mut ends = [4, 8, 16, 32, 64].into_iter().map(|size| last + size);
                ends.find(|end| digits.starts_with(&end.to_string()))
                    .unwrap_or(total)
            }
        };
        let ends = starts.iter().skip(1).chain([&offset]);
        encodings.extend(
            starts
                .iter()
                .zip(ends)
                .map(|(start, end)| vector(end - start)),
        );
    }
    encodings
}

fn argument_type(text: &[u8], abi: Abi) -> Option<Type> {
    match encoding::bare(text) {
        [b'[' | b'?', ..] => Some(Type::POINTER),
        _ => encoding::parse(text, abi),
    }
}

/// The rules of the compiler that built the program.
pub fn abi() -> Abi {
    if program::is_mach_o() {
        Abi::Darwin
    } else {
        Abi::Host
    }
}

impl Layout {
    /// The error says what is wrong with the signature.
    pub fn of(signature: &[u8]) -> Result<Self, String> {
        let (mut slots, mut types, mut size) = (Vec::new(), Vec::new(), 0usize);
        for text in encodings(signature, abi()) {
            let of_type = argument_type(&text, abi()).ok_or_else(|| {
                let letter = encoding::bare(&text)
                    .first()
                    .map_or(' ', |&letter| letter.into());
                format!(
                    "unsupported type encoding spec '{letter}' in '{}'",
                    String::from_utf8_lossy(&text)
                )
            })?;
            if of_type.size.max(of_type.alignment) > LARGEST_CALL.saturating_sub(size) {
                return Err("the arguments are too large.".into());
            }
            let care = match (encoding::bare(&text), &of_type.kind) {
                ([b'@', b'?', ..], _) => Care::Block,
                ([b'@', ..], _) => Care::Object,
                (b"*", _) => Care::Text,
                (_, Kind::Integer { signed: true }) if of_type.size < WORD => Care::SignedInteger,
                _ => Care::None,
            };
            let offset = size.next_multiple_of(of_type.alignment.max(WORD));
            size = offset + of_type.size;
            let encoding = CString::new(text).unwrap_or_default();
            slots.push(Slot {
                encoding,
                offset,
                size: of_type.size,
                care,
            });
            types.push(of_type);
        }
        let (result, arguments) = types.split_first().ok_or("type signature is empty.")?;
        Ok(Self {
            slots,
            call: Call::new(abi(), result, arguments),
            size,
        })
    }

    pub fn result(&self) -> &Slot {
        &self.slots[0]
    }

    pub fn arguments(&self) -> &[Slot] {
        &self.slots[1..]
    }

    /// Whether the address of the result comes before the receiver.
    pub fn displaces_receiver(&self) -> bool {
        self.call.result == Passing::Indirect(Location::Integer(0))
    }

    /// The kind of `objc_msgSend` for this call.
    pub fn sender(&self) -> Imp {
        match self.displaces_receiver() {
            true => ffi::objc_msgSend_stret as Imp,
            false => ffi::objc_msgSend as Imp,
        }
    }

    /// Calls `function` with the arguments in `values`, and leaves its result there.
    ///
    /// # Safety
    /// The buffer has this layout and valid arguments, and the function has this signature.
    pub unsafe fn call(&self, function: Imp, values: *mut u8) {
        let mut stack = buffer(self.call.stack_size);
        let mut frame = CallFrame::new(stack.as_mut_ptr().cast());
        // SAFETY: the caller's promise.
        unsafe {
            for (slot, passing) in self.arguments().iter().zip(&self.call.arguments) {
                slot.pass(passing, values, &mut frame);
            }
            if let Passing::Indirect(_) = self.call.result {
                self.result().pass(&self.call.result, values, &mut frame);
            }
            frame.call(function, &self.call);
            if let Passing::Direct(_) = self.call.result {
                self.result().take(&self.call.result, values, &mut frame);
            }
        }
    }

    /// Sends a message with the arguments in `values`, but for the first two.
    ///
    /// # Safety
    /// As for [`Layout::call`].
    pub unsafe fn send(&self, receiver: &AnyObject, selector: Sel, values: *mut u8) {
        // SAFETY: the caller's promise.
        unsafe {
            values
                .add(self.arguments()[0].offset)
                .cast::<&AnyObject>()
                .write(receiver);
            values
                .add(self.arguments()[1].offset)
                .cast::<Sel>()
                .write(selector);
            self.call(self.sender(), values);
        }
    }

    /// # Safety
    /// The buffer has this layout, and the frame is of a call with this signature.
    pub unsafe fn take_arguments(&self, frame: &mut CallFrame, values: *mut u8) {
        for (slot, passing) in self.arguments().iter().zip(&self.call.arguments) {
            // SAFETY: the caller's promise.
            unsafe { slot.take(passing, values, frame) };
        }
    }

    /// # Safety
    /// As for [`Layout::take_arguments`].
    pub unsafe fn give_result(&self, frame: &mut CallFrame, values: *mut u8) {
        let (slot, passing) = (self.result(), &self.call.result);
        frame.clear_result(passing);
        // SAFETY: the caller's promise.
        unsafe {
            match passing {
                Passing::Direct(_) => slot.pass(passing, values, frame),
                Passing::Indirect(location) => {
                    let place = frame.place(*location).cast::<*mut u8>().read();
                    copy(values.add(slot.offset), place, slot.size);
                }
            }
        }
    }
}

/// # Safety
/// Both have that many bytes.
#[inline(always)]
pub unsafe fn copy(from: *const u8, to: *mut u8, size: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        // Most values are a word, which needs no call.
        match size {
            WORD => from.copy_to(to, WORD),
            _ => from.copy_to(to, size),
        }
    }
}

impl Slot {
    /// From the buffer to a frame whose registers are zero.
    #[inline]
    unsafe fn pass(&self, passing: &Passing, values: *mut u8, frame: &mut CallFrame) {
        // SAFETY: the value is in the buffer, and each piece is in the value and fits its location.
        unsafe {
            let value = values.add(self.offset);
            let pieces = match passing {
                Passing::Indirect(location) => {
                    return frame.place(*location).cast::<*mut u8>().write(value);
                }
                Passing::Direct(pieces) => pieces,
            };
            for piece in pieces {
                let place = frame.place(piece.location);
                copy(value.add(piece.offset), place, piece.size);
                if let (Care::SignedInteger, Location::Integer(_)) = (self.care, piece.location) {
                    let (word, unused) = (&mut *place.cast::<isize>(), 8 * (WORD - self.size));
                    *word = *word << unused >> unused;
                }
            }
        }
    }

    /// From a frame to the buffer.
    #[inline]
    unsafe fn take(&self, passing: &Passing, values: *mut u8, frame: &mut CallFrame) {
        // SAFETY: as in `pass`.
        unsafe {
            let value = values.add(self.offset);
            match passing {
                Passing::Indirect(location) => {
                    copy(*frame.place(*location).cast(), value, self.size)
                }
                Passing::Direct(pieces) => {
                    for piece in pieces {
                        copy(
                            frame.place(piece.location),
                            value.add(piece.offset),
                            piece.size,
                        );
                    }
                }
            }
        }
    }
}

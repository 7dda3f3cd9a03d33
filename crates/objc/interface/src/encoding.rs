//! Type encodings, worked out at compile time, once for each distinct signature.

use std::ffi::{c_char, c_void};

#[derive(Clone, Copy)]
pub enum Encoding {
    Text(&'static str),
    /// A byte that is not a `BOOL`. A pointer to one has a code of its own.
    Character(&'static str),
    Pointer(&'static Encoding),
    ConstPointer(&'static Encoding),
}

/// A type as C has it. Implement it with [`plain!`](crate::plain).
///
/// # Safety
/// C lays out and passes what `ENCODING` describes as Rust does this type, and all zeros are a value.
pub unsafe trait Encode {
    const ENCODING: Encoding;
}

// SAFETY: these are clang's encodings.
unsafe impl Encode for c_void {
    const ENCODING: Encoding = Encoding::Text("v");
}
// SAFETY: as above.
unsafe impl<T: Encode> Encode for *mut T {
    const ENCODING: Encoding = Encoding::Pointer(&T::ENCODING);
}
// SAFETY: as above.
unsafe impl<T: Encode> Encode for *const T {
    const ENCODING: Encoding = Encoding::ConstPointer(&T::ENCODING);
}

/// The encoding of a type that is not a pointer.
pub const fn text_of<T: Encode>() -> &'static str {
    match T::ENCODING {
        Encoding::Text(text) | Encoding::Character(text) => text,
        _ => panic!("it is a pointer"),
    }
}

/// A tuple of a result and the arguments, with the receiver and the selector or the block among them.
pub trait Signature {
    const TEXT: *const c_char;
}

/// A signature as clang writes it: each type, then its offset in an imagined frame.
struct Text {
    bytes: [u8; 160],
    length: usize,
}

impl Text {
    /// Each argument is its encoding and its size.
    const fn new(result: Encoding, arguments: &[(Encoding, usize)]) -> Self {
        const fn frame_size(arguments: &[(Encoding, usize)]) -> usize {
            match arguments {
                [] => 0,
                [(_, ..4), rest @ ..] => size_of::<i32>() + frame_size(rest),
                [(_, size), rest @ ..] => *size + frame_size(rest),
            }
        }
        let mut text = Self {
            bytes: [0; _],
            length: 0,
        };
        text.add(result);
        text.add_number(frame_size(arguments));
        let mut index = 0;
        while index < arguments.len() {
            text.add(arguments[index].0);
            text.add_number(frame_size(arguments.split_at(index).0));
            index += 1;
        }
        assert!(text.length < text.bytes.len(), "the encoding is too long");
        text
    }

    const fn add(&mut self, encoding: Encoding) {
        match encoding {
            Encoding::Text(text) | Encoding::Character(text) => {
                let (_, free) = self.bytes.split_at_mut(self.length);
                (free.split_at_mut(text.len()).0).copy_from_slice(text.as_bytes());
                self.length += text.len();
            }
            Encoding::Pointer(Encoding::Character(_)) => self.add(Encoding::Text("*")),
            Encoding::Pointer(target) => {
                self.add(Encoding::Text("^"));
                self.add(*target);
            }
            Encoding::ConstPointer(target) => {
                self.add(Encoding::Text("r"));
                self.add(Encoding::Pointer(target));
            }
        }
    }

    const fn add_number(&mut self, number: usize) {
        if number >= 10 {
            self.add_number(number / 10);
        }
        self.bytes[self.length] = b'0' + (number % 10) as u8;
        self.length += 1;
    }
}

/// Calls `$each` with the type parameters and names for every number of arguments that is served.
macro_rules! for_each_arity {
    ($each:ident) => {
        for_each_arity!($each: A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l);
    };
    ($each:ident:) => {
        $each!();
    };
    ($each:ident: $first:ident $first_name:ident $(, $type:ident $name:ident)*) => {
        $each!($first $first_name $(, $type $name)*);
        for_each_arity!($each: $($type $name),*);
    };
}

pub(crate) use for_each_arity;

macro_rules! signature {
    ($($type:ident $name:ident),*) => {
        impl<R: Encode, $($type: Encode),*> Signature for (R, $($type),*) {
            const TEXT: *const c_char = {
                let text: &'static Text =
                    &const { Text::new(R::ENCODING, &[$(($type::ENCODING, size_of::<$type>())),*]) };
                text.bytes.as_ptr().cast()
            };
        }
    };
}

for_each_arity!(signature);

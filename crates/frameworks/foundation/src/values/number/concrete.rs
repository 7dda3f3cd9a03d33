//! The classes behind NSNumber: tagged or allocated numbers, the two booleans, and the compiler's constants.

use std::ffi::{CStr, c_char};

use objrun_interface::tagged::{PAYLOAD_BITS, Tag};

use crate::prelude::*;
use crate::values::packed_double::PackedDouble;

/// The type that a number reports. All are signed, so an unsigned value takes the next wider one.
#[derive(Clone, Copy)]
pub(super) enum Width {
    Char,
    Short,
    Int,
    LongLong,
}

impl Width {
    #[inline]
    pub fn of(value: Number, size: usize) -> Self {
        match size << u8::from(matches!(value, Number::Unsigned(_))) {
            1 => Self::Char,
            2 => Self::Short,
            4 => Self::Int,
            _ => Self::LongLong,
        }
    }
}

/// A payload with its lowest bit set is a double. Any other has its kind in the next three bits: a
/// [`Width`], or [`FLOAT`].
static TAG: Tag<3> = Tag::unregistered();
type Packed = PackedDouble<6, 40>;
const FLOAT: usize = 4;
const KIND_BITS: u32 = 4;
const UNUSED_BITS: u32 = usize::BITS - PAYLOAD_BITS;
const _: () = assert!(Packed::BITS < PAYLOAD_BITS);

fn register_tag() {
    TAG.register::<PlainNumber>();
}
on_load!(register_tag);

#[inline]
fn pack(value: Number, width: Width) -> Option<usize> {
    const SPARE: u32 = UNUSED_BITS + KIND_BITS;
    match value {
        Number::Signed(value) if value << SPARE >> SPARE == value => {
            Some((value as usize) << KIND_BITS | (width as usize) << 1)
        }
        Number::Float(value) => Some((value.to_bits() as usize) << KIND_BITS | FLOAT << 1),
        Number::Double(value) => Some(Packed::pack(value)? << 1 | 1),
        _ => None,
    }
}

#[inline]
fn unpack(payload: usize) -> (Number, Width) {
    let bits = (payload << UNUSED_BITS) as i64 >> (UNUSED_BITS + KIND_BITS);
    match payload >> 1 & 7 {
        _ if payload & 1 == 1 => (Packed::unpack(payload >> 1).into(), Width::LongLong),
        FLOAT => (f32::from_bits(bits as u32).into(), Width::LongLong),
        kind => {
            let widths = [Width::Char, Width::Short, Width::Int, Width::LongLong];
            (bits.into(), widths[kind & 3])
        }
    }
}

#[inline]
pub(super) fn make(value: Number, width: Width) -> Retained<NSNumber> {
    let value = match value {
        Number::Bool(value) => return NSNumber::boolean(value).retained(),
        Number::Unsigned(small) if small <= i64::MAX as u64 => Number::Signed(small as i64),
        _ => value,
    };
    (pack(value, width).and_then(|payload| TAG.make(payload)))
        .unwrap_or_else(|| PlainNumber::with(PlainNumberIvars { value, width }).cast())
}

/// The value of a number that [`make`] returned, with no message sent.
#[inline]
pub(super) fn known_value(object: &AnyObject) -> Option<Number> {
    if let Some(payload) = TAG.payload(object) {
        return Some(unpack(payload).0);
    }
    (object
        .exactly::<PlainNumber>()
        .map(|number| number.ivars().value))
    .or_else(|| Some(object.exactly::<BooleanNumber>()?.ivars().value.into()))
}

impl NSNumber {
    pub(crate) fn is_concrete(&self) -> bool {
        is_concrete(self.real_class())
    }
}

pub(super) fn is_concrete(class: Class) -> bool {
    [
        PlainNumber::CLASS,
        BooleanNumber::CLASS,
        NSConstantIntegerNumber::CLASS,
        NSConstantFloatNumber::CLASS,
        NSConstantDoubleNumber::CLASS,
    ]
    .contains(&class)
}

#[class(NSNumber, name = "__NSCFNumber")]
struct PlainNumber {
    #[default(Number::Signed(0))]
    value: Number,
    #[default(Width::Int)]
    width: Width,
}

#[methods]
impl PlainNumber {
    fn objCType(&self) -> &CStr {
        let stored = || (self.ivars().value, self.ivars().width);
        match TAG.payload(self).map_or_else(stored, unpack) {
            (Number::Unsigned(_), _) => c"Q",
            (Number::Float(_), _) => c"f",
            (Number::Double(_), _) => c"d",
            (_, Width::Char) => c"c",
            (_, Width::Short) => c"s",
            (_, Width::Int) => c"i",
            (_, Width::LongLong) => c"q",
        }
    }

    unsafe fn getValue(&self, place: *mut std::ffi::c_void) {
        let value = known_value(self).unwrap_or_else(|| self.ivars().value);
        // SAFETY: the caller has room for the number's type.
        unsafe { value.write(self.encoding().to_bytes(), place) };
    }
}

#[class(NSNumber, name = "__NSCFBoolean", uncounted)]
struct BooleanNumber {
    value: bool,
}

#[unsafe(export_name = "__kCFBooleanTrue")]
static TRUE: Permanent<BooleanNumber> = Permanent::new(BooleanNumberIvars { value: true });
#[unsafe(export_name = "__kCFBooleanFalse")]
static FALSE: Permanent<BooleanNumber> = Permanent::new(BooleanNumberIvars { value: false });

impl NSNumber {
    /// `kCFBooleanTrue` or `kCFBooleanFalse`.
    #[inline]
    pub const fn boolean(value: bool) -> &'static Self {
        if value { TRUE.get() } else { FALSE.get() }
    }
}

#[methods]
impl BooleanNumber {
    fn objCType(&self) -> &CStr {
        c"c"
    }

    unsafe fn getValue(&self, place: *mut std::ffi::c_void) {
        // SAFETY: the caller has room for a `char`.
        unsafe { place.cast::<bool>().write(self.ivars().value) }
    }
}

/// Apple's clang lays out `@1` so.
#[class(NSNumber, uncounted)]
#[repr(C)]
struct NSConstantIntegerNumber {
    #[default(c"q".as_ptr())]
    encoding: *const c_char,
    value: i64,
}

#[methods]
impl NSConstantIntegerNumber {
    fn objCType(&self) -> &CStr {
        // SAFETY: the compiler points it at a C string.
        let encoding = unsafe { CStr::from_ptr(self.ivars().encoding) };
        // The compiler means a `long` by these, and an encoding means 32 bits.
        match encoding.to_bytes() {
            b"l" => c"q",
            b"L" => c"Q",
            _ => encoding,
        }
    }

    unsafe fn getValue(&self, place: *mut std::ffi::c_void) {
        // SAFETY: the caller has room for the number's type.
        unsafe { Number::from(self.ivars().value).write(self.encoding().to_bytes(), place) };
    }
}

macro_rules! constant_class {
    ($class:ident, $type:ty, $encoding:literal) => {
        #[class(NSNumber, uncounted)]
        struct $class {
            value: $type,
        }

        #[methods]
        impl $class {
            fn objCType(&self) -> &CStr {
                $encoding
            }

            unsafe fn getValue(&self, place: *mut std::ffi::c_void) {
                // SAFETY: the caller has room for the number's type.
                unsafe { place.cast::<$type>().write_unaligned(self.ivars().value) }
            }
        }
    };
}

constant_class!(NSConstantFloatNumber, f32, c"f");
constant_class!(NSConstantDoubleNumber, f64, c"d");

macro_rules! constants {
    ($($name:ident = $value:expr;)*) => {$(
        #[unsafe(no_mangle)]
        static $name: Constant<NSNumber> = {
            static NUMBER: Permanent<NSConstantDoubleNumber> =
                Permanent::new(NSConstantDoubleNumberIvars { value: $value });
            Constant(NUMBER.get())
        };
    )*};
}

constants! {
    kCFNumberPositiveInfinity = f64::INFINITY;
    kCFNumberNegativeInfinity = f64::NEG_INFINITY;
    kCFNumberNaN = f64::NAN;
}

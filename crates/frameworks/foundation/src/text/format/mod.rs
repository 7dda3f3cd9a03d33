//! `stringWithFormat:` and its kin.
//!
//! The format is parsed first, since with positions the arguments are not used in the order that
//! they must be read in.

mod numbers;

use std::ffi::c_char;

use objrun_formats::format_string::{Amount, ArgumentType, Piece, Pieces, Specifier};
use smallvec::SmallVec;

use self::numbers::Field;
use super::encoding::Encoding;
use crate::prelude::*;

type Parsed = SmallVec<[Piece; 8]>;

pub(crate) fn format_pieces(format: Units) -> Parsed {
    match format {
        Units::Ascii(text) => Pieces::of(text.as_bytes()).collect(),
        Units::Wide(units) => Pieces::of(units).collect(),
    }
}

/// The type of each argument, as its first use has it. `None` is one that no position names.
fn argument_types(pieces: &[Piece]) -> SmallVec<[Option<ArgumentType>; 8]> {
    let mut types = SmallVec::<[_; 8]>::new();
    for piece in pieces {
        let Piece::Value(specifier) = piece else {
            continue;
        };
        for (index, takes) in specifier.arguments() {
            if index >= types.len() {
                types.resize(index + 1, None);
            }
            types[index].get_or_insert(takes);
        }
    }
    types
}

#[messages]
trait DescribedForLocale {
    #[selector("descriptionWithLocale:")]
    fn description_for(&self, locale: Option<&AnyObject>) -> Option<Retained<NSString>>;
}

/// The units before the first zero, or `limit` of them.
///
/// # Safety
/// They are there for `'a`.
unsafe fn terminated<'a, T: Default + PartialEq>(start: *const T, limit: usize) -> &'a [T] {
    // SAFETY: the caller's promise.
    unsafe {
        let length = (0..limit).find(|&index| *start.add(index) == T::default());
        std::slice::from_raw_parts(start, length.unwrap_or(limit))
    }
}

/// The arguments of a format, each as its bits.
pub struct FormatArguments(pub(crate) SmallVec<[u128; 8]>);

impl FormatArguments {
    pub fn read(format: &NSString, list: &mut VaList) -> Self {
        Self::for_pieces(&format_pieces(format.contents().units()), list)
    }

    fn for_pieces(pieces: &[Piece], list: &mut VaList) -> Self {
        let read = |takes| match takes {
            Some(ArgumentType::Double) => list.double().into(),
            Some(ArgumentType::LongDouble) => list.long_double(),
            _ => list.word().into(),
        };
        Self(argument_types(pieces).into_iter().map(read).collect())
    }

    /// The format is made of parts of the one that these were read for.
    pub(crate) fn formatted(&self, format: &NSString, locale: Option<&AnyObject>) -> UnitBuffer {
        let contents = format.contents();
        let mut pieces = format_pieces(contents.units());
        let was_read = |(index, _)| index < self.0.len();
        pieces.retain(|piece| !matches!(piece, Piece::Value(specifier) if !specifier.arguments().all(was_read)));
        self.fill(contents.units(), &pieces, locale)
    }

    fn fill(&self, format: Units, pieces: &[Piece], locale: Option<&AnyObject>) -> UnitBuffer {
        let mut buffer = UnitBuffer::with_capacity(format.len() + 64);
        for piece in pieces {
            match piece {
                Piece::Text(range) => buffer.push_units(format.slice(range.clone())),
                // SAFETY: that the arguments are what the format says is the promise of the list's maker.
                Piece::Value(specifier) => unsafe { buffer.push_value(specifier, &self.0, locale) },
            }
        }
        buffer
    }
}

impl UnitBuffer {
    /// What NSNumber's `descriptionWithLocale:` gives.
    pub fn localized_number(number: Number, locale: Option<&AnyObject>) -> Self {
        let mut buffer = Self::default();
        let field = |conversion, precision| Field {
            conversion,
            flags: Default::default(),
            width: 0,
            precision,
            locale,
        };
        let bits = number.to_f64().to_bits().into();
        match number {
            Number::Float(_) => field(b'g', Some(7)).push_float(&mut buffer, bits, false),
            Number::Double(_) => field(b'g', Some(16)).push_float(&mut buffer, bits, false),
            Number::Unsigned(value) => field(b'u', None).push_integer(&mut buffer, value, 64),
            _ => field(b'd', None).push_integer(&mut buffer, number.to_u64(), 64),
        }
        buffer
    }

    /// `locale` is an NSLocale, or one of the dictionaries that came before them.
    pub fn formatted(format: &NSString, locale: Option<&AnyObject>, list: &mut VaList) -> Self {
        if let Some(ruled) = format.exactly::<RuledString>() {
            return ruled.formatted(locale, list);
        }
        let contents = format.contents();
        let pieces = format_pieces(contents.units());
        FormatArguments::for_pieces(&pieces, list).fill(contents.units(), &pieces, locale)
    }

    /// What `%@` gives.
    pub fn push_description(&mut self, object: Option<&AnyObject>, locale: Option<&AnyObject>) {
        if let Some(contents) = object.and_then(|object| object.cast::<NSString>().own_contents()) {
            return self.push_units(contents.units());
        }
        let text = object.and_then(|object| {
            match object.respondsToSelector(sel!(c"descriptionWithLocale:")) {
                true => object.description_for(locale),
                false => object.description(),
            }
        });
        self.push_string(text.as_deref().unwrap_or(ns!("(null)")));
    }

    /// # Safety
    /// A pointer among the arguments is to what the specifier takes.
    pub(crate) unsafe fn push_value(
        &mut self,
        specifier: &Specifier,
        arguments: &[u128],
        locale: Option<&AnyObject>,
    ) {
        let amount = |amount| match amount {
            Amount::Fixed(number) => number as isize,
            Amount::Argument(index) => arguments[index] as i32 as isize,
        };
        let width = specifier.width.map_or(0, amount);
        let mut field = Field {
            conversion: specifier.conversion,
            flags: specifier.flags,
            width: width.unsigned_abs(),
            precision: specifier
                .precision
                .and_then(|precision| amount(precision).try_into().ok()),
            locale,
        };
        field.flags.left |= width < 0;
        let bits = arguments[specifier.argument];
        let pointer = std::ptr::with_exposed_provenance::<c_char>(bits as usize);
        let limit = field.precision.unwrap_or(usize::MAX);
        let push_bytes = |buffer: &mut Self, bytes: &[u8]| {
            Encoding::system().decode(bytes, false, |units| field.pad(buffer, "", 0, units));
        };
        // SAFETY: the caller's promise.
        unsafe {
            match (specifier.conversion, specifier.takes) {
                // A Mac gives an object no width or precision.
                (b'@', _) => self.push_description(pointer.cast::<AnyObject>().as_ref(), locale),
                (b'n', _) => {}
                (b'c', _) => push_bytes(self, &[bits as u8]),
                (b'C', _) => field.pad(self, "", 0, Units::Wide(&[bits as u16])),
                (b's' | b'S', _) if pointer.is_null() => {
                    push_bytes(self, &b"(null)"[..limit.min(6)])
                }
                (b's', _) => push_bytes(self, terminated(pointer.cast(), limit)),
                (b'S', _) => field.pad(self, "", 0, Units::Wide(terminated(pointer.cast(), limit))),
                (_, ArgumentType::Integer(size)) => field.push_integer(self, bits as u64, size),
                (_, ArgumentType::Pointer) => field.push_integer(self, bits as u64, 64),
                (_, takes) => field.push_float(self, bits, takes == ArgumentType::LongDouble),
            }
        }
    }
}

/// Fails unless the format reads only arguments that `expected` does, and as the same types.
pub fn validate_format(format: &NSString, expected: &NSString) -> Result<()> {
    let types = |format: &NSString| argument_types(&format_pieces(format.contents().units()));
    let (used, allowed) = (types(format), types(expected));
    let is_float = |takes| matches!(takes, Some(ArgumentType::Double | ArgumentType::LongDouble));
    // An argument that is skipped is read as an integer.
    let fits = |(used, allowed): (&Option<_>, &Option<_>)| {
        used == allowed || (used.is_none() && !is_float(*allowed))
    };
    if used.len() <= allowed.len() && used.iter().zip(&allowed).all(fits) {
        return Ok(());
    }
    let reason = string!(
        "Format '{}' does not match expected '{}'",
        format.text(),
        expected.text()
    );
    Err(NSError::cocoa(
        NSFormattingError,
        &[(&NSDebugDescriptionErrorKey, &reason)],
    ))
}

type ErrorOut<'a> = Out<'a, Retained<NSError>>;

impl NSString {
    fn init_validated(
        &self,
        format: &NSString,
        expected: &NSString,
        locale: Option<&AnyObject>,
        error: ErrorOut,
        list: &mut VaList,
    ) -> Option<Retained<Self>> {
        validate_format(format, expected)
            .map_err(|failure| error.set(failure))
            .ok()?;
        Some(self.initWithFormat_locale_arguments(format, locale, list))
    }
}

#[methods]
impl NSString {
    pub fn initWithFormat_locale_arguments(
        &self,
        format: &NSString,
        locale: Option<&AnyObject>,
        list: VaListParameter,
    ) -> Retained<Self> {
        self.init_with(UnitBuffer::formatted(format, locale, list).units())
    }

    pub fn initWithFormat_arguments(
        &self,
        format: &NSString,
        list: VaListParameter,
    ) -> Retained<Self> {
        self.initWithFormat_locale_arguments(format, None, list)
    }

    fn initWithFormat_locale(
        &self,
        format: &NSString,
        locale: Option<&AnyObject>,
        list: Variadic,
    ) -> Retained<Self> {
        self.initWithFormat_locale_arguments(format, locale, list)
    }

    fn initWithFormat(&self, format: &NSString, list: Variadic) -> Retained<Self> {
        self.initWithFormat_locale_arguments(format, None, list)
    }

    fn stringWithFormat(class: Class, format: &NSString, list: Variadic) -> Retained<Self> {
        match class == Self::CLASS {
            true => UnitBuffer::formatted(format, None, list).to_ns_string(),
            false => class
                .alloc::<Self>()
                .initWithFormat_locale_arguments(format, None, list),
        }
    }

    fn localizedStringWithFormat(
        class: Class,
        format: &NSString,
        list: Variadic,
    ) -> Retained<Self> {
        class.alloc::<Self>().initWithFormat_locale_arguments(
            format,
            Some(&NSLocale::currentLocale()),
            list,
        )
    }

    fn stringByAppendingFormat(&self, format: &NSString, list: Variadic) -> Retained<Self> {
        let tail = UnitBuffer::formatted(format, None, list);
        Self::joining(&[self.contents().units(), tail.units()])
    }

    fn initWithValidatedFormat_validFormatSpecifiers_locale_arguments_error(
        &self,
        format: &NSString,
        expected: &NSString,
        locale: Option<&AnyObject>,
        list: VaListParameter,
        error: ErrorOut,
    ) -> Option<Retained<Self>> {
        self.init_validated(format, expected, locale, error, list)
    }

    fn initWithValidatedFormat_validFormatSpecifiers_arguments_error(
        &self,
        format: &NSString,
        expected: &NSString,
        list: VaListParameter,
        error: ErrorOut,
    ) -> Option<Retained<Self>> {
        self.init_validated(format, expected, None, error, list)
    }

    fn initWithValidatedFormat_validFormatSpecifiers_locale_error(
        &self,
        format: &NSString,
        expected: &NSString,
        locale: Option<&AnyObject>,
        error: ErrorOut,
        list: Variadic,
    ) -> Option<Retained<Self>> {
        self.init_validated(format, expected, locale, error, list)
    }

    fn initWithValidatedFormat_validFormatSpecifiers_error(
        &self,
        format: &NSString,
        expected: &NSString,
        error: ErrorOut,
        list: Variadic,
    ) -> Option<Retained<Self>> {
        self.init_validated(format, expected, None, error, list)
    }

    fn stringWithValidatedFormat_validFormatSpecifiers_error(
        class: Class,
        format: &NSString,
        expected: &NSString,
        error: ErrorOut,
        list: Variadic,
    ) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .init_validated(format, expected, None, error, list)
    }

    fn localizedStringWithValidatedFormat_validFormatSpecifiers_error(
        class: Class,
        format: &NSString,
        expected: &NSString,
        error: ErrorOut,
        list: Variadic,
    ) -> Option<Retained<Self>> {
        class.alloc::<Self>().init_validated(
            format,
            expected,
            Some(&NSLocale::currentLocale()),
            error,
            list,
        )
    }
}

#[methods]
impl NSMutableString {
    fn appendFormat(&self, format: &NSString, list: Variadic) {
        self.append_units(UnitBuffer::formatted(format, None, list).units());
    }
}

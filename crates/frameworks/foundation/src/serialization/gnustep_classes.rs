//! Foundation's classes as GNUstep Base 1.28 archived them, where that is not as Apple does.
//!
//! Base encoded many without keys even for a keyed archiver, so one function serves both kinds of archive.

use std::ffi::CString;

use objrun_formats::plist::Value;

use super::c_types::{CType, Shape};
use super::substitution::class_named;
use crate::prelude::*;

pub(super) type Decoder = fn(&NSCoder, Class) -> Option<Id>;

/// Ours, for one of Base's private classes.
pub(super) fn class_for(name: &str) -> Option<Class> {
    class_named(match name {
        "NSBitmapCharSet" => "NSCharacterSet",
        "NSMutableBitmapCharSet" => "NSMutableCharacterSet",
        "GSNotification" => "NSNotification",
        _ => return None,
    })
}

/// What these objects are made of, which a secure coder must allow.
pub(super) fn parts() -> [Class; 5] {
    [
        NSString::CLASS,
        NSData::CLASS,
        NSDictionary::CLASS,
        NSTimeZone::CLASS,
        NSAttributedString::CLASS,
    ]
}

/// For a record that has Base's keys, which `find` looks up.
pub(super) fn keyed_decoder<'a>(
    class: Class,
    find: impl Fn(&str) -> Option<Value<'a>>,
) -> Option<Decoder> {
    let name = class.name().to_bytes().strip_prefix(b"NS")?;
    Some(match (name, find("$0")) {
        (b"UUID", None) if find("uuid").is_some() => {
            |coder, _| uuid(coder, &coder.bytes(ns!("uuid"))?)
        }
        (b"RegularExpression", None) if find("pattern").is_some() => |coder, _| {
            regular_expression(
                coder.decodeIntegerForKey(ns!("options")) as usize,
                coder.required(ns!("pattern"))?,
            )
        },
        (b"IndexPath", None) if find("NSIndexPathData").is_some() => keyed_index_path,
        (b"Value", Some(Value::Integer(_))) => value,
        (b"CharacterSet" | b"MutableCharacterSet", Some(Value::Integer(_))) => {
            standard_character_set
        }
        (_, Some(_)) => return unkeyed_decoder(name),
        (_, None) => return None,
    })
}

/// `archived` is the class's name in the archive.
pub(super) fn sequential_decoder(archived: &str, class: Class) -> Option<Decoder> {
    Some(match archived.as_bytes().strip_prefix(b"NS") {
        Some(b"String" | b"MutableString") => string,
        Some(b"Data") => |coder, _| coder.decodeDataObject().map(Retained::cast),
        Some(b"MutableData") => |coder, _| Some(NSMutableData::of(&counted(coder, c"C")).cast()),
        Some(b"Array" | b"MutableArray") => array,
        Some(b"IndexPath") => {
            |coder, _| index_path(&coder.decode_array(c"Q", coder.decode_value()))
        }
        Some(b"RegularExpression") => {
            |coder, _| regular_expression(coder.decode_value(), next(coder)?)
        }
        Some(b"AttributedString" | b"MutableAttributedString") => attributed_string,
        Some(b"Number") => number,
        Some(b"Value") => value,
        Some(b"CharacterSet") => standard_character_set,
        Some(b"UUID") => |coder, _| {
            uuid(
                coder,
                &(0..coder.decode_value::<u32>())
                    .map(|_| coder.decode_value())
                    .collect::<Vec<u8>>(),
            )
        },
        Some(b"URL") => |coder, _| url(next(coder)?, next(coder)),
        Some(b"Error") => error,
        Some(b"SortDescriptor") => sort_descriptor,
        Some(b"AffineTransform") => affine_transform,
        Some(b"ISO8601DateFormatter") => iso_formatter,
        _ => return unkeyed_decoder(class.name().to_bytes().strip_prefix(b"NS")?),
    })
}

/// Those that are alike in both kinds of archive.
fn unkeyed_decoder(name: &[u8]) -> Option<Decoder> {
    Some(match name {
        b"CountedSet" => counted_set,
        b"DecimalNumber" => |coder, _| {
            Some(
                NSDecimalNumber::alloc()
                    .initWithString(next(coder).as_deref())
                    .cast(),
            )
        },
        b"CalendarDate" => calendar_date,
        b"Locale" => |coder, _| Some(locale(coder)?.cast()),
        b"TimeZone" => time_zone,
        b"Calendar" => calendar,
        b"Exception" => exception,
        b"Notification" => notification,
        b"CharacterSet" | b"MutableCharacterSet" => bitmap_character_set,
        b"DateFormatter" => date_formatter,
        b"NumberFormatter" => number_formatter,
        _ => return None,
    })
}

fn next<T: ClassType>(coder: &NSCoder) -> Option<Retained<T>> {
    coder.checked(coder.decodeObject()?, ns!("$0"))
}

/// A count, and then an array unless that is zero.
fn counted<T: Default + Clone>(coder: &NSCoder, element: &std::ffi::CStr) -> Vec<T> {
    match coder.decode_value::<usize>() {
        0 => Vec::new(),
        count => coder.decode_array(element, count),
    }
}

fn in_form(class: Class, object: Id) -> Option<Id> {
    Some(if object.isKindOfClass(class) {
        object
    } else {
        object.mutableCopy()
    })
}

fn array(coder: &NSCoder, class: Class) -> Option<Id> {
    in_form(
        class,
        NSArray::of(counted::<Option<Id>>(coder, c"@").into_iter().flatten()).cast(),
    )
}

fn counted_set(coder: &NSCoder, _: Class) -> Option<Id> {
    let set = NSCountedSet::new();
    for _ in 0..coder.decode_value::<u32>() {
        let (member, count) = (coder.decodeObject()?, coder.decode_value());
        set.change_count(&member, |_| count);
    }
    Some(set.cast())
}

fn string(coder: &NSCoder, class: Class) -> Option<Id> {
    const UTF8: i32 = 4;
    const UTF16: i32 = 10;
    let count = coder.decode_value::<u32>() as usize;
    let string = match (count > 0).then(|| coder.decode_value()) {
        None => NSString::of(""),
        Some(UTF16) => NSString::from_utf16(&coder.decode_array(c"S", count)),
        Some(UTF8) => NSString::of(&String::from_utf8_lossy(&coder.decode_array(c"C", count))),
        Some(_) => NSString::of(
            &coder
                .decode_array::<u8>(c"C", count)
                .into_iter()
                .map(char::from)
                .collect::<String>(),
        ),
    };
    in_form(class, string.cast())
}

/// Each run is where it ends and then its attributes.
fn attributed_string(coder: &NSCoder, class: Class) -> Option<Id> {
    let string = next::<NSString>(coder)?;
    let result = NSMutableAttributedString::alloc()
        .initWithString(&string)
        .cast::<NSMutableAttributedString>();
    let mut start = 0;
    while start < string.length() {
        let end = coder.decode_value::<u32>() as usize;
        if end <= start || end > string.length() {
            return coder.fail("an attributed string's runs are out of order");
        }
        result.setAttributes_range(next::<NSDictionary>(coder).as_deref(), (start..end).into());
        start = end;
    }
    Some(if class == NSAttributedString::CLASS {
        result.copy()
    } else {
        result.cast()
    })
}

fn number(coder: &NSCoder, _: Class) -> Option<Id> {
    Some(match coder.decode_value::<u8>() {
        // Base kept only truth values in so small a type.
        b'c' | b'C' | b'B' => NSNumber::of(coder.decode_value::<u8>() != 0).cast(),
        b'f' => NSNumber::of(coder.decode_value::<f32>()).cast(),
        b'd' => NSNumber::of(coder.decode_value::<f64>()).cast(),
        b'L' | b'Q' => NSNumber::of(coder.decode_value::<u64>()).cast(),
        _ => NSNumber::of(coder.decode_value::<i64>()).cast(),
    })
}

/// Its type, and then a range or geometry as a structure, or anything else as packed bytes.
fn value(coder: &NSCoder, _: Class) -> Option<Id> {
    let encoding = CString::from_vec_with_nul(counted(coder, c"c")).ok();
    let encoding = encoding.or_else(|| coder.fail("a value has no type"))?;
    let value = match encoding.to_bytes().split(|&byte| byte == b'=').next()? {
        b"{_NSRange" => NSValue::valueWithRange(coder.decode_value()),
        b"{_NSPoint" | b"{CGPoint" => NSValue::valueWithPoint(coder.decode_value()),
        b"{_NSSize" | b"{CGSize" => NSValue::valueWithSize(coder.decode_value()),
        b"{_NSRect" | b"{CGRect" => NSValue::valueWithRect(coder.decode_value()),
        _ => {
            let (r#type, packed) = (CType::of(encoding.to_bytes()), counted::<u8>(coder, c"C"));
            // Padding is less than a word for each member.
            let mut bytes = vec![0; r#type.size().min(packed.len() * size_of::<usize>())];
            if bytes.len() < r#type.size()
                || unpack(&r#type, &mut &packed[..], &mut bytes).is_none()
            {
                return coder.fail("a value's bytes are not of its type");
            }
            // SAFETY: they are of that type, which has no pointer.
            unsafe { NSValue::valueWithBytes_objCType(bytes.as_ptr().cast(), &encoding) }
        }
    };
    Some(value.cast())
}

/// From big-endian numbers with no padding.
fn unpack(r#type: &CType, packed: &mut &[u8], place: &mut [u8]) -> Option<()> {
    match r#type.shape() {
        Shape::Number => {
            let place = &mut place[..r#type.size()];
            place.copy_from_slice(packed.split_off(..place.len())?);
            if cfg!(target_endian = "little") {
                place.reverse();
            }
            Some(())
        }
        Shape::Array(count, element) => (0..count)
            .try_for_each(|index| unpack(&element, packed, &mut place[index * element.size()..])),
        Shape::Structure(members) => members
            .iter()
            .try_for_each(|(offset, member)| unpack(member, packed, &mut place[*offset..])),
        Shape::Object | Shape::Named(_) => None,
    }
}

fn calendar_date(coder: &NSCoder, _: Class) -> Option<Id> {
    let date = NSDate::at(coder.decode_value());
    Some(
        date.dateWithCalendarFormat_timeZone(next(coder).as_deref(), next(coder).as_deref())
            .cast(),
    )
}

fn uuid(coder: &NSCoder, bytes: &[u8]) -> Option<Id> {
    match bytes.len() {
        // SAFETY: there are sixteen.
        16 => Some(unsafe { NSUUID::alloc().initWithUUIDBytes(bytes.as_ptr()) }.cast()),
        _ => coder.fail("a UUID needs 16 bytes"),
    }
}

fn url(string: Retained<NSString>, base: Option<Retained<NSURL>>) -> Option<Id> {
    NSURL::alloc()
        .initWithString_relativeToURL(Some(&string), base.as_deref())
        .map(Retained::cast)
}

fn regular_expression(options: usize, pattern: Retained<NSString>) -> Option<Id> {
    let options = NSRegularExpressionOptions::from_bits_retain(options);
    NSRegularExpression::alloc()
        .initWithPattern_options_error(&pattern, options)
        .ok()
        .map(Retained::cast)
}

fn index_path(indexes: &[usize]) -> Option<Id> {
    Some(NSIndexPath::alloc().initWithIndexes_length(indexes).cast())
}

/// The keys are Apple's, but each index is 32 big-endian bits and then 32 of zero.
fn keyed_index_path(coder: &NSCoder, class: Class) -> Option<Id> {
    let data = coder.required::<NSData>(ns!("NSIndexPathData"))?;
    let (slots, rest) = data.as_bytes().as_chunks::<8>();
    if !rest.is_empty()
        || slots.len() as isize != coder.decodeIntegerForKey(ns!("NSIndexPathLength"))
        || slots.iter().any(|slot| slot[4..] != [0; 4])
    {
        return class.alloc::<AnyObject>().initWithCoder(coder);
    }
    index_path(
        &slots
            .iter()
            .map(|&slot| (u64::from_be_bytes(slot) >> 32) as usize)
            .collect::<Vec<_>>(),
    )
}

fn standard_character_set(coder: &NSCoder, class: Class) -> Option<Id> {
    const NAMES: [&str; 21] = [
        "alphanumeric",
        "control",
        "decimalDigit",
        "decomposable",
        "illegal",
        "letter",
        "lowercaseLetter",
        "nonBase",
        "punctuation",
        "symbol",
        "uppercaseLetter",
        "whitespaceAndNewline",
        "whitespace",
        "capitalizedLetter",
        "newline",
        "URLFragmentAllowed",
        "URLPasswordAllowed",
        "URLPathAllowed",
        "URLQueryAllowed",
        "URLUserAllowed",
        "URLHostAllowed",
    ];
    let name = NAMES
        .get(coder.decode_value::<usize>())
        .or_else(|| coder.fail("a character set is of an unknown kind"))?;
    let selector = Sel::named(&CString::new(format!("{name}CharacterSet")).ok()?);
    // SAFETY: each of these takes nothing and gives a set.
    in_form(class, unsafe { NSCharacterSet::CLASS.send(selector, ()) })
}

/// A bit for each code point, as far as the last member.
fn bitmap_character_set(coder: &NSCoder, class: Class) -> Option<Id> {
    const PLANE: usize = 8192;
    let data = next::<NSData>(coder)?;
    let mut bitmap = Vec::new();
    for (plane, bits) in data.as_bytes().chunks(PLANE).take(17).enumerate() {
        bitmap.extend((plane > 0).then_some(plane as u8));
        bitmap.extend(bits.iter().chain(std::iter::repeat(&0)).take(PLANE));
    }
    bitmap.resize(bitmap.len().max(PLANE), 0);
    in_form(
        class,
        NSCharacterSet::characterSetWithBitmapRepresentation(
            NSCharacterSet::CLASS,
            &NSData::from_vec(bitmap),
        )
        .cast(),
    )
}

fn locale(coder: &NSCoder) -> Option<Retained<NSLocale>> {
    Some(NSLocale::alloc().initWithLocaleIdentifier(Some(&*next(coder)?)))
}

fn time_zone(coder: &NSCoder, _: Class) -> Option<Id> {
    let name = next::<NSString>(coder)?;
    match &*name.text() {
        "NSLocalTimeZone" => Some(NSTimeZone::localTimeZone().cast()),
        _ => NSTimeZone::alloc()
            .initWithName(Some(&name))
            .map(Retained::cast),
    }
}

fn calendar(coder: &NSCoder, _: Class) -> Option<Id> {
    let calendar = NSCalendar::alloc().initWithCalendarIdentifier(next(coder).as_deref())?;
    calendar.setLocale(locale(coder).as_deref());
    calendar.setTimeZone(next(coder).as_deref());
    Some(calendar.cast())
}

fn error(coder: &NSCoder, _: Class) -> Option<Id> {
    let (code, domain, info) = (coder.decode_value(), next(coder)?, next(coder));
    NSError::alloc()
        .initWithDomain_code_userInfo(Some(&domain), code, info.as_deref())
        .map(Retained::cast)
}

fn exception(coder: &NSCoder, _: Class) -> Option<Id> {
    let (name, reason, info) = (next(coder), next(coder), next(coder));
    Some(
        NSException::alloc()
            .initWithName_reason_userInfo(name.as_deref(), reason.as_deref(), info.as_deref())
            .cast(),
    )
}

fn notification(coder: &NSCoder, _: Class) -> Option<Id> {
    let (name, object, info) = (next(coder)?, coder.decodeObject(), next(coder));
    Some(
        NSNotification::notificationWithName_object_userInfo(
            NSNotification::CLASS,
            &name,
            object.as_deref(),
            info.as_deref(),
        )
        .cast(),
    )
}

fn sort_descriptor(coder: &NSCoder, _: Class) -> Option<Id> {
    let (key, ascends, selector) = (
        next(coder),
        coder.decode_value::<u8>() != 0,
        coder.decode_value(),
    );
    Some(
        NSSortDescriptor::alloc()
            .initWithKey_ascending_selector(key.as_deref(), ascends, selector)
            .cast(),
    )
}

fn affine_transform(coder: &NSCoder, _: Class) -> Option<Id> {
    let matrix = coder.decode_array(c"d", 6).try_into().ok()?;
    let transform = NSAffineTransform::new();
    transform.setTransformStruct(NSAffineTransformStruct(matrix));
    Some(transform.cast())
}

fn iso_formatter(coder: &NSCoder, _: Class) -> Option<Id> {
    let formatter = NSISO8601DateFormatter::new();
    formatter.setTimeZone(next(coder).as_deref());
    formatter.setFormatOptions(NSISO8601DateFormatOptions::from_bits_retain(
        coder.decode_value(),
    ));
    Some(formatter.cast())
}

/// Base kept only the format.
fn date_formatter(coder: &NSCoder, _: Class) -> Option<Id> {
    let formatter = NSDateFormatter::new();
    formatter.setDateFormat(next(coder).as_deref());
    coder.decode_value::<u8>();
    Some(formatter.cast())
}

/// Base kept only the settings of Mac OS X 10.0's formatter, of which these still have a meaning.
fn number_formatter(coder: &NSCoder, _: Class) -> Option<Id> {
    let formatter = NSNumberFormatter::new();
    let [_groups, allows_floats, _localizes, _thousands, _point] =
        [(); 5].map(|()| coder.decode_value::<u16>());
    let [
        _rounding,
        maximum,
        minimum,
        _nil,
        _nan,
        _zero,
        negative,
        positive,
        _,
        _,
    ] = [(); 10].map(|()| coder.decodeObject());
    formatter.setAllowsFloats(allows_floats != 0);
    formatter.setMaximum(maximum.as_ref().and_then(|it| it.as_kind()));
    formatter.setMinimum(minimum.as_ref().and_then(|it| it.as_kind()));
    if let Some(format) = positive.as_ref().and_then(|it| it.as_kind()) {
        formatter.setPositiveFormat(Some(format));
    }
    if let Some(format) = negative.as_ref().and_then(|it| it.as_kind()) {
        formatter.setNegativeFormat(Some(format));
    }
    Some(formatter.cast())
}

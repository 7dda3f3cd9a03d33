//! NSJSONSerialization. It has no state.

use std::hash::BuildHasher;
use std::vec::Drain;

use objrun_formats::json;

use super::plain::{Plain, with_exact_text};
use super::streams::write_stream;
use crate::prelude::*;

options! {
    pub struct NSJSONReadingOptions: usize {
        const MUTABLE_CONTAINERS = 1;
        const MUTABLE_LEAVES = 2;
        const FRAGMENTS_ALLOWED = 4;
        const JSON5_ALLOWED = 8;
        const TOP_LEVEL_DICTIONARY_ASSUMED = 16;
    }
}

options! {
    pub struct NSJSONWritingOptions: usize {
        const PRETTY_PRINTED = 1;
        const SORTED_KEYS = 2;
        const FRAGMENTS_ALLOWED = 4;
        const WITHOUT_ESCAPING_SLASHES = 8;
    }
}

#[class(NSObject)]
pub struct NSJSONSerialization;

#[methods]
impl NSJSONSerialization {
    pub fn isValidJSONObject(object: Option<&AnyObject>) -> bool {
        let write = |object| Printer::new(NSJSONWritingOptions::empty()).value(object);
        object.is_some_and(|object| is_container(object) && write(object).is_ok())
    }

    pub fn dataWithJSONObject_options_error(
        object: Option<&AnyObject>,
        options: NSJSONWritingOptions,
    ) -> Result<Retained<NSData>> {
        write(object, options, "dataWithJSONObject:options:error:").map(NSData::from_vec)
    }

    fn writeJSONObject_toStream_options_error(
        object: Option<&AnyObject>,
        stream: &NSOutputStream,
        options: NSJSONWritingOptions,
    ) -> Result<isize> {
        const METHOD: &str = "writeJSONObject:toStream:options:error:";
        require_open(stream, METHOD, "writing");
        write_stream(stream, &write(object, options, METHOD)?)
    }

    pub fn JSONObjectWithData_options_error(
        data: Option<&NSData>,
        options: NSJSONReadingOptions,
    ) -> Result<Id> {
        let Some(data) = data else {
            raise!(NSInvalidArgumentException, "data parameter is nil");
        };
        read(data.as_bytes(), options)
    }

    fn JSONObjectWithStream_options_error(
        stream: &NSInputStream,
        options: NSJSONReadingOptions,
    ) -> Result<Id> {
        require_open(stream, "JSONObjectWithStream:options:error:", "reading");
        read(&read_stream(stream, usize::MAX)?, options)
    }
}

fn refuse(method: &str, reason: impl std::fmt::Display) -> ! {
    raise!(
        NSInvalidArgumentException,
        "*** +[NSJSONSerialization {method}]: {reason}"
    )
}

fn require_open(stream: &NSStream, method: &str, purpose: &str) {
    if matches!(
        stream.streamStatus(),
        NSStreamStatus::NOT_OPEN | NSStreamStatus::CLOSED
    ) {
        refuse(method, format_args!("stream is not open for {purpose}"));
    }
}

fn read(bytes: &[u8], options: NSJSONReadingOptions) -> Result<Id> {
    let syntax = json::Syntax {
        allows_fragments: options.contains(NSJSONReadingOptions::FRAGMENTS_ALLOWED),
        is_json5: options.contains(NSJSONReadingOptions::JSON5_ALLOWED),
        assumes_dictionary: options.contains(NSJSONReadingOptions::TOP_LEVEL_DICTIONARY_ASSUMED),
    };
    if syntax.allows_fragments && syntax.assumes_dictionary {
        raise!(
            NSInvalidArgumentException,
            "NSJSONReadingAssumeTopLevelDictionary and NSJSONReadingAllowFragments cannot be set at the same time"
        );
    }
    let mut objects = Objects {
        options,
        keys: [const { None }; _],
    };
    json::read(bytes, syntax, &mut objects).map_err(|error| {
        let info: [(&NSString, &AnyObject); _] = [
            (&NSDebugDescriptionErrorKey, &string!("{error}")),
            (
                ns!("NSJSONSerializationErrorIndex"),
                &NSNumber::of(error.offset),
            ),
        ];
        NSError::cocoa(NSPropertyListReadCorruptError, &info)
    })
}

struct Objects {
    options: NSJSONReadingOptions,
    /// Recent keys by their hash, since records repeat theirs.
    keys: [Option<Retained<NSString>>; 128],
}

impl json::Builder for Objects {
    type Value = Id;

    fn null(&mut self) -> Id {
        NSNull::null().to_id()
    }

    fn boolean(&mut self, value: bool) -> Id {
        NSNumber::of(value).cast()
    }

    fn number(&mut self, value: json::Number) -> Id {
        match value {
            json::Number::Signed(value) => NSNumber::of(value).cast(),
            json::Number::Unsigned(value) => NSNumber::of(value).cast(),
            json::Number::Real(value) => NSNumber::of(value).cast(),
            json::Number::Decimal(text) => NSDecimalNumber::alloc()
                .initWithString(Some(&NSString::of(text)))
                .cast(),
        }
    }

    fn string(&mut self, text: &str) -> Id {
        match self.options.contains(NSJSONReadingOptions::MUTABLE_LEAVES) {
            true => NSMutableString::of(text).cast(),
            false => NSString::of(text).cast(),
        }
    }

    fn key(&mut self, text: &str) -> Id {
        let hash = foldhash::fast::FixedState::default().hash_one(text);
        let recent = &mut self.keys[hash as usize % self.keys.len()];
        match recent {
            Some(key) if key.with_text(|known| known == text) => key.to_id(),
            _ => recent.insert(NSString::of(text)).to_id(),
        }
    }

    fn array(&mut self, members: Drain<Id>) -> Id {
        match self
            .options
            .contains(NSJSONReadingOptions::MUTABLE_CONTAINERS)
        {
            true => NSMutableArray::of(members).cast(),
            false => NSArray::of(members).cast(),
        }
    }

    fn object(&mut self, members: Drain<Id>) -> Id {
        let pairs = members.as_slice().as_chunks().0;
        let dictionary = self.dictionary(pairs.iter());
        // Of equal keys, the first has its way.
        match dictionary.count() == pairs.len() {
            true => dictionary.cast(),
            false => self.dictionary(pairs.iter().rev()).cast(),
        }
    }
}

impl Objects {
    fn dictionary<'a>(&self, pairs: impl Iterator<Item = &'a [Id; 2]>) -> Retained<NSDictionary> {
        let pairs = pairs.map(|pair| pair.clone().into());
        match self
            .options
            .contains(NSJSONReadingOptions::MUTABLE_CONTAINERS)
        {
            true => NSMutableDictionary::of(pairs).cast(),
            false => NSDictionary::of(pairs).cast(),
        }
    }
}

fn is_container(object: &AnyObject) -> bool {
    matches!(
        Plain::of(object),
        Some(Plain::Array(_) | Plain::Dictionary(_))
    )
}

fn write(
    object: Option<&AnyObject>,
    options: NSJSONWritingOptions,
    method: &str,
) -> Result<Vec<u8>> {
    let object = object.unwrap_or_else(|| refuse(method, "value parameter is nil"));
    if !options.contains(NSJSONWritingOptions::FRAGMENTS_ALLOWED) && !is_container(object) {
        refuse(method, "Invalid top-level type in JSON write");
    }
    let mut printer = Printer::new(options);
    match printer.value(object) {
        Ok(()) => Ok(printer.writer.finish().into_bytes()),
        Err(Unwritable::Text) => Err(debug_error(
            NSPropertyListWriteInvalidError,
            "The string failed to be converted to UTF-8.",
        )),
        Err(Unwritable::Class(class)) => raise!(
            NSInvalidArgumentException,
            "Invalid type in JSON write ({class})"
        ),
        Err(Unwritable::Because(reason)) => raise!(NSInvalidArgumentException, "{reason}"),
    }
}

enum Unwritable {
    Text,
    Class(Class),
    Because(&'static str),
}

struct Printer {
    writer: json::Writer,
    sorts_keys: bool,
}

impl Printer {
    fn new(options: NSJSONWritingOptions) -> Self {
        Self {
            writer: json::Writer::new(
                options.contains(NSJSONWritingOptions::PRETTY_PRINTED),
                !options.contains(NSJSONWritingOptions::WITHOUT_ESCAPING_SLASHES),
            ),
            sorts_keys: options.contains(NSJSONWritingOptions::SORTED_KEYS),
        }
    }

    fn value(&mut self, object: &AnyObject) -> Result<(), Unwritable> {
        match Plain::of(object) {
            Some(Plain::String(string)) => self.text(string, json::Writer::string),
            Some(Plain::Number(number)) => self.number(number),
            Some(Plain::Null) => {
                self.writer.null();
                Ok(())
            }
            Some(Plain::Array(_) | Plain::Dictionary(_))
                if self.writer.depth() >= json::DEPTH_LIMIT =>
            {
                Err(Unwritable::Because(
                    "Too many nested arrays or dictionaries in JSON write",
                ))
            }
            Some(Plain::Array(array)) => self.array(array),
            Some(Plain::Dictionary(dictionary)) if self.sorts_keys => {
                self.pairs(sorted(dictionary).into_iter())
            }
            Some(Plain::Dictionary(dictionary)) => self.pairs(dictionary.iter()),
            _ => Err(Unwritable::Class(object.class())),
        }
    }

    fn text(
        &mut self,
        string: &NSString,
        write: fn(&mut json::Writer, &str),
    ) -> Result<(), Unwritable> {
        with_exact_text(string, |text| {
            text.map(|text| write(&mut self.writer, text))
                .or(Err(Unwritable::Text))
        })
    }

    fn number(&mut self, number: &NSNumber) -> Result<(), Unwritable> {
        let value = number.get();
        match value {
            Number::Bool(value) => self.writer.boolean(value),
            Number::Signed(value) => self.writer.number(json::Number::Signed(value)),
            Number::Unsigned(value) => self.writer.number(json::Number::Unsigned(value)),
            _ => match (value.to_f64(), number.downcast::<NSDecimalNumber>()) {
                (value, Some(_)) if value.is_nan() => {
                    return Err(Unwritable::Because("NaN number in JSON write"));
                }
                (value, None) if value.is_nan() => {
                    return Err(Unwritable::Because(
                        "Invalid number value (NaN) in JSON write",
                    ));
                }
                (value, _) if value.is_infinite() => {
                    return Err(Unwritable::Because(
                        "Invalid number value (infinite) in JSON write",
                    ));
                }
                (_, Some(decimal)) => self
                    .writer
                    .number(json::Number::Decimal(&decimal.stringValue().text())),
                (value, None) => self.writer.number(json::Number::Real(value)),
            },
        }
        Ok(())
    }

    fn array(&mut self, array: &NSArray) -> Result<(), Unwritable> {
        self.writer.open('[');
        for member in array.iter() {
            self.writer.member();
            self.value(&member)?;
        }
        self.writer.close(']');
        Ok(())
    }

    fn pairs(&mut self, pairs: impl Iterator<Item = (Id, Id)>) -> Result<(), Unwritable> {
        self.writer.open('{');
        for (key, value) in pairs {
            let key = key.as_kind().ok_or(Unwritable::Because(
                "Invalid (non-string) key in JSON dictionary",
            ))?;
            self.writer.member();
            self.text(key, json::Writer::key)?;
            self.value(&value)?;
        }
        self.writer.close('}');
        Ok(())
    }
}

/// By the root locale's collation, with digits as numbers. Case only breaks ties.
fn sorted(dictionary: &NSDictionary) -> Vec<(Id, Id)> {
    let mut pairs: Vec<_> = dictionary.iter().collect();
    if !pairs
        .iter()
        .all(|(key, _)| key.isKindOfClass(NSString::CLASS))
    {
        return pairs;
    }
    fn string(key: &AnyObject) -> &NSString {
        key.cast()
    }
    let is_word = |text: &str| text.bytes().all(|byte| byte.is_ascii_lowercase());
    if pairs.iter().all(|(key, _)| string(key).with_text(is_word)) {
        pairs.sort_by_cached_key(|(key, _)| string(key).text().into_owned());
        return pairs;
    }
    let locale = NSLocale::systemLocale();
    let options = NSStringCompareOptions::NUMERIC
        | NSStringCompareOptions::CASE_INSENSITIVE
        | NSStringCompareOptions::FORCED_ORDERING;
    pairs.sort_by(|(left, _), (right, _)| {
        let (left, right) = (string(left), string(right));
        let order = left.compare_options_range_locale(
            Some(right),
            options,
            (0..left.length()).into(),
            Some(&locale),
        );
        order.0.cmp(&0)
    });
    pairs
}

//! NSScanner. One thread uses it at a time. A scan that fails leaves the location where it was.

use std::ffi::CString;

use objrun_formats::decimal::Decimal;

use crate::prelude::*;

#[class(NSObject, NSCopying)]
pub struct NSScanner {
    #[default(ns!("").retained().into())]
    #[property(readonly)]
    string: Property<Retained<NSString>>,
    location: Cell<usize>,
    #[default(Some(NSCharacterSet::whitespaceAndNewlineCharacterSet(NSCharacterSet::CLASS)).into())]
    #[property(copy)]
    charactersToBeSkipped: Property<Option<Retained<NSCharacterSet>>>,
    #[property]
    caseSensitive: Cell<bool>,
    #[property]
    locale: Property<Option<Id>>,
}

/// A scan in progress.
struct Cursor<'a> {
    string: &'a NSString,
    units: Units<'a>,
    index: usize,
    skipped: Option<&'a NSCharacterSet>,
}

impl Cursor<'_> {
    fn pass_while(&mut self, is_passed: impl Fn(u32) -> bool) {
        while self.index < self.units.len() {
            match self.units.point_at(self.index) {
                (point, end) if is_passed(point) => self.index = end,
                _ => break,
            }
        }
    }

    fn skip(&mut self) {
        if let Some(set) = self.skipped {
            self.pass_while(|point| set.longCharacterIsMember(point));
        }
    }

    fn peek(&self) -> Option<char> {
        char::from_u32(self.units.get(self.index)?.into())
    }

    fn take(&mut self, wanted: &str) -> Option<char> {
        let found = self.peek().filter(|&found| wanted.contains(found))?;
        self.index += 1;
        Some(found)
    }

    fn digit(&mut self, radix: u32) -> Option<u32> {
        let digit = self.peek()?.to_digit(radix)?;
        self.index += 1;
        Some(digit)
    }

    /// Runs a part of a scan, and goes back if that fails.
    fn attempt<T>(&mut self, part: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.index;
        part(self).or_else(|| {
            self.index = start;
            None
        })
    }

    /// Whether there is a minus sign. What is skipped may follow either sign.
    fn sign(&mut self) -> bool {
        self.take("+-").inspect(|_| self.skip()) == Some('-')
    }

    /// One too large for 64 bits is taken whole, as their largest.
    fn magnitude(&mut self, radix: u32) -> Option<u64> {
        let mut value = u64::from(self.digit(radix)?);
        while let Some(digit) = self.digit(radix) {
            value = (value.saturating_mul(radix.into())).saturating_add(digit.into());
        }
        Some(value)
    }

    fn integer(&mut self) -> Option<i64> {
        let sign = if self.sign() { -1 } else { 1 };
        let value = sign * i128::from(self.magnitude(10)?);
        Some(value.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

    fn hexadecimal_prefix(&mut self) -> Option<()> {
        self.take("0").and_then(|_| self.take("xX")).map(drop)
    }

    fn hexadecimal(&mut self) -> Option<u64> {
        self.attempt(|cursor| {
            cursor
                .hexadecimal_prefix()
                .and_then(|()| cursor.magnitude(16))
        })
        .or_else(|| self.magnitude(16))
    }

    /// A number's digits, how many of them follow its point, and its exponent.
    fn float(&mut self, radix: u32, point: &str, marks: &str) -> Option<(String, i64, i64)> {
        let digits = |cursor: &mut Self| -> String {
            std::iter::from_fn(|| char::from_digit(cursor.digit(radix)?, radix)).collect()
        };
        let whole = digits(self);
        let fraction = self.take(point).map(|_| digits(self)).unwrap_or_default();
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let exponent = self.attempt(|cursor| {
            cursor.take(marks)?;
            let sign = if cursor.take("+-") == Some('-') {
                -1
            } else {
                1
            };
            Some(sign * cursor.magnitude(10)?.min(i32::MAX as u64) as i64)
        });
        Some((
            whole + &fraction,
            fraction.len() as i64,
            exponent.unwrap_or(0),
        ))
    }

    /// A decimal number, spelled with no point.
    fn decimal_text(&mut self, point: &str) -> Option<String> {
        let sign = if self.sign() { "-" } else { "" };
        let (digits, places, exponent) = self.float(10, point, "eE")?;
        Some(format!("{sign}{digits}e{}", exponent - places))
    }

    fn hexadecimal_float(&mut self) -> Option<f64> {
        let sign = if self.sign() { "-" } else { "" };
        let float = self.attempt(|cursor| {
            cursor.hexadecimal_prefix()?;
            cursor.float(16, ".", "pP")
        });
        let (digits, places, exponent) = float?;
        // With no point in it, the C locale does not matter.
        let text = CString::new(format!("{sign}0x{digits}p{}", exponent - 4 * places)).ok()?;
        // SAFETY: it is a C string.
        Some(unsafe { libc::strtod(text.as_ptr(), std::ptr::null_mut()) })
    }

    fn find(&self, wanted: &NSString, options: NSStringCompareOptions) -> Option<NSRange> {
        let rest = NSRange::from(self.index..self.units.len());
        Some(
            self.string
                .rangeOfString_options_range(wanted, options, rest),
        )
        .filter(|found| found.length > 0)
    }
}

type Scanned<'a> = Out<'a, Retained<NSString>>;

impl NSScanner {
    fn look<R>(&self, body: impl FnOnce(&mut Cursor) -> R) -> R {
        let (string, skipped) = (self.string(), self.charactersToBeSkipped());
        let contents = string.contents();
        let units = contents.units();
        let mut cursor = Cursor {
            string: &string,
            units,
            index: self.scanLocation().min(units.len()),
            skipped: skipped.as_deref(),
        };
        cursor.skip();
        body(&mut cursor)
    }

    fn scan<T: objrun_interface::Value>(
        &self,
        result: Out<T>,
        read: impl FnOnce(&mut Cursor) -> Option<T>,
    ) -> bool {
        self.look(|cursor| {
            let value = read(cursor)?;
            self.setScanLocation(cursor.index);
            result.set(value);
            Some(())
        })
        .is_some()
    }

    /// Succeeds if `advance` passes anything. No string is made unless it is wanted.
    fn scan_text(&self, result: Scanned, advance: impl FnOnce(&mut Cursor)) -> bool {
        self.scan(result, |cursor| {
            let start = cursor.index;
            advance(cursor);
            let end = if result.is_wanted() {
                cursor.index
            } else {
                start
            };
            (cursor.index > start).then(|| NSString::from_units(cursor.units.slice(start..end)))
        })
    }

    fn search_options(&self) -> NSStringCompareOptions {
        match self.caseSensitive() {
            true => NSStringCompareOptions::empty(),
            false => NSStringCompareOptions::CASE_INSENSITIVE,
        }
    }

    fn scan_number<T: objrun_interface::Value>(
        &self,
        result: Out<T>,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> bool {
        let point = decimal_separator(self.locale().as_deref());
        self.scan(result, |cursor| parse(&cursor.decimal_text(&point)?))
    }
}

#[methods]
impl NSScanner {
    pub fn initWithString(&self, string: Option<&NSString>) -> Retained<Self> {
        self.ivars().string.set(string.unwrap_or(ns!("")).frozen());
        self.retained()
    }

    pub fn scannerWithString(class: Class, string: Option<&NSString>) -> Retained<Self> {
        class.alloc::<Self>().initWithString(string)
    }

    fn localizedScannerWithString(class: Class, string: Option<&NSString>) -> Retained<Self> {
        let scanner = Self::scannerWithString(class, string);
        scanner.setLocale(Some(&NSLocale::currentLocale()));
        scanner
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        let copy = Self::scannerWithString(self.class(), Some(&self.string()));
        copy.setScanLocation(self.scanLocation());
        copy.setCharactersToBeSkipped(self.charactersToBeSkipped().as_deref());
        copy.setCaseSensitive(self.caseSensitive());
        copy.setLocale(self.locale().as_deref());
        copy
    }

    pub fn scanLocation(&self) -> usize {
        self.ivars().location.get()
    }

    pub fn setScanLocation(&self, location: usize) {
        if location > self.string().length() {
            raise!(
                NSRangeException,
                "*** -[NSConcreteScanner setScanLocation:]: Range or index out of bounds"
            );
        }
        self.ivars().location.set(location);
    }

    fn isAtEnd(&self) -> bool {
        self.look(|cursor| cursor.index == cursor.units.len())
    }

    fn scanInt(&self, result: Out<i32>) -> bool {
        let narrow = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        self.scan(result, |cursor| cursor.integer().map(narrow))
    }

    fn scanInteger(&self, result: Out<i64>) -> bool {
        self.scan(result, |cursor| cursor.integer())
    }

    fn scanLongLong(&self, result: Out<i64>) -> bool {
        self.scan(result, |cursor| cursor.integer())
    }

    fn scanUnsignedLongLong(&self, result: Out<u64>) -> bool {
        self.scan(result, |cursor| {
            (!cursor.sign()).then(|| cursor.magnitude(10))?
        })
    }

    fn scanHexInt(&self, result: Out<u32>) -> bool {
        self.scan(result, |cursor| {
            Some(cursor.hexadecimal()?.try_into().unwrap_or(u32::MAX))
        })
    }

    fn scanHexLongLong(&self, result: Out<u64>) -> bool {
        self.scan(result, |cursor| cursor.hexadecimal())
    }

    fn scanFloat(&self, result: Out<f32>) -> bool {
        self.scan_number(result, |text| text.parse().ok())
    }

    fn scanDouble(&self, result: Out<f64>) -> bool {
        self.scan_number(result, |text| text.parse().ok())
    }

    fn scanDecimal(&self, result: Out<NSDecimal>) -> bool {
        self.scan_number(result, |text| Some(NSDecimal(Decimal::scan(text, ".")?.0)))
    }

    fn scanHexFloat(&self, result: Out<f32>) -> bool {
        self.scan(result, |cursor| Some(cursor.hexadecimal_float()? as f32))
    }

    fn scanHexDouble(&self, result: Out<f64>) -> bool {
        self.scan(result, |cursor| cursor.hexadecimal_float())
    }

    fn scanString_intoString(&self, wanted: &NSString, result: Scanned) -> bool {
        let options = self.search_options() | NSStringCompareOptions::ANCHORED;
        self.scan_text(result, |cursor| {
            cursor.index = (cursor.find(wanted, options)).map_or(cursor.index, NSRange::end);
        })
    }

    fn scanUpToString_intoString(&self, stop: &NSString, result: Scanned) -> bool {
        let options = self.search_options();
        self.scan_text(result, |cursor| {
            let found = cursor.find(stop, options);
            cursor.index = found.map_or(cursor.units.len(), |found| found.location);
        })
    }

    fn scanCharactersFromSet_intoString(&self, set: &NSCharacterSet, result: Scanned) -> bool {
        self.scan_text(result, |cursor| {
            cursor.pass_while(|point| set.longCharacterIsMember(point))
        })
    }

    fn scanUpToCharactersFromSet_intoString(&self, set: &NSCharacterSet, result: Scanned) -> bool {
        self.scan_text(result, |cursor| {
            cursor.pass_while(|point| !set.longCharacterIsMember(point))
        })
    }
}

//! NSFormatter, and what its subclasses share.
//!
//! A subclass here lists the properties that make up its state, in `_attributeNames`. That is how
//! every one of them is copied and archived.

use std::ops::Range;

use objrun_icu::phrases::Capitalization;

use super::array_of;
use crate::prelude::*;

#[class(NSObject, NSCopying, NSCoding)]
pub struct NSFormatter {
    lent_format: Property<Option<Retained<NSString>>>,
}

enumeration! {
    pub struct NSFormattingContext: isize {
        const UNKNOWN = 0;
        const DYNAMIC = 1;
        const STANDALONE = 2;
        const LIST_ITEM = 3;
        const BEGINNING_OF_SENTENCE = 4;
        const MIDDLE_OF_SENTENCE = 5;
    }
}

impl From<NSFormattingContext> for Capitalization {
    fn from(context: NSFormattingContext) -> Self {
        match context {
            NSFormattingContext::STANDALONE => Self::Standalone,
            NSFormattingContext::LIST_ITEM => Self::ListItem,
            NSFormattingContext::BEGINNING_OF_SENTENCE => Self::BeginningOfSentence,
            NSFormattingContext::MIDDLE_OF_SENTENCE => Self::MiddleOfSentence,
            _ => Self::None,
        }
    }
}

impl NSFormattingContext {
    /// For text that ICU did not make.
    pub(super) fn capitalized(self, text: &str) -> String {
        let mut letters = text.chars();
        match (self, letters.next()) {
            (Self::STANDALONE | Self::LIST_ITEM | Self::BEGINNING_OF_SENTENCE, Some(first)) => {
                first.to_uppercase().chain(letters).collect()
            }
            _ => text.into(),
        }
    }
}

/// `NSDateFormatterBehavior10_4` and its kin for numbers, which is the only one here.
pub(super) const MODERN_BEHAVIOR: usize = 1040;

const FORMATTING_ERROR: isize = 2048;

#[methods]
impl NSFormatter {
    pub fn stringForObjectValue(&self, object: Option<&AnyObject>) -> Option<Retained<NSString>>;
    pub fn getObjectValue_forString_errorDescription(
        &self,
        object: Out<Option<Id>>,
        text: Option<&NSString>,
        complaint: Out<Option<Retained<NSString>>>,
    ) -> bool;

    fn attributedStringForObjectValue_withDefaultAttributes(
        &self,
        _object: Option<&AnyObject>,
        _attributes: Option<&NSDictionary>,
    ) -> Option<Retained<NSAttributedString>> {
        None
    }

    fn editingStringForObjectValue(
        &self,
        object: Option<&AnyObject>,
    ) -> Option<Retained<NSString>> {
        self.stringForObjectValue(object)
    }

    pub fn isPartialStringValid_newEditingString_errorDescription(
        &self,
        _partial: Option<&NSString>,
        _replacement: Out<Option<Retained<NSString>>>,
        _complaint: Out<Option<Retained<NSString>>>,
    ) -> bool {
        true
    }

    fn isPartialStringValid_proposedSelectedRange_originalString_originalSelectedRange_errorDescription(
        &self,
        partial: Out<Option<Retained<NSString>>>,
        selection: Out<NSRange>,
        _original: Option<&NSString>,
        _original_selection: NSRange,
        complaint: Out<Option<Retained<NSString>>>,
    ) -> bool {
        let replacement = OutSlot::default();
        let is_valid = self.isPartialStringValid_newEditingString_errorDescription(
            partial.get().flatten().as_deref(),
            replacement.out(),
            complaint,
        );
        if let Some(replacement) = replacement.get().filter(|_| !is_valid) {
            selection.set(NSRange::new(replacement.length(), 0));
            partial.set(Some(replacement));
        }
        is_valid
    }

    /// In the order that they are to be set in: all of them, or only those that have been.
    pub fn _attributeNames(&self, _all: bool) -> Retained<NSArray> {
        array_of([""; 0])
    }

    /// A subclass with state of its own that is unknown here is shared, as on a Mac.
    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        if self._attributeNames(true).count() == 0 {
            return self.retained();
        }
        let copy = self.class().alloc::<Self>().init_formatter();
        for (name, value) in self.attributes() {
            copy.setValue_forKey(Some(&value), Some(name.as_any().cast()));
        }
        copy
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        let attributes = self.attributes();
        if !attributes.is_empty() {
            coder.encodeObject_forKey(Some(&NSDictionary::of(attributes)), ns!("NS.attributes"));
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let names = self._attributeNames(true);
        if names.count() > 0
            && let Some(attributes) =
                coder.object_among::<NSDictionary>(&ATTRIBUTE_CLASSES, ns!("NS.attributes"))
        {
            for name in names.iter() {
                if let Some(value) = attributes.objectForKey(Some(&name)) {
                    self.setValue_forKey(Some(&value), Some(name.as_any().cast()));
                }
            }
        }
        Some(self.retained())
    }
}

const ATTRIBUTE_CLASSES: [Class; 11] = [
    NSArray::CLASS,
    NSAttributedString::CLASS,
    NSCalendar::CLASS,
    NSDate::CLASS,
    NSDecimalNumberHandler::CLASS,
    NSDictionary::CLASS,
    NSFormatter::CLASS,
    NSLocale::CLASS,
    NSNumber::CLASS,
    NSString::CLASS,
    NSTimeZone::CLASS,
];

#[messages]
trait Initializing {
    #[selector("init")]
    fn init_formatter(&self) -> Retained<NSFormatter>;
}

impl NSFormatter {
    /// CoreFoundation's callers expect a format to last until it changes, whatever pools end.
    pub(crate) fn keep_format(&self, format: Retained<NSString>) -> Retained<NSString> {
        let kept = self
            .ivars()
            .lent_format
            .get()
            .filter(|kept| kept.isEqual(Some(&format)));
        kept.unwrap_or_else(|| {
            self.ivars().lent_format.set(Some(format.clone()));
            format
        })
    }

    fn attributes(&self) -> Vec<(Id, Id)> {
        let with_value =
            |name: Id| Some((name.clone(), self.valueForKey(Some(name.as_any().cast()))?));
        self._attributeNames(false)
            .iter()
            .filter_map(with_value)
            .collect()
    }
}

/// Reads a value from the start of some text, and says how much of the text that took.
pub(super) type Reader<'a> = &'a dyn Fn(&[u16]) -> Option<(Id, usize)>;

/// `getObjectValue:forString:range:error:`. With no range, the value must be all of the text but for spaces.
pub(super) fn read_value(
    object: Out<Option<Id>>,
    text: Option<&NSString>,
    range: Out<NSRange>,
    read: Reader,
) -> Result<()> {
    let units = text.map(NSString::utf16).unwrap_or_default();
    let part = match range.get() {
        Some(range) => range.within(units.len()).unwrap_or_else(|| {
            raise!(
                NSRangeException,
                "Range {range} out of bounds; string length {}",
                units.len()
            )
        }),
        None => trimmed(&units),
    };
    let found =
        read(&units[part.clone()]).filter(|(_, length)| range.is_wanted() || *length == part.len());
    let (value, length) = found.ok_or_else(|| {
        let text = text.unwrap_or(ns!(""));
        NSError::cocoa(
            FORMATTING_ERROR,
            &[
                (ns!("NSInvalidValue"), text),
                (&NSLocalizedDescriptionKey, &complaint_about(text)),
            ],
        )
    })?;
    range.set(NSRange::new(part.start, length));
    object.set(Some(value));
    Ok(())
}

/// The outcome of `read_value`, for `getObjectValue:forString:errorDescription:`.
pub(super) fn with_complaint(
    outcome: Result<()>,
    text: Option<&NSString>,
    complaint: Out<Option<Retained<NSString>>>,
) -> bool {
    if outcome.is_err() && complaint.is_wanted() {
        complaint.set(Some(complaint_about(text.unwrap_or(ns!("")))));
    }
    outcome.is_ok()
}

fn complaint_about(text: &NSString) -> Retained<NSString> {
    string!("The value “{text}” is invalid.")
}

fn trimmed(units: &[u16]) -> Range<usize> {
    let is_text = |unit: &u16| !char::from_u32((*unit).into()).is_some_and(char::is_whitespace);
    let end = units.iter().rposition(is_text).map_or(0, |last| last + 1);
    units.iter().position(is_text).unwrap_or(end)..end
}

//! NSMutableAttributedString, through its primitives. One thread changes it at a time.

use crate::prelude::*;

#[class(NSAttributedString)]
pub struct NSMutableAttributedString;

/// What `-mutableString` returns: a change to it is a change to its owner.
#[class(NSMutableString, name = "__NSMutableAttributedStringProxy")]
struct StringProxy {
    #[default(NSMutableAttributedString::new())]
    owner: Retained<NSMutableAttributedString>,
}

#[methods]
impl StringProxy {
    fn length(&self) -> usize {
        self.ivars().owner.length()
    }

    fn characterAtIndex(&self, index: usize) -> u16 {
        self.ivars().owner.string().characterAtIndex(index)
    }

    /// # Safety
    /// There is room for the range.
    unsafe fn getCharacters_range(&self, place: *mut u16, range: NSRange) {
        // SAFETY: the caller's promise.
        unsafe {
            self.ivars()
                .owner
                .string()
                .getCharacters_range(place, range)
        };
    }

    fn replaceCharactersInRange_withString(&self, range: NSRange, string: &NSString) {
        (self.ivars().owner).replaceCharactersInRange_withString(range, string);
    }
}

impl NSMutableAttributedString {
    fn edit_attributes(&self, range: NSRange, edit: impl Fn(&NSMutableDictionary)) {
        let indexes = self.checked("objectAtIndex:effectiveRange:", range);
        self.beginEditing();
        for (run, attributes) in self.runs(indexes) {
            let edited = attributes.mutableCopy().cast::<NSMutableDictionary>();
            edit(&edited);
            self.setAttributes_range(Some(&edited), run.into());
        }
        self.endEditing();
    }

    fn whole_range(&self) -> NSRange {
        NSRange::new(0, self.length())
    }
}

#[methods]
impl NSMutableAttributedString {
    pub fn replaceCharactersInRange_withString(&self, range: NSRange, string: &NSString);
    pub fn setAttributes_range(&self, attributes: Option<&NSDictionary>, range: NSRange);

    fn initWithString_attributes(
        &self,
        string: &NSString,
        attributes: Option<&NSDictionary>,
    ) -> &Self {
        self.replaceCharactersInRange_withString(self.whole_range(), string);
        self.setAttributes_range(attributes, self.whole_range());
        self
    }

    fn initWithAttributedString(&self, other: Option<&NSAttributedString>) -> &Self {
        other.inspect(|other| self.setAttributedString(other));
        self
    }

    pub fn mutableString(&self) -> Retained<NSMutableString> {
        let owner = self.retained();
        StringProxy::with(StringProxyIvars { owner }).cast()
    }

    pub fn addAttribute_value_range(
        &self,
        name: &AnyObject,
        value: Option<&AnyObject>,
        range: NSRange,
    ) {
        if value.is_none() {
            raise!(
                NSInvalidArgumentException,
                "{} addAttribute:value:range:: nil value",
                self.class()
            );
        }
        self.edit_attributes(range, |attributes| {
            attributes.setObject_forKey(value, Some(name))
        });
    }

    pub fn addAttributes_range(&self, more: Option<&NSDictionary>, range: NSRange) {
        self.edit_attributes(range, |attributes| {
            attributes.addEntriesFromDictionary(more)
        });
    }

    pub fn removeAttribute_range(&self, name: &AnyObject, range: NSRange) {
        self.edit_attributes(range, |attributes| {
            attributes.removeObjectForKey(Some(name))
        });
    }

    pub fn replaceCharactersInRange_withAttributedString(
        &self,
        range: NSRange,
        other: &NSAttributedString,
    ) {
        // It may be this very string.
        let other = other.copy().cast::<NSAttributedString>();
        self.beginEditing();
        self.replaceCharactersInRange_withString(range, &other.string());
        for (run, attributes) in other.runs(0..other.length()) {
            self.setAttributes_range(
                Some(&attributes),
                NSRange::new(range.location + run.start, run.len()),
            );
        }
        self.endEditing();
    }

    fn insertAttributedString_atIndex(&self, other: &NSAttributedString, index: usize) {
        self.replaceCharactersInRange_withAttributedString(NSRange::new(index, 0), other);
    }

    pub fn appendAttributedString(&self, other: &NSAttributedString) {
        self.replaceCharactersInRange_withAttributedString(NSRange::new(self.length(), 0), other);
    }

    fn deleteCharactersInRange(&self, range: NSRange) {
        self.replaceCharactersInRange_withString(range, ns!(""));
    }

    pub fn setAttributedString(&self, other: &NSAttributedString) {
        self.replaceCharactersInRange_withAttributedString(self.whole_range(), other);
    }

    /// These are for a subclass, which may put off its work until the last change.
    pub fn beginEditing(&self) {}
    pub fn endEditing(&self) {}

    fn classForCoder(&self) -> Class {
        Self::CLASS
    }
}

//! The classes of the data, errors and attributed strings that CoreFoundation's functions make.
//!
//! Bridges to other languages take these classes for the types. As on a Mac, one class serves both the
//! mutable and the immutable form, and an immutable instance raises when it is asked to change.

use std::ffi::c_void;

use crate::prelude::*;

#[class(NSMutableData, name = "__NSCFData")]
struct BridgedData {
    #[default(NSMutableData::of(&[]).cast())]
    data: Retained<NSData>,
}

impl NSData {
    pub(super) fn bridged(&self) -> Retained<NSData> {
        let data = self.retained();
        BridgedData::with(BridgedDataIvars { data }).cast()
    }
}

impl BridgedData {
    fn changing(&self, method: &str) -> &NSMutableData {
        (self.ivars().data.as_kind()).unwrap_or_else(|| refuse_change(self, method))
    }
}

#[methods]
impl BridgedData {
    fn length(&self) -> usize {
        self.ivars().data.length()
    }

    fn bytes(&self) -> *const c_void {
        self.ivars().data.bytes()
    }

    fn mutableBytes(&self) -> *mut c_void {
        self.changing("mutableBytes").mutableBytes()
    }

    fn setLength(&self, length: usize) {
        self.changing("setLength:").setLength(length);
    }

    fn appendBytes_length(&self, bytes: &[u8]) {
        self.changing("appendBytes:length:")
            .appendBytes_length(bytes);
    }

    fn copyWithZone(&self, _zone: Zone) -> Id {
        self.ivars().data.copy()
    }

    fn classForCoder(&self) -> Class {
        match is_mutable_data(self) {
            true => NSMutableData::CLASS,
            false => NSData::CLASS,
        }
    }
}

/// The class does not tell, for one of CoreFoundation's.
pub(super) fn is_mutable_data(data: &NSData) -> bool {
    let data = data
        .downcast::<BridgedData>()
        .map_or(data, |outer| &outer.ivars().data);
    data.as_kind::<NSMutableData>().is_some()
}

#[class(NSMutableAttributedString, name = "__NSCFAttributedString")]
struct BridgedAttributedString {
    #[default(NSMutableAttributedString::new().cast())]
    text: Retained<NSAttributedString>,
}

impl NSAttributedString {
    pub(super) fn bridged(&self) -> Retained<NSAttributedString> {
        let text = self.retained();
        BridgedAttributedString::with(BridgedAttributedStringIvars { text }).cast()
    }
}

impl BridgedAttributedString {
    fn changing(&self, method: &str) -> &NSMutableAttributedString {
        (self.ivars().text.as_kind()).unwrap_or_else(|| refuse_change(self, method))
    }
}

#[methods]
impl BridgedAttributedString {
    fn string(&self) -> Retained<NSString> {
        self.ivars().text.string()
    }

    fn attributesAtIndex_effectiveRange(
        &self,
        index: usize,
        range: Out<NSRange>,
    ) -> Option<Retained<NSDictionary>> {
        self.ivars()
            .text
            .attributesAtIndex_effectiveRange(index, range)
    }

    fn replaceCharactersInRange_withString(&self, range: NSRange, string: &NSString) {
        self.changing("replaceCharactersInRange:withString:")
            .replaceCharactersInRange_withString(range, string);
    }

    fn setAttributes_range(&self, attributes: Option<&NSDictionary>, range: NSRange) {
        self.changing("setAttributes:range:")
            .setAttributes_range(attributes, range);
    }

    fn copyWithZone(&self, _zone: Zone) -> Id {
        let copy = self.ivars().text.copy();
        if copy.is(&self.ivars().text) {
            self.to_id()
        } else {
            copy
        }
    }

    fn classForCoder(&self) -> Class {
        match self.ivars().text.as_kind::<NSMutableAttributedString>() {
            Some(_) => NSMutableAttributedString::CLASS,
            None => NSAttributedString::CLASS,
        }
    }
}

#[class(NSError, name = "__NSCFError")]
struct BridgedError;

impl NSError {
    pub(super) fn bridged(&self) -> Option<Retained<NSError>> {
        let (domain, info) = (self.domain(), self.userInfo());
        BridgedError::CLASS
            .alloc::<NSError>()
            .initWithDomain_code_userInfo(domain.as_deref(), self.code(), info.as_deref())
    }
}

#[methods]
impl BridgedError {
    fn classForCoder(&self) -> Class {
        NSError::CLASS
    }
}

#[cold]
fn refuse_change(object: &AnyObject, method: &str) -> ! {
    raise!(
        NSInternalInconsistencyException,
        "-[{} {method}]: mutating method sent to immutable object",
        object.real_class()
    )
}

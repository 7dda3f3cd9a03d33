//! NSCoder: the abstract interface, and what a class needs to write its `NSCoding` methods.
//!
//! ```ignore
//! coder.encodeObject_forKey(Some(&name), ns!("NS.name"));
//! let name = coder.required::<NSString>(ns!("NS.name"))?;
//! let info = coder.object_among::<NSDictionary>(&property_list_classes(), ns!("NS.info"));
//! ```
//!
//! A coder belongs to one thread at a time.

use std::ffi::{CStr, c_void};
use std::fmt::Display;

use objrun_interface::{Encode, text_of};

use super::c_types::{CType, lend_bytes};
use crate::prelude::*;

enumeration! {
    pub struct NSDecodingFailurePolicy: isize {
        const RAISE_EXCEPTION = 0;
        const SET_ERROR_AND_RETURN = 1;
    }
}

string_constants!(
    NSInvalidArchiveOperationException,
    NSInvalidUnarchiveOperationException,
);

#[class(NSObject)]
pub struct NSCoder;

/// The primitives of sequential coding.
#[methods]
impl NSCoder {
    pub unsafe fn encodeValueOfObjCType_at(&self, r#type: &CStr, value: *const c_void);
    pub fn encodeDataObject(&self, data: &NSData);
    pub fn decodeDataObject(&self) -> Option<Retained<NSData>>;
    pub fn versionForClassName(&self, name: &NSString) -> isize;
    pub unsafe fn decodeValueOfObjCType_at(&self, r#type: &CStr, value: *mut c_void);

    pub fn allowsKeyedCoding(&self) -> bool {
        false
    }

    pub fn encodeObject(&self, object: Option<&AnyObject>) {
        // SAFETY: a reference or `None` is an `id`.
        unsafe { self.encodeValueOfObjCType_at(c"@", (&raw const object).cast()) };
    }

    pub fn encodeRootObject(&self, object: Option<&AnyObject>) {
        self.encodeObject(object);
    }

    pub fn encodeBycopyObject(&self, object: Option<&AnyObject>) {
        self.encodeObject(object);
    }

    pub fn encodeByrefObject(&self, object: Option<&AnyObject>) {
        self.encodeObject(object);
    }

    pub fn encodeConditionalObject(&self, object: Option<&AnyObject>) {
        self.encodeObject(object);
    }

    pub unsafe fn encodeArrayOfObjCType_count_at(
        &self,
        r#type: &CStr,
        count: usize,
        values: *const c_void,
    ) {
        // SAFETY: the caller's promise.
        unsafe { self.encodeValueOfObjCType_at(&array_type(r#type, count), values) };
    }

    pub fn encodeBytes_length(&self, bytes: &[u8]) {
        self.encode_count(bytes.len());
        // SAFETY: there are that many.
        unsafe { self.encodeArrayOfObjCType_count_at(c"c", bytes.len(), bytes.as_ptr().cast()) };
    }

    pub fn decodeObject(&self) -> Option<Id> {
        let mut object = None::<Id>;
        // SAFETY: it is an `id`, and the caller owns a decoded one.
        unsafe {
            self.decodeValueOfObjCType_at_size(c"@", (&raw mut object).cast(), size_of::<Id>())
        };
        object
    }

    pub unsafe fn decodeValueOfObjCType_at_size(
        &self,
        r#type: &CStr,
        value: *mut c_void,
        _size: usize,
    ) {
        // SAFETY: the caller's promise.
        unsafe { self.decodeValueOfObjCType_at(r#type, value) };
    }

    pub unsafe fn decodeArrayOfObjCType_count_at(
        &self,
        r#type: &CStr,
        count: usize,
        values: *mut c_void,
    ) {
        // SAFETY: the caller's promise.
        unsafe { self.decodeValueOfObjCType_at(&array_type(r#type, count), values) };
    }

    pub fn decodeBytesWithReturnedLength(&self, length: Out<usize>) -> *mut c_void {
        let count = self.decode_value::<u32>();
        lend_bytes(self.decode_array(c"c", count as usize), length)
    }

    /// A bound on how many values are left, for a count that is about to be allocated.
    pub fn _mostValues(&self) -> usize {
        u32::MAX as usize
    }

    fn setObjectZone(&self, _zone: Zone) {}

    fn objectZone(&self) -> Zone {
        Zone::default()
    }

    pub fn systemVersion(&self) -> u32 {
        1000
    }
}

/// Keyed coding.
#[methods]
impl NSCoder {
    pub fn encodeObject_forKey(&self, object: Option<&AnyObject>, key: &NSString);
    pub fn encodeConditionalObject_forKey(&self, object: Option<&AnyObject>, key: &NSString);
    pub fn encodeBool_forKey(&self, value: bool, key: &NSString);
    pub fn encodeInt_forKey(&self, value: i32, key: &NSString);
    pub fn encodeInt32_forKey(&self, value: i32, key: &NSString);
    pub fn encodeInt64_forKey(&self, value: i64, key: &NSString);
    pub fn encodeFloat_forKey(&self, value: f32, key: &NSString);
    pub fn encodeDouble_forKey(&self, value: f64, key: &NSString);
    pub fn encodeBytes_length_forKey(&self, bytes: &[u8], key: &NSString);
    pub fn containsValueForKey(&self, key: &NSString) -> bool;
    pub fn decodeObjectForKey(&self, key: &NSString) -> Option<Id>;
    pub fn decodeBoolForKey(&self, key: &NSString) -> bool;
    pub fn decodeIntForKey(&self, key: &NSString) -> i32;
    pub fn decodeInt32ForKey(&self, key: &NSString) -> i32;
    pub fn decodeInt64ForKey(&self, key: &NSString) -> i64;
    pub fn decodeFloatForKey(&self, key: &NSString) -> f32;
    pub fn decodeDoubleForKey(&self, key: &NSString) -> f64;
    pub fn decodeBytesForKey_returnedLength(&self, key: &NSString, length: Out<usize>)
    -> *const u8;

    pub fn encodeInteger_forKey(&self, value: isize, key: &NSString) {
        self.encodeInt64_forKey(value as i64, key);
    }

    pub fn decodeIntegerForKey(&self, key: &NSString) -> isize {
        self.decodeInt64ForKey(key) as isize
    }

    /// A collection's members, under `NS.objects` or `NS.keys`. An archive has them as one list.
    /// Any other coder is given `NS.object.0`, `NS.object.1` and so on.
    pub fn _encodeArrayOfObjects_forKey(&self, objects: &NSArray, key: &NSString) {
        for (object, key) in objects.iter().zip(numbered_keys(key)) {
            self.encodeObject_forKey(Some(&object), &key);
        }
    }

    /// It is empty if there is no such key, and nil if decoding failed.
    pub fn _decodeArrayOfObjectsForKey(&self, key: &NSString) -> Option<Retained<NSArray>> {
        let keys = numbered_keys(key).take_while(|key| self.containsValueForKey(key));
        let objects: Vec<Id> = keys
            .filter_map(|key| self.decodeObjectForKey(&key))
            .collect();
        self.error().is_none().then(|| NSArray::of(objects))
    }

    /// A string, data, number or date that an archive has in place, as with `NS.string` and `NS.data`.
    pub fn _encodePropertyList_forKey(&self, list: &AnyObject, key: &NSString) {
        self.encodeObject_forKey(Some(list), key);
    }

    pub fn _decodePropertyListForKey(&self, key: &NSString) -> Option<Id> {
        self.decodePropertyListForKey(key)
    }
}

/// Secure coding, and failure.
#[methods]
impl NSCoder {
    pub fn requiresSecureCoding(&self) -> bool {
        false
    }

    pub fn allowedClasses(&self) -> Option<Retained<NSSet>> {
        None
    }

    pub fn decodeObjectOfClass_forKey(&self, class: Option<Class>, key: &NSString) -> Option<Id> {
        self.decodeObjectOfClasses_forKey(Some(&set_of_classes(class.as_slice())), key)
    }

    pub fn decodeObjectOfClasses_forKey(
        &self,
        _classes: Option<&NSSet>,
        key: &NSString,
    ) -> Option<Id> {
        if self.requiresSecureCoding() {
            raise!(
                NSInvalidUnarchiveOperationException,
                "*** -[{} decodeObjectOfClasses:forKey:]: a coder that requires secure coding must override this",
                self.class()
            );
        }
        self.decodeObjectForKey(key)
    }

    pub fn decodePropertyListForKey(&self, key: &NSString) -> Option<Id> {
        self.decodeObjectOfClasses_forKey(Some(&set_of_classes(&property_list_classes())), key)
    }

    pub fn decodingFailurePolicy(&self) -> NSDecodingFailurePolicy {
        NSDecodingFailurePolicy::RAISE_EXCEPTION
    }

    pub fn error(&self) -> Option<Retained<NSError>> {
        None
    }

    pub fn failWithError(&self, error: &NSError) {
        raise!(NSInvalidUnarchiveOperationException, "{}", error.as_any());
    }
}

impl NSCoder {
    /// Securely decodes a `T`. One of another class is a failure, even if the coder is not secure.
    pub fn object<T: ClassType>(&self, key: &NSString) -> Option<Retained<T>> {
        self.checked(self.decodeObjectOfClass_forKey(Some(T::CLASS), key)?, key)
    }

    /// The same, for a `T` that may be or hold instances of these classes too. `T` may be `AnyObject`.
    pub fn object_among<T: ClassType>(
        &self,
        classes: &[Class],
        key: &NSString,
    ) -> Option<Retained<T>> {
        let own = (T::CLASS != AnyObject::CLASS).then_some(T::CLASS);
        let allowed = set_of_classes(&[classes, own.as_slice()].concat());
        let object = self.decodeObjectOfClasses_forKey(Some(&allowed), key)?;
        match own {
            Some(_) => self.checked(object, key),
            None => Some(object.cast()),
        }
    }

    /// As [`NSCoder::object`], but nil is a failure too.
    pub fn required<T: ClassType>(&self, key: &NSString) -> Option<Retained<T>> {
        (self.object(key))
            .or_else(|| self.fail(format_args!("missing value for key '{}'", key.text())))
    }

    pub(super) fn checked<T: ClassType>(&self, object: Id, key: &NSString) -> Option<Retained<T>> {
        if object.isKindOfClass(T::CLASS) {
            return Some(object.cast());
        }
        let (key, class) = (key.text(), object.class());
        self.fail(format_args!(
            "value for key '{key}' was of unexpected class '{class}'"
        ))
    }

    /// `-decodeBytesForKey:returnedLength:`.
    pub fn bytes(&self, key: &NSString) -> Option<Vec<u8>> {
        let length = OutSlot::default();
        let start = self.decodeBytesForKey_returnedLength(key, length.out());
        // SAFETY: the coder has lent that many.
        (!start.is_null())
            .then(|| unsafe { std::slice::from_raw_parts(start, length.get()) }.to_vec())
    }

    /// Says that the archive is corrupt, which may raise. Use it as `return coder.fail("why")`.
    pub fn fail<T>(&self, reason: impl Display) -> Option<T> {
        self.failWithError(&debug_error(NSCoderReadCorruptError, reason));
        None
    }

    /// Sequentially encodes a number or a structure.
    pub fn encode_value<T: Encode>(&self, value: T) {
        // SAFETY: it is of that type.
        unsafe { self.encodeValueOfObjCType_at(&type_of::<T>(), (&raw const value).cast()) };
    }

    /// A count, as the `int` that sequential archives have for one.
    pub fn encode_count(&self, count: usize) {
        match i32::try_from(count) {
            Ok(count) => self.encode_value(count),
            Err(_) => raise!(
                NSInvalidArgumentException,
                "*** {count} is too many for {}",
                self.class()
            ),
        }
    }

    /// `T` is the Rust type for `element`, and any bytes that the coder stores must be a value of it.
    pub(super) fn decode_array<T: Default + Clone>(&self, element: &CStr, count: usize) -> Vec<T> {
        CType::of(element.to_bytes()).check_size(size_of::<T>());
        if count > self._mostValues() {
            return self
                .fail("a count is more than the archive holds")
                .unwrap_or_default();
        }
        let mut values = vec![T::default(); count];
        // SAFETY: there is room for that many.
        unsafe { self.decodeArrayOfObjCType_count_at(element, count, values.as_mut_ptr().cast()) };
        values
    }

    pub fn decode_value<T: Encode>(&self) -> T {
        // SAFETY: it is of that type, for which zeros are a value.
        unsafe {
            let mut value: T = std::mem::zeroed();
            self.decodeValueOfObjCType_at_size(
                &type_of::<T>(),
                (&raw mut value).cast(),
                size_of::<T>(),
            );
            value
        }
    }
}

pub fn property_list_classes() -> [Class; 6] {
    [
        NSArray::CLASS,
        NSDictionary::CLASS,
        NSString::CLASS,
        NSData::CLASS,
        NSDate::CLASS,
        NSNumber::CLASS,
    ]
}

pub fn set_of_classes(classes: &[Class]) -> Retained<NSSet> {
    NSSet::of(classes.iter().map(|class| class.to_id()))
}

/// A Cocoa error that says only why, as every serializer's does.
pub(crate) fn debug_error(code: isize, reason: impl Display) -> Retained<NSError> {
    NSError::cocoa(code, &[(&NSDebugDescriptionErrorKey, &string!("{reason}"))])
}

pub(super) fn numbered_keys(key: &NSString) -> impl Iterator<Item = Retained<NSString>> {
    let stem = key.text().trim_end_matches('s').to_owned();
    (0_usize..).map(move |index| string!("{stem}.{index}"))
}

fn type_of<T: Encode>() -> std::ffi::CString {
    std::ffi::CString::new(text_of::<T>()).unwrap_or_default()
}

fn array_type(element: &CStr, count: usize) -> std::ffi::CString {
    std::ffi::CString::new(format!("[{count}{}]", element.to_string_lossy())).unwrap_or_default()
}

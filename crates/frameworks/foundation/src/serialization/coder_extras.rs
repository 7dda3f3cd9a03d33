//! NSCoder's methods that are made of its others.

use std::ffi::{CStr, c_void};

use super::c_types::{CType, next_address};
use crate::prelude::*;

/// Where an exception from `failWithError:` has the error.
fn error_key() -> &'static NSString {
    ns!("__NSCoderError")
}

pub(super) fn raise_failure(name: &NSString, error: &NSError) -> ! {
    let info = NSDictionary::of([(error_key().to_id(), error.to_id())]);
    raise_with_info(name, format_args!("{}", reason_of(error)), Some(&info))
}

/// Runs `body`, and gives an exception as an error.
pub(super) fn attempt<R>(code: isize, body: impl FnOnce() -> R) -> Result<R> {
    catch(body).map_err(|thrown| {
        let exception = thrown
            .as_kind::<NSException>()
            .unwrap_or_else(|| throw(&thrown));
        let error = exception
            .userInfo()
            .and_then(|info| info.objectForKey(Some(error_key())));
        error.map_or_else(|| debug_error(code, exception.as_any()), Retained::cast)
    })
}

#[methods]
impl NSCoder {
    fn encodeValuesOfObjCTypes(&self, types: &CStr, values: Variadic) {
        for r#type in CType::split(types) {
            // SAFETY: the caller passes the address of a value of each type.
            unsafe { self.encodeValueOfObjCType_at(&r#type, next_address(values)) };
        }
    }

    fn decodeValuesOfObjCTypes(&self, types: &CStr, values: Variadic) {
        for r#type in CType::split(types) {
            // SAFETY: as above.
            unsafe {
                self.decodeValueOfObjCType_at_size(
                    &r#type,
                    next_address(values),
                    CType::of(r#type.to_bytes()).size(),
                )
            };
        }
    }

    fn encodePropertyList(&self, list: &AnyObject) {
        match write_property_list(Some(list), NSPropertyListFormat::BINARY) {
            Ok(bytes) => self.encodeBytes_length(&bytes),
            Err(error) => raise!(NSInvalidArgumentException, "{}", reason_of(&error)),
        }
    }

    pub fn decodePropertyList(&self) -> Option<Id> {
        let length = OutSlot::default();
        let start = std::ptr::NonNull::new(self.decodeBytesWithReturnedLength(length.out()))?;
        // SAFETY: the coder has lent that many.
        let bytes = unsafe { std::slice::from_raw_parts(start.as_ptr().cast(), length.get()) };
        match read_property_list(bytes, NSPropertyListMutabilityOptions::MUTABLE_CONTAINERS) {
            Ok((list, _)) => Some(list),
            Err(error) => self.fail(reason_of(&error)),
        }
    }

    fn decodeBytesWithMinimumLength(&self, minimum: usize) -> *mut c_void {
        let length = OutSlot::default();
        let start = self.decodeBytesWithReturnedLength(length.out());
        self.at_least(minimum, length.get())
            .map_or(std::ptr::null_mut(), |()| start)
    }

    fn decodeBytesForKey_minimumLength(&self, key: &NSString, minimum: usize) -> *const u8 {
        let length = OutSlot::default();
        let start = self.decodeBytesForKey_returnedLength(key, length.out());
        self.at_least(minimum, length.get())
            .map_or(std::ptr::null(), |()| start)
    }

    pub fn decodeArrayOfObjectsOfClass_forKey(
        &self,
        class: Class,
        key: &NSString,
    ) -> Option<Retained<NSArray>> {
        self.decodeArrayOfObjectsOfClasses_forKey(&set_of_classes(&[class]), key)
    }

    pub fn decodeArrayOfObjectsOfClasses_forKey(
        &self,
        classes: &NSSet,
        key: &NSString,
    ) -> Option<Retained<NSArray>> {
        let classes = classes_in(classes);
        let array = self.object_among::<NSArray>(&classes, key)?;
        self.all_among(array.iter(), &classes, key)?;
        Some(array)
    }

    pub fn decodeDictionaryWithKeysOfClass_objectsOfClass_forKey(
        &self,
        keys: Class,
        objects: Class,
        key: &NSString,
    ) -> Option<Retained<NSDictionary>> {
        self.decodeDictionaryWithKeysOfClasses_objectsOfClasses_forKey(
            &set_of_classes(&[keys]),
            &set_of_classes(&[objects]),
            key,
        )
    }

    pub fn decodeDictionaryWithKeysOfClasses_objectsOfClasses_forKey(
        &self,
        keys: &NSSet,
        objects: &NSSet,
        key: &NSString,
    ) -> Option<Retained<NSDictionary>> {
        let (keys, objects) = (classes_in(keys), classes_in(objects));
        let dictionary = self.object_among::<NSDictionary>(&[&keys[..], &objects].concat(), key)?;
        self.all_among(dictionary.iter().map(|pair| pair.0), &keys, key)?;
        self.all_among(dictionary.iter().map(|pair| pair.1), &objects, key)?;
        Some(dictionary)
    }

    fn decodeTopLevelObjectAndReturnError(&self) -> Result<Id> {
        self.top_level(ns!("$0"), || self.decodeObject())
    }

    pub fn decodeTopLevelObjectForKey_error(&self, key: &NSString) -> Result<Id> {
        self.top_level(key, || self.decodeObjectForKey(key))
    }

    fn decodeTopLevelObjectOfClass_forKey_error(
        &self,
        class: Option<Class>,
        key: &NSString,
    ) -> Result<Id> {
        self.top_level(key, || self.decodeObjectOfClass_forKey(class, key))
    }

    fn decodeTopLevelObjectOfClasses_forKey_error(
        &self,
        classes: Option<&NSSet>,
        key: &NSString,
    ) -> Result<Id> {
        self.top_level(key, || self.decodeObjectOfClasses_forKey(classes, key))
    }

    /// The error, which the coder then forgets.
    pub fn _takeError(&self) -> Option<Retained<NSError>> {
        self.error()
    }
}

impl NSCoder {
    pub(super) fn top_level<T>(
        &self,
        key: &NSString,
        decode: impl FnOnce() -> Option<T>,
    ) -> Result<T> {
        let object = attempt(NSCoderReadCorruptError, decode);
        self._takeError().map_or(object, Err)?.ok_or_else(|| {
            debug_error(
                NSCoderValueNotFoundError,
                format_args!("requested key: '{}'", key.text()),
            )
        })
    }

    fn at_least(&self, minimum: usize, length: usize) -> Option<()> {
        match length >= minimum {
            true => Some(()),
            false => self.fail(format_args!(
                "expected at least {minimum} bytes, but there are {length}"
            )),
        }
    }

    fn all_among(
        &self,
        mut objects: impl Iterator<Item = Id>,
        classes: &[Class],
        key: &NSString,
    ) -> Option<()> {
        match objects.find(|object| !classes.iter().any(|&class| object.isKindOfClass(class))) {
            Some(stray) => self.fail(format_args!(
                "value for key '{}' contains an object of unexpected class '{}'",
                key.text(),
                stray.class()
            )),
            None => Some(()),
        }
    }
}

pub(super) fn classes_in(set: &NSSet) -> Vec<Class> {
    set.iter().filter_map(|member| member.as_class()).collect()
}

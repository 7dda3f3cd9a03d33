//! NSKeyedUnarchiver. It reads the archive's document in place, and makes an object when it is asked for.
//!
//! An unarchiver belongs to one thread at a time, and its state is never borrowed across a message.

mod archive;
mod objects;
mod roots;

use std::cell::RefCell;
use std::ffi::{CStr, c_void};
use std::sync::OnceLock;

use archive::{Archive, Frame};
use hashbrown::HashMap;
use objrun_formats::plist::{Index, Value};
use parking_lot::Mutex;

use super::c_types::{CType, lend_bytes};
use super::coder_extras::raise_failure;
use super::decoded_objects::DecodedObjects;
use super::keyed_archiver::escaped;
use super::keyed_values::decode_unkeyed;
use super::plain::number_of_value;
use crate::prelude::*;

#[protocol(NSObjectProtocol)]
pub trait NSKeyedUnarchiverDelegate {
    #[optional]
    fn unarchiver_cannotDecodeObjectOfClassName_originalClasses(
        &self,
        unarchiver: &NSKeyedUnarchiver,
        name: &NSString,
        lineage: &NSArray,
    ) -> Option<Class>;
    #[optional]
    fn unarchiver_didDecodeObject(
        &self,
        unarchiver: &NSKeyedUnarchiver,
        object: Option<&AnyObject>,
    ) -> Option<&AnyObject>;
    #[optional]
    fn unarchiver_willReplaceObject_withObject(
        &self,
        unarchiver: &NSKeyedUnarchiver,
        old: &AnyObject,
        new: Option<&AnyObject>,
    );
    #[optional]
    fn unarchiverWillFinish(&self, unarchiver: &NSKeyedUnarchiver);
    #[optional]
    fn unarchiverDidFinish(&self, unarchiver: &NSKeyedUnarchiver);
}

#[class(NSCoder)]
pub struct NSKeyedUnarchiver {
    #[property]
    delegate: Weak<AnyObject>,
    #[property]
    decodingFailurePolicy: Cell<NSDecodingFailurePolicy>,
    #[property(readonly)]
    error: Property<Option<Retained<NSError>>>,
    is_secure: Cell<bool>,
    is_finished: Cell<bool>,
    archive: OnceLock<Archive>,
    /// The top level, then each object that is being decoded.
    frames: RefCell<Vec<Frame>>,
    /// What each `decodeObjectOfClasses:forKey:` that is under way allows.
    allowed: RefCell<Vec<Vec<Class>>>,
    decoded: DecodedObjects,
    /// By the number of their entry in the archive.
    found_classes: RefCell<HashMap<u32, Class>>,
    class_map: ClassMap,
}

type ClassMap = Mutex<Vec<(String, Class)>>;

static CLASS_MAP: ClassMap = Mutex::new(Vec::new());

fn set_class(map: &ClassMap, name: &NSString, class: Option<Class>) {
    let name = name.text().into_owned();
    let mut map = map.lock();
    map.retain(|known| known.0 != name);
    map.extend(class.map(|class| (name, class)));
}

fn class_in(map: &ClassMap, name: &NSString) -> Option<Class> {
    name.with_text(|name| Some(map.lock().iter().find(|known| known.0 == name)?.1))
}

/// Keeps a value on a stack for as long as it lives.
struct Pushed<'a, T>(&'a RefCell<Vec<T>>);

impl<'a, T> Pushed<'a, T> {
    fn new(stack: &'a RefCell<Vec<T>>, value: T) -> Self {
        stack.borrow_mut().push(value);
        Self(stack)
    }
}

impl<T> Drop for Pushed<'_, T> {
    fn drop(&mut self) {
        self.0.borrow_mut().pop();
    }
}

#[methods]
impl NSKeyedUnarchiver {
    pub fn initForReadingFromData_error(&self, data: Option<&NSData>) -> Result<Retained<Self>> {
        let opened = data.map_or_else(|| Err("data is NULL".into()), |data| self.open(data));
        opened.map_err(|reason| {
            debug_error(
                NSCoderReadCorruptError,
                self.complaint("initForReadingFromData:error:", reason),
            )
        })?;
        self.ivars().is_secure.set(true);
        self.ivars()
            .decodingFailurePolicy
            .set(NSDecodingFailurePolicy::SET_ERROR_AND_RETURN);
        Ok(self.retained())
    }

    pub fn initForReadingWithData(&self, data: Option<&NSData>) -> Option<Retained<Self>> {
        if let Err(reason) = self.open(data.filter(|data| data.length() > 0)?) {
            raise!(
                NSInvalidArgumentException,
                "{}",
                self.complaint("initForReadingWithData:", reason)
            );
        }
        Some(self.retained())
    }

    #[selector("setClass:forClassName:")]
    fn set_class_for_all(mapped: Option<Class>, name: &NSString) {
        set_class(&CLASS_MAP, name, mapped);
    }

    #[selector("classForClassName:")]
    pub fn class_for_all(name: &NSString) -> Option<Class> {
        class_in(&CLASS_MAP, name)
    }

    fn setClass_forClassName(&self, class: Option<Class>, name: &NSString) {
        set_class(&self.ivars().class_map, name, class);
        self.ivars().found_classes.take();
    }

    pub fn classForClassName(&self, name: &NSString) -> Option<Class> {
        class_in(&self.ivars().class_map, name)
    }

    pub fn finishDecoding(&self) {
        if self.ivars().is_finished.get() {
            return;
        }
        let delegate = self.ivars().delegate.get();
        delegate
            .as_ref()
            .map(|delegate| delegate.unarchiverWillFinish(self));
        self.ivars().is_finished.set(true);
        delegate.map(|delegate| delegate.unarchiverDidFinish(self));
    }

    fn allowsKeyedCoding(&self) -> bool {
        true
    }

    fn systemVersion(&self) -> u32 {
        2000
    }

    fn versionForClassName(&self, name: &NSString) -> isize {
        super::substitution::current_version(name)
    }

    fn requiresSecureCoding(&self) -> bool {
        self.ivars().is_secure.get()
    }

    /// An object cannot turn it off for the rest of a graph.
    pub fn setRequiresSecureCoding(&self, is_secure: bool) {
        if !is_secure && self.ivars().is_secure.get() && self.ivars().frames.borrow().len() > 1 {
            raise!(
                NSInvalidUnarchiveOperationException,
                "{}",
                self.complaint(
                    "setRequiresSecureCoding:",
                    "secure coding cannot be turned off while decoding"
                )
            );
        }
        self.ivars().is_secure.set(is_secure);
    }

    fn allowedClasses(&self) -> Option<Retained<NSSet>> {
        let classes = self.ivars().allowed.borrow().last()?.clone();
        Some(set_of_classes(&classes))
    }

    fn failWithError(&self, error: &NSError) {
        if self.decodingFailurePolicy() == NSDecodingFailurePolicy::RAISE_EXCEPTION {
            raise_failure(&NSInvalidUnarchiveOperationException, error);
        }
        if !self.has_failed() {
            self.ivars().error.set(Some(error.retained()));
        }
    }

    fn _mostValues(&self) -> usize {
        self.archive().document.member_count()
    }

    fn _takeError(&self) -> Option<Retained<NSError>> {
        self.ivars().error.replace(None)
    }

    fn containsValueForKey(&self, key: &NSString) -> bool {
        self.find(key).is_some()
    }

    fn decodeObjectForKey(&self, key: &NSString) -> Option<Id> {
        self.object_at(self.find(key)?, key, false)
    }

    fn decodeObjectOfClass_forKey(&self, class: Option<Class>, key: &NSString) -> Option<Id> {
        self.object_of_classes(|| class.into_iter().collect(), key)
    }

    fn decodeObjectOfClasses_forKey(&self, classes: Option<&NSSet>, key: &NSString) -> Option<Id> {
        self.object_of_classes(
            || {
                classes
                    .map(super::coder_extras::classes_in)
                    .unwrap_or_default()
            },
            key,
        )
    }

    fn _decodeArrayOfObjectsForKey(&self, key: &NSString) -> Option<Retained<NSArray>> {
        let mut objects = Vec::new();
        for reference in self.references_under(key)? {
            objects.extend(self.object_at(reference, key, false));
        }
        (!self.has_failed()).then(|| NSArray::of(objects))
    }

    fn decodeBoolForKey(&self, key: &NSString) -> bool {
        self.whole_number(key, "decodeBoolForKey:", "a boolean")
            .is_some_and(|value| value != 0)
    }

    fn decodeIntForKey(&self, key: &NSString) -> i32 {
        self.decodeInt32ForKey(key)
    }

    fn decodeInt32ForKey(&self, key: &NSString) -> i32 {
        let value = self
            .whole_number(key, "decodeInt32ForKey:", "an integer number")
            .unwrap_or(0);
        value.try_into().unwrap_or_else(|_| {
            let reason = format!(
                "value ({value}) for key ({}) too large to fit in 32-bit integer",
                key.text()
            );
            let error = debug_error(
                NSCoderReadCorruptError,
                self.complaint("decodeInt32ForKey:", reason),
            );
            match self.decodingFailurePolicy() {
                NSDecodingFailurePolicy::RAISE_EXCEPTION => {
                    raise_failure(&NSRangeException, &error)
                }
                _ => self.failWithError(&error),
            }
            0
        })
    }

    fn decodeInt64ForKey(&self, key: &NSString) -> i64 {
        self.whole_number(key, "decodeInt64ForKey:", "an integer number")
            .unwrap_or(0) as i64
    }

    fn decodeFloatForKey(&self, key: &NSString) -> f32 {
        self.typed(key, "decodeFloatForKey:", "a 32-bit float", number_of_value)
            .map_or(0.0, Number::to_f32)
    }

    fn decodeDoubleForKey(&self, key: &NSString) -> f64 {
        self.typed(
            key,
            "decodeDoubleForKey:",
            "a 64-bit float",
            number_of_value,
        )
        .map_or(0.0, Number::to_f64)
    }

    fn decodeBytesForKey_returnedLength(&self, key: &NSString, length: Out<usize>) -> *const u8 {
        let bytes = self.typed(
            key,
            "decodeBytesForKey:returnedLength:",
            "bytes",
            |value| match self.archive().resolve(value)? {
                Value::Data(bytes) => Some(bytes),
                _ => None,
            },
        );
        length.set(bytes.map_or(0, <[u8]>::len));
        bytes.map_or(std::ptr::null(), <[u8]>::as_ptr)
    }

    fn decodeObject(&self) -> Option<Id> {
        self.object_at(self.next_unkeyed()?, ns!("$0"), false)
    }

    fn decodeDataObject(&self) -> Option<Retained<NSData>> {
        self.unkeyed_object()
    }

    fn decodePropertyList(&self) -> Option<Id> {
        let _allowed = Pushed::new(&self.ivars().allowed, property_list_classes().into());
        self.decodeObject()
    }

    fn decodeBytesWithReturnedLength(&self, length: Out<usize>) -> *mut c_void {
        let bytes = match self
            .next_unkeyed()
            .map(|index| self.archive().document.get(index))
        {
            Some(Value::Data(bytes)) => Some(bytes.to_vec()),
            // GNUstep Base wrote the count, and then each byte.
            Some(Value::Integer(count)) => (0..count)
                .map(|_| Some(self.unkeyed_number()?.to_i64() as u8))
                .collect(),
            Some(_) => {
                self.fail(self.complaint("decodeBytesWithReturnedLength:", "value is not bytes"))
            }
            None => None,
        };
        length.set(0);
        bytes.map_or(std::ptr::null_mut(), |bytes| lend_bytes(bytes, length))
    }

    unsafe fn decodeValueOfObjCType_at(&self, r#type: &CStr, place: *mut c_void) {
        // SAFETY: the caller's promise.
        unsafe { decode_unkeyed(self, &CType::of(r#type.to_bytes()), place) };
    }

    unsafe fn decodeValueOfObjCType_at_size(&self, r#type: &CStr, place: *mut c_void, size: usize) {
        CType::of(r#type.to_bytes()).check_size(size);
        // SAFETY: the caller's promise.
        unsafe { self.decodeValueOfObjCType_at(r#type, place) };
    }

    fn decodePoint(&self) -> NSPoint {
        NSPoint {
            x: self.decode_value(),
            y: self.decode_value(),
        }
    }

    fn decodeSize(&self) -> NSSize {
        NSSize {
            width: self.decode_value(),
            height: self.decode_value(),
        }
    }
}

impl NSKeyedUnarchiver {
    fn open(&self, data: &NSData) -> Result<(), String> {
        let archive = Archive::read(data.as_bytes())?;
        let top = archive.frame(archive.top);
        self.ivars()
            .archive
            .set(archive)
            .or(Err("the unarchiver has an archive already"))?;
        self.ivars().frames.borrow_mut().push(top);
        Ok(())
    }

    fn complaint(&self, method: &str, reason: impl std::fmt::Display) -> String {
        format!("*** -[{} {method}]: {reason}", self.class())
    }

    fn has_failed(&self) -> bool {
        self.ivars().error.get().is_some()
    }

    fn archive(&self) -> &Archive {
        match self.ivars().archive.get() {
            Some(archive) if !self.ivars().is_finished.get() => archive,
            _ => raise!(
                NSInvalidUnarchiveOperationException,
                "{}",
                self.complaint(
                    "decodeObjectForKey:",
                    "unarchive already finished, cannot decode anything more"
                )
            ),
        }
    }

    /// After a failure, nothing is found.
    fn find_exactly(&self, key: &str) -> Option<Index> {
        let archive = self.archive();
        archive
            .find(self.ivars().frames.borrow().last()?, key)
            .filter(|_| !self.has_failed())
    }

    fn find(&self, key: &NSString) -> Option<Index> {
        key.with_text(|key| self.find_exactly(&escaped(key)))
    }

    /// A value that is there must be of the right type.
    fn typed<'a, T>(
        &'a self,
        key: &NSString,
        method: &str,
        kind: &str,
        convert: impl FnOnce(Value<'a>) -> Option<T>,
    ) -> Option<T> {
        convert(self.archive().document.get(self.find(key)?)).or_else(|| {
            self.fail(self.complaint(
                method,
                format_args!("value for key ({}) is not {kind}", key.text()),
            ))
        })
    }

    fn whole_number(&self, key: &NSString, method: &str, kind: &str) -> Option<i128> {
        self.typed(key, method, kind, |value| number_of_value(value)?.integer())
    }

    /// A list, or else the values of `NS.object.0` and so on.
    fn references_under(&self, key: &NSString) -> Option<Vec<Index>> {
        if self.find(key).is_none() {
            return Some(
                super::coder::numbered_keys(key)
                    .map_while(|key| self.find(&key))
                    .collect(),
            );
        }
        self.typed(
            key,
            "_decodeArrayOfObjectsForKey:",
            "an array",
            |value| match value {
                Value::Array(references) => Some(references.to_vec()),
                _ => None,
            },
        )
    }

    /// GNUstep Base left out a number before a selector, a C string or an array.
    fn next_unkeyed(&self) -> Option<Index> {
        let next = self.ivars().frames.borrow().last()?.unkeyed_count;
        let find = |number| Some((number, self.find_exactly(&format!("${number}"))?));
        let (number, index) = find(next).or_else(|| find(next + 1))?;
        self.ivars().frames.borrow_mut().last_mut()?.unkeyed_count = number + 1;
        Some(index)
    }

    pub(super) fn unkeyed_number(&self) -> Option<Number> {
        let number = self
            .next_unkeyed()
            .and_then(|index| number_of_value(self.archive().document.get(index)));
        number.or_else(|| {
            self.fail(self.complaint("decodeValueOfObjCType:at:", "value is not a number"))
        })
    }

    pub(super) fn unkeyed_name(&self) -> Option<String> {
        Some(self.unkeyed_object::<NSString>()?.text().into_owned())
    }

    fn unkeyed_object<T: ClassType>(&self) -> Option<Retained<T>> {
        let _allowed = Pushed::new(&self.ivars().allowed, vec![T::CLASS]);
        self.checked(self.decodeObject()?, ns!("$0"))
    }

    /// Runs `body` with the elements of a C array as the unkeyed values.
    pub(super) fn within_unkeyed_array(&self, count: usize, body: impl FnOnce()) {
        let archive = self.archive();
        let record = self
            .next_unkeyed()
            .and_then(|reference| archive.target(reference));
        let stored = record.and_then(|record| archive.document.look_up(record, "NS.count"));
        match record {
            Some(record)
                if stored.map(|index| archive.document.get(index))
                    == Some(Value::Integer(count as i128)) =>
            {
                let _frame = Pushed::new(&self.ivars().frames, archive.frame(record));
                body();
            }
            _ => {
                _ = self.fail::<()>(self.complaint(
                    "decodeArrayOfObjCType:count:at:",
                    format_args!("value is not an array of {count}"),
                ))
            }
        }
    }
}

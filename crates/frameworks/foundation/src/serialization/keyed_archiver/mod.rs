//! NSKeyedArchiver. An archive is a property list:
//!
//! ```text
//! { $archiver = NSKeyedArchiver; $version = 100000; $top = { root = #1; };
//!   $objects = ($null, { title = #2; stars = 5; $class = #3; }, "Hello", { $classname = Note; $classes = (...); }); }
//! ```
//!
//! `#n` is a UID, the place of an object in `$objects`. The list is built as a document, with no
//! object made. An archiver belongs to one thread at a time, and its state is never borrowed across a message.

mod archive;

use std::cell::{RefCell, RefMut};
use std::ffi::{CStr, c_void};

use archive::{Archive, Met, Opened};
use objrun_formats::plist::Value;
use parking_lot::Mutex;

use super::c_types::CType;
use super::coder_extras::attempt;
use super::keyed_values::encode_unkeyed;
use super::plain::Plain;
use super::property_list::write_document;
use super::substitution::{ClassSubstitution, insecurity_of};
use crate::prelude::*;

string_constants!(NSKeyedArchiveRootObjectKey = "root");

pub(super) const VERSION: i128 = 100_000;
/// What stands for nil, first among the objects and wherever a conditional one was never encoded.
pub(super) const NULL: &str = "$null";

/// A program's key that begins as the archive's own do gets another `$`.
pub(super) fn escaped(key: &str) -> std::borrow::Cow<'_, str> {
    if key.starts_with('$') {
        format!("${key}").into()
    } else {
        key.into()
    }
}

#[protocol(NSObjectProtocol)]
pub trait NSKeyedArchiverDelegate {
    #[optional]
    fn archiver_willEncodeObject(
        &self,
        archiver: &NSKeyedArchiver,
        object: &AnyObject,
    ) -> Option<Id>;
    #[optional]
    fn archiver_didEncodeObject(&self, archiver: &NSKeyedArchiver, object: Option<&AnyObject>);
    #[optional]
    fn archiver_willReplaceObject_withObject(
        &self,
        archiver: &NSKeyedArchiver,
        old: Option<&AnyObject>,
        new: Option<&AnyObject>,
    );
    #[optional]
    fn archiverWillFinish(&self, archiver: &NSKeyedArchiver);
    #[optional]
    fn archiverDidFinish(&self, archiver: &NSKeyedArchiver);
}

#[class(NSCoder)]
pub struct NSKeyedArchiver {
    #[property]
    delegate: Weak<AnyObject>,
    #[property]
    #[default(Cell::new(NSPropertyListFormat::BINARY))]
    outputFormat: Cell<NSPropertyListFormat>,
    #[property]
    requiresSecureCoding: Cell<bool>,
    output: Property<Option<Retained<NSMutableData>>>,
    is_finished: Cell<bool>,
    class_names: ClassNames,
    archive: RefCell<Archive>,
}

type ClassNames = Mutex<Vec<(Class, String)>>;

static CLASS_NAMES: ClassNames = Mutex::new(Vec::new());

fn set_name(names: &ClassNames, class: Class, name: Option<&NSString>) {
    let entry = name.map(|name| (class, name.text().into_owned()));
    let mut names = names.lock();
    names.retain(|known| known.0 != class);
    names.extend(entry);
}

fn name_in(names: &ClassNames, class: Class) -> Option<Retained<NSString>> {
    let name = names
        .lock()
        .iter()
        .find(|known| known.0 == class)?
        .1
        .clone();
    Some(NSString::of(&name))
}

impl NSKeyedArchiver {
    fn archive(&self) -> RefMut<'_, Archive> {
        if self.ivars().is_finished.get() {
            raise!(
                NSInvalidArchiveOperationException,
                "*** -[{} encodeObject:forKey:]: archive already finished, cannot encode anything more",
                self.class()
            );
        }
        self.ivars().archive.borrow_mut()
    }

    fn put(&self, key: &NSString, value: Value) {
        key.with_text(|key| self.archive().put(&escaped(key), value));
    }

    /// The next of `$0`, `$1` and so on.
    pub(super) fn put_unkeyed(&self, value: Value) {
        let mut archive = self.archive();
        let key = format!("${}", archive.record().unkeyed_count);
        archive.record().unkeyed_count += 1;
        archive.put(&key, value);
    }

    /// What is encoded for an object. It and the delegate are asked once.
    fn replacement(&self, object: &AnyObject) -> Option<Id> {
        {
            let archive = self.archive();
            if let Some((_, replacement)) = archive.replacements.get(&object.address()) {
                return replacement.clone();
            }
            if archive.met.contains_key(&object.address()) {
                return Some(object.to_id());
            }
        }
        let replacement = object.replacementObjectForKeyedArchiver(self);
        self.note_replacement(object, replacement.as_deref());
        replacement
    }

    fn note_replacement(&self, old: &AnyObject, new: Option<&AnyObject>) {
        if new.is_some_and(|new| new.is(old)) {
            return;
        }
        if let Some(delegate) = self.ivars().delegate.get() {
            delegate.archiver_willReplaceObject_withObject(self, Some(old), new);
        }
        let entry = (old.to_id(), new.map(AnyObject::to_id));
        let earlier = self.archive().replacements.insert(old.address(), entry);
        drop(earlier);
    }

    fn encoded_uid(&self, object: &AnyObject) -> Option<u32> {
        self.archive()
            .met
            .get(&object.address())
            .filter(|met| met.is_encoded)
            .map(|met| met.uid)
    }

    fn conditional_uid(&self, object: Option<&AnyObject>) -> Value<'static> {
        let object = object.and_then(|object| self.replacement(object));
        Value::Uid(
            object
                .as_ref()
                .map_or(0, |object| self.archive().meet(object.clone()).uid),
        )
    }

    /// Encodes an object, unless that has been done.
    pub(super) fn uid(&self, object: Option<&AnyObject>) -> Value<'static> {
        Value::Uid(object.and_then(|object| self.encode(object)).unwrap_or(0))
    }

    fn encode(&self, original: &AnyObject) -> Option<u32> {
        let mut object = self.replacement(original)?;
        if let Some(uid) = self.encoded_uid(&object) {
            return Some(uid);
        }
        let delegate = self.ivars().delegate.get();
        if let Some(chosen) = delegate
            .as_ref()
            .and_then(|it| it.archiver_willEncodeObject(self, &object))
        {
            self.note_replacement(&object, chosen.as_deref());
            object = self.redirect(original, &object, chosen)?;
            if let Some(uid) = self.encoded_uid(&object) {
                return Some(uid);
            }
        }
        let uid = self.encode_new(&object);
        if let Some(delegate) = delegate {
            delegate.archiver_didEncodeObject(self, Some(&object));
        }
        Some(uid)
    }

    /// Makes what already refers to an object refer to the delegate's choice.
    fn redirect(&self, original: &AnyObject, old: &AnyObject, new: Option<Id>) -> Option<Id> {
        let mut archive = self.archive();
        let earlier = (archive.replacements.get_mut(&original.address()))
            .map(|entry| std::mem::replace(&mut entry.1, new.clone()));
        if let (Some(new), Some(&Met { uid, .. })) = (&new, archive.met.get(&old.address())) {
            (archive.met.entry(new.address())).or_insert_with(|| Met {
                _object: new.clone(),
                uid,
                is_encoded: false,
            });
        }
        drop(archive);
        drop(earlier);
        new
    }

    fn encode_new(&self, object: &Id) -> u32 {
        let class = object
            .classForKeyedArchiver()
            .unwrap_or_else(|| object.class());
        let is_leaf = [NSString::CLASS, NSNumber::CLASS, NSData::CLASS].contains(&class);
        let add_leaf = |value: Value| {
            (value != Value::Text(NULL)).then(|| self.archive().add_leaf(object.clone(), value))
        };
        if is_leaf
            && let Some(Some(uid)) = Plain::of(object).and_then(|leaf| leaf.with_value(add_leaf))
        {
            return uid;
        }
        if self.requiresSecureCoding()
            && let Some(reason) = insecurity_of(object.class())
        {
            raise!(NSInvalidUnarchiveOperationException, "{reason}");
        }

        let (uid, depth) = {
            let mut archive = self.archive();
            let met = archive.meet(object.clone());
            met.is_encoded = true;
            (met.uid, archive.open.len())
        };
        let record = Opened::new(&self.ivars().archive);
        with_stack_room(depth, || object.encodeWithCoder(self));
        let class = self.class_uid(class);
        self.archive().put("$class", Value::Uid(class));
        record.store(uid);
        uid
    }

    fn class_uid(&self, class: Class) -> u32 {
        if let Some(&uid) = self.archive().classes.get(&class) {
            return uid;
        }
        let name_of = |class| {
            let name = self
                .classNameForClass(class)
                .or_else(|| Self::name_for_all(class));
            name.map_or_else(|| class.to_string(), |name| name.text().into_owned())
        };
        let names: Vec<_> = class.lineage().map(name_of).collect();
        let fallbacks = class.classFallbacksForKeyedArchiver();
        let hints: Vec<_> = (fallbacks.iter().flat_map(|names| names.iter()))
            .map(|name| name.to_string())
            .collect();

        let record = Opened::new(&self.ivars().archive);
        let mut archive = self.archive();
        archive.put("$classname", Value::Text(&names[0]));
        archive.put_texts("$classes", &names);
        if !hints.is_empty() {
            archive.put_texts("$classhints", &hints);
        }
        let uid = archive.reserve();
        archive.classes.insert(class, uid);
        drop(archive);
        record.store(uid);
        uid
    }
}

#[methods]
impl NSKeyedArchiver {
    pub fn archivedDataWithRootObject(class: Class, root: Option<&AnyObject>) -> Retained<NSData> {
        class
            .alloc::<Self>()
            .initRequiringSecureCoding(false)
            .data_of_root(root)
    }

    pub fn archivedDataWithRootObject_requiringSecureCoding_error(
        class: Class,
        root: Option<&AnyObject>,
        is_secure: bool,
    ) -> Result<Retained<NSData>> {
        let archiver = class.alloc::<Self>().initRequiringSecureCoding(is_secure);
        attempt(NSCoderReadCorruptError, || archiver.data_of_root(root)).map_err(|cause| {
            NSError::cocoa(NSCoderInvalidValueError, &[(&NSUnderlyingErrorKey, &cause)])
        })
    }

    fn archiveRootObject_toFile(
        class: Class,
        root: Option<&AnyObject>,
        path: Option<&NSString>,
    ) -> bool {
        let data = class
            .alloc::<Self>()
            .initRequiringSecureCoding(false)
            .data_of_root(root);
        path.is_some_and(|path| write_file(&path.to_path(), data.as_bytes(), true).is_ok())
    }

    pub fn initRequiringSecureCoding(&self, is_secure: bool) -> Retained<Self> {
        let this = self.initForWritingWithMutableData(&NSMutableData::of(&[]));
        this.ivars().requiresSecureCoding.set(is_secure);
        this
    }

    pub fn initForWritingWithMutableData(&self, data: &NSMutableData) -> Retained<Self> {
        self.ivars().output.set(Some(data.retained()));
        self.retained()
    }

    #[selector("setClassName:forClass:")]
    fn set_name_for_all(name: Option<&NSString>, class: Class) {
        set_name(&CLASS_NAMES, class, name);
    }

    #[selector("classNameForClass:")]
    pub fn name_for_all(of: Class) -> Option<Retained<NSString>> {
        name_in(&CLASS_NAMES, of)
    }

    fn setClassName_forClass(&self, name: Option<&NSString>, class: Class) {
        set_name(&self.ivars().class_names, class, name);
    }

    pub fn classNameForClass(&self, class: Class) -> Option<Retained<NSString>> {
        name_in(&self.ivars().class_names, class)
    }

    pub fn encodedData(&self) -> Retained<NSData> {
        self.finishEncoding();
        self.output().cast()
    }

    pub fn finishEncoding(&self) {
        let this = self.ivars();
        if this.is_finished.get() {
            return;
        }
        if this.archive.borrow().open.len() > 1 {
            raise!(
                NSInvalidArchiveOperationException,
                "*** -[{} finishEncoding]: an object is still being encoded",
                self.class()
            );
        }
        let delegate = this.delegate.get();
        delegate
            .as_ref()
            .map(|delegate| delegate.archiverWillFinish(self));
        this.is_finished.set(true);
        let document = this.archive.take().into_document(&self.class().to_string());
        match write_document(&document, this.outputFormat.get()) {
            Ok(bytes) => self.output().appendBytes_length(&bytes),
            Err(reason) => raise!(
                NSInvalidArchiveOperationException,
                "*** -[{} finishEncoding]: {reason}",
                self.class()
            ),
        }
        delegate.map(|delegate| delegate.archiverDidFinish(self));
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

    fn encodeObject_forKey(&self, object: Option<&AnyObject>, key: &NSString) {
        self.put(key, self.uid(object));
    }

    fn encodeConditionalObject_forKey(&self, object: Option<&AnyObject>, key: &NSString) {
        self.put(key, self.conditional_uid(object));
    }

    fn encodeBool_forKey(&self, value: bool, key: &NSString) {
        self.put(key, Value::Bool(value));
    }

    fn encodeInt_forKey(&self, value: i32, key: &NSString) {
        self.put(key, Value::Integer(value.into()));
    }

    fn encodeInt32_forKey(&self, value: i32, key: &NSString) {
        self.put(key, Value::Integer(value.into()));
    }

    fn encodeInt64_forKey(&self, value: i64, key: &NSString) {
        self.put(key, Value::Integer(value.into()));
    }

    fn encodeFloat_forKey(&self, value: f32, key: &NSString) {
        self.put(key, Value::Float(value));
    }

    fn encodeDouble_forKey(&self, value: f64, key: &NSString) {
        self.put(key, Value::Real(value));
    }

    fn encodeBytes_length_forKey(&self, bytes: &[u8], key: &NSString) {
        self.put(key, Value::Data(bytes));
    }

    fn _encodeArrayOfObjects_forKey(&self, objects: &NSArray, key: &NSString) {
        let uids: Vec<_> = objects
            .iter()
            .map(|object| self.uid(Some(&object)))
            .collect();
        let uids: Vec<_> = uids
            .into_iter()
            .map(|uid| self.archive().document.add(uid))
            .collect();
        self.put(key, Value::Array(&uids));
    }

    fn _encodePropertyList_forKey(&self, list: &AnyObject, key: &NSString) {
        if Plain::of(list)
            .and_then(|leaf| leaf.with_value(|value| self.put(key, value)))
            .is_none()
        {
            self.encodeObject_forKey(Some(list), key);
        }
    }

    fn encodeObject(&self, object: Option<&AnyObject>) {
        self.put_unkeyed(self.uid(object));
    }

    fn encodeConditionalObject(&self, object: Option<&AnyObject>) {
        self.put_unkeyed(self.conditional_uid(object));
    }

    fn encodeDataObject(&self, data: &NSData) {
        self.encodeObject(Some(data));
    }

    fn encodePropertyList(&self, list: &AnyObject) {
        self.encodeObject(Some(list));
    }

    fn encodeBytes_length(&self, bytes: &[u8]) {
        self.put_unkeyed(Value::Data(bytes));
    }

    unsafe fn encodeValueOfObjCType_at(&self, r#type: &CStr, value: *const c_void) {
        // SAFETY: the caller's promise.
        unsafe { encode_unkeyed(self, &CType::of(r#type.to_bytes()), value) };
    }
}

impl NSKeyedArchiver {
    fn output(&self) -> Retained<NSMutableData> {
        let output = self
            .ivars()
            .output
            .get()
            .unwrap_or_else(|| NSMutableData::of(&[]));
        self.ivars().output.set(Some(output.clone()));
        output
    }

    fn data_of_root(&self, root: Option<&AnyObject>) -> Retained<NSData> {
        autoreleasepool(|| self.encodeObject_forKey(root, &NSKeyedArchiveRootObjectKey));
        self.encodedData()
    }
}

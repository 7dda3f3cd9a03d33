//! NSUnarchiver, which reads a typed stream or GNUstep Base's. It belongs to one thread at a time, and its
//! state is never borrowed across a message.

use std::cell::RefCell;
use std::ffi::{CStr, c_void};

use objrun_formats::sequential::{self, Object, Reader};
use parking_lot::Mutex;

use super::c_types::{CType, Named, Shape, lend_bytes, write_object};
use super::decoded_objects::DecodedObjects;
use super::gnustep_classes;
use super::substitution::class_named;
use crate::prelude::*;

#[class(NSCoder)]
pub struct NSUnarchiver {
    reader: RefCell<Option<Box<dyn Reader>>>,
    decoded: DecodedObjects,
    class_names: ClassNames,
}

/// From a name in the archive to a real one.
type ClassNames = Mutex<Vec<[String; 2]>>;

static CLASS_NAMES: ClassNames = Mutex::new(Vec::new());

fn add_name(names: &ClassNames, archived: &NSString, real: &NSString) {
    let pair = [archived, real].map(|name| name.text().into_owned());
    let mut names = names.lock();
    names.retain(|known| known[0] != pair[0]);
    names.push(pair);
}

fn real_name(names: &ClassNames, archived: &str) -> Option<String> {
    Some(names.lock().iter().find(|known| known[0] == archived)?[1].clone())
}

fn inconsistent(reason: impl std::fmt::Display) -> ! {
    raise!(NSInconsistentArchiveException, "*** {reason}")
}

#[methods]
impl NSUnarchiver {
    pub fn unarchiveObjectWithData(class: Class, data: Option<&NSData>) -> Option<Id> {
        class
            .alloc::<Self>()
            .initForReadingWithData(data?)?
            .decodeObject()
    }

    fn unarchiveObjectWithFile(class: Class, path: &NSString) -> Option<Id> {
        Self::unarchiveObjectWithData(
            class,
            Some(&NSData::from_vec(read_file(&path.to_path()).ok()?)),
        )
    }

    pub fn initForReadingWithData(&self, data: &NSData) -> Option<Retained<Self>> {
        self.ivars()
            .reader
            .replace(Some(sequential::open(data.as_bytes().into()).ok()?));
        Some(self.retained())
    }

    fn isAtEnd(&self) -> bool {
        self.read(|reader| Ok(reader.is_at_end()))
    }

    fn _mostValues(&self) -> usize {
        self.read(|reader| Ok(reader.remaining()))
    }

    fn systemVersion(&self) -> u32 {
        self.read(|reader| Ok(reader.system_version()))
    }

    fn versionForClassName(&self, name: &NSString) -> isize {
        let version = name.with_text(|name| self.read(|reader| Ok(reader.version_of(name))));
        version.map_or(NOT_FOUND as isize, |version| version as isize)
    }

    #[selector("decodeClassName:asClassName:")]
    fn add_name_for_all(archived: &NSString, real: &NSString) {
        add_name(&CLASS_NAMES, archived, real);
    }

    #[selector("classNameDecodedForArchiveClassName:")]
    fn name_for_all(archived: &NSString) -> Retained<NSString> {
        real_name(&CLASS_NAMES, &archived.text())
            .map_or_else(|| archived.retained(), |name| NSString::of(&name))
    }

    fn decodeClassName_asClassName(&self, archived: &NSString, real: &NSString) {
        add_name(&self.ivars().class_names, archived, real);
    }

    fn classNameDecodedForArchiveClassName(&self, archived: &NSString) -> Retained<NSString> {
        real_name(&self.ivars().class_names, &archived.text())
            .map_or_else(|| archived.retained(), |name| NSString::of(&name))
    }

    fn replaceObject_withObject(&self, old: &AnyObject, new: Option<&AnyObject>) {
        let decoded = &self.ivars().decoded;
        decoded
            .position_of(old)
            .map(|number| decoded.set(number, new.map(AnyObject::to_id)));
    }

    fn failWithError(&self, error: &NSError) {
        inconsistent(reason_of(error))
    }

    unsafe fn decodeValueOfObjCType_at(&self, r#type: &CStr, place: *mut c_void) {
        let r#type = CType::of(r#type.to_bytes());
        self.read(|reader| reader.begin_value(r#type.text));
        // SAFETY: the caller's promise.
        unsafe { self.value(&r#type, place) };
    }

    unsafe fn decodeValueOfObjCType_at_size(&self, r#type: &CStr, place: *mut c_void, size: usize) {
        CType::of(r#type.to_bytes()).check_size(size);
        // SAFETY: the caller's promise.
        unsafe { self.decodeValueOfObjCType_at(r#type, place) };
    }

    fn decodeBytesWithReturnedLength(&self, length: Out<usize>) -> *mut c_void {
        lend_bytes(self.read(|reader| reader.counted_bytes()), length)
    }

    fn decodeDataObject(&self) -> Retained<NSData> {
        let count = self.decode_value::<u32>() as usize;
        if self.is_gnusteps() {
            if count == 0 {
                return NSData::of(&[]);
            }
            self.decode_value::<u8>();
        }
        NSData::from_vec(self.decode_array(c"c", count))
    }

    #[calls_super]
    fn decodePropertyList(&self) -> Option<Id> {
        if !self.is_gnusteps() {
            return self.super_decodePropertyList();
        }
        let data = self.decodeObject()?;
        let list = read_property_list(
            data.as_kind::<NSData>()?.as_bytes(),
            NSPropertyListMutabilityOptions::IMMUTABLE,
        );
        Some(
            list.unwrap_or_else(|error| inconsistent(reason_of(&error)))
                .0,
        )
    }

    /// Base wrote doubles, where Apple writes floats.
    #[calls_super]
    fn decodePoint(&self) -> NSPoint {
        match self.is_gnusteps() {
            true => self.decode_value(),
            false => self.super_decodePoint(),
        }
    }

    #[calls_super]
    fn decodeSize(&self) -> NSSize {
        match self.is_gnusteps() {
            true => self.decode_value(),
            false => self.super_decodeSize(),
        }
    }
}

impl NSUnarchiver {
    fn read<T>(&self, body: impl FnOnce(&mut dyn Reader) -> sequential::Result<T>) -> T {
        let result = match &mut *self.ivars().reader.borrow_mut() {
            Some(reader) => body(&mut **reader),
            None => Err("the unarchiver has no data".into()),
        };
        result.unwrap_or_else(|reason| inconsistent(reason))
    }

    fn is_gnusteps(&self) -> bool {
        self.read(|reader| Ok(reader.is_gnusteps()))
    }

    /// # Safety
    /// There is room for a value of that type.
    unsafe fn value(&self, r#type: &CType, place: *mut c_void) {
        // SAFETY: the caller's promise.
        unsafe {
            match r#type.shape() {
                Shape::Number => {
                    let number = match self.read(|reader| reader.number(r#type.text[0])) {
                        sequential::Number::Integer(value) => Number::Signed(value),
                        sequential::Number::Real(value) => Number::Double(value),
                    };
                    number.write(r#type.text, place);
                }
                Shape::Object => write_object(self.graph(), place),
                Shape::Named(Named::Class) => {
                    let class = self
                        .read(|reader| reader.class())
                        .map(|name| self.class_for(&name));
                    place.cast::<Option<Class>>().write_unaligned(class);
                }
                Shape::Named(Named::Selector) => {
                    Named::Selector.write(self.read(|reader| reader.selector()).as_deref(), place)
                }
                Shape::Named(Named::CString) => {
                    Named::CString.write(self.read(|reader| reader.c_string()).as_deref(), place)
                }
                Shape::Array(count, element) => {
                    self.read(|reader| reader.begin_array(count, element.text));
                    (0..count).for_each(|index| {
                        self.value(&element, place.byte_add(index * element.size()))
                    });
                }
                Shape::Structure(members) => members
                    .iter()
                    .for_each(|(offset, member)| self.value(member, place.byte_add(*offset))),
            }
        }
    }

    fn class_for(&self, archived: &str) -> Class {
        let name = real_name(&self.ivars().class_names, archived)
            .or_else(|| real_name(&CLASS_NAMES, archived));
        let name = name.as_deref().unwrap_or(archived);
        (class_named(name).or_else(|| gnustep_classes::class_for(name))).unwrap_or_else(|| {
            inconsistent(format_args!("class error for '{name}': class not loaded"))
        })
    }

    fn graph(&self) -> Option<Id> {
        let decoded = &self.ivars().decoded;
        let (number, name) = match self.read(|reader| reader.object()) {
            Object::Nil => return None,
            Object::Class(name) => return Some(self.class_for(&name).to_id()),
            Object::Known(number) => {
                return decoded
                    .get(number)
                    .unwrap_or_else(|| inconsistent("a reference is to no object"));
            }
            Object::New(number, name) => (number, name),
        };
        let class = self.class_for(&name);
        let decoder =
            gnustep_classes::sequential_decoder(&name, class).filter(|_| self.is_gnusteps());
        let object = decoded.decode(self, number, class, |allocated| match decoder {
            Some(decode) => decode(self, class),
            None => allocated.initWithCoder(self),
        });
        self.read(|reader| reader.end_object());
        decoded.set(number, awaken_after_using_coder(object?, self))
    }
}

//! NSArchiver, which writes a typed stream. It belongs to one thread at a time, and its state is never
//! borrowed across a message.

use std::cell::{RefCell, RefMut};
use std::ffi::{CStr, c_void};

use hashbrown::HashMap;
use objrun_formats::sequential::{self, Writer};

use super::c_types::{CType, Named, Shape, next_address, read_object};
use super::substitution::{ClassSubstitution, current_version};
use crate::prelude::*;

#[class(NSCoder)]
pub struct NSArchiver {
    #[property(readonly)]
    archiverData: Property<Option<Retained<NSMutableData>>>,
    stream: RefCell<Stream>,
    /// What the first pass of `encodeRootObject:` met, if a conditional object made a second needed.
    unconditional: RefCell<HashMap<usize, (Id, usize)>>,
    replacements: RefCell<HashMap<usize, (Id, Option<Id>)>>,
    class_names: RefCell<HashMap<String, String>>,
    depth: Cell<usize>,
    is_within_root: Cell<bool>,
}

#[derive(Default, Clone)]
struct Stream {
    writer: Writer,
    /// By address, each object and its number.
    objects: HashMap<usize, (Id, usize)>,
    has_left_out_conditional: bool,
}

#[methods]
impl NSArchiver {
    pub fn archivedDataWithRootObject(class: Class, root: Option<&AnyObject>) -> Retained<NSData> {
        let data = NSMutableData::of(&[]);
        class
            .alloc::<Self>()
            .initForWritingWithMutableData(&data)
            .encodeRootObject(root);
        data.cast()
    }

    fn archiveRootObject_toFile(class: Class, root: Option<&AnyObject>, path: &NSString) -> bool {
        write_file(
            &path.to_path(),
            Self::archivedDataWithRootObject(class, root).as_bytes(),
            true,
        )
        .is_ok()
    }

    fn init(&self) -> Retained<Self> {
        self.initForWritingWithMutableData(&NSMutableData::of(&[]))
    }

    pub fn initForWritingWithMutableData(&self, data: &NSMutableData) -> Retained<Self> {
        self.ivars().archiverData.set(Some(data.retained()));
        self.flush();
        self.retained()
    }

    /// Whether a conditional object is written depends on what follows it, so then the graph is walked twice.
    fn encodeRootObject(&self, root: Option<&AnyObject>) {
        let this = self.ivars();
        if this.is_within_root.replace(true) {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSArchiver encodeRootObject:]: already done"
            );
        }
        let start = self.stream().clone();
        self.encodeObject(root);
        if self.stream().has_left_out_conditional {
            this.unconditional
                .replace(this.stream.replace(start).objects);
            self.encodeObject(root);
        }
        this.is_within_root.set(false);
        self.flush();
    }

    fn encodeConditionalObject(&self, object: Option<&AnyObject>) {
        if !self.ivars().is_within_root.get() {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSArchiver encodeConditionalObject:]: encodeRootObject: has not been previously called"
            );
        }
        let address = object
            .and_then(|object| self.replacement(object))
            .map(|object| object.address());
        let is_encoded = address.is_none_or(|address| {
            self.stream().objects.contains_key(&address)
                || self.ivars().unconditional.borrow().contains_key(&address)
        });
        self.stream().has_left_out_conditional |= !is_encoded;
        self.encodeObject(object.filter(|_| is_encoded));
    }

    unsafe fn encodeValueOfObjCType_at(&self, r#type: &CStr, place: *const c_void) {
        let r#type = CType::of(r#type.to_bytes());
        self.writer().shared_string(r#type.text);
        // SAFETY: the caller's promise.
        unsafe { self.value(&r#type, place) };
        self.flush();
    }

    fn encodeValuesOfObjCTypes(&self, types: &CStr, places: Variadic) {
        self.writer().shared_string(types.to_bytes());
        for r#type in CType::split(types) {
            // SAFETY: the caller passes the address of a value of each type.
            unsafe { self.value(&CType::of(r#type.to_bytes()), next_address(places)) };
        }
        self.flush();
    }

    fn encodeBytes_length(&self, bytes: &[u8]) {
        self.writer().shared_string(b"+");
        self.writer().counted_bytes(bytes);
        self.flush();
    }

    fn encodeDataObject(&self, data: &NSData) {
        let bytes = data.as_bytes();
        self.encode_count(bytes.len());
        // SAFETY: there are that many.
        unsafe { self.encodeArrayOfObjCType_count_at(c"c", bytes.len(), bytes.as_ptr().cast()) };
    }

    fn versionForClassName(&self, name: &NSString) -> isize {
        current_version(name)
    }

    fn encodeClassName_intoClassName(&self, real: &NSString, archived: &NSString) {
        let (real, archived) = (real.text().into(), archived.text().into());
        self.ivars().class_names.borrow_mut().insert(real, archived);
    }

    fn classNameEncodedForTrueClassName(&self, real: &NSString) -> Retained<NSString> {
        NSString::of(&self.archived_name(real.text().into()))
    }

    pub fn replaceObject_withObject(&self, old: &AnyObject, new: Option<&AnyObject>) {
        let entry = (old.to_id(), new.map(AnyObject::to_id));
        let earlier = self
            .ivars()
            .replacements
            .borrow_mut()
            .insert(old.address(), entry);
        drop(earlier);
    }
}

impl NSArchiver {
    fn stream(&self) -> RefMut<'_, Stream> {
        self.ivars().stream.borrow_mut()
    }

    fn writer(&self) -> RefMut<'_, Writer> {
        RefMut::map(self.stream(), |stream| &mut stream.writer)
    }

    fn flush(&self) {
        let this = self.ivars();
        if this.depth.get() == 0
            && !this.is_within_root.get()
            && let Some(data) = this.archiverData.get()
        {
            let bytes = self.writer().take_output();
            data.appendBytes_length(&bytes);
        }
    }

    fn archived_name(&self, real: String) -> String {
        self.ivars()
            .class_names
            .borrow()
            .get(&real)
            .cloned()
            .unwrap_or(real)
    }

    /// # Safety
    /// A value of that type is there.
    unsafe fn value(&self, r#type: &CType, place: *const c_void) {
        // SAFETY: the caller's promise.
        unsafe {
            match r#type.shape() {
                Shape::Number => {
                    let number = Number::read(r#type.text, place).unwrap_or(Number::Signed(0));
                    let number = (number.integer())
                        .map_or(sequential::Number::Real(number.to_f64()), |value| {
                            sequential::Number::Integer(value as i64)
                        });
                    self.writer().number(r#type.text[0], number);
                }
                Shape::Object => self.graph(read_object(place)),
                Shape::Named(Named::Class) => {
                    self.lineage(place.cast::<Option<Class>>().read_unaligned())
                }
                Shape::Named(named) => match named.read(place).map(CStr::to_bytes) {
                    Some(name) if named == Named::Selector => self.writer().shared_string(name),
                    Some(text) => self.writer().c_string(text),
                    None => self.writer().nil(),
                },
                Shape::Array(count, element) => (0..count)
                    .for_each(|index| self.value(&element, place.byte_add(index * element.size()))),
                Shape::Structure(members) => members
                    .iter()
                    .for_each(|(offset, member)| self.value(member, place.byte_add(*offset))),
            }
        }
    }

    fn lineage(&self, class: Option<Class>) {
        // A Mac takes a string for UTF-8 only from version 1 on.
        let version =
            |class: Class| match [NSString::CLASS, NSMutableString::CLASS].contains(&class) {
                true => 1,
                false => class.version() as u32,
            };
        let describe = |class: Class| (self.archived_name(class.to_string()), version(class));
        let lineage = class
            .into_iter()
            .flat_map(Class::lineage)
            .map(describe)
            .collect();
        self.writer().class(lineage);
    }

    fn replacement(&self, object: &AnyObject) -> Option<Id> {
        if let Some((_, known)) = self.ivars().replacements.borrow().get(&object.address()) {
            return known.clone();
        }
        let replacement = object.replacementObjectForArchiver(self);
        self.replaceObject_withObject(object, replacement.as_deref());
        replacement
    }

    fn graph(&self, object: Option<&AnyObject>) {
        let Some(object) = object.and_then(|object| self.replacement(object)) else {
            return self.writer().nil();
        };
        let known = self
            .stream()
            .objects
            .get(&object.address())
            .map(|entry| entry.1);
        if let Some(number) = known {
            return self.writer().reference(number);
        }
        let number = self.writer().begin_object();
        self.stream()
            .objects
            .insert(object.address(), (object.clone(), number));
        self.lineage(Some(
            object.classForArchiver().unwrap_or_else(|| object.class()),
        ));
        let depth = &self.ivars().depth;
        depth.set(depth.get() + 1);
        with_stack_room(depth.get(), || object.encodeWithCoder(self));
        depth.set(depth.get() - 1);
        self.writer().end_object();
    }
}

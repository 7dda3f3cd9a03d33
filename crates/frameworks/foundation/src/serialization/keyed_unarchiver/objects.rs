//! From a reference to its object: finding the class, checking that it is allowed, and initializing it.

use objrun_formats::plist::{Index, Value};

use super::{NSKeyedUnarchiverDelegate, Pushed};
use crate::prelude::*;
use crate::serialization::gnustep_classes;
use crate::serialization::keyed_archiver::NULL;
use crate::serialization::property_list::ObjectMaker;
use crate::serialization::substitution::{ClassSubstitution, class_named, insecurity_of};

impl NSKeyedUnarchiver {
    pub(super) fn object_of_classes(
        &self,
        classes: impl FnOnce() -> Vec<Class>,
        key: &NSString,
    ) -> Option<Id> {
        if !self.ivars().is_secure.get() {
            return self.decodeObjectForKey(key);
        }
        let _allowed = Pushed::new(&self.ivars().allowed, classes());
        self.object_at(self.find(key)?, key, true)
    }

    /// `is_named` says that the allowed classes were given for this very key, and not for what holds it.
    pub(super) fn object_at(&self, reference: Index, key: &NSString, is_named: bool) -> Option<Id> {
        let archive = self.archive();
        let uid = match archive.document.get(reference) {
            _ if self.has_failed() => return None,
            Value::Uid(uid) => uid,
            // Strings and data keep their contents so.
            value @ (Value::Text(_) | Value::Units(_) | Value::Data(_)) => {
                return self.permitted(ObjectMaker::leaf(value)?, key, is_named);
            }
            _ => return None,
        };
        if let Some(known) = self.ivars().decoded.get(uid as usize) {
            return self.permitted(known?, key, is_named);
        }
        let target = archive.object(uid).or_else(|| self.corrupt(key))?;
        let object = match archive.document.get(target) {
            Value::Text(NULL) => return None,
            Value::Dictionary(_) => self.instance(uid, target, key)?,
            Value::Uid(_) => return self.corrupt(key),
            value => self.permitted(
                ObjectMaker::leaf(value).or_else(|| self.corrupt(key))?,
                key,
                is_named,
            )?,
        };
        self.ivars()
            .decoded
            .set(uid as usize, self.ask_delegate(object))
    }

    fn corrupt<T>(&self, key: &NSString) -> Option<T> {
        self.fail(self.complaint(
            "decodeObjectForKey:",
            format_args!("the archive is corrupt at key ({})", key.text()),
        ))
    }

    fn instance(&self, uid: u32, record: Index, key: &NSString) -> Option<Id> {
        let (this, archive) = (self.ivars(), self.archive());
        let _frame = Pushed::new(&this.frames, archive.frame(record));
        let Some(Value::Uid(entry)) = self
            .find_exactly("$class")
            .map(|index| archive.document.get(index))
        else {
            return self.corrupt(key);
        };
        let class = self.class_at(entry, key)?;
        if this.is_secure.get() {
            self.permit(class, key)?;
            if let Some(reason) = insecurity_of(class) {
                return self.fail(reason);
            }
        }
        let initialize = |allocated: &AnyObject| match self.gnustep_decoder(class) {
            Some(decode) => self.allowing(&gnustep_classes::parts(), || decode(self, class)),
            None => allocated.initWithCoder(self),
        };
        let object = this.decoded.decode(self, uid as usize, class, initialize)?;
        let awake = awaken_after_using_coder(object.clone(), self);
        self.announce_replacement(&object, awake.as_deref());
        this.decoded
            .set(uid as usize, awake)
            .filter(|_| !self.has_failed())
    }

    fn allowing<R>(&self, more: &[Class], body: impl FnOnce() -> R) -> R {
        let allowed = &self.ivars().allowed;
        let classes = [allowed.borrow().last().map_or(&[][..], Vec::as_slice), more].concat();
        let _allowed = Pushed::new(allowed, classes);
        body()
    }

    fn gnustep_decoder(&self, class: Class) -> Option<gnustep_classes::Decoder> {
        let document = &self.archive().document;
        gnustep_classes::keyed_decoder(class, |key| Some(document.get(self.find_exactly(key)?)))
    }

    fn ask_delegate(&self, object: Id) -> Option<Id> {
        let selector = sel!(c"unarchiver:didDecodeObject:");
        let Some(delegate) = self
            .ivars()
            .delegate
            .get()
            .filter(|delegate| delegate.respondsToSelector(selector))
        else {
            return Some(object);
        };
        // SAFETY: this is the method's type. It takes over its argument, and the caller owns its result.
        let chosen = unsafe {
            let chosen: Option<&AnyObject> = delegate.send(selector, (self, object.clone().leak()));
            chosen.map(|chosen| Id::from_raw(objrun_interface::expansion::RawId::of(chosen)))
        };
        self.announce_replacement(&object, chosen.as_deref());
        chosen
    }

    fn announce_replacement(&self, old: &AnyObject, new: Option<&AnyObject>) {
        if !new.is_some_and(|new| new.is(old))
            && let Some(delegate) = self.ivars().delegate.get()
        {
            delegate.unarchiver_willReplaceObject_withObject(self, old, new);
        }
    }

    /// As on a Mac, strings, numbers and data need not be listed with what holds them.
    fn permitted(&self, object: Id, key: &NSString, is_named: bool) -> Option<Id> {
        if self.ivars().is_secure.get() {
            let class = object.classForCoder();
            if is_named || ![NSString::CLASS, NSNumber::CLASS, NSData::CLASS].contains(&class) {
                self.permit(class, key)?;
            }
        }
        Some(object)
    }

    fn permit(&self, class: Class, key: &NSString) -> Option<()> {
        let allowed = self.ivars().allowed.borrow();
        let classes = allowed.last().map_or(&[][..], Vec::as_slice);
        if class.lineage().any(|ancestor| classes.contains(&ancestor)) {
            return Some(());
        }
        let names: Vec<_> = classes
            .iter()
            .map(|class| format!("\n    {class}"))
            .collect();
        drop(allowed);
        self.fail(format_args!(
            "value for key '{}' was of unexpected class '{class}'. Allowed classes are '{{({}\n)}}'.",
            key.text(),
            names.join(",")
        ))
    }

    fn class_at(&self, uid: u32, key: &NSString) -> Option<Class> {
        if let Some(&class) = self.ivars().found_classes.borrow().get(&uid) {
            return Some(class);
        }
        let archive = self.archive();
        let entry = archive.object(uid).or_else(|| self.corrupt(key))?;
        let name = archive
            .document
            .look_up(entry, "$classname")
            .and_then(|name| archive.document.text(name));
        let name = name.or_else(|| self.corrupt(key))?;
        let ask_delegate = || {
            let lineage = NSArray::of(
                archive
                    .names(entry, "$classes")
                    .map(|name| NSString::of(name).cast()),
            );
            let delegate = self.ivars().delegate.get()?;
            delegate.unarchiver_cannotDecodeObjectOfClassName_originalClasses(
                self,
                &NSString::of(name),
                &lineage,
            )?
        };
        let mut names = [name]
            .into_iter()
            .chain(archive.names(entry, "$classhints"));
        let found = names
            .find_map(|name| self.class_for_name(name))
            .or_else(ask_delegate);
        let Some(class) = found.and_then(|class| class.classForKeyedUnarchiver()) else {
            return self.fail(self.complaint(
                "decodeObjectForKey:",
                format_args!(
                    "cannot decode object of class ({name}) for key ({}) because no class named \"{name}\" was found; \
                     the class needs to be defined in source code or linked in from a library (ensure the class is part \
                     of the correct target). If the class was renamed, use setClassName:forClass: to add a class \
                     translation mapping to NSKeyedUnarchiver",
                    key.text()
                ),
            ));
        };
        self.ivars().found_classes.borrow_mut().insert(uid, class);
        Some(class)
    }

    fn class_for_name(&self, name: &str) -> Option<Class> {
        let string = NSString::of(name);
        (self
            .classForClassName(&string)
            .or_else(|| Self::class_for_all(&string)))
        .or_else(|| class_named(name))
        .or_else(|| gnustep_classes::class_for(name))
    }
}

//! NSNotification, a class cluster whose primitives are `name`, `object` and `userInfo`.

use std::sync::OnceLock;

use crate::prelude::*;

#[class(NSObject, NSCopying, NSCoding)]
pub struct NSNotification;

struct Contents {
    name: Retained<NSString>,
    object: Option<Id>,
    user_info: Option<Retained<NSDictionary>>,
}

impl Contents {
    fn new(name: &NSString, object: Option<&AnyObject>, user_info: Option<&NSDictionary>) -> Self {
        Self {
            name: name.copy().cast(),
            object: object.map(AnyObject::to_id),
            user_info: user_info.map(NSDictionary::retained),
        }
    }
}

#[class(NSNotification, name = "NSConcreteNotification")]
struct ConcreteNotification {
    contents: OnceLock<Contents>,
}

impl NSNotification {
    pub fn of(
        name: &NSString,
        object: Option<&AnyObject>,
        user_info: Option<&NSDictionary>,
    ) -> Retained<Self> {
        let contents = Contents::new(name, object, user_info).into();
        ConcreteNotification::with(ConcreteNotificationIvars { contents }).cast()
    }
}

#[methods]
impl NSNotification {
    pub fn name(&self) -> Option<Retained<NSString>>;
    pub fn object(&self) -> Option<Id>;
    pub fn userInfo(&self) -> Option<Retained<NSDictionary>>;
    pub fn initWithName_object_userInfo(
        &self,
        name: &NSString,
        object: Option<&AnyObject>,
        user_info: Option<&NSDictionary>,
    ) -> Retained<Self>;

    fn allocWithZone(class: Class, _: Zone) -> Id {
        if class == Self::CLASS {
            ConcreteNotification::CLASS
        } else {
            class
        }
        .create_instance()
    }

    pub fn notificationWithName_object(
        class: Class,
        name: &NSString,
        object: Option<&AnyObject>,
    ) -> Retained<Self> {
        Self::notificationWithName_object_userInfo(class, name, object, None)
    }

    pub fn notificationWithName_object_userInfo(
        class: Class,
        name: &NSString,
        object: Option<&AnyObject>,
        user_info: Option<&NSDictionary>,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithName_object_userInfo(name, object, user_info)
    }

    fn copyWithZone(&self, _: Zone) -> Id {
        self.to_id()
    }

    fn hash(&self) -> usize {
        self.name().map_or(0, |name| name.as_any().hash())
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        let address = |object: Option<Id>| object.map(|object| object.address());
        other
            .and_then(AnyObject::as_kind::<Self>)
            .is_some_and(|other| {
                are_equal_or_nil(self.name(), other.name())
                    && address(self.object()) == address(other.object())
                    && are_equal_or_nil(self.userInfo(), other.userInfo())
            })
    }

    fn description(&self) -> Retained<NSString> {
        let name = self.name().map_or("(null)".into(), |name| name.to_string());
        let object = self.object().map(|object| format!("; object = {object}"));
        let user_info = self.userInfo().map(|info| format!("; userInfo = {info}"));
        let (object, user_info) = (object.unwrap_or_default(), user_info.unwrap_or_default());
        string!(
            "{} {self:p} {{name = {name}{object}{user_info}}}",
            self.class()
        )
    }

    fn classForCoder(&self) -> Class {
        Self::CLASS
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        let parts = [
            self.name().map(Retained::cast),
            self.object(),
            self.userInfo().map(Retained::cast),
        ];
        for (part, key) in parts.iter().zip(coding_keys()) {
            match coder.allowsKeyedCoding() {
                true => coder.encodeObject_forKey(part.as_deref(), key),
                false => coder.encodeObject(part.as_deref()),
            }
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let [name, object, user_info] = coding_keys().map(|key| match coder.allowsKeyedCoding() {
            true => coder.decodeObjectForKey(key),
            false => coder.decodeObject(),
        });
        let user_info = user_info.as_deref().and_then(AnyObject::as_kind);
        Some(self.initWithName_object_userInfo(name?.as_kind()?, object.as_deref(), user_info))
    }
}

fn coding_keys() -> [&'static NSString; 3] {
    [ns!("NS.name"), ns!("NS.object"), ns!("NS.userinfo")]
}

#[methods]
impl ConcreteNotification {
    fn init(&self) -> Retained<Self> {
        raise!(
            NSInvalidArgumentException,
            "*** -[NSConcreteNotification init]: should never be used"
        )
    }

    fn initWithName_object_userInfo(
        &self,
        name: &NSString,
        object: Option<&AnyObject>,
        user_info: Option<&NSDictionary>,
    ) -> Retained<Self> {
        _ = self
            .ivars()
            .contents
            .set(Contents::new(name, object, user_info));
        self.retained()
    }

    fn name(&self) -> Option<&NSString> {
        Some(&self.ivars().contents.get()?.name)
    }

    fn object(&self) -> Option<&AnyObject> {
        self.ivars().contents.get()?.object.as_deref()
    }

    fn userInfo(&self) -> Option<&NSDictionary> {
        self.ivars().contents.get()?.user_info.as_deref()
    }
}

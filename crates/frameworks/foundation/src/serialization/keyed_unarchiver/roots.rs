//! The class methods that decode an archive's root object in one step.

use crate::prelude::*;

#[methods]
impl NSKeyedUnarchiver {
    pub fn unarchivedObjectOfClass_fromData_error(
        class: Class,
        of: Option<Class>,
        data: Option<&NSData>,
    ) -> Result<Id> {
        Self::root(class, data, true, |coder, key| {
            coder.decodeObjectOfClass_forKey(of, key)
        })
    }

    pub fn unarchivedObjectOfClasses_fromData_error(
        class: Class,
        of: Option<&NSSet>,
        data: Option<&NSData>,
    ) -> Result<Id> {
        Self::root(class, data, true, |coder, key| {
            coder.decodeObjectOfClasses_forKey(of, key)
        })
    }

    fn unarchivedArrayOfObjectsOfClass_fromData_error(
        class: Class,
        of: Class,
        data: Option<&NSData>,
    ) -> Result<Retained<NSArray>> {
        Self::root(class, data, true, |coder, key| {
            coder.decodeArrayOfObjectsOfClass_forKey(of, key)
        })
    }

    fn unarchivedArrayOfObjectsOfClasses_fromData_error(
        class: Class,
        of: &NSSet,
        data: Option<&NSData>,
    ) -> Result<Retained<NSArray>> {
        Self::root(class, data, true, |coder, key| {
            coder.decodeArrayOfObjectsOfClasses_forKey(of, key)
        })
    }

    fn unarchivedDictionaryWithKeysOfClass_objectsOfClass_fromData_error(
        class: Class,
        keys: Class,
        objects: Class,
        data: Option<&NSData>,
    ) -> Result<Retained<NSDictionary>> {
        Self::root(class, data, true, |coder, key| {
            coder.decodeDictionaryWithKeysOfClass_objectsOfClass_forKey(keys, objects, key)
        })
    }

    fn unarchivedDictionaryWithKeysOfClasses_objectsOfClasses_fromData_error(
        class: Class,
        keys: &NSSet,
        objects: &NSSet,
        data: Option<&NSData>,
    ) -> Result<Retained<NSDictionary>> {
        Self::root(class, data, true, |coder, key| {
            coder.decodeDictionaryWithKeysOfClasses_objectsOfClasses_forKey(keys, objects, key)
        })
    }

    fn unarchiveTopLevelObjectWithData_error(class: Class, data: Option<&NSData>) -> Result<Id> {
        Self::root(class, data, false, NSCoder::decodeObjectForKey)
    }

    /// What is no archive gives nil. A fault within an archive raises.
    pub fn unarchiveObjectWithData(class: Class, data: Option<&NSData>) -> Option<Id> {
        let unarchiver = class.alloc::<Self>();
        unarchiver.open(data?).ok()?;
        let root = autoreleasepool(|| unarchiver.decodeObjectForKey(&NSKeyedArchiveRootObjectKey));
        unarchiver.finishDecoding();
        root
    }

    fn unarchiveObjectWithFile(class: Class, path: Option<&NSString>) -> Option<Id> {
        Self::unarchiveObjectWithData(
            class,
            Some(&NSData::from_vec(read_file(&path?.to_path()).ok()?)),
        )
    }
}

impl NSKeyedUnarchiver {
    fn root<T>(
        class: Class,
        data: Option<&NSData>,
        is_secure: bool,
        decode: impl FnOnce(&NSCoder, &NSString) -> Option<T>,
    ) -> Result<T> {
        let unarchiver = class.alloc::<Self>().initForReadingFromData_error(data)?;
        unarchiver.setRequiresSecureCoding(is_secure);
        let key = &*NSKeyedArchiveRootObjectKey;
        let root = autoreleasepool(|| unarchiver.top_level(key, || decode(&unarchiver, key)));
        unarchiver.finishDecoding();
        root
    }
}

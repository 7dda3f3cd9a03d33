//! NSURL's resource values. Each is read when it is asked for, so none is ever stale.

mod bookmarks;
mod keys;
mod values;

use std::collections::BTreeMap;
use std::path::Path;

pub use keys::*;
use parking_lot::Mutex;
use values::Resource;
pub(super) use values::{is_hidden, is_package};

use super::file_errors::{file_error_with, path_to};
use crate::prelude::*;

/// What a program has attached to one URL object.
pub(crate) type TemporaryResourceValues = Mutex<BTreeMap<String, Id>>;

impl NSURL {
    fn resource(&self) -> Result<Resource> {
        let path = path_to(FileAccess::Read, Some(self))?;
        Resource::at(&path).map_err(|error| {
            file_error_with(
                FileAccess::Read.cocoa_code(&error),
                &path,
                &error,
                &[(&NSURLErrorKey, self)],
            )
        })
    }

    /// A URL that is not a file's has only temporary values.
    fn resource_values(&self, keys: impl Iterator<Item = Id>) -> Result<Vec<(Id, Id)>> {
        let (mut resource, mut found) = (None, Vec::new());
        for key in keys {
            let name = key.as_any().cast::<NSString>().text().into_owned();
            let mut value = self.temporary_values().lock().get(&name).cloned();
            if value.is_none() && self.isFileURL() {
                if resource.is_none() {
                    resource = Some(self.resource()?);
                }
                value = resource.as_ref().and_then(|resource| resource.value(&name));
            }
            found.extend(value.map(|value| (key, value)));
        }
        Ok(found)
    }

    /// A new name is given last, since the URL leads nowhere after that.
    fn set_resource_values(
        &self,
        path: &Path,
        mut values: Vec<(Retained<NSString>, Option<Id>)>,
    ) -> Result<()> {
        values.sort_by_cached_key(|(key, _)| key.isEqual(Some(&NSURLNameKey)));
        for (index, (key, value)) in values.iter().enumerate() {
            let value = value
                .as_deref()
                .filter(|value| value.as_kind::<NSNull>().is_none());
            Resource::at(path)
                .and_then(|resource| resource.set(&key.text(), value))
                .map_err(|error| {
                    let unset = NSArray::of(values[index..].iter().map(|(key, _)| key.to_id()));
                    let info: [(&NSString, &AnyObject); 2] =
                        [(&NSURLErrorKey, self), (&NSURLKeysOfUnsetValuesKey, &unset)];
                    file_error_with(FileAccess::Write.cocoa_code(&error), path, &error, &info)
                })?;
        }
        Ok(())
    }
}

#[methods]
impl NSURL {
    pub fn checkResourceIsReachableAndReturnError(&self) -> Result<()> {
        self.resource().map(drop)
    }

    pub fn getResourceValue_forKey_error(
        &self,
        result: Out<Option<Id>>,
        key: &NSString,
    ) -> Result<()> {
        result.set(None);
        result.set(
            self.resource_values([key.to_id()].into_iter())?
                .pop()
                .map(|entry| entry.1),
        );
        Ok(())
    }

    pub fn resourceValuesForKeys_error(
        &self,
        keys: Option<&NSArray>,
    ) -> Result<Retained<NSDictionary>> {
        self.resource_values(keys.into_iter().flat_map(NSArray::iter))
            .map(NSDictionary::of)
    }

    pub fn setResourceValue_forKey_error(
        &self,
        value: Option<&AnyObject>,
        key: &NSString,
    ) -> Result<()> {
        let values = vec![(key.retained(), value.map(ObjectType::to_id))];
        self.to_path()
            .map_or(Ok(()), |path| self.set_resource_values(&path, values))
    }

    pub fn setResourceValues_error(&self, values: &NSDictionary) -> Result<()> {
        let values = values
            .iter()
            .map(|(key, value)| (key.cast(), Some(value)))
            .collect();
        self.to_path()
            .map_or(Ok(()), |path| self.set_resource_values(&path, values))
    }

    pub fn setTemporaryResourceValue_forKey(&self, value: Option<&AnyObject>, key: &NSString) {
        let name = key.text().into_owned();
        let old = match value {
            Some(value) => self.temporary_values().lock().insert(name, value.to_id()),
            None => self.temporary_values().lock().remove(&name),
        };
        drop(old);
    }

    pub fn removeCachedResourceValueForKey(&self, key: &NSString) {
        self.setTemporaryResourceValue_forKey(None, key);
    }

    pub fn removeAllCachedResourceValues(&self) {
        let old = std::mem::take(&mut *self.temporary_values().lock());
        drop(old);
    }

    fn checkPromisedItemIsReachableAndReturnError(&self) -> Result<()> {
        self.checkResourceIsReachableAndReturnError()
    }

    fn getPromisedItemResourceValue_forKey_error(
        &self,
        result: Out<Option<Id>>,
        key: &NSString,
    ) -> Result<()> {
        self.getResourceValue_forKey_error(result, key)
    }

    fn promisedItemResourceValuesForKeys_error(
        &self,
        keys: Option<&NSArray>,
    ) -> Result<Retained<NSDictionary>> {
        self.resourceValuesForKeys_error(keys)
    }
}

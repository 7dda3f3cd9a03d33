//! A progress's user info and descriptions.

use parking_lot::Mutex;

use crate::concurrency::changing;
use crate::prelude::*;

string_constants! {
    NSProgressEstimatedTimeRemainingKey,
    NSProgressThroughputKey,
    NSProgressKindFile,
    NSProgressFileOperationKindKey,
    NSProgressFileOperationKindDownloading,
    NSProgressFileOperationKindDecompressingAfterDownloading,
    NSProgressFileOperationKindReceiving,
    NSProgressFileOperationKindCopying,
    NSProgressFileOperationKindUploading,
    NSProgressFileOperationKindDuplicating,
    NSProgressFileURLKey,
    NSProgressFileTotalCountKey,
    NSProgressFileCompletedCountKey,
    NSProgressFileAnimationImageKey = "NSProgressFlyToImageKey",
    NSProgressFileAnimationImageOriginalRectKey,
    NSProgressFileIconKey,
}

#[derive(Default)]
pub(super) struct Details {
    /// It is replaced whole, so that a reader's copy never changes.
    user_info: Mutex<Option<Retained<NSDictionary>>>,
    description: Property<Option<Retained<NSString>>>,
    additional_description: Property<Option<Retained<NSString>>>,
}

impl Details {
    pub fn replace_user_info(&self, user_info: Option<&NSDictionary>) {
        let new = user_info.map(|user_info| user_info.copy().cast());
        let _old = std::mem::replace(&mut *self.user_info.lock(), new);
    }

    fn set(&self, key: &NSString, value: Option<&AnyObject>) {
        let address =
            |user_info: &Option<Retained<NSDictionary>>| user_info.as_ref().map(|it| it.address());
        loop {
            let old = self.user_info.lock().clone();
            let others = old
                .iter()
                .flat_map(|old| old.iter())
                .filter(|(other, _)| !key.as_any().isEqual(Some(other)));
            let new =
                NSDictionary::of(others.chain(value.map(|value| (key.copy(), value.to_id()))));
            let mut present = self.user_info.lock();
            if address(&present) == address(&old) {
                *present = Some(new);
                return;
            }
        }
    }
}

impl NSProgress {
    fn detail<T: ClassType>(&self, key: &NSString) -> Option<Retained<T>> {
        let user_info = self.ivars().details.user_info.lock().clone()?;
        Some(
            user_info
                .objectForKey(Some(key))?
                .as_kind::<T>()?
                .retained(),
        )
    }

    fn set_detail(&self, key: &NSString, value: Option<&impl ObjectType>) {
        self.setUserInfoObject_forKey(value.map(ObjectType::as_any), key);
    }
}

#[methods]
impl NSProgress {
    fn userInfo(&self) -> Retained<NSDictionary> {
        let user_info = self.ivars().details.user_info.lock().clone();
        user_info.unwrap_or_else(NSDictionary::new)
    }

    pub fn setUserInfoObject_forKey(&self, value: Option<&AnyObject>, key: &NSString) {
        let keys = [
            ns!("localizedDescription"),
            ns!("localizedAdditionalDescription"),
            ns!("userInfo"),
        ];
        changing(self, &keys, || self.ivars().details.set(key, value));
    }

    fn localizedDescription(&self) -> Retained<NSString> {
        (self.ivars().details.description.get()).unwrap_or_else(|| NSString::of(&self.summary()))
    }

    fn setLocalizedDescription(&self, text: Option<&NSString>) {
        self.ivars()
            .details
            .description
            .set(text.map(|text| text.copy().cast()));
    }

    fn localizedAdditionalDescription(&self) -> Retained<NSString> {
        (self.ivars().details.additional_description.get())
            .unwrap_or_else(|| NSString::of(&self.particulars()))
    }

    fn setLocalizedAdditionalDescription(&self, text: Option<&NSString>) {
        self.ivars()
            .details
            .additional_description
            .set(text.map(|text| text.copy().cast()));
    }

    pub fn estimatedTimeRemaining(&self) -> Option<Retained<NSNumber>> {
        self.detail(&NSProgressEstimatedTimeRemainingKey)
    }

    fn setEstimatedTimeRemaining(&self, value: Option<&NSNumber>) {
        self.set_detail(&NSProgressEstimatedTimeRemainingKey, value);
    }

    pub fn throughput(&self) -> Option<Retained<NSNumber>> {
        self.detail(&NSProgressThroughputKey)
    }

    fn setThroughput(&self, value: Option<&NSNumber>) {
        self.set_detail(&NSProgressThroughputKey, value);
    }

    pub fn fileOperationKind(&self) -> Option<Retained<NSString>> {
        self.detail(&NSProgressFileOperationKindKey)
    }

    fn setFileOperationKind(&self, value: Option<&NSString>) {
        self.set_detail(&NSProgressFileOperationKindKey, value);
    }

    pub fn fileURL(&self) -> Option<Retained<NSURL>> {
        self.detail(&NSProgressFileURLKey)
    }

    fn setFileURL(&self, value: Option<&NSURL>) {
        self.set_detail(&NSProgressFileURLKey, value);
    }

    pub fn fileTotalCount(&self) -> Option<Retained<NSNumber>> {
        self.detail(&NSProgressFileTotalCountKey)
    }

    fn setFileTotalCount(&self, value: Option<&NSNumber>) {
        self.set_detail(&NSProgressFileTotalCountKey, value);
    }

    pub fn fileCompletedCount(&self) -> Option<Retained<NSNumber>> {
        self.detail(&NSProgressFileCompletedCountKey)
    }

    fn setFileCompletedCount(&self, value: Option<&NSNumber>) {
        self.set_detail(&NSProgressFileCompletedCountKey, value);
    }
}

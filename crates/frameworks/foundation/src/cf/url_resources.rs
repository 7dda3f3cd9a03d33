//! The part of `CFURL.h` that is about resource values and bookmarks.

use crate::prelude::*;

string_constants! {
    kCFURLNameKey = "NSURLNameKey",
    kCFURLLocalizedNameKey = "NSURLLocalizedNameKey",
    kCFURLPathKey = "_NSURLPathKey",
    kCFURLCanonicalPathKey = "NSURLCanonicalPathKey",
    kCFURLParentDirectoryURLKey = "NSURLParentDirectoryURLKey",
    kCFURLIsRegularFileKey = "NSURLIsRegularFileKey",
    kCFURLIsDirectoryKey = "NSURLIsDirectoryKey",
    kCFURLIsSymbolicLinkKey = "NSURLIsSymbolicLinkKey",
    kCFURLIsVolumeKey = "NSURLIsVolumeKey",
    kCFURLIsPackageKey = "NSURLIsPackageKey",
    kCFURLIsApplicationKey = "NSURLIsApplicationKey",
    kCFURLIsAliasFileKey = "NSURLIsAliasFileKey",
    kCFURLIsHiddenKey = "NSURLIsHiddenKey",
    kCFURLHasHiddenExtensionKey = "NSURLHasHiddenExtensionKey",
    kCFURLIsSystemImmutableKey = "NSURLIsSystemImmutableKey",
    kCFURLIsUserImmutableKey = "NSURLIsUserImmutableKey",
    kCFURLIsReadableKey = "NSURLIsReadableKey",
    kCFURLIsWritableKey = "NSURLIsWritableKey",
    kCFURLIsExecutableKey = "NSURLIsExecutableKey",
    kCFURLIsExcludedFromBackupKey = "NSURLIsExcludedFromBackupKey",
    kCFURLIsSparseKey = "NSURLIsSparseKey",
    kCFURLIsUbiquitousItemKey = "NSURLIsUbiquitousItemKey",
    kCFURLMayHaveExtendedAttributesKey = "NSURLMayHaveExtendedAttributesKey",
    kCFURLCreationDateKey = "NSURLCreationDateKey",
    kCFURLContentAccessDateKey = "NSURLContentAccessDateKey",
    kCFURLContentModificationDateKey = "NSURLContentModificationDateKey",
    kCFURLAttributeModificationDateKey = "NSURLAttributeModificationDateKey",
    kCFURLLinkCountKey = "NSURLLinkCountKey",
    kCFURLLabelNumberKey = "NSURLLabelNumberKey",
    kCFURLTagNamesKey = "NSURLTagNamesKey",
    kCFURLFileResourceTypeKey = "NSURLFileResourceTypeKey",
    kCFURLFileResourceIdentifierKey = "NSURLFileResourceIdentifierKey",
    kCFURLFileIdentifierKey = "NSURLFileIdentifierKey",
    kCFURLGenerationIdentifierKey = "NSURLGenerationIdentifierKey",
    kCFURLPreferredIOBlockSizeKey = "NSURLPreferredIOBlockSizeKey",
    kCFURLFileSizeKey = "NSURLFileSizeKey",
    kCFURLFileAllocatedSizeKey = "NSURLFileAllocatedSizeKey",
    kCFURLTotalFileSizeKey = "NSURLTotalFileSizeKey",
    kCFURLTotalFileAllocatedSizeKey = "NSURLTotalFileAllocatedSizeKey",
    kCFURLDirectoryEntryCountKey = "NSURLDirectoryEntryCountKey",
    kCFURLVolumeURLKey = "NSURLVolumeURLKey",
    kCFURLVolumeIdentifierKey = "NSURLVolumeIdentifierKey",
    kCFURLVolumeNameKey = "NSURLVolumeNameKey",
    kCFURLVolumeLocalizedNameKey = "NSURLVolumeLocalizedNameKey",
    kCFURLVolumeTypeNameKey = "NSURLVolumeTypeNameKey",
    kCFURLVolumeLocalizedFormatDescriptionKey = "NSURLVolumeLocalizedFormatDescriptionKey",
    kCFURLVolumeMountFromLocationKey = "NSURLVolumeMountFromLocationKey",
    kCFURLVolumeTotalCapacityKey = "NSURLVolumeTotalCapacityKey",
    kCFURLVolumeAvailableCapacityKey = "NSURLVolumeAvailableCapacityKey",
    kCFURLVolumeAvailableCapacityForImportantUsageKey = "NSURLVolumeAvailableCapacityForImportantUsageKey",
    kCFURLVolumeAvailableCapacityForOpportunisticUsageKey = "NSURLVolumeAvailableCapacityForOpportunisticUsageKey",
    kCFURLVolumeResourceCountKey = "NSURLVolumeResourceCountKey",
    kCFURLVolumeIsBrowsableKey = "NSURLVolumeIsBrowsableKey",
    kCFURLVolumeIsLocalKey = "NSURLVolumeIsLocalKey",
    kCFURLVolumeIsReadOnlyKey = "NSURLVolumeIsReadOnlyKey",
    kCFURLVolumeIsRootFileSystemKey = "NSURLVolumeIsRootFileSystemKey",
    kCFURLVolumeSupportsCaseSensitiveNamesKey = "NSURLVolumeSupportsCaseSensitiveNamesKey",
    kCFURLVolumeSupportsCasePreservedNamesKey = "NSURLVolumeSupportsCasePreservedNamesKey",
    kCFURLVolumeSupportsSymbolicLinksKey = "NSURLVolumeSupportsSymbolicLinksKey",
    kCFURLVolumeSupportsHardLinksKey = "NSURLVolumeSupportsHardLinksKey",
    kCFURLVolumeSupportsAccessPermissionsKey = "NSURLVolumeSupportsAccessPermissionsKey",
    kCFURLVolumeSupportsRenamingKey = "NSURLVolumeSupportsRenamingKey",
    kCFURLKeysOfUnsetValuesKey = "NSURLKeysOfUnsetValuesKey",
    kCFURLFileResourceTypeNamedPipe = "NSURLFileResourceTypeNamedPipe",
    kCFURLFileResourceTypeCharacterSpecial = "NSURLFileResourceTypeCharacterSpecial",
    kCFURLFileResourceTypeDirectory = "NSURLFileResourceTypeDirectory",
    kCFURLFileResourceTypeBlockSpecial = "NSURLFileResourceTypeBlockSpecial",
    kCFURLFileResourceTypeRegular = "NSURLFileResourceTypeRegular",
    kCFURLFileResourceTypeSymbolicLink = "NSURLFileResourceTypeSymbolicLink",
    kCFURLFileResourceTypeSocket = "NSURLFileResourceTypeSocket",
    kCFURLFileResourceTypeUnknown = "NSURLFileResourceTypeUnknown",
    kCFURLApplicationIsScriptableKey = "NSURLApplicationIsScriptableKey",
    kCFURLTypeIdentifierKey = "NSURLTypeIdentifierKey",
    kCFURLLocalizedTypeDescriptionKey = "NSURLLocalizedTypeDescriptionKey",
    kCFURLLabelColorKey = "NSURLLabelColorKey",
    kCFURLLocalizedLabelKey = "NSURLLocalizedLabelKey",
    kCFURLEffectiveIconKey = "NSURLEffectiveIconKey",
    kCFURLCustomIconKey = "NSURLCustomIconKey",
    kCFURLFileSecurityKey = "NSURLFileSecurityKey",
    kCFURLIsMountTriggerKey = "NSURLIsMountTriggerKey",
    kCFURLDocumentIdentifierKey = "NSURLDocumentIdentifierKey",
    kCFURLAddedToDirectoryDateKey = "NSURLAddedToDirectoryDateKey",
    kCFURLQuarantinePropertiesKey = "NSURLQuarantinePropertiesKey",
    kCFURLFileContentIdentifierKey = "NSURLFileContentIdentifierKey",
    kCFURLMayShareFileContentKey = "NSURLMayShareFileContentKey",
    kCFURLIsPurgeableKey = "NSURLIsPurgeableKey",
    kCFURLFileProtectionKey = "NSURLFileProtectionKey",
    kCFURLFileProtectionNone = "NSURLFileProtectionNone",
    kCFURLFileProtectionComplete = "NSURLFileProtectionComplete",
    kCFURLFileProtectionCompleteUnlessOpen = "NSURLFileProtectionCompleteUnlessOpen",
    kCFURLFileProtectionCompleteUntilFirstUserAuthentication = "NSURLFileProtectionCompleteUntilFirstUserAuthentication",
    kCFURLFileProtectionCompleteWhenUserInactive = "NSURLFileProtectionCompleteWhenUserInactive",
    kCFURLVolumeSupportsPersistentIDsKey = "NSURLVolumeSupportsPersistentIDsKey",
    kCFURLVolumeSupportsJournalingKey = "NSURLVolumeSupportsJournalingKey",
    kCFURLVolumeIsJournalingKey = "NSURLVolumeIsJournalingKey",
    kCFURLVolumeSupportsSparseFilesKey = "NSURLVolumeSupportsSparseFilesKey",
    kCFURLVolumeSupportsZeroRunsKey = "NSURLVolumeSupportsZeroRunsKey",
    kCFURLVolumeSupportsRootDirectoryDatesKey = "NSURLVolumeSupportsRootDirectoryDatesKey",
    kCFURLVolumeSupportsVolumeSizesKey = "NSURLVolumeSupportsVolumeSizesKey",
    kCFURLVolumeSupportsAdvisoryFileLockingKey = "NSURLVolumeSupportsAdvisoryFileLockingKey",
    kCFURLVolumeSupportsExtendedSecurityKey = "NSURLVolumeSupportsExtendedSecurityKey",
    kCFURLVolumeMaximumFileSizeKey = "NSURLVolumeMaximumFileSizeKey",
    kCFURLVolumeIsEjectableKey = "NSURLVolumeIsEjectableKey",
    kCFURLVolumeIsRemovableKey = "NSURLVolumeIsRemovableKey",
    kCFURLVolumeIsInternalKey = "NSURLVolumeIsInternalKey",
    kCFURLVolumeIsAutomountedKey = "NSURLVolumeIsAutomountedKey",
    kCFURLVolumeCreationDateKey = "NSURLVolumeCreationDateKey",
    kCFURLVolumeURLForRemountingKey = "NSURLVolumeURLForRemountingKey",
    kCFURLVolumeUUIDStringKey = "NSURLVolumeUUIDStringKey",
    kCFURLVolumeIsEncryptedKey = "NSURLVolumeIsEncryptedKey",
    kCFURLVolumeSupportsCompressionKey = "NSURLVolumeSupportsCompressionKey",
    kCFURLVolumeSupportsFileCloningKey = "NSURLVolumeSupportsFileCloningKey",
    kCFURLVolumeSupportsSwapRenamingKey = "NSURLVolumeSupportsSwapRenamingKey",
    kCFURLVolumeSupportsExclusiveRenamingKey = "NSURLVolumeSupportsExclusiveRenamingKey",
    kCFURLVolumeSupportsImmutableFilesKey = "NSURLVolumeSupportsImmutableFilesKey",
    kCFURLVolumeSupportsFileProtectionKey = "NSURLVolumeSupportsFileProtectionKey",
    kCFURLVolumeSubtypeKey = "NSURLVolumeSubtypeKey",
    kCFURLUbiquitousItemHasUnresolvedConflictsKey = "NSURLUbiquitousItemHasUnresolvedConflictsKey",
    kCFURLUbiquitousItemIsDownloadedKey = "NSURLUbiquitousItemIsDownloadedKey",
    kCFURLUbiquitousItemIsDownloadingKey = "NSURLUbiquitousItemIsDownloadingKey",
    kCFURLUbiquitousItemIsUploadedKey = "NSURLUbiquitousItemIsUploadedKey",
    kCFURLUbiquitousItemIsUploadingKey = "NSURLUbiquitousItemIsUploadingKey",
    kCFURLUbiquitousItemPercentDownloadedKey = "NSURLUbiquitousItemPercentDownloadedKey",
    kCFURLUbiquitousItemPercentUploadedKey = "NSURLUbiquitousItemPercentUploadedKey",
    kCFURLUbiquitousItemDownloadingStatusKey = "NSURLUbiquitousItemDownloadingStatusKey",
    kCFURLUbiquitousItemDownloadingErrorKey = "NSURLUbiquitousItemDownloadingErrorKey",
    kCFURLUbiquitousItemUploadingErrorKey = "NSURLUbiquitousItemUploadingErrorKey",
    kCFURLUbiquitousItemDownloadingStatusNotDownloaded = "NSURLUbiquitousItemDownloadingStatusNotDownloaded",
    kCFURLUbiquitousItemDownloadingStatusDownloaded = "NSURLUbiquitousItemDownloadingStatusDownloaded",
    kCFURLUbiquitousItemDownloadingStatusCurrent = "NSURLUbiquitousItemDownloadingStatusCurrent",
}

type Allocator<'a> = Option<&'a AnyObject>;

#[function]
fn CFURLResourceIsReachable(url: &NSURL) -> Result<()> {
    url.checkResourceIsReachableAndReturnError()
}

#[function]
fn CFURLCopyResourcePropertyForKey(
    url: &NSURL,
    key: &NSString,
    result: Out<Option<Id>>,
) -> Result<()> {
    let value = OutSlot::default();
    url.getResourceValue_forKey_error(value.out(), key)
        .map(|()| result.give(value.get()))
}

#[function]
fn CFURLCopyResourcePropertiesForKeys(
    url: &NSURL,
    keys: Option<&NSArray>,
) -> Result<Retained<NSDictionary>> {
    url.resourceValuesForKeys_error(keys)
}

#[function]
fn CFURLSetResourcePropertyForKey(
    url: &NSURL,
    key: &NSString,
    value: Option<&AnyObject>,
) -> Result<()> {
    url.setResourceValue_forKey_error(value, key)
}

#[function]
fn CFURLSetResourcePropertiesForKeys(url: &NSURL, values: &NSDictionary) -> Result<()> {
    url.setResourceValues_error(values)
}

#[function]
fn CFURLSetTemporaryResourcePropertyForKey(url: &NSURL, key: &NSString, value: Option<&AnyObject>) {
    url.setTemporaryResourceValue_forKey(value, key);
}

#[function]
fn CFURLClearResourcePropertyCacheForKey(url: &NSURL, key: &NSString) {
    url.removeCachedResourceValueForKey(key);
}

#[function]
fn CFURLClearResourcePropertyCache(url: &NSURL) {
    url.removeAllCachedResourceValues();
}

#[function]
fn CFURLCreateBookmarkData(
    _allocator: Allocator,
    url: &NSURL,
    options: usize,
    keys: Option<&NSArray>,
    base: Option<&NSURL>,
) -> Result<Retained<NSData>> {
    url.bookmarkDataWithOptions_includingResourceValuesForKeys_relativeToURL_error(
        options, keys, base,
    )
}

#[function]
fn CFURLCreateByResolvingBookmarkData(
    _allocator: Allocator,
    bookmark: Option<&NSData>,
    options: usize,
    base: Option<&NSURL>,
    _keys_to_fetch: Option<&NSArray>,
    is_stale: Out<bool>,
) -> Result<Retained<NSURL>> {
    NSURL::URLByResolvingBookmarkData_options_relativeToURL_bookmarkDataIsStale_error(
        bookmark, options, base, is_stale,
    )
}

#[function]
fn CFURLCreateResourcePropertiesForKeysFromBookmarkData(
    _allocator: Allocator,
    keys: &NSArray,
    bookmark: Option<&NSData>,
) -> Option<Retained<NSDictionary>> {
    NSURL::resourceValuesForKeys_fromBookmarkData(keys, bookmark)
}

#[function]
fn CFURLCreateResourcePropertyForKeyFromBookmarkData(
    _allocator: Allocator,
    key: &NSString,
    bookmark: Option<&NSData>,
) -> Option<Id> {
    NSURL::resourceValuesForKeys_fromBookmarkData(&NSArray::of([key.to_id()]), bookmark)?
        .objectForKey(Some(key))
}

#[function]
fn CFURLCreateBookmarkDataFromFile(
    _allocator: Allocator,
    url: Option<&NSURL>,
) -> Result<Retained<NSData>> {
    NSURL::bookmarkDataWithContentsOfURL_error(url)
}

#[function]
fn CFURLWriteBookmarkDataToFile(
    bookmark: &NSData,
    url: Option<&NSURL>,
    options: usize,
) -> Result<()> {
    NSURL::writeBookmarkData_toURL_options_error(bookmark, url, options)
}

#[function]
fn CFURLStartAccessingSecurityScopedResource(url: &NSURL) -> bool {
    url.startAccessingSecurityScopedResource()
}

#[function]
fn CFURLStopAccessingSecurityScopedResource(url: &NSURL) {
    url.stopAccessingSecurityScopedResource();
}

#pragma once

#include <CoreFoundation/CFBase.h>
#include <CoreFoundation/CFData.h>
#include <CoreFoundation/CFError.h>
#include <CoreFoundation/CFString.h>

CF_IMPLICIT_BRIDGING_ENABLED

typedef const struct CF_BRIDGED_TYPE(NSURL) __CFURL *CFURLRef;

typedef CF_ENUM(CFIndex, CFURLPathStyle) { kCFURLPOSIXPathStyle = 0, kCFURLWindowsPathStyle = 2 };

typedef CF_ENUM(CFIndex, CFURLComponentType) {
    kCFURLComponentScheme = 1,
    kCFURLComponentNetLocation,
    kCFURLComponentPath,
    kCFURLComponentResourceSpecifier,
    kCFURLComponentUser,
    kCFURLComponentPassword,
    kCFURLComponentUserInfo,
    kCFURLComponentHost,
    kCFURLComponentPort,
    kCFURLComponentParameterString,
    kCFURLComponentQuery,
    kCFURLComponentFragment,
};

CF_EXPORT CFTypeID CFURLGetTypeID(void);
CF_EXPORT CFURLRef CFURLCreateWithString(CFAllocatorRef allocator, CFStringRef string, CFURLRef base);
CF_EXPORT CFURLRef CFURLCreateWithBytes(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length, CFStringEncoding encoding, CFURLRef base);
CF_EXPORT CFURLRef CFURLCreateAbsoluteURLWithBytes(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length, CFStringEncoding encoding, CFURLRef base, Boolean isLikeBrowser);
CF_EXPORT CFDataRef CFURLCreateData(CFAllocatorRef allocator, CFURLRef url, CFStringEncoding encoding, Boolean escapesSpaces);
CF_EXPORT CFIndex CFURLGetBytes(CFURLRef url, UInt8 *buffer, CFIndex room);
CF_EXPORT CFRange CFURLGetByteRangeForComponent(CFURLRef url, CFURLComponentType component, CFRange *withSeparators);

CF_EXPORT CFURLRef CFURLCreateWithFileSystemPath(CFAllocatorRef allocator, CFStringRef path, CFURLPathStyle style, Boolean isDirectory);
CF_EXPORT CFURLRef CFURLCreateWithFileSystemPathRelativeToBase(CFAllocatorRef allocator, CFStringRef path, CFURLPathStyle style, Boolean isDirectory, CFURLRef base);
CF_EXPORT CFURLRef CFURLCreateFromFileSystemRepresentation(CFAllocatorRef allocator, const UInt8 *path, CFIndex length, Boolean isDirectory);
CF_EXPORT CFURLRef CFURLCreateFromFileSystemRepresentationRelativeToBase(CFAllocatorRef allocator, const UInt8 *path, CFIndex length, Boolean isDirectory, CFURLRef base);
CF_EXPORT CFStringRef CFURLCopyFileSystemPath(CFURLRef url, CFURLPathStyle style);
CF_EXPORT Boolean CFURLGetFileSystemRepresentation(CFURLRef url, Boolean resolves, UInt8 *buffer, CFIndex room);
CF_EXPORT Boolean CFURLIsFileReferenceURL(CFURLRef url);
CF_EXPORT CFURLRef CFURLCreateFilePathURL(CFAllocatorRef allocator, CFURLRef url, CFErrorRef *error);

CF_EXPORT CFURLRef CFURLCopyAbsoluteURL(CFURLRef url);
CF_EXPORT CFStringRef CFURLGetString(CFURLRef url);
CF_EXPORT CFURLRef CFURLGetBaseURL(CFURLRef url);
CF_EXPORT Boolean CFURLCanBeDecomposed(CFURLRef url);
CF_EXPORT Boolean CFURLHasDirectoryPath(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyScheme(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyNetLocation(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyUserName(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyPassword(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyHostName(CFURLRef url);
CF_EXPORT SInt32 CFURLGetPortNumber(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyPath(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyStrictPath(CFURLRef url, Boolean *isAbsolute);
CF_EXPORT CFStringRef CFURLCopyResourceSpecifier(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyParameterString(CFURLRef url, CFStringRef kept);
CF_EXPORT CFStringRef CFURLCopyQueryString(CFURLRef url, CFStringRef kept);
CF_EXPORT CFStringRef CFURLCopyFragment(CFURLRef url, CFStringRef kept);
CF_EXPORT CFStringRef CFURLCopyLastPathComponent(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyPathExtension(CFURLRef url);

CF_EXPORT CFURLRef CFURLCreateCopyAppendingPathComponent(CFAllocatorRef allocator, CFURLRef url, CFStringRef name, Boolean isDirectory);
CF_EXPORT CFURLRef CFURLCreateCopyDeletingLastPathComponent(CFAllocatorRef allocator, CFURLRef url);
CF_EXPORT CFURLRef CFURLCreateCopyAppendingPathExtension(CFAllocatorRef allocator, CFURLRef url, CFStringRef extension);
CF_EXPORT CFURLRef CFURLCreateCopyDeletingPathExtension(CFAllocatorRef allocator, CFURLRef url);

CF_EXPORT CFStringRef CFURLCreateStringByAddingPercentEscapes(CFAllocatorRef allocator, CFStringRef string, CFStringRef kept, CFStringRef escaped, CFStringEncoding encoding);
CF_EXPORT CFStringRef CFURLCreateStringByReplacingPercentEscapes(CFAllocatorRef allocator, CFStringRef string, CFStringRef kept);
CF_EXPORT CFStringRef CFURLCreateStringByReplacingPercentEscapesUsingEncoding(CFAllocatorRef allocator, CFStringRef string, CFStringRef kept, CFStringEncoding encoding);

CF_EXPORT const CFStringRef kCFURLNameKey, kCFURLLocalizedNameKey, kCFURLPathKey, kCFURLCanonicalPathKey,
    kCFURLParentDirectoryURLKey, kCFURLIsRegularFileKey, kCFURLIsDirectoryKey, kCFURLIsSymbolicLinkKey,
    kCFURLIsVolumeKey, kCFURLIsPackageKey, kCFURLIsApplicationKey, kCFURLIsAliasFileKey, kCFURLIsHiddenKey,
    kCFURLHasHiddenExtensionKey, kCFURLIsSystemImmutableKey, kCFURLIsUserImmutableKey, kCFURLIsReadableKey,
    kCFURLIsWritableKey, kCFURLIsExecutableKey, kCFURLIsExcludedFromBackupKey, kCFURLIsSparseKey,
    kCFURLIsUbiquitousItemKey, kCFURLMayHaveExtendedAttributesKey, kCFURLCreationDateKey, kCFURLContentAccessDateKey,
    kCFURLContentModificationDateKey, kCFURLAttributeModificationDateKey, kCFURLLinkCountKey, kCFURLLabelNumberKey,
    kCFURLTagNamesKey, kCFURLFileResourceTypeKey, kCFURLFileResourceIdentifierKey, kCFURLFileIdentifierKey,
    kCFURLGenerationIdentifierKey, kCFURLPreferredIOBlockSizeKey, kCFURLFileSizeKey, kCFURLFileAllocatedSizeKey,
    kCFURLTotalFileSizeKey, kCFURLTotalFileAllocatedSizeKey, kCFURLDirectoryEntryCountKey, kCFURLVolumeURLKey,
    kCFURLVolumeIdentifierKey, kCFURLVolumeNameKey, kCFURLVolumeLocalizedNameKey, kCFURLVolumeTypeNameKey,
    kCFURLVolumeLocalizedFormatDescriptionKey, kCFURLVolumeMountFromLocationKey, kCFURLVolumeTotalCapacityKey,
    kCFURLVolumeAvailableCapacityKey, kCFURLVolumeAvailableCapacityForImportantUsageKey,
    kCFURLVolumeAvailableCapacityForOpportunisticUsageKey, kCFURLVolumeResourceCountKey, kCFURLVolumeIsBrowsableKey,
    kCFURLVolumeIsLocalKey, kCFURLVolumeIsReadOnlyKey, kCFURLVolumeIsRootFileSystemKey,
    kCFURLVolumeSupportsCaseSensitiveNamesKey, kCFURLVolumeSupportsCasePreservedNamesKey,
    kCFURLVolumeSupportsSymbolicLinksKey, kCFURLVolumeSupportsHardLinksKey, kCFURLVolumeSupportsAccessPermissionsKey,
    kCFURLVolumeSupportsRenamingKey, kCFURLKeysOfUnsetValuesKey, kCFURLFileResourceTypeNamedPipe,
    kCFURLFileResourceTypeCharacterSpecial, kCFURLFileResourceTypeDirectory, kCFURLFileResourceTypeBlockSpecial,
    kCFURLFileResourceTypeRegular, kCFURLFileResourceTypeSymbolicLink, kCFURLFileResourceTypeSocket,
    kCFURLFileResourceTypeUnknown;
CF_EXPORT const CFStringRef kCFURLApplicationIsScriptableKey, kCFURLTypeIdentifierKey,
    kCFURLLocalizedTypeDescriptionKey, kCFURLLabelColorKey, kCFURLLocalizedLabelKey, kCFURLEffectiveIconKey,
    kCFURLCustomIconKey, kCFURLFileSecurityKey, kCFURLIsMountTriggerKey, kCFURLDocumentIdentifierKey,
    kCFURLAddedToDirectoryDateKey, kCFURLQuarantinePropertiesKey, kCFURLFileContentIdentifierKey,
    kCFURLMayShareFileContentKey, kCFURLIsPurgeableKey, kCFURLFileProtectionKey, kCFURLFileProtectionNone,
    kCFURLFileProtectionComplete, kCFURLFileProtectionCompleteUnlessOpen,
    kCFURLFileProtectionCompleteUntilFirstUserAuthentication, kCFURLFileProtectionCompleteWhenUserInactive,
    kCFURLVolumeSupportsPersistentIDsKey, kCFURLVolumeSupportsJournalingKey, kCFURLVolumeIsJournalingKey,
    kCFURLVolumeSupportsSparseFilesKey, kCFURLVolumeSupportsZeroRunsKey, kCFURLVolumeSupportsRootDirectoryDatesKey,
    kCFURLVolumeSupportsVolumeSizesKey, kCFURLVolumeSupportsAdvisoryFileLockingKey,
    kCFURLVolumeSupportsExtendedSecurityKey, kCFURLVolumeMaximumFileSizeKey, kCFURLVolumeIsEjectableKey,
    kCFURLVolumeIsRemovableKey, kCFURLVolumeIsInternalKey, kCFURLVolumeIsAutomountedKey, kCFURLVolumeCreationDateKey,
    kCFURLVolumeURLForRemountingKey, kCFURLVolumeUUIDStringKey, kCFURLVolumeIsEncryptedKey,
    kCFURLVolumeSupportsCompressionKey, kCFURLVolumeSupportsFileCloningKey, kCFURLVolumeSupportsSwapRenamingKey,
    kCFURLVolumeSupportsExclusiveRenamingKey, kCFURLVolumeSupportsImmutableFilesKey,
    kCFURLVolumeSupportsFileProtectionKey, kCFURLVolumeSubtypeKey, kCFURLUbiquitousItemHasUnresolvedConflictsKey,
    kCFURLUbiquitousItemIsDownloadedKey, kCFURLUbiquitousItemIsDownloadingKey, kCFURLUbiquitousItemIsUploadedKey,
    kCFURLUbiquitousItemIsUploadingKey, kCFURLUbiquitousItemPercentDownloadedKey,
    kCFURLUbiquitousItemPercentUploadedKey, kCFURLUbiquitousItemDownloadingStatusKey,
    kCFURLUbiquitousItemDownloadingErrorKey, kCFURLUbiquitousItemUploadingErrorKey,
    kCFURLUbiquitousItemDownloadingStatusNotDownloaded, kCFURLUbiquitousItemDownloadingStatusDownloaded,
    kCFURLUbiquitousItemDownloadingStatusCurrent;

typedef CF_OPTIONS(CFOptionFlags, CFURLBookmarkCreationOptions) {
    kCFURLBookmarkCreationMinimalBookmarkMask = 1 << 9,
    kCFURLBookmarkCreationSuitableForBookmarkFile = 1 << 10,
    kCFURLBookmarkCreationWithSecurityScope = 1 << 11,
    kCFURLBookmarkCreationSecurityScopeAllowOnlyReadAccess = 1 << 12,
    kCFURLBookmarkCreationWithoutImplicitSecurityScope = 1 << 29
};

typedef CF_OPTIONS(CFOptionFlags, CFURLBookmarkResolutionOptions) {
    kCFURLBookmarkResolutionWithoutUIMask = 1 << 8,
    kCFURLBookmarkResolutionWithoutMountingMask = 1 << 9,
    kCFURLBookmarkResolutionWithSecurityScope = 1 << 10,
    kCFURLBookmarkResolutionWithoutImplicitStartAccessing = 1 << 15,
    kCFBookmarkResolutionWithoutUIMask = kCFURLBookmarkResolutionWithoutUIMask,
    kCFBookmarkResolutionWithoutMountingMask = kCFURLBookmarkResolutionWithoutMountingMask
};

typedef CFOptionFlags CFURLBookmarkFileCreationOptions;

CF_EXPORT Boolean CFURLResourceIsReachable(CFURLRef url, CFErrorRef *error);
CF_EXPORT Boolean CFURLCopyResourcePropertyForKey(CFURLRef url, CFStringRef key, void *value, CFErrorRef *error);
CF_EXPORT CFDictionaryRef CFURLCopyResourcePropertiesForKeys(CFURLRef url, CFArrayRef keys, CFErrorRef *error);
CF_EXPORT Boolean CFURLSetResourcePropertyForKey(CFURLRef url, CFStringRef key, CFTypeRef value, CFErrorRef *error);
CF_EXPORT Boolean CFURLSetResourcePropertiesForKeys(CFURLRef url, CFDictionaryRef values, CFErrorRef *error);
CF_EXPORT void CFURLSetTemporaryResourcePropertyForKey(CFURLRef url, CFStringRef key, CFTypeRef value);
CF_EXPORT void CFURLClearResourcePropertyCacheForKey(CFURLRef url, CFStringRef key);
CF_EXPORT void CFURLClearResourcePropertyCache(CFURLRef url);
CF_EXPORT CFDataRef CFURLCreateBookmarkData(CFAllocatorRef allocator, CFURLRef url, CFURLBookmarkCreationOptions options, CFArrayRef keys, CFURLRef base, CFErrorRef *error);
CF_EXPORT CFURLRef CFURLCreateByResolvingBookmarkData(CFAllocatorRef allocator, CFDataRef bookmark, CFURLBookmarkResolutionOptions options, CFURLRef base, CFArrayRef keys, Boolean *isStale, CFErrorRef *error);
CF_EXPORT CFDictionaryRef CFURLCreateResourcePropertiesForKeysFromBookmarkData(CFAllocatorRef allocator, CFArrayRef keys, CFDataRef bookmark);
CF_EXPORT CFTypeRef CFURLCreateResourcePropertyForKeyFromBookmarkData(CFAllocatorRef allocator, CFStringRef key, CFDataRef bookmark);
CF_EXPORT CFDataRef CFURLCreateBookmarkDataFromFile(CFAllocatorRef allocator, CFURLRef url, CFErrorRef *error);
CF_EXPORT Boolean CFURLWriteBookmarkDataToFile(CFDataRef bookmark, CFURLRef url, CFURLBookmarkFileCreationOptions options, CFErrorRef *error);
CF_EXPORT Boolean CFURLStartAccessingSecurityScopedResource(CFURLRef url);
CF_EXPORT void CFURLStopAccessingSecurityScopedResource(CFURLRef url);

CF_IMPLICIT_BRIDGING_DISABLED

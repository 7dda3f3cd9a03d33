#import <Foundation/NSCharacterSet.h>
#import <Foundation/NSObject.h>
#import <Foundation/NSString.h>

@class NSArray<ObjectType>, NSData, NSDictionary<KeyType, ObjectType>, NSError, NSNumber;

NS_ASSUME_NONNULL_BEGIN

FOUNDATION_EXPORT NSString *const NSURLFileScheme;

@interface NSURL : NSObject <NSSecureCoding, NSCopying>
- (nullable instancetype)initWithString:(NSString *)string;
- (nullable instancetype)initWithString:(NSString *)string relativeToURL:(nullable NSURL *)base NS_DESIGNATED_INITIALIZER;
- (nullable instancetype)initWithString:(NSString *)string encodingInvalidCharacters:(BOOL)encodes;
- (nullable instancetype)initWithScheme:(NSString *)scheme host:(nullable NSString *)host path:(NSString *)path;
- (instancetype)initWithDataRepresentation:(NSData *)data relativeToURL:(nullable NSURL *)base NS_DESIGNATED_INITIALIZER;
- (instancetype)initAbsoluteURLWithDataRepresentation:(NSData *)data relativeToURL:(nullable NSURL *)base NS_DESIGNATED_INITIALIZER;
- (instancetype)initFileURLWithPath:(NSString *)path NS_DESIGNATED_INITIALIZER;
- (instancetype)initFileURLWithPath:(NSString *)path isDirectory:(BOOL)isDirectory NS_DESIGNATED_INITIALIZER;
- (instancetype)initFileURLWithPath:(NSString *)path relativeToURL:(nullable NSURL *)base NS_DESIGNATED_INITIALIZER;
- (instancetype)initFileURLWithPath:(NSString *)path isDirectory:(BOOL)isDirectory relativeToURL:(nullable NSURL *)base NS_DESIGNATED_INITIALIZER;
- (instancetype)initFileURLWithFileSystemRepresentation:(const char *)path isDirectory:(BOOL)isDirectory relativeToURL:(nullable NSURL *)base NS_DESIGNATED_INITIALIZER;

+ (nullable instancetype)URLWithString:(NSString *)string;
+ (nullable instancetype)URLWithString:(NSString *)string relativeToURL:(nullable NSURL *)base;
+ (nullable instancetype)URLWithString:(NSString *)string encodingInvalidCharacters:(BOOL)encodes;
+ (NSURL *)URLWithDataRepresentation:(NSData *)data relativeToURL:(nullable NSURL *)base;
+ (NSURL *)absoluteURLWithDataRepresentation:(NSData *)data relativeToURL:(nullable NSURL *)base;
+ (NSURL *)fileURLWithPath:(NSString *)path;
+ (NSURL *)fileURLWithPath:(NSString *)path isDirectory:(BOOL)isDirectory;
+ (NSURL *)fileURLWithPath:(NSString *)path relativeToURL:(nullable NSURL *)base;
+ (NSURL *)fileURLWithPath:(NSString *)path isDirectory:(BOOL)isDirectory relativeToURL:(nullable NSURL *)base;
+ (NSURL *)fileURLWithFileSystemRepresentation:(const char *)path isDirectory:(BOOL)isDirectory relativeToURL:(nullable NSURL *)base;

@property (readonly, copy) NSData *dataRepresentation;
@property (readonly, copy) NSString *relativeString;
@property (nullable, readonly, copy) NSString *absoluteString, *resourceSpecifier;
@property (nullable, readonly, copy) NSURL *baseURL, *absoluteURL, *standardizedURL, *filePathURL;
@property (nullable, readonly, copy) NSString *scheme, *user, *password, *host, *path, *relativePath, *parameterString, *query, *fragment;
@property (nullable, readonly, copy) NSNumber *port;
@property (readonly) BOOL hasDirectoryPath;
@property (readonly, getter=isFileURL) BOOL fileURL;
@property (readonly) const char *fileSystemRepresentation NS_RETURNS_INNER_POINTER;
- (BOOL)getFileSystemRepresentation:(char *)buffer maxLength:(NSUInteger)room;
- (BOOL)isFileReferenceURL;
@end

@interface NSURL (NSURLPathUtilities)
+ (nullable NSURL *)fileURLWithPathComponents:(NSArray<NSString *> *)components;
@property (nullable, readonly, copy) NSArray<NSString *> *pathComponents;
@property (nullable, readonly, copy) NSString *lastPathComponent, *pathExtension;
@property (nullable, readonly, copy) NSURL *URLByDeletingLastPathComponent, *URLByDeletingPathExtension;
@property (nullable, readonly, copy) NSURL *URLByStandardizingPath, *URLByResolvingSymlinksInPath;
- (nullable NSURL *)URLByAppendingPathComponent:(NSString *)name;
- (nullable NSURL *)URLByAppendingPathComponent:(NSString *)name isDirectory:(BOOL)isDirectory;
- (nullable NSURL *)URLByAppendingPathExtension:(NSString *)extension;
@end

typedef NSString *NSURLResourceKey NS_TYPED_EXTENSIBLE_ENUM;
typedef NSString *NSURLFileResourceType NS_TYPED_ENUM;
typedef NSString *NSURLFileProtectionType NS_TYPED_ENUM;
typedef NSString *NSURLUbiquitousItemDownloadingStatus NS_TYPED_ENUM;

FOUNDATION_EXPORT NSURLResourceKey const NSURLNameKey, NSURLLocalizedNameKey, NSURLPathKey, NSURLCanonicalPathKey,
    NSURLParentDirectoryURLKey, NSURLIsRegularFileKey, NSURLIsDirectoryKey, NSURLIsSymbolicLinkKey, NSURLIsVolumeKey,
    NSURLIsPackageKey, NSURLIsApplicationKey, NSURLIsAliasFileKey, NSURLIsHiddenKey, NSURLHasHiddenExtensionKey,
    NSURLIsSystemImmutableKey, NSURLIsUserImmutableKey, NSURLIsReadableKey, NSURLIsWritableKey, NSURLIsExecutableKey,
    NSURLIsExcludedFromBackupKey, NSURLIsSparseKey, NSURLIsUbiquitousItemKey, NSURLMayHaveExtendedAttributesKey,
    NSURLCreationDateKey, NSURLContentAccessDateKey, NSURLContentModificationDateKey, NSURLAttributeModificationDateKey,
    NSURLLinkCountKey, NSURLLabelNumberKey, NSURLTagNamesKey, NSURLFileResourceTypeKey, NSURLFileResourceIdentifierKey,
    NSURLFileIdentifierKey, NSURLGenerationIdentifierKey, NSURLPreferredIOBlockSizeKey, NSURLFileSizeKey,
    NSURLFileAllocatedSizeKey, NSURLTotalFileSizeKey, NSURLTotalFileAllocatedSizeKey, NSURLDirectoryEntryCountKey,
    NSURLVolumeURLKey, NSURLVolumeIdentifierKey, NSURLVolumeNameKey, NSURLVolumeLocalizedNameKey,
    NSURLVolumeTypeNameKey, NSURLVolumeLocalizedFormatDescriptionKey, NSURLVolumeMountFromLocationKey,
    NSURLVolumeTotalCapacityKey, NSURLVolumeAvailableCapacityKey, NSURLVolumeAvailableCapacityForImportantUsageKey,
    NSURLVolumeAvailableCapacityForOpportunisticUsageKey, NSURLVolumeResourceCountKey, NSURLVolumeIsBrowsableKey,
    NSURLVolumeIsLocalKey, NSURLVolumeIsReadOnlyKey, NSURLVolumeIsRootFileSystemKey,
    NSURLVolumeSupportsCaseSensitiveNamesKey, NSURLVolumeSupportsCasePreservedNamesKey,
    NSURLVolumeSupportsSymbolicLinksKey, NSURLVolumeSupportsHardLinksKey, NSURLVolumeSupportsAccessPermissionsKey,
    NSURLVolumeSupportsRenamingKey, NSURLKeysOfUnsetValuesKey;
FOUNDATION_EXPORT NSURLResourceKey const NSURLApplicationIsScriptableKey, NSURLTypeIdentifierKey, NSURLContentTypeKey,
    NSURLLocalizedTypeDescriptionKey, NSURLLabelColorKey, NSURLLocalizedLabelKey, NSURLEffectiveIconKey,
    NSURLCustomIconKey, NSURLFileSecurityKey, NSURLIsMountTriggerKey, NSURLDocumentIdentifierKey,
    NSURLAddedToDirectoryDateKey, NSURLQuarantinePropertiesKey, NSURLFileContentIdentifierKey,
    NSURLMayShareFileContentKey, NSURLIsPurgeableKey, NSURLFileProtectionKey, NSURLVolumeSupportsPersistentIDsKey,
    NSURLVolumeSupportsJournalingKey, NSURLVolumeIsJournalingKey, NSURLVolumeSupportsSparseFilesKey,
    NSURLVolumeSupportsZeroRunsKey, NSURLVolumeSupportsRootDirectoryDatesKey, NSURLVolumeSupportsVolumeSizesKey,
    NSURLVolumeSupportsAdvisoryFileLockingKey, NSURLVolumeSupportsExtendedSecurityKey, NSURLVolumeMaximumFileSizeKey,
    NSURLVolumeIsEjectableKey, NSURLVolumeIsRemovableKey, NSURLVolumeIsInternalKey, NSURLVolumeIsAutomountedKey,
    NSURLVolumeCreationDateKey, NSURLVolumeURLForRemountingKey, NSURLVolumeUUIDStringKey, NSURLVolumeIsEncryptedKey,
    NSURLVolumeSupportsCompressionKey, NSURLVolumeSupportsFileCloningKey, NSURLVolumeSupportsSwapRenamingKey,
    NSURLVolumeSupportsExclusiveRenamingKey, NSURLVolumeSupportsImmutableFilesKey, NSURLVolumeSupportsFileProtectionKey,
    NSURLVolumeSubtypeKey, NSURLUbiquitousItemHasUnresolvedConflictsKey, NSURLUbiquitousItemIsDownloadedKey,
    NSURLUbiquitousItemIsDownloadingKey, NSURLUbiquitousItemIsUploadedKey, NSURLUbiquitousItemIsUploadingKey,
    NSURLUbiquitousItemPercentDownloadedKey, NSURLUbiquitousItemPercentUploadedKey,
    NSURLUbiquitousItemDownloadingStatusKey, NSURLUbiquitousItemDownloadingErrorKey,
    NSURLUbiquitousItemUploadingErrorKey, NSURLUbiquitousItemDownloadRequestedKey,
    NSURLUbiquitousItemContainerDisplayNameKey, NSURLUbiquitousItemIsSharedKey;
FOUNDATION_EXPORT NSURLFileProtectionType const NSURLFileProtectionNone, NSURLFileProtectionComplete,
    NSURLFileProtectionCompleteUnlessOpen, NSURLFileProtectionCompleteUntilFirstUserAuthentication,
    NSURLFileProtectionCompleteWhenUserInactive;
FOUNDATION_EXPORT NSURLUbiquitousItemDownloadingStatus const NSURLUbiquitousItemDownloadingStatusNotDownloaded,
    NSURLUbiquitousItemDownloadingStatusDownloaded, NSURLUbiquitousItemDownloadingStatusCurrent;
FOUNDATION_EXPORT NSURLFileResourceType const NSURLFileResourceTypeNamedPipe, NSURLFileResourceTypeCharacterSpecial,
    NSURLFileResourceTypeDirectory, NSURLFileResourceTypeBlockSpecial, NSURLFileResourceTypeRegular,
    NSURLFileResourceTypeSymbolicLink, NSURLFileResourceTypeSocket, NSURLFileResourceTypeUnknown;

typedef NS_OPTIONS(NSUInteger, NSURLBookmarkCreationOptions) {
    NSURLBookmarkCreationMinimalBookmark = 1 << 9,
    NSURLBookmarkCreationSuitableForBookmarkFile = 1 << 10,
    NSURLBookmarkCreationWithSecurityScope = 1 << 11,
    NSURLBookmarkCreationSecurityScopeAllowOnlyReadAccess = 1 << 12,
    NSURLBookmarkCreationWithoutImplicitSecurityScope = 1 << 29
};

typedef NS_OPTIONS(NSUInteger, NSURLBookmarkResolutionOptions) {
    NSURLBookmarkResolutionWithoutUI = 1 << 8,
    NSURLBookmarkResolutionWithoutMounting = 1 << 9,
    NSURLBookmarkResolutionWithSecurityScope = 1 << 10,
    NSURLBookmarkResolutionWithoutImplicitStartAccessing = 1 << 15
};

typedef NSUInteger NSURLBookmarkFileCreationOptions;

@interface NSURL (NSURLResourceValues)
- (BOOL)checkResourceIsReachableAndReturnError:(NSError **)error;
- (BOOL)getResourceValue:(out id _Nullable *_Nonnull)value forKey:(NSURLResourceKey)key error:(out NSError **_Nullable)error;
- (nullable NSDictionary<NSURLResourceKey, id> *)resourceValuesForKeys:(NSArray<NSURLResourceKey> *)keys error:(NSError **)error;
- (BOOL)setResourceValue:(nullable id)value forKey:(NSURLResourceKey)key error:(NSError **)error;
- (BOOL)setResourceValues:(NSDictionary<NSURLResourceKey, id> *)values error:(NSError **)error;
- (void)setTemporaryResourceValue:(nullable id)value forKey:(NSURLResourceKey)key;
- (void)removeCachedResourceValueForKey:(NSURLResourceKey)key;
- (void)removeAllCachedResourceValues;
- (BOOL)checkPromisedItemIsReachableAndReturnError:(NSError **)error;
- (BOOL)getPromisedItemResourceValue:(id _Nullable *_Nonnull)value forKey:(NSURLResourceKey)key error:(NSError **)error;
- (nullable NSDictionary<NSURLResourceKey, id> *)promisedItemResourceValuesForKeys:(NSArray<NSURLResourceKey> *)keys error:(NSError **)error;

- (nullable NSData *)bookmarkDataWithOptions:(NSURLBookmarkCreationOptions)options includingResourceValuesForKeys:(nullable NSArray<NSURLResourceKey> *)keys relativeToURL:(nullable NSURL *)base error:(NSError **)error;
- (nullable instancetype)initByResolvingBookmarkData:(NSData *)bookmark options:(NSURLBookmarkResolutionOptions)options relativeToURL:(nullable NSURL *)base bookmarkDataIsStale:(BOOL *_Nullable)isStale error:(NSError **)error;
+ (nullable instancetype)URLByResolvingBookmarkData:(NSData *)bookmark options:(NSURLBookmarkResolutionOptions)options relativeToURL:(nullable NSURL *)base bookmarkDataIsStale:(BOOL *_Nullable)isStale error:(NSError **)error;
+ (nullable NSDictionary<NSURLResourceKey, id> *)resourceValuesForKeys:(NSArray<NSURLResourceKey> *)keys fromBookmarkData:(NSData *)bookmark;
+ (BOOL)writeBookmarkData:(NSData *)bookmark toURL:(NSURL *)url options:(NSURLBookmarkFileCreationOptions)options error:(NSError **)error;
+ (nullable NSData *)bookmarkDataWithContentsOfURL:(NSURL *)url error:(NSError **)error;
+ (nullable instancetype)URLByResolvingAliasFileAtURL:(NSURL *)url options:(NSURLBookmarkResolutionOptions)options error:(NSError **)error;
- (BOOL)startAccessingSecurityScopedResource;
- (void)stopAccessingSecurityScopedResource;
@end

@interface NSURLQueryItem : NSObject <NSSecureCoding, NSCopying>
- (instancetype)initWithName:(NSString *)name value:(nullable NSString *)value NS_DESIGNATED_INITIALIZER;
+ (instancetype)queryItemWithName:(NSString *)name value:(nullable NSString *)value;
@property (readonly) NSString *name;
@property (nullable, readonly) NSString *value;
@end

@interface NSURLComponents : NSObject <NSCopying>
- (instancetype)init;
- (nullable instancetype)initWithString:(NSString *)string;
- (nullable instancetype)initWithString:(NSString *)string encodingInvalidCharacters:(BOOL)encodes;
- (nullable instancetype)initWithURL:(NSURL *)url resolvingAgainstBaseURL:(BOOL)resolves;
+ (nullable instancetype)componentsWithString:(NSString *)string;
+ (nullable instancetype)componentsWithString:(NSString *)string encodingInvalidCharacters:(BOOL)encodes;
+ (nullable instancetype)componentsWithURL:(NSURL *)url resolvingAgainstBaseURL:(BOOL)resolves;

@property (nullable, readonly, copy) NSString *string;
@property (nullable, readonly, copy) NSURL *URL;
- (nullable NSURL *)URLRelativeToURL:(nullable NSURL *)base;

@property (nullable, copy) NSString *scheme, *user, *password, *host, *path, *query, *fragment;
@property (nullable, copy) NSNumber *port;
@property (nullable, copy) NSString *percentEncodedUser, *percentEncodedPassword, *percentEncodedHost, *encodedHost;
@property (nullable, copy) NSString *percentEncodedPath, *percentEncodedQuery, *percentEncodedFragment;
@property (nullable, copy) NSArray<NSURLQueryItem *> *queryItems, *percentEncodedQueryItems;
@property (readonly) NSRange rangeOfScheme, rangeOfUser, rangeOfPassword, rangeOfHost, rangeOfPort;
@property (readonly) NSRange rangeOfPath, rangeOfQuery, rangeOfFragment;
@end

@interface NSCharacterSet (NSURLUtilities)
@property (class, readonly, copy) NSCharacterSet *URLUserAllowedCharacterSet;
@property (class, readonly, copy) NSCharacterSet *URLPasswordAllowedCharacterSet;
@property (class, readonly, copy) NSCharacterSet *URLHostAllowedCharacterSet;
@property (class, readonly, copy) NSCharacterSet *URLPathAllowedCharacterSet;
@property (class, readonly, copy) NSCharacterSet *URLQueryAllowedCharacterSet;
@property (class, readonly, copy) NSCharacterSet *URLFragmentAllowedCharacterSet;
@end

@interface NSString (NSURLUtilities)
- (nullable NSString *)stringByAddingPercentEncodingWithAllowedCharacters:(NSCharacterSet *)allowed;
@property (nullable, readonly, copy) NSString *stringByRemovingPercentEncoding;
- (nullable NSString *)stringByAddingPercentEscapesUsingEncoding:(NSStringEncoding)encoding;
- (nullable NSString *)stringByReplacingPercentEscapesUsingEncoding:(NSStringEncoding)encoding;
@end

NS_ASSUME_NONNULL_END

#import <Foundation/NSDictionary.h>
#import <Foundation/NSEnumerator.h>
#import <Foundation/NSError.h>
#import <Foundation/NSPathUtilities.h>
#import <Foundation/NSURL.h>

@class NSData, NSDate, NSNumber, NSDirectoryEnumerator<ObjectType>;
@protocol NSFileManagerDelegate;

NS_ASSUME_NONNULL_BEGIN

#define NSFoundationVersionWithFileManagerResourceForkSupport 412

typedef NSString *NSFileAttributeKey NS_TYPED_EXTENSIBLE_ENUM;
typedef NSString *NSFileAttributeType NS_TYPED_ENUM;
typedef NSString *NSFileProtectionType NS_TYPED_ENUM;

typedef NS_OPTIONS(NSUInteger, NSVolumeEnumerationOptions) {
    NSVolumeEnumerationSkipHiddenVolumes = 1 << 1
};

typedef NS_OPTIONS(NSUInteger, NSDirectoryEnumerationOptions) {
    NSDirectoryEnumerationSkipsSubdirectoryDescendants = 1 << 0,
    NSDirectoryEnumerationSkipsPackageDescendants = 1 << 1,
    NSDirectoryEnumerationSkipsHiddenFiles = 1 << 2,
    NSDirectoryEnumerationIncludesDirectoriesPostOrder = 1 << 3,
    NSDirectoryEnumerationProducesRelativePathURLs = 1 << 4
};

typedef NS_OPTIONS(NSUInteger, NSFileManagerItemReplacementOptions) {
    NSFileManagerItemReplacementUsingNewMetadataOnly = 1 << 0,
    NSFileManagerItemReplacementWithoutDeletingBackupItem = 1 << 1
};

typedef NS_ENUM(NSInteger, NSURLRelationship) {
    NSURLRelationshipContains,
    NSURLRelationshipSame,
    NSURLRelationshipOther
};

@interface NSFileManager : NSObject
@property (class, readonly, strong) NSFileManager *defaultManager;
@property (nullable, weak) id<NSFileManagerDelegate> delegate;

@property (readonly, copy) NSURL *homeDirectoryForCurrentUser;
@property (readonly, copy) NSURL *temporaryDirectory;
- (nullable NSURL *)homeDirectoryForUser:(NSString *)user;
- (NSArray<NSURL *> *)URLsForDirectory:(NSSearchPathDirectory)directory inDomains:(NSSearchPathDomainMask)domains;
- (nullable NSURL *)URLForDirectory:(NSSearchPathDirectory)directory inDomain:(NSSearchPathDomainMask)domain appropriateForURL:(nullable NSURL *)url create:(BOOL)creates error:(NSError **)error;
- (nullable NSURL *)containerURLForSecurityApplicationGroupIdentifier:(NSString *)group;
- (BOOL)getRelationship:(NSURLRelationship *)relationship ofDirectoryAtURL:(NSURL *)directory toItemAtURL:(NSURL *)item error:(NSError **)error;
- (BOOL)getRelationship:(NSURLRelationship *)relationship ofDirectory:(NSSearchPathDirectory)directory inDomain:(NSSearchPathDomainMask)domain toItemAtURL:(NSURL *)item error:(NSError **)error;
- (nullable NSArray<NSURL *> *)mountedVolumeURLsIncludingResourceValuesForKeys:(nullable NSArray<NSString *> *)keys options:(NSVolumeEnumerationOptions)options;

- (nullable NSArray<NSString *> *)contentsOfDirectoryAtPath:(NSString *)path error:(NSError **)error;
- (nullable NSArray<NSURL *> *)contentsOfDirectoryAtURL:(NSURL *)url includingPropertiesForKeys:(nullable NSArray<NSString *> *)keys options:(NSDirectoryEnumerationOptions)options error:(NSError **)error;
- (nullable NSArray<NSString *> *)subpathsOfDirectoryAtPath:(NSString *)path error:(NSError **)error;
- (nullable NSArray<NSString *> *)subpathsAtPath:(NSString *)path;
- (nullable NSDirectoryEnumerator<NSString *> *)enumeratorAtPath:(NSString *)path;
- (nullable NSDirectoryEnumerator<NSURL *> *)enumeratorAtURL:(NSURL *)url includingPropertiesForKeys:(nullable NSArray<NSString *> *)keys options:(NSDirectoryEnumerationOptions)options errorHandler:(nullable BOOL (^)(NSURL *url, NSError *error))handler;

- (BOOL)createDirectoryAtPath:(NSString *)path withIntermediateDirectories:(BOOL)createsParents attributes:(nullable NSDictionary<NSFileAttributeKey, id> *)attributes error:(NSError **)error;
- (BOOL)createDirectoryAtURL:(NSURL *)url withIntermediateDirectories:(BOOL)createsParents attributes:(nullable NSDictionary<NSFileAttributeKey, id> *)attributes error:(NSError **)error;
- (BOOL)createFileAtPath:(NSString *)path contents:(nullable NSData *)data attributes:(nullable NSDictionary<NSFileAttributeKey, id> *)attributes;
- (BOOL)createSymbolicLinkAtPath:(NSString *)path withDestinationPath:(NSString *)destination error:(NSError **)error;
- (BOOL)createSymbolicLinkAtURL:(NSURL *)url withDestinationURL:(NSURL *)destination error:(NSError **)error;
- (nullable NSString *)destinationOfSymbolicLinkAtPath:(NSString *)path error:(NSError **)error;

- (nullable NSDictionary<NSFileAttributeKey, id> *)attributesOfItemAtPath:(NSString *)path error:(NSError **)error;
- (nullable NSDictionary<NSFileAttributeKey, id> *)attributesOfFileSystemForPath:(NSString *)path error:(NSError **)error;
- (BOOL)setAttributes:(NSDictionary<NSFileAttributeKey, id> *)attributes ofItemAtPath:(NSString *)path error:(NSError **)error;

- (BOOL)copyItemAtPath:(NSString *)source toPath:(NSString *)destination error:(NSError **)error;
- (BOOL)moveItemAtPath:(NSString *)source toPath:(NSString *)destination error:(NSError **)error;
- (BOOL)linkItemAtPath:(NSString *)source toPath:(NSString *)destination error:(NSError **)error;
- (BOOL)removeItemAtPath:(NSString *)path error:(NSError **)error;
- (BOOL)copyItemAtURL:(NSURL *)source toURL:(NSURL *)destination error:(NSError **)error;
- (BOOL)moveItemAtURL:(NSURL *)source toURL:(NSURL *)destination error:(NSError **)error;
- (BOOL)linkItemAtURL:(NSURL *)source toURL:(NSURL *)destination error:(NSError **)error;
- (BOOL)removeItemAtURL:(NSURL *)url error:(NSError **)error;
- (BOOL)trashItemAtURL:(NSURL *)url resultingItemURL:(NSURL *_Nullable *_Nullable)result error:(NSError **)error;
- (BOOL)replaceItemAtURL:(NSURL *)original withItemAtURL:(NSURL *)replacement backupItemName:(nullable NSString *)backupName options:(NSFileManagerItemReplacementOptions)options resultingItemURL:(NSURL *_Nullable *_Nullable)result error:(NSError **)error;

@property (readonly, copy) NSString *currentDirectoryPath;
- (BOOL)changeCurrentDirectoryPath:(NSString *)path;
- (BOOL)fileExistsAtPath:(NSString *)path;
- (BOOL)fileExistsAtPath:(NSString *)path isDirectory:(nullable BOOL *)isDirectory;
- (BOOL)isReadableFileAtPath:(NSString *)path;
- (BOOL)isWritableFileAtPath:(NSString *)path;
- (BOOL)isExecutableFileAtPath:(NSString *)path;
- (BOOL)isDeletableFileAtPath:(NSString *)path;
- (nullable NSData *)contentsAtPath:(NSString *)path;
- (BOOL)contentsEqualAtPath:(NSString *)first andPath:(NSString *)second;
- (NSString *)displayNameAtPath:(NSString *)path;
- (nullable NSArray<NSString *> *)componentsToDisplayForPath:(NSString *)path;
- (const char *)fileSystemRepresentationWithPath:(NSString *)path NS_RETURNS_INNER_POINTER;
- (NSString *)stringWithFileSystemRepresentation:(const char *)bytes length:(NSUInteger)length;

@property (nullable, readonly, copy) id<NSObject, NSCopying, NSCoding> ubiquityIdentityToken;
- (BOOL)isUbiquitousItemAtURL:(NSURL *)url;
- (nullable NSURL *)URLForUbiquityContainerIdentifier:(nullable NSString *)container;

- (nullable NSDictionary *)fileAttributesAtPath:(NSString *)path traverseLink:(BOOL)follows;
- (BOOL)changeFileAttributes:(NSDictionary *)attributes atPath:(NSString *)path;
- (nullable NSArray *)directoryContentsAtPath:(NSString *)path;
- (nullable NSDictionary *)fileSystemAttributesAtPath:(NSString *)path;
- (nullable NSString *)pathContentOfSymbolicLinkAtPath:(NSString *)path;
- (BOOL)createSymbolicLinkAtPath:(NSString *)path pathContent:(NSString *)destination;
- (BOOL)createDirectoryAtPath:(NSString *)path attributes:(nullable NSDictionary *)attributes;
- (BOOL)linkPath:(NSString *)source toPath:(NSString *)destination handler:(nullable id)handler;
- (BOOL)copyPath:(NSString *)source toPath:(NSString *)destination handler:(nullable id)handler;
- (BOOL)movePath:(NSString *)source toPath:(NSString *)destination handler:(nullable id)handler;
- (BOOL)removeFileAtPath:(NSString *)path handler:(nullable id)handler;
@end

@protocol NSFileManagerDelegate <NSObject>
@optional
- (BOOL)fileManager:(NSFileManager *)manager shouldCopyItemAtPath:(NSString *)source toPath:(NSString *)destination;
- (BOOL)fileManager:(NSFileManager *)manager shouldCopyItemAtURL:(NSURL *)source toURL:(NSURL *)destination;
- (BOOL)fileManager:(NSFileManager *)manager shouldProceedAfterError:(NSError *)error copyingItemAtPath:(NSString *)source toPath:(NSString *)destination;
- (BOOL)fileManager:(NSFileManager *)manager shouldProceedAfterError:(NSError *)error copyingItemAtURL:(NSURL *)source toURL:(NSURL *)destination;
- (BOOL)fileManager:(NSFileManager *)manager shouldMoveItemAtPath:(NSString *)source toPath:(NSString *)destination;
- (BOOL)fileManager:(NSFileManager *)manager shouldMoveItemAtURL:(NSURL *)source toURL:(NSURL *)destination;
- (BOOL)fileManager:(NSFileManager *)manager shouldProceedAfterError:(NSError *)error movingItemAtPath:(NSString *)source toPath:(NSString *)destination;
- (BOOL)fileManager:(NSFileManager *)manager shouldProceedAfterError:(NSError *)error movingItemAtURL:(NSURL *)source toURL:(NSURL *)destination;
- (BOOL)fileManager:(NSFileManager *)manager shouldLinkItemAtPath:(NSString *)source toPath:(NSString *)destination;
- (BOOL)fileManager:(NSFileManager *)manager shouldLinkItemAtURL:(NSURL *)source toURL:(NSURL *)destination;
- (BOOL)fileManager:(NSFileManager *)manager shouldProceedAfterError:(NSError *)error linkingItemAtPath:(NSString *)source toPath:(NSString *)destination;
- (BOOL)fileManager:(NSFileManager *)manager shouldProceedAfterError:(NSError *)error linkingItemAtURL:(NSURL *)source toURL:(NSURL *)destination;
- (BOOL)fileManager:(NSFileManager *)manager shouldRemoveItemAtPath:(NSString *)path;
- (BOOL)fileManager:(NSFileManager *)manager shouldRemoveItemAtURL:(NSURL *)url;
- (BOOL)fileManager:(NSFileManager *)manager shouldProceedAfterError:(NSError *)error removingItemAtPath:(NSString *)path;
- (BOOL)fileManager:(NSFileManager *)manager shouldProceedAfterError:(NSError *)error removingItemAtURL:(NSURL *)url;
@end

@interface NSDirectoryEnumerator<ObjectType> : NSEnumerator<ObjectType>
@property (nullable, readonly, copy) NSDictionary<NSFileAttributeKey, id> *fileAttributes;
@property (nullable, readonly, copy) NSDictionary<NSFileAttributeKey, id> *directoryAttributes;
@property (readonly) BOOL isEnumeratingDirectoryPostOrder;
@property (readonly) NSUInteger level;
- (void)skipDescendants;
- (void)skipDescendents;
@end

FOUNDATION_EXPORT NSFileAttributeKey const NSFileType, NSFileSize, NSFileModificationDate, NSFileCreationDate,
    NSFileReferenceCount, NSFileDeviceIdentifier, NSFileOwnerAccountName, NSFileGroupOwnerAccountName,
    NSFileOwnerAccountID, NSFileGroupOwnerAccountID, NSFilePosixPermissions, NSFileSystemNumber, NSFileSystemFileNumber,
    NSFileExtensionHidden, NSFileHFSCreatorCode, NSFileHFSTypeCode, NSFileImmutable, NSFileAppendOnly, NSFileBusy,
    NSFileProtectionKey, NSFileSystemSize, NSFileSystemFreeSize, NSFileSystemNodes, NSFileSystemFreeNodes;
FOUNDATION_EXPORT NSFileAttributeType const NSFileTypeDirectory, NSFileTypeRegular, NSFileTypeSymbolicLink,
    NSFileTypeSocket, NSFileTypeCharacterSpecial, NSFileTypeBlockSpecial, NSFileTypeUnknown;
FOUNDATION_EXPORT NSFileProtectionType const NSFileProtectionNone, NSFileProtectionComplete,
    NSFileProtectionCompleteUnlessOpen, NSFileProtectionCompleteUntilFirstUserAuthentication,
    NSFileProtectionCompleteWhenUserInactive;
FOUNDATION_EXPORT NSString *const NSUbiquityIdentityDidChangeNotification;

@interface NSDictionary<KeyType, ObjectType> (NSFileAttributes)
- (unsigned long long)fileSize;
- (nullable NSDate *)fileModificationDate;
- (nullable NSDate *)fileCreationDate;
- (nullable NSString *)fileType;
- (NSUInteger)filePosixPermissions;
- (nullable NSString *)fileOwnerAccountName;
- (nullable NSString *)fileGroupOwnerAccountName;
- (nullable NSNumber *)fileOwnerAccountID;
- (nullable NSNumber *)fileGroupOwnerAccountID;
- (NSInteger)fileSystemNumber;
- (NSUInteger)fileSystemFileNumber;
- (BOOL)fileExtensionHidden;
- (OSType)fileHFSCreatorCode;
- (OSType)fileHFSTypeCode;
- (BOOL)fileIsImmutable;
- (BOOL)fileIsAppendOnly;
@end

NS_ASSUME_NONNULL_END

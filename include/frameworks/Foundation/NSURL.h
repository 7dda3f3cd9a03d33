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

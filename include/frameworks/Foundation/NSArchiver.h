#import <Foundation/NSCoder.h>
#import <Foundation/NSException.h>

@class NSData, NSMutableData, NSString;

NS_ASSUME_NONNULL_BEGIN

@interface NSArchiver : NSCoder
- (instancetype)initForWritingWithMutableData:(NSMutableData *)mdata;
@property (readonly, retain) NSMutableData *archiverData;
+ (NSData *)archivedDataWithRootObject:(id)rootObject;
+ (BOOL)archiveRootObject:(id)rootObject toFile:(NSString *)path;
- (void)encodeClassName:(NSString *)trueName intoClassName:(NSString *)inArchiveName;
- (nullable NSString *)classNameEncodedForTrueClassName:(NSString *)trueName;
- (void)replaceObject:(id)object withObject:(id)newObject;
@end

@interface NSUnarchiver : NSCoder
- (nullable instancetype)initForReadingWithData:(NSData *)data;
@property (getter=isAtEnd, readonly) BOOL atEnd;
+ (nullable id)unarchiveObjectWithData:(NSData *)data;
+ (nullable id)unarchiveObjectWithFile:(NSString *)path;
+ (void)decodeClassName:(NSString *)inArchiveName asClassName:(NSString *)trueName;
- (void)decodeClassName:(NSString *)inArchiveName asClassName:(NSString *)trueName;
+ (NSString *)classNameDecodedForArchiveClassName:(NSString *)inArchiveName;
- (NSString *)classNameDecodedForArchiveClassName:(NSString *)inArchiveName;
- (void)replaceObject:(id)object withObject:(id)newObject;
@end

@interface NSObject (NSArchiverCallback)
@property (nullable, readonly) Class classForArchiver;
- (nullable id)replacementObjectForArchiver:(NSArchiver *)archiver;
@end

NS_ASSUME_NONNULL_END

// What objrun adds to GNUstep Base, where the installed version lacks it.
#pragma once

typedef NSString *NSErrorUserInfoKey, *NSFileAttributeKey, *NSKeyValueChangeKey, *NSURLResourceKey, *NSLocaleKey;
typedef NSString *NSCalendarIdentifier, *NSFileAttributeType, *NSKeyValueOperator;
typedef NSUInteger NSDataReadingOptions, NSStringEnumerationOptions, NSAttributedStringEnumerationOptions;

// Macros, so that a newer Base's own declarations do not clash with them.
#define NSDataReadingMappedIfSafe 1ul
#define NSDataReadingUncached 2ul
#define NSDataReadingMappedAlways 8ul
#define NSDataWritingWithoutOverwriting 2ul
#define NSStringEnumerationByLines 0ul
#define NSStringEnumerationByParagraphs 1ul
#define NSStringEnumerationByComposedCharacterSequences 2ul
#define NSStringEnumerationByWords 3ul
#define NSStringEnumerationBySentences 4ul
#define NSStringEnumerationReverse 0x100ul
#define NSStringEnumerationSubstringNotRequired 0x200ul
#define NSStringEnumerationLocalized 0x400ul
#define NSAttributedStringEnumerationReverse 2ul
#define NSAttributedStringEnumerationLongestEffectiveRangeNotRequired 0x100000ul
#define NSJSONReadingFragmentsAllowed 4ul
#define NSJSONWritingSortedKeys 2ul
#define NSJSONWritingFragmentsAllowed 4ul
#define NSJSONWritingWithoutEscapingSlashes 8ul
#define NSFileWriteFileExistsError 516
#define NSPropertyListReadCorruptError 3840
#define NSPropertyListWriteStreamError 3851
#define NSCoderReadCorruptError 4864
#define NSCoderValueNotFoundError 4865
#define NSCoderInvalidValueError 4866

typedef struct {
    NSInteger majorVersion, minorVersion, patchVersion;
} OBJROperatingSystemVersion;
#define NSOperatingSystemVersion OBJROperatingSystemVersion

OBJC_EXPORT double NSFoundationVersionNumber;
OBJC_EXPORT NSString *const NSKeyedArchiveRootObjectKey;
OBJC_EXPORT NSString *const NSDebugDescriptionErrorKey;
OBJC_EXPORT NSString *const NSMultipleUnderlyingErrorsKey;
OBJC_EXPORT NSString *const NSLocalizedFailureErrorKey;

#if __has_feature(objc_arc)
static inline CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) { return (__bridge_retained CFTypeRef)object; }
static inline id CFBridgingRelease(CF_CONSUMED CFTypeRef object) { return (__bridge_transfer id)object; }
#else
static inline CFTypeRef CFBridgingRetain(id object) { return [object retain]; }
static inline id CFBridgingRelease(CFTypeRef object) { return [(id)object autorelease]; }
#endif

@interface NSObject (OBJRAdditions)
- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)path context:(void *)context;
@end

@interface NSString (OBJRAdditions)
@property(readonly, copy) NSString *localizedUppercaseString, *localizedLowercaseString, *localizedCapitalizedString;
- (NSString *)uppercaseStringWithLocale:(NSLocale *)locale;
- (NSString *)lowercaseStringWithLocale:(NSLocale *)locale;
- (NSString *)capitalizedStringWithLocale:(NSLocale *)locale;
- (NSString *)stringByFoldingWithOptions:(NSStringCompareOptions)options locale:(NSLocale *)locale;
- (BOOL)localizedCaseInsensitiveContainsString:(NSString *)part;
- (BOOL)localizedStandardContainsString:(NSString *)part;
- (NSComparisonResult)localizedStandardCompare:(NSString *)other;
- (BOOL)getBytes:(void *)buffer
         maxLength:(NSUInteger)room
        usedLength:(NSUInteger *)used
          encoding:(NSStringEncoding)encoding
           options:(NSStringEncodingConversionOptions)options
             range:(NSRange)range
    remainingRange:(NSRange *)rest;
@end

@interface NSRegularExpression (OBJRAdditions)
+ (NSString *)escapedPatternForString:(NSString *)string;
+ (NSString *)escapedTemplateForString:(NSString *)string;
@end

@interface NSScanner (OBJRAdditions)
- (BOOL)scanUnsignedLongLong:(unsigned long long *)result;
@end

@interface NSLocale (OBJRAdditions)
@property(readonly, copy) NSString *currencyCode, *currencySymbol, *decimalSeparator, *groupingSeparator;
@property(readonly) BOOL usesMetricSystem;
@end

@interface NSData (OBJRAdditions)
+ (instancetype)dataWithContentsOfFile:(NSString *)path options:(NSDataReadingOptions)options error:(NSError **)error;
+ (instancetype)dataWithContentsOfURL:(NSURL *)url options:(NSDataReadingOptions)options error:(NSError **)error;
- (instancetype)initWithContentsOfFile:(NSString *)path options:(NSDataReadingOptions)options error:(NSError **)error;
- (instancetype)initWithContentsOfURL:(NSURL *)url options:(NSDataReadingOptions)options error:(NSError **)error;
@end

@interface NSArray (OBJRAdditions)
+ (instancetype)arrayWithContentsOfURL:(NSURL *)url error:(NSError **)error;
- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error;
@end

@interface NSDictionary (OBJRAdditions)
+ (instancetype)dictionaryWithContentsOfURL:(NSURL *)url error:(NSError **)error;
- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error;
- (void)getObjects:(__unsafe_unretained id[])objects andKeys:(__unsafe_unretained id[])keys count:(NSUInteger)room;
@end

@interface NSURL (OBJRAdditions)
@property(readonly) const char *fileSystemRepresentation;
@property(readonly) BOOL hasDirectoryPath;
+ (NSURL *)fileURLWithPath:(NSString *)path relativeToURL:(NSURL *)base;
+ (NSURL *)fileURLWithPath:(NSString *)path isDirectory:(BOOL)isDirectory relativeToURL:(NSURL *)base;
+ (NSURL *)fileURLWithFileSystemRepresentation:(const char *)path isDirectory:(BOOL)isDirectory relativeToURL:(NSURL *)base;
- (BOOL)getFileSystemRepresentation:(char *)buffer maxLength:(NSUInteger)room;
- (NSDictionary *)resourceValuesForKeys:(NSArray *)keys error:(NSError **)error;
@end

@interface NSFileManager (OBJRAdditions)
@property(readonly, copy) NSURL *temporaryDirectory, *homeDirectoryForCurrentUser;
- (NSArray<NSURL *> *)URLsForDirectory:(NSSearchPathDirectory)directory inDomains:(NSSearchPathDomainMask)domains;
- (BOOL)linkItemAtPath:(NSString *)path toPath:(NSString *)name error:(NSError **)error;
- (BOOL)createSymbolicLinkAtURL:(NSURL *)url withDestinationURL:(NSURL *)target error:(NSError **)error;
- (NSString *)destinationOfSymbolicLinkAtPath:(NSString *)path error:(NSError **)error;
- (NSArray<NSString *> *)subpathsOfDirectoryAtPath:(NSString *)path error:(NSError **)error;
- (BOOL)setAttributes:(NSDictionary *)attributes ofItemAtPath:(NSString *)path error:(NSError **)error;
- (BOOL)trashItemAtURL:(NSURL *)url resultingItemURL:(NSURL **)result error:(NSError **)error;
@end

@interface NSDirectoryEnumerator (OBJRAdditions)
- (void)skipDescendants;
@end

@interface NSFileHandle (OBJRAdditions)
- (NSData *)readDataToEndOfFileAndReturnError:(NSError **)error;
- (NSData *)readDataUpToLength:(NSUInteger)length error:(NSError **)error;
- (BOOL)writeData:(NSData *)data error:(NSError **)error;
- (BOOL)getOffset:(unsigned long long *)offset error:(NSError **)error;
- (BOOL)seekToOffset:(unsigned long long)offset error:(NSError **)error;
- (BOOL)seekToEndReturningOffset:(unsigned long long *)offset error:(NSError **)error;
- (BOOL)truncateAtOffset:(unsigned long long)offset error:(NSError **)error;
- (BOOL)synchronizeAndReturnError:(NSError **)error;
- (BOOL)closeAndReturnError:(NSError **)error;
@end

@interface NSTask (OBJRAdditions)
@property(copy) NSURL *executableURL, *currentDirectoryURL;
- (BOOL)launchAndReturnError:(NSError **)error;
@end

@interface NSThread (OBJRAdditions)
@property NSQualityOfService qualityOfService;
@end

@interface NSOperation (OBJRAdditions)
@property(copy) NSString *name;
@property(readonly, getter=isAsynchronous) BOOL asynchronous;
@property NSQualityOfService qualityOfService;
@end

@interface NSOperationQueue (OBJRAdditions)
@property NSQualityOfService qualityOfService;
@end

@interface NSTimer (OBJRAdditions)
@property NSTimeInterval tolerance;
@end

@interface NSRunLoop (OBJRAdditions)
- (CFRunLoopRef)getCFRunLoop CF_RETURNS_NOT_RETAINED;
@end

@interface NSProcessInfo (OBJRAdditions)
@property(readonly) NSOperatingSystemVersion operatingSystemVersion;
@property(readonly, copy) NSString *userName, *fullUserName;
- (BOOL)isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion)version;
@end

@interface NSUserDefaults (OBJRAdditions)
- (NSURL *)URLForKey:(NSString *)key;
- (void)setURL:(NSURL *)url forKey:(NSString *)key;
@end

@interface NSError (OBJRAdditions)
@property(readonly, copy) NSString *helpAnchor;
@property(readonly, copy) NSArray<NSError *> *underlyingErrors;
@end

@interface NSValue (OBJRAdditions)
- (void)getValue:(void *)buffer size:(NSUInteger)size;
@end

@interface NSCoder (OBJRAdditions)
- (void)decodeValueOfObjCType:(const char *)type at:(void *)buffer size:(NSUInteger)size;
@end

@interface NSKeyedArchiver (OBJRAdditions)
@property(readonly, strong) NSData *encodedData;
- (instancetype)initRequiringSecureCoding:(BOOL)isSecure;
@end

@interface NSKeyedUnarchiver (OBJRAdditions)
+ (id)unarchivedObjectOfClass:(Class)kind fromData:(NSData *)data error:(NSError **)error;
+ (id)unarchivedObjectOfClasses:(NSSet *)classes fromData:(NSData *)data error:(NSError **)error;
+ (NSArray *)unarchivedArrayOfObjectsOfClass:(Class)kind fromData:(NSData *)data error:(NSError **)error;
+ (NSArray *)unarchivedArrayOfObjectsOfClasses:(NSSet *)classes fromData:(NSData *)data error:(NSError **)error;
- (instancetype)initForReadingFromData:(NSData *)data error:(NSError **)error;
@end

@interface NSDate (OBJRAdditions)
@property(class, readonly, copy) NSDate *now;
@end

@interface NSCalendar (OBJRAdditions)
- (NSInteger)component:(NSCalendarUnit)unit fromDate:(NSDate *)date;
- (NSDate *)startOfDayForDate:(NSDate *)date;
- (NSDate *)dateByAddingUnit:(NSCalendarUnit)unit value:(NSInteger)value toDate:(NSDate *)date options:(NSCalendarOptions)options;
- (BOOL)isDate:(NSDate *)one inSameDayAsDate:(NSDate *)other;
- (NSDate *)dateBySettingHour:(NSInteger)hour minute:(NSInteger)minute second:(NSInteger)second ofDate:(NSDate *)date options:(NSCalendarOptions)options;
- (BOOL)isDateInToday:(NSDate *)date;
@end

@interface NSDateFormatter (OBJRAdditions)
- (void)setLocalizedDateFormatFromTemplate:(NSString *)pattern;
@end

// Base has these getters, but not the properties' shorter names.
@interface NSOperation (OBJRProperties)
@property(readonly, getter=isCancelled) BOOL cancelled;
@property(readonly, getter=isConcurrent) BOOL concurrent;
@property(readonly, getter=isExecuting) BOOL executing;
@property(readonly, getter=isFinished) BOOL finished;
@property(readonly, getter=isReady) BOOL ready;
@end

@interface NSOperationQueue (OBJRProperties)
@property(getter=isSuspended) BOOL suspended;
@end

@interface NSThread (OBJRProperties)
@property(readonly, getter=isCancelled) BOOL cancelled;
@property(readonly, getter=isExecuting) BOOL executing;
@property(readonly, getter=isFinished) BOOL finished;
@end

@interface NSProgress (OBJRProperties)
@property(readonly, getter=isCancelled) BOOL cancelled;
@property(readonly, getter=isFinished) BOOL finished;
@property(readonly, getter=isPaused) BOOL paused;
@end

@interface NSTask (OBJRProperties)
@property(readonly, getter=isRunning) BOOL running;
@end

@interface NSTimer (OBJRProperties)
@property(readonly, getter=isValid) BOOL valid;
@end

@interface NSScanner (OBJRProperties)
@property(readonly, getter=isAtEnd) BOOL atEnd;
@end

#if __BLOCKS__
@interface NSString (OBJRBlocks)
- (void)enumerateLinesUsingBlock:(void (^)(NSString *line, BOOL *stop))block;
- (void)enumerateSubstringsInRange:(NSRange)range
                           options:(NSStringEnumerationOptions)options
                        usingBlock:(void (^)(NSString *part, NSRange range, NSRange enclosing, BOOL *stop))block;
@end

@interface NSAttributedString (OBJRBlocks)
- (void)enumerateAttributesInRange:(NSRange)range
                           options:(NSAttributedStringEnumerationOptions)options
                        usingBlock:(void (^)(NSDictionary *attributes, NSRange range, BOOL *stop))block;
- (void)enumerateAttribute:(NSString *)name
                   inRange:(NSRange)range
                   options:(NSAttributedStringEnumerationOptions)options
                usingBlock:(void (^)(id value, NSRange range, BOOL *stop))block;
@end

@interface NSData (OBJRBlocks)
- (void)enumerateByteRangesUsingBlock:(void (^)(const void *bytes, NSRange range, BOOL *stop))block;
@end

@interface NSIndexSet (OBJRBlocks)
- (void)enumerateRangesUsingBlock:(void (^)(NSRange range, BOOL *stop))block;
- (NSIndexSet *)indexesPassingTest:(BOOL (^)(NSUInteger index, BOOL *stop))test;
- (NSUInteger)indexPassingTest:(BOOL (^)(NSUInteger index, BOOL *stop))test;
@end

@interface NSFileHandle (OBJRBlocks)
@property(copy) void (^readabilityHandler)(NSFileHandle *);
@end

@interface NSTask (OBJRBlocks)
@property(copy) void (^terminationHandler)(NSTask *);
+ (NSTask *)launchedTaskWithExecutableURL:(NSURL *)url
                                arguments:(NSArray<NSString *> *)arguments
                                    error:(NSError **)error
                       terminationHandler:(void (^)(NSTask *))handler;
@end

@interface NSThread (OBJRBlocks)
+ (void)detachNewThreadWithBlock:(void (^)(void))block;
- (instancetype)initWithBlock:(void (^)(void))block;
@end

@interface NSRunLoop (OBJRBlocks)
- (void)performBlock:(void (^)(void))block;
- (void)performInModes:(NSArray<NSString *> *)modes block:(void (^)(void))block;
@end

@interface NSUndoManager (OBJRBlocks)
- (void)registerUndoWithTarget:(id)target handler:(void (^)(id target))handler;
@end
#endif

// Threads and queues, the process, archives, dates and small values.
#import "modern.h"

NSString *const NSKeyedArchiveRootObjectKey = @"root";
NSString *const NSDebugDescriptionErrorKey = @"NSDebugDescription";
NSString *const NSMultipleUnderlyingErrorsKey = @"NSMultipleUnderlyingErrorsKey";
NSString *const NSLocalizedFailureErrorKey = @"NSLocalizedFailure";
double NSFoundationVersionNumber = 2048.101;

// The target of methods that take a selector, for those that take a block.
PRIVATE
@interface OBJRBlockCaller : NSObject
@end

@implementation OBJRBlockCaller
+ (void)call:(void (^)(void))block {
    @autoreleasepool {
        block();
    }
}
@end

#define QUALITY_OF_SERVICE HINT(NSQualityOfService, qualityOfService, setQualityOfService:, integerValue, NSQualityOfServiceDefault)

WHERE_ABSENT(NSObject)
- (NSString *)debugDescription { return [self description]; }
+ (NSString *)debugDescription { return [self description]; }

- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)path context:(void *)context {
    [self removeObserver:observer forKeyPath:path];
}
@end

WHERE_ABSENT(NSThread)
QUALITY_OF_SERVICE

- (id)initWithBlock:(void (^)(void))block {
    return [self initWithTarget:[OBJRBlockCaller class] selector:@selector(call:) object:[[block copy] autorelease]];
}

+ (void)detachNewThreadWithBlock:(void (^)(void))block {
    [[[[self alloc] initWithBlock:block] autorelease] start];
}
@end

WHERE_ABSENT(NSTimer)
HINT(NSTimeInterval, tolerance, setTolerance:, doubleValue, 0)
@end

WHERE_ABSENT(NSRunLoop)
- (CFRunLoopRef)getCFRunLoop {
    return riderOf(self);
}

- (void)performInModes:(NSArray *)modes block:(void (^)(void))block {
    CFRunLoopPerformBlock(riderOf(self), modes, block);
    CFRunLoopWakeUp(riderOf(self));
}

- (void)performBlock:(void (^)(void))block {
    [self performInModes:@[ NSDefaultRunLoopMode ] block:block];
}
@end

WHERE_ABSENT(NSOperation)
QUALITY_OF_SERVICE
STORED(NSString *, name, setName:, OBJC_ASSOCIATION_COPY)

- (BOOL)isAsynchronous {
    return NO;
}
@end

WHERE_ABSENT(NSOperationQueue)
QUALITY_OF_SERVICE
@end

WHERE_ABSENT(NSUndoManager)
- (void)registerUndoWithTarget:(id)target handler:(void (^)(id))handler {
    __unsafe_unretained __block id unowned = target;
    [self registerUndoWithTarget:[OBJRBlockCaller class] selector:@selector(call:) object:[[^{ handler(unowned); } copy] autorelease]];
}
@end

WHERE_ABSENT(NSProcessInfo)
// That of libSystem. Programs compare it with versions of macOS.
- (NSOperatingSystemVersion)operatingSystemVersion {
    return (NSOperatingSystemVersion){14, 0, 0};
}

- (BOOL)isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion)wanted {
    NSOperatingSystemVersion own = [self operatingSystemVersion];
    return (own.majorVersion - wanted.majorVersion ?: own.minorVersion - wanted.minorVersion ?: own.patchVersion - wanted.patchVersion) >= 0;
}

- (NSString *)userName { return NSUserName(); }
- (NSString *)fullUserName { return NSFullUserName(); }
@end

WHERE_ABSENT(NSUserDefaults)
- (NSURL *)URLForKey:(NSString *)key {
    NSString *text = [self stringForKey:key];
    if (!text) return nil;
    return [text containsString:@"://"] ? [NSURL URLWithString:text] : [NSURL fileURLWithPath:[text stringByExpandingTildeInPath]];
}

- (void)setURL:(NSURL *)url forKey:(NSString *)key {
    [self setObject:[url isFileURL] ? [url path] : [url absoluteString] forKey:key];
}
@end

WHERE_ABSENT(NSError)
- (NSString *)helpAnchor {
    return [self userInfo][@"NSHelpAnchor"];
}

- (NSArray *)underlyingErrors {
    NSArray *first = [NSArray arrayWithObjects:[self userInfo][NSUnderlyingErrorKey], nil];
    return [first arrayByAddingObjectsFromArray:[self userInfo][NSMultipleUnderlyingErrorsKey] ?: @[]];
}
@end

static void requireSize(const char *type, NSUInteger size) {
    NSUInteger own;
    NSGetSizeAndAlignment(type, &own, NULL);
    if (own != size) [NSException raise:NSInvalidArgumentException format:@"a value of type %s has %lu bytes, not %lu", type, own, size];
}

WHERE_ABSENT(NSValue)
- (void)getValue:(void *)buffer size:(NSUInteger)size {
    requireSize([self objCType], size);
    [self getValue:buffer];
}
@end

WHERE_ABSENT(NSCoder)
- (void)decodeValueOfObjCType:(const char *)type at:(void *)buffer size:(NSUInteger)size {
    requireSize(type, size);
    [self decodeValueOfObjCType:type at:buffer];
}
@end

WHERE_ABSENT(NSKeyedArchiver)
- (id)initRequiringSecureCoding:(BOOL)isSecure {
    NSMutableData *data = [NSMutableData data];
    if (!(self = [self initForWritingWithMutableData:data])) return nil;
    [self setRequiresSecureCoding:isSecure];
    objc_setAssociatedObject(self, @selector(encodedData), data, OBJC_ASSOCIATION_RETAIN);
    return self;
}

- (NSData *)encodedData {
    NSData *data = objc_getAssociatedObject(self, @selector(encodedData));
    if (![data length]) [self finishEncoding];
    return data;
}
@end

static BOOL isOneOf(Class class, id<NSFastEnumeration> kinds) {
    for (Class kind in kinds) {
        if ([class isSubclassOfClass:kind]) return YES;
    }
    return NO;
}

// Base does not check classes while it decodes. So those that the archive names are checked first,
// and only values and classes that adopt secure coding may be among them.
static void requireSecureClasses(NSData *data) {
    NSArray *values = @[
        [NSString class], [NSValue class], [NSData class], [NSDate class], [NSArray class], [NSDictionary class], [NSSet class],
        [NSOrderedSet class], [NSNull class], [NSURL class], [NSUUID class], [NSIndexSet class], [NSError class], [NSTimeZone class]
    ];
    NSDictionary *archive = [NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:NULL];
    for (id object in archive[@"$objects"]) {
        NSString *name = [object isKindOfClass:[NSDictionary class]] ? object[@"$classname"] : nil;
        Class class = name ? [NSKeyedUnarchiver classForClassName:name] ?: NSClassFromString(name) : Nil;
        if (!name || isOneOf(class, values)) continue;
        if ([class respondsToSelector:@selector(supportsSecureCoding)] && [class supportsSecureCoding]) continue;
        [NSException raise:NSInvalidUnarchiveOperationException format:@"%@ does not support secure coding", name];
    }
}

WHERE_ABSENT(NSKeyedUnarchiver)
- (id)initForReadingFromData:(NSData *)data error:(NSError **)error {
    __block id ready = nil;
    if (attempt(error, NSCoderReadCorruptError, ^{ ready = [self initForReadingWithData:data]; }) && !ready) {
        failWith(error, NSCoderReadCorruptError, @{NSLocalizedDescriptionKey : @"the data is not a keyed archive"});
    }
    return ready;
}

+ (id)unarchivedObjectOfClasses:(NSSet *)classes fromData:(NSData *)data error:(NSError **)error {
    NSKeyedUnarchiver *reader = [[[self alloc] initForReadingFromData:data error:error] autorelease];
    __block id root = nil;
    BOOL isRead = reader && attempt(error, NSCoderReadCorruptError, ^{
        requireSecureClasses(data);
        root = [reader decodeObjectForKey:NSKeyedArchiveRootObjectKey];
        [reader finishDecoding];
        if (isOneOf([root class], classes)) return;
        [NSException raise:NSInvalidUnarchiveOperationException format:@"the root has the unexpected class %@", [root class]];
    });
    return isRead ? root : nil;
}

+ (id)unarchivedObjectOfClass:(Class)class fromData:(NSData *)data error:(NSError **)error {
    return [self unarchivedObjectOfClasses:[NSSet setWithObject:class] fromData:data error:error];
}
@end

WHERE_ABSENT(NSIndexSet)
- (void)enumerateRangesUsingBlock:(void (^)(NSRange, BOOL *))block {
    BOOL stops = NO;
    for (NSUInteger first = [self firstIndex], last; first != NSNotFound && !stops; first = [self indexGreaterThanIndex:last]) {
        last = first;
        for (NSUInteger step = [self lastIndex] - first; step;) {
            if ([self containsIndexesInRange:NSMakeRange(last, step + 1)]) last += step;
            else step /= 2;
        }
        block(NSMakeRange(first, last - first + 1), &stops);
    }
}

- (NSIndexSet *)indexesPassingTest:(BOOL (^)(NSUInteger, BOOL *))test {
    NSMutableIndexSet *passed = [NSMutableIndexSet indexSet];
    [self enumerateIndexesUsingBlock:^(NSUInteger index, BOOL *stops) {
        if (test(index, stops)) [passed addIndex:index];
    }];
    return passed;
}

- (NSUInteger)indexPassingTest:(BOOL (^)(NSUInteger, BOOL *))test {
    return [[self indexesPassingTest:^BOOL(NSUInteger index, BOOL *stops) { return test(index, stops) && (*stops = YES); }] firstIndex];
}
@end

WHERE_ABSENT(NSDate)
+ (NSDate *)now {
    return [self date];
}
@end

WHERE_ABSENT(NSCalendar)
- (NSInteger)component:(NSCalendarUnit)unit fromDate:(NSDate *)date {
    return [[self components:unit fromDate:date] valueForComponent:unit];
}

- (NSDate *)startOfDayForDate:(NSDate *)date {
    NSDateComponents *day = [self components:NSCalendarUnitEra | NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay fromDate:date];
    day.hour = day.minute = day.second = 0;
    return [self dateFromComponents:day];
}

- (NSDate *)dateByAddingUnit:(NSCalendarUnit)unit value:(NSInteger)value toDate:(NSDate *)date options:(NSCalendarOptions)options {
    NSDateComponents *step = [[NSDateComponents new] autorelease];
    BOOL isWeeks = unit == NSCalendarUnitWeekOfYear || unit == NSCalendarUnitWeekOfMonth;
    [step setValue:isWeeks ? 7 * value : value forComponent:isWeeks ? NSCalendarUnitDay : unit];
    return [self dateByAddingComponents:step toDate:date options:options];
}

- (BOOL)isDate:(NSDate *)one inSameDayAsDate:(NSDate *)other {
    return [[self startOfDayForDate:one] isEqualToDate:[self startOfDayForDate:other]];
}

- (BOOL)isDateInToday:(NSDate *)date {
    return [self isDate:date inSameDayAsDate:[NSDate date]];
}
@end

WHERE_ABSENT(NSDateFormatter)
- (void)setLocalizedDateFormatFromTemplate:(NSString *)template {
    [self setDateFormat:[NSDateFormatter dateFormatFromTemplate:template options:0 locale:[self locale]]];
}
@end

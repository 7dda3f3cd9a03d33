// Threads and queues, the process, errors and index sets.
#import "modern.h"

NSString *const NSDebugDescriptionErrorKey = @"NSDebugDescription";
NSString *const NSMultipleUnderlyingErrorsKey = @"NSMultipleUnderlyingErrorsKey";
NSString *const NSLocalizedFailureErrorKey = @"NSLocalizedFailure";
double NSFoundationVersionNumber = FRAMEWORK_VERSION;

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
    return cfRunLoopOf(self);
}

- (void)performInModes:(NSArray *)modes block:(void (^)(void))block {
    CFRunLoopPerformBlock(cfRunLoopOf(self), modes, block);
    CFRunLoopWakeUp(cfRunLoopOf(self));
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

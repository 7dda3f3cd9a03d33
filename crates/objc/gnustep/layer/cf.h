// CoreFoundation over Foundation: each CF object is a Foundation object, so every bridge is free.
// Within the layer, the CF types are declared as pointers to those classes.
#import "support.h"

// A C program has no autorelease pool, so a call cleans up after itself.
#define POOLED(value)                          \
    ({                                         \
        __typeof__(value) pooled;              \
        @autoreleasepool { pooled = (value); } \
        pooled;                                \
    })
// The result of a Create or Copy function.
#define OWNED(object) ((id)POOLED([(object) retain]))
// The result of a Get function, which lives as long as its owner.
#define KEPT(owner, object) POOLED(keep(owner, object))

static id keep(id owner, id object) {
    if (!object || object == owner) return object;
    @synchronized(owner) {
        NSMutableSet *kept = objc_getAssociatedObject(owner, keep);
        if (!kept) objc_setAssociatedObject(owner, keep, kept = [NSMutableSet set], OBJC_ASSOCIATION_RETAIN);
        if (![kept member:object]) [kept addObject:object];
        return [kept member:object];
    }
}

static NSRange fromRange(CFRange range) {
    return NSMakeRange(range.location, range.length);
}

static CFRange toRange(NSRange range) {
    return CFRangeMake(range.location == NSNotFound ? kCFNotFound : range.location, range.length);
}

static void checkIndex(NSUInteger index, NSUInteger limit) {
    if (index >= limit) [NSException raise:NSRangeException format:@"index %lu is beyond the array's bounds", index];
}

// In bundles.m.
static NSString *contentsOf(NSString *path);
// In cf_strings.m.
static NSUInteger encodeRange(NSString *string, NSRange range, NSStringEncoding encoding, UInt8 lossByte,
                              BOOL isExternal, UInt8 *buffer, NSUInteger room, NSUInteger *usedBytes);
// In cf_run_loop.m: the CFRunLoop of an NSRunLoop.
static CFRunLoopRef cfRunLoopOf(NSRunLoop *loop);

// That of macOS 14.0, which libSystem also claims to be.
#define FRAMEWORK_VERSION 2048.101

// A Mac's name for the class of the objects that have no counterpart in Foundation.
@interface __NSCFType : NSObject
@end

// The start of every collection's callbacks. Those of an array or of values end before `hash`.
typedef CFSetCallBacks Callbacks;

static Callbacks readCallbacks(const void *given, size_t size) {
    Callbacks callbacks = {0};
    if (given) memcpy(&callbacks, given, size);
    return callbacks;
}

static const void *retainValue(const Callbacks *callbacks, const void *value) {
    return callbacks->retain ? callbacks->retain(NULL, value) : value;
}

static void releaseValue(const Callbacks *callbacks, const void *value) {
    if (callbacks->release) callbacks->release(NULL, value);
}

static BOOL areEqual(const Callbacks *callbacks, const void *one, const void *other) {
    return one == other || (callbacks->equal && callbacks->equal(one, other));
}

static NSString *describeValue(const Callbacks *callbacks, const void *value) {
    if (callbacks->copyDescription) return [callbacks->copyDescription(value) autorelease];
    return [NSString stringWithFormat:@"<%p>", value];
}

static const void *retainObject(CFAllocatorRef allocator, const void *object) {
    return CFRetain(object);
}

static void releaseObject(CFAllocatorRef allocator, const void *object) {
    CFRelease(object);
}

#define OBJECT_CALLBACKS 0, retainObject, releaseObject, CFCopyDescription, CFEqual
static const Callbacks objectCallbacks = {OBJECT_CALLBACKS, CFHash};

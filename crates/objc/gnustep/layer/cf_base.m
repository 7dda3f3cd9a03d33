// What all CoreFoundation objects share: ownership, equality and types. Also allocators.
#import "cf.h"

@implementation __NSCFType
@end

// Every allocator is malloc, but for the null one.
PRIVATE
@interface OBJRAllocator : __NSCFType
@end

@implementation OBJRAllocator
@end

CFAllocatorRef kCFAllocatorDefault;
CFAllocatorRef kCFAllocatorSystemDefault;
CFAllocatorRef kCFAllocatorMalloc;
CFAllocatorRef kCFAllocatorMallocZone;
CFAllocatorRef kCFAllocatorNull;
CFAllocatorRef kCFAllocatorUseContext;
CFNullRef kCFNull;
double kCFCoreFoundationVersionNumber = FRAMEWORK_VERSION;

AT_LOAD(makeAllocators) {
    kCFAllocatorSystemDefault = [OBJRAllocator new];
    kCFAllocatorMalloc = [OBJRAllocator new];
    kCFAllocatorMallocZone = [OBJRAllocator new];
    kCFAllocatorNull = [OBJRAllocator new];
    kCFAllocatorUseContext = [OBJRAllocator new];
    kCFNull = [NSNull null];
}

CFAllocatorRef CFAllocatorGetDefault(void) { return kCFAllocatorSystemDefault; }
CFAllocatorRef CFGetAllocator(CFTypeRef object) { return kCFAllocatorSystemDefault; }

void *CFAllocatorAllocate(CFAllocatorRef allocator, CFIndex size, CFOptionFlags hint) {
    return allocator == kCFAllocatorNull || size <= 0 ? NULL : malloc(size);
}

void CFAllocatorDeallocate(CFAllocatorRef allocator, void *memory) {
    if (allocator != kCFAllocatorNull) free(memory);
}

// A Mac stops here too, and code that passes NULL has lost track of an object.
static id required(CFTypeRef object, const char *function) {
    if (object) return (id)object;
    fprintf(stderr, "*** %s() called with NULL ***\n", function);
    abort();
}

CFTypeRef CFRetain(CFTypeRef object) { return objc_retain(required(object, __func__)); }
void CFRelease(CFTypeRef object) { objc_release(required(object, __func__)); }
CFTypeRef CFAutorelease(CFTypeRef object) { return objc_autorelease(required(object, __func__)); }
CFIndex CFGetRetainCount(CFTypeRef object) { return [required(object, __func__) retainCount]; }
CFHashCode CFHash(CFTypeRef object) { return POOLED([required(object, __func__) hash]); }
CFStringRef CFCopyDescription(CFTypeRef object) { return OWNED([(id)object description]); }

Boolean CFEqual(CFTypeRef one, CFTypeRef other) {
    return one == other || POOLED([required(one, __func__) isEqual:required(other, __func__)]);
}

void CFShow(CFTypeRef object) {
    @autoreleasepool {
        fprintf(stderr, "%s\n", object ? [[(id)object description] UTF8String] : "(null)");
    }
}

// The commonest come first. A boolean is told from other numbers by its identity.
#define TYPES(TYPE)                                                                             \
    TYPE(String, NSString) TYPE(Number, NSNumber) TYPE(Boolean, NSNumber) TYPE(Array, NSArray)  \
    TYPE(Dictionary, NSDictionary) TYPE(Data, NSData) TYPE(Date, NSDate) TYPE(Null, NSNull)     \
    TYPE(Set, NSSet) TYPE(URL, NSURL) TYPE(UUID, NSUUID) TYPE(Error, NSError)                   \
    TYPE(Locale, NSLocale) TYPE(TimeZone, NSTimeZone) TYPE(Bundle, NSBundle)                    \
    TYPE(CharacterSet, NSCharacterSet) TYPE(Allocator, OBJRAllocator) TYPE(RunLoop, OBJRRunLoop) \
    TYPE(RunLoopTimer, NSTimer) TYPE(RunLoopSource, OBJRRunLoopSource)                          \
    TYPE(RunLoopObserver, OBJRRunLoopObserver)

#define TYPE_ID(type, class) type##TypeID,
enum { AnyObjectTypeID = 1, TYPES(TYPE_ID) TypeIDLimit };

#define TYPE_FUNCTION(type, class) \
    CFTypeID CF##type##GetTypeID(void) { return type##TypeID; }
TYPES(TYPE_FUNCTION)

#define TYPE_NAMES(type, class) [type##TypeID] = {"CF" #type, #class},
static const struct {
    const char *type, *class;
} typeNames[] = {[AnyObjectTypeID] = {"CFType"}, TYPES(TYPE_NAMES)};

CFTypeID CFGetTypeID(CFTypeRef object) {
    static Class classes[TypeIDLimit];
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        for (CFTypeID type = StringTypeID; type < TypeIDLimit; type++)
            classes[type] = objc_getClass(typeNames[type].class);
    });
    if (object == kCFBooleanTrue || object == kCFBooleanFalse) return BooleanTypeID;
    for (Class class = object_getClass(required(object, __func__)); class; class = class_getSuperclass(class)) {
        for (CFTypeID type = StringTypeID; type < TypeIDLimit; type++) {
            if (class == classes[type]) return type;
        }
    }
    return AnyObjectTypeID;
}

CFStringRef CFCopyTypeIDDescription(CFTypeID type) {
    return type && type < TypeIDLimit ? OWNED(@(typeNames[type].type)) : NULL;
}

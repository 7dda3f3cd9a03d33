// Everyday methods that an older Base lacks. Where the installed one has a method, its own stays
// unless it is known to be wrong. Their declarations are in <Foundation/FoundationAdditions.h>.
#import "cf.h"

static void donateMethods(Class donor, BOOL replaces) {
    unsigned count;
    Method *methods = class_copyMethodList(donor, &count);
    for (unsigned index = 0; index < count; index++) {
        SEL name = method_getName(methods[index]);
        if (name == @selector(load)) continue;
        Class class = class_getSuperclass(donor);
        IMP code = method_getImplementation(methods[index]);
        const char *types = method_getTypeEncoding(methods[index]);
        if (!class_addMethod(class, name, code, types) && replaces) class_replaceMethod(class, name, code, types);
    }
    free(methods);
}

#define DONOR(name, class, replaces)                    \
    PRIVATE                                             \
    @interface name : class                             \
    @end                                                \
    @implementation name                                \
    + (void)load {                                      \
        donateMethods(self, replaces);                  \
        donateMethods(object_getClass(self), replaces); \
    }

// These open the methods for a class, as a category would. `@end` closes them. They cannot use `super`.
#define WHERE_ABSENT(class) DONOR(OBJRModern##class, class, NO)
#define ALWAYS(class) DONOR(OBJRMended##class, class, YES)

// A property that lives beside the object.
#define STORED(type, getter, setter, policy)                                    \
    - (type)getter { return objc_getAssociatedObject(self, @selector(getter)); } \
    - (void)setter(type)value { objc_setAssociatedObject(self, @selector(getter), value, policy); }

// A hint to the scheduler, which is remembered and has no other effect.
#define HINT(type, getter, setter, unboxer, initial)                                                 \
    - (type)getter { return [objc_getAssociatedObject(self, @selector(getter)) ?: @(initial) unboxer]; } \
    - (void)setter(type)value { objc_setAssociatedObject(self, @selector(getter), @(value), OBJC_ASSOCIATION_RETAIN); }

// Stores the error if the caller wants it, and returns NO.
static BOOL failWith(NSError **error, NSInteger code, NSDictionary *info) {
    if (error) *error = [NSError errorWithDomain:NSCocoaErrorDomain code:code userInfo:info];
    return NO;
}

// The same for a failed system call. `code` is for a cause that has none of its own.
static BOOL failWithErrno(NSError **error, NSInteger code, NSString *path) {
    int cause = errno;
    BOOL isReading = code == NSFileReadUnknownError;
    if (cause == ENOENT) code = isReading ? NSFileReadNoSuchFileError : NSFileNoSuchFileError;
    if (cause == EACCES || cause == EPERM) code = isReading ? NSFileReadNoPermissionError : NSFileWriteNoPermissionError;
    if (cause == EEXIST) code = NSFileWriteFileExistsError;
    return failWith(error, code, @{
        NSLocalizedDescriptionKey : [NSString stringWithFormat:@"%@: %s", path, strerror(cause)],
        NSFilePathErrorKey : path ?: @"",
        NSUnderlyingErrorKey : [NSError errorWithDomain:NSPOSIXErrorDomain code:cause userInfo:nil],
    });
}

// Turns the exception of an older method into the error of its successor. The clause also makes
// clang emit OBJC_EHTYPE_$_NSException, which programs built with Apple's headers import.
static BOOL attempt(NSError **error, NSInteger code, void (^action)(void)) {
    @try {
        action();
        return YES;
    } @catch (NSException *exception) {
        return failWith(error, code, @{NSLocalizedDescriptionKey : [exception reason] ?: [exception name]});
    }
}

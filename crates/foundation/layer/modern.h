// Everyday methods that an older Base lacks. Where the installed one has a method, its own stays.
// Their declarations are in <Foundation/FoundationAdditions.h>.
#import "cf.h"

static void donateMethods(Class donor) {
    unsigned count;
    Method *methods = class_copyMethodList(donor, &count);
    for (unsigned index = 0; index < count; index++) {
        SEL name = method_getName(methods[index]);
        if (name == @selector(load)) continue;
        class_addMethod(class_getSuperclass(donor), name, method_getImplementation(methods[index]), method_getTypeEncoding(methods[index]));
    }
    free(methods);
}

// Opens the methods for a class, as a category would. `@end` closes them. They cannot use `super`.
#define WHERE_ABSENT(class)                   \
    PRIVATE                                   \
    @interface OBJRModern##class : class      \
    @end                                      \
    @implementation OBJRModern##class         \
    + (void)load {                            \
        donateMethods(self);                  \
        donateMethods(object_getClass(self)); \
    }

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

// Exceptions that nothing catches, and messages that nothing answers, end as they do on a Mac.
#import "support.h"

// Apple's headers make every `@catch (NSException *)` refer to this.
extern const void *objc_ehtype_vtable[];
extern const char NSExceptionClass __asm__("OBJC_CLASS_$_NSException");
const void *NSExceptionType[] __asm__("OBJC_EHTYPE_$_NSException") = {
    &objc_ehtype_vtable[2], "NSException", &NSExceptionClass};

// The runtime aborts afterwards, where Base would exit with status 1.
static void reportUncaught(id thrown) {
    if (![thrown isKindOfClass:[NSException class]]) return;
    NSUncaughtExceptionHandler *handler = NSGetUncaughtExceptionHandler();
    if (handler) handler(thrown);
    NSLog(@"*** Terminating app due to uncaught exception '%@', reason: '%@'", [thrown name], [thrown reason]);
}

AT_LOAD(watchForUncaught) {
    // Its +initialize sets Base's handler.
    [NSException class];
    objc_setUncaughtExceptionHandler(reportUncaught);
}

static void refuseMessage(id self, SEL command, SEL selector) {
    BOOL isClass = object_isClass(self);
    [NSException raise:NSInvalidArgumentException
                format:@"%c[%s %s]: unrecognized selector sent to %s %p", isClass ? '+' : '-',
                       object_getClassName(self), sel_getName(selector), isClass ? "class" : "instance", self];
}

AT_LOAD(refuseAsApple) {
    wrapMethod(CLASS(NSObject), @selector(doesNotRecognizeSelector:), refuseMessage);
    wrapMethod(METACLASS(NSObject), @selector(doesNotRecognizeSelector:), refuseMessage);
}

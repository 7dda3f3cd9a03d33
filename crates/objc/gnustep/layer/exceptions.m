// Exceptions that nothing catches, and messages that nothing answers, end as they do on a Mac.
#import "support.h"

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

// Keeps a newer Base's advice to its own developers out of the program's standard error.
#import "support.h"

static __thread BOOL isQuiet;
static NSLog_printf_handler *logInBase;

static void logUnlessQuiet(NSString *message) {
    if (!isQuiet) logInBase(message);
}

static id quietly(id (^action)(void)) {
    BOOL wasQuiet = isQuiet;
    isQuiet = YES;
    @try {
        return action();
    } @finally {
        isQuiet = wasQuiet;
    }
}

// It warns of each library whose name has no version.
WRAPPER(id, bundleForClass, Class self, SEL command, Class class) {
    return quietly(^{ return bundleForClassInBase(self, command, class); });
}

// It explains how to write a subclass.
WRAPPER(id, initPattern, id self, SEL command, NSString *pattern, NSUInteger options, NSError **error) {
    return quietly(^{ return initPatternInBase(self, command, pattern, options, error); });
}

AT_LOAD(silenceAdvice) {
    logInBase = _NSLog_printf_handler;
    _NSLog_printf_handler = logUnlessQuiet;
    WRAP(METACLASS(NSBundle), bundleForClass:, bundleForClass);
    WRAP(CLASS(NSRegularExpression), initWithPattern:options:error:, initPattern);
}

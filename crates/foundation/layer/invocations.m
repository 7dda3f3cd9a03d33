// A selector that GCC's code passed is an alias, and an invocation would hand it on as it is.
#import "support.h"

static void resolveSelector(const char *type, void *value) {
    SEL *selector = value;
    if (type[strspn(type, "rnNoORV")] == _C_SEL && *selector) *selector = sel_registerName(sel_getName(*selector));
}

WRAPPER(void, getArgument, NSInvocation *self, SEL command, void *value, NSInteger index) {
    getArgumentInBase(self, command, value, index);
    resolveSelector([[self methodSignature] getArgumentTypeAtIndex:index], value);
}

WRAPPER(void, getReturnValue, NSInvocation *self, SEL command, void *value) {
    getReturnValueInBase(self, command, value);
    resolveSelector([[self methodSignature] methodReturnType], value);
}

AT_LOAD(resolveInvocationSelectors) {
    WRAP(CLASS(NSInvocation), getArgument:atIndex:, getArgument);
    WRAP(CLASS(NSInvocation), getReturnValue:, getReturnValue);
}

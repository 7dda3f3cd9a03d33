// Invocations and signatures, where Apple's ABI differs from GCC's.
#import "support.h"

// A selector that GCC's code passed is an alias, and an invocation would hand it on as it is.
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

// The signature of a block or a protocol's method may name classes, as in @"NSString", and give a
// block's own signature, as in @?<v@?>. Base would take each letter for an argument.
WRAPPER(id, makeSignature, Class self, SEL command, const char *types) {
    if (!types || (!strstr(types, "@\"") && !strstr(types, "@?<"))) return makeSignatureInBase(self, command, types);
    char *plain = [[NSMutableData dataWithLength:strlen(types) + 1] mutableBytes], *end = plain;
    unsigned depth = 0;
    for (BOOL isQuoted = NO; *types; types++) {
        if (*types == '"') isQuoted = !isQuoted;
        else if (isQuoted) continue;
        else if (*types == '<' && (depth || (end > plain && end[-1] == '?'))) depth++;
        else if (depth) depth -= *types == '>';
        else *end++ = *types;
    }
    return makeSignatureInBase(self, command, plain);
}

AT_LOAD(mendInvocations) {
    WRAP(METACLASS(NSMethodSignature), signatureWithObjCTypes:, makeSignature);
    WRAP(CLASS(NSInvocation), getArgument:atIndex:, getArgument);
    WRAP(CLASS(NSInvocation), getReturnValue:, getReturnValue);
}

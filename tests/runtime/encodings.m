// Taking a method's type encoding apart.
#include "check.h"

typedef struct Node { struct Node *next; int flag : 3; union { char bytes[12]; double real; } value; } Node;

@interface Thing : NSObject
@end
@implementation Thing
- (Node)node:(Node)node text:(const char *)text block:(void (^)(int))block function:(int (*)(int))function {
    return node;
}
- (oneway void)fill:(out id *)object matrix:(int[2][3])matrix wave:(_Complex double)wave {}
@end

static Method method_with_types(const char *types) {
    SEL selector = sel_registerName(types);
    class_addMethod([Thing class], selector, (IMP)abort, types);
    return class_getInstanceMethod([Thing class], selector);
}

// `expected` is the return type, then each argument's.
#define CHECK_TYPES(method_expression, expected)                             \
    do {                                                                     \
        Method method = method_expression;                                   \
        char *type = method_copyReturnType(method), buffer[100];             \
        method_getReturnType(method, buffer, sizeof buffer);                 \
        for (unsigned i = 0; type; i++) {                                    \
            note(type);                                                      \
            CHECK_TEXT(buffer, type);                                        \
            free(type);                                                      \
            type = method_copyArgumentType(method, i);                       \
            method_getArgumentType(method, i, buffer, sizeof buffer);        \
            CHECK((type != NULL) == (i < method_getNumberOfArguments(method))); \
        }                                                                    \
        CHECK_TEXT(buffer, "");                                              \
        CHECK_NOTES(expected);                                               \
    } while (0)

int main(void) {
    Method node = class_getInstanceMethod([Thing class], @selector(node:text:block:function:));
    CHECK_TYPES(node, "{Node=^{Node}b3(?=[12c]d)} @ : {Node=^{Node}b3(?=[12c]d)} r* @? ^?");
    CHECK_TYPES(class_getInstanceMethod([Thing class], @selector(fill:matrix:wave:)), "Vv @ : o^@ [2[3i]] jd");

    CHECK_TYPES(method_with_types("v@:"), "v @ :");
    CHECK_TYPES(method_with_types("i@:^^{a={b=i}}Ai#"), "i @ : ^^{a={b=i}} Ai #");
    // Offsets may be signed, or carry the GNU runtime's mark for a register.
    CHECK_TYPES(method_with_types("d16@+0:+8f-4"), "d @ : f");
    // Extended encodings name classes and spell out the signatures of blocks.
    CHECK_TYPES(method_with_types("@\"Thing\"32@0:8@\"<P>\"16@?<v@?i>24"), "@\"Thing\" @ : @\"<P>\" @?<v@?i>");

    // A short buffer is filled without a terminator, and a long one padded with zeros.
    char buffer[6] = "#####";
    method_getReturnType(node, NULL, 3);
    method_getReturnType(node, buffer, 3);
    CHECK_TEXT(buffer, "{No##");
    method_getArgumentType(node, 0, buffer, 4);
    CHECK(!memcmp(buffer, "@\0\0\0#", 5));
    CHECK(method_getNumberOfArguments(NULL) == 0 && !method_copyReturnType(NULL));
}

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

#include "declared.h"

typedef struct {
    const char *class;
    Protocol *declared;
} Interface;

static int checked;

// Appends one type, without what changes nothing in a call: qualifiers, tags, and what a pointer points to.
static const char *simplify(const char *type, char *simple) {
    type += strspn(type, "rnNoORV");
    char ignored[1024] = "";
    if (*type == '^' || *type == '*') {
        strcat(simple, "^");
        return *type == '*' ? type + 1 : simplify(type + 1, ignored);
    }
    if (*type == '[') return strcat(simple, "^"), simplify(type + 1 + strspn(type + 1, "0123456789"), ignored) + 1;
    if (*type == '{' || *type == '(') {
        type += strcspn(type, "=})");
        strcat(simple, "{");
        for (type += *type == '='; !strchr("})", *type);) type = simplify(type, simple);
        return strcat(simple, "}"), type + 1;
    }
    size_t length = *type == 'b' ? 1 + strspn(type + 1, "0123456789") : strncmp(type, "@?", 2) ? 1 : 2;
    return strncat(simple, type, length), type + length;
}

static BOOL agree(const char *first, const char *second) {
    char simple[2][1024] = {"", ""};
    for (int side = 0; side < 2; side++) {
        for (const char *type = side ? second : first; *type; type += strspn(type, "0123456789")) type = simplify(type, simple[side]);
    }
    return !strcmp(simple[0], simple[1]);
}

static void checkImplemented(Class class, Protocol *protocol) {
    for (int isInstance = 0; isInstance < 2; isInstance++) {
        struct objc_method_description *list = protocol_copyMethodDescriptionList(protocol, YES, isInstance, NULL);
        for (; list && list->name; list++, checked++) {
            Method method = (isInstance ? class_getInstanceMethod : class_getClassMethod)(class, list->name);
            if (method && agree(list->types, method_getTypeEncoding(method))) continue;
            printf("%c[%s %s] is declared as %s, but is %s\n", "+-"[isInstance], class_getName(class), sel_getName(list->name),
                   list->types, method ? method_getTypeEncoding(method) : "absent");
        }
    }
    for (Protocol **adopted = protocol_copyProtocolList(protocol, NULL); adopted && *adopted; adopted++) {
        if (protocol_isEqual(*adopted, @protocol(NSObject))) continue;
        if (![class conformsToProtocol:*adopted]) printf("%s does not adopt %s\n", class_getName(class), protocol_getName(*adopted));
        checkImplemented(class, *adopted);
    }
}

static BOOL declares(Protocol *protocol, SEL name, BOOL isInstance) {
    return protocol_getMethodDescription(protocol, name, YES, isInstance).name ||
           protocol_getMethodDescription(protocol, name, NO, isInstance).name;
}

int main(void) {
    Interface interfaces[] = {INTERFACES {}};
    Protocol *protocols[] = {PROTOCOLS, nil};
    for (Interface *each = interfaces; each->class; each++) {
        Class class = objc_getClass(each->class);
        class ? checkImplemented(class, each->declared) : printf("%s is declared, but absent\n", each->class);
    }

    const char *library = class_getImageName(NSString.class);
    for (const char **name = objc_copyClassNamesForImage(library, NULL); *name; name++) {
        Class class = objc_getClass(*name);
        for (int isInstance = 0; isInstance < 2; isInstance++) {
            NSMutableSet *seen = [NSMutableSet set];
            for (Method *method = class_copyMethodList(isInstance ? class : object_getClass(class), NULL); method && *method; method++) {
                SEL selector = method_getName(*method);
                BOOL isDeclared = strchr("_.", *sel_getName(selector)) || class_getInstanceMethod(NSObject.class, selector) ||
                                  class_getClassMethod(NSObject.class, selector);
                for (Protocol **each = protocols; *each; each++) isDeclared |= declares(*each, selector, isInstance);
                // A private class may stand in for any public one.
                for (Interface *each = interfaces; each->class && !isDeclared; each++) {
                    if (!declares(each->declared, selector, isInstance)) continue;
                    for (Class above = class; above; above = class_getSuperclass(above)) {
                        isDeclared |= **name == '_' || !strcmp(class_getName(above), each->class);
                    }
                }
                if (!isDeclared) printf("%c[%s %s] is not declared\n", "+-"[isInstance], *name, sel_getName(selector));
                if ([seen containsObject:NSStringFromSelector(selector)]) printf("%c[%s %s] is defined twice\n", "+-"[isInstance], *name, sel_getName(selector));
                [seen addObject:NSStringFromSelector(selector)];
            }
        }
    }
    printf("%d methods\n", checked);
}

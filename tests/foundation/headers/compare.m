#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include <dlfcn.h>

#include "declared.h"

typedef struct {
    const char *class;
    Protocol *declared;
} Interface;

static int checked, defined;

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

static BOOL inherits(Class class, const char *ancestor) {
    return class && (!strcmp(class_getName(class), ancestor) || inherits(class_getSuperclass(class), ancestor));
}

// Private, or reached through another: key-value observing finds its own by name, and `-copy` is any object's.
static BOOL isImplied(const char *name) {
    const char *prefixes[] = {"_", ".", "keyPathsForValuesAffecting", "automaticallyNotifiesObserversOf", "copyWithZone:", "mutableCopyWithZone:", NULL};
    for (const char **prefix = prefixes; *prefix; prefix++) {
        if (!strncmp(name, *prefix, strlen(*prefix))) return strcmp(name, "keyPathsForValuesAffectingValueForKey:") != 0;
    }
    return NO;
}

static BOOL isPublic(Class class, SEL selector, BOOL isInstance, Interface *interfaces) {
    Protocol *protocols[] = {PROTOCOLS, nil};
    for (Protocol **each = protocols; *each; each++) {
        if (declares(*each, selector, isInstance) && (*class_getName(class) == '_' || [class conformsToProtocol:*each])) return YES;
    }
    for (Interface *each = interfaces; each->class; each++) {
        // A private class may stand in for any public one, and a proxy for NSObject.
        BOOL applies = *class_getName(class) == '_' || inherits(class, each->class) || (class == NSProxy.class && !strcmp(each->class, "NSObject"));
        if (applies && declares(each->declared, selector, isInstance)) return YES;
    }
    return NO;
}

static void *imageOf(Method method) {
    Dl_info info = {0};
    dladdr(method_getImplementation(method), &info);
    return info.dli_fbase;
}

static void checkDeclared(Class class, Interface *interfaces) {
    void *library = imageOf(class_getInstanceMethod(NSString.class, @selector(length)));
    for (int isInstance = 0; isInstance < 2; isInstance++) {
        NSMutableSet *seen = [NSMutableSet set];
        for (Method *method = class_copyMethodList(isInstance ? class : object_getClass(class), NULL); method && *method; method++) {
            if (imageOf(*method) != library) continue;
            SEL selector = method_getName(*method);
            const char *name = sel_getName(selector);
            // A root class's instance methods are its class methods too.
            BOOL isDeclared = isImplied(name) || isPublic(class, selector, isInstance, interfaces) ||
                              (!isInstance && !class_getSuperclass(class) && isPublic(class, selector, YES, interfaces));
            if (!isDeclared) printf("%c[%s %s] is not declared\n", "+-"[isInstance], class_getName(class), name);
            if ([seen containsObject:@(name)]) printf("%c[%s %s] is defined twice\n", "+-"[isInstance], class_getName(class), name);
            [seen addObject:@(name)];
            defined++;
        }
    }
}

int main(void) {
    Interface interfaces[] = {INTERFACES {}};
    for (Interface *each = interfaces; each->class; each++) {
        // Dispatch's classes are not Foundation's.
        if (!strncmp(each->class, "OS_", 3)) continue;
        Class class = objc_getClass(each->class);
        class ? checkImplemented(class, each->declared) : printf("%s is declared, but absent\n", each->class);
    }
    printf("%d methods\n", checked);

    checkDeclared(NSObject.class, interfaces);
    printf("%d added to NSObject\n", defined);
    for (const char **name = objc_copyClassNamesForImage(class_getImageName(NSString.class), NULL); *name; name++) {
        checkDeclared(objc_getClass(*name), interfaces);
    }
}

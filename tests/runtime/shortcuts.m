// The entry points that skip a message must start sending it when someone overrides the method.
//# run: $RUN ./main
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
#include "check.h"

// Uses each shortcut and each counting function.
static void use_all(Class class, id object) {
    object_dispose(objc_alloc(class));
    object_dispose(objc_opt_new(class));
    CHECK(objc_opt_self(object) == object && objc_opt_class(object) == class);
    CHECK(objc_opt_self(class) == class && objc_opt_class(class) == class);
    CHECK(objc_opt_isKindOfClass(object, objc_getClass("NSObject")) && !objc_opt_isKindOfClass(class, class));
    CHECK(objc_opt_respondsToSelector(object, @selector(init)) && !objc_opt_respondsToSelector(object, @selector(no)));
    objc_release(objc_retain(object));
    @autoreleasepool {
        objc_retainAutorelease(object);
    }
}

static int calls;
static IMP original;

static id counting(id self, SEL _cmd, void *argument) {
    calls++;
    return ((id(*)(id, SEL, void *))original)(self, _cmd, argument);
}

enum Where { IN_CLASS, IN_SUPERCLASS, IN_ROOT_BY_SETTING, IN_ROOT_BY_EXCHANGE };

static Class new_class(Class superclass) {
    static int serial;
    char name[20];
    snprintf(name, sizeof name, "Class%d", serial++);
    Class class = objc_allocateClassPair(superclass, name, 0);
    objc_registerClassPair(class);
    return class;
}

// `method` is spelled "+alloc" or "-retain".
static void check_override(const char *method, enum Where where) {
    Class superclass = new_class([NSObject class]), class = new_class(superclass);
    id object = [class new];
    use_all(class, object);
    use_all(class, object);

    SEL selector = sel_registerName(method + 1);
    Class owner = where == IN_CLASS ? class : where == IN_SUPERCLASS ? superclass : [NSObject class];
    owner = *method == '+' ? object_getClass(owner) : owner;
    Method existing = class_getInstanceMethod(owner, selector);
    original = method_getImplementation(existing);
    if (where == IN_ROOT_BY_SETTING) {
        method_setImplementation(existing, (IMP)counting);
    } else if (where == IN_ROOT_BY_EXCHANGE) {
        class_replaceMethod(owner, @selector(spare), (IMP)counting, "@@:");
        method_exchangeImplementations(class_getInstanceMethod(owner, @selector(spare)), existing);
    } else {
        class_addMethod(owner, selector, (IMP)counting, "@@:");
    }

    calls = 0;
    use_all(class, object);
    if (!calls)
        fprintf(stderr, "an override of %s was skipped (case %d)\n", method, where);
    method_setImplementation(class_getInstanceMethod(owner, selector), original);
    [object release];
}

int main(void) {
    const char *methods[] = {"+alloc", "+allocWithZone:", "+new", "-init", "-self", "+self", "-class", "+class",
                             "-isKindOfClass:", "-respondsToSelector:", "-retain", "-release", "-autorelease"};
    for (enum Where where = IN_CLASS; where <= IN_ROOT_BY_EXCHANGE; where++)
        for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
            check_override(methods[i], where);

    CHECK(!objc_opt_self(nil) && !objc_opt_class(nil) && !objc_opt_isKindOfClass(nil, [NSObject class]));
    CHECK(!objc_opt_respondsToSelector(nil, @selector(init)));
}

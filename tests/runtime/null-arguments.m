// Null arguments give null, zero or NO, except that a null implementation hides a method.
#include "check.h"
#include <objc/objc-exception.h>
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

@interface Base : NSObject
@end
@implementation Base
- (int)added { return 1; }
- (int)replaced { return 2; }
@end

@interface Derived : Base
@end
@implementation Derived
- (int)replaced { return 3; }
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    note(sel_getName(selector));
    return NO;
}
@end

// A root class has no forwardingTargetForSelector: for the runtime to find.
OBJC_ROOT_CLASS
@interface Root
@end
@implementation Root
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    note(sel_getName(selector));
    return NO;
}
@end

static int forwarded(void) { return -1; }
static int four(void) { return 4; }

static void a_method_with_no_code_is_forwarded(void) {
    Class class = [Derived class];
    id object = [class new];
    objc_setForwardHandler(forwarded, NULL);
    CHECK([object added] == 1 && class_addMethod(class, @selector(added), NULL, NULL));
    CHECK([object added] == -1 && [object added] == -1 && ![object respondsToSelector:@selector(added)]);
    CHECK(class_getMethodImplementation(class, @selector(added)) == (IMP)_objc_msgForward);
    Method added = class_getInstanceMethod(class, @selector(added));
    CHECK(added && !method_getImplementation(added) && !class_addMethod(class, @selector(added), (IMP)four, ""));

    // Enough changes for the method to be reached through a trampoline.
    for (int round = 0; round < 5; round++) {
        CHECK([object replaced] > 0 && class_replaceMethod(class, @selector(replaced), NULL, NULL));
        CHECK([object replaced] == -1 && !class_replaceMethod(class, @selector(replaced), (IMP)four, NULL));
    }
    method_exchangeImplementations(added, class_getInstanceMethod(class, @selector(replaced)));
    CHECK([object added] == 4 && [object replaced] == -1);
    CHECK(!method_setImplementation(added, NULL) && [object added] == 4);
    CHECK_NOTES("");

    CHECK([class_createInstance(objc_getClass("Root"), 0) added] == -1);
    CHECK_NOTES("added");
}

static void properties_and_protocols(void) {
    struct { const char *name, *attributes; } bare = {"bare", NULL};
    unsigned count = 9;
    CHECK(!property_copyAttributeList((objc_property_t)&bare, &count) && count == 0);
    CHECK(!property_getAttributes((objc_property_t)&bare) && !property_copyAttributeValue((objc_property_t)&bare, "T"));
    objc_property_attribute_t attributes[] = {{NULL, "x"}, {"T", "i"}, {"N", NULL}};
    CHECK(class_addProperty([Base class], "size", attributes, 3));
    CHECK_TEXT(property_getAttributes(class_getProperty([Base class], "size")), "Ti");

    Protocol *not_a_protocol = (Protocol *)1;
    protocol_addProtocol(not_a_protocol, NULL);
    protocol_addProtocol(NULL, not_a_protocol);
    protocol_addProperty(not_a_protocol, NULL, NULL, 0, YES, YES);
    protocol_addMethodDescription(not_a_protocol, NULL, "", YES, YES);
}

static void everything_else(void) {
    Class class = [Base class];
    CHECK(!objc_duplicateClass(Nil, "Twin", 0) && !objc_duplicateClass(class, NULL, 0));
    CHECK(!objc_allocateClassPair(class, NULL, 0) && !objc_initializeClassPair(class, "Made", Nil, Nil));
    CHECK(!objc_readClassPair(Nil, NULL) && !_objc_realizeClassFromSwift(Nil, NULL) && !objc_loadClassref(NULL));
    CHECK(!class_setSuperclass(Nil, class) && !sel_lookUpByName(NULL) && !_class_isFutureClass(Nil));
    CHECK(!objc_copyClassesForImage(NULL, NULL) && !objc_copyClassNamesForImageHeader(NULL, NULL));
    CHECK(!class_addMethodsBulk(class, NULL, NULL, NULL, 3, NULL) && !class_copyImpCache(Nil, NULL));
    CHECK(!gdb_class_getClass(Nil) && !gdb_object_getClass(nil) && !_class_getIvarMemoryManagement(class, NULL));
    CHECK(!objc_addExceptionHandler(NULL, NULL));
    objc_enumerateClasses(NULL, NULL, NULL, Nil, NULL);
    objc_clear_deallocating(nil);
    objc_addLoadImageFunc(NULL);
    _objc_addWillInitializeClassFunc(NULL, NULL);
    _objc_setClassCopyFixupHandler(NULL);
    objc_setHook_getClass(NULL, NULL);
    objc_setHook_getImageName(NULL, NULL);
    objc_setHook_lazyClassNamer(NULL, NULL);
    CHECK(!objc_getClass("Absent") && class_getImageName(class));
}

int main(void) {
    a_method_with_no_code_is_forwarded();
    properties_and_protocols();
    everything_else();
    puts("done"); //> done
}

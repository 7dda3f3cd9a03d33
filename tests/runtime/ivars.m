// Listing ivars, and reading and writing them by name, in a class built without ARC.
#include "tracked.h"

@interface Base : NSObject {
  @public
    char letter;
    id object;
}
@end
@implementation Base
@end

@interface Derived : Base {
  @public
    int low : 3, high : 5;
    struct { float x, y; } point;
    Tracked *typed;
    char nothing[0];
}
@end
@implementation Derived
@end

int main(void) {
    Class base = [Base class], derived = [Derived class];
    CHECK_LIST(class_copyIvarList(base, &count), ivar_getName, "letter object");
    CHECK_LIST(class_copyIvarList(derived, &count), ivar_getName, "high low nothing point typed");
    CHECK_LIST(class_copyIvarList([NSObject class], &count), ivar_getName, "isa");
    CHECK_LIST(class_copyIvarList(object_getClass(base), &count), ivar_getName, "");
    CHECK_LIST(class_copyIvarList(Nil, &count), ivar_getName, "");

    Ivar ivar = class_getInstanceVariable(derived, "object");
    CHECK(ivar && ivar == class_getInstanceVariable(base, "object") && ivar_getOffset(ivar) == 16);
    CHECK_TEXT(ivar_getTypeEncoding(ivar), "@");
    CHECK_TEXT(ivar_getTypeEncoding(class_getInstanceVariable(derived, "high")), "b5");
    CHECK_TEXT(ivar_getTypeEncoding(class_getInstanceVariable(derived, "point")), "{?=\"x\"f\"y\"f}");
    CHECK_TEXT(ivar_getTypeEncoding(class_getInstanceVariable(derived, "typed")), "@\"Tracked\"");
    CHECK(!class_getInstanceVariable(base, "point") && !class_getInstanceVariable(Nil, "isa"));
    CHECK(!class_getInstanceVariable(base, NULL) && !class_getClassVariable(base, "letter"));
    CHECK(class_getClassVariable(base, "isa") == class_getInstanceVariable(base, "isa"));
    CHECK(!ivar_getName(NULL) && !ivar_getTypeEncoding(NULL) && !ivar_getOffset(NULL));
    CHECK(!class_getIvarLayout(base) && !class_getWeakIvarLayout(base));

    // The class records no ownership, so only the StrongDefault setters count.
    Derived *holder = [Derived new];
    id value = new_tracked("value");
    void *read = NULL;
    object_setIvar(holder, ivar, value);
    CHECK(holder->object == value && object_getIvar(holder, ivar) == value && [value retainCount] == 1);
    CHECK(object_getInstanceVariable(holder, "object", &read) == ivar && read == value);
    CHECK(object_setInstanceVariable(holder, "object", NULL) == ivar && !holder->object);
    object_setIvarWithStrongDefault(holder, ivar, value);
    [value release];
    CHECK_NOTES("");
    CHECK(object_setInstanceVariableWithStrongDefault(holder, "object", NULL) == ivar);
    CHECK_NOTES("value");

    CHECK(!object_getInstanceVariable(holder, "absent", &read) && !read);
    CHECK(!object_setInstanceVariable(holder, "absent", NULL) && !object_setInstanceVariable(nil, "object", NULL));
    CHECK(!object_getIvar(nil, ivar) && !object_getIvar(holder, NULL));
    [holder release];
}

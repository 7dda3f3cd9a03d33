// Making, duplicating, re-parenting and disposing of classes.
#include "tracked.h"
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

@interface Base : NSObject
@end
@implementation Base
+ (void)initialize { note(class_getName(self)); }
+ (int)number { return 10; }
- (int)number { return 1; }
@end

@interface Other : NSObject
@end
@implementation Other
+ (int)number { return 20; }
- (int)number { return 2; }
@end

static int three(id self, SEL _cmd) { return 3; }

static void subclass(void) {
    CHECK(!objc_allocateClassPair([NSObject class], "Other", 0));
    char name[] = "Made";
    Class made = objc_allocateClassPair(objc_getClass("Base"), name, 64);
    name[0] = 'X';
    CHECK(class_addIvar(made, "letter", 1, 0, "c") && class_addIvar(made, "wide", 16, 4, "D"));
    CHECK(class_addIvar(made, "object", 8, 3, "@") && !class_addIvar(made, "letter", 1, 0, "c"));
    CHECK(!class_addIvar(object_getClass(made), "onMetaclass", 1, 0, "c"));
    CHECK(class_addMethod(made, @selector(three), (IMP)three, "i@:"));
    class_setIvarLayout(made, (const uint8_t *)"\x31");
    class_setWeakIvarLayout(made, (const uint8_t *)"\x11");
    CHECK(!objc_getClass("Made"));
    objc_registerClassPair(made);
    CHECK_NOTES("");

    CHECK(objc_getClass("Made") == made && !objc_allocateClassPair(Nil, "Made", 0));
    CHECK(!class_addIvar(made, "late", 1, 0, "c") && !class_addIvar([Other class], "late", 1, 0, "c"));
    CHECK(ivar_getOffset(class_getInstanceVariable(made, "letter")) == 8);
    CHECK(ivar_getOffset(class_getInstanceVariable(made, "wide")) == 16 && class_getInstanceSize(made) == 40);
    CHECK_TEXT(class_getIvarLayout(made), "\x31");
    CHECK_TEXT(class_getWeakIvarLayout(made), "\x11");
    CHECK(!class_getImageName(made));
    memset(object_getIndexedIvars(made), 0xff, 64);
    memset(object_getIndexedIvars(object_getClass(made)), 0xff, 64);

    Base *object = [made new];
    CHECK_NOTES("Base Made");
    CHECK([object number] == 1 && [made number] == 10 && SEND(int, object, @selector(three)) == 3);

    CHECK(class_setSuperclass(made, [Other class]) == [Base class]);
    CHECK([object number] == 2 && [made number] == 20);
    CHECK([object isKindOfClass:[Other class]] && ![object isKindOfClass:[Base class]]);
    [object release];

    objc_setAssociatedObject(made, "key", nil, OBJC_ASSOCIATION_RETAIN);
    objc_disposeClassPair(made);
    CHECK(!objc_getClass("Made"));
}

// A new class may get a dead one's name and address, and must get nothing else from it.
static void reuse(void) {
    for (int round = 0; round < 100; round++) {
        Class made = objc_allocateClassPair(round % 2 ? [Other class] : [Tracked class], "Reused", 0);
        if (round % 2 == 0)
            class_addMethod(made, @selector(number), (IMP)three, "i@:");
        objc_registerClassPair(made);
        CHECK(objc_getClass("Reused") == made);
        Other *object = [made new];
        CHECK([object number] == (round % 2 ? 2 : 3));
        object_dispose(object);
        objc_disposeClassPair(made);
    }
    objc_disposeClassPair(objc_allocateClassPair([Other class], "NeverRegistered", 0));
}

static void root(void) {
    Class root = objc_allocateClassPair(Nil, "Root", 0), meta = object_getClass(root);
    class_addMethod(root, @selector(initialize), (IMP)three, "v@:");
    class_addMethod(root, @selector(three), (IMP)three, "i@:");
    objc_registerClassPair(root);
    CHECK(!class_getSuperclass(root) && class_getSuperclass(meta) == root && object_getClass(meta) == meta);
    CHECK(class_getInstanceSize(root) == 8);
    id object = class_createInstance(root, 0);
    CHECK(SEND(int, object, @selector(three)) == 3 && SEND(int, root, @selector(three)) == 3);
    object_dispose(object);
    objc_disposeClassPair(root);
}

static void duplicate(void) {
    Class twin = objc_duplicateClass([Other class], "Twin", 0);
    CHECK(objc_getClass("Twin") == twin && object_getClass(twin) == objc_getMetaClass("Other"));
    CHECK(class_getSuperclass(twin) == [NSObject class]);
    Other *original = [Other new], *copy = [twin new];
    CHECK(object_getClass(copy) == twin && [copy number] == 2);
    class_replaceMethod(twin, @selector(number), (IMP)three, "i@:");
    CHECK([copy number] == 3 && [original number] == 2);
    [original release];
    [copy release];
}

int main(void) {
    subclass();
    reuse();
    root();
    duplicate();
}

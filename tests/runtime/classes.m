// Finding classes, and asking about them and their instances.
#include "check.h"
#include <objc/Protocol.h>

@interface Shape : NSObject {
    long area;
}
@end
@implementation Shape
@end

@interface Square : Shape {
  @public
    char side;
}
@end
@implementation Square
@end

@interface Untouched : Shape
@end
@implementation Untouched
+ (void)initialize { note("initialize"); }
@end

static bool holds(Class *list, unsigned count, const char *name) {
    for (unsigned i = 0; i < count; i++)
        if (!strcmp(class_getName(list[i]), name))
            return true;
    return false;
}

static void lists(void) {
    [Square class];
    unsigned count;
    Class *list = objc_copyRealizedClassList(&count);
    CHECK(holds(list, count, "Square") && holds(list, count, "Shape"));
    CHECK(!holds(list, count, "Untouched"));
    free(list);

    list = objc_copyClassList(&count);
    CHECK(holds(list, count, "Untouched") && holds(list, count, "NSObject") && holds(list, count, "Protocol"));
    CHECK(list[count] == Nil);
    for (unsigned i = 0; i < count; i++)
        CHECK(!class_isMetaClass(list[i]));
    free(list);
    free(objc_copyClassList(NULL));

    Class few[3] = {Nil, Nil, Nil};
    CHECK(objc_getClassList(NULL, 0) == (int)count);
    CHECK(objc_getClassList(few, 2) == (int)count);
    CHECK(few[0] && few[1] && !few[2]);
    CHECK_NOTES("");
}

static void hierarchy(void) {
    Class square = objc_getClass("Square"), meta = objc_getMetaClass("Square");
    Class root = objc_getClass("NSObject"), root_meta = object_getClass(root);
    CHECK(square == [Square class] && square == objc_lookUpClass("Square"));
    CHECK(square == objc_getRequiredClass("Square"));
    CHECK(!objc_getClass("Squar") && !objc_lookUpClass("square") && !objc_getClass(""));
    CHECK(meta == object_getClass(square) && class_isMetaClass(meta) && !class_isMetaClass(square));
    CHECK_TEXT(class_getName(meta), "Square");
    CHECK(class_getSuperclass(square) == [Shape class]);
    CHECK(class_getSuperclass(meta) == objc_getMetaClass("Shape"));
    CHECK(class_getSuperclass(root) == Nil && class_getSuperclass(root_meta) == root);
    CHECK(object_getClass(meta) == root_meta && object_getClass(root_meta) == root_meta);
    CHECK(class_getInstanceSize(root) == 8 && class_getInstanceSize(square) == 24);

    CHECK(class_getVersion(square) == 0);
    class_setVersion(square, 12);
    CHECK(class_getVersion(square) == 12 && class_getVersion([Shape class]) == 0);

    // The name's text decides, not its address.
    char name[] = "Shape";
    CHECK(objc_getClass(name) == [Shape class]);
    name[4] = 'x';
    CHECK(!objc_getClass(name));
}

static void instances(void) {
    Square *square = class_createInstance([Square class], 100);
    CHECK((uintptr_t)square % 16 == 0);
    CHECK_TEXT(object_getClassName(square), "Square");
    CHECK(!object_isClass(square) && object_isClass([Square class]) && object_isClass(objc_getMetaClass("Square")));
    char *extra = object_getIndexedIvars(square);
    CHECK(extra == (char *)square + 24 && extra[0] == 0 && extra[99] == 0);

    square->side = 5;
    extra[99] = 7;
    [square retain];
    Square *copy = object_copy(square, 100);
    CHECK(copy != square && copy->side == 5 && ((char *)object_getIndexedIvars(copy))[99] == 7);
    CHECK([copy retainCount] == 1 && object_dispose(copy) == nil);

    CHECK(object_setClass(square, [Shape class]) == [Square class]);
    CHECK([square class] == [Shape class] && [square retainCount] == 2);
    [square release];
    [square release];

    id several[5];
    CHECK(class_createInstances([Square class], 0, several, 5) == 5);
    for (int i = 0; i < 5; i++) {
        CHECK([several[i] class] == [Square class] && [several[i] retainCount] == 1);
        [several[i] release];
    }
}

static void null_arguments(void) {
    CHECK_TEXT(class_getName(Nil), "nil");
    CHECK_TEXT(object_getClassName(nil), "nil");
    CHECK(!object_getClass(nil) && !object_isClass(nil) && !object_setClass(nil, [Shape class]));
    CHECK(!class_getSuperclass(Nil) && !class_isMetaClass(Nil) && !class_getInstanceSize(Nil));
    CHECK(!class_createInstance(Nil, 0) && !object_copy(nil, 0) && !object_dispose(nil));
    CHECK(!objc_getClass(NULL) && !objc_lookUpClass(NULL) && !class_getVersion(Nil));
    CHECK(!class_getImageName(Nil) && !object_getIndexedIvars(nil));
}

int main(void) {
    lists();
    hierarchy();
    instances();
    null_arguments();
}

// Calls that are given a class which nothing has used yet.
#include "swift-metadata.h"
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

@interface Wide : NSObject {
    long words[4];
}
@end
@implementation Wide
@end

@interface Adopted : NSObject {
    long own;
}
@end
@implementation Adopted
@end

@interface Untouched : NSObject
@end
@implementation Untouched
@end

extern struct class adopted SYMBOL("OBJC_CLASS_$_Adopted"), untouched SYMBOL("OBJC_METACLASS_$_Untouched");

int main(void) {
    CHECK(class_setSuperclass((Class)&adopted, [Wide class]) == [NSObject class]);
    CHECK(ivar_getOffset(class_getInstanceVariable([Adopted class], "own")) == 40);
    CHECK(class_getInstanceSize([Adopted class]) == 48);
    CHECK(class_getSuperclass(object_getClass([Adopted class])) == object_getClass([Wide class]));

    CHECK(object_getClass(objc_alloc((Class)&untouched)) == (Class)&untouched);
    puts("done"); //> done
}

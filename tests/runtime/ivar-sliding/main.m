// A subclass's ivars move when its superclass has grown since it was compiled.
//# build: $CC -dynamiclib base.m -install_name @rpath/libbase.dylib -o libbase.dylib
//# build: $CC -fobjc-arc main.m libbase.dylib -Wl,-rpath,@executable_path -o main
//# run: $RUN ./main
//# run: OBJC_PRINT_IVAR_SETUP=YES $RUN ./main
//2> objc[{{\d+}}]: IVARS: sliding ivars for class Child (superclass was 9 bytes, now {{4[68]}})
//2> objc[{{\d+}}]: IVARS: {{ *}}offset 9 -> 57 for letter (size 1, align 1)
//2> ...
#include "base.h"
#include "tracked.h"

@interface Child : Base {
  @public
    char letter;
    long double wide;
    id strong;
    __weak id weak;
}
@end
@implementation Child
@end

@interface Grandchild : Child {
  @public
    int number;
}
@end
@implementation Grandchild
@end

@interface Unmoved : Shrinking {
    int number;
}
@end
@implementation Unmoved
@end

static ptrdiff_t offset(const char *class, const char *ivar) {
    return ivar_getOffset(class_getInstanceVariable(objc_getClass(class), ivar));
}

int main(void) {
    // Base ends at 46, not 9. The 37 bytes are rounded up to the largest alignment, 16.
    CHECK(offset("Grandchild", "number") == 48 + 48);
    CHECK(offset("Child", "letter") == 9 + 48 && offset("Child", "wide") == 16 + 48);
    CHECK(class_getInstanceSize([Grandchild class]) == 104);
    CHECK(offset("Unmoved", "number") == 40);

    __attribute__((objc_precise_lifetime)) Grandchild *object = [Grandchild new];
    object->letter = 'x';
    object->wide = 1.5;
    object->number = 7;
    [object fill];
    CHECK(object->letter == 'x' && object->wide == 1.5 && object->number == 7);

    // The layouts have moved with the ivars.
    object_setIvar(object, class_getInstanceVariable([Child class], "strong"), new_tracked("strong"));
    object_setIvar(object, class_getInstanceVariable([Child class], "weak"), new_tracked("weak"));
    CHECK(object->strong && !object->weak);
    object = nil;
    CHECK_NOTES("weak strong");
}

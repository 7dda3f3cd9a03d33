// Built by GCC, for its own runtime's ABI.
#include <objc/runtime.h>
#include <stdio.h>

// As GCC's Object, it knows nothing of retain and release.
__attribute__((objc_root_class))
@interface Bare {
    Class isa;
}
@end
@implementation Bare
@end

void gcc_throw_bare(void) {
    @throw class_createInstance(objc_getClass("Bare"), 0);
}

void gcc_finally(void (*thrower)(void)) {
    @try {
        thrower();
    } @finally {
        puts("GCC's finally");
    }
}

void gcc_catch(void (*thrower)(void), int rethrow) {
    @try {
        thrower();
    } @catch (Bare *bare) {
        puts("GCC caught Bare");
        if (rethrow)
            @throw;
    } @catch (id other) {
        printf("GCC caught id: %s\n", object_getClassName(other));
        if (rethrow)
            @throw;
    }
}

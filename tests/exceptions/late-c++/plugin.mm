#include <objc/NSObject.h>
#include <stdio.h>

extern "C" void throw_int() {
    throw 3;
}

extern "C" void catch_in_cxx(void (*thrower)()) {
    try {
        thrower();
    } catch (int number) {
        printf("C++ caught %d\n", number);
    } catch (NSObject *object) {
        printf("C++ caught %s\n", object_getClassName(object));
    }
}

// Exceptions cross between code built by GCC and Apple-ABI code, in both directions.
//# variants: native
//# build: gcc -O2 -fPIC -shared -fobjc-exceptions -fexceptions gnu.m -lobjc -o libgnu.so
//# build: $CC main.mm ./libgnu.so -lc++ -o with-c++
//# build: $CC ./libgnu.so -x objective-c main.mm -o main
#include "errors.h"

#ifdef __cplusplus
extern "C" {
#endif
void gcc_throw_bare(void), gcc_finally(void (*)(void)), gcc_catch(void (*)(void), int rethrow);
#ifdef __cplusplus
}
#endif

static void throw_error(void) {
    throw_new([DiskError class], "freed");
}

static void through_finally(void) {
    gcc_finally(throw_error);
}

int main(void) {
    @autoreleasepool {
        gcc_catch(through_finally, 0);
        // The exception is over before GCC's handler starts, but the object must outlast that.
        CHECK_NOTES("");
    }
    CHECK_NOTES("freed");

    @autoreleasepool {
        @try {
            gcc_catch(throw_error, 1);
        } @catch (Error *error) {
            puts("caught Error");
        }
    }
    CHECK_NOTES("freed");

    @try {
        gcc_catch(gcc_throw_bare, 1);
    } @catch (Error *error) {
        puts("wrong");
    } @catch (id other) {
        printf("caught id: %s\n", class_getName(object_getClass(other)));
    }

#ifdef __cplusplus
    try {
        gcc_catch([] { gcc_finally([] { throw 3; }); }, 0);
    } catch (int number) {
        printf("C++ caught %d\n", number);
    }
#endif
}

//# run: $RUN ./main
//> GCC's finally
//> GCC caught id: DiskError
//> GCC caught id: DiskError
//> caught Error
//> GCC caught Bare
//> caught id: Bare

//# run: $RUN ./with-c++
//> GCC's finally
//> GCC caught id: DiskError
//> GCC caught id: DiskError
//> caught Error
//> GCC caught Bare
//> caught id: Bare
//> GCC's finally
//> C++ caught 3

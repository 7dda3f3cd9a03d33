// What the C++ language needs of its runtime, across two images.
//# build: $CC -std=c++17 -dynamiclib shapes.cc -lc++ -install_name @rpath/libshapes.dylib -o libshapes.dylib
//# build: $CC -std=c++17 main.cc libshapes.dylib -lc++ -Wl,-rpath,@executable_path -o main
// valgrind takes the place of the sized delete, which would have called the one below.
//[native]# env: VALGRIND_OPTS=--show-mismatched-frees=no
#include <cxxabi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include <exception>
#include <new>

#include "shapes.h"

static int allocations;

void *operator new(size_t size) {
    allocations++;
    return malloc(size);
}

void operator delete(void *block) noexcept {
    free(block);
}

struct Loud {
    const char *name;
    ~Loud() { printf("~%s\n", name); }
};

static Loud global{"global"};

static int first_try_fails() {
    static int tries;
    static int value = ++tries == 1 ? throw tries : tries;
    return value;
}

int main() {
    Shape *shape = make_square();
    printf("%d %d\n", allocations, shared_counter());                                     //> 1 1
    printf("%d %s\n", typeid(*shape) == typeid(Square), dynamic_cast<Named *>(shape)->name); //> 1 square
    char *name = abi::__cxa_demangle(typeid(Shape * (*)(int)).name(), nullptr, nullptr, nullptr);
    puts(name); //> Shape* (*)(int)
    free(name);
    delete shape;

    // The library's own allocations come here too.
    allocations = 0;
    std::runtime_error message("a message");
    printf("%d\n", allocations > 0); //> 1

    try {
        Shape plain;
        (void)dynamic_cast<Square &>(plain);
    } catch (const std::bad_cast &error) {
        puts(error.what()); //> std::bad_cast
    }

    try {
        Loud local{"local"};
        parse("input"); //> ~local
    } catch (const ParseError &error) {
        try {
            std::rethrow_if_nested(error);
        } catch (const char *cause) {
            printf("%s: %s\n", error.what(), cause); //> cannot parse: input
        }
    }

    try {
        first_try_fails();
    } catch (int) {
        printf("%d %d\n", first_try_fails(), first_try_fails()); //> 2 2
    }

    pthread_t thread;
    pthread_create(&thread, nullptr, [](void *) -> void * {
        thread_local Loud own{"thread_local"};
        return &own;
    }, nullptr);
    pthread_join(thread, nullptr); //> ~thread_local
} //> ~global

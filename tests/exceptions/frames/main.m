// A catch finds its registers and stack as it left them, whatever frames the exception crossed.
//# build: $CC -O2 -fomit-frame-pointer -dynamiclib shapes.c -o frameless.dylib
//# build: $CC -O2 -fno-omit-frame-pointer -dynamiclib shapes.c -o framed.dylib
//[macho]# build: $CC -O2 -fomit-frame-pointer -femit-dwarf-unwind=always -c shapes.c && llvm-objcopy-19 -R __LD,__compact_unwind shapes.o && $CC -dynamiclib shapes.o -o dwarf.dylib
//[native]# build: gcc -O2 -fPIC -shared shapes.c -o dwarf.dylib
//# build: $CC -fomit-frame-pointer main.m -o main
//# no-explain: it loads its libraries with dlopen
//# run: $RUN ./main ./frameless.dylib ./framed.dylib ./dwarf.dylib
#include <dlfcn.h>

#include "errors.h"

typedef void (*Shape)(void (*)(void));

static volatile long numbers[6] = {11, 22, 33, 44, 55, 66};

static void throw_nil(void) {
    throw_object(nil);
}

// The last arguments are pushed, and are still on the stack when the exception arrives.
__attribute__((noinline, weak)) void call(long a, long b, long c, long d, long e, long f, Shape shape, long g) {
    shape(throw_nil);
    __asm__ volatile("");
}

__attribute__((noinline)) static int survives(Shape shape) {
    long a = numbers[0], b = numbers[1], c = numbers[2], d = numbers[3], e = numbers[4], f = numbers[5];
    volatile long on_stack = 77;
    int caught = 0;
    @try {
        call(a, b, c, d, e, f, shape, 8);
    } @catch (id nothing) {
        caught = 1;
    }
    return caught && a == 11 && b == 22 && c == 33 && d == 44 && e == 55 && f == 66 && on_stack == 77;
}

int main(int count, char **libraries) {
    for (int index = 1; index < count; index++) {
        int survived = 0;
        for (Shape *shape = dlsym(dlopen(libraries[index], RTLD_NOW), "shapes"); *shape; shape++)
            survived += survives(*shape) && survives(*shape);
        printf("%s %d\n", libraries[index], survived);
    }
    //> ./frameless.dylib 7
    //> ./framed.dylib 7
    //> ./dwarf.dylib 7
}

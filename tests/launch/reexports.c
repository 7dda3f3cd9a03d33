// A symbol is found through two umbrellas, by the loader and by dlsym.
//# variants: macho
//# build: $CC -dynamiclib $SOURCE -DIMAGE=inner -o libinner.dylib
//# build: $CC -dynamiclib $SOURCE -DIMAGE=middle -Wl,-reexport_library,libinner.dylib -o libmiddle.dylib
//# build: $CC -dynamiclib $SOURCE -DIMAGE=outer -Wl,-reexport_library,libmiddle.dylib -o libouter.dylib
//# build: $CC $SOURCE libouter.dylib -o main
#include <dlfcn.h>
#include <stdio.h>

const char *inner(void), *middle(void), *outer(void);

#ifdef IMAGE
const char *IMAGE(void) { return __func__; }
#else
int main(void) {
    printf("%s %s %s\n", inner(), middle(), outer()); //> inner middle outer
    printf("%d\n", dlsym(dlopen("libouter.dylib", RTLD_FIRST), "inner") == inner); //> 1
}
#endif

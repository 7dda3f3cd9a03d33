// All images agree on one definition: the first strong one, or else the first weak one.
//# variants: macho
//# build: $CC -dynamiclib $SOURCE -DIMAGE=first -DSTRENGTH=weak -o libfirst.dylib
//# build: $CC -dynamiclib $SOURCE -DIMAGE=second -DSTRENGTH=used -o libsecond.dylib
//# build: $CC -bundle $SOURCE -DIMAGE=late -DSTRENGTH=weak -o late.bundle
//# build: $CC $SOURCE libfirst.dylib libsecond.dylib -o main
#include <dlfcn.h>
#include <stdio.h>

#define QUOTED(word) #word
#define NAME(image) QUOTED(image)

#ifdef IMAGE
__attribute__((weak)) int calls;
__attribute__((weak)) const char *all_weak(void) { return NAME(IMAGE); }
__attribute__((STRENGTH)) const char *one_strong(void) { return NAME(IMAGE); }

void IMAGE(void) { printf("%d %s %s\n", ++calls, all_weak(), one_strong()); }
#else
void first(void), second(void);

int main(void) {
    first();  //> 1 first second
    second(); //> 2 first second
    ((void (*)(void))dlsym(dlopen("./late.bundle", RTLD_LOCAL), "late"))(); //> 3 first second
}
#endif

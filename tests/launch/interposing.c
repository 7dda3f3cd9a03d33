// Inserted libraries initialize first and replace functions for everyone else, in a chain.
//# variants: macho
//# build: $CC -dynamiclib $SOURCE -DWRAP='"outer"' -o libouter.dylib
//# build: $CC -dynamiclib $SOURCE -DWRAP='"inner"' -o libinner.dylib
//# build: $CC $SOURCE -o main
//# no-explain: the libraries are inserted, which explain cannot know
//# run: DYLD_INSERT_LIBRARIES=libouter.dylib:libinner.dylib $RUN ./main
//> outer starts
//> inner starts
//> main starts
//> outer inner called
//> outer inner looked up
//# run: DYLD_INSERT_LIBRARIES=libnone.dylib $RUN ./main
//2> dyld: could not load inserted library 'libnone.dylib' because image not found
//2> ...
//# signal: SIGABRT
#include <dlfcn.h>
#include <stdio.h>

#ifdef WRAP
static int wrapped(const char *text) {
    printf("%s ", WRAP);
    return puts(text);
}

__attribute__((used, section("__DATA,__interpose"))) static void *pair[] = {wrapped, puts};
#else
#define WRAP "main"

int main(void) {
    puts("called");
    ((int (*)(const char *))dlsym(RTLD_DEFAULT, "puts"))("looked up");
}
#endif

__attribute__((constructor)) static void start(void) { printf("%s starts%c", WRAP, '\n'); }

// An inserted library comes before the executable in coalescing and in flat look-ups.
//# variants: macho
//# build: $CC -dynamiclib $SOURCE -DIMAGE='"inserted"' -DINSERTED -o libinserted.dylib
//# build: $CC -dynamiclib $SOURCE -DIMAGE='"library"' -DLIBRARY -Wl,-undefined,dynamic_lookup -o libuser.dylib
//# build: $CC $SOURCE -DIMAGE='"main"' libuser.dylib -o main
//# run: $RUN ./main
//> main main main 0
//# run: DYLD_INSERT_LIBRARIES=libinserted.dylib $RUN ./main
//> 1 1
//> inserted inserted inserted 1
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

__attribute__((weak)) const char *coalesced(void) { return IMAGE; }
const char *flat(void);

#ifdef LIBRARY
void show(void) { printf("%s %s ", coalesced(), flat()); }
#else
const char *flat(void) { return IMAGE; }

#ifdef INSERTED
static pid_t replacement(void) { return -1; }
__attribute__((used, section("__DATA,__interpose"))) static void *pair[] = {replacement, getppid};

__attribute__((constructor)) static void start(void) {
    printf("%d %d\n", dlsym(RTLD_DEFAULT, "getppid") == replacement, dlsym(RTLD_NEXT, "getppid") == getppid);
}
#else
void show(void);
bool dyld_has_inserted_or_interposing_libraries(void);

int main(void) {
    show();
    printf("%s %d\n", ((const char *(*)(void))dlsym(RTLD_DEFAULT, "flat"))(), dyld_has_inserted_or_interposing_libraries());
}
#endif
#endif

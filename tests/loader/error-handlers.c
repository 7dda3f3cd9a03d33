// NSInstallLinkEditErrorHandlers: a handler may supply a missing symbol, or take an error that would be fatal.
//# variants: opcodes
//# no-explain: nothing is linked
//# build: $CC -dynamiclib $SOURCE -DPROVIDES=for_library -o _for_library && $CC -dynamiclib $SOURCE -DPROVIDES=for_main -o _for_main
//# build: $CC -dynamiclib $SOURCE -DNEEDS=for_library -Wl,-undefined,dynamic_lookup -o mended.dylib
//# build: $CC -dynamiclib $SOURCE -DNEEDS=nowhere -Wl,-undefined,dynamic_lookup -o broken.dylib
//# build: $CC -Wno-deprecated-declarations $SOURCE -Wl,-undefined,dynamic_lookup -o main
#include <mach-o/dyld.h>
#include <stdio.h>

#if defined PROVIDES
int PROVIDES(void) { return 7; }
#elif defined NEEDS
int NEEDS(void), (*needed)(void) = NEEDS;
#else
int for_main(void);

// Each library that has one of the symbols is named after it.
static void undefined(const char *symbol) {
    char path[64];
    printf("undefined %s\n", symbol);
    snprintf(path, sizeof path, "./%s", symbol);
    NSAddImage(path, NSADDIMAGE_OPTION_RETURN_ON_ERROR);
}

static void link_edit(NSLinkEditErrors class, int number, const char *file, const char *message) {
    printf("class %d in %s\n", class, file);
}

static void add(const char *path, int options) { puts(NSAddImage(path, options) ? "added" : "not added"); }

int main(void) {
    setbuf(stdout, NULL);
    NSInstallLinkEditErrorHandlers(&(NSLinkEditErrorHandlers){.undefined = undefined, .linkEdit = link_edit});
    add("./mended.dylib", NSADDIMAGE_OPTION_RETURN_ON_ERROR); //> not added
    add("./mended.dylib", 0);   //> undefined _for_library
                                //> added
    add("./broken.dylib", 0);   //> undefined _nowhere
                                //> class 7 in ./broken.dylib
                                //> not added
    add("./absent.dylib", 0);   //> class 0 in ./absent.dylib
                                //> not added
    printf("%d\n", for_main()); //> undefined _for_main
                                //> 7
    NSInstallLinkEditErrorHandlers(&(NSLinkEditErrorHandlers){0});
    add("./absent.dylib", 0);
    //2> dyld: NSAddImage(./absent.dylib) failed: {{.*}}
    //2> ...
    //# signal: SIGABRT
}
#endif

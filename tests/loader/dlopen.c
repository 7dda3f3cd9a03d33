// dlopen's flags, dlsym's handles, dlerror and dlclose.
//# variants: macho
//# build: $CC -dynamiclib $SOURCE -DIMAGE=linked -o liblinked.dylib
//# build: $CC -dynamiclib $SOURCE -DIMAGE=below -o libbelow.dylib
//# build: $CC -dynamiclib $SOURCE -DIMAGE=above libbelow.dylib -o libabove.dylib
//# build: $CC -dynamiclib $SOURCE -DIMAGE=broken -DUSES=nowhere libbelow.dylib -Wl,-undefined,dynamic_lookup -o libbroken.dylib
//# build: $CC $SOURCE -DIMAGE=host -DMAIN liblinked.dylib -o main
//# build: $CC -bundle $SOURCE -DIMAGE=plugin -DUSES=host -bundle_loader main -o plugin.bundle
#include <assert.h>
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define QUOTED(word) #word
#define NAME(image) QUOTED(image)

int IMAGE(void) { return 0; }
const char *whose(void) { return NAME(IMAGE); }
static const char *found_in(void *handle) { return ((const char *(*)(void))dlsym(handle, "whose"))(); }

#ifdef USES
int USES(void);
int (*used)(void) = USES;
#endif

#ifndef MAIN
static void leave(void) { puts(NAME(IMAGE) " leaves"); }

__attribute__((constructor)) static void arrive(void) {
    printf("%s arrives, and finds itself %s\n", NAME(IMAGE), found_in(RTLD_SELF));
    atexit(leave);
}
#else
int main(void) {
    //> linked arrives, and finds itself linked
    printf("%s %s %s %s\n", found_in(RTLD_DEFAULT), found_in(RTLD_MAIN_ONLY), found_in(RTLD_NEXT), found_in(dlopen(NULL, 0)));
    //> host host linked host
    assert(dlsym(RTLD_DEFAULT, "puts") == puts && dlsym(RTLD_NEXT, "puts") == puts && !dlsym(RTLD_MAIN_ONLY, "puts"));
    assert(dlsym(dlopen("/usr/lib/libSystem.dylib", 0), "puts") == puts && dlsym(dlopen("libm.dylib", 0), "puts") == puts);
    assert(!dlopen("/System/Library/Frameworks/AppKit.framework/AppKit", 0));
    assert(dlopen_preflight("/System/Library/Frameworks/System.framework/Versions/Current/System"));
    assert(dlopen_preflight("/System/Library/Frameworks/Security.framework/Versions/Current/Security"));
    assert(dlsym(dlopen("/usr/lib/../lib//libobjc.dylib", 0), "puts") == puts);
    assert(!dlopen("./dlopen.c", 0) && strstr(dlerror(), "not a mach-o file"));
    assert(!dlsym(RTLD_DEFAULT, "gnu_get_libc_version"));
    puts(dlerror()); //> dlsym(RTLD_DEFAULT, gnu_get_libc_version): symbol not found
    assert(!dlerror());

    unsigned images = _dyld_image_count();
    assert(!dlopen("libbroken.dylib", RTLD_NOW));
    puts(dlerror());
    //> dlopen(libbroken.dylib, 2): Symbol not found: _nowhere
    //>   Referenced from: {{.*}}/libbroken.dylib
    //>   Expected in: flat namespace
    assert(dlopen_preflight("libabove.dylib") && !dlopen_preflight("dlopen.c"));
    assert(_dyld_image_count() == images && !dlopen("libbelow.dylib", RTLD_NOLOAD));

    void *above = dlopen("libabove.dylib", RTLD_LOCAL);
    //> below arrives, and finds itself below
    //> above arrives, and finds itself above
    assert(dlsym(above, "above") && dlsym(above, "below") && !dlsym(RTLD_DEFAULT, "above"));
    void *only = dlopen("./libabove.dylib", RTLD_GLOBAL | RTLD_FIRST | RTLD_NOLOAD);
    assert(dlsym(only, "above") && !dlsym(only, "below") && dlsym(RTLD_DEFAULT, "above"));
    // These two look only at what the caller links.
    assert(!dlsym(RTLD_NEXT, "above") && !dlsym(RTLD_SELF, "above") && dlsym(RTLD_SELF, "linked"));
    assert(dlclose(only) == 0 && _dyld_image_count() == images + 2);
    assert(dlclose(above) == 0 && _dyld_image_count() == images);
    //> above leaves
    //> below leaves
    assert(dlclose(above) == -1 && strstr(dlerror(), "invalid handle"));

    void *plugin = dlopen("@executable_path/plugin.bundle", RTLD_NODELETE);
    //> plugin arrives, and finds itself plugin
    assert(*(void **)dlsym(plugin, "used") == host);
    assert(dlclose(plugin) == 0 && _dyld_image_count() == images + 1);
    puts("main returns"); //> main returns
    //> plugin leaves
    //> linked leaves
}
#endif

// A terminator closes the library that its constructor opened. Then each library is opened before
// the last is closed, as in a program that reloads plug-ins.
//# variants: chained
//# no-explain: nothing is linked
//# build: $CC -dynamiclib $SOURCE -DINNER -o libinner.dylib && cp libinner.dylib libcopy.dylib
//# build: $CC -bundle $SOURCE -DOUTER -o outer.bundle
//# build: $CC $SOURCE -o main
#include <assert.h>
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <stdio.h>

#if defined OUTER
static void *inner;
__attribute__((constructor)) static void open_inner(void) { inner = dlopen("libinner.dylib", 0); }
__attribute__((destructor)) static void close_inner(void) { printf("closed with %d\n", dlclose(inner)); }
#elif !defined INNER
int main(void) {
    unsigned images = _dyld_image_count();
    void *outer = dlopen("outer.bundle", 0);
    assert(_dyld_image_count() == images + 2);
    dlclose(outer); //> closed with 0
    assert(_dyld_image_count() == images);

    void *old = dlopen("./libcopy.dylib", 0);
    for (int i = 0; i < 100; i++) {
        void *new = dlopen(i % 2 ? "./libcopy.dylib" : "./libinner.dylib", 0);
        assert(new && new != old && dlclose(old) == 0 && _dyld_image_count() == images + 1);
        old = new;
    }
}
#endif

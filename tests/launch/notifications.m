// Observers are caught up when they register, and then see a bundle go through every state.
//# variants: macho
//# build: $CC -dynamiclib $SOURCE -DLIBRARY -o libobserved.dylib
//# build: $CC -bundle $SOURCE -DBUNDLE -o late.bundle
//# build: $CC $SOURCE libobserved.dylib -o main
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#if defined BUNDLE
@interface Late : NSObject
@end
@implementation Late
+ (void)load { puts("+load"); }
@end
__attribute__((constructor)) static void begin(void) { puts("constructor"); }
__attribute__((destructor)) static void end(void) { puts("destructor"); }
#elif !defined LIBRARY
struct Info {
    const void *header;
    const char *path;
    long modified;
};
typedef const char *Handler(int state, unsigned count, const struct Info *);
typedef void Callback(const char *path, const void *header);
void dyld_register_image_state_change_handler(int state, bool batch, Handler *);
void _dyld_objc_notify_register(void (*)(unsigned, const char **, const void **), Callback *, Callback *);

static bool is_quiet = true, refuses;
static unsigned added;

static const char *leaf(const char *path) { return strrchr(path, '/') + 1; }
static void init(const char *path, const void *header) { printf("init %s\n", leaf(path)); }
static void unmapped(const char *path, const void *header) { printf("unmapped %s\n", leaf(path)); }
static void add(const struct mach_header *header, intptr_t slide) { added++; }
static void removed(const struct mach_header *header, intptr_t slide) { puts("removed"); }

static void mapped(unsigned count, const char **paths, const void **headers) {
    printf("mapped");
    for (unsigned i = 0; i < count; i++)
        printf(" %s", leaf(paths[i]));
    puts("");
}

static const char *single(int state, unsigned count, const struct Info *info) {
    if (!is_quiet)
        printf("state %d\n", state);
    return refuses ? "not today" : NULL;
}

static const char *batch(int state, unsigned count, const struct Info *info) {
    if (!is_quiet)
        printf("state %d for a batch of %u\n", state, count);
    return NULL;
}

int main(void) {
    _dyld_objc_notify_register(mapped, init, unmapped);
    //> mapped main libobserved.dylib
    //> init main
    //> init libobserved.dylib
    _dyld_register_func_for_add_image(add);
    _dyld_register_func_for_remove_image(removed);
    printf("%d\n", added == _dyld_image_count()); //> 1
    for (int *state = (int[]){10, 20, 30, 40, 45, 50, 60, 0}; *state; state++) {
        dyld_register_image_state_change_handler(*state, false, single);
        dyld_register_image_state_change_handler(*state, true, batch);
    }

    refuses = true;
    if (!dlopen("./late.bundle", RTLD_LAZY))
        puts(dlerror()); //> dlopen(./late.bundle, 1): not today
    refuses = is_quiet = false;
    void *bundle = dlopen("./late.bundle", RTLD_LAZY);
    //> state 10
    //> state 20 for a batch of 1
    //> state 30
    //> state 30 for a batch of 1
    //> state 40
    //> state 40 for a batch of 1
    //> mapped late.bundle
    //> state 45
    //> +load
    //> init late.bundle
    //> constructor
    //> state 50
    //> state 50 for a batch of 1
    printf("%d\n", added == _dyld_image_count()); //> 1
    dlclose(bundle);
    //> destructor
    //> state 60
    //> removed
    //> unmapped late.bundle
    printf("%d\n", !objc_getClass("Late")); //> 1
    //> state 60 for a batch of {{\d}}
}
#endif

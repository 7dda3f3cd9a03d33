// dlopen from +load, from a constructor and from a thread that a constructor waits for.
//# variants: macho
//# no-explain: initializers call dlopen
//# build: $CC -dynamiclib $SOURCE -DIMAGE=Third -o libthird.dylib
//# build: $CC -dynamiclib $SOURCE -DIMAGE=Second -o libsecond.dylib
//# build: $CC -dynamiclib $SOURCE -DIMAGE=First -o libfirst.dylib
//# build: $CC $SOURCE -DIMAGE=Main -o main
#include <assert.h>
#include <dlfcn.h>
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#define QUOTED(word) #word
#define NAME(image) QUOTED(image)
#define IS(name) (strcmp(NAME(IMAGE), name) == 0)

@interface IMAGE : NSObject
@end
@implementation IMAGE
+ (void)load {
    if (IS("Main"))
        assert(dlopen("libfirst.dylib", 0));
    puts(__func__);
}
@end

static void *open_second(void *unused) { return dlopen("libsecond.dylib", 0); }
static void *look_up(void *unused) { return dlsym(RTLD_DEFAULT, "puts"); }

static void wait_for(void *(*work)(void *)) {
    pthread_t thread;
    void *result;
    assert(pthread_create(&thread, NULL, work, NULL) == 0 && pthread_join(thread, &result) == 0 && result);
}

__attribute__((constructor)) static void construct(void) {
    if (IS("Main"))
        wait_for(open_second);
    if (IS("Second")) {
        assert(dlopen("libsecond.dylib", 0) && dlopen("libthird.dylib", 0));
        wait_for(look_up);
    }
    puts(NAME(IMAGE) " constructor");
}

int main(void) {
    // A dylib with classes stays.
    void *third = dlopen("libthird.dylib", 0);
    assert(dlclose(third) == 0 && dlclose(third) == 0 && [objc_getClass("Third") new]);
}

// A +load inside another only queues, so this constructor comes first.
//> First constructor
//> +[Main load]
//> +[First load]
//> +[Second load]
//> +[Third load]
//> Third constructor
//> Second constructor
//> Main constructor

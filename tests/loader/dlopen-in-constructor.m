// During a native launch, a constructor or +load may use dlopen while another thread is inside it.
// On a Mac that thread would wait for the launch to end. glibc lets it in, so it must get out too.
//# variants: native-O2
//# build: $CC -dynamiclib -DPLUG=First $SOURCE -o first.so && $CC -dynamiclib -DPLUG=Second $SOURCE -o second.so
//# build: $CC $SOURCE -o main
//# timeout: 20
#import <objc/NSObject.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#ifdef PLUG
@interface PLUG : NSObject
@end
@implementation PLUG
+ (void)load { printf("%s loaded\n", __func__); }
@end
#else
static void *openLibrary(void *path) { return dlopen(path, RTLD_NOW); }

static void race(char *path) {
    pthread_t thread;
    void *theirs;
    pthread_create(&thread, NULL, openLibrary, path);
    usleep(50000);
    void *ours = openLibrary(path);
    pthread_join(thread, &theirs);
    puts(ours && ours == theirs ? "opened" : dlerror());
}

@interface Early : NSObject
@end
@implementation Early
+ (void)load { race("./first.so"); }
@end
//> +[First load] loaded
//> opened

// The other thread leaves this to the launch, which calls it once its superclass's has returned.
@interface Later : Early
@end
@implementation Later
+ (void)load { puts("Later"); } //> Later
@end

__attribute__((constructor)) static void construct(void) { race("./second.so"); }
//> +[Second load] loaded
//> opened

int main(void) {}
#endif

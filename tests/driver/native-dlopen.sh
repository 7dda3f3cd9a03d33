# A native dlopen returns only once the library is initialized, even in the middle of a launch.
## variants: native-O2
cat > common.h <<'END'
#import <objc/NSObject.h>
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <unistd.h>
#define CONSTRUCTOR __attribute__((constructor)) static void construct(void)
extern _Atomic int ready;
extern pthread_t openers[2];
END
library() { { echo '#import "common.h"'; cat; } > "$1.m"; $CC -dynamiclib "$1.m" "${@:2}" -o "$PWD/$1.dylib"; }

# One thread opens a library whose constructor is running, and one a plug-in that links it.
library slow <<'END'
_Atomic int ready;
pthread_t openers[2];
static void *open_library(void *path) { return dlopen(path, RTLD_NOW) && ready ? "ready" : "early"; }
CONSTRUCTOR {
    pthread_create(&openers[0], NULL, open_library, "./slow.dylib");
    pthread_create(&openers[1], NULL, open_library, "./plug.dylib");
    usleep(200000);
    ready = dlsym(RTLD_DEFAULT, "puts") != NULL;
}
END
library plug slow.dylib <<< 'CONSTRUCTOR { printf("plug-in sees %d\n", ready); }'
echo '#import "common.h"
int main(void) {
    void *said[2];
    for (int i = 0; i < 2; i++) pthread_join(openers[i], &said[i]);
    printf("%s %s\n", (char *)said[0], (char *)said[1]);
}' > main.m
$CC main.m slow.dylib -o main && ./main
#> plug-in sees 1
#> ready ready

# A constructor opens a sibling whose turn has not come.
library first <<< 'CONSTRUCTOR { dlopen("./second.dylib", RTLD_NOW); puts("first"); }'
library second <<< 'CONSTRUCTOR { puts("second"); }'
echo 'int main(void) {}' > empty.c
$CC empty.c first.dylib second.dylib -o siblings && ./siblings | xargs #> second first

# A Linux library's thread is inside dlopen, with a plug-in half loaded, as the launch reads its images.
cat > starter.c <<'END'
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
sem_t inside;
pthread_t openers[2];
static void *open_library(void *path) { return dlopen(path, RTLD_NOW) ? "opened" : dlerror(); }
static void *idle(void *word) { return word; }
__attribute__((constructor)) static void start(void) {
    sem_init(&inside, 0, 0);
    pthread_create(&openers[0], 0, open_library, "./late.dylib");
    pthread_create(&openers[1], 0, idle, "late");
    sem_wait(&inside);
}
END
echo '#include <semaphore.h>
#include <unistd.h>
extern sem_t inside;
__attribute__((constructor)) static void dawdle(void) { sem_post(&inside); usleep(200000); }' > dawdler.c
for name in starter dawdler; do clang-19 -shared -fPIC $name.c -o lib$name.so; done
library late libdawdler.so <<< '@interface Late : NSObject @end @implementation Late @end'
$CC main.m libstarter.so -o racing && ./racing #> opened late

// Threads begin their classes together, and each +initialize lingers to give the others time to enter.
#include <objc/Object.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static int inside, overlaps, calls;
static pthread_barrier_t start;

static void linger(void) {
    __sync_fetch_and_add(&overlaps, __sync_fetch_and_add(&inside, 1) != 0);
    usleep(20000);
    __sync_fetch_and_add(&calls, 1);
    __sync_fetch_and_sub(&inside, 1);
}

#define CLASS(name, then) \
    @interface name : Object @end \
    @implementation name + (void)initialize { linger(); then; } + (void)touch {} @end

CLASS(Nested, )
CLASS(First, [Nested touch])
CLASS(Second, [First touch])
CLASS(Third, )

static void *use(void *name) {
    pthread_barrier_wait(&start);
    [objc_getClass(name) touch];
    return NULL;
}

int main(void) {
    char *names[] = {"First", "Second", "Third"};
    pthread_t threads[3];
    pthread_barrier_init(&start, NULL, 3);
    for (int i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, use, names[i]);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
    printf("%d calls, %d overlaps\n", calls, overlaps);
    printf("null method added: %d\n", class_addMethod(objc_getClass("Third"), @selector(touch), NULL, "v@:"));
}

// fork gets every one of the runtime's locks while other threads take them without pause.
//# variants: chained native-O2
//# no-valgrind: it runs one thread at a time
#include "crowd.h"
#include <sys/wait.h>

enum { THREADS = 24, FORKS = 10 };
static atomic_bool over;

static void use_locks(id object) {
    id weak;
    @synchronized(object) {
        objc_initWeak(&weak, object);
        objc_setAssociatedObject(object, &over, object, OBJC_ASSOCIATION_ASSIGN);
        objc_destroyWeak(&weak);
    }
}

static void *stay_busy(void *object) {
    while (!over)
        use_locks(object);
    return NULL;
}

int main(void) {
    id objects[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        threads[i] = start_thread(stay_busy, objects[i] = [NSObject new]);
    for (int i = 0; i < FORKS; i++)
        if (!fork()) {
            for (int each = 0; each < THREADS; each++)
                use_locks(objects[each]);
            check_invariants();
            _exit(7);
        }
    check_invariants();
    over = true;
    for (int i = 0; i < THREADS; i++)
        finish_thread(threads[i]);
    int status, well = 0;
    while (wait(&status) > 0)
        well += WIFEXITED(status) && WEXITSTATUS(status) == 7;
    printf("%d children\n", well); //> 10 children
}

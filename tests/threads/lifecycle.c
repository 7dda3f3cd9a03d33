// Creating, naming and ending threads; keys, cleanup handlers and the GS base.
//# variants: macho
#include "runtime/check.h"
#include <dispatch/dispatch.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_key_t key, persistent;
static pthread_t created;
static volatile sig_atomic_t signalled;

static void *gs_slot(unsigned long index) {
    void *value;
    __asm__ volatile("movq %%gs:(,%1,8), %0" : "=r"(value) : "r"(index));
    return value;
}

static void say(void *word) { note(word); }
static void come_back(void *word) { note(word), pthread_setspecific(persistent, word); }
static void on_signal(int number) { signalled = pthread_self() == created ? number : -1; }

static void *inspect(void *unused) {
    pthread_t self = pthread_self();
    char local, name[64], *top = pthread_get_stackaddr_np(self);
    CHECK(self == created && !pthread_main_np());
    CHECK(pthread_get_stacksize_np(self) >= 4 << 20);
    CHECK(&local < top && &local > top - pthread_get_stacksize_np(self));
    CHECK(qos_class_self() == QOS_CLASS_UTILITY);
    CHECK(pthread_from_mach_thread_np(pthread_mach_thread_np(self)) == self);

    CHECK(pthread_setname_np("a name of more than fifteen bytes") == 0);
    pthread_getname_np(self, name, sizeof name);
    CHECK_TEXT(name, "a name of more than fifteen bytes");

    CHECK(pthread_getspecific(key) == NULL && gs_slot(0) == self);
    pthread_setspecific(key, "key");
    CHECK_TEXT(gs_slot(key), "key");
    while (!signalled)
        usleep(100);

    pthread_cleanup_push(say, "outer");
    pthread_cleanup_push(say, "popped");
    pthread_cleanup_pop(1);
    pthread_cleanup_push(say, "inner");
    pthread_exit("result");
    pthread_cleanup_pop(0);
    pthread_cleanup_pop(0);
}

static void *keep_setting(void *unused) {
    pthread_setspecific(persistent, "again");
    return NULL;
}

static void before_fork(void) { on_another_thread(keep_setting, NULL), notes[0] = 0; }

static void *fork_here(void *unused) {
    uint64_t before, after;
    pthread_threadid_np(NULL, &before);
    if (fork() == 0) {
        pthread_threadid_np(NULL, &after);
        on_another_thread(keep_setting, NULL);
        _exit(pthread_main_np() && after != before ? 7 : 1);
    }
    int status;
    CHECK(wait(&status) > 0 && WEXITSTATUS(status) == 7);
    return NULL;
}

static void *outlive_main(void *main_thread) {
    void *result;
    pthread_join(main_thread, &result);
    printf("%s, then %s\n", notes, (char *)result);
    return NULL;
}

int main(void) {
    CHECK(pthread_main_np() && gs_slot(0) == pthread_self());
    pthread_key_create(&key, say), pthread_key_create(&persistent, come_back);
    pthread_setspecific(key, "main's key");
    signal(SIGUSR1, on_signal);
    pthread_atfork(before_fork, NULL, NULL);

    pthread_attr_t attributes;
    size_t size;
    pthread_attr_init(&attributes);
    CHECK(pthread_attr_getstacksize(&attributes, &size) == 0 && size == 512 << 10);
    CHECK(pthread_attr_setstacksize(&attributes, 100000) == EINVAL);
    CHECK(pthread_attr_setscope(&attributes, PTHREAD_SCOPE_PROCESS) == ENOTSUP);
    pthread_attr_setstacksize(&attributes, 4 << 20);
    pthread_attr_set_qos_class_np(&attributes, QOS_CLASS_UTILITY, 0);
    CHECK(pthread_create(&created, &attributes, inspect, NULL) == 0);
    CHECK(pthread_kill(created, SIGUSR1) == 0);
    CHECK_TEXT(finish_thread(created), "result");
    CHECK(signalled == SIGUSR1);
    CHECK_NOTES("popped inner outer key");

    _Static_assert(PTHREAD_DESTRUCTOR_ITERATIONS == 4, "");
    on_another_thread(keep_setting, NULL);
    CHECK_NOTES("again again again again");
    on_another_thread(fork_here, NULL);

    // A deleted key comes back empty.
    pthread_key_t first, second;
    pthread_key_create(&first, NULL), pthread_setspecific(first, "old"), pthread_key_delete(first);
    CHECK(pthread_setspecific(first, "new") == EINVAL);
    pthread_key_create(&second, NULL);
    CHECK(second == first && pthread_getspecific(second) == NULL);

    if (fork() == 0) {
        start_thread(outlive_main, pthread_self());
        pthread_exit("main's result"); //> main's key, then main's result
    }
    wait(NULL);

    // A thread that the host's pthread_create started has its own GS base too.
    dispatch_group_t group = dispatch_group_create();
    dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{
      void *at_gs = gs_slot(0);
      CHECK(at_gs == pthread_self() && gs_slot(key) == NULL);
    });
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
}

// Threads throw at the same time, across a fork, and exit from inside @try.
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#include "errors.h"

static atomic_bool finished;

static void descend(int depth, id object, int *finally_count) {
    @try {
        depth ? descend(depth - 1, object, finally_count) : throw_object(object);
    } @finally {
        ++*finally_count;
    }
}

static int catches_its_own(void) {
    id object = [NSObject new], caught = nil;
    int finally_count = 0;
    @try {
        descend(4, object, &finally_count);
    } @catch (NSObject *thrown) {
        caught = thrown;
    }
    int right = caught == object && finally_count == 5 && [object retainCount] == 1;
    [object release];
    return right;
}

static void *keep_throwing(void *unused) {
    while (!finished)
        CHECK(catches_its_own());
    return NULL;
}

static void clean_up(int *unused) {
    note("cleanup");
}

static void *leave(void *cancelled) {
    __attribute__((cleanup(clean_up))) int guard;
    @try {
        @try {
            if (cancelled) {
                pthread_cancel(pthread_self());
                pthread_testcancel();
            }
            pthread_exit("result");
        } @catch (id object) {
            note("wrong");
        } @finally {
            note("finally");
        }
    } @catch (...) {
    }
    return "the thread went on";
}

static pthread_key_t key;

static void throw_while_exiting(void *value) {
    note(catches_its_own() ? "destructor" : "wrong");
}

static void *set_key(void *value) {
    CHECK(catches_its_own());
    pthread_setspecific(key, value);
    return NULL;
}

int main(void) {
    pthread_t threads[3];
    for (int index = 0; index < 3; index++)
        threads[index] = start_thread(keep_throwing, NULL);
    for (int round = 0; round < 10; round++) {
        int status = -1;
        pid_t child = fork();
        if (child == 0)
            _exit(!catches_its_own());
        CHECK(waitpid(child, &status, 0) == child && status == 0);
    }
    finished = 1;
    for (int index = 0; index < 3; index++)
        finish_thread(threads[index]);

    pthread_key_create(&key, throw_while_exiting);
    on_another_thread(set_key, &key);
    CHECK_NOTES("destructor");

    // glibc unwinds a thread that exits or is cancelled. Darwin does not.
    CHECK_TEXT(on_another_thread(leave, NULL), "result");
    CHECK(on_another_thread(leave, "cancelled") == PTHREAD_CANCELED);
    printf("[%s]\n", notes);
    //[macho]> []
    //[native]> [finally cleanup finally cleanup]
}

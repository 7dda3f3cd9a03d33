// @synchronized is recursive, exclusive, and separate for each object.
//# run: $RUN ./main
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
#include "check.h"
#include <objc/objc-sync.h>

static void *try_lock(void *object) {
    if (!objc_sync_try_enter(object)) {
        CHECK(objc_sync_exit(object) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
        return NULL;
    }
    CHECK(objc_sync_exit(object) == OBJC_SYNC_SUCCESS);
    return object;
}

static bool is_free(id object) { return on_another_thread(try_lock, object) != NULL; }

static long total;

static void *count_up(void *object) {
    for (int i = 0; i < 20000; i++)
        @synchronized((id)object) {
            @synchronized((id)object) {
                total++;
            }
        }
    return NULL;
}

static void check(id object) {
    CHECK(objc_sync_exit(object) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    for (int i = 0; i < 1000; i++)
        CHECK(objc_sync_enter(object) == OBJC_SYNC_SUCCESS);
    CHECK(objc_sync_try_enter(object));
    for (int i = 0; i < 1000; i++)
        CHECK(objc_sync_exit(object) == OBJC_SYNC_SUCCESS);
    CHECK(!is_free(object) && objc_sync_exit(object) == OBJC_SYNC_SUCCESS && is_free(object));

    total = 0;
    pthread_t threads[] = {start_thread(count_up, object), start_thread(count_up, object)};
    count_up(object);
    finish_thread(threads[0]);
    finish_thread(threads[1]);
    CHECK(total == 60000);
}

static void *lock_all(void *objects) {
    for (id *object = objects; *object; object++)
        CHECK(try_lock(*object));
    return NULL;
}

int main(void) {
    id object = [NSObject new];
    check(object);
    check([NSObject class]);
    CHECK(objc_sync_enter(nil) == OBJC_SYNC_SUCCESS && objc_sync_exit(nil) == OBJC_SYNC_SUCCESS);

    // However many locks are held, they block no other object, and may be left in any order.
    enum { MANY = 2000 };
    static id held[MANY], others[MANY + 1];
    for (int i = 0; i < MANY; i++) {
        objc_sync_enter(held[i] = [NSObject new]);
        others[i] = [NSObject new];
    }
    on_another_thread(lock_all, others);
    for (int i = 0; i < MANY; i++)
        CHECK(objc_sync_exit(held[i]) == OBJC_SYNC_SUCCESS);

    // Without ARC nothing keeps the object alive until the unlock.
    objc_sync_enter(object);
    [object release];
    CHECK(objc_sync_exit(object) == OBJC_SYNC_SUCCESS);
}

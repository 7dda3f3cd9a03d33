// Threads swap objects of many sizes and free what they get, while others start and end.
// No two live objects ever share memory.
//# variants: chained native-O2
//# run: $RUN ./main
//> done
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
//> done
#include "crowd.h"

enum { SHELF = 4096 };
static _Atomic(id) shelf[SHELF];

static void discard(id object) {
    if (!object)
        return;
    uintptr_t *words = object_getIndexedIvars(object);
    CHECK(words[words[0] - 1] == (uintptr_t)object && [object retainCount] == 1);
    [object release];
}

static void swap_objects(int number) {
    static atomic_uint threads;
    unsigned seed = ++threads;
    for (int round = 0; round < 20000; round++) {
        seed = seed * 1664525 + 1013904223;
        size_t count = 2 + (seed >> 8) % (round % 16 ? 12 : 1000);
        id object = class_createInstance([NSObject class], count * sizeof(id));
        uintptr_t *words = object_getIndexedIvars(object);
        CHECK(!words[0] && !words[count - 1]);
        words[0] = count, words[count - 1] = (uintptr_t)object;
        discard(atomic_exchange(&shelf[(seed >> 18) % SHELF], object));
        if (round % 5000 == 0)
            for (int i = 0; i < SHELF; i++)
                discard(atomic_exchange(&shelf[i], nil));
    }
}

int main(void) {
    for (long crowd = 0; crowd < scaled(4); crowd++)
        run_crowd(swap_objects);
    puts("done");
}

// The blocks runtime, and blocks as objects.
#include "tracked.h"
#include <Block.h>

typedef int (^Counter)(void);

static Counter new_counter(int start) {
    __block int next = start;
    return Block_copy(^{ return next++; });
}

static void storage(void) {
    Counter global = ^{ return 1; };
    CHECK(Block_copy(global) == global && *(void **)global == _NSConcreteGlobalBlock);
    Block_release(global);
    Block_release(global);
    CHECK(global() == 1 && !_Block_copy(NULL));
    _Block_release(NULL);

    Counter first = new_counter(10), second = new_counter(20);
    CHECK(first() == 10 && second() == 20 && first() == 11);
    for (int i = 0; i < 1000; i++)
        CHECK(Block_copy(first) == first);
    for (int i = 0; i < 1000; i++)
        Block_release(first);
    CHECK(first() == 12);
    Block_release(first);
    Block_release(second);

    // Once a __block variable has moved, the frame and every copy share the one on the heap.
    __block int shared = 0;
    Counter on_stack = ^{ return ++shared; }, copy = Block_copy(on_stack), another = Block_copy(on_stack);
    CHECK(*(void **)on_stack == _NSConcreteStackBlock && copy != on_stack && copy != another);
    shared += 10;
    CHECK(on_stack() == 11 && copy() == 12 && another() == 13);
    Block_release(copy);
    Block_release(another);
    CHECK(shared == 13);
}

static void captures(void) {
    Tracked *held = new_tracked("held");
    // Without ARC, a __block variable does not retain.
    __block Tracked *unheld = new_tracked("unheld");
    Counter inner = ^{ return (int)strlen(held->name) + !unheld; };
    Counter outer = Block_copy(^{ return inner() + 1; });
    CHECK([held retainCount] == 2 && [unheld retainCount] == 1);
    [held release];
    [unheld release];
    CHECK(outer() == 5);
    CHECK_NOTES("unheld");
    Block_release(outer);
    CHECK_NOTES("held");
}

static void as_objects(void) {
    Tracked *held = new_tracked("held");
    id on_stack = ^{ return held; }, global = ^{}, weak;
    CHECK([on_stack retain] == on_stack && [global copy] == global);
    [on_stack release];
    id heap = [on_stack copy], second = objc_retainBlock(on_stack);
    [held release];
    CHECK(heap != on_stack && second != on_stack && [heap copy] == heap && objc_retain(heap) == heap);
    CHECK_TEXT(object_getClassName(on_stack), "__NSStackBlock__");
    CHECK_TEXT(object_getClassName(global), "__NSGlobalBlock__");
    CHECK_TEXT(object_getClassName(heap), "__NSMallocBlock__");
    CHECK([heap isKindOfClass:objc_getClass("NSBlock")] && [global isKindOfClass:[NSObject class]]);

    // All the ways of counting a block share one count.
    objc_initWeak(&weak, heap);
    objc_release(objc_loadWeakRetained(&weak));
    @synchronized(heap) {
        objc_release(second);
        Block_release(heap);
    }
    @autoreleasepool {
        [heap autorelease];
    }
    CHECK_NOTES("");
    [heap release];
    CHECK_NOTES("held");
    CHECK(!weak);

    objc_initWeak(&weak, global);
    CHECK(objc_loadWeakRetained(&weak) == global);
    objc_destroyWeak(&weak);
}

int main(void) {
    storage();
    captures();
    as_objects();
}

// Retain counts, including ones too large for the isa and ones shared between threads.
//# run: $RUN ./main
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
#define OBJC_DECLARE_SYMBOLS 1
#include "tracked.h"

enum { LARGE = 300000 };

// Balanced counting inside -dealloc must not start a second one.
@interface Busy : Tracked
@end
@implementation Busy
- (void)dealloc {
    CHECK(_objc_rootIsDeallocating(self) && !_objc_rootTryRetain(self));
    for (int i = 0; i < 1000; i++)
        [self retain];
    for (int i = 0; i < 1000; i++)
        [self release];
    [super dealloc];
}
@end

static void *retain_often(void *object) {
    for (int i = 0; i < LARGE; i++)
        objc_retain(object);
    return NULL;
}

static void *release_often(void *object) {
    for (int i = 0; i < LARGE; i++)
        objc_release(object);
    return NULL;
}

static void *release_once(void *object) {
    objc_release(object);
    return NULL;
}

int main(void) {
    id object = new_tracked("object"), weak;
    objc_initWeak(&weak, object);
    for (NSUInteger count = 2; count <= LARGE; count++)
        CHECK([[object retain] retainCount] == count);
    CHECK(object_getClass(object) == [Tracked class]);
    CHECK((*(uintptr_t *)object & objc_debug_isa_class_mask) == (uintptr_t)[Tracked class]);
    for (NSUInteger count = LARGE - 1; count >= 1; count--) {
        [object release];
        CHECK([object retainCount] == count);
    }

    // One thread may release what another retained, and the last release deallocates at once.
    on_another_thread(retain_often, object);
    CHECK([object retainCount] == LARGE + 1);
    release_often(object);
    retain_often(object);
    on_another_thread(release_often, object);
    CHECK([object retainCount] == 1);
    CHECK_NOTES("");
    on_another_thread(release_once, object);
    CHECK_NOTES("object");
    CHECK(!weak);
    on_another_thread(release_once, new_tracked("handed-over"));
    CHECK_NOTES("handed-over");

    Busy *busy = [Busy new];
    busy->name = "busy";
    CHECK(!_objc_rootIsDeallocating(busy) && _objc_rootTryRetain(busy) && !_objc_rootReleaseWasZero(busy));
    [busy release];
    CHECK_NOTES("busy");

    id slot = nil;
    object = new_tracked("stored");
    objc_storeStrong(&slot, object);
    [object release];
    objc_storeStrong(&slot, slot);
    CHECK(objc_unretainedPointer(slot) == object && objc_unretainedObject(object) == object);
    CHECK(objc_retainedObject(object) == object && [object retainCount] == 1);
    objc_storeStrong(&slot, nil);
    CHECK_NOTES("stored");
    objc_release(objc_retain(objc_autorelease(nil)));
}

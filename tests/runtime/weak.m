// The functions behind __weak.
//# run: $RUN ./main
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
#include "tracked.h"

static id watching;

@interface Dying : Tracked
@end
@implementation Dying
- (void)dealloc {
    id late = nil, copy;
    CHECK(!objc_loadWeakRetained(&watching));
    CHECK(!objc_storeWeakOrNil(&late, self) && !late && !objc_initWeakOrNil(&late, self) && !late);
    objc_copyWeak(&copy, &watching);
    CHECK(!copy);
    [super dealloc];
}
@end

static void one_object(void) {
    id object = new_tracked("object"), other = new_tracked("other");
    id weak = (id)8, copy = (id)8, moved = (id)8, retargeted = nil, destroyed;
    CHECK(objc_initWeak(&weak, object) == object && [object retainCount] == 1);
    CHECK(objc_loadWeakRetained(&weak) == object && [object retainCount] == 2);
    [object release];
    @autoreleasepool {
        CHECK(objc_loadWeak(&weak) == object && [object retainCount] == 2);
    }
    objc_copyWeak(&copy, &weak);
    objc_moveWeak(&moved, &copy);
    objc_destroyWeak(&copy);
    CHECK(moved == object && objc_storeWeak(&weak, object) == object);
    objc_storeWeak(&retargeted, object);
    objc_storeWeak(&retargeted, other);
    objc_initWeak(&destroyed, object);
    objc_destroyWeak(&destroyed);

    // The runtime must have forgotten these two places.
    destroyed = copy = object;
    [object release];
    CHECK_NOTES("object");
    CHECK(!weak && !moved && retargeted == other && destroyed == object && copy == object);
    CHECK(!objc_loadWeakRetained(&weak) && !objc_storeWeak(&retargeted, nil) && !retargeted);
    [other release];
    CHECK_NOTES("other");

    CHECK(!objc_initWeak(&destroyed, nil) && !destroyed);
    objc_initWeak(&weak, [Tracked class]);
    CHECK(objc_loadWeakRetained(&weak) == [Tracked class]);
    objc_destroyWeak(&weak);
}

static void many(void) {
    enum { MANY = 20000 };
    static id to_one[MANY], to_each[MANY], objects[MANY];
    id one = [NSObject new];
    for (int i = 0; i < MANY; i++) {
        objc_initWeak(&to_one[i], one);
        objc_initWeak(&to_each[i], objects[i] = [NSObject new]);
    }
    for (int i = 0; i < MANY; i += 3) {
        objc_storeWeak(&to_one[i], objects[i + 1]);
        [objects[i] release];
    }
    [one release];
    for (int i = 0; i < MANY; i++)
        CHECK(i % 3 ? !to_one[i] && to_each[i] == objects[i] : to_one[i] == objects[i + 1] && !to_each[i]);
    for (int i = 0; i < MANY; i++)
        if (i % 3)
            [objects[i] release];
    for (int i = 0; i < MANY; i++)
        CHECK(!to_one[i] && !to_each[i]);
}

int main(void) {
    one_object();
    many();

    Dying *dying = [Dying new];
    dying->name = "dying";
    objc_initWeak(&watching, dying);
    [dying release];
    CHECK_NOTES("dying");

    id disposed = [NSObject new];
    objc_storeWeak(&watching, disposed);
    object_dispose(disposed);
    CHECK(!watching);
}

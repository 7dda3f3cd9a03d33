// Associated objects under each policy.
//# run: $RUN ./main
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
#include "tracked.h"

static char keys[500];

// Gives `owner` the only reference to a new value.
static void give(id owner, const void *key, id value) {
    objc_setAssociatedObject(owner, key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [value release];
}

// Uses the association table from inside it, by giving its dying owner one more value.
@interface Meddler : Tracked {
  @public
    id owner;
}
@end
@implementation Meddler
- (void)dealloc {
    give(owner, &keys[1], new_tracked("parting"));
    [super dealloc];
}
@end

static void policies(id owner) {
    id value = new_tracked("value");
    objc_setAssociatedObject(owner, keys, value, OBJC_ASSOCIATION_ASSIGN);
    CHECK(objc_getAssociatedObject(owner, keys) == value && [value retainCount] == 1);
    objc_setAssociatedObject(owner, keys, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    objc_setAssociatedObject(owner, keys, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK(objc_getAssociatedObject(owner, keys) == value && [value retainCount] == 2);
    objc_setAssociatedObject(owner, keys, value, OBJC_ASSOCIATION_COPY_NONATOMIC);
    CHECK(objc_getAssociatedObject(owner, keys) != value && [value retainCount] == 1);
    objc_setAssociatedObject(owner, keys, value, OBJC_ASSOCIATION_COPY);
    CHECK_NOTES("copy");

    // What an atomic policy returns outlives its removal.
    @autoreleasepool {
        CHECK(objc_getAssociatedObject(owner, keys));
        give(owner, keys, nil);
        objc_setAssociatedObject(owner, keys, value, OBJC_ASSOCIATION_RETAIN);
        [value release];
        CHECK(objc_getAssociatedObject(owner, keys) == value);
        objc_removeAssociatedObjects(owner);
        CHECK(!objc_getAssociatedObject(owner, keys));
        CHECK_NOTES("");
    }
    CHECK_NOTES("value copy");

    // An assigned value need not be an object, and NULL is a key like any other.
    objc_setAssociatedObject(owner, NULL, (id)16, OBJC_ASSOCIATION_ASSIGN);
    CHECK(objc_getAssociatedObject(owner, NULL) == (id)16);
    for (uintptr_t i = 0; i < sizeof keys; i++)
        objc_setAssociatedObject(owner, &keys[i], (id)(16 * i + 16), OBJC_ASSOCIATION_ASSIGN);
    for (uintptr_t i = 0; i < sizeof keys; i += 2)
        objc_setAssociatedObject(owner, &keys[i], nil, OBJC_ASSOCIATION_ASSIGN);
    for (uintptr_t i = 0; i < sizeof keys; i++)
        CHECK(objc_getAssociatedObject(owner, &keys[i]) == (i % 2 ? (id)(16 * i + 16) : nil));
    objc_removeAssociatedObjects(owner);
}

int main(void) {
    id owner = new_tracked("owner");
    CHECK(!objc_getAssociatedObject(owner, keys) && !objc_getAssociatedObject(nil, keys));
    objc_setAssociatedObject(nil, keys, nil, OBJC_ASSOCIATION_RETAIN);
    objc_removeAssociatedObjects(nil);
    policies(owner);
    policies([Tracked class]);

    // Values go after the owner's -dealloc, and a later object at its address starts with none.
    Meddler *meddler = [Meddler new];
    meddler->name = "meddler";
    meddler->owner = owner;
    give(owner, keys, meddler);
    [owner release];
    CHECK_NOTES("owner meddler parting");
    owner = new_tracked("successor");
    CHECK(!objc_getAssociatedObject(owner, keys) && !objc_getAssociatedObject(owner, &keys[1]));
    [owner release];
    CHECK_NOTES("successor");

    int captured = 5;
    id block = [^{ return captured; } copy];
    give(block, keys, new_tracked("on-block"));
    [block release];
    CHECK_NOTES("on-block");

    Class made = objc_allocateClassPair([NSObject class], "Made", 0);
    objc_registerClassPair(made);
    give(made, keys, new_tracked("on-class"));
    objc_disposeClassPair(made);
    CHECK_NOTES("on-class");
}

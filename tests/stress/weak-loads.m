// Weak loads race with the last release. A load gives nil or an object that stays alive.
//# variants: chained native-O2
//# run: $RUN ./main
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
#include "crowd.h"

enum { SLOTS = 4 };
static id slots[SLOTS];
static atomic_long births, deaths, sightings;

@interface Mortal : NSObject {
  @public
    atomic_bool alive;
}
@end
@implementation Mortal
- (void)dealloc {
    CHECK(atomic_exchange(&alive, false));
    deaths++;
    [super dealloc];
}
@end

static void look(id *weak) {
    Mortal *object = objc_loadWeakRetained(weak);
    if (!object)
        return;
    sightings++;
    CHECK(object->alive);
    objc_release(object);
}

static void member(int number) {
    for (long round = 0; round < scaled(120000) / crowd_size(); round++) {
        Mortal *object = [Mortal new];
        object->alive = true;
        births++;
        objc_storeWeak(&slots[(round + number) % SLOTS], object);
        if (round % 256 == 0)
            sched_yield();
        id copy;
        objc_copyWeak(&copy, &slots[round / 2 % SLOTS]);
        for (int i = 0; i < SLOTS; i++)
            look(&slots[i]);
        [object release];
        look(&copy);
        objc_destroyWeak(&copy);
    }
}

int main(void) {
    run_crowd(member);
    CHECK(births == deaths && sightings > 0);
    for (int i = 0; i < SLOTS; i++)
        CHECK(!slots[i]);
}

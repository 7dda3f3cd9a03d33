// Messages whose methods are already cached.
#include "row.h"

static uint64_t one_site(long operations) {
    Thing *thing = new_thing(2);
    uint64_t sum = 0;
#pragma nounroll
    for (long i = 0; i < operations; i++)
        sum += [thing number];
    return sum;
}
ROW(one_site, "send-one-site", "Send, one call site", 1000000)

#define EIGHT(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8)
#define TEN(X) X(0) EIGHT(X) X(9)

@interface TenMethods : Root
@end
@implementation TenMethods
#define METHOD(n) - (long)method##n { return n; }
TEN(METHOD)
@end

static uint64_t ten_sites(long operations) {
    TenMethods *object = [TenMethods new];
    uint64_t sum = 0;
#define SEND(n) sum += [object method##n];
    for (long i = 0; i < operations; i += 10) {
        TEN(SEND)
    }
    return sum;
}
ROW(ten_sites, "send-ten-sites", "Send, ten call sites", 1000000)

#define SUBCLASS(n) @interface Kind##n : Thing @end @implementation Kind##n - (long)number { return n; } @end
EIGHT(SUBCLASS)

// Too long for a branch predictor to learn when shuffled.
enum { RECEIVERS = 1 << 16 };
static Thing *receivers[RECEIVERS];

static void arrange_in_cycle(void) {
#define INSTANCE(n) [Kind##n new],
    Thing *kinds[] = {EIGHT(INSTANCE)};
    for (int i = 0; i < RECEIVERS; i++)
        receivers[i] = kinds[i % 8];
}

static void arrange_shuffled(void) {
    arrange_in_cycle();
    for (int i = 8; i < RECEIVERS; i++)
        receivers[i] = receivers[next_random() % 8];
}

static uint64_t polymorphic(long operations) {
    uint64_t sum = 0;
#pragma nounroll
    for (unsigned long i = 0; i < operations; i++)
        sum += [receivers[i % RECEIVERS] number];
    return sum;
}
ROW(polymorphic, "send-cycle", "Send, 8 classes in a cycle", 400000, arrange_in_cycle)
ROW(polymorphic, "send-shuffled", "Send, 8 classes shuffled", 400000, arrange_shuffled)

static uint64_t class_message(long operations) {
    uint64_t sum = 0;
#pragma nounroll
    for (long i = 0; i < operations; i++)
        sum += [Thing number];
    return sum;
}
ROW(class_message, "send-class", "Class message", 1000000)

@interface Heir : Thing
@end
@implementation Heir
- (uint64_t)askSuper:(long)operations {
    uint64_t sum = 0;
    value = 5;
#pragma nounroll
    for (long i = 0; i < operations; i++)
        sum += [super number];
    return sum;
}
@end

static uint64_t super_send(long operations) { return [[Heir new] askSuper:operations]; }
ROW(super_send, "send-super", "Super send", 1000000)

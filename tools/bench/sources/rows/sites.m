// Cached sends, by how many classes each call site meets. They show what message refs are worth.
#include "row.h"

#define EIGHT(X, high) X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7)
#define SELECTORS(X) EIGHT(X, 1) EIGHT(X, 2) EIGHT(X, 3) EIGHT(X, 4)
#define EIGHT_CLASSES(X, high) X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7)
#define CLASSES(X) \
    EIGHT_CLASSES(X, 1) EIGHT_CLASSES(X, 2) EIGHT_CLASSES(X, 3) EIGHT_CLASSES(X, 4) \
    EIGHT_CLASSES(X, 5) EIGHT_CLASSES(X, 6) EIGHT_CLASSES(X, 7) EIGHT_CLASSES(X, 8)

#define DECLARE(n) - (long)method##n;
@protocol Methods
SELECTORS(DECLARE)
@end

// Each method has a constant of its own, so that no linker can merge two.
#define METHOD(n) - (long)method##n { return __COUNTER__; }
#define SUBCLASS(n) @interface Kind##n : Thing @end @implementation Kind##n SELECTORS(METHOD) @end
CLASSES(SUBCLASS)

// Too long for a branch predictor to learn when shuffled.
enum { RECEIVERS = 1 << 16 };
static id<Methods> receivers[RECEIVERS];

static void arrange(int classes, int shuffled) {
#define INSTANCE(n) [Kind##n new],
    id kinds[] = {CLASSES(INSTANCE)};
    for (int i = 0; i < RECEIVERS; i++)
        receivers[i] = kinds[(shuffled ? next_random() : i) % classes];
}

static uint64_t one_selector(long operations) {
    uint64_t sum = 0;
#pragma nounroll
    for (unsigned long i = 0; i < operations; i++)
        sum += [receivers[i % RECEIVERS] method10];
    return sum;
}

static uint64_t many_selectors(long operations) {
    uint64_t sum = 0;
#define SEND(n) sum += [receiver method##n];
    for (unsigned long i = 0; i < operations / 32; i++) {
        id<Methods> receiver = receivers[i % RECEIVERS];
        SELECTORS(SEND)
    }
    return sum;
}

#define COUNTS(X) X(1) X(2) X(4) X(8) X(16) X(64)
#define SET_UPS(n) static void cycle##n(void) { arrange(n, 0); } static void shuffled##n(void) { arrange(n, 1); }
COUNTS(SET_UPS)

#define CYCLE(n) {"cycle-" #n, "One site, " #n " in a cycle", one_selector, 131072, cycle##n},
#define SHUFFLED(n) {"shuffled-" #n, "One site, " #n " shuffled", one_selector, 131072, shuffled##n},
#define MANY(n) {"selectors-" #n, "32 sites, " #n " in a cycle", many_selectors, 131072, cycle##n},

__attribute__((constructor)) static void add_rows(void) {
    static const Row rows[] = {COUNTS(CYCLE) SHUFFLED(2) SHUFFLED(8) SHUFFLED(64) COUNTS(MANY)};
    for (int i = 0; i < sizeof rows / sizeof *rows; i++)
        add_row(&rows[i]);
}

typedef struct {
    long words[4];
} Large;

@interface Parent : Thing
@end
@implementation Parent
#define INHERITED(n) METHOD(n) - (Large)large##n { return (Large){{n}}; }
EIGHT(INHERITED, 1)
@end

@interface Child : Parent
@end
@implementation Child
#define OVERRIDE(n) - (long)method##n { return [super method##n] + 1; }
EIGHT(OVERRIDE, 1)
@end

static uint64_t structures(long operations) {
    Parent *receiver = [Parent new];
    uint64_t sum = 0;
#define SEND_LARGE(n) sum += [receiver large##n].words[0];
    for (long i = 0; i < operations; i += 8) {
        EIGHT(SEND_LARGE, 1)
    }
    return sum;
}
ROW(structures, "structures", "8 sites that return a structure, 1", 131072)

static uint64_t overrides(long operations) {
    Child *receiver = [Child new];
    uint64_t sum = 0;
    for (long i = 0; i < operations; i += 8) {
        EIGHT(SEND, 1)
    }
    return sum;
}
ROW(overrides, "overrides", "8 sites whose methods send to super, 1", 131072)

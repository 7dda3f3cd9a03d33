// Objects are counted, shared and freed by threads other than the ones that made them, some of
// which have exited. Each dies exactly once, and never shares its memory with another.
//# variants: chained native-O2
//# run: $RUN ./main
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
#include "crowd.h"
#include <time.h>

typedef struct { long a, b, c, d; } Quad;

static atomic_long births, deaths;

@interface Parcel : NSObject {
  @public
    uintptr_t seal;
}
@property(retain) Parcel *content;
@property Quad quad;
@end
@implementation Parcel
- (void)dealloc {
    CHECK(seal == ~(uintptr_t)self);
    seal = 0;
    deaths++;
    [super dealloc];
}
@end

enum { SHELVES = 512 };
static _Atomic(void *) shelves[SHELVES];
static Parcel *common;
static long guarded;

static Parcel *new_parcel(long round) {
    Parcel *parcel = class_createInstance([Parcel class], round % 7 * 24);
    CHECK(parcel->seal == 0);
    parcel->seal = ~(uintptr_t)parcel;
    births++;
    return parcel;
}

static void inspect(Parcel *parcel) { CHECK(!parcel || parcel->seal == ~(uintptr_t)parcel); }

enum { ROUNDS = 2000 };

static void member(int number) {
    for (long round = 0; round < ROUNDS; round++)
        @autoreleasepool {
            // The maker keeps counting while another thread may drop its own reference.
            Parcel *parcel = [new_parcel(round) retain];
            [(id)atomic_exchange(&shelves[(round * 7 + number) % SHELVES], parcel) release];
            inspect([[parcel retain] autorelease]);

            common.content = parcel;
            inspect(common.content);
            objc_setAssociatedObject(common, &shelves[round % 3], parcel, OBJC_ASSOCIATION_RETAIN);
            inspect(objc_getAssociatedObject(common, &shelves[number % 3]));
            [parcel release];

            common.quad = (Quad){round, round, round, round};
            Quad quad = common.quad;
            CHECK(quad.a == quad.d);
            @synchronized(common) {
                guarded++;
            }
            // Back and forth across the point where a count leaves the isa.
            for (int i = 0; i < (round % 16 ? 2 : 300); i++)
                objc_retainAutorelease(common);
        }
}

int main(void) {
    common = new_parcel(0);
    const char *soak = getenv("STRESS_SECONDS");
    time_t end = time(NULL) + (soak ? atol(soak) : 0);
    long waves = 0;
    for (; waves < scaled(5) || time(NULL) < end; waves++)
        run_crowd(member);
    if (soak)
        printf("%ld threads, %ld objects\n", waves * crowd_size(), (long)births);
    CHECK(guarded == waves * ROUNDS * crowd_size() && [common retainCount] == 1);
    for (int i = 0; i < SHELVES; i++)
        [(id)shelves[i] release];
    common.content = nil;
    [common release];
    CHECK(births == deaths);
}

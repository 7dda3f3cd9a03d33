// for...in reports a collection that changes under it.
//# run: $RUN ./main handled
//> changed
//# run: $RUN ./main
//2> objc[{{\d+}}]: mutation detected during 'for(... in ...)'{{ +}}enumeration of object {{0x[0-9a-f]+}}.
//# signal: SIGABRT
#include "check.h"

typedef struct {
    unsigned long state;
    id *items;
    unsigned long *mutations;
    unsigned long extra[5];
} State;

@interface Pair : NSObject {
  @public
    unsigned long mutations;
}
@end
@implementation Pair
- (NSUInteger)countByEnumeratingWithState:(State *)state objects:(id *)buffer count:(NSUInteger)capacity {
    buffer[0] = buffer[1] = self;
    state->items = buffer;
    state->mutations = &mutations;
    return state->state++ ? 0 : 2;
}
@end

static Pair *pair;

static void report(id collection) { puts(collection == pair ? "changed" : "the wrong collection"); }

int main(int argc, char **argv) {
    if (argc > 1)
        objc_setEnumerationMutationHandler(report);
    pair = [Pair new];
    for (Pair *item in pair)
        item->mutations++;
}

// Strong and weak variables, as clang compiles them.
//# flags: -fobjc-arc
//# run: $RUN ./main
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
#include "tracked.h"

#define PRECISE __attribute__((objc_precise_lifetime))
#define OPAQUE __attribute__((noinline, optnone))

@interface Holder : Tracked
@property(nonatomic) id strong;
@property(nonatomic, weak) id weak;
@end
@implementation Holder
@end

// Code in -dealloc may still pass the object around, and finds its weak references already nil.
@interface Dying : Tracked
@end
static __weak id weak_to_dying;
OPAQUE static id identity(id object) { return object; }
@implementation Dying
- (void)dealloc {
    @autoreleasepool {
        PRECISE id again = identity(self);
        CHECK(again == self && !weak_to_dying);
    }
}
@end

typedef struct { id strong; __weak id weak; } Pair;

OPAQUE static void fill(__autoreleasing id *out) { *out = new_tracked("out"); }
OPAQUE static Pair same(Pair pair) { return pair; }

int main(void) {
    PRECISE id first = new_tracked("first"), second = first;
    first = nil;
    @autoreleasepool {
        second = identity(second);
    }
    CHECK_NOTES("");
    second = new_tracked("second");
    CHECK_NOTES("first");

    // An object's own -dealloc runs before its ivars are released.
    @autoreleasepool {
        PRECISE Holder *holder = [Holder new];
        holder->name = "holder";
        holder.strong = second;
        holder.weak = second;
        second = nil;
        CHECK(holder.weak == holder.strong && holder.weak);
    }
    CHECK_NOTES("holder second");

    @autoreleasepool {
        id filled;
        fill(&filled);
        filled = nil;
        CHECK_NOTES("");
    }
    CHECK_NOTES("out");

    {
        PRECISE id target = new_tracked("target");
        Pair pair = same((Pair){new_tracked("member"), target});
        CHECK(pair.weak == target);
        target = nil;
        CHECK(!pair.weak);
        CHECK_NOTES("target");
    }
    CHECK_NOTES("member");

    void *bridged = (__bridge_retained void *)new_tracked("bridged");
    CHECK_NOTES("");
    (void)(__bridge_transfer id)bridged;
    CHECK_NOTES("bridged");

    PRECISE Dying *dying = [Dying new];
    dying->name = "dying";
    weak_to_dying = dying;
    dying = nil;
    CHECK_NOTES("dying");

    // A block holds its strong captures, and its weak ones are zeroed.
    PRECISE id watched = new_tracked("watched");
    PRECISE int (^block)(void);
    {
        id held = new_tracked("held");
        __weak id weak = watched;
        block = ^{ return (held != nil) + (weak != nil); };
    }
    __weak id weak_block = block;
    CHECK(block() == 2 && weak_block);
    watched = nil;
    CHECK(block() == 1);
    block = nil;
    CHECK(!weak_block);
    CHECK_NOTES("watched held");
}

// A late use of a freed object stops the program, with either kind of isa.
//# variants: chained native-O0
//# no-valgrind: it uses freed memory on purpose
//# run: for isa in NO YES; do for mistake in message release retain autorelease weak block free free-afar inside; do OBJC_DISABLE_NONPOINTER_ISA=$isa OBJC_DEBUG_DONT_CRASH=YES $RUN ./main $mistake 2>&1 | sed -nE '1s/^objc[^ ]* //; 1s/0x[0-9a-f]+/P/p'; done > $isa; done; cmp NO YES; cat NO
//> message 'touch' sent to freed object P. To learn its class, run with OBJC_DEBUG_ZOMBIES=YES.
//> message 'release' sent to freed object P. {{.*}}
//> message 'retain' sent to freed object P. {{.*}}
//> message 'autorelease' sent to freed object P. {{.*}}
//> weak reference formed to freed object P. {{.*}}
//> use of freed object P. {{.*}}
//> pointer being freed (P) was not allocated, or was already freed. {{.*}}
//> pointer being freed (P) was not allocated, or was already freed. {{.*}}
//> pointer being freed (P) was not allocated, or was already freed. {{.*}}
//# run: $RUN ./main late-store
//> distinct
#include "check.h"
#include <Block.h>

@interface Thing : NSObject {
@public
    long words[5];
}
@end
@implementation Thing
- (void)touch {}
@end

static void *free_it(void *object) {
    free(object);
    return NULL;
}

#define MISTAKE(name) if (!strcmp(argv[1], name))

int main(int argc, char **argv) {
    Thing *volatile thing = [Thing new], *other = [Thing new], *living = [Thing new];
    id weak;
    [thing touch];
    [other release];
    [thing release];

    MISTAKE("message") [thing touch];
    MISTAKE("release") objc_release(thing);
    MISTAKE("retain") objc_retain(thing);
    MISTAKE("autorelease") objc_autorelease(thing);
    MISTAKE("weak") objc_initWeak(&weak, thing);
    MISTAKE("free") free_it(thing);
    MISTAKE("free-afar") on_another_thread(free_it, thing);
    MISTAKE("inside") free_it(&living->words[1]);
    MISTAKE("block") {
        void (^volatile block)(void) = Block_copy(^{ [living touch]; });
        Block_release(block);
        Block_release(block);
    }
    // Real code clears ivars after [super dealloc]. That must not damage the allocator.
    MISTAKE("late-store") {
        memset(thing->words, 0x55, sizeof thing->words);
        Thing *first = [Thing new], *second = [Thing new], *third = [Thing new];
        if (first != second && second != third && first != third && !first->words[0])
            puts("distinct");
    }
}

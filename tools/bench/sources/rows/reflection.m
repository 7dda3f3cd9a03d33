// Exceptions, and asking the runtime about names.
#include "row.h"

__attribute__((noinline, disable_tail_calls)) static long descend(Thing *thing, int frames) {
    if (frames == 1)
        @throw thing;
    long result = descend(thing, frames - 1);
    HIDE(result);
    return result;
}

static uint64_t throw_and_catch(long operations) {
    Thing *thing = new_thing(7);
    uint64_t sum = 0;
    for (long i = 0; i < operations; i++)
        @try {
            descend(thing, 5);
        } @catch (Thing *caught) {
            sum += caught->value;
        }
    return sum;
}
ROW(throw_and_catch, "throw", "Throw and catch through 5 frames", 2000)

@protocol First
@end
@protocol Second <First>
@end
@protocol Third
@end
@protocol Unadopted
@end

@interface Adopter : Thing <Second, Third>
@end
@implementation Adopter
- (void)own {}
@end

// Each of these asks four questions in turn. The first two get "no" to one of theirs.

static uint64_t responds(long operations) {
    Class class = [Adopter class];
    SEL selectors[] = {@selector(own), @selector(number), @selector(init), @selector(absent)};
    uint64_t sum = 0;
    for (long i = 0; i < operations; i++)
        sum += class_respondsToSelector(class, selectors[i & 3]) != 0;
    return sum;
}
ROW(responds, "responds", "class_respondsToSelector", 500000)

static uint64_t conforms(long operations) {
    Class class = [Adopter class];
    Protocol *protocols[] = {@protocol(Second), @protocol(Third), @protocol(First), @protocol(Unadopted)};
    uint64_t sum = 0;
    for (long i = 0; i < operations; i++)
        sum += class_conformsToProtocol(class, protocols[i & 3]) != 0;
    return sum;
}
ROW(conforms, "conforms", "class_conformsToProtocol", 200000)

static uint64_t register_selector(long operations) {
    static char names[][40] = {"init", "objectForKey:", "setContent:", "tableView:cellForRowAtIndexPath:"};
    uint64_t sum = 0;
    for (long i = 0; i < operations; i++)
        sum += sel_registerName(names[i & 3]) != NULL;
    return sum;
}
ROW(register_selector, "selector-name", "sel_registerName", 100000)

static uint64_t find_class(long operations) {
    static char names[][40] = {"Thing", "Adopter", "TenMethods", "Kind1"};
    uint64_t sum = 0;
    for (long i = 0; i < operations; i++)
        sum += objc_getClass(names[i & 3]) != Nil;
    return sum;
}
ROW(find_class, "class-name", "objc_getClass", 200000)

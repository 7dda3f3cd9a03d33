// Classes and caches of many sizes are made and disposed of, in a seeded order. Each new class starts
// clean in reused memory, and finds its own methods however many it has.
//# variants: chained native-O2
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/runtime.h>
#include <stdio.h>
#include <string.h>

enum { LIVE = 400, NAMES = 300 };

static struct { Class class; int extra, count; } made[LIVE];
static SEL names[NAMES];
static long wrong;

static unsigned below(unsigned limit) {
    static unsigned long state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 33) % limit;
}

static SEL first(id self, SEL command) { return NULL; }
static SEL second(id self, SEL command) { return command; }

static void check(int slot, unsigned char mark) {
    unsigned char *bytes = object_getIndexedIvars(made[slot].class);
    for (int i = 0; i < made[slot].extra; i++) wrong += bytes[i] != mark;
    id object = [made[slot].class new];
    for (int i = 0; i < NAMES; i++) {
        if (i < made[slot].count) wrong += ((SEL (*)(id, SEL))objc_msgSend)(object, names[i]) != (i % 3 ? NULL : names[i]);
        else if (i < made[slot].count + 3) wrong += [object respondsToSelector:names[i]];
    }
    [object release];
}

int main(void) {
    char name[20];
    for (int i = 0; i < NAMES; i++) {
        snprintf(name, sizeof name, "method%d", i);
        names[i] = sel_registerName(name);
    }
    for (int round = 0; round < 3 * LIVE; round++) {
        int slot = below(LIVE);
        if (made[slot].class) {
            check(slot, slot);
            objc_disposeClassPair(made[slot].class);
        }
        snprintf(name, sizeof name, "Made%d", slot);
        made[slot].extra = (int[]){0, 0, 1, 24, 4030, 4050, 20000}[below(7)];
        made[slot].count = below(round % 2 ? 6 : NAMES);
        Class class = made[slot].class = objc_allocateClassPair([NSObject class], name, made[slot].extra);
        objc_registerClassPair(class);
        for (int i = 0; i < made[slot].count; i++) class_addMethod(class, names[i], (IMP)first, ":@:");
        for (int i = 0; i < made[slot].count; i += 3) class_replaceMethod(class, names[i], (IMP)second, ":@:");
        check(slot, 0);
        memset(object_getIndexedIvars(class), slot, made[slot].extra);
    }
    printf("%ld wrong\n", wrong); //> 0 wrong
}

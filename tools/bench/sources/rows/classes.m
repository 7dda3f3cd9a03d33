// Many classes: sending to them, making them, and changing what they inherit.
#include "row.h"

#define TEN(X, tens) \
    X(tens##0) X(tens##1) X(tens##2) X(tens##3) X(tens##4) X(tens##5) X(tens##6) X(tens##7) X(tens##8) X(tens##9)
#define FIFTY(X) TEN(X, 1) TEN(X, 2) TEN(X, 3) TEN(X, 4) TEN(X, 5)

#define DECLARATION(n) - (long)wide##n;
@interface Root (Wide)
FIFTY(DECLARATION)
@end

#define FUNCTION(n) static long function##n(id self, SEL _cmd) { return n; }
FIFTY(FUNCTION)

#define ADDRESS(n) (IMP)function##n,
static const IMP functions[] = {FIFTY(ADDRESS)};

static void add_wide_method(Class class, int index) {
#define SELECTOR(n) @selector(wide##n),
    SEL selectors[] = {FIFTY(SELECTOR)};
    class_addMethod(class, selectors[index], functions[next_random() % 50], "q16@0:8");
}

enum { CLASSES = 1000 };
static Thing *instances[CLASSES];

static void add_all_wide_methods(Class class) {
    for (int i = 0; i < 50; i++)
        add_wide_method(class, i);
}

static void make_wide_classes(void) {
    for (int i = 0; i < CLASSES; i++)
        instances[i] = [make_class([Thing class], add_all_wide_methods) new];
}

// Each call site meets every class in turn.
static uint64_t wide(long operations) {
    uint64_t sum = 0;
#define SEND_TO_NEXT(n) sum += [instances[(i + n * 19) % CLASSES] wide##n];
    for (unsigned i = 0; i < operations / 50; i++) {
        FIFTY(SEND_TO_NEXT)
    }
    return sum;
}
ROW(wide, "send-wide", "Send, 1,000 classes by 50 selectors", 200000, make_wide_classes)

enum { DEPTH = 10, LEAVES = 200 };
static Class deepest, leaves[LEAVES];

// Each level has twenty methods, of which one will be sent.
static void fill_level(Class class) {
    static int level;
    add_wide_method(class, level);
    for (int i = 0; i < 19; i++) {
        char name[30];
        snprintf(name, sizeof name, "level%dMethod%d", level, i);
        class_addMethod(class, sel_registerName(name), functions[i], "q16@0:8");
    }
    level++;
}

static void make_hierarchy(void) {
    deepest = [Thing class];
    for (int i = 0; i < DEPTH; i++)
        deepest = make_class(deepest, fill_level);
}

static void add_number(Class class) { class_addMethod(class, @selector(number), functions[7], "q16@0:8"); }

static void make_leaves(void) {
    for (int i = 0; i < LEAVES; i++)
        leaves[i] = make_class(deepest, add_number);
}

static uint64_t first_sends(long operations) {
    uint64_t sum = 0;
#define SEND(n) sum += [object wide##n];
    for (int i = 0; i < LEAVES; i++) {
        Thing *object = class_createInstance(leaves[i], 0);
        TEN(SEND, 1)
    }
    return sum;
}
ROW(first_sends, "first-send", "First send in a deep hierarchy", LEAVES * DEPTH, make_hierarchy, make_leaves)

@interface Swapped : Thing
@end
@implementation Swapped
- (long)left { return 1; }
- (long)right { return 2; }
@end

static void make_subclasses(void) {
    for (int i = 0; i < CLASSES; i++)
        instances[i] = [make_class([Swapped class], add_number) new];
}

// In GCC's runtime the subclasses go on calling the old methods, so it has no figure here.
#ifndef RUNTIME_GCC
static void exchange(Class class, SEL first, SEL second) {
#ifdef RUNTIME_OBJFW
    IMP replaced = class_replaceMethod(class, first, class_getMethodImplementation(class, second), "q16@0:8");
    class_replaceMethod(class, second, replaced, "q16@0:8");
#else
    method_exchangeImplementations(class_getInstanceMethod(class, first), class_getInstanceMethod(class, second));
#endif
}

static uint64_t exchanges(long operations) {
    uint64_t sum = 0;
    for (long round = 0; round < operations; round++) {
        exchange([Swapped class], @selector(left), @selector(right));
        for (int i = 0; i < CLASSES; i++)
            sum += round * [(Swapped *)instances[i] left];
    }
    return sum;
}
ROW(exchanges, "exchange", "Exchange two methods, then send to 1,000 classes", 10, make_subclasses)
#endif

static uint64_t additions(long operations) {
    static int serial;
    uint64_t sum = 0;
    for (long round = 0; round < operations; round++) {
        char name[30];
        snprintf(name, sizeof name, "added%d", serial++);
        SEL selector = sel_registerName(name);
        class_addMethod([Root class], selector, functions[round], "q16@0:8");
        sum += class_respondsToSelector([Swapped class], selector);
        for (int i = 0; i < CLASSES; i++)
            sum += [(Swapped *)instances[i] left];
    }
    return sum;
}
ROW(additions, "add-method", "Add a method to the root, then send to 1,000 classes", 10, make_subclasses)

static uint64_t class_pairs(long operations) {
    uint64_t sum = 0;
    for (long i = 0; i < operations; i++) {
        Thing *object = [[make_class([Thing class], add_number) alloc] init];
        sum += [object number];
        objc_release(object);
    }
    return sum;
}
ROW(class_pairs, "class-pair", "Make a class pair and message it", 300)

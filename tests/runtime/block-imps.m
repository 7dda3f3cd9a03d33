// Methods made from blocks.
#include "tracked.h"

typedef struct { long a, b, c; } Triple;

@interface NSObject (Added)
- (double)mix:(int)a :(double)b :(long)c :(long)d :(long)e :(long)onStack;
- (Triple)triple:(long)seed;
@end

static void no_page_is_writable_and_executable(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[1000];
    while (fgets(line, sizeof line, maps))
        // valgrind keeps its own translations in such pages.
        if (strstr(line, " rwx") && !getenv("OBJRUN_TEST_VALGRIND"))
            fputs(line, stderr);
    fclose(maps);
}

int main(void) {
    NSObject *object = [NSObject new];
    Tracked *captured = new_tracked("captured");
    IMP mix = imp_implementationWithBlock(^(id self, int a, double b, long c, long d, long e, long onStack) {
        CHECK(self == object && captured->name[0] == 'c');
        return a + b + c + d + e + onStack;
    });
    [captured release];
    IMP triple = imp_implementationWithBlock(^(id self, long seed) { return (Triple){seed, seed + 1, self == object}; });
    class_addMethod([NSObject class], @selector(mix::::::), mix, "d@:idqqqq");
    class_addMethod([NSObject class], @selector(triple:), triple, "{?=qqq}@:q");
    CHECK([object mix:1 :0.5 :10 :100 :1000 :10000] == 11111.5);
    Triple result = [object triple:7];
    CHECK(result.a == 7 && result.b == 8 && result.c == 1);

    CHECK(((Triple(^)(id, long))imp_getBlock(triple))(object, 3).b == 4);
    CHECK(!imp_getBlock((IMP)main) && !imp_removeBlock((IMP)main) && !imp_getBlock(NULL));
    CHECK_NOTES("");
    CHECK(imp_removeBlock(mix) && !imp_getBlock(mix));
    CHECK_NOTES("captured");

    // More than a page of them, with holes that are filled again.
    enum { MANY = 3000 };
    static IMP many[MANY];
    for (int i = 0; i < MANY; i++)
        many[i] = imp_implementationWithBlock(^(id self) { return i; });
    for (int i = 0; i < MANY; i += 2)
        CHECK(imp_removeBlock(many[i]));
    for (int i = 0; i < MANY; i += 2)
        many[i] = imp_implementationWithBlock(^(id self) { return -i; });
    for (int i = 0; i < MANY; i++)
        CHECK(((int (*)(id, SEL))many[i])(object, @selector(any)) == (i % 2 ? i : -i));

    no_page_is_writable_and_executable();
    [object release];
}

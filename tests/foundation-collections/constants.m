// The collections that Apple's clang emits as constant data, written out here as it lays them out.
//# variants: chained
//# flags: -fobjc-arc
#import "support.h"

extern char arrayClass __asm("_OBJC_CLASS_$_NSConstantArray"), dictionaryClass __asm("_OBJC_CLASS_$_NSConstantDictionary");
extern char __NSArray0__struct, __NSDictionary0__struct;
extern id __NSArray0__, __NSDictionary0__;

static const void *const items[] = {CFSTR("x"), &__NSArray0__struct, &__NSDictionary0__struct};
static const struct { void *isa; long count; const void *items; } arrayData = {&arrayClass, 3, items};
static const void *const keys[] = {CFSTR("a"), CFSTR("b")}, *const values[] = {&arrayData, CFSTR("text")};
static const struct { void *isa; long options, count; const void *keys, *values; } tableData = {&dictionaryClass, 1, 2, keys, values};

int main(void) {
    @autoreleasepool {
        NSArray *array = (__bridge id)(void *)&arrayData;
        NSDictionary *table = (__bridge id)(void *)&tableData, *built = @{@"b" : @"text", @"a" : @[ @"x", @[], @{} ]};
        dispatch_apply(8, dispatch_get_global_queue(0, 0), ^(size_t thread) { CHECK(table[@"a".mutableCopy] == array); });
        SAY(@"%d %d %d %d", [table isEqual:built], [built isEqual:table], table.copy == table, array.copy == array); //> 1 1 1 1
        SAY(@"%d %d %d %d", array[1] == __NSArray0__, array[1] == NSArray.array, array[2] == __NSDictionary0__, array[2] == NSDictionary.dictionary); //> 1 1 1 1
        NSMutableDictionary *copy = table.mutableCopy;
        copy[@"c"] = @1;
        __weak id watched = array;
        SAY(@"%@ %@ %lu", joined(table), joined(copy), [watched count]); //> a,b a,b,c 3
        RAISES(array[3]); //> NSRangeException: *** -[NSConstantArray objectAtIndexedSubscript:]: index 3 beyond bounds [0 .. 2]
    }
}

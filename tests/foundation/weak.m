// Weak references to Foundation's objects, weak collections, and NSCopyObject with ARC's ivars.
//# variants: opcodes native-O0 gnustep
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>

// ARC may not name it, but code without ARC may copy an object that has ARC's ivars.
#define SYMBOL(prefix) #prefix "NSCopyObject"
#define COPY_OBJECT(prefix) SYMBOL(prefix)
id copyObject(id, NSUInteger, NSZone *) __asm__(COPY_OBJECT(__USER_LABEL_PREFIX__)) __attribute__((ns_returns_retained));

@interface Cell : NSObject
@property id held;
@property(weak) id watched;
@end
@implementation Cell
@end

int main(void) {
    __weak id gone[3], literal = @"literal";
    @autoreleasepool {
        id objects[] = {[NSMutableArray array], [NSString stringWithFormat:@"too long for a tagged pointer: %d", 1], [NSProxy alloc]};
        for (int index = 0; index < 3; index++) gone[index] = objects[index];
        printf("%d %d %d\n", !!gone[0], !!gone[1], !!gone[2]); //> 1 1 1
    }
    printf("%d %d %d %d\n", !!gone[0], !!gone[1], !!gone[2], !!literal); //> 0 0 0 1

    NSHashTable *set = [NSHashTable weakObjectsHashTable];
    NSMapTable *byWeakKey = [NSMapTable weakToStrongObjectsMapTable];
    NSMapTable *toWeakValue = [NSMapTable mapTableWithKeyOptions:NSMapTableCopyIn valueOptions:NSMapTableWeakMemory];
    NSPointerArray *list = [NSPointerArray weakObjectsPointerArray];
    NSMutableArray *kept = [NSMutableArray array];
    @autoreleasepool {
        for (int index = 0; index < 1000; index++) {
            id object = [NSObject new];
            NSMutableString *name = [NSMutableString stringWithFormat:@"%d", index];
            [set addObject:object];
            [set addObject:object];
            [byWeakKey setObject:name forKey:object];
            [toWeakValue setObject:object forKey:name];
            [list addPointer:(__bridge void *)object];
            [name appendString:@"!"];
            if (index % 100 == 0) [kept addObject:object];
            if (index == 1) gone[0] = name;
        }
    }
    @autoreleasepool {
        printf("%lu %lu %lu\n", set.allObjects.count, byWeakKey.count, toWeakValue.count); //> 10 10 10
        printf("%d %d\n", [set containsObject:kept[3]], !!gone[0]); //> 1 0
        puts([[byWeakKey objectForKey:kept[3]] UTF8String]); //> 300!
        printf("%d %d\n", [toWeakValue objectForKey:@"300"] == kept[3], !![toWeakValue objectForKey:@"301"]); //> 1 0
        printf("%lu %d\n", list.count, !![list pointerAtIndex:1]); //> 1000 0
        [list compact];
        printf("%lu %d\n", list.count, [list.allObjects isEqual:kept]); //> 10 1
        [set removeObject:kept[0]];
        int members = 0;
        for (id member in [set copy]) members += [kept containsObject:member];
        printf("%d\n", members); //> 9
    }
    [kept removeAllObjects];
    printf("%lu %d\n", set.count, !!set.anyObject); //> 0 0

    Cell *copy;
    id watched = [NSObject new];
    @autoreleasepool {
        Cell *original = [Cell new];
        gone[0] = original.held = [NSMutableArray array];
        original.watched = watched;
        copy = copyObject(original, 0, NULL);
    }
    @autoreleasepool {
        printf("%d %d\n", copy.held && copy.held == gone[0], copy.watched == watched); //> 1 1
    }
    watched = nil;
    printf("%d\n", !!copy.watched); //> 0
    copy = nil;
    printf("%d\n", !!gone[0]); //> 0
}

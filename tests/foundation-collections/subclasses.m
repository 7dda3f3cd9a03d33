// A subclass that has only the primitive methods can do everything.
//# variants: chained
//# flags: -fobjc-arc -Wno-objc-designated-initializers
#import "support.h"

@interface Squares : NSArray
@end
@implementation Squares
- (NSUInteger)count { return 20; }
- (id)objectAtIndex:(NSUInteger)index { return key(index * index, index); }
@end

// It sets itself up in -init.
@interface List : NSMutableArray
@end
@implementation List {
    NSMutableArray *_inner;
}
- (instancetype)init { return self = [super init], _inner = [NSMutableArray new], self; }
- (NSUInteger)count { return _inner.count; }
- (id)objectAtIndex:(NSUInteger)index { return _inner[index]; }
- (void)insertObject:(id)object atIndex:(NSUInteger)index { [_inner insertObject:object atIndex:index]; }
- (void)removeObjectAtIndex:(NSUInteger)index { [_inner removeObjectAtIndex:index]; }
@end

// It sets itself up in -initWithCapacity:.
@interface Sorted : NSMutableDictionary
@end
@implementation Sorted {
    NSMutableDictionary *_inner;
}
- (instancetype)init { return [self initWithCapacity:0]; }
- (instancetype)initWithCapacity:(NSUInteger)capacity { return self = [super initWithCapacity:capacity], _inner = [NSMutableDictionary new], self; }
- (NSUInteger)count { return _inner.count; }
- (id)objectForKey:(id)key { return _inner[key]; }
- (NSEnumerator *)keyEnumerator { return [_inner.allKeys sortedArrayUsingComparator:ascending].objectEnumerator; }
- (void)setObject:(id)object forKey:(id)key { _inner[key] = object; }
- (void)removeObjectForKey:(id)key { _inner[key] = nil; }
@end

@interface Members : NSMutableSet
@end
@implementation Members {
    NSMutableArray *_inner;
}
- (instancetype)init { return self = [super initWithCapacity:0], _inner = [NSMutableArray new], self; }
- (NSUInteger)count { return _inner.count; }
- (id)member:(id)object { return [_inner firstObjectCommonWithArray:@[ object ]]; }
- (NSEnumerator *)objectEnumerator { return _inner.objectEnumerator; }
- (void)addObject:(id)object { if (![self member:object]) [_inner addObject:object]; }
- (void)removeObject:(id)object { [_inner removeObject:object]; }
@end

@interface Ranking : NSMutableOrderedSet
@end
@implementation Ranking {
    NSMutableOrderedSet *_inner;
}
- (instancetype)init { return self = [super init], _inner = [NSMutableOrderedSet new], self; }
- (NSUInteger)count { return _inner.count; }
- (id)objectAtIndex:(NSUInteger)index { return _inner[index]; }
- (NSUInteger)indexOfObject:(id)object { return [_inner indexOfObject:object]; }
- (void)insertObject:(id)object atIndex:(NSUInteger)index { [_inner insertObject:object atIndex:index]; }
- (void)removeObjectAtIndex:(NSUInteger)index { [_inner removeObjectAtIndex:index]; }
- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object { _inner[index] = object; }
@end

@interface Countdown : NSEnumerator
@property int left;
@end
@implementation Countdown
- (id)nextObject { return _left ? @(_left--) : nil; }
@end

@interface Incomplete : NSArray
@end
@implementation Incomplete
@end

int main(void) {
    @autoreleasepool {
        NSArray *squares = [Squares new];
        SAY(@"%@ %lu %lu %d", squares.lastObject, [squares indexOfObject:key(49, 7)], listed(squares).count, [squares.copy isEqual:squares]); //> key 361 7 20 1
        NSEnumerator *enumerator = squares.objectEnumerator;
        NSUInteger sum = 0;
        for (int i = 0; i < 20; i++) @autoreleasepool {
            sum += ((Key *)enumerator.nextObject).value;
        }
        SAY(@"%lu", sum); //> 2470

        List *list = [List arrayWithObjects:@3, @1, @2, nil];
        [list addObjectsFromArray:@[ @0, @1 ]], [list sortUsingComparator:ascending], [list removeObject:@1];
        [list insertObjects:@[ @8, @9 ] atIndexes:indexes(@[ @0, @4 ])], [list exchangeObjectAtIndex:0 withObjectAtIndex:1], [list removeLastObject];
        list[4] = @7;
        SAY(@"%@ %@", list.class, joined(list)); //> List 0,8,2,3,7
        CFArraySetValueAtIndex((__bridge CFMutableArrayRef)list, 0, CFSTR("cf"));
        [list replaceObjectsInRange:NSMakeRange(1, 3) withObjectsFromArray:@[ @5 ]];
        SAY(@"%@ %lu", joined(list), [List array].count); //> cf,5,7 0

        Sorted *table = [Sorted dictionaryWithDictionary:@{@3 : @"c", @1 : @"a"}];
        table[@2] = @"b", table[@3] = nil;
        SAY(@"%@ %@ %@ %d", joined(table), joined(table.allValues), joined(table.copy), [@{@2 : @"b", @1 : @"a"} isEqual:table]); //> 1,2 a,b 1,2 1
        [table removeAllObjects];
        SAY(@"%lu", table.count); //> 0

        Members *members = [Members setWithArray:@[ @1, @2, @1, @3 ]];
        [members intersectSet:[NSSet setWithArray:@[ @3, @2 ]]];
        SAY(@"%@ %@ %d", joined(members), members.anyObject, [[NSSet setWithSet:members] isEqual:members]); //> 2,3 2 1

        Ranking *ranking = [Ranking orderedSetWithArray:upTo(12)];
        [ranking sortUsingComparator:descending], [ranking removeObjectsInRange:NSMakeRange(0, 8)], [ranking exchangeObjectAtIndex:3 withObjectAtIndex:0];
        SAY(@"%@ %d", joined(ranking), [ranking.copy isEqual:ranking]); //> 0,2,1,3 1

        Countdown *countdown = [Countdown new];
        countdown.left = 3;
        SAY(@"%@", joined(countdown)); //> 3,2,1
        for (NSArray *array in @[ @[], upTo(2), [upTo(2) copy] ])
            CHECK([[array.class arrayWithObject:@5] isEqual:@[ @5 ]]);
        for (NSDictionary *dictionary in @[ @{}, @{@1 : list}, [NSMutableDictionary new] ])
            CHECK([[dictionary.class dictionaryWithObject:@5 forKey:@6] isEqual:@{@6 : @5}]);
        RAISES_NAME([Incomplete new].firstObject); //> NSInvalidArgumentException
        RAISES_NAME([Incomplete arrayWithObject:@1]); //> NSInvalidArgumentException
    }
}

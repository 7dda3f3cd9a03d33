// Bad indexes, nil and changes during enumeration raise, and nothing leaks.
//# variants: chained
//# flags: -fobjc-arc -fobjc-arc-exceptions
#import "support.h"

static void mutate(id collection, void (^change)(void)) {
    for (__unused id object in collection) change();
}

int main(void) {
    @autoreleasepool {
        id none = nil;
        NSArray *fixed = @[ @1, @2 ];
        NSMutableArray *array = upTo(3);
        RAISES([fixed objectAtIndex:2]); //> NSRangeException: *** -[__NSArrayI objectAtIndex:]: index 2 beyond bounds [0 .. 1]
        RAISES(array[3]); //> NSRangeException: *** -[__NSArrayM objectAtIndexedSubscript:]: index 3 beyond bounds [0 .. 2]
        RAISES([NSMutableArray.array objectAtIndex:0]); //> NSRangeException: *** -[__NSArrayM objectAtIndex:]: index 0 beyond bounds for empty array
        RAISES([fixed subarrayWithRange:NSMakeRange(1, -1)]); //> NSRangeException: *** -[NSArray subarrayWithRange:]: range {1, 18446744073709551615} extends beyond bounds [0 .. 1]
        RAISES([fixed objectsAtIndexes:indexes(@[ @5 ])]); //> NSRangeException: *** -[NSArray objectsAtIndexes:]: index 5 in index set beyond bounds [0 .. 1]
        RAISES([array insertObject:key(1, 1) atIndex:4]); //> NSRangeException: *** -[__NSArrayM insertObject:atIndex:]: index 4 beyond bounds [0 .. 2]
        RAISES([array removeObjectAtIndex:3]); //> NSRangeException: *** -[__NSArrayM removeObjectsInRange:]: range {3, 1} extends beyond bounds [0 .. 2]
        RAISES([array addObject:none]); //> NSInvalidArgumentException: *** -[__NSArrayM insertObject:atIndex:]: object cannot be nil
        RAISES(@[ key(1, 1), none ]); //> NSInvalidArgumentException: *** -[__NSPlaceholderArray initWithObjects:count:]: attempt to insert nil object from objects[1]
        RAISES([array addObjectsFromArray:(id)@"text"]); //> NSInvalidArgumentException: *** -[NSMutableArray addObjectsFromArray:]: array argument is not an NSArray
        RAISES_NAME([array insertObjects:fixed atIndexes:indexes(@[ @0 ])]); //> NSInvalidArgumentException
        RAISES_NAME([array insertObjects:fixed atIndexes:indexes(@[ @0, @5 ])]); //> NSRangeException
        RAISES([(id)fixed addObject:@1]); //> NSInvalidArgumentException: -[__NSArrayI addObject:]: unrecognized selector sent to instance {{0x[0-9a-f]+}}
        RAISES([NSMutableArray.array removeLastObject]); //> nothing raised

        NSMutableDictionary *table = @{@"a" : @1, @"b" : @2}.mutableCopy;
        RAISES(@{key(1, 1) : key(2, 2), @"b" : none}); //> NSInvalidArgumentException: *** -[__NSPlaceholderDictionary initWithObjects:forKeys:count:]: attempt to insert nil object from objects[1]
        RAISES([table setObject:none forKey:@"k"]); //> NSInvalidArgumentException: *** -[__NSDictionaryM setObject:forKey:]: object cannot be nil (key: k)
        RAISES(table[none] = @1); //> NSInvalidArgumentException: *** -[__NSDictionaryM setObject:forKeyedSubscript:]: key cannot be nil
        RAISES([table removeObjectForKey:none]); //> NSInvalidArgumentException: *** -[__NSDictionaryM removeObjectForKey:]: key cannot be nil
        RAISES_NAME(table[(id)[NSObject new]] = key(1, 1)); //> NSInvalidArgumentException
        RAISES([NSDictionary dictionaryWithObjects:fixed forKeys:array]); //> NSInvalidArgumentException: *** -[NSDictionary initWithObjects:forKeys:]: count of objects (2) differs from count of keys (3)
        RAISES_NAME([NSDictionary dictionaryWithObjectsAndKeys:@1, nil]); //> NSInvalidArgumentException
        RAISES([NSMutableSet.set addObject:none]); //> NSInvalidArgumentException: *** -[__NSSetM addObject:]: object cannot be nil
        RAISES([NSOrderedSet.orderedSet objectAtIndex:0]); //> NSRangeException: *** -[__NSOrderedSetI objectAtIndex:]: index 0 beyond bounds for empty ordered set
        RAISES([indexes(@[]) addIndex:NSNotFound]); //> NSRangeException: *** -[NSMutableIndexSet addIndexesInRange:]: Range {9223372036854775807, 1} exceeds maximum index value of NSNotFound - 1
        RAISES_NAME([indexes(@[ @1 ]) shiftIndexesStartingAtIndex:0 by:NSIntegerMax]); //> NSRangeException
        RAISES([NSPointerArray.weakObjectsPointerArray pointerAtIndex:0]); //> NSRangeException: *** -[NSConcretePointerArray pointerAtIndex:]: attempt to access pointer at index 0 beyond bounds 0
        RAISES_NAME(NSPointerArray.weakObjectsPointerArray.count = -1); //> NSMallocException
        RAISES([NSMutableDictionary dictionaryWithCapacity:-1]); //> nothing raised

        RAISES(mutate(array, ^{ [array addObject:@1]; })); //> NSGenericException: *** Collection <__NSArrayM: {{0x[0-9a-f]+}}> was mutated while being enumerated.
        RAISES_NAME(mutate(array.objectEnumerator, ^{ [array removeAllObjects]; })); //> NSGenericException
        RAISES_NAME(mutate(table, ^{ [table removeAllObjects]; })); //> NSGenericException
        NSMutableSet *set = [NSMutableSet setWithArray:upTo(17)];
        __block int seen = 0;
        RAISES_NAME(mutate(set, ^{ if (++seen == 16) [set removeAllObjects]; })); //> NSGenericException
        NSMutableOrderedSet *ordered = [NSMutableOrderedSet orderedSetWithArray:fixed];
        RAISES_NAME(mutate(ordered.array, ^{ [ordered removeObjectAtIndex:0]; })); //> NSGenericException
        NSHashTable *pointers = [NSHashTable new];
        [pointers addObject:@1], [pointers addObject:@2];
        RAISES_NAME(mutate(pointers, ^{ [pointers removeObject:@1]; })); //> NSGenericException

        // A comparison that empties the set which is making it.
        for (int i = 0; i < 50; i++) [set addObject:key(i, 7)];
        Key *meddler = key(20, 7);
        meddler.onCompare = ^{ [set removeAllObjects]; };
        [set removeObject:meddler];
        SAY(@"%lu", set.count); //> 0
    }
    SAY(@"%ld", liveKeys); //> 0
}

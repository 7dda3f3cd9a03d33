// Arrays, their sorting and searching, and their differences.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import "support.h"

static NSInteger byRemainder(id first, id second, void *divisor) { return [first longValue] % (long)divisor - [second longValue] % (long)divisor; }

static void reading(void) {
    NSArray *array = [NSArray arrayWithObjects:@1, @2, @3, @2, nil];
    SAY(@"%@ %@ %@ %@ %@", array.class, array.firstObject, array.lastObject, array[2], @[].firstObject); //> __NSArrayI 1 2 3 (null)
    SAY(@"%d %d %d", array.copy == array, NSArray.array == NSArray.new, [NSArray new] == [NSMutableArray.array copy]); //> 1 1 1
    SAY(@"%lu %lu %d", [array indexOfObject:@2], [array indexOfObject:@2 inRange:NSMakeRange(2, 2)], [array indexOfObject:@9] == NSNotFound); //> 1 3 1
    Key *one = key(1, 1);
    NSArray *keys = [[NSArray alloc] initWithObjects:key(1, 1), one, nil], *copies = [[NSArray alloc] initWithArray:keys copyItems:YES];
    SAY(@"%lu %lu %lu", [keys indexOfObject:one], [keys indexOfObjectIdenticalTo:one], [keys indexOfObjectIdenticalTo:one inRange:NSMakeRange(1, 1)]); //> 0 1 1
    SAY(@"%d %d %d %lu", [copies isEqual:keys], copies[1] == one, [array isEqual:[NSSet set]], array.hash); //> 1 0 0 4
    SAY(@"%@ %@", joined([[array arrayByAddingObject:@5] arrayByAddingObjectsFromArray:[NSArray arrayWithObject:@6]]), joined([array subarrayWithRange:NSMakeRange(1, 2)])); //> 1,2,3,2,5,6 2,3
    SAY(@"%@ %@", [array firstObjectCommonWithArray:@[ @3, @2 ]], joined([array objectsAtIndexes:indexes(@[ @0, @2 ])])); //> 2 1,3
    __unsafe_unretained id buffer[4];
    [array getObjects:buffer];
    [array getObjects:buffer range:NSMakeRange(2, 1)];
    SAY(@"%@ %@", buffer[0], buffer[3]); //> 3 2
    NSArray *lists = @[ upTo(1), upTo(2) ];
    [lists makeObjectsPerformSelector:@selector(removeLastObject)];
    [lists makeObjectsPerformSelector:@selector(addObject:) withObject:@7];
    SAY(@"%@ %@", joined(lists[0]), joined(lists[1])); //> 7 0,7
}

static void enumerating(void) {
    NSMutableArray *array = upTo(6), *seen = [NSMutableArray array];
    NSEnumerator *enumerator = array.objectEnumerator;
    for (NSNumber *number in enumerator)
        if (number.intValue == 1) break;
    SAY(@"%@ %@", enumerator.nextObject, joined(array.reverseObjectEnumerator)); //> 2 5,4,3,2,1,0
    SAY(@"%@", joined(enumerator.allObjects)); //> 3,4,5
    [array enumerateObjectsWithOptions:NSEnumerationReverse usingBlock:^(id object, NSUInteger index, BOOL *stop) { [seen addObject:object], *stop = index == 4; }];
    [array enumerateObjectsAtIndexes:indexes(@[ @1, @3 ]) options:0 usingBlock:^(id object, NSUInteger index, BOOL *stop) { [seen addObject:@(index)]; }];
    SAY(@"%@", joined(seen)); //> 5,4,1,3
    BOOL (^isEven)(id, NSUInteger, BOOL *) = ^BOOL(id object, NSUInteger index, BOOL *stop) { return [object intValue] % 2 == 0; };
    NSIndexSet *some = indexes(@[ @1, @2, @3 ]);
    SAY(@"%lu %lu %lu", [array indexOfObjectPassingTest:isEven], [array indexOfObjectWithOptions:NSEnumerationReverse passingTest:isEven],
        [array indexOfObjectAtIndexes:some options:0 passingTest:isEven]); //> 0 4 2
    SAY(@"%@ %@ %lu", spelled([array indexesOfObjectsPassingTest:isEven]), spelled([array indexesOfObjectsAtIndexes:some options:0 passingTest:isEven]),
        [upTo(1000) indexesOfObjectsWithOptions:NSEnumerationConcurrent passingTest:isEven].count); //> 0,2,4 2 500
    for (NSNumber *number in array.reverseObjectEnumerator)
        if (number.intValue > 3) [array removeObject:number];
    [array enumerateObjectsUsingBlock:^(id object, NSUInteger index, BOOL *stop) { [array removeLastObject]; }];
    SAY(@"%@", joined(array)); //> 0,1
}

static void changing(void) {
    NSMutableArray *array = upTo(5);
    [array insertObjects:@[ @"a", @"b", @"c" ] atIndexes:indexes(@[ @1, @3, @7 ])];
    SAY(@"%@", joined(array)); //> 0,a,1,b,2,3,4,c
    [array replaceObjectsAtIndexes:indexes(@[ @0, @2 ]) withObjects:@[ @"a", @"y" ]];
    [array removeObject:@"a" inRange:NSMakeRange(1, 3)];
    [array exchangeObjectAtIndex:0 withObjectAtIndex:6];
    array[7] = @"end", array[1] = @"z";
    SAY(@"%@", joined(array)); //> c,z,b,2,3,4,a,end
    [array removeObjectsInArray:@[ @"z", @3 ]];
    [array removeObjectsFromIndices:(NSUInteger[]){5, 0, 5} numIndices:3];
    [array replaceObjectsInRange:NSMakeRange(1, 2) withObjectsFromArray:upTo(9) range:NSMakeRange(6, 3)];
    [array addObjectsFromArray:array];
    SAY(@"%@", joined(array)); //> b,6,7,8,a,b,6,7,8,a
    [array removeObjectIdenticalTo:array[0] inRange:NSMakeRange(0, 2)];
    [array removeObjectIdenticalTo:array.lastObject];
    [array removeObjectsInArray:upTo(30)];
    [array setArray:array];
    SAY(@"%@", joined(array)); //> b
}

static void sorting(void) {
    NSMutableArray *array = @[ @5, @3, @4, @0, @1 ].mutableCopy;
    SAY(@"%@ %@", sorted(array), joined([array sortedArrayWithOptions:NSSortStable usingComparator:descending])); //> 0,1,3,4,5 5,4,3,1,0
    SAY(@"%@", joined([array sortedArrayUsingFunction:byRemainder context:(void *)2 hint:array.sortedArrayHint])); //> 4,0,5,3,1
    [array sortUsingFunction:byRemainder context:(void *)3];
    SAY(@"%@", joined(array)); //> 3,0,4,1,5
    RAISES_NAME([array sortUsingComparator:^(id first, id second) { return [first compare:second[0]]; }]); //> NSInvalidArgumentException
    SAY(@"%@", joined(array)); //> 3,0,4,1,5
    NSMutableArray *many = upTo(500);
    [many sortWithOptions:NSSortConcurrent usingComparator:^(id first, id second) { return (NSComparisonResult)below(3) - 1; }];
    [many sortUsingSelector:@selector(compare:)];
    CHECK([many isEqual:upTo(500)]);

    NSArray *ordered = @[ @1, @3, @3, @3, @7 ];
    NSUInteger (^search)(id, NSUInteger) = ^(id object, NSUInteger options) {
        return [ordered indexOfObject:object inSortedRange:NSMakeRange(0, 5) options:options usingComparator:ascending];
    };
    NSUInteger first = NSBinarySearchingFirstEqual, last = NSBinarySearchingLastEqual, gap = NSBinarySearchingInsertionIndex;
    SAY(@"%lu %lu %lu %lu %lu %d", search(@3, first), search(@3, last), search(@3, first | gap), search(@3, last | gap), search(@9, gap), search(@4, 0) == NSNotFound); //> 1 3 1 4 5 1
    RAISES_NAME(search(@3, first | last)); //> NSInvalidArgumentException
}

static void descriptors(void) {
    NSArray *people = @[ @{@"name" : @"b", @"age" : @30}, @{@"name" : @"C", @"age" : @20}, @{@"name" : @"a", @"age" : @30}, @{@"name" : @"d"} ];
    NSSortDescriptor *age = [NSSortDescriptor sortDescriptorWithKey:@"age" ascending:NO];
    NSSortDescriptor *name = [NSSortDescriptor sortDescriptorWithKey:@"name" ascending:YES selector:@selector(caseInsensitiveCompare:)];
    NSSortDescriptor *block = [NSSortDescriptor sortDescriptorWithKey:nil ascending:YES comparator:descending];
    SAY(@"%@", joined([[people sortedArrayUsingDescriptors:@[ age, name ]] valueForKey:@"name"])); //> a,b,C,d
    SAY(@"%@", joined([[[NSSet setWithArray:people] sortedArrayUsingDescriptors:@[ name.reversedSortDescriptor ]] valueForKey:@"name"])); //> d,C,b,a
    SAY(@"%@ %ld %d %d", age, [age compareObject:people[0] toObject:people[1]], block.comparator == descending, block.selector == NULL); //> (age, descending, NO, compare:) -1 1 1
    SAY(@"%d %d", [[age.reversedSortDescriptor reversedSortDescriptor] isEqual:age], [age isEqual:name]); //> 1 0
    NSMutableArray *array = upTo(3);
    NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSetWithArray:array];
    [array sortUsingDescriptors:@[ block ]], [set sortUsingDescriptors:@[ block ]];
    SAY(@"%@ %@ %@", joined(array), joined(set), joined([set sortedArrayUsingDescriptors:@[ block.reversedSortDescriptor ]])); //> 2,1,0 2,1,0 0,1,2
}

static NSString *changes(NSOrderedCollectionDifference *difference) {
    NSMutableArray *words = [NSMutableArray array];
    for (NSOrderedCollectionChange *change in difference)
        [words addObject:[NSString stringWithFormat:@"%c%@@%lu%@", "+-"[change.changeType], change.object ?: @"", change.index,
                                                    change.associatedIndex == NSNotFound ? @"" : [NSString stringWithFormat:@"~%lu", change.associatedIndex]]];
    return joined(words);
}

static void differences(void) {
    NSArray *old = @[ @"a", @"b", @"c", @"d" ], *new = @[ @"b", @"x", @"d", @"a" ];
    NSOrderedCollectionDifference *difference = [new differenceFromArray:old];
    SAY(@"%@ %lu %lu", changes(difference), difference.insertions.count, [difference.removals[0] index]); //> -c@2,-a@0,+x@1,+a@3 2 0
    SAY(@"%@", changes([new differenceFromArray:old withOptions:NSOrderedCollectionDifferenceCalculationInferMoves | NSOrderedCollectionDifferenceCalculationOmitRemovedObjects])); //> -@2,-@0~3,+x@1,+a@3~0
    SAY(@"%@ %@", joined([new arrayByApplyingDifference:difference.inverseDifference]), [@[] arrayByApplyingDifference:difference]); //> a,b,c,d (null)
    SAY(@"%d", [new differenceFromArray:old withOptions:0 usingEquivalenceTest:^BOOL(id first, id second) { return YES; }].hasChanges); //> 0
    SAY(@"%@", changes([difference differenceByTransformingChangesWithBlock:^(NSOrderedCollectionChange *change) {
        return [NSOrderedCollectionChange changeWithObject:[change.object uppercaseString] type:change.changeType index:change.index];
    }])); //> -C@2,-A@0,+X@1,+A@3
    CHECK([difference isEqual:[[NSOrderedCollectionDifference alloc] initWithInsertIndexes:indexes(@[ @1, @3 ]) insertedObjects:@[ @"x", @"a" ]
                                                                             removeIndexes:indexes(@[ @0, @2 ]) removedObjects:@[ @"a", @"c" ]]]);
    id lonely = [NSOrderedCollectionChange changeWithObject:@1 type:NSCollectionChangeInsert index:0 associatedIndex:2];
    RAISES_NAME([[NSOrderedCollectionDifference alloc] initWithChanges:@[ lonely ]]); //> NSInvalidArgumentException
    NSMutableOrderedSet *set = [NSMutableOrderedSet orderedSetWithArray:old];
    CHECK([[[NSOrderedSet orderedSetWithArray:new] differenceFromOrderedSet:set] isEqual:difference]);
    SAY(@"%@", joined([set orderedSetByApplyingDifference:difference])); //> b,x,d,a
    [set applyDifference:difference];
    SAY(@"%@", joined(set)); //> b,x,d,a
}

int main(void) {
    @autoreleasepool {
        reading(), enumerating(), changing(), sorting(), descriptors(), differences();
    }
    CHECK(liveKeys == 0);
}

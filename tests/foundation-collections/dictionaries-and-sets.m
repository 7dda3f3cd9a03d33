// Dictionaries, sets of each kind, index sets and index paths.
//# variants: chained
//# flags: -fobjc-arc
#import "support.h"

static void dictionaries(void) {
    NSDictionary *table = [NSDictionary dictionaryWithObjectsAndKeys:@2, @"b", @1, @"a", @2, @"c", nil];
    SAY(@"%@ %@ %@ %@ %@", table[@"a"], table[@"z"], sorted(table.allKeys), sorted(table.objectEnumerator), sorted([table allKeysForObject:@2])); //> 1 (null) a,b,c 1,2,2 b,c
    SAY(@"%@ %@", joined([table objectsForKeys:@[ @"c", @"z" ] notFoundMarker:@"-"]), [table keysSortedByValueUsingSelector:@selector(compare:)][0]); //> 2,- a
    SAY(@"%@ %@", [table keysSortedByValueUsingComparator:descending][2], [table keysSortedByValueWithOptions:0 usingComparator:ascending][0]); //> a a
    SAY(@"%@", sorted([table keysOfEntriesPassingTest:^BOOL(id key, id object, BOOL *stop) { return [object isEqual:@2]; }])); //> b,c
    CHECK([table isEqual:[NSDictionary dictionaryWithObjects:@[ @1, @2, @2.0 ] forKeys:@[ @"a", @"b", @"c" ]]] && ![table isEqual:@{}]);
    CHECK(table.copy == table && NSDictionary.dictionary == NSDictionary.new && [[NSDictionary dictionaryWithDictionary:table] isEqual:table]);
    __unsafe_unretained id keys[3], objects[3];
    [table getObjects:objects andKeys:keys];
    CHECK(table[keys[2]] == objects[2] && [table.allValues isEqual:[NSArray arrayWithObjects:objects count:3]]);
    NSDictionary *deep = [NSDictionary dictionaryWithObject:key(1, 1) forKey:@"k"];
    CHECK([[NSDictionary alloc] initWithDictionary:deep copyItems:YES][@"k"] != deep[@"k"]);

    NSMutableDictionary *changing = [NSMutableDictionary dictionaryWithSharedKeySet:[NSDictionary sharedKeySetForKeys:table.allKeys]];
    NSMutableString *name = @"name".mutableCopy;
    changing[name] = @0;
    [name appendString:@"!"];
    [changing addEntriesFromDictionary:table];
    changing[@"a"] = nil;
    [changing removeObjectsForKeys:@[ @"b", @"z" ]];
    SAY(@"%@", sorted(changing.keyEnumerator)); //> c,name
    [changing setDictionary:table];
    CHECK([joined(changing.copy) isEqual:joined(changing)] && [changing isEqual:table]);
    [changing enumerateKeysAndObjectsUsingBlock:^(id key, id object, BOOL *stop) { [changing removeObjectForKey:key], *stop = changing.count == 1; }];
    SAY(@"%lu", changing.count); //> 1
}

static void sets(void) {
    NSSet *set = [NSSet setWithObjects:@1, @2, @2, @3, nil], *other = [NSSet setWithArray:@[ @3, @4 ]];
    SAY(@"%lu %@ %@ %d %@", set.count, [set member:@2.0], [NSSet setWithObject:@9].anyObject, [set containsObject:@4], NSSet.set.anyObject); //> 3 2 9 0 (null)
    SAY(@"%d %d %d %d", [set intersectsSet:other], [set isSubsetOfSet:other], [NSSet.set isSubsetOfSet:other], [set isEqual:[NSSet setWithSet:set]]); //> 1 0 1 1
    SAY(@"%@", sorted([[[set setByAddingObject:@7] setByAddingObjectsFromSet:other] setByAddingObjectsFromArray:@[ @0 ]].allObjects)); //> 0,1,2,3,4,7
    SAY(@"%@", sorted([set objectsPassingTest:^BOOL(id object, BOOL *stop) { return [object intValue] != 2; }])); //> 1,3
    NSMutableSet *changing = set.mutableCopy;
    [changing unionSet:other], [changing minusSet:[NSSet setWithObject:@1]], [changing addObjectsFromArray:@[ @8 ]];
    SAY(@"%@", sorted(changing.objectEnumerator)); //> 2,3,4,8
    [changing intersectSet:set];
    SAY(@"%@", sorted(changing)); //> 2,3
    [changing setSet:other];
    [changing enumerateObjectsUsingBlock:^(id object, BOOL *stop) { [changing removeObject:object]; }];
    NSMutableArray *list = upTo(2);
    [[NSSet setWithObject:list] makeObjectsPerformSelector:@selector(removeLastObject)];
    SAY(@"%lu %lu", changing.count, list.count); //> 0 1

    NSCountedSet *counted = [NSCountedSet setWithArray:@[ @"a", @"b", @"a", @"a" ]];
    [counted removeObject:@"a"], [counted removeObject:@"b"], [counted removeObject:@"z"];
    SAY(@"%lu %lu %lu %@", counted.count, [counted countForObject:@"a"], [counted countForObject:@"b"], counted); //> 1 2 0 <NSCountedSet: {{0x[0-9a-f]+}}> (a [2])
    NSCountedSet *copy = counted.copy;
    SAY(@"%d %d", [copy isEqual:counted], [[[NSCountedSet alloc] initWithSet:counted] isEqual:counted]); //> 1 1
    [copy unionSet:counted], [copy minusSet:[NSSet setWithObject:@"a"]];
    SAY(@"%lu %d", [copy countForObject:@"a"], [copy isEqual:counted]); //> 3 0
    [copy setSet:counted];
    CHECK([copy isEqual:counted]);
}

static void orderedSets(void) {
    NSOrderedSet *set = [NSOrderedSet orderedSetWithObjects:@3, @1, @3, @2, nil], *one = [NSOrderedSet orderedSetWithObject:@1];
    SAY(@"%@ %@ %lu %@ %@", joined(set), joined(set.reversedOrderedSet), [set indexOfObject:@2], set[1], set.lastObject); //> 3,1,2 2,1,3 2 1 2
    SAY(@"%d %d %d %d", [set isEqual:set.reversedOrderedSet], [set isEqual:[NSOrderedSet orderedSetWithOrderedSet:set]], [one isSubsetOfOrderedSet:set], [set intersectsOrderedSet:one]); //> 0 1 1 1
    SAY(@"%@ %@ %@", joined([NSOrderedSet orderedSetWithArray:upTo(5) range:NSMakeRange(1, 2) copyItems:YES]),
        joined([NSOrderedSet orderedSetWithOrderedSet:set range:NSMakeRange(2, 1) copyItems:NO]), joined([NSOrderedSet orderedSetWithSet:one.set copyItems:YES])); //> 1,2 2 1
    NSMutableOrderedSet *changing = [NSMutableOrderedSet orderedSetWithArray:upTo(6)];
    NSArray *array = changing.array;
    NSSet *members = changing.set;
    [changing moveObjectsAtIndexes:indexes(@[ @0, @2 ]) toIndex:3];
    [changing insertObject:@5 atIndex:0];
    SAY(@"%@", joined(array)); //> 1,3,4,0,2,5
    changing[6] = @9, changing[0] = @8, changing[1] = @5;
    [changing exchangeObjectAtIndex:0 withObjectAtIndex:2];
    [changing replaceObjectsInRange:NSMakeRange(3, 2) withObjects:(id[]){@2, @7, @4} count:3];
    SAY(@"%@ %d %d", joined(array), [members containsObject:@7], [members containsObject:@0]); //> 4,3,8,2,7,5,9 1 0
    [changing sortRange:NSMakeRange(0, 4) options:0 usingComparator:ascending];
    [changing replaceObjectsAtIndexes:indexes(@[ @0, @1 ]) withObjects:@[ @3, @2 ]];
    [changing removeObjectsInArray:@[ @9, @4 ]];
    SAY(@"%@", joined(changing)); //> 3,2,8,7,5
    [changing unionOrderedSet:set], [changing minusSet:[NSSet setWithObject:@8]], [changing unionSet:[NSSet setWithObject:@6]];
    SAY(@"%@", joined(changing)); //> 3,2,7,5,1,6
    [changing intersectOrderedSet:set], [changing minusOrderedSet:one], [changing sortUsingComparator:ascending];
    SAY(@"%@", joined(changing)); //> 2,3
}

static void indexSets(void) {
    NSMutableIndexSet *set = indexes(@[ @1, @3, @2, @7, @9 ]);
    SAY(@"%@", set); //> <NSMutableIndexSet: {{0x[0-9a-f]+}}>[number of indexes: 5 (in 3 ranges), indexes: (1-3 7 9)]
    SAY(@"%@ %d", NSIndexSet.indexSet, NSIndexSet.indexSet.lastIndex == NSNotFound); //> <NSIndexSet: {{0x[0-9a-f]+}}>(no indexes) 1
    SAY(@"%lu %lu %lu %lu", [set indexGreaterThanIndex:3], [set indexGreaterThanOrEqualToIndex:3], [set indexLessThanIndex:7], [set indexLessThanOrEqualToIndex:8]); //> 7 3 3 7
    SAY(@"%d %d %d %d %d", [set containsIndexesInRange:NSMakeRange(1, 3)], [set containsIndexesInRange:NSMakeRange(1, 4)], [set containsIndexesInRange:NSMakeRange(1, 0)],
        [set containsIndexes:[NSIndexSet indexSetWithIndex:9]], [set intersectsIndexesInRange:NSMakeRange(4, 3)]); //> 1 0 0 1 0
    NSUInteger buffer[3];
    NSRange range = NSMakeRange(2, 10);
    NSUInteger count = [set getIndexes:buffer maxCount:3 inIndexRange:&range];
    SAY(@"%lu %lu %@ %lu", count, buffer[2], NSStringFromRange(range), [set countOfIndexesInRange:NSMakeRange(2, 6)]); //> 3 7 {8, 4} 3
    [set enumerateRangesInRange:NSMakeRange(2, 7) options:NSEnumerationReverse usingBlock:^(NSRange range, BOOL *stop) { SAY(@"%@", NSStringFromRange(range)); }];
    //> {7, 1}
    //> {2, 2}
    BOOL (^isOdd)(NSUInteger, BOOL *) = ^BOOL(NSUInteger index, BOOL *stop) { return index % 2; };
    SAY(@"%lu %lu %@", [set indexPassingTest:isOdd], [set indexWithOptions:NSEnumerationReverse passingTest:isOdd], spelled([set indexesPassingTest:isOdd])); //> 1 9 1,3,7,9
    NSIndexSet *before = set.copy;
    [set shiftIndexesStartingAtIndex:7 by:-4];
    [set removeIndexes:indexes(@[ @2 ])], [set addIndexes:[NSIndexSet indexSetWithIndexesInRange:NSMakeRange(20, 2)]];
    SAY(@"%@ %d %d", spelled(set), [set isEqual:before], [before isEqual:before.mutableCopy]); //> 1,3,5,20,21 0 1
    SAY(@"%lu", [[NSIndexSet indexSetWithIndexesInRange:NSMakeRange(0, NSNotFound)] indexPassingTest:isOdd]); //> 1

    NSIndexPath *path = [[NSIndexPath indexPathWithIndex:4] indexPathByAddingIndex:2];
    SAY(@"%@ %d", path, [path indexAtPosition:2] == NSNotFound); //> <NSIndexPath: {{0x[0-9a-f]+}}> {length = 2, path = 4 - 2} 1
    [path getIndexes:buffer];
    NSIndexPath *same = [NSIndexPath indexPathWithIndexes:buffer length:2];
    SAY(@"%d %d %ld %lu", [path isEqual:same], path.hash == same.hash, [path compare:path.indexPathByRemovingLastIndex], [NSIndexPath new].indexPathByRemovingLastIndex.length); //> 1 1 1 0
}

int main(void) {
    @autoreleasepool {
        dictionaries(), sets(), orderedSets(), indexSets();
    }
}

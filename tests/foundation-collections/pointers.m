// Map tables, hash tables and pointer arrays, with each kind of memory and personality.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import "support.h"

static void weakEntries(void) {
    NSMapTable *weakKeys = NSMapTable.weakToStrongObjectsMapTable, *weakValues = NSMapTable.strongToWeakObjectsMapTable;
    NSHashTable *table = NSHashTable.weakObjectsHashTable;
    NSPointerArray *array = NSPointerArray.weakObjectsPointerArray;
    NS_VALID_UNTIL_END_OF_SCOPE Key *kept = key(1, 1);
    @autoreleasepool {
        for (Key *each in @[ key(2, 2), kept ])
            [weakKeys setObject:@"v" forKey:each], [weakValues setObject:each forKey:@(each.value)], [table addObject:each], [array addPointer:(__bridge void *)each];
        SAY(@"%lu %@ %d", weakKeys.count, [weakValues objectForKey:@2], [table containsObject:key(2, 2)]); //> 2 key 2 1
    }
    SAY(@"%@ %@ %@ %@", joined(weakKeys.keyEnumerator), joined(weakValues.objectEnumerator), joined(table), [weakValues objectForKey:@2]); //> key 1 key 1 key 1 (null)
    SAY(@"%lu %d %@", array.count, [array pointerAtIndex:0] == NULL, joined(array.allObjects)); //> 2 1 key 1
    [array compact];
    SAY(@"%lu %d %d", array.count, [array isEqual:array.copy], [weakKeys isEqual:weakKeys.copy]); //> 1 1 1
    // The values of keys that have gone do not pile up.
    for (int i = 0; i < 1000; i++) @autoreleasepool {
        [weakKeys setObject:key(i, i) forKey:[NSObject new]];
    }
    CHECK(liveKeys < 20);
}

static NSUInteger sizeOfPair(const void *item) { return 2 * sizeof(int); }
static NSUInteger lastDigit(const void *item, NSUInteger (*size)(const void *)) { return (long)item % 10; }
static BOOL sameLastDigit(const void *first, const void *second, NSUInteger (*size)(const void *)) { return (long)first % 10 == (long)second % 10; }
static int relinquished;
static void relinquish(const void *item, NSUInteger (*size)(const void *)) { relinquished++; }

static void personalities(void) {
    NSHashTable *identical = [NSHashTable hashTableWithOptions:NSHashTableObjectPointerPersonality], *equal = [NSHashTable new];
    Key *one = key(1, 1);
    for (Key *each in @[ one, key(1, 1), one ]) [identical addObject:each], [equal addObject:each];
    SAY(@"%lu %lu %d %lu", identical.count, equal.count, [equal member:key(1, 1)] == one, identical.setRepresentation.count); //> 2 1 1 1
    SAY(@"%d %d %d", [equal isSubsetOfHashTable:identical], [equal intersectsHashTable:identical], [equal isEqualToHashTable:identical]); //> 1 1 0
    NSHashTable *copy = identical.copy;
    [copy minusHashTable:equal];
    SAY(@"%lu %d", copy.count, copy.anyObject == one); //> 1 0
    [identical intersectHashTable:copy], [copy unionHashTable:equal];
    SAY(@"%lu %lu", identical.count, copy.count); //> 1 2

    NSMapTable *copying = [NSMapTable mapTableWithKeyOptions:NSMapTableCopyIn valueOptions:NSMapTableStrongMemory];
    [copying setObject:one forKey:one];
    SAY(@"%d %d", copying.keyEnumerator.nextObject == one, [copying objectForKey:one] == one); //> 0 1

    NSMapTable *words = [NSMapTable mapTableWithKeyOptions:NSPointerFunctionsMallocMemory | NSPointerFunctionsCStringPersonality | NSPointerFunctionsCopyIn
                                              valueOptions:NSPointerFunctionsOpaqueMemory | NSPointerFunctionsIntegerPersonality];
    char text[] = "seven";
    NSMapInsert(words, text, (void *)-7);
    text[0] = 0;
    SAY(@"%ld %@.", (long)NSMapGet(words, "seven"), NSStringFromMapTable(words)); //> -7 seven = -7;
    //> .

    for (NSPointerFunctionsOptions memory = NSPointerFunctionsMallocMemory; memory <= NSPointerFunctionsMachVirtualMemory; memory++) {
        NSPointerFunctions *pairs = [NSPointerFunctions pointerFunctionsWithOptions:memory | NSPointerFunctionsStructPersonality | NSPointerFunctionsCopyIn];
        pairs.sizeFunction = sizeOfPair;
        NSHashTable *table = [[NSHashTable alloc] initWithPointerFunctions:pairs capacity:0];
        NSHashInsert(table, (int[]){1, 2}), NSHashInsert(table, (int[]){1, 2});
        CHECK(table.count == 1 && ((int *)NSHashGet(table, (int[]){1, 2}))[1] == 2 && !NSHashGet(table, (int[]){1, 3}));
        CHECK(table.pointerFunctions.sizeFunction == sizeOfPair);
    }

    NSPointerFunctions *digits = [[NSPointerFunctions alloc] initWithOptions:NSPointerFunctionsOpaqueMemory | NSPointerFunctionsOpaquePersonality];
    digits.hashFunction = lastDigit, digits.isEqualFunction = sameLastDigit, digits.relinquishFunction = relinquish;
    NSMapTable *map = [[NSMapTable alloc] initWithKeyPointerFunctions:digits valuePointerFunctions:digits capacity:0];
    NSMapInsert(map, (void *)13, (void *)1), NSMapInsert(map, (void *)23, (void *)2);
    SAY(@"%ld %d", (long)NSMapGet(map, (void *)3), relinquished); //> 2 1
    NSPointerArray *array = [NSPointerArray pointerArrayWithPointerFunctions:digits];
    array.count = 2;
    [array insertPointer:(void *)5 atIndex:1], [array replacePointerAtIndex:0 withPointer:(void *)6], [array removePointerAtIndex:0];
    SAY(@"%lu %ld %d", array.count, (long)[array pointerAtIndex:0], relinquished); //> 2 5 2
    RAISES_NAME([NSPointerFunctions pointerFunctionsWithOptions:9]); //> NSInvalidArgumentException
}

static void functions(void) {
    NSMapTable *map = NSCreateMapTable(NSIntegerMapKeyCallBacks, NSObjectMapValueCallBacks, 0);
    for (long i = 0; i < 20; i++) NSMapInsertKnownAbsent(map, (void *)i, (__bridge void *)key(i, i));
    void *found, *value;
    SAY(@"%d %@ %@ %lu", NSMapMember(map, (void *)3, &found, &value), (__bridge id)NSMapInsertIfAbsent(map, (void *)4, NULL), NSMapGet(map, NULL), NSAllMapTableValues(map).count); //> 1 key 4 key 0 20
    RAISES_NAME(NSMapInsertKnownAbsent(map, (void *)1, NULL)); //> NSInvalidArgumentException
    RAISES_NAME(NSMapInsert(map, NSNotAnIntegerMapKey, NULL)); //> NSInvalidArgumentException
    NSMapTable *copy = NSCopyMapTableWithZone(map, NULL);
    CHECK(NSCompareMapTables(map, copy));
    long sum = 0;
    NSMapEnumerator pairs = NSEnumerateMapTable(map);
    while (NSNextMapEnumeratorPair(&pairs, &found, NULL)) sum += (long)found, NSMapRemove(map, found);
    NSEndMapTableEnumeration(&pairs);
    SAY(@"%ld %lu %lu", sum, NSCountMapTable(map), NSCountMapTable(copy)); //> 190 0 20
    NSResetMapTable(copy);
    NSFreeMapTable(map);

    NSHashTable *table = NSCreateHashTableWithZone(NSPointerToStructHashCallBacks, 0, NULL);
    int first[] = {1, 10}, second[] = {1, 20};
    NSHashInsertKnownAbsent(table, first);
    CHECK(NSHashInsertIfAbsent(table, second) == first);
    NSHashInsert(table, second);
    NSHashEnumerator items = NSEnumerateHashTable(table);
    CHECK(NSNextHashEnumeratorItem(&items) == second && !NSNextHashEnumeratorItem(&items));
    NSEndHashTableEnumeration(&items);
    CHECK(NSCompareHashTables(table, NSCopyHashTableWithZone(table, NULL)));
    NSHashRemove(table, first);
    CHECK(NSCountHashTable(table) == 0);
    table = NSCreateHashTable(NSObjectHashCallBacks, 0);
    NSHashInsert(table, (__bridge void *)key(5, 5));
    SAY(@"%@%@", NSStringFromHashTable(table), joined(NSAllHashTableObjects(table))); //> key 5
    //> key 5
    NSResetHashTable(table);
    NSFreeHashTable(table);
}

int main(void) {
    @autoreleasepool {
        weakEntries(), personalities(), functions();
    }
    SAY(@"%ld", liveKeys); //> 0
}

// Every collection survives a secure archive, under Apple's keys.
//# variants: chained
//# flags: -fobjc-arc
#import "support.h"

static NSData *archived(id object) { return [NSKeyedArchiver archivedDataWithRootObject:object requiringSecureCoding:YES error:NULL]; }

static id restored(NSData *data, Class class) {
    return [NSKeyedUnarchiver unarchivedObjectOfClasses:[NSSet setWithObjects:class, NSString.class, NSNumber.class, nil] fromData:data error:NULL];
}

static NSMutableDictionary *opened(id object) {
    return [NSPropertyListSerialization propertyListWithData:archived(object) options:NSPropertyListMutableContainers format:NULL error:NULL];
}

static void roundTrip(id object) {
    id back = restored(archived(object), [object classForCoder]);
    CHECK([back isEqual:object]);
    SAY(@"%@ %@", [back classForCoder], sorted(opened(object)[@"$objects"][1]));
}

static void damaged(id object, NSString *key, id value) {
    NSMutableDictionary *archive = opened(object);
    archive[@"$objects"][1][key] = value;
    CHECK(!restored([NSPropertyListSerialization dataWithPropertyList:archive format:NSPropertyListBinaryFormat_v1_0 options:0 error:NULL], [object classForCoder]));
}

int main(void) {
    @autoreleasepool {
        NSCountedSet *counted = [NSCountedSet setWithObjects:@"a", @"a", nil];
        NSIndexSet *scattered = indexes(@[ @1, @2, @300, @(1L << 40) ]);
        roundTrip(@[ @1, @"a" ]); //> NSArray $class,NS.objects
        roundTrip(upTo(0)); //> NSMutableArray $class,NS.objects
        roundTrip(@{@"a" : @1}.mutableCopy); //> NSMutableDictionary $class,NS.keys,NS.objects
        roundTrip([NSSet setWithObject:@1]); //> NSSet $class,NS.objects
        roundTrip([NSMutableOrderedSet orderedSetWithArray:upTo(2)]); //> NSMutableOrderedSet $class,NS.object.0,NS.object.1
        roundTrip(counted); //> NSCountedSet $class,NS.count,NS.count0,NS.object0
        roundTrip([NSIndexSet indexSetWithIndex:4]); //> NSIndexSet $class,NSLength,NSLocation,NSRangeCount
        roundTrip(scattered); //> NSMutableIndexSet $class,NSRangeCount,NSRangeData
        SAY(@"%@", sorted(opened(scattered)[@"$objects"][2])); //> $class,NS.data
        roundTrip([NSIndexPath indexPathWithIndex:4]); //> NSIndexPath $class,NSIndexPathLength,NSIndexPathValue
        roundTrip([NSIndexPath indexPathWithIndexes:(NSUInteger[]){0, -1} length:2]); //> NSIndexPath $class,NSIndexPathData,NSIndexPathLength
        NSSortDescriptor *descriptor = [NSSortDescriptor sortDescriptorWithKey:@"length" ascending:YES];
        roundTrip(descriptor); //> NSSortDescriptor $class,NSAscending,NSKey,NSSelector
        NSMapTable *map = [NSMapTable new];
        NSHashTable *table = [NSHashTable new];
        NSPointerArray *pointers = NSPointerArray.strongObjectsPointerArray;
        [map setObject:@1 forKey:@"a"], [table addObject:@"b"], [pointers addPointer:NULL], [pointers addPointer:@"c"];
        for (id each in @[ map, table, pointers ]) CHECK([restored(archived(each), [each class]) isEqual:each]);

        descriptor = restored(archived(descriptor), NSSortDescriptor.class);
        RAISES_NAME([descriptor compareObject:@"a" toObject:@"bb"]); //> NSInternalInconsistencyException
        [descriptor allowEvaluation];
        SAY(@"%ld", [descriptor compareObject:@"a" toObject:@"bb"]); //> -1

        NSMutableArray *loop = [NSMutableArray array];
        [loop addObjectsFromArray:@[ loop ]];
        loop = restored(archived(loop), NSArray.class);
        CHECK(loop[0] == loop);

        CHECK(!restored(archived([NSOrderedSet orderedSetWithObject:NSDate.date]), NSOrderedSet.class));
        damaged(@{@"a" : @1}, @"NS.keys", @[]);
        damaged(counted, @"NS.count", @(1L << 60));
        damaged(scattered, @"NSRangeCount", @(1L << 60));
        damaged([NSIndexSet indexSetWithIndex:4], @"NSLength", @-1);
    }
}

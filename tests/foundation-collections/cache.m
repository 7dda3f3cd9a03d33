// NSCache's limits, delegate and discardable content; threads; and memory over many rounds.
//# variants: chained
//# flags: -fobjc-arc
#import "support.h"
#include "stress/crowd.h"

@interface Witness : NSObject <NSCacheDelegate>
@property NSMutableArray *evicted;
@end
@implementation Witness
- (void)cache:(NSCache *)cache willEvictObject:(id)object {
    [cache objectForKey:object];
    [_evicted addObject:object];
}
@end

@interface Content : NSObject <NSDiscardableContent>
@property(getter=isContentDiscarded) BOOL discarded;
@end
@implementation Content
- (BOOL)beginContentAccess { return !_discarded; }
- (void)endContentAccess {}
- (void)discardContentIfPossible { _discarded = YES; }
@end

static void limits(void) {
    NSCache *cache = [NSCache new];
    Witness *witness = [Witness new];
    witness.evicted = [NSMutableArray array];
    cache.delegate = witness, cache.countLimit = 2, cache.totalCostLimit = 10;
    SAY(@"[%@] %d %lu %lu", cache.name, cache.evictsObjectsWithDiscardedContent, cache.countLimit, cache.totalCostLimit); //> [] 1 2 10
    [cache setObject:@"a" forKey:key(1, 0)], [cache setObject:@"b" forKey:key(2, 0)];
    [cache objectForKey:key(1, 0)];
    [cache setObject:@"c" forKey:key(3, 0) cost:6];
    SAY(@"%@ %@", joined(witness.evicted), [cache objectForKey:key(1, 0)]); //> b a
    [cache setObject:@"d" forKey:key(1, 0) cost:5];
    SAY(@"%@", joined(witness.evicted)); //> b,a,c
    cache.totalCostLimit = 4;
    [cache setObject:@"e" forKey:@1], [cache removeObjectForKey:@1], [cache setObject:@"f" forKey:@1], [cache removeAllObjects];
    SAY(@"%@", joined(witness.evicted)); //> b,a,c,d,e,f

    Content *content = [Content new];
    [cache setObject:content forKey:@1];
    content.discarded = YES, cache.evictsObjectsWithDiscardedContent = NO;
    CHECK([cache objectForKey:@1] == content);
    cache.evictsObjectsWithDiscardedContent = YES;
    CHECK(![cache objectForKey:@1] && witness.evicted.lastObject == content);
    content.discarded = NO;
    [cache setObject:content forKey:@1 cost:-1];
    CHECK(content.discarded);
    id none = nil;
    RAISES([cache setObject:none forKey:@1]); //> NSInvalidArgumentException: -[NSCache setObject:forKey:cost:]: attempt to insert nil value (key: 1)
    @autoreleasepool {
        NS_VALID_UNTIL_END_OF_SCOPE NSCache *brief = [NSCache new];
        brief.delegate = witness;
        [brief setObject:@"last" forKey:@1];
    }
    SAY(@"%@", witness.evicted.lastObject); //> last
}

static void threads(void) {
    NSCache *cache = [NSCache new];
    cache.countLimit = 20;
    NSMutableArray *array = upTo(50);
    NSMutableDictionary *table = [NSMutableDictionary dictionaryWithObjects:array forKeys:array];
    dispatch_apply(8, dispatch_get_global_queue(0, 0), ^(size_t thread) {
        for (NSUInteger i = 0; i < 1500; i++) @autoreleasepool {
            NSUInteger value = (i * 7 + thread) % 30;
            NSNumber *found = [cache objectForKey:key(value, value % 9)];
            CHECK((!found || found.unsignedIntegerValue == value) && [table[@(value)] isEqual:array[value]]);
            i % 5 ? [cache setObject:@(value) forKey:key(value, value % 9)] : [cache removeObjectForKey:key(value, value % 9)];
        }
    });
    CHECK(liveKeys <= 20);
}

static void flatMemory(void) {
    NSMutableArray *queue = upTo(10);
    NSHashTable *weak = NSHashTable.weakObjectsHashTable;
    NSCache *cache = [NSCache new];
    cache.countLimit = 10;
    long before = 0;
    for (long i = 0; i < scaled(8000); i++) @autoreleasepool {
        if (i == 1000) before = resident_kilobytes();
        Key *each = key(i, i);
        [queue addObject:each], [queue removeObjectAtIndex:0], [weak addObject:each];
        [cache setObject:[@{each : [NSSet setWithObject:queue.copy]}.mutableCopy objectEnumerator] forKey:each];
    }
    CHECK(resident_kilobytes() - before < 256);
}

int main(void) {
    @autoreleasepool { limits(); }
    @autoreleasepool { threads(); }
    @autoreleasepool { flatMemory(); }
    SAY(@"%ld", liveKeys); //> 0
}

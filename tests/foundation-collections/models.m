// Seeded runs of changes, each held against a plain C model.
//# variants: chained
//# flags: -fobjc-arc
#import "support.h"

enum { MOST = 400, ROUNDS = 1500 };
static long model[MOST];
static NSUInteger count;

static void modelInsert(NSUInteger index, long value) {
    memmove(model + index + 1, model + index, (count++ - index) * sizeof *model);
    model[index] = value;
}

static void modelRemove(NSUInteger index) { memmove(model + index, model + index + 1, (--count - index) * sizeof *model); }

// An array or an ordered set. Every value is new, so the two behave alike.
static void sequence(NSMutableArray *list) {
    long next = count = 0;
    for (int round = 0; round < ROUNDS; round++) @autoreleasepool {
        NSUInteger gap = below(count + 1), other = below(count + 1);
        NSMutableIndexSet *chosen = [NSMutableIndexSet indexSet];
        NSMutableArray *added = [NSMutableArray array];
        switch (count < 2 ? 0 : count > 70 ? 4 + below(3) : below(9)) {
        case 0: [list insertObject:@(next) atIndex:gap], modelInsert(gap, next++); break;
        case 1: [list insertObject:@(next) atIndex:0], modelInsert(0, next++); break;
        case 2: [list addObject:@(next)], modelInsert(count, next++); break;
        case 3:
            for (NSUInteger index = gap; index <= count && added.count < 20; index += 1 + below(3))
                [chosen addIndex:index], [added addObject:@(next)], modelInsert(index, next++);
            [list insertObjects:added atIndexes:chosen];
            break;
        case 4: gap %= count, [list removeObjectAtIndex:gap], modelRemove(gap); break;
        case 5:
            for (long index = count - 1; index >= (long)gap; index -= 1 + below(4)) [chosen addIndex:index], modelRemove(index);
            [list removeObjectsAtIndexes:chosen];
            break;
        case 6:
            other = below(MIN(count - gap, 12) + 1);
            [list removeObjectsInRange:NSMakeRange(gap, other)];
            while (other--) modelRemove(gap);
            break;
        case 7: gap %= count, list[gap] = @(next), model[gap] = next++; break;
        default:
            gap %= count, other %= count;
            [list exchangeObjectAtIndex:gap withObjectAtIndex:other];
            long held = model[gap];
            model[gap] = model[other], model[other] = held;
        }
        NSUInteger index = 0;
        for (NSNumber *number in list) CHECK(number.longValue == model[index++]);
        CHECK(index == count && list.count == count);
        if (count) index = below(count), CHECK([list indexOfObject:@(model[index])] == index);
    }
}

static void hashed(NSUInteger hashes) {
    NSMutableDictionary *table = [NSMutableDictionary dictionary];
    NSCountedSet *counted = [NSCountedSet set];
    NSMapTable *map = [NSMapTable new];
    long values[100] = {0}, counts[100] = {0};
    for (long round = 1; round <= ROUNDS; round++) @autoreleasepool {
        NSUInteger chosen = below(100);
        Key *each = key(chosen, chosen % hashes);
        CHECK([table[each] longValue] == values[chosen] && [[map objectForKey:each] longValue] == values[chosen] && [counted countForObject:each] == counts[chosen]);
        if (below(2)) table[each] = @(values[chosen] = round), [map setObject:@(round) forKey:each], [counted addObject:each], counts[chosen]++;
        else table[each] = nil, values[chosen] = 0, [map removeObjectForKey:each], [counted removeObject:each], counts[chosen] -= counts[chosen] > 0;
    }
    CHECK([map.dictionaryRepresentation isEqual:table] && [joined(table.copy) isEqual:joined(table)]);
}

static void indexSets(void) {
    NSMutableIndexSet *set = [NSMutableIndexSet indexSet];
    uint64_t bits = 0;
    for (int round = 0; round < ROUNDS; round++) @autoreleasepool {
        NSRange range = NSMakeRange(below(48), below(7));
        uint64_t mask = ((1ULL << range.length) - 1) << range.location, low = (1ULL << range.location) - 1;
        CHECK([set countOfIndexesInRange:range] == __builtin_popcountll(bits & mask));
        CHECK([set containsIndexesInRange:range] == (mask && (bits & mask) == mask));
        switch (below(5)) {
        case 0: [set removeIndexesInRange:range], bits &= ~mask; break;
        case 1: [set shiftIndexesStartingAtIndex:range.location by:-range.length], bits = (bits & low >> range.length) | (bits & ~low) >> range.length; break;
        case 2:
            if (!(bits >> 56)) [set shiftIndexesStartingAtIndex:range.location by:range.length], bits = (bits & low) | (bits & ~low) << range.length;
            break;
        default: [set addIndexesInRange:range], bits |= mask;
        }
        __block uint64_t seen = 0;
        __block int ranges = 0;
        [set enumerateRangesUsingBlock:^(NSRange range, BOOL *stop) { seen |= ((1ULL << range.length) - 1) << range.location, ranges++; }];
        CHECK(seen == bits && set.count == __builtin_popcountll(bits) && ranges == __builtin_popcountll(bits & ~(bits << 1)));
    }
}

// A difference is as short as the longest common subsequence allows.
static void differences(void) {
    for (int round = 0; round < 200; round++) @autoreleasepool {
        NSMutableArray *old = [NSMutableArray array], *new = [NSMutableArray array];
        for (NSUInteger left = below(16); left--;) [old addObject:@(below(4))];
        for (NSUInteger left = below(16); left--;) [new addObject:@(below(4))];
        int common[17][17] = {0};
        for (int i = 0; i < old.count; i++)
            for (int j = 0; j < new.count; j++) common[i + 1][j + 1] = [old[i] isEqual:new[j]] ? common[i][j] + 1 : MAX(common[i][j + 1], common[i + 1][j]);
        NSOrderedCollectionDifference *difference = [new differenceFromArray:old withOptions:NSOrderedCollectionDifferenceCalculationInferMoves];
        CHECK(difference.removals.count == old.count - common[old.count][new.count]);
        [new differenceFromArray:old withOptions:0 usingEquivalenceTest:^BOOL(id first, id second) { return below(2); }];
        [old applyDifference:difference];
        CHECK([old isEqual:new]);
    }
}

static void poorHashes(void) {
    for (int shift = 0; shift <= 48; shift += 16) {
        NSMutableSet *set = [NSMutableSet set];
        comparisons = 0;
        for (NSUInteger i = 0; i < 4000; i++) [set addObject:key(i, i << shift)];
        CHECK(set.count == 4000 && comparisons < 10);
    }
}

int main(void) {
    @autoreleasepool {
        sequence([NSMutableArray array]), sequence((id)[NSMutableOrderedSet orderedSet]);
        hashed(100), hashed(13), indexSets(), differences(), poorHashes();
    }
    SAY(@"%ld", liveKeys); //> 0
}

// What the tests of collections share.
#pragma once

#import <Foundation/Foundation.h>
#include "runtime/check.h"

#define SAY(...) puts([NSString stringWithFormat:__VA_ARGS__].UTF8String)

// Prints the exception that a statement raises, or only its name.
#define RAISES(...) attempt(YES, ^{ (void)(__VA_ARGS__); })
#define RAISES_NAME(...) attempt(NO, ^{ (void)(__VA_ARGS__); })

static inline void attempt(BOOL withReason, void (^body)(void)) {
    @try {
        body();
        puts("nothing raised");
    } @catch (NSException *exception) {
        withReason ? SAY(@"%@: %@", exception.name, exception.reason) : SAY(@"%@", exception.name);
    }
}

static inline NSArray *listed(id<NSFastEnumeration> collection) {
    NSMutableArray *objects = [NSMutableArray array];
    for (id object in collection) [objects addObject:object];
    return objects;
}

static inline NSString *joined(id<NSFastEnumeration> collection) {
    return [listed(collection) componentsJoinedByString:@","];
}

// For a collection that promises no order.
static inline NSString *sorted(id<NSFastEnumeration> collection) {
    return joined([listed(collection) sortedArrayUsingSelector:@selector(compare:)]);
}

static inline NSString *spelled(NSIndexSet *indexes) {
    NSMutableArray *numbers = [NSMutableArray array];
    [indexes enumerateIndexesUsingBlock:^(NSUInteger index, BOOL *stop) { [numbers addObject:@(index)]; }];
    return joined(numbers);
}

static inline NSMutableIndexSet *indexes(NSArray<NSNumber *> *numbers) {
    NSMutableIndexSet *set = [NSMutableIndexSet indexSet];
    for (NSNumber *number in numbers) [set addIndex:number.unsignedIntegerValue];
    return set;
}

static inline NSMutableArray *upTo(int count) {
    NSMutableArray *numbers = [NSMutableArray arrayWithCapacity:count];
    for (int i = 0; i < count; i++) [numbers addObject:@(i)];
    return numbers;
}

// The same numbers on every run.
static inline NSUInteger below(NSUInteger limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 33) % limit;
}

static const NSComparator ascending = ^(NSNumber *first, NSNumber *second) { return [first compare:second]; };
static const NSComparator descending = ^(NSNumber *first, NSNumber *second) { return [second compare:first]; };

static _Atomic long liveKeys, comparisons;

// An object with a chosen hash, which counts its instances and comparisons.
@interface Key : NSObject <NSCopying>
@property NSUInteger value, hash;
@property(copy) void (^onCompare)(void);
@end

static inline Key *key(NSUInteger value, NSUInteger hash) {
    Key *made = [Key new];
    made.value = value;
    made.hash = hash;
    return made;
}

@implementation Key
@synthesize hash = _hash;
- (instancetype)init { return liveKeys++, [super init]; }
- (void)dealloc { liveKeys--; }
- (id)copyWithZone:(NSZone *)zone { return key(_value, _hash); }
- (NSString *)description { return [NSString stringWithFormat:@"key %lu", _value]; }
- (BOOL)isEqual:(Key *)other {
    comparisons++;
    if (_onCompare) _onCompare();
    return [other isKindOfClass:Key.class] && other.value == _value;
}
@end

// Accessors and variables of each type, collections, operators and to-many properties.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import "show.h"

typedef struct { int a; double b[3]; } Big;

#define NUMBERS(X) X(char, c) X(unsigned char, uc) X(short, s) X(unsigned short, us) X(int, i) X(unsigned, ui) X(long, l) X(unsigned long, ul) X(float, f) X(double, d) X(bool, b)
#define PROPERTY(type, name) @property type name;
#define VARIABLE(type, name) type _##name;

@interface Properties : NSObject
NUMBERS(PROPERTY)
@property NSRange range;
@property Big big;
@property id object;
@property SEL action;
@end
@implementation Properties
- (BOOL)validateObject:(id *)value error:(NSError **)error {
    if (*value) *value = @"valid";
    else *error = [NSError errorWithDomain:NSCocoaErrorDomain code:NSKeyValueValidationError userInfo:nil];
    return *value != nil;
}
@end

@interface Variables : NSObject {
    NUMBERS(VARIABLE)
    NSRange range;
    Big _big;
    id _object, object, _isOpen;
    __weak id _weak;
    NSMutableArray *_list;
}
@end
@implementation Variables
@end

@interface Closed : Variables
@end
@implementation Closed
+ (BOOL)accessInstanceVariablesDirectly { return NO; }
- (id)valueForUndefinedKey:(NSString *)key { return key; }
- (id)getFirst { return @"get"; }
- (id)first { return @"plain"; }
- (id)isSecond { return @"is"; }
- (id)_second { return @"private"; }
- (void)_setThird:(int)value { SHOW(@"third %d", value); }
- (void)setNilValueForKey:(NSString *)key { SHOW(@"nil for %@", key); }
@end

@interface Dated : NSObject
@property int number;
@end
@implementation Dated
- (id)handleQueryWithUnboundKey:(NSString *)key { return key; }
- (void)handleTakeValue:(id)value forUnboundKey:(NSString *)key { SHOW(@"%@ for %@", value, key); }
- (void)unableToSetNilForKey:(NSString *)key { SHOW(@"nil for %@", key); }
@end

@interface Many : NSObject
@property NSMutableArray *store;
@end
@implementation Many
- (NSUInteger)countOfItems { return _store.count; }
- (id)objectInItemsAtIndex:(NSUInteger)index { return _store[index]; }
- (void)insertObject:(id)object inItemsAtIndex:(NSUInteger)index { [_store insertObject:object atIndex:index]; }
- (void)removeObjectFromItemsAtIndex:(NSUInteger)index { [_store removeObjectAtIndex:index]; }
- (NSUInteger)countOfRanks { return _store.count; }
- (NSArray *)ranksAtIndexes:(NSIndexSet *)indexes { return [_store objectsAtIndexes:indexes]; }
- (NSUInteger)indexInRanksOfObject:(id)object { return [_store indexOfObject:object]; }
- (void)insertRanks:(NSArray *)objects atIndexes:(NSIndexSet *)indexes { [_store insertObjects:objects atIndexes:indexes]; }
- (void)removeRanksAtIndexes:(NSIndexSet *)indexes { [_store removeObjectsAtIndexes:indexes]; }
- (NSUInteger)countOfTags { return _store.count; }
- (NSEnumerator *)enumeratorOfTags { return _store.objectEnumerator; }
- (id)memberOfTags:(id)object { return [_store containsObject:object] ? object : nil; }
- (void)addTagsObject:(id)object { if (![_store containsObject:object]) [_store addObject:object]; }
- (void)removeTags:(NSSet *)objects { [_store removeObjectsInArray:objects.allObjects]; }
@end

@implementation NSArray (Operator)
- (id)_secondForKeyPath:(NSString *)path { return [self[1] valueForKeyPath:path]; }
@end

int main(void) {
    @autoreleasepool {
        for (id subject in @[ [Properties new], [Variables new] ]) {
            NSMutableString *line = [NSMutableString string];
#define ROUND_TRIP(type, name) [subject setValue:@-2.5 forKey:@ #name]; [line appendFormat:@"%@ ", [subject valueForKey:@ #name]];
            NUMBERS(ROUND_TRIP)
            [subject setValue:[NSValue valueWithRange:NSMakeRange(3, 4)] forKey:@"range"];
            Big big = {1, {2, 3, 4}}, back;
            [subject setValue:[NSValue valueWithBytes:&big objCType:@encode(Big)] forKey:@"big"];
            [[subject valueForKey:@"big"] getValue:&back];
            [subject setValue:@"12" forKey:@"i"];
            SHOW(@"%@%@ %g %s %@", line, [subject valueForKey:@"range"], back.b[2], [[subject valueForKey:@"big"] objCType], [subject valueForKey:@"i"]);
            //> -2 254 -2 65534 -2 4294967294 -2 18446744073709551614 -2.5 -2.5 1 NSRange: {3, 4} 4 {?=i[3d]} 12
            //> -2 254 -2 65534 -2 4294967294 -2 18446744073709551614 -2.5 -2.5 1 NSRange: {3, 4} 4 {?=i[3d]} 12
        }
        Properties *properties = [Properties new];
        RAISES([properties valueForKey:@"absent"]); //> NSUnknownKeyException: [<Properties 0x> valueForUndefinedKey:]: this class is not key value coding-compliant for the key absent.
        RAISES([properties setValue:@1 forKey:@"action"]); //> NSUnknownKeyException: [<Properties 0x> setValue:forUndefinedKey:]: this class is not key value coding-compliant for the key action.
        RAISES([properties setValue:nil forKey:@"i"]); //> NSInvalidArgumentException: [<Properties 0x> setNilValueForKey]: could not set nil as the value for the key i.
        RAISES([properties setValue:[NSValue valueWithRange:NSMakeRange(1, 1)] forKey:@"big"]); //> NSInvalidArgumentException: {{.*}}
        [[Dated new] setValue:[[Dated new] valueForKey:@"this"] forKey:@"that"]; //> this for that
        [[Dated new] setValue:nil forKey:@"number"]; //> nil for number
        RAISES([properties valueForKey:@""]); //> NSUnknownKeyException: {{.*}}

        Variables *variables = [Variables new];
        @autoreleasepool {
            id kept = [NSObject new], lost = [NSObject new];
            [variables setValuesForKeysWithDictionary:@{@"object" : kept, @"weak" : lost, @"open" : @"yes", @"list" : NSNull.null}];
            SHOW(@"%d", [variables valueForKey:@"weak"] == lost); //> 1
        }
        show([variables dictionaryWithValuesForKeys:@[ @"_object", @"weak", @"open" ]]); //> { "_object" = "<NSObject: 0x>"; open = yes; weak = "<null>"; }
        Closed *closed = [Closed new];
        SHOW(@"%@ %@ %@ %@", [closed valueForKey:@"first"], [closed valueForKey:@"second"], [closed valueForKey:@"i"], [Closed valueForKey:@"version"]); //> get is i 0
        [closed setValue:@3 forKey:@"third"]; //> third 3
        [closed setValue:nil forKey:@"third"]; //> nil for third
        [closed takeStoredValue:@4 forKey:@"third"]; //> third 4
        [properties takeValue:@6 forKey:@"i"];
        SHOW(@"%@ %@ %@", [closed storedValueForKey:@"second"], [properties storedValueForKey:@"i"], [properties valuesForKeys:@[ @"i" ]]); //> private 6 { i = 6; }
        SHOW(@"%d %d %d %d", [@1 isLessThan:@2], [@"a" isGreaterThanOrEqualTo:@"b"], [@1 isEqualTo:@1], [@[ closed ] doesContain:closed]); //> 1 0 1 1
        SHOW(@"%d %d %d %d", [@"Abc" isLike:@"A*?"], [@"Abc" isLike:@"a*"], [@"Abc" isCaseInsensitiveLike:@"a?C"], [@1 isLike:@"*"]); //> 1 0 1 0
        class_addMethod(Closed.class, @selector(i), imp_implementationWithBlock(^{ return 5; }), "i@:");
        show([closed valueForKey:@"i"]); //> 5

        NSMutableDictionary *holder = [@{@"p" : properties} mutableCopy];
        [holder setValue:@"four" forKeyPath:@"p.object"];
        [holder setValue:@1 forKeyPath:@"absent.object"];
        SHOW(@"%@ %@ %@", [holder valueForKeyPath:@"p.object.length"], [holder valueForKeyPath:@"absent.x.y"], [holder valueForKey:@"@count"]); //> 4 (null) 1
        id value = @1;
        NSError *error;
        SHOW(@"%d", [holder validateValue:&value forKeyPath:@"p.object" error:&error] && [properties validateValue:&value forKey:@"i" error:NULL]); //> 1
        show(value); //> valid
        value = nil;
        if (![properties validateValue:&value forKey:@"object" error:&error]) SHOW(@"%ld", error.code); //> 1024

        NSArray *rows = @[ @{@"n" : @0.1, @"l" : @[ @1, @2 ]}, @{@"n" : @0.2, @"l" : @[ @2 ]}, @{}, @{@"n" : @0.2} ];
        show([rows valueForKey:@"n"]); //> ( "0.1", "0.2", "<null>", "0.2" )
        for (NSString *path in @[ @"@count", @"@sum.n", @"@avg.n", @"@min.n", @"@max.n", @"@unionOfObjects.n", @"@distinctUnionOfObjects.n", @"@unionOfArrays.l", @"@distinctUnionOfArrays.l", @"@second.l.@sum.self", @"@max.l.@count" ])
            show([rows valueForKeyPath:path]);
        //> 4
        //> 0.5
        //> 0.125
        //> 0.1
        //> 0.2
        //> ( "0.1", "0.2", "0.2" )
        //> ( "0.1", "0.2" )
        //> ( 1, 2, 2 )
        //> ( 1, 2 )
        //> 2
        //> 2
        SHOW(@"%@ %@ %@", [@[] valueForKeyPath:@"@sum.n"], [@[] valueForKeyPath:@"@avg.n"], [@[] valueForKeyPath:@"@max.n"]); //> 0 (null) (null)
        SHOW(@"%lu %@", [[[NSSet setWithArray:rows] valueForKey:@"n"] count], [[[NSOrderedSet orderedSetWithArray:rows] valueForKey:@"n"] array]); //> 2 ( "0.1", "0.2" )
        RAISES([rows valueForKeyPath:@"@odd.n"]); //> NSInvalidArgumentException: [<{{\w+}} 0x> valueForKeyPath:]: this class does not implement the odd operation.
        [@[ holder ] setValue:nil forKey:@"p"];
        SHOW(@"%lu", holder.count); //> 0

        Many *many = [Many new];
        many.store = [@[ @1, @2 ] mutableCopy];
        NSArray *items = [many valueForKey:@"items"];
        NSOrderedSet *ranks = [many valueForKey:@"ranks"];
        NSSet *tags = [many valueForKey:@"tags"];
        [[many mutableArrayValueForKey:@"items"] addObject:@3];
        [many mutableArrayValueForKeyPath:@"self.items"][0] = @4;
        [[many mutableOrderedSetValueForKey:@"ranks"] addObjectsFromArray:@[ @2, @5 ]];
        SHOW(@"%@ %@ %lu %d", items, ranks, [ranks indexOfObject:@5], [tags containsObject:@3]); //> ( 4, 2, 3, 5 ) {( 4, 2, 3, 5 )} 3 1
        [[many mutableSetValueForKey:@"tags"] setSet:[NSSet setWithObjects:@3, @6, nil]];
        show(many.store); //> ( 3, 6 )

        // Each way to a mutable array behaves as a plain one does.
        NSArray *views = @[ [many mutableArrayValueForKey:@"items"], [variables mutableArrayValueForKey:@"list"], [[Properties new] mutableArrayValueForKey:@"object"], [holder mutableArrayValueForKey:@"any"] ];
        NSMutableArray *model = [NSMutableArray array];
        [many.store removeAllObjects];
        int same = 0;
        srandom(11);
        for (int round = 0; round < 300; round++) {
            long action = model.count ? random() % 6 : 0, index = random() % MAX(model.count, 1);
            for (NSMutableArray *array in [@[ model ] arrayByAddingObjectsFromArray:views]) {
                switch (action) {
                case 0: [array insertObject:@(round) atIndex:index]; break;
                case 1: [array insertObjects:@[ @1, @2 ] atIndexes:[NSIndexSet indexSetWithIndexesInRange:NSMakeRange(index, 2)]]; break;
                case 2: [array removeObjectAtIndex:index]; break;
                case 3: array[index] = @(-round); break;
                case 4: [array removeObject:@2]; break;
                case 5: [array exchangeObjectAtIndex:0 withObjectAtIndex:index]; break;
                }
                same += [array isEqual:model];
            }
        }
        SHOW(@"%d", same); //> 1500
    }
}

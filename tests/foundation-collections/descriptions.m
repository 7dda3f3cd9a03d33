// The text of collections, as a Mac prints it.
//# variants: chained
//# flags: -fobjc-arc
#import "support.h"

int main(void) {
    @autoreleasepool {
        SAY(@"%@", @[ @"word1", @"two words", @"snake_case", @"", @"é😀", @"\"\\\n\t", @1, @-1, @1.5, NSNull.null, key(1, 1), [NSData dataWithBytes:"ab" length:2] ]);
        //> (
        //>     word1,
        //>     "two words",
        //>     "snake_case",
        //>     "",
        //>     "\U00e9\Ud83d\Ude00",
        //>     "\"\\\n\t",
        //>     1,
        //>     "-1",
        //>     "1.5",
        //>     "<null>",
        //>     "key 1",
        //>     {length = 2, bytes = 0x6162}
        //> )
        SAY(@"%@", @{@"b" : @[ @{}, @[] ], @"a key" : @{@1 : @YES}, @"C" : [NSSet setWithObject:@1]});
        //> {
        //>     C = "{(\n    1\n)}";
        //>     "a key" =     {
        //>         1 = 1;
        //>     };
        //>     b =     (
        //>                 {
        //>         },
        //>                 (
        //>         )
        //>     );
        //> }
        SAY(@"%@ %@", [NSSet setWithObject:key(1, 1)], [NSOrderedSet orderedSetWithObjects:@"a b", @[ @2 ], nil]);
        //> {(
        //>     key 1
        //> )} {(
        //>     "a b",
        //>         (
        //>         2
        //>     )
        //> )}
        SAY(@"[%@]", [@[ @1 ] descriptionWithLocale:nil indent:1]);
        //> [    (
        //>         1
        //>     )]
        SAY(@"%@%@", @{@"b" : @"two words", @"a" : @"x"}.descriptionInStringsFileFormat, [NSSet setWithObject:[NSSet setWithObject:@1]]);
        //> "a" = "x";
        //> "b" = "two words";
        //> {(
        //>         {(
        //>         1
        //>     )}
        //> )}
        NSMapTable *map = [NSMapTable new];
        [map setObject:@1 forKey:@"a"];
        [map setObject:@2 forKey:nil];
        NSHashTable *table = NSHashTable.weakObjectsHashTable;
        [table addObject:@"b"];
        SAY(@"%@%@%@.", map, table, @[ @"a b", @2 ].debugDescription);
        //> NSMapTable {
        //> [{{\d+}}] a -> 1
        //> }
        //> NSHashTable {
        //> [{{\d+}}] b
        //> }
        //> <__NSArrayI {{0x[0-9a-f]+}}>(
        //> a b,
        //> 2
        //> )
        //> .
        NSMutableArray *loop = [NSMutableArray array];
        [loop addObjectsFromArray:@[ loop ]];
        RAISES_NAME(loop.description); //> NSInvalidArgumentException
        [loop removeAllObjects];
        SAY(@"%lu", loop.description.length); //> 3
    }
}

// Random graphs come back from every format, from many threads at first use, and leave memory flat.
//# variants: chained
//# flags: -fobjc-arc
#import "expect.h"
#include "stress/crowd.h"

static NSString *random_text(unsigned short *seed) {
    NSMutableString *text = NSMutableString.new;
    for (long count = nrand48(seed) % 6; count > 0; count--)
        [text appendString:@[@"a", @"$null", @"é", @"😀", @"\"", @"\\", @"<&", @"\r\n", @"\x01", @"/", @" ", @"\\U0001"][nrand48(seed) % 12]];
    return text.copy;
}

static id random_list(unsigned short *seed, int depth) {
    long kind = nrand48(seed) % (depth ? 6 : 4);
    if (kind < 4)
        return @[random_text(seed), @(jrand48(seed) * (1L << nrand48(seed) % 32)), @(erand48(seed) * 1e6), kind ? @YES : @NO][nrand48(seed) % 4];
    NSMutableDictionary *pairs = NSMutableDictionary.new;
    for (long count = nrand48(seed) % 5; count > 0; count--)
        pairs[random_text(seed)] = random_list(seed, depth - 1);
    return kind == 4 ? pairs : pairs.allValues;
}

static id through_list(id list, NSPropertyListFormat format) {
    NSData *data = [NSPropertyListSerialization dataWithPropertyList:list format:format options:0 error:NULL];
    return [NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:NULL];
}

static void check(NSArray *list) {
    SAME([NSJSONSerialization JSONObjectWithData:[NSJSONSerialization dataWithJSONObject:list options:0 error:NULL] options:0 error:NULL], list);
    SAME(through_list(list, NSPropertyListXMLFormat_v1_0), list);
    SAME(through_list(list, NSPropertyListBinaryFormat_v1_0), list);
    SAME(through_keyed_archive(list), list);
    NSValueTransformer *sequential = [NSValueTransformer valueTransformerForName:NSUnarchiveFromDataTransformerName];
    SAME([sequential transformedValue:[sequential reverseTransformedValue:list]], list);
}

static void check_random_lists(int number) {
    unsigned short seed[3] = {number};
    for (int round = 0; round < 60 / crowd_size() + 1; round++) @autoreleasepool {
        check(@[random_list(seed, 3), random_list(seed, 3)]);
    }
}

static void churn(long rounds) {
    NSString *large = [@"" stringByPaddingToLength:4000 withString:@"x" startingAtIndex:0];
    while (rounds--) @autoreleasepool {
        NSArray *list = @[@{@"key": large.mutableCopy}];
        check(list);
        HOLDS([[NSPredicate predicateWithFormat:@"ANY key == %@", large.mutableCopy] evaluateWithObject:list]);
        HOLDS(![NSKeyedArchiver archivedDataWithRootObject:@[list, NSObject.new] requiringSecureCoding:NO error:NULL]);
    }
}

int main(void) {
    run_crowd(check_random_lists);
    churn(20);
    long before = resident_kilobytes();
    churn(scaled(150));
    HOLDS(resident_kilobytes() - before < 400);
    puts("done"); //> done
}

// Each of Foundation's classes comes back from a secure archive, and damage to that is only ever an error.
//# variants: chained
//# flags: -fobjc-arc
#import "expect.h"

static NSArray *samples(void) {
    NSMutableIndexSet *indexes = [NSMutableIndexSet indexSetWithIndex:3];
    [indexes addIndexesInRange:NSMakeRange(200, 300)];
    NSDateComponents *components = NSDateComponents.new;
    components.year = 2020;
    NSAffineTransform *transform = NSAffineTransform.transform;
    [transform scaleBy:2];
    NSMutableAttributedString *styled = [[NSMutableAttributedString alloc] initWithString:@"hello"];
    [styled addAttribute:@"k" value:@2 range:NSMakeRange(1, 2)];
    NSMapTable *map = NSMapTable.strongToStrongObjectsMapTable;
    [map setObject:@1 forKey:@"a"];
    NSHashTable *table = [NSHashTable hashTableWithOptions:NSPointerFunctionsStrongMemory];
    [table addObject:@"a"];
    NSDate *date = [NSDate dateWithTimeIntervalSinceReferenceDate:0.125];
    return @[
        @"é😀", @"é".mutableCopy, @YES, @-1, @(ULLONG_MAX), @0.1f, @0.1, [NSDecimalNumber decimalNumberWithString:@"-1.25"], NSNull.null, date,
        utf8(@"a"), utf8(@"a").mutableCopy, NSData.data, @[@1], @[@1].mutableCopy, @{@1: @"a"}, @{@"a": @1}.mutableCopy, [NSSet setWithObject:@1],
        [NSMutableSet setWithObject:@1], [[NSCountedSet alloc] initWithArray:@[@1, @1]], [NSOrderedSet orderedSetWithArray:@[@"b", @"a"]], indexes, map, table,
        [NSIndexPath indexPathWithIndexes:(NSUInteger[]){1, 300} length:2], [NSURL URLWithString:@"b" relativeToURL:[NSURL URLWithString:@"a:/c/"]],
        [NSURLQueryItem queryItemWithName:@"a" value:@"b"], [[NSUUID alloc] initWithUUIDString:@"E621E1F8-C36C-495A-93FC-0C247A3E6E5F"],
        [NSValue valueWithRange:NSMakeRange(1, 2)], [NSValue valueWithRect:NSMakeRect(1, 2, 3, 4.5)], [NSValue value:&(int){5} withObjCType:"i"], transform,
        [[NSDateInterval alloc] initWithStartDate:date duration:5], [NSError errorWithDomain:@"D" code:3 userInfo:@{@"k": @"v"}],
        [NSException exceptionWithName:@"N" reason:@"R" userInfo:nil], [NSLocale localeWithLocaleIdentifier:@"fr_FR"], [NSTimeZone timeZoneWithName:@"Asia/Tokyo"],
        [NSCalendar calendarWithIdentifier:NSCalendarIdentifierHebrew], components, [NSCharacterSet characterSetWithCharactersInString:@"ab"], styled,
        [NSRegularExpression regularExpressionWithPattern:@"a+" options:1 error:NULL], [NSSortDescriptor sortDescriptorWithKey:@"k" ascending:NO],
        [NSPredicate predicateWithFormat:@"a.b IN {1} AND SUBQUERY(c, $x, $x > 1 + 2).@count > 0"],
    ];
}

int main(void) {
    srand48(1);
    for (id sample in samples()) @autoreleasepool {
        NSError *error = nil;
        NSSet *classes = [NSSet setWithObject:[sample classForCoder]];
        NSData *data = [NSKeyedArchiver archivedDataWithRootObject:sample requiringSecureCoding:YES error:&error];
        id read = data ? [NSKeyedUnarchiver unarchivedObjectOfClasses:classes fromData:data error:&error] : nil;
        SAME(read ?: error, sample);
        SAME([read classForCoder], [sample classForCoder]);

        for (int round = 0; round < 40; round++) {
            NSMutableData *damaged = data.mutableCopy;
            ((char *)damaged.mutableBytes)[lrand48() % data.length] ^= 1 << lrand48() % 8;
            error = nil;
            HOLDS([NSKeyedUnarchiver unarchivedObjectOfClasses:classes fromData:damaged error:&error] || error);
        }

        // Some have only keys, so NSArchiver raises for them.
        __block id sequential = nil;
        NSString *refusal = exception_of(^{ sequential = [NSUnarchiver unarchiveObjectWithData:[NSArchiver archivedDataWithRootObject:sample]]; });
        if (refusal)
            puts(NSStringFromClass([sample classForCoder]).UTF8String);
        else
            SAME(sequential, sample);
    }
    //> NSURLQueryItem
    //> NSUUID
    //> NSDateInterval
    //> NSLocale
    //> NSTimeZone
    //> NSCalendar
    //> NSDateComponents
    //> NSMutableAttributedString
    //> NSRegularExpression
    //> NSSortDescriptor
    //> NSCompoundPredicate
}

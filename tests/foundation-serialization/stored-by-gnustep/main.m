// What programs stored while their Foundation was GNUstep Base.
//# variants: chained
//# flags: -fobjc-arc
#import "expect.h"
#import "samples.h"

static void check_archive(NSDictionary *root) {
    NSArray *wanted = archive_sample(), *found = root[@"equal"];
    for (NSUInteger index = 0; index < wanted.count; index++) {
        SAME(found[index], wanted[index]);
        SAME([found[index] classForCoder], [wanted[index] classForCoder]);
    }
    SAME([root[@"unkeyed"] summary], @"-5000000000 count -2 abc 0.1 last");
    SAME([root[@"calendar"] timeZone], [NSTimeZone timeZoneForSecondsFromGMT:3600]);
    SAME([root[@"dates"] dateFormat], @"yyyy");
    SAME(@[[root[@"numbers"] minimum] ?: @0, [root[@"numbers"] maximum] ?: @0], @[@2, @9]);
    SAME([root[@"iso"] stringFromDate:root[@"day"]], @"2001-01-01T00:00:05Z");
}

int main(void) {
    @autoreleasepool {
        for (NSString *name in @[@"xml.plist", @"binary.plist", @"text.plist", @"serialized.plist"])
            SAME([NSArray arrayWithContentsOfFile:name], list_sample());
        check_archive([NSKeyedUnarchiver unarchiveObjectWithFile:@"keyed.archive"]);
        NSDictionary *root = [NSUnarchiver unarchiveObjectWithFile:@"sequential.archive"];
        check_archive(root);
        NSArray *geometry = root[@"geometry"];
        HOLDS([geometry[0] rangeValue].length == 2 && [geometry[1] rectValue].origin.x == 0.1 && [geometry[2] transformStruct].tY == 3);
    }
    puts("done"); //> done
}

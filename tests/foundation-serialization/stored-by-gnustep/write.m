// Wrote this folder's files, on GNUstep Base 1.28.
#import "samples.h"

int main(void) {
    @autoreleasepool {
        NSDictionary *formats = @{@"xml.plist": @100, @"binary.plist": @200, @"text.plist": @1000, @"serialized.plist": @1001};
        for (NSString *name in formats)
            [[NSPropertyListSerialization dataWithPropertyList:list_sample() format:[formats[name] intValue] options:0 error:NULL] writeToFile:name atomically:NO];

        NSCalendar *calendar = [[NSCalendar alloc] initWithCalendarIdentifier:NSCalendarIdentifierGregorian];
        calendar.timeZone = [NSTimeZone timeZoneForSecondsFromGMT:3600];
        NSDateFormatter *dates = [NSDateFormatter new];
        dates.dateFormat = @"yyyy";
        NSNumberFormatter *numbers = [NSNumberFormatter new];
        numbers.maximum = [NSDecimalNumber decimalNumberWithString:@"9"];
        numbers.minimum = [NSDecimalNumber decimalNumberWithString:@"2"];
        NSMutableDictionary *root = [@{
            @"equal": archive_sample(), @"unkeyed": [Unkeyed new], @"calendar": calendar, @"dates": dates, @"numbers": numbers,
            @"iso": [NSISO8601DateFormatter new], @"day": [NSCalendarDate dateWithTimeIntervalSinceReferenceDate:5],
        } mutableCopy];
        [NSKeyedArchiver archiveRootObject:root toFile:@"keyed.archive"];

        // Base could not put these in a keyed archive.
        NSAffineTransform *transform = [NSAffineTransform transform];
        [transform translateXBy:2 yBy:3];
        root[@"geometry"] = @[[NSValue valueWithRange:NSMakeRange(1, 2)], [NSValue valueWithRect:NSMakeRect(0.1, 2, 3, 4)], transform];
        [NSArchiver archiveRootObject:root toFile:@"sequential.archive"];
    }
}

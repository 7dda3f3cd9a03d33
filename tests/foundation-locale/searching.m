// NSCalendar finds the next date that has certain components, by each policy for times that do not exist.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"

static NSCalendar *york;

static NSDate *next(NSString *after, NSDictionary *pattern, NSCalendarOptions options) {
    return [york nextDateAfterDate:gmt(after) matchingComponents:parts(pattern) options:options];
}

static void enumerate(NSString *after, NSDictionary *pattern, NSCalendarOptions options, NSUInteger count) {
    NSMutableArray *found = [NSMutableArray array];
    [york enumerateDatesStartingAfterDate:gmt(after) matchingComponents:parts(pattern) options:options usingBlock:^(NSDate *date, BOOL isExact, BOOL *stop) {
        [found addObject:date ? [[date.description substringToIndex:16] stringByAppendingString:isExact ? @"" : @"?"] : @"end"];
        *stop = found.count == count;
    }];
    SHOW(joined(found));
}

int main(void) {
    @autoreleasepool {
        york = calendar(NSCalendarIdentifierGregorian, @"America/New_York");
        const NSCalendarOptions nextTime = NSCalendarMatchNextTime, strictly = NSCalendarMatchStrictly, back = NSCalendarSearchBackwards;
        const NSCalendarOptions later = NSCalendarMatchNextTimePreservingSmallerUnits, earlier = NSCalendarMatchPreviousTimePreservingSmallerUnits;
        NSString *noon = @"2024-01-15 17:00:00";
        SHOW(next(noon, @{@"hour": @9}, nextTime), next(noon, @{@"hour": @9}, nextTime | back), next(noon, @{@"hour": @12}, nextTime)); //> 2024-01-16 14:00:00 +0000 | 2024-01-15 14:00:00 +0000 | 2024-01-16 17:00:00 +0000
        SHOW(next(noon, @{@"weekday": @2}, nextTime), next(noon, @{@"month": @1}, nextTime), next(noon, @{@"second": @5}, nextTime | back)); //> 2024-01-22 05:00:00 +0000 | 2025-01-01 05:00:00 +0000 | 2024-01-15 16:59:05 +0000
        SHOW(next(noon, @{@"year": @3000}, strictly), next(noon, @{@"year": @1990, @"quarter": @3}, strictly | back), next(noon, @{@"year": @1990}, strictly)); //> 3000-01-01 05:00:00 +0000 | 1990-07-01 04:00:00 +0000 | nil
        SHOW(next(noon, @{@"weekOfYear": @1}, nextTime), next(noon, @{@"month": @5, @"weekday": @2, @"weekdayOrdinal": @-1}, nextTime)); //> 2024-12-29 05:00:00 +0000 | 2024-05-27 04:00:00 +0000
        SHOW(next(noon, @{@"month": @2, @"day": @30}, strictly), next(noon, @{@"hour": @24}, nextTime), next(noon, @{}, nextTime)); //> nil | nil | nil

        NSDictionary *leapDay = @{@"month": @2, @"day": @29, @"hour": @9}, *skipped = @{@"hour": @2, @"minute": @37}, *repeated = @{@"hour": @1, @"minute": @30};
        NSString *year = @"2025-01-01 00:00:00", *spring = @"2024-03-10 05:00:00", *autumn = @"2024-11-03 04:00:00";
        SHOW(next(year, leapDay, strictly), next(year, leapDay, nextTime), next(year, leapDay, later), next(year, leapDay, earlier)); //> 2028-02-29 14:00:00 +0000 | 2025-03-01 05:00:00 +0000 | 2025-03-01 14:00:00 +0000 | 2025-02-28 14:00:00 +0000
        SHOW(next(spring, skipped, strictly), next(spring, skipped, nextTime), next(spring, skipped, later), next(spring, skipped, earlier)); //> 2024-03-11 06:37:00 +0000 | 2024-03-10 07:00:00 +0000 | 2024-03-10 07:37:00 +0000 | 2024-03-10 06:37:00 +0000
        SHOW(next(autumn, repeated, nextTime), next(autumn, repeated, nextTime | NSCalendarMatchLast)); //> 2024-11-03 05:30:00 +0000 | 2024-11-03 06:30:00 +0000

        enumerate(noon, @{@"day": @31}, earlier, 4); //> 2024-01-31 05:00 | 2024-02-29 05:00? | 2024-03-31 04:00 | 2024-04-30 04:00?
        enumerate(noon, @{@"day": @13, @"weekday": @6}, strictly, 3); //> 2024-09-13 04:00 | 2024-12-13 05:00 | 2025-06-13 04:00
        enumerate(autumn, @{@"minute": @30}, nextTime, 4); //> 2024-11-03 04:30 | 2024-11-03 05:30 | 2024-11-03 06:30 | 2024-11-03 07:30
        enumerate(spring, @{@"minute": @30}, nextTime, 3); //> 2024-03-10 05:30 | 2024-03-10 06:30 | 2024-03-10 07:30
        enumerate(noon, @{@"year": @2024, @"month": @3}, strictly, 9); //> 2024-03-01 05:00 | end

        NSDate *date = gmt(noon);
        SHOW([york dateBySettingHour:0 minute:0 second:0 ofDate:date options:0], [york dateBySettingHour:2 minute:30 second:0 ofDate:gmt(spring) options:0]); //> 2024-01-15 05:00:00 +0000 | 2024-03-10 07:00:00 +0000
        SHOW([york dateBySettingUnit:NSCalendarUnitDay value:3 ofDate:date options:0], [york dateBySettingUnit:NSCalendarUnitDay value:15 ofDate:date options:0]); //> 2024-02-03 05:00:00 +0000 | 2024-01-15 17:00:00 +0000
        SHOW([york nextDateAfterDate:date matchingHour:12 minute:0 second:1 options:nextTime], [york nextDateAfterDate:date matchingUnit:NSCalendarUnitMinute value:1 options:nextTime]); //> 2024-01-15 17:00:01 +0000 | 2024-01-15 17:01:00 +0000
        SHOW(@([york date:date matchesComponents:parts(@{@"weekday": @2, @"hour": @12})]), @([york date:date matchesComponents:parts(@{@"hour": @17})])); //> 1 | 0

        york = calendar(NSCalendarIdentifierChinese, @"Asia/Shanghai");
        SHOW(next(noon, @{@"month": @1, @"day": @1}, strictly), next(noon, @{@"leapMonth": @YES}, strictly), next(noon, @{@"year": @1}, strictly | back)); //> 2024-02-09 16:00:00 +0000 | 2025-07-24 16:00:00 +0000 | 1984-02-01 16:00:00 +0000
    }
}

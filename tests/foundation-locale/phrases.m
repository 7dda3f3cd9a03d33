// The formatters of durations, intervals, relative dates and lists.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"

static NSString *duration(NSTimeInterval interval, NSDictionary *settings) {
    NSDateComponentsFormatter *formatter = [NSDateComponentsFormatter new];
    formatter.calendar = calendar(@"gregorian", @"GMT");
    [formatter setValuesForKeysWithDictionary:settings];
    return [[formatter copy] stringFromTimeInterval:interval];
}

static NSString *relative(NSTimeInterval interval, NSDictionary *settings) {
    NSRelativeDateTimeFormatter *formatter = [NSRelativeDateTimeFormatter new];
    formatter.calendar = calendar(@"gregorian", @"GMT");
    [formatter setValuesForKeysWithDictionary:settings];
    return [formatter localizedStringFromTimeInterval:interval];
}

int main(void) {
    @autoreleasepool {
        for (int style = 0; style <= NSDateComponentsFormatterUnitsStyleBrief; style++) SHOW(duration(3905, @{@"unitsStyle": @(style)}));
        //> 1:05:05
        //> 1h 5m 5s
        //> 1 hr, 5 min, 5 sec
        //> 1 hour, 5 minutes, 5 seconds
        //> one hour, five minutes, five seconds
        //> 1hr 5min 5sec
        NSNumber *full = @(NSDateComponentsFormatterUnitsStyleFull), *minutesAndSeconds = @(NSCalendarUnitMinute | NSCalendarUnitSecond);
        SHOW(duration(0, @{}), duration(-65, @{}), duration(90000, @{}), duration(65, @{@"allowedUnits": minutesAndSeconds, @"zeroFormattingBehavior": @(NSDateComponentsFormatterZeroFormattingBehaviorPad)})); //> 0 | -1:05 | 1d 1:00:00 | 01:05
        SHOW(duration(0, @{@"unitsStyle": full}), duration(3601, @{@"unitsStyle": full}), duration(7200, @{@"unitsStyle": full, @"allowedUnits": minutesAndSeconds})); //> 0 seconds | 1 hour, 1 second | 120 minutes
        SHOW(duration(4230, @{@"unitsStyle": @1, @"maximumUnitCount": @2}), duration(7170, @{@"unitsStyle": @1, @"maximumUnitCount": @2}), duration(63, @{@"unitsStyle": @1, @"collapsesLargestUnit": @YES}), duration(5400, @{@"unitsStyle": @1, @"allowedUnits": @(NSCalendarUnitHour), @"allowsFractionalUnits": @YES})); //> 1h 11m | 2h | 63s | 1.5h
        SHOW(duration(300, @{@"unitsStyle": full, @"includesApproximationPhrase": @YES, @"includesTimeRemainingPhrase": @YES}), RAISED(duration(NAN, @{})), RAISED(duration(1, @{@"allowedUnits": @(NSCalendarUnitEra)}))); //> About 5 minutes remaining | NSInvalidArgumentException | NSInvalidArgumentException
        SHOW([NSDateComponentsFormatter localizedStringFromDateComponents:parts(@{@"day": @10, @"hour": @2}) unitsStyle:full.integerValue]); //> 10 days, 2 hours

        SHOW(relative(-7300, @{}), relative(86400 * 15, @{}), relative(-86400, @{@"dateTimeStyle": @1}), relative(0, @{@"dateTimeStyle": @1}), relative(180, @{@"unitsStyle": @1}), relative(180, @{@"unitsStyle": @2})); //> 2 hours ago | in 2 weeks | yesterday | now | in three minutes | in 3 min.
        SHOW(relative(-7300, @{@"locale": locale(@"de")}), [[NSRelativeDateTimeFormatter new] localizedStringFromDateComponents:parts(@{@"year": @0, @"month": @-3, @"day": @4})]); //> vor 2 Stunden | 3 months ago

        NSDateIntervalFormatter *interval = [NSDateIntervalFormatter new];
        interval.locale = locale(@"en_GB");
        interval.timeZone = zone(@"GMT");
        NSDate *start = gmt(@"2024-01-02 10:00:00");
        SHOW([interval stringFromDate:start toDate:gmt(@"2024-01-02 11:30:00")]); //> 02/01/2024, 10:00{{.?–.?}}11:30
        interval.dateTemplate = @"MMMMd";
        SHOW([unarchived(interval) stringFromDateInterval:[[NSDateInterval alloc] initWithStartDate:start duration:86400]]); //> 2{{.?–.?}}3 January

        NSListFormatter *list = [NSListFormatter new];
        list.locale = locale(@"de_DE");
        SHOW([NSListFormatter localizedStringByJoiningStrings:@[@"a", @"b", @"c"]], [list stringFromItems:@[@1.5, @"zwei"]], @([list stringFromItems:@[]].length), [list stringForObjectValue:@1]); //> a, b, and c | 1,5 und zwei | 0 | nil
        list.itemFormatter = [NSByteCountFormatter new];
        SHOW([list stringFromItems:@[@2000, @"mehr"]]); //> 2 KB und mehr
    }
}

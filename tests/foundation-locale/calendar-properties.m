// Seeded random dates: the calendar agrees with ICU's formatter and with itself, and survives any numbers.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"

static uint64_t seed = 2024;

static int64_t between(int64_t low, int64_t high) {
    seed = seed * 6364136223846793005 + 1442695040888963407;
    return low + (int64_t)((seed >> 16) % (uint64_t)(high - low + 1));
}

#define CHECK(condition) \
    if (!(condition)) SHOW(@#condition, calendar.calendarIdentifier, calendar.timeZone.name, @(calendar.firstWeekday), @(calendar.minimumDaysInFirstWeek), date)

static const NSCalendarUnit units[] = {
    NSCalendarUnitYear, NSCalendarUnitQuarter, NSCalendarUnitMonth, NSCalendarUnitWeekOfYear, NSCalendarUnitYearForWeekOfYear, NSCalendarUnitDay, NSCalendarUnitHour,
};

static void check(NSCalendar *calendar, NSDateFormatter *formatter, NSDate *date) {
    NSDateComponents *all = [calendar componentsInTimeZone:calendar.timeZone fromDate:date];
    NSString *fields = [NSString stringWithFormat:@"%ld %ld %ld %ld %ld %ld", all.day, all.hour, all.minute, all.weekOfMonth, all.weekdayOrdinal, all.weekOfYear];
    // ICU counts a week at a year's edge with the Gregorian calendar's lengths in some others.
    if (all.weekOfYear > 1 && all.weekOfYear < 50 || [calendar.calendarIdentifier isEqual:@"gregorian"]) CHECK([[formatter stringFromDate:date] isEqual:fields]);
    CHECK([calendar date:all.date matchesComponents:all]);

    NSCalendarUnit unit = units[between(0, 6)];
    NSDate *start;
    NSTimeInterval length;
    CHECK([calendar rangeOfUnit:unit startDate:&start interval:&length forDate:date]);
    CHECK([date timeIntervalSinceDate:start] >= 0 && [date timeIntervalSinceDate:start] < length);
    CHECK([calendar isDate:start equalToDate:[start dateByAddingTimeInterval:length - 1] toUnitGranularity:unit]);
    CHECK(![calendar isDate:start equalToDate:[start dateByAddingTimeInterval:length] toUnitGranularity:unit]);

    NSDate *other = [date dateByAddingTimeInterval:between(-900000000, 900000000)];
    NSDateComponents *difference = [calendar components:unit | NSCalendarUnitDay | NSCalendarUnitSecond fromDate:date toDate:other options:0];
    CHECK([[calendar dateByAddingComponents:difference toDate:date options:0] isEqual:other] && labs(difference.second) < 26 * 3600);

    NSDateComponents *pattern = parts(@{@"day": @(between(1, 28)), @"hour": @(between(0, 23))});
    NSDate *next = [calendar nextDateAfterDate:date matchingComponents:pattern options:NSCalendarMatchStrictly];
    NSDate *previous = [calendar nextDateAfterDate:next matchingComponents:pattern options:NSCalendarMatchStrictly | NSCalendarSearchBackwards];
    CHECK([calendar date:next matchesComponents:pattern] && [next compare:date] > 0 && [previous compare:date] <= 0);
}

static void abuse(NSCalendar *calendar) {
    const NSInteger numbers[] = {0, -1, 13, 40000, -40000, INT_MAX, INT_MIN, NSIntegerMin, NSIntegerMax - 1};
    const double times[] = {0, -1e11, 1e13, -1e300, INFINITY, NAN};
    NSCalendarUnit unit = 1UL << between(1, 16), other = 1UL << between(1, 16);
    NSDate *date = [NSDate dateWithTimeIntervalSinceReferenceDate:times[between(0, 5)]];
    NSDateComponents *components = [NSDateComponents new];
    for (int count = 0; count < 3; count++) [components setValue:numbers[between(0, 8)] forComponent:1UL << between(1, 16)];
    [calendar dateFromComponents:components];
    [calendar dateByAddingComponents:components toDate:date options:between(0, 1)];
    [calendar components:unit | other fromDate:date toDate:NSDate.distantFuture options:0];
    [calendar rangeOfUnit:unit inUnit:other forDate:date];
    [calendar ordinalityOfUnit:unit inUnit:other forDate:date];
}

int main(void) {
    NSArray *zones = @[@"GMT", @"America/New_York", @"Europe/London", @"Asia/Kolkata", @"America/Sao_Paulo", @"Australia/Sydney"];
    NSArray *kinds = @[@"gregorian", @"buddhist", @"chinese", @"coptic", @"ethiopic", @"ethiopic-amete-alem", @"hebrew", @"indian",
                       @"islamic", @"islamic-civil", @"islamic-tbla", @"islamic-umalqura", @"japanese", @"persian", @"roc"];
    int checked = 0;
    for (int round = 0; round < 60; round++) @autoreleasepool {
        NSCalendar *chosen = calendar(kinds[round % 2 ? round / 2 % kinds.count : 0], zones[between(0, 5)]);
        chosen.firstWeekday = between(1, 7);
        chosen.minimumDaysInFirstWeek = between(1, 7);
        NSDateFormatter *formatter = [NSDateFormatter new];
        formatter.calendar = chosen;
        formatter.timeZone = chosen.timeZone;
        formatter.dateFormat = @"d H m W F w";
        for (int count = 0; count < 12; count++, checked++) check(chosen, formatter, [NSDate dateWithTimeIntervalSince1970:between(0, 4000000000)]);
        for (int count = 0; count < 6; count++) abuse(chosen);
    }
    printf("%d\n", checked); //> 720
}

// NSCalendar and NSDateComponents: conversions, ranges, arithmetic and the edges of daylight saving.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"

#define U(name) NSCalendarUnit##name

static NSCalendar *york;

static NSString *range(NSCalendarUnit smaller, NSCalendarUnit larger, NSDate *date) {
    return NSStringFromRange([york rangeOfUnit:smaller inUnit:larger forDate:date]);
}

static NSNumber *ordinal(NSCalendarUnit smaller, NSCalendarUnit larger, NSDate *date) {
    return @([york ordinalityOfUnit:smaller inUnit:larger forDate:date]);
}

static NSString *span(NSCalendarUnit unit, NSDate *date) {
    NSDate *start;
    NSTimeInterval length;
    return [york rangeOfUnit:unit startDate:&start interval:&length forDate:date] ? [NSString stringWithFormat:@"%@ %.0fh", start, length / 3600] : nil;
}

static NSDate *add(NSString *date, NSCalendarUnit unit, NSInteger value, NSCalendarOptions options) {
    return [york dateByAddingUnit:unit value:value toDate:gmt(date) options:options];
}

static NSString *ymd(NSCalendar *calendar, NSDate *date) {
    NSInteger era, year, month, day;
    [calendar getEra:&era year:&year month:&month day:&day fromDate:date];
    return [NSString stringWithFormat:@"%ld/%ld-%ld-%ld", era, year, month, day];
}

static void conversions(void) {
    NSDate *date = [gmt(@"2024-12-31 03:04:05") dateByAddingTimeInterval:0.25];
    NSDateComponents *all = [york componentsInTimeZone:zone(@"GMT") fromDate:date];
    SHOW(@(all.year), @(all.quarter), @(all.day), @(all.nanosecond), @(all.weekday), @(all.weekdayOrdinal), @(all.weekOfMonth), @(all.weekOfYear), @(all.yearForWeekOfYear)); //> 2024 | 4 | 31 | 250000000 | 3 | 5 | 5 | 1 | 2025
    SHOW(@([all.date isEqual:date]), @(all.validDate), @([unarchived(all) isEqual:all]), @([[all copy] hash] == all.hash), @([york components:U(Day) fromDate:date].year == NSDateComponentUndefined)); //> 1 | 1 | 1 | 1 | 1
    SHOW([york dateFromComponents:parts(@{@"year": @2023, @"month": @14, @"day": @0, @"hour": @25})], [calendar(@"gregorian", @"GMT") dateFromComponents:parts(@{})]); //> 2024-02-01 06:00:00 +0000 | 0001-01-01 00:00:00 +0000
    SHOW([york dateFromComponents:parts(@{@"year": @2024, @"month": @11, @"weekday": @5, @"weekdayOrdinal": @4})], [york dateFromComponents:parts(@{@"year": @2024, @"month": @5, @"weekday": @2, @"weekdayOrdinal": @-1})]); //> 2024-11-28 05:00:00 +0000 | 2024-05-27 04:00:00 +0000
    NSCalendar *iso = calendar(NSCalendarIdentifierISO8601, @"GMT");
    SHOW([iso dateWithEra:1 yearForWeekOfYear:2020 weekOfYear:53 weekday:1 hour:0 minute:0 second:0 nanosecond:0], @([iso component:U(WeekOfMonth) fromDate:gmt(@"2021-01-01 00:00:00")]), @(iso.firstWeekday)); //> 2021-01-03 00:00:00 +0000 | 0 | 2
    SHOW([york dateWithEra:1 year:2024 month:3 day:10 hour:2 minute:30 second:0 nanosecond:0], [york dateWithEra:1 year:2024 month:11 day:3 hour:1 minute:30 second:0 nanosecond:0]); //> 2024-03-10 07:30:00 +0000 | 2024-11-03 05:30:00 +0000
    SHOW(@([parts(@{@"year": @2023, @"month": @2, @"day": @29}) isValidDateInCalendar:york]), @([parts(@{@"year": @2024, @"month": @2, @"day": @29}) isValidDateInCalendar:york]), parts(@{@"year": @1}).date); //> 0 | 1 | nil
    SHOW([york dateFromComponents:parts(@{@"year": @(NSIntegerMin), @"hour": @(NSIntegerMax - 1)})], add(@"2024-01-01 00:00:00", U(Month), NSIntegerMin, 0)); //> nil | nil
    SHOW(parts(@{@"year": @2024, @"day": @2}));
    //> <NSDateComponents: {{0x[0-9a-f]+}}> {
    //>     Calendar Year: 2024
    //>     Day: 2
    //> }

    date = gmt(@"2023-03-22 12:00:00");
    SHOW(ymd(calendar(@"hebrew", @"GMT"), date), ymd(calendar(@"buddhist", @"GMT"), date), ymd(calendar(@"persian", @"GMT"), date), ymd(calendar(@"islamic-civil", @"GMT"), date), ymd(calendar(@"roc", @"GMT"), date)); //> 0/5783-7-29 | 0/2566-3-22 | 0/1402-1-2 | 0/1444-8-29 | 1/112-3-22
    NSCalendar *chinese = calendar(@"chinese", @"Asia/Shanghai");
    SHOW(ymd(chinese, date), @([chinese components:U(Month) fromDate:date].leapMonth), ymd(calendar(@"japanese", @"GMT"), gmt(@"2019-04-30 00:00:00")), [NSCalendar calendarWithIdentifier:@"lunar"]); //> 78/40-2-1 | 1 | 235/31-4-30 | nil
    SHOW(add(@"1582-10-04 12:00:00", U(Day), 1, 0), ymd(iso, [NSDate.distantPast dateByAddingTimeInterval:-1]), range(U(Day), U(Month), gmt(@"1582-10-20 12:00:00"))); //> 1582-10-15 12:00:00 +0000 | 0/1-12-31 | {1, 31}

    NSCalendar *german = [york copy];
    german.locale = locale(@"de_DE");
    SHOW(@(german.firstWeekday), @(german.minimumDaysInFirstWeek), german.monthSymbols[2], german.weekdaySymbols[0], york.shortQuarterSymbols[1], york.PMSymbol, york.longEraSymbols[1]); //> 2 | 4 | März | Sonntag | Q2 | PM | Anno Domini
    SHOW(@([german isEqual:york]), @([[york copy] isEqual:york]), @([unarchived(german) isEqual:german]), @([NSCalendar calendarWithIdentifier:@"gregorian"].firstWeekday)); //> 0 | 1 | 1 | 1
}

static void ranges(void) {
    NSDate *date = gmt(@"2024-02-14 15:30:45");
    SHOW(range(U(Day), U(Month), date), range(U(Day), U(Year), date), range(U(Month), U(Year), date), range(U(WeekOfMonth), U(Month), date), range(U(WeekOfYear), U(Month), date), range(U(Day), U(WeekOfMonth), date)); //> {1, 29} | {1, 366} | {1, 12} | {1, 5} | {5, 5} | {11, 7}
    SHOW(range(U(Hour), U(Day), date), range(U(Weekday), U(WeekOfYear), date), range(U(WeekOfYear), U(YearForWeekOfYear), date), range(U(Month), U(Quarter), date), @([york rangeOfUnit:U(Year) inUnit:U(Day) forDate:date].length == NSNotFound)); //> {0, 24} | {1, 7} | {1, 52} | {1, 3} | 1
    SHOW(NSStringFromRange([york minimumRangeOfUnit:U(Day)]), NSStringFromRange([york maximumRangeOfUnit:U(Day)]), NSStringFromRange([york maximumRangeOfUnit:U(WeekOfMonth)]), NSStringFromRange([york maximumRangeOfUnit:U(Era)]), NSStringFromRange([calendar(@"hebrew", @"GMT") maximumRangeOfUnit:U(Month)])); //> {1, 28} | {1, 31} | {1, 6} | {0, 2} | {1, 13}
    SHOW(ordinal(U(Day), U(Year), date), ordinal(U(Day), U(WeekOfYear), date), ordinal(U(Weekday), U(Month), date), ordinal(U(WeekOfYear), U(Year), date), ordinal(U(Minute), U(Day), date), ordinal(U(Second), U(Minute), date)); //> 45 | 4 | 2 | 7 | 631 | 46
    SHOW(ordinal(U(Day), U(Era), date), ordinal(U(Month), U(Era), date), ordinal(U(Quarter), U(Year), date), @(ordinal(U(Year), U(Day), date).integerValue == NSNotFound)); //> 738932 | 24278 | 1 | 1
    SHOW(span(U(Day), gmt(@"2024-03-10 12:00:00")), span(U(Day), gmt(@"2024-11-03 12:00:00")), span(U(Hour), gmt(@"2024-11-03 06:30:00"))); //> 2024-03-10 05:00:00 +0000 23h | 2024-11-03 04:00:00 +0000 25h | 2024-11-03 06:00:00 +0000 1h
    SHOW(span(U(WeekOfYear), date), span(U(Quarter), date), span(U(YearForWeekOfYear), date), span(U(Calendar), date)); //> 2024-02-11 05:00:00 +0000 168h | 2024-01-01 05:00:00 +0000 2183h | 2023-12-31 05:00:00 +0000 8736h | nil
    NSDate *start;
    NSTimeInterval length;
    [calendar(@"japanese", @"GMT") rangeOfUnit:U(Era) startDate:&start interval:&length forDate:gmt(@"2000-01-01 00:00:00")];
    SHOW(start, [start dateByAddingTimeInterval:length], [calendar(@"gregorian", @"America/Sao_Paulo") startOfDayForDate:gmt(@"2013-10-20 15:00:00")]); //> 1989-01-08 00:00:00 +0000 | 2019-05-01 00:00:00 +0000 | 2013-10-20 03:00:00 +0000

    NSDate *saturday = gmt(@"2024-03-09 12:00:00");
    [york rangeOfWeekendStartDate:&start interval:&length containingDate:saturday];
    SHOW(start, @(length / 3600), @([york isDateInWeekend:date]), @([york rangeOfWeekendStartDate:NULL interval:NULL containingDate:date])); //> 2024-03-09 05:00:00 +0000 | 47 | 0 | 0
    NSDate *previous;
    [york nextWeekendStartDate:&start interval:NULL options:0 afterDate:saturday];
    [york nextWeekendStartDate:&previous interval:NULL options:NSCalendarSearchBackwards afterDate:saturday];
    SHOW(start, previous); //> 2024-03-16 04:00:00 +0000 | 2024-03-02 05:00:00 +0000
    SHOW(@([york compareDate:date toDate:saturday toUnitGranularity:U(Quarter)]), @([york compareDate:date toDate:saturday toUnitGranularity:U(Month)]), @([york isDate:saturday inSameDayAsDate:gmt(@"2024-03-10 04:59:59")])); //> 0 | -1 | 1
    SHOW(@([york isDateInToday:date]), @([york isDateInYesterday:date]), @([york isDateInTomorrow:NSDate.distantFuture])); //> 0 | 0 | 0
}

static NSString *between(NSString *from, NSString *to, NSCalendarUnit units) {
    NSDateComponents *difference = [york components:units fromDate:gmt(from) toDate:gmt(to) options:0];
    NSMutableArray *values = [NSMutableArray array];
    for (NSNumber *unit in @[@(U(Year)), @(U(Month)), @(U(WeekOfYear)), @(U(Day)), @(U(Hour)), @(U(Second))])
        if (units & unit.integerValue) [values addObject:@([difference valueForComponent:unit.integerValue])];
    return [values componentsJoinedByString:@" "];
}

static void arithmetic(void) {
    SHOW(add(@"2024-01-31 12:00:00", U(Month), 1, 0), add(@"2024-02-29 12:00:00", U(Year), -1, 0), add(@"2024-01-31 12:00:00", U(Quarter), 1, 0)); //> 2024-02-29 12:00:00 +0000 | 2023-02-28 12:00:00 +0000 | 2024-04-30 11:00:00 +0000
    SHOW(add(@"2024-03-09 17:00:00", U(Day), 1, 0), add(@"2024-03-09 17:00:00", U(Hour), 24, 0), add(@"2024-03-09 07:30:00", U(Day), 1, 0)); //> 2024-03-10 16:00:00 +0000 | 2024-03-10 17:00:00 +0000 | 2024-03-10 07:30:00 +0000
    SHOW(add(@"2024-11-02 05:30:00", U(Day), 1, 0), add(@"2024-11-04 06:30:00", U(Day), -1, 0), add(@"2024-01-03 12:00:00", U(YearForWeekOfYear), 1, 0)); //> 2024-11-03 05:30:00 +0000 | 2024-11-03 06:30:00 +0000 | 2025-01-01 12:00:00 +0000
    SHOW(add(@"2024-01-31 12:00:00", U(Day), 2, NSCalendarWrapComponents), add(@"2024-01-31 12:00:00", U(Month), -1, NSCalendarWrapComponents), add(@"2024-01-31 12:59:00", U(Minute), 2, NSCalendarWrapComponents)); //> 2024-01-02 12:00:00 +0000 | 2024-12-31 12:00:00 +0000 | 2024-01-31 12:01:00 +0000
    SHOW([york dateByAddingComponents:parts(@{@"month": @1, @"day": @1, @"second": @-1}) toDate:gmt(@"2023-01-31 12:00:00") options:0]); //> 2023-03-01 11:59:59 +0000
    SHOW(between(@"2020-01-31 12:00:00", @"2024-02-28 13:00:00", U(Year) | U(Month) | U(Day) | U(Hour)), between(@"2024-03-31 12:00:00", @"2024-01-01 13:00:00", U(Month) | U(WeekOfYear) | U(Day))); //> 4 0 28 1 | -2 -4 -2
    SHOW(between(@"2024-03-09 17:00:00", @"2024-03-10 16:00:00", U(Day) | U(Hour)), between(@"2024-03-09 17:00:00", @"2024-03-10 16:00:00", U(Hour)), between(@"1900-01-01 00:00:00", @"2100-01-01 00:00:00", U(Second))); //> 1 0 | 23 | 6311433600
    SHOW(@([york components:U(Day) fromDateComponents:parts(@{@"year": @2024}) toDateComponents:parts(@{@"year": @2025}) options:0].day)); //> 366
}

int main(void) {
    @autoreleasepool {
        york = calendar(NSCalendarIdentifierGregorian, @"America/New_York");
        conversions();
        ranges();
        arithmetic();
    }
}

// Dates, calendars and their formatters.
#import "modern.h"

WHERE_ABSENT(NSDate)
+ (NSDate *)now {
    return [self date];
}
@end

WHERE_ABSENT(NSCalendar)
- (NSInteger)component:(NSCalendarUnit)unit fromDate:(NSDate *)date {
    return [[self components:unit fromDate:date] valueForComponent:unit];
}

- (NSDate *)dateBySettingHour:(NSInteger)hour minute:(NSInteger)minute second:(NSInteger)second ofDate:(NSDate *)date options:(NSCalendarOptions)options {
    NSDateComponents *day = [self components:NSCalendarUnitEra | NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay fromDate:date];
    day.hour = hour;
    day.minute = minute;
    day.second = second;
    return [self dateFromComponents:day];
}

- (NSDate *)startOfDayForDate:(NSDate *)date {
    return [self dateBySettingHour:0 minute:0 second:0 ofDate:date options:0];
}

- (NSDate *)dateByAddingUnit:(NSCalendarUnit)unit value:(NSInteger)value toDate:(NSDate *)date options:(NSCalendarOptions)options {
    NSDateComponents *step = [[NSDateComponents new] autorelease];
    BOOL isWeeks = unit == NSCalendarUnitWeekOfYear || unit == NSCalendarUnitWeekOfMonth;
    [step setValue:isWeeks ? 7 * value : value forComponent:isWeeks ? NSCalendarUnitDay : unit];
    return [self dateByAddingComponents:step toDate:date options:options];
}

- (BOOL)isDate:(NSDate *)one inSameDayAsDate:(NSDate *)other {
    return [[self startOfDayForDate:one] isEqualToDate:[self startOfDayForDate:other]];
}

- (BOOL)isDateInToday:(NSDate *)date {
    return [self isDate:date inSameDayAsDate:[NSDate date]];
}
@end

WHERE_ABSENT(NSDateFormatter)
- (void)setLocalizedDateFormatFromTemplate:(NSString *)template {
    [self setDateFormat:[NSDateFormatter dateFormatFromTemplate:template options:0 locale:[self locale]]];
}
@end

// Base's finds every range empty.
WRAPPER(NSRange, rangeOfUnit, NSCalendar *self, SEL command, NSCalendarUnit smaller, NSCalendarUnit larger, NSDate *date) {
    NSRange range = rangeOfUnitInBase(self, command, smaller, larger, date);
    if (range.length) return range;
    BOOL isDays = smaller == NSCalendarUnitDay && (larger == NSCalendarUnitMonth || larger == NSCalendarUnitYear);
    if (!isDays && !(smaller == NSCalendarUnitMonth && larger == NSCalendarUnitYear)) {
        [NSException raise:NSInvalidArgumentException format:@"objrun has only the range of the days in a month or year, and of the months in a year"];
    }
    NSDateComponents *first = [self components:NSCalendarUnitEra | NSCalendarUnitYear | NSCalendarUnitMonth fromDate:date];
    if (larger == NSCalendarUnitYear) first.month = 1;
    first.day = 1;
    first.hour = 12;
    NSDate *start = [self dateFromComponents:first], *end = [self dateByAddingUnit:larger value:1 toDate:start options:0];
    const NSTimeInterval day = 24 * 60 * 60;
    return NSMakeRange(1, isDays ? lround([end timeIntervalSinceDate:start] / day) : [self component:smaller fromDate:[end dateByAddingTimeInterval:-day]]);
}

// Base's writes the time zone twice, and so reads no date of the standard's.
static NSDateFormatter *formatterForISO8601(NSISO8601DateFormatter *standard) {
    NSISO8601DateFormatOptions options = [standard formatOptions] ?: NSISO8601DateFormatWithInternetDateTime;
#define WITH(option) (options & NSISO8601DateFormatWith##option)
    NSMutableArray *fields = [NSMutableArray array];
    if (WITH(Year)) [fields addObject:WITH(WeekOfYear) ? @"YYYY" : @"yyyy"];
    if (WITH(Month)) [fields addObject:@"MM"];
    if (WITH(WeekOfYear)) [fields addObject:@"'W'ww"];
    if (WITH(Day)) [fields addObject:WITH(WeekOfYear) ? @"ee" : WITH(Month) ? @"dd" : @"DDD"];
    NSMutableString *format = [NSMutableString stringWithString:[fields componentsJoinedByString:WITH(DashSeparatorInDate) ? @"-" : @""]];
    if (WITH(Time)) {
        if ([fields count]) [format appendString:WITH(SpaceBetweenDateAndTime) ? @" " : @"'T'"];
        [format appendString:WITH(ColonSeparatorInTime) ? @"HH:mm:ss" : @"HHmmss"];
        if (WITH(FractionalSeconds)) [format appendString:@".SSS"];
    }
    if (WITH(TimeZone)) [format appendString:WITH(ColonSeparatorInTimeZone) ? @"XXXXX" : @"XXXX"];
    NSDateFormatter *formatter = [[NSDateFormatter new] autorelease];
    // This locale's weeks are the standard's.
    [formatter setLocale:[NSLocale localeWithLocaleIdentifier:@"en_GB"]];
    [formatter setTimeZone:[standard timeZone] ?: [NSTimeZone timeZoneWithName:@"GMT"]];
    [formatter setDateFormat:format];
    return formatter;
}

static NSString *writeISO8601(id self, SEL command, NSDate *date) {
    return [formatterForISO8601(self) stringFromDate:date];
}

static NSDate *readISO8601(id self, SEL command, NSString *text) {
    return [formatterForISO8601(self) dateFromString:text];
}

WRAPPER(id, initISO8601, NSISO8601DateFormatter *self, SEL command) {
    self = initISO8601InBase(self, command);
    [self setTimeZone:[NSTimeZone timeZoneWithName:@"GMT"]];
    return self;
}

AT_LOAD(finishDates) {
    WRAP(CLASS(NSCalendar), rangeOfUnit:inUnit:forDate:, rangeOfUnit);
    WRAP(CLASS(NSISO8601DateFormatter), init, initISO8601);
    wrapMethod(CLASS(NSISO8601DateFormatter), @selector(stringFromDate:), writeISO8601);
    wrapMethod(CLASS(NSISO8601DateFormatter), @selector(dateFromString:), readISO8601);
}

// NSDateFormatter, NSISO8601DateFormatter and NSCalendarDate.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"

static NSDateFormatter *formatter(NSString *format, NSString *localeName) {
    NSDateFormatter *formatter = [NSDateFormatter new];
    formatter.locale = locale(localeName);
    formatter.timeZone = zone(@"GMT");
    formatter.dateFormat = format;
    return formatter;
}

static NSDate *parse(NSString *format, NSString *text) {
    return [formatter(format, @"en_US_POSIX") dateFromString:text];
}

static NSDateFormatter *styled(NSDateFormatterStyle dateStyle, NSDateFormatterStyle timeStyle, NSString *localeName) {
    NSDateFormatter *styled = formatter(nil, localeName);
    styled.dateStyle = dateStyle;
    styled.timeStyle = timeStyle;
    return styled;
}

static void writing(NSDate *date) {
    SHOW([styled(1, 1, @"en_US") stringFromDate:date], [styled(2, 2, @"en_US") stringFromDate:date], [styled(3, 3, @"en_US") stringFromDate:date]); //> 1/2/24, 3:04~PM | Jan 2, 2024 at 3:04:05~PM | January 2, 2024 at 3:04:05~PM GMT
    SHOW([styled(4, 0, @"de_DE") stringFromDate:date], [styled(0, 1, @"en_GB") stringFromDate:date], styled(1, 0, @"en_US").dateFormat, @([styled(0, 0, @"en") stringFromDate:date].length)); //> Dienstag, 2. Januar 2024 | 15:04 | M/d/yy | 0
    NSDateFormatter *custom = formatter(@"EEE, dd MMM yyyy hh:mm:ss.SSS a ZZZZZ", @"en_US_POSIX");
    custom.timeZone = zone(@"GMT+0530");
    SHOW([custom stringFromDate:[date dateByAddingTimeInterval:0.123]], [custom stringForObjectValue:@"text"], [custom stringForObjectValue:nil]); //> Tue, 02 Jan 2024 08:34:05.123 PM +05:30 | nil | nil
    custom.shortMonthSymbols = @[@"First"];
    custom.shortWeekdaySymbols = @[@"1", @"2", @"3"];
    custom.PMSymbol = @"late";
    SHOW([[custom copy] stringFromDate:date], [unarchived(custom) stringFromDate:date], custom.AMSymbol); //> 3, 02 First 2024 08:34:05.000 late +05:30 | 3, 02 First 2024 08:34:05.000 late +05:30 | AM
    custom.shortMonthSymbols = nil;
    SHOW(custom.shortMonthSymbols[0], @(custom.weekdaySymbols.count), custom.twoDigitStartDate, custom.gregorianStartDate); //> Jan | 7 | 1950-01-01 00:00:00 +0000 | 1582-10-15 00:00:00 +0000
    custom.dateFormat = @"y-MM-dd";
    custom.gregorianStartDate = NSDate.distantPast;
    NSDateFormatter *japanese = formatter(@"GGGG y", @"en_US"), *french = formatter(@"MMMM", @"fr_FR");
    japanese.calendar = calendar(@"japanese", @"GMT");
    french.formattingContext = NSFormattingContextBeginningOfSentence;
    SHOW([custom stringFromDate:gmt(@"1500-06-01 00:00:00")], [japanese stringFromDate:date], [french stringFromDate:date]); //> 1500-06-11 | Reiwa 6 | Janvier
    [french setLocalizedDateFormatFromTemplate:@"MMMMd"];
    SHOW(french.dateFormat, [NSDateFormatter dateFormatFromTemplate:@"jmm" options:0 locale:locale(@"en_US")], [NSDateFormatter dateFormatFromTemplate:@"yMd" options:0 locale:locale(@"de_DE")]); //> d MMMM | h:mm~a | d.M.y

    NSDateFormatter *relative = styled(2, 1, @"en_US");
    relative.doesRelativeDateFormatting = YES;
    // It is near noon in this zone, so the day cannot change during the test.
    relative.timeZone = [NSTimeZone timeZoneForSecondsFromGMT:43200 - time(NULL) % 86400 / 3600 * 3600];
    NSDate *tomorrow = [relative dateFromString:@"Tomorrow at 9:15 AM"];
    SHOW([relative stringFromDate:tomorrow], [relative stringFromDate:[tomorrow dateByAddingTimeInterval:-2 * 86400]], [relative stringFromDate:date]); //> Tomorrow at 9:15~AM | Yesterday at 9:15~AM | Jan {{.*}}
}

static void reading(void) {
    SHOW(parse(@"yyyy-MM-dd", @" 2024-02-29\n"), parse(@"yyyy-MM-dd", @"2024/02/29"), parse(@"HH:mm", @"10:30")); //> 2024-02-29 00:00:00 +0000 | 2024-02-29 00:00:00 +0000 | 2000-01-01 10:30:00 +0000
    SHOW(parse(@"yyyy-MM-dd", @"2024-13-45"), parse(@"yyyy-MM-dd", @"2023-02-29"), parse(@"yyyy-MM-dd", @"2024-01-02x"), parse(@"yyyy-MM-dd", @""), parse(@"yyyy-MM-dd", nil), parse(@"HH:mm", @"25:00")); //> nil | nil | nil | nil | nil | nil
    SHOW(parse(@"yyyy-MM-dd'T'HH:mm", @"2024-01-02 03:04"), parse(@"yyyy-MM-dd'T'HH:mm", @"2024-01-02T03:04Z"), parse(@"yyyyMMddHHmmZ", @"202401020304-0800")); //> nil | nil | 2024-01-02 11:04:00 +0000
    SHOW(parse(@"d MMM yy zzz", @"2 jan 49 PST"), parse(@"d MMM yy", @"2 Jan 50"), [styled(2, 1, @"en_US") dateFromString:@"Jan 2, 2024 at 3:04 PM"]); //> 2049-01-02 08:00:00 +0000 | 1950-01-02 00:00:00 +0000 | 2024-01-02 15:04:00 +0000
    SHOW(parse(@"yyyy-MM-dd'T'HH:mm:ss", @"2024-2-3T4:5:6"), parse(@"yyyyMMdd'dd'HHmmss", @"20240203dd040506")); //> 2024-02-03 04:05:06 +0000 | 2024-02-03 04:05:06 +0000
    NSDateFormatter *york = formatter(@"MM-dd HH:mm", @"en_US");
    york.timeZone = zone(@"America/New_York");
    york.defaultDate = gmt(@"2024-06-01 00:00:07");
    SHOW([york dateFromString:@"03-10 02:30"], [york dateFromString:@"11-03 01:30"]); //> nil | 2024-11-03 05:30:07 +0000
    york.lenient = YES;
    SHOW([york dateFromString:@"13-01 00:00"]); //> 2025-01-01 05:00:07 +0000

    id value;
    NSError *error;
    NSString *complaint;
    NSRange range = {3, 12};
    NSDateFormatter *plain = formatter(@"yyyy-MM-dd", @"en_US");
    BOOL found = [plain getObjectValue:&value forString:@"on 2024-01-02 at noon" range:&range error:&error];
    SHOW(@(found), value, NSStringFromRange(range)); //> 1 | 2024-01-02 00:00:00 +0000 | {3, 10}
    [plain getObjectValue:&value forString:@"soon" range:NULL error:&error];
    [plain getObjectValue:&value forString:@"soon" errorDescription:&complaint];
    SHOW(error.domain, @(error.code), complaint, RAISED([plain getObjectValue:&value forString:@"" range:&range error:NULL])); //> NSCocoaErrorDomain | 2048 | The value “soon” is invalid. | NSRangeException
}

static void standard(NSDate *date) {
    NSISO8601DateFormatter *iso = [NSISO8601DateFormatter new];
    SHOW([iso stringFromDate:date], [iso dateFromString:@"2024-01-02T03:04:05+01:00"], [iso dateFromString:@"2024-01-02T03:04:05.5Z"], [iso dateFromString:@"2024-01-02"]); //> 2024-01-02T15:04:05Z | 2024-01-02 02:04:05 +0000 | nil | nil
    iso.formatOptions |= NSISO8601DateFormatWithFractionalSeconds;
    iso.timeZone = zone(@"America/New_York");
    SHOW([unarchived(iso) stringFromDate:[iso dateFromString:@"2024-01-02T03:04:05.678Z"]]); //> 2024-01-01T22:04:05.678-05:00
    iso.formatOptions = NSISO8601DateFormatWithYear | NSISO8601DateFormatWithWeekOfYear | NSISO8601DateFormatWithDay | NSISO8601DateFormatWithDashSeparatorInDate;
    SHOW([[iso copy] stringFromDate:gmt(@"2021-01-03 12:00:00")], [iso dateFromString:@"2020-W53-07"]); //> 2020-W53-07 | 2021-01-03 05:00:00 +0000
    SHOW([NSISO8601DateFormatter stringFromDate:date timeZone:zone(@"GMT+1") formatOptions:NSISO8601DateFormatWithDay | NSISO8601DateFormatWithTime | NSISO8601DateFormatWithTimeZone]); //> 002T160405+0100
}

static void old(NSDate *date) {
    NSCalendarDate *day = [NSCalendarDate dateWithYear:2024 month:1 day:31 hour:15 minute:4 second:5 timeZone:zone(@"Europe/Paris")];
    SHOW(day, [day descriptionWithCalendarFormat:@"%a %A %b %B %e %j %y %I%p %1m %w %F %Z %%"]); //> 2024-01-31 15:04:05 +0100 | Wed Wednesday Jan January 31 031 24 03PM 1 3 000 Europe/Paris %
    SHOW(@(day.yearOfCommonEra), @(day.monthOfYear), @(day.dayOfMonth), @(day.dayOfWeek), @(day.dayOfYear), @(day.dayOfCommonEra), @(day.hourOfDay), @(day.minuteOfHour), @(day.secondOfMinute)); //> 2024 | 1 | 31 | 3 | 31 | 738916 | 15 | 4 | 5
    NSCalendarDate *later = [day dateByAddingYears:1 months:1 days:0 hours:1 minutes:0 seconds:0];
    NSInteger months, minutes;
    [later years:NULL months:&months days:NULL hours:NULL minutes:&minutes seconds:NULL sinceDate:day];
    SHOW(unarchived(later), @(months), @(minutes)); //> 2025-02-28 16:04:05 +0100 | 13 | 60
    SHOW([NSCalendarDate dateWithString:@"2 march 99 12:30am -0500" calendarFormat:@"%e %B %y %I:%M%p %z"], [NSCalendarDate dateWithString:@"2023-02-29" calendarFormat:@"%Y-%m-%d"]); //> 2 March 99 12:30AM -0500 | nil
    NSDateFormatter *formatter = [[NSDateFormatter alloc] initWithDateFormat:@"%d.%m.%Y" allowNaturalLanguage:NO];
    formatter.timeZone = zone(@"GMT");
    SHOW([formatter stringFromDate:date], [formatter dateFromString:@"03.02.2001"], [date descriptionWithCalendarFormat:@"%b" timeZone:nil locale:@{@"NSShortMonthNameArray": @[@"Jän"]}]); //> 02.01.2024 | 2001-02-03 00:00:00 +0000 | Jän
}

int main(void) {
    @autoreleasepool {
        NSDate *date = gmt(@"2024-01-02 15:04:05");
        writing(date);
        reading();
        standard(date);
        old(date);
    }
}

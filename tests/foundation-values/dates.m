// NSDate, NSDateInterval and CFDate.
//# variants: chained
//# env: TZ=UTC
//# flags: -fobjc-arc
#import "show.h"

@interface Noon : NSDate
@end

@implementation Noon
- (NSTimeInterval)timeIntervalSinceReferenceDate { return 43200; }
@end

static NSDate *at(NSTimeInterval seconds) { return [NSDate dateWithTimeIntervalSinceReferenceDate:seconds]; }

static NSDateInterval *span(double start, double end) { return [[NSDateInterval alloc] initWithStartDate:at(start) endDate:at(end)]; }

static void dates(void) {
    SHOW(at(0), at(-0.5), [NSDate dateWithTimeIntervalSince1970:1e9]);
    //> 2001-01-01 00:00:00 +0000 2000-12-31 23:59:59 +0000 2001-09-09 01:46:40 +0000
    SHOW(NSDate.distantPast, NSDate.distantFuture, [Noon new]);
    //> 0001-01-01 00:00:00 +0000 4001-01-01 00:00:00 +0000 2001-01-01 12:00:00 +0000
    SHOW(at(-152750 * 86400.0), at(-152751 * 86400.0)); //> 1582-10-15 00:00:00 +0000 1582-10-04 00:00:00 +0000
    SHOW(at(1).class, at(1e300).class, at(1).classForCoder); //> __NSTaggedDate __NSDate NSDate
    SHOW([at(0) descriptionWithLocale:[NSLocale localeWithLocaleIdentifier:@"de_DE"]]); //> Montag, 1. Januar 2001{{.*}}00:00:00 {{.+}}
    CHECK(at(1e300).description && at(NAN).description && [[at(0) descriptionWithLocale:nil] isEqual:at(0).description]);

    NSDate *noon = [Noon new], *later = [[NSDate alloc] initWithTimeInterval:5 sinceDate:noon];
    CHECK([noon isEqual:at(43200)] && noon.hash == at(43200).hash && [later timeIntervalSinceDate:noon] == 5);
    CHECK([noon compare:later] < 0 && [noon earlierDate:later] == noon && [noon laterDate:later] == later);
    CHECK([[noon dateByAddingTimeInterval:5] isEqualToDate:later] && [[at(1e300) dateByAddingTimeInterval:-1e300] isEqual:at(0)]);
    CHECK(fabs(NSDate.now.timeIntervalSince1970 - time(NULL)) < 100 && fabs([NSDate new].timeIntervalSinceNow) < 100);
    CHECK(fabs(CFAbsoluteTimeGetCurrent() - NSDate.timeIntervalSinceReferenceDate) < 100);
    CHECK([NSDate dateWithTimeIntervalSinceNow:1000].timeIntervalSinceNow > 900 && ![noon isEqual:@43200]);
    for (int round = 0; round < 20000; round++) {
        double seconds = ldexp((int64_t)next_random(), (int)(next_random() % 200) - 160);
        CHECK(at(seconds).timeIntervalSinceReferenceDate == seconds);
    }
}

static void intervals(void) {
    SHOW(span(0, 90));
    //> <NSDateInterval: {{0x[0-9a-f]+}}> (Start Date) 2001-01-01 00:00:00 +0000 + (Duration) 90.000000 seconds = (End Date) 2001-01-01 00:01:30 +0000
    CHECK([[span(0, 10) intersectionWithDateInterval:span(5, 20)] isEqual:span(5, 10)] && span(5, 10).hash == span(5, 10).hash);
    CHECK([span(0, 10) intersectsDateInterval:span(10, 20)] && ![span(0, 10) intersectionWithDateInterval:span(11, 20)]);
    CHECK([span(0, 10) containsDate:at(10)] && ![span(0, 10) containsDate:at(-1)] && [NSDateInterval new].duration == 0);
    CHECK([span(0, 10) compare:span(0, 11)] < 0 && [span(1, 2) compare:span(0, 11)] > 0);
    RAISES(span(1, 0)); //> NSGenericException {{.*}}Start date cannot be later in time than end date!
}

static void gregorian(void) {
    for (int round = 0; round < 5000; round++) {
        time_t since_1970 = (int64_t)(next_random() % 20000000000) - 9000000000;
        CFAbsoluteTime time = since_1970 - kCFAbsoluteTimeIntervalSince1970;
        CFGregorianDate date = CFAbsoluteTimeGetGregorianDate(time, NULL);
        struct tm parts;
        char text[40], ours[40];
        strftime(text, sizeof text, "%F %T %u %j %V", gmtime_r(&since_1970, &parts));
        snprintf(ours, sizeof ours, "%d-%02d-%02d %02d:%02d:%02.0f %d %03d %02d", (int)date.year, date.month, date.day, date.hour, date.minute, date.second,
                 (int)CFAbsoluteTimeGetDayOfWeek(time, NULL), (int)CFAbsoluteTimeGetDayOfYear(time, NULL), (int)CFAbsoluteTimeGetWeekOfYear(time, NULL));
        CHECK(!strcmp(text, ours) && !strncmp(text, at(time).description.UTF8String, 19));
        CHECK(CFGregorianDateGetAbsoluteTime(date, NULL) == time && CFGregorianDateIsValid(date, kCFGregorianAllUnits));
    }
    CHECK(!CFGregorianDateIsValid((CFGregorianDate){2023, 2, 29}, kCFGregorianAllUnits));
    CFTimeZoneRef paris = (__bridge CFTimeZoneRef)[NSTimeZone timeZoneWithName:@"Europe/Paris"];
    CFAbsoluteTime start = CFGregorianDateGetAbsoluteTime((CFGregorianDate){2024, 1, 31, 12}, paris);
    CFAbsoluteTime end = CFAbsoluteTimeAddGregorianUnits(start, paris, (CFGregorianUnits){.months = 3, .hours = 2});
    SHOW(CFBridgingRelease(CFDateCreate(NULL, start)), at(end)); //> 2024-01-31 11:00:00 +0000 2024-04-30 12:00:00 +0000
    CFGregorianUnits units = CFAbsoluteTimeGetDifferenceAsGregorianUnits(end, start, paris, kCFGregorianUnitsMonths | kCFGregorianUnitsSeconds);
    printf("%d %g\n", (int)units.months, units.seconds); //> 3 7200
    CFDateRef one = (__bridge CFDateRef)at(1), three = (__bridge CFDateRef)at(3);
    CHECK(CFDateCompare(one, three, NULL) < 0 && CFDateGetTimeIntervalSinceDate(three, one) == 2 && CFDateGetAbsoluteTime(one) == 1);
    CHECK(CFGetTypeID(one) == CFDateGetTypeID());
}

int main(void) {
    @autoreleasepool {
        dates();
        intervals();
        gregorian();
    }
}

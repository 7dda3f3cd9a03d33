// CFLocale, CFTimeZone, CFCalendar, CFDateFormatter and CFNumberFormatter, from C.
//# variants: chained native-O2
//# flags: -framework CoreFoundation
#include <CoreFoundation/CoreFoundation.h>

static const char *text(CFTypeRef string) {
    static char buffers[8][128];
    static int next;
    char *buffer = buffers[next++ % 8];
    return string && CFStringGetCString(string, buffer, 128, kCFStringEncodingUTF8) ? buffer : "NULL";
}

int main(void) {
    CFLocaleRef dutch = CFLocaleCreate(NULL, CFSTR("nl_NL")), english = CFLocaleCreate(NULL, CFSTR("en_US"));
    printf("%s %s %d\n", text(CFLocaleGetValue(dutch, kCFLocaleDecimalSeparator)), text(CFLocaleCopyDisplayNameForPropertyValue(dutch, kCFLocaleIdentifier, CFLocaleGetIdentifier(dutch))),
           CFGetTypeID(dutch) == CFLocaleGetTypeID()); //> , Nederlands (Nederland) 1
    printf("%s\n", text(CFLocaleCreateLocaleIdentifierFromComponents(NULL, CFLocaleCreateComponentsFromLocaleIdentifier(NULL, CFSTR("nl-BE"))))); //> nl_BE

    CFTimeZoneRef zone = CFTimeZoneCreateWithName(NULL, CFSTR("Europe/Amsterdam"), false);
    CFAbsoluteTime summer = CFTimeZoneGetNextDaylightSavingTimeTransition(zone, 0);
    printf("%.0f %.0f %d %s %d\n", summer, CFTimeZoneGetSecondsFromGMT(zone, summer), CFTimeZoneIsDaylightSavingTime(zone, summer - 1),
           text(CFTimeZoneCopyLocalizedName(zone, kCFTimeZoneNameStyleShortDaylightSaving, dutch)), CFTimeZoneCreateWithName(NULL, CFSTR("PDT"), false) == NULL); //> 7174800 7200 0 CEST 1

    CFCalendarRef calendar = CFCalendarCreateWithIdentifier(NULL, kCFGregorianCalendar);
    CFCalendarSetTimeZone(calendar, zone);
    CFAbsoluteTime time, later, start, length;
    int year, month, day, hour, weekday;
    CFCalendarComposeAbsoluteTime(calendar, &time, "yMdHms", 1965, 1, 31, 14, 10, 0);
    later = time;
    CFCalendarAddComponents(calendar, &later, 0, "yMH", 2, 1, -3);
    CFCalendarDecomposeAbsoluteTime(calendar, later, "yMdHE", &year, &month, &day, &hour, &weekday);
    printf("%d-%d-%d %d %d\n", year, month, day, hour, weekday); //> 1967-2-28 11 3
    CFCalendarGetComponentDifference(calendar, time, later, 0, "yd", &year, &day);
    CFCalendarGetTimeRangeOfUnit(calendar, kCFCalendarUnitDay, summer, &start, &length);
    printf("%d %d %.0f %ld %ld %d\n", year, day, length, CFCalendarGetRangeOfUnit(calendar, kCFCalendarUnitDay, kCFCalendarUnitMonth, later).length,
           CFCalendarGetOrdinalityOfUnit(calendar, kCFCalendarUnitYear, kCFCalendarUnitDay, later), CFCalendarComposeAbsoluteTime(calendar, &start, "?", 1)); //> 2 27 82800 28 -1 0
    CFGregorianDate date = CFAbsoluteTimeGetGregorianDate(CFAbsoluteTimeAddGregorianUnits(time, zone, (CFGregorianUnits){.months = 1}), zone);
    printf("%d-%d-%d %d %d %d\n", date.year, date.month, date.day, date.hour, CFAbsoluteTimeGetDayOfYear(time, zone), CFAbsoluteTimeGetWeekOfYear(time, zone)); //> 1965-2-28 14 31 4

    CFDateFormatterRef dates = CFDateFormatterCreate(NULL, dutch, kCFDateFormatterLongStyle, kCFDateFormatterNoStyle);
    CFDateFormatterSetProperty(dates, kCFDateFormatterTimeZone, zone);
    printf("%s\n", text(CFDateFormatterCreateStringWithAbsoluteTime(NULL, dates, time))); //> 31 januari 1965
    CFDateFormatterSetFormat(dates, CFSTR("y"));
    CFDateFormatterSetProperty(dates, kCFDateFormatterCalendarName, kCFBuddhistCalendar);
    CFRange range = {1, 6};
    Boolean found = CFDateFormatterGetAbsoluteTimeFromString(dates, CFSTR("(2544!)"), &range, &time);
    printf("%d %ld %.0f %s %d\n", found, range.length, time, text(CFDateFormatterCopyProperty(dates, kCFDateFormatterCalendarName)),
           CFDateFormatterCopyProperty(dates, kCFDateFormatterIsLenient) == kCFBooleanFalse); //> 1 4 -3600 buddhist 1
    dates = CFDateFormatterCreateISO8601Formatter(NULL, kCFISO8601DateFormatWithInternetDateTime);
    CFDateFormatterSetProperty(dates, kCFDateFormatterTimeZone, zone);
    printf("%s\n", text(CFDateFormatterCreateStringWithAbsoluteTime(NULL, dates, 0))); //> 2001-01-01T01:00:00+01:00

    CFNumberFormatterRef numbers = CFNumberFormatterCreate(NULL, english, kCFNumberFormatterDecimalStyle);
    double value = 1234.5;
    int whole = 0;
    CFNumberFormatterSetProperty(numbers, kCFNumberFormatterMinFractionDigits, CFNumberCreate(NULL, kCFNumberIntType, &(int){2}));
    printf("%s %s %s\n", text(CFNumberFormatterCreateStringWithValue(NULL, numbers, kCFNumberDoubleType, &value)), text(CFNumberFormatterGetFormat(numbers)),
           text(CFNumberFormatterCopyProperty(numbers, kCFNumberFormatterDefaultFormat))); //> 1,234.50 #,##0.00# #,##0.###
    range = CFRangeMake(0, 5);
    CFNumberFormatterGetValueFromString(numbers, CFSTR("42.5a"), &range, kCFNumberDoubleType, &value);
    printf("%g %ld ", value, range.length);
    CFNumberFormatterGetValueFromString(numbers, CFSTR("42.5a"), &range, kCFNumberIntType, &whole);
    printf("%d %ld\n", whole, range.length); //> 42.5 4 42 2
    CFNumberFormatterGetDecimalInfoForCurrencyCode(CFSTR("KWD"), &whole, &value);
    printf("%d %g %s\n", whole, value, text(CFNumberFormatterCopyProperty(numbers, kCFNumberFormatterInfinitySymbol))); //> 3 0 ∞
}

#pragma once

#include <CoreFoundation/CFDate.h>
#include <CoreFoundation/CFLocale.h>

CF_IMPLICIT_BRIDGING_ENABLED

typedef struct CF_BRIDGED_MUTABLE_TYPE(id) __CFDateFormatter *CFDateFormatterRef;
typedef CFStringRef CFDateFormatterKey;

typedef CF_ENUM(CFIndex, CFDateFormatterStyle) {
    kCFDateFormatterNoStyle,
    kCFDateFormatterShortStyle,
    kCFDateFormatterMediumStyle,
    kCFDateFormatterLongStyle,
    kCFDateFormatterFullStyle,
};

typedef CF_OPTIONS(CFOptionFlags, CFISO8601DateFormatOptions) {
    kCFISO8601DateFormatWithYear = 1UL << 0,
    kCFISO8601DateFormatWithMonth = 1UL << 1,
    kCFISO8601DateFormatWithWeekOfYear = 1UL << 2,
    kCFISO8601DateFormatWithDay = 1UL << 4,
    kCFISO8601DateFormatWithTime = 1UL << 5,
    kCFISO8601DateFormatWithTimeZone = 1UL << 6,
    kCFISO8601DateFormatWithSpaceBetweenDateAndTime = 1UL << 7,
    kCFISO8601DateFormatWithDashSeparatorInDate = 1UL << 8,
    kCFISO8601DateFormatWithColonSeparatorInTime = 1UL << 9,
    kCFISO8601DateFormatWithColonSeparatorInTimeZone = 1UL << 10,
    kCFISO8601DateFormatWithFractionalSeconds = 1UL << 11,
    kCFISO8601DateFormatWithFullDate = 0x113,
    kCFISO8601DateFormatWithFullTime = 0x660,
    kCFISO8601DateFormatWithInternetDateTime = 0x773,
};

CF_EXPORT const CFDateFormatterKey kCFDateFormatterAMSymbol;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterCalendar;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterCalendarName;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterDefaultDate;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterDefaultFormat;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterDoesRelativeDateFormattingKey;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterEraSymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterGregorianStartDate;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterIsLenient;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterLongEraSymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterMonthSymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterPMSymbol;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterQuarterSymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterShortMonthSymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterShortQuarterSymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterShortStandaloneMonthSymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterShortStandaloneQuarterSymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterShortStandaloneWeekdaySymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterShortWeekdaySymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterStandaloneMonthSymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterStandaloneQuarterSymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterStandaloneWeekdaySymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterTimeZone;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterTwoDigitStartDate;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterVeryShortMonthSymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterVeryShortStandaloneMonthSymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterVeryShortStandaloneWeekdaySymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterVeryShortWeekdaySymbols;
CF_EXPORT const CFDateFormatterKey kCFDateFormatterWeekdaySymbols;

CF_EXPORT CFTypeID CFDateFormatterGetTypeID(void);
CF_EXPORT CFDateFormatterRef CFDateFormatterCreate(CFAllocatorRef allocator, CFLocaleRef locale, CFDateFormatterStyle dateStyle, CFDateFormatterStyle timeStyle);
CF_EXPORT CFDateFormatterRef CFDateFormatterCreateISO8601Formatter(CFAllocatorRef allocator, CFISO8601DateFormatOptions options);
CF_EXPORT CFStringRef CFDateFormatterCreateDateFormatFromTemplate(CFAllocatorRef allocator, CFStringRef fields, CFOptionFlags options, CFLocaleRef locale);

CF_EXPORT CFLocaleRef CFDateFormatterGetLocale(CFDateFormatterRef formatter);
CF_EXPORT CFDateFormatterStyle CFDateFormatterGetDateStyle(CFDateFormatterRef formatter);
CF_EXPORT CFDateFormatterStyle CFDateFormatterGetTimeStyle(CFDateFormatterRef formatter);
CF_EXPORT CFStringRef CFDateFormatterGetFormat(CFDateFormatterRef formatter);
CF_EXPORT void CFDateFormatterSetFormat(CFDateFormatterRef formatter, CFStringRef format);
CF_EXPORT CFTypeRef CFDateFormatterCopyProperty(CFDateFormatterRef formatter, CFDateFormatterKey key);
CF_EXPORT void CFDateFormatterSetProperty(CFDateFormatterRef formatter, CFStringRef key, CFTypeRef value);

CF_EXPORT CFStringRef CFDateFormatterCreateStringWithDate(CFAllocatorRef allocator, CFDateFormatterRef formatter, CFDateRef date);
CF_EXPORT CFStringRef CFDateFormatterCreateStringWithAbsoluteTime(CFAllocatorRef allocator, CFDateFormatterRef formatter, CFAbsoluteTime time);
CF_EXPORT CFDateRef CFDateFormatterCreateDateFromString(CFAllocatorRef allocator, CFDateFormatterRef formatter, CFStringRef string, CFRange *range);
CF_EXPORT Boolean CFDateFormatterGetAbsoluteTimeFromString(CFDateFormatterRef formatter, CFStringRef string, CFRange *range, CFAbsoluteTime *time);

CF_IMPLICIT_BRIDGING_DISABLED

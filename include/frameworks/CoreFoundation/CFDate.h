#pragma once

#include <CoreFoundation/CFBase.h>

CF_IMPLICIT_BRIDGING_ENABLED

typedef double CFTimeInterval;
typedef CFTimeInterval CFAbsoluteTime;
typedef const struct CF_BRIDGED_TYPE(NSDate) __CFDate *CFDateRef;
typedef const struct CF_BRIDGED_TYPE(NSTimeZone) __CFTimeZone *CFTimeZoneRef;

typedef struct {
    SInt32 year;
    SInt8 month, day, hour, minute;
    double second;
} CFGregorianDate;

typedef struct {
    SInt32 years, months, days, hours, minutes;
    double seconds;
} CFGregorianUnits;

typedef CF_OPTIONS(CFOptionFlags, CFGregorianUnitFlags) {
    kCFGregorianUnitsYears = 1UL << 0,
    kCFGregorianUnitsMonths = 1UL << 1,
    kCFGregorianUnitsDays = 1UL << 2,
    kCFGregorianUnitsHours = 1UL << 3,
    kCFGregorianUnitsMinutes = 1UL << 4,
    kCFGregorianUnitsSeconds = 1UL << 5,
    kCFGregorianAllUnits = 0x00FFFFFF,
};

CF_EXPORT const CFTimeInterval kCFAbsoluteTimeIntervalSince1970;
CF_EXPORT const CFTimeInterval kCFAbsoluteTimeIntervalSince1904;

CF_EXPORT CFAbsoluteTime CFAbsoluteTimeGetCurrent(void);

CF_EXPORT CFTypeID CFDateGetTypeID(void);
CF_EXPORT CFDateRef CFDateCreate(CFAllocatorRef allocator, CFAbsoluteTime time);
CF_EXPORT CFAbsoluteTime CFDateGetAbsoluteTime(CFDateRef date);
CF_EXPORT CFTimeInterval CFDateGetTimeIntervalSinceDate(CFDateRef date, CFDateRef other);
CF_EXPORT CFComparisonResult CFDateCompare(CFDateRef date, CFDateRef other, void *context);

CF_EXPORT Boolean CFGregorianDateIsValid(CFGregorianDate date, CFOptionFlags units);
CF_EXPORT CFAbsoluteTime CFGregorianDateGetAbsoluteTime(CFGregorianDate date, CFTimeZoneRef zone);
CF_EXPORT CFGregorianDate CFAbsoluteTimeGetGregorianDate(CFAbsoluteTime time, CFTimeZoneRef zone);
CF_EXPORT CFAbsoluteTime CFAbsoluteTimeAddGregorianUnits(CFAbsoluteTime time, CFTimeZoneRef zone, CFGregorianUnits units);
CF_EXPORT CFGregorianUnits CFAbsoluteTimeGetDifferenceAsGregorianUnits(CFAbsoluteTime end, CFAbsoluteTime start, CFTimeZoneRef zone, CFOptionFlags units);
CF_EXPORT SInt32 CFAbsoluteTimeGetDayOfWeek(CFAbsoluteTime time, CFTimeZoneRef zone);
CF_EXPORT SInt32 CFAbsoluteTimeGetDayOfYear(CFAbsoluteTime time, CFTimeZoneRef zone);
CF_EXPORT SInt32 CFAbsoluteTimeGetWeekOfYear(CFAbsoluteTime time, CFTimeZoneRef zone);

CF_IMPLICIT_BRIDGING_DISABLED

#pragma once

#include <CoreFoundation/CFData.h>
#include <CoreFoundation/CFDate.h>
#include <CoreFoundation/CFLocale.h>

CF_IMPLICIT_BRIDGING_ENABLED

typedef CF_ENUM(CFIndex, CFTimeZoneNameStyle) {
    kCFTimeZoneNameStyleStandard,
    kCFTimeZoneNameStyleShortStandard,
    kCFTimeZoneNameStyleDaylightSaving,
    kCFTimeZoneNameStyleShortDaylightSaving,
    kCFTimeZoneNameStyleGeneric,
    kCFTimeZoneNameStyleShortGeneric,
};

CF_EXPORT const CFStringRef kCFTimeZoneSystemTimeZoneDidChangeNotification;

CF_EXPORT CFTypeID CFTimeZoneGetTypeID(void);
CF_EXPORT CFTimeZoneRef CFTimeZoneCopySystem(void);
CF_EXPORT void CFTimeZoneResetSystem(void);
CF_EXPORT CFTimeZoneRef CFTimeZoneCopyDefault(void);
CF_EXPORT void CFTimeZoneSetDefault(CFTimeZoneRef zone);
CF_EXPORT CFArrayRef CFTimeZoneCopyKnownNames(void);
CF_EXPORT CFDictionaryRef CFTimeZoneCopyAbbreviationDictionary(void);
CF_EXPORT void CFTimeZoneSetAbbreviationDictionary(CFDictionaryRef abbreviations);

CF_EXPORT CFTimeZoneRef CFTimeZoneCreate(CFAllocatorRef allocator, CFStringRef name, CFDataRef data);
CF_EXPORT CFTimeZoneRef CFTimeZoneCreateWithTimeIntervalFromGMT(CFAllocatorRef allocator, CFTimeInterval offset);
CF_EXPORT CFTimeZoneRef CFTimeZoneCreateWithName(CFAllocatorRef allocator, CFStringRef name, Boolean triesAbbreviations);

CF_EXPORT CFStringRef CFTimeZoneGetName(CFTimeZoneRef zone);
CF_EXPORT CFDataRef CFTimeZoneGetData(CFTimeZoneRef zone);
CF_EXPORT CFTimeInterval CFTimeZoneGetSecondsFromGMT(CFTimeZoneRef zone, CFAbsoluteTime time);
CF_EXPORT CFStringRef CFTimeZoneCopyAbbreviation(CFTimeZoneRef zone, CFAbsoluteTime time);
CF_EXPORT Boolean CFTimeZoneIsDaylightSavingTime(CFTimeZoneRef zone, CFAbsoluteTime time);
CF_EXPORT CFTimeInterval CFTimeZoneGetDaylightSavingTimeOffset(CFTimeZoneRef zone, CFAbsoluteTime time);
CF_EXPORT CFAbsoluteTime CFTimeZoneGetNextDaylightSavingTimeTransition(CFTimeZoneRef zone, CFAbsoluteTime time);
CF_EXPORT CFStringRef CFTimeZoneCopyLocalizedName(CFTimeZoneRef zone, CFTimeZoneNameStyle style, CFLocaleRef locale);

CF_IMPLICIT_BRIDGING_DISABLED

// CFLocale and CFTimeZone.
#import "cf.h"

#define LOCALE_KEYS(KEY)                                                                                \
    KEY(Identifier) KEY(LanguageCode) KEY(CountryCode) KEY(ScriptCode) KEY(VariantCode) KEY(Calendar)   \
    KEY(CalendarIdentifier) KEY(CollationIdentifier) KEY(UsesMetricSystem) KEY(MeasurementSystem)       \
    KEY(DecimalSeparator) KEY(GroupingSeparator) KEY(CurrencySymbol) KEY(CurrencyCode)                  \
    KEY(QuotationBeginDelimiterKey) KEY(QuotationEndDelimiterKey)                                       \
    KEY(AlternateQuotationBeginDelimiterKey) KEY(AlternateQuotationEndDelimiterKey)

#define DEFINE_LOCALE_KEY(name) CFLocaleKey kCFLocale##name;
LOCALE_KEYS(DEFINE_LOCALE_KEY)

AT_LOAD(shareLocaleKeys) {
#define SHARE_LOCALE_KEY(name) kCFLocale##name = NSLocale##name;
    LOCALE_KEYS(SHARE_LOCALE_KEY)
}

CFLocaleRef CFLocaleCopyCurrent(void) { return OWNED([NSLocale currentLocale]); }
CFLocaleRef CFLocaleGetSystem(void) { return KEPT([NSLocale class], [NSLocale systemLocale]); }
CFLocaleRef CFLocaleCreate(CFAllocatorRef allocator, CFStringRef identifier) {
    return POOLED([[NSLocale alloc] initWithLocaleIdentifier:identifier]);
}
CFStringRef CFLocaleGetIdentifier(CFLocaleRef locale) { return KEPT(locale, [locale localeIdentifier]); }
CFTypeRef CFLocaleGetValue(CFLocaleRef locale, CFLocaleKey key) { return KEPT(locale, [locale objectForKey:key]); }
CFArrayRef CFLocaleCopyPreferredLanguages(void) { return OWNED([NSLocale preferredLanguages]); }
CFArrayRef CFLocaleCopyAvailableLocaleIdentifiers(void) { return OWNED([NSLocale availableLocaleIdentifiers]); }

CFStringRef CFLocaleCopyDisplayNameForPropertyValue(CFLocaleRef locale, CFLocaleKey key, CFStringRef value) {
    return OWNED([locale displayNameForKey:key value:value]);
}

CFStringRef CFLocaleCreateCanonicalLocaleIdentifierFromString(CFAllocatorRef allocator, CFStringRef text) {
    return OWNED([NSLocale canonicalLocaleIdentifierFromString:text]);
}

#define DATE(time) [NSDate dateWithTimeIntervalSinceReferenceDate:time]

CFTimeZoneRef CFTimeZoneCopySystem(void) { return OWNED([NSTimeZone systemTimeZone]); }
CFTimeZoneRef CFTimeZoneCopyDefault(void) { return OWNED([NSTimeZone defaultTimeZone]); }
void CFTimeZoneSetDefault(CFTimeZoneRef zone) { [NSTimeZone setDefaultTimeZone:zone]; }
void CFTimeZoneResetSystem(void) { @autoreleasepool { [NSTimeZone resetSystemTimeZone]; } }
CFStringRef CFTimeZoneGetName(CFTimeZoneRef zone) { return KEPT(zone, [zone name]); }
CFArrayRef CFTimeZoneCopyKnownNames(void) { return OWNED([NSTimeZone knownTimeZoneNames]); }
CFTimeInterval CFTimeZoneGetSecondsFromGMT(CFTimeZoneRef zone, CFAbsoluteTime time) {
    return POOLED([zone secondsFromGMTForDate:DATE(time)]);
}
CFStringRef CFTimeZoneCopyAbbreviation(CFTimeZoneRef zone, CFAbsoluteTime time) {
    return OWNED([zone abbreviationForDate:DATE(time)]);
}
Boolean CFTimeZoneIsDaylightSavingTime(CFTimeZoneRef zone, CFAbsoluteTime time) {
    return POOLED([zone isDaylightSavingTimeForDate:DATE(time)]);
}

CFTimeZoneRef CFTimeZoneCreateWithName(CFAllocatorRef allocator, CFStringRef name, Boolean triesAbbreviation) {
    return OWNED([NSTimeZone timeZoneWithName:name]
                     ?: triesAbbreviation ? [NSTimeZone timeZoneWithAbbreviation:name]
                                          : nil);
}

CFTimeZoneRef CFTimeZoneCreateWithTimeIntervalFromGMT(CFAllocatorRef allocator, CFTimeInterval offset) {
    return OWNED([NSTimeZone timeZoneForSecondsFromGMT:offset]);
}

#pragma once

#include <CoreFoundation/CFLocale.h>
#include <CoreFoundation/CFNumber.h>

CF_IMPLICIT_BRIDGING_ENABLED

typedef struct CF_BRIDGED_MUTABLE_TYPE(id) __CFNumberFormatter *CFNumberFormatterRef;
typedef CFStringRef CFNumberFormatterKey;

typedef CF_ENUM(CFIndex, CFNumberFormatterStyle) {
    kCFNumberFormatterNoStyle,
    kCFNumberFormatterDecimalStyle,
    kCFNumberFormatterCurrencyStyle,
    kCFNumberFormatterPercentStyle,
    kCFNumberFormatterScientificStyle,
    kCFNumberFormatterSpellOutStyle,
    kCFNumberFormatterOrdinalStyle,
    kCFNumberFormatterCurrencyISOCodeStyle = 8,
    kCFNumberFormatterCurrencyPluralStyle,
    kCFNumberFormatterCurrencyAccountingStyle,
};

typedef CF_ENUM(CFIndex, CFNumberFormatterRoundingMode) {
    kCFNumberFormatterRoundCeiling,
    kCFNumberFormatterRoundFloor,
    kCFNumberFormatterRoundDown,
    kCFNumberFormatterRoundUp,
    kCFNumberFormatterRoundHalfEven,
    kCFNumberFormatterRoundHalfDown,
    kCFNumberFormatterRoundHalfUp,
};

typedef CF_ENUM(CFIndex, CFNumberFormatterPadPosition) {
    kCFNumberFormatterPadBeforePrefix,
    kCFNumberFormatterPadAfterPrefix,
    kCFNumberFormatterPadBeforeSuffix,
    kCFNumberFormatterPadAfterSuffix,
};

typedef CF_OPTIONS(CFOptionFlags, CFNumberFormatterOptionFlags) { kCFNumberFormatterParseIntegersOnly = 1 };

CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterAlwaysShowDecimalSeparator;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterCurrencyCode;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterCurrencyDecimalSeparator;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterCurrencyGroupingSeparator;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterCurrencySymbol;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterDecimalSeparator;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterDefaultFormat;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterExponentSymbol;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterFormatWidth;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterGroupingSeparator;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterGroupingSize;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterInfinitySymbol;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterInternationalCurrencySymbol;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterIsLenient;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterMaxFractionDigits;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterMaxIntegerDigits;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterMaxSignificantDigits;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterMinFractionDigits;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterMinGroupingDigits;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterMinIntegerDigits;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterMinSignificantDigits;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterMinusSign;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterMultiplier;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterNaNSymbol;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterNegativePrefix;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterNegativeSuffix;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterPaddingCharacter;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterPaddingPosition;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterPerMillSymbol;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterPercentSymbol;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterPlusSign;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterPositivePrefix;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterPositiveSuffix;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterRoundingIncrement;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterRoundingMode;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterSecondaryGroupingSize;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterUseGroupingSeparator;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterUseSignificantDigits;
CF_EXPORT const CFNumberFormatterKey kCFNumberFormatterZeroSymbol;

CF_EXPORT CFTypeID CFNumberFormatterGetTypeID(void);
CF_EXPORT CFNumberFormatterRef CFNumberFormatterCreate(CFAllocatorRef allocator, CFLocaleRef locale, CFNumberFormatterStyle style);
CF_EXPORT CFLocaleRef CFNumberFormatterGetLocale(CFNumberFormatterRef formatter);
CF_EXPORT CFNumberFormatterStyle CFNumberFormatterGetStyle(CFNumberFormatterRef formatter);
CF_EXPORT CFStringRef CFNumberFormatterGetFormat(CFNumberFormatterRef formatter);
CF_EXPORT void CFNumberFormatterSetFormat(CFNumberFormatterRef formatter, CFStringRef format);
CF_EXPORT CFTypeRef CFNumberFormatterCopyProperty(CFNumberFormatterRef formatter, CFNumberFormatterKey key);
CF_EXPORT void CFNumberFormatterSetProperty(CFNumberFormatterRef formatter, CFNumberFormatterKey key, CFTypeRef value);

CF_EXPORT CFStringRef CFNumberFormatterCreateStringWithNumber(CFAllocatorRef allocator, CFNumberFormatterRef formatter, CFNumberRef number);
CF_EXPORT CFStringRef CFNumberFormatterCreateStringWithValue(CFAllocatorRef allocator, CFNumberFormatterRef formatter, CFNumberType type, const void *value);
CF_EXPORT CFNumberRef CFNumberFormatterCreateNumberFromString(CFAllocatorRef allocator, CFNumberFormatterRef formatter, CFStringRef string, CFRange *range, CFOptionFlags options);
CF_EXPORT Boolean CFNumberFormatterGetValueFromString(CFNumberFormatterRef formatter, CFStringRef string, CFRange *range, CFNumberType type, void *value);
CF_EXPORT Boolean CFNumberFormatterGetDecimalInfoForCurrencyCode(CFStringRef code, int32_t *fractionDigits, double *roundingIncrement);

CF_IMPLICIT_BRIDGING_DISABLED

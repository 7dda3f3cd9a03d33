#pragma once

#include <CoreFoundation/CFArray.h>
#include <CoreFoundation/CFBase.h>
#include <CoreFoundation/CFCharacterSet.h>
#include <CoreFoundation/CFData.h>
#include <CoreFoundation/CFDictionary.h>
#include <CoreFoundation/CFError.h>
#include <CoreFoundation/CFLocale.h>

#ifdef __clang__
#define CFSTR(text) ((CFStringRef)__builtin___CFStringMakeConstantString("" text ""))
#else
#define CFSTR(text) __CFStringMakeConstantString("" text "")
#endif

#define kCFStringEncodingInvalidId (0xffffffffU)

typedef UInt32 CFStringEncoding;
typedef CF_ENUM(CFStringEncoding, CFStringBuiltInEncodings) {
    kCFStringEncodingMacRoman = 0,
    kCFStringEncodingWindowsLatin1 = 0x0500,
    kCFStringEncodingISOLatin1 = 0x0201,
    kCFStringEncodingNextStepLatin = 0x0B01,
    kCFStringEncodingASCII = 0x0600,
    kCFStringEncodingNonLossyASCII = 0x0BFF,
    kCFStringEncodingUTF8 = 0x08000100,
    kCFStringEncodingUnicode = 0x0100,
    kCFStringEncodingUTF16 = 0x0100,
    kCFStringEncodingUTF16BE = 0x10000100,
    kCFStringEncodingUTF16LE = 0x14000100,
    kCFStringEncodingUTF32 = 0x0C000100,
    kCFStringEncodingUTF32BE = 0x18000100,
    kCFStringEncodingUTF32LE = 0x1C000100,
};

typedef CF_OPTIONS(CFOptionFlags, CFStringCompareFlags) {
    kCFCompareCaseInsensitive = 1,
    kCFCompareBackwards = 4,
    kCFCompareAnchored = 8,
    kCFCompareNonliteral = 16,
    kCFCompareLocalized = 32,
    kCFCompareNumerically = 64,
    kCFCompareDiacriticInsensitive = 128,
    kCFCompareWidthInsensitive = 256,
    kCFCompareForcedOrdering = 512,
};

typedef CF_ENUM(CFIndex, CFStringNormalizationForm) {
    kCFStringNormalizationFormD,
    kCFStringNormalizationFormKD,
    kCFStringNormalizationFormC,
    kCFStringNormalizationFormKC,
};

CF_EXPORT const CFStringRef kCFStringTransformLatinKatakana;
CF_EXPORT const CFStringRef kCFStringTransformLatinHiragana;
CF_EXPORT const CFStringRef kCFStringTransformLatinHangul;
CF_EXPORT const CFStringRef kCFStringTransformLatinArabic;
CF_EXPORT const CFStringRef kCFStringTransformLatinHebrew;
CF_EXPORT const CFStringRef kCFStringTransformLatinThai;
CF_EXPORT const CFStringRef kCFStringTransformLatinCyrillic;
CF_EXPORT const CFStringRef kCFStringTransformLatinGreek;
CF_EXPORT const CFStringRef kCFStringTransformToLatin;
CF_EXPORT const CFStringRef kCFStringTransformMandarinLatin;
CF_EXPORT const CFStringRef kCFStringTransformHiraganaKatakana;
CF_EXPORT const CFStringRef kCFStringTransformFullwidthHalfwidth;
CF_EXPORT const CFStringRef kCFStringTransformToXMLHex;
CF_EXPORT const CFStringRef kCFStringTransformToUnicodeName;
CF_EXPORT const CFStringRef kCFStringTransformStripCombiningMarks;
CF_EXPORT const CFStringRef kCFStringTransformStripDiacritics;

CF_IMPLICIT_BRIDGING_ENABLED

CF_EXPORT CFTypeID CFStringGetTypeID(void);
CF_EXPORT CFStringRef CFStringCreateWithCString(CFAllocatorRef allocator, const char *text, CFStringEncoding encoding);
CF_EXPORT CFStringRef CFStringCreateWithPascalString(CFAllocatorRef allocator, ConstStr255Param text, CFStringEncoding encoding);
CF_EXPORT CFStringRef CFStringCreateWithBytes(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length, CFStringEncoding encoding, Boolean isExternal);
CF_EXPORT CFStringRef CFStringCreateWithCharacters(CFAllocatorRef allocator, const UniChar *characters, CFIndex length);
CF_EXPORT CFStringRef CFStringCreateWithCStringNoCopy(CFAllocatorRef allocator, const char *text, CFStringEncoding encoding, CFAllocatorRef deallocator);
CF_EXPORT CFStringRef CFStringCreateWithPascalStringNoCopy(CFAllocatorRef allocator, ConstStr255Param text, CFStringEncoding encoding, CFAllocatorRef deallocator);
CF_EXPORT CFStringRef CFStringCreateWithBytesNoCopy(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length, CFStringEncoding encoding, Boolean isExternal, CFAllocatorRef deallocator);
CF_EXPORT CFStringRef CFStringCreateWithCharactersNoCopy(CFAllocatorRef allocator, const UniChar *characters, CFIndex length, CFAllocatorRef deallocator);
CF_EXPORT CFStringRef CFStringCreateWithFileSystemRepresentation(CFAllocatorRef allocator, const char *path);
CF_EXPORT CFStringRef CFStringCreateFromExternalRepresentation(CFAllocatorRef allocator, CFDataRef data, CFStringEncoding encoding);
CF_EXPORT CFStringRef CFStringCreateWithSubstring(CFAllocatorRef allocator, CFStringRef string, CFRange range);
CF_EXPORT CFStringRef CFStringCreateCopy(CFAllocatorRef allocator, CFStringRef string);
CF_EXPORT CFStringRef CFStringCreateWithFormat(CFAllocatorRef allocator, CFDictionaryRef options, CFStringRef format, ...) CF_FORMAT_FUNCTION(3, 4);
CF_EXPORT CFStringRef CFStringCreateWithFormatAndArguments(CFAllocatorRef allocator, CFDictionaryRef options, CFStringRef format, va_list arguments) CF_FORMAT_FUNCTION(3, 0);
CF_EXPORT CFStringRef CFStringCreateStringWithValidatedFormat(CFAllocatorRef allocator, CFDictionaryRef options, CFStringRef expected, CFStringRef format, CFErrorRef *error, ...) CF_FORMAT_FUNCTION(3, 6);
CF_EXPORT CFStringRef CFStringCreateStringWithValidatedFormatAndArguments(CFAllocatorRef allocator, CFDictionaryRef options, CFStringRef expected, CFStringRef format, va_list arguments, CFErrorRef *error) CF_FORMAT_FUNCTION(3, 0);
CF_EXPORT CFStringRef CFStringCreateByCombiningStrings(CFAllocatorRef allocator, CFArrayRef strings, CFStringRef separator);
CF_EXPORT CFArrayRef CFStringCreateArrayBySeparatingStrings(CFAllocatorRef allocator, CFStringRef string, CFStringRef separator);

CF_EXPORT CFIndex CFStringGetLength(CFStringRef string);
CF_EXPORT UniChar CFStringGetCharacterAtIndex(CFStringRef string, CFIndex index);
CF_EXPORT void CFStringGetCharacters(CFStringRef string, CFRange range, UniChar *buffer);
CF_EXPORT Boolean CFStringGetCString(CFStringRef string, char *buffer, CFIndex room, CFStringEncoding encoding);
CF_EXPORT Boolean CFStringGetPascalString(CFStringRef string, StringPtr buffer, CFIndex room, CFStringEncoding encoding);
CF_EXPORT Boolean CFStringGetFileSystemRepresentation(CFStringRef string, char *buffer, CFIndex room);
CF_EXPORT const char *CFStringGetCStringPtr(CFStringRef string, CFStringEncoding encoding);
CF_EXPORT ConstStringPtr CFStringGetPascalStringPtr(CFStringRef string, CFStringEncoding encoding);
CF_EXPORT const UniChar *CFStringGetCharactersPtr(CFStringRef string);
CF_EXPORT CFIndex CFStringGetBytes(CFStringRef string, CFRange range, CFStringEncoding encoding, UInt8 lossByte, Boolean isExternal, UInt8 *buffer, CFIndex room, CFIndex *used);
CF_EXPORT CFDataRef CFStringCreateExternalRepresentation(CFAllocatorRef allocator, CFStringRef string, CFStringEncoding encoding, UInt8 lossByte);
CF_EXPORT CFStringEncoding CFStringGetSmallestEncoding(CFStringRef string);
CF_EXPORT CFStringEncoding CFStringGetFastestEncoding(CFStringRef string);
CF_EXPORT CFIndex CFStringGetMaximumSizeOfFileSystemRepresentation(CFStringRef string);
CF_EXPORT SInt32 CFStringGetIntValue(CFStringRef string);
CF_EXPORT double CFStringGetDoubleValue(CFStringRef string);

CF_EXPORT CFComparisonResult CFStringCompare(CFStringRef string, CFStringRef other, CFStringCompareFlags flags);
CF_EXPORT CFComparisonResult CFStringCompareWithOptions(CFStringRef string, CFStringRef other, CFRange range, CFStringCompareFlags flags);
CF_EXPORT CFComparisonResult CFStringCompareWithOptionsAndLocale(CFStringRef string, CFStringRef other, CFRange range, CFStringCompareFlags flags, CFLocaleRef locale);
CF_EXPORT CFRange CFStringFind(CFStringRef string, CFStringRef part, CFStringCompareFlags flags);
CF_EXPORT Boolean CFStringFindWithOptions(CFStringRef string, CFStringRef part, CFRange range, CFStringCompareFlags flags, CFRange *result);
CF_EXPORT Boolean CFStringFindWithOptionsAndLocale(CFStringRef string, CFStringRef part, CFRange range, CFStringCompareFlags flags, CFLocaleRef locale, CFRange *result);
CF_EXPORT Boolean CFStringFindCharacterFromSet(CFStringRef string, CFCharacterSetRef set, CFRange range, CFStringCompareFlags flags, CFRange *result);
CF_EXPORT CFArrayRef CFStringCreateArrayWithFindResults(CFAllocatorRef allocator, CFStringRef string, CFStringRef part, CFRange range, CFStringCompareFlags flags);
CF_EXPORT Boolean CFStringHasPrefix(CFStringRef string, CFStringRef prefix);
CF_EXPORT Boolean CFStringHasSuffix(CFStringRef string, CFStringRef suffix);
CF_EXPORT CFRange CFStringGetRangeOfComposedCharactersAtIndex(CFStringRef string, CFIndex index);
CF_EXPORT void CFStringGetLineBounds(CFStringRef string, CFRange range, CFIndex *start, CFIndex *end, CFIndex *contentsEnd);
CF_EXPORT void CFStringGetParagraphBounds(CFStringRef string, CFRange range, CFIndex *start, CFIndex *end, CFIndex *contentsEnd);

CF_EXPORT CFMutableStringRef CFStringCreateMutable(CFAllocatorRef allocator, CFIndex maxLength);
CF_EXPORT CFMutableStringRef CFStringCreateMutableCopy(CFAllocatorRef allocator, CFIndex maxLength, CFStringRef string);
CF_EXPORT CFMutableStringRef CFStringCreateMutableWithExternalCharactersNoCopy(CFAllocatorRef allocator, UniChar *characters, CFIndex length, CFIndex capacity, CFAllocatorRef charactersAllocator);
CF_EXPORT void CFStringSetExternalCharactersNoCopy(CFMutableStringRef string, UniChar *characters, CFIndex length, CFIndex capacity);
CF_EXPORT void CFStringAppend(CFMutableStringRef string, CFStringRef tail);
CF_EXPORT void CFStringAppendCharacters(CFMutableStringRef string, const UniChar *characters, CFIndex length);
CF_EXPORT void CFStringAppendCString(CFMutableStringRef string, const char *text, CFStringEncoding encoding);
CF_EXPORT void CFStringAppendPascalString(CFMutableStringRef string, ConstStr255Param text, CFStringEncoding encoding);
CF_EXPORT void CFStringAppendFormat(CFMutableStringRef string, CFDictionaryRef options, CFStringRef format, ...) CF_FORMAT_FUNCTION(3, 4);
CF_EXPORT void CFStringAppendFormatAndArguments(CFMutableStringRef string, CFDictionaryRef options, CFStringRef format, va_list arguments) CF_FORMAT_FUNCTION(3, 0);
CF_EXPORT void CFStringInsert(CFMutableStringRef string, CFIndex index, CFStringRef part);
CF_EXPORT void CFStringDelete(CFMutableStringRef string, CFRange range);
CF_EXPORT void CFStringReplace(CFMutableStringRef string, CFRange range, CFStringRef replacement);
CF_EXPORT void CFStringReplaceAll(CFMutableStringRef string, CFStringRef replacement);
CF_EXPORT CFIndex CFStringFindAndReplace(CFMutableStringRef string, CFStringRef target, CFStringRef replacement, CFRange range, CFStringCompareFlags flags);
CF_EXPORT void CFStringPad(CFMutableStringRef string, CFStringRef padding, CFIndex length, CFIndex index);
CF_EXPORT void CFStringTrim(CFMutableStringRef string, CFStringRef part);
CF_EXPORT void CFStringTrimWhitespace(CFMutableStringRef string);
CF_EXPORT void CFStringLowercase(CFMutableStringRef string, CFLocaleRef locale);
CF_EXPORT void CFStringUppercase(CFMutableStringRef string, CFLocaleRef locale);
CF_EXPORT void CFStringCapitalize(CFMutableStringRef string, CFLocaleRef locale);
CF_EXPORT void CFStringNormalize(CFMutableStringRef string, CFStringNormalizationForm form);
CF_EXPORT void CFStringFold(CFMutableStringRef string, CFStringCompareFlags flags, CFLocaleRef locale);
CF_EXPORT Boolean CFStringTransform(CFMutableStringRef string, CFRange *range, CFStringRef transform, Boolean reverse);

CF_EXPORT CFStringEncoding CFStringGetSystemEncoding(void);
CF_EXPORT const CFStringEncoding *CFStringGetListOfAvailableEncodings(void);
CF_EXPORT Boolean CFStringIsEncodingAvailable(CFStringEncoding encoding);
CF_EXPORT CFIndex CFStringGetMaximumSizeForEncoding(CFIndex length, CFStringEncoding encoding);
CF_EXPORT CFStringRef CFStringGetNameOfEncoding(CFStringEncoding encoding);
CF_EXPORT CFStringEncoding CFStringGetMostCompatibleMacStringEncoding(CFStringEncoding encoding);
CF_EXPORT unsigned long CFStringConvertEncodingToNSStringEncoding(CFStringEncoding encoding);
CF_EXPORT CFStringEncoding CFStringConvertNSStringEncodingToEncoding(unsigned long encoding);
CF_EXPORT UInt32 CFStringConvertEncodingToWindowsCodepage(CFStringEncoding encoding);
CF_EXPORT CFStringEncoding CFStringConvertWindowsCodepageToEncoding(UInt32 page);
CF_EXPORT CFStringRef CFStringConvertEncodingToIANACharSetName(CFStringEncoding encoding);
CF_EXPORT CFStringEncoding CFStringConvertIANACharSetNameToEncoding(CFStringRef name);

CF_EXPORT void CFShowStr(CFStringRef string);
CF_EXPORT CFStringRef __CFStringMakeConstantString(const char *text) CF_FORMAT_ARGUMENT(1);

CF_IMPLICIT_BRIDGING_DISABLED

CF_INLINE Boolean CFStringIsSurrogateHighCharacter(UniChar unit) { return (unit & 0xFC00) == 0xD800; }
CF_INLINE Boolean CFStringIsSurrogateLowCharacter(UniChar unit) { return (unit & 0xFC00) == 0xDC00; }

CF_INLINE UTF32Char CFStringGetLongCharacterForSurrogatePair(UniChar high, UniChar low) {
    return 0x10000U + ((high & 0x3FFU) << 10) + (low & 0x3FFU);
}

CF_INLINE Boolean CFStringGetSurrogatePairForLongCharacter(UTF32Char character, UniChar *units) {
    Boolean isPair = character >= 0x10000 && character < 0x110000;
    if (units) units[0] = (UniChar)(isPair ? 0xD800 + ((character - 0x10000) >> 10) : character);
    if (units && isPair) units[1] = (UniChar)(0xDC00 + (character & 0x3FF));
    return isPair;
}

#define __kCFStringInlineBufferLength 64

typedef struct {
    UniChar buffer[__kCFStringInlineBufferLength];
    CFStringRef theString;
    const UniChar *directUniCharBuffer;
    const char *directCStringBuffer;
    CFRange rangeToBuffer;
    CFIndex bufferedRangeStart, bufferedRangeEnd;
} CFStringInlineBuffer;

CF_INLINE void CFStringInitInlineBuffer(CFStringRef string, CFStringInlineBuffer *cache, CFRange range) {
    cache->theString = string;
    cache->rangeToBuffer = range;
    cache->directUniCharBuffer = CFStringGetCharactersPtr(string);
    cache->directCStringBuffer = CFStringGetCStringPtr(string, kCFStringEncodingASCII);
    cache->bufferedRangeStart = cache->bufferedRangeEnd = 0;
}

CF_INLINE UniChar CFStringGetCharacterFromInlineBuffer(CFStringInlineBuffer *cache, CFIndex index) {
    CFIndex origin = cache->rangeToBuffer.location, length = cache->rangeToBuffer.length;
    if (index < 0 || index >= length) return 0;
    if (cache->directUniCharBuffer) return cache->directUniCharBuffer[origin + index];
    if (cache->directCStringBuffer) return (UniChar)cache->directCStringBuffer[origin + index];
    if (index < cache->bufferedRangeStart || index >= cache->bufferedRangeEnd) {
        CFIndex start = index - index % __kCFStringInlineBufferLength, end = start + __kCFStringInlineBufferLength;
        cache->bufferedRangeStart = start;
        cache->bufferedRangeEnd = end = end < length ? end : length;
        CFStringGetCharacters(cache->theString, CFRangeMake(origin + start, end - start), cache->buffer);
    }
    return cache->buffer[index - cache->bufferedRangeStart];
}

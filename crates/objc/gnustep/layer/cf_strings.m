// CFString and CFCharacterSet. Their comparison flags have the values of NSString's options.
#import "cf.h"

static const struct {
    CFStringEncoding core;
    NSStringEncoding foundation;
} encodings[] = {
    {kCFStringEncodingUTF8, NSUTF8StringEncoding},
    {kCFStringEncodingASCII, NSASCIIStringEncoding},
    {kCFStringEncodingMacRoman, NSMacOSRomanStringEncoding},
    {kCFStringEncodingISOLatin1, NSISOLatin1StringEncoding},
    {kCFStringEncodingWindowsLatin1, NSWindowsCP1252StringEncoding},
    {kCFStringEncodingNextStepLatin, NSNEXTSTEPStringEncoding},
    {kCFStringEncodingNonLossyASCII, NSNonLossyASCIIStringEncoding},
    {kCFStringEncodingUTF16, NSUTF16StringEncoding},
    {kCFStringEncodingUTF16BE, NSUTF16BigEndianStringEncoding},
    {kCFStringEncodingUTF16LE, NSUTF16LittleEndianStringEncoding},
    {kCFStringEncodingUTF32, NSUTF32StringEncoding},
    {kCFStringEncodingUTF32BE, NSUTF32BigEndianStringEncoding},
    {kCFStringEncodingUTF32LE, NSUTF32LittleEndianStringEncoding},
    // Beyond these, a Mac sets the top bit of CoreFoundation's number. Base 1.28 has its own.
    {0x0202, NSISOLatin2StringEncoding},
    {0x0205, NSISOCyrillicStringEncoding},
    {0x0207, NSISOGreekStringEncoding},
    {0x020F, NSISOLatin9StringEncoding},
    {0x0420, NSShiftJISStringEncoding},
    {0x0501, NSWindowsCP1250StringEncoding},
    {0x0502, NSWindowsCP1251StringEncoding},
    {0x0503, NSWindowsCP1253StringEncoding},
    {0x0504, NSWindowsCP1254StringEncoding},
    {0x0820, NSISO2022JPStringEncoding},
    {0x0920, NSJapaneseEUCStringEncoding},
    {0x0940, NSKoreanEUCStringEncoding},
    {0x0A02, NSKOI8RStringEncoding},
#if GNUSTEP_BASE_MINOR_VERSION < 29
    {0x0930, NSGB2312StringEncoding},
    {0x0A03, NSBIG5StringEncoding},
#else
    {0x0930, 0x80000930},
    {0x0A03, 0x80000A03},
#endif
};

unsigned long CFStringConvertEncodingToNSStringEncoding(CFStringEncoding encoding) {
    for (size_t index = 0; index < sizeof encodings / sizeof *encodings; index++) {
        if (encodings[index].core == encoding) return encodings[index].foundation;
    }
    return kCFStringEncodingInvalidId;
}

CFStringEncoding CFStringConvertNSStringEncodingToEncoding(unsigned long encoding) {
    for (size_t index = 0; index < sizeof encodings / sizeof *encodings; index++) {
        if (encodings[index].foundation == encoding) return encodings[index].core;
    }
    return kCFStringEncodingInvalidId;
}

Boolean CFStringIsEncodingAvailable(CFStringEncoding encoding) {
    return CFStringConvertEncodingToNSStringEncoding(encoding) != kCFStringEncodingInvalidId;
}

CFStringEncoding CFStringGetSystemEncoding(void) { return kCFStringEncodingMacRoman; }
CFStringEncoding CFStringGetFastestEncoding(CFStringRef string) { return kCFStringEncodingUTF16; }

// Without a byte order mark, these two are in the machine's order.
static NSStringEncoding withoutMark(NSStringEncoding encoding) {
    if (encoding == NSUTF16StringEncoding) return NSUTF16LittleEndianStringEncoding;
    return encoding == NSUTF32StringEncoding ? NSUTF32LittleEndianStringEncoding : encoding;
}

CFStringRef CFStringCreateWithBytes(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length,
                                    CFStringEncoding encoding, Boolean isExternal) {
    if (!CFStringIsEncodingAvailable(encoding)) return NULL;
    NSStringEncoding given = CFStringConvertEncodingToNSStringEncoding(encoding);
    return POOLED([[NSString alloc] initWithBytes:bytes
                                           length:length
                                         encoding:isExternal ? given : withoutMark(given)]);
}

CFStringRef CFStringCreateWithCString(CFAllocatorRef allocator, const char *text, CFStringEncoding encoding) {
    return CFStringCreateWithBytes(allocator, (const UInt8 *)text, strlen(text), encoding, false);
}

CFStringRef CFStringCreateWithFileSystemRepresentation(CFAllocatorRef allocator, const char *path) {
    return CFStringCreateWithCString(allocator, path, kCFStringEncodingUTF8);
}

CFStringRef CFStringCreateWithCharacters(CFAllocatorRef allocator, const UniChar *characters, CFIndex length) {
    return [[NSString alloc] initWithCharacters:characters length:length];
}

CFStringRef CFStringCreateFromExternalRepresentation(CFAllocatorRef allocator, CFDataRef data,
                                                     CFStringEncoding encoding) {
    return CFStringCreateWithBytes(allocator, [data bytes], [data length], encoding, true);
}

// The string has a copy, but its maker may use the buffer for as long as the string lives.
static CFStringRef owningBuffer(CFStringRef string, const void *buffer, CFAllocatorRef deallocator) {
    if (string && deallocator != kCFAllocatorNull) {
        NSData *owner = [[NSData alloc] initWithBytesNoCopy:(void *)buffer length:1 freeWhenDone:YES];
        objc_setAssociatedObject(string, owningBuffer, owner, OBJC_ASSOCIATION_RETAIN);
        [owner release];
    }
    return string;
}

CFStringRef CFStringCreateWithBytesNoCopy(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length,
                                          CFStringEncoding encoding, Boolean isExternal, CFAllocatorRef deallocator) {
    return owningBuffer(CFStringCreateWithBytes(allocator, bytes, length, encoding, isExternal), bytes, deallocator);
}

CFStringRef CFStringCreateWithCStringNoCopy(CFAllocatorRef allocator, const char *text, CFStringEncoding encoding,
                                            CFAllocatorRef deallocator) {
    return owningBuffer(CFStringCreateWithCString(allocator, text, encoding), text, deallocator);
}

CFStringRef CFStringCreateWithCharactersNoCopy(CFAllocatorRef allocator, const UniChar *characters, CFIndex length,
                                               CFAllocatorRef deallocator) {
    return owningBuffer(CFStringCreateWithCharacters(allocator, characters, length), characters, deallocator);
}

CFStringRef CFStringCreateWithFormatAndArguments(CFAllocatorRef allocator, CFDictionaryRef options, CFStringRef format,
                                                 va_list arguments) {
    return POOLED([[NSString alloc] initWithFormat:format arguments:arguments]);
}

CFStringRef CFStringCreateWithFormat(CFAllocatorRef allocator, CFDictionaryRef options, CFStringRef format, ...) {
    va_list arguments;
    va_start(arguments, format);
    CFStringRef string = CFStringCreateWithFormatAndArguments(allocator, options, format, arguments);
    va_end(arguments);
    return string;
}

CFStringRef CFStringCreateCopy(CFAllocatorRef allocator, CFStringRef string) { return [string copy]; }

CFStringRef CFStringCreateWithSubstring(CFAllocatorRef allocator, CFStringRef string, CFRange range) {
    return OWNED([string substringWithRange:fromRange(range)]);
}

CFStringRef CFStringCreateByCombiningStrings(CFAllocatorRef allocator, CFArrayRef strings, CFStringRef separator) {
    return OWNED([strings componentsJoinedByString:separator]);
}

CFArrayRef CFStringCreateArrayBySeparatingStrings(CFAllocatorRef allocator, CFStringRef string, CFStringRef separator) {
    return OWNED([string componentsSeparatedByString:separator]);
}

CFIndex CFStringGetLength(CFStringRef string) { return [string length]; }
UniChar CFStringGetCharacterAtIndex(CFStringRef string, CFIndex index) { return [string characterAtIndex:index]; }
SInt32 CFStringGetIntValue(CFStringRef string) { return POOLED([string intValue]); }
double CFStringGetDoubleValue(CFStringRef string) { return POOLED([string doubleValue]); }

void CFStringGetCharacters(CFStringRef string, CFRange range, UniChar *buffer) {
    [string getCharacters:buffer range:fromRange(range)];
}

// Encodes as much of `range` as can be encoded and fits, and returns how many units that is.
// With no buffer it only measures. A character with no encoding becomes `lossByte`, unless that is 0.
static NSUInteger encodeRange(NSString *string, NSRange range, NSStringEncoding encoding, UInt8 lossByte,
                              BOOL isExternal, UInt8 *buffer, NSUInteger room, NSUInteger *usedBytes) {
    __block NSUInteger used = 0;
    BOOL (^append)(NSData *) = ^BOOL(NSData *data) {
        if (!data || (buffer && [data length] > room - used)) return NO;
        if (buffer) memcpy(buffer + used, [data bytes], [data length]);
        used += [data length];
        return YES;
    };
    NSUInteger done = 0;
    @autoreleasepool {
        NSStringEncoding plain = withoutMark(encoding);
        NSData *mark = [NSData dataWithBytes:"\xff\xfe\0" length:encoding == NSUTF16StringEncoding ? 2 : 4];
        BOOL goesOn = !isExternal || plain == encoding || append(mark);
        // A caller that converts a long string piece by piece must not pay for all of it each time.
        NSUInteger step = buffer ? MIN(range.length, MAX(room, 1)) : range.length;
        while (goesOn && done < range.length) {
            NSRange part = NSMakeRange(range.location + done, MIN(step, range.length - done));
            BOOL splitsPair = CFStringIsSurrogateHighCharacter([string characterAtIndex:NSMaxRange(part) - 1]) &&
                              NSMaxRange(part) < NSMaxRange(range) &&
                              CFStringIsSurrogateLowCharacter([string characterAtIndex:NSMaxRange(part)]);
            part.length += splitsPair;
            NSData *data = [[string substringWithRange:part] dataUsingEncoding:plain allowLossyConversion:NO];
            if (!data && step == 1 && lossByte) data = [NSData dataWithBytes:&lossByte length:1];
            if (append(data)) {
                done += part.length;
            } else {
                goesOn = step > 1;
                step /= 2;
            }
        }
    }
    if (usedBytes) *usedBytes = used;
    return done;
}

CFIndex CFStringGetBytes(CFStringRef string, CFRange range, CFStringEncoding encoding, UInt8 lossByte,
                         Boolean isExternal, UInt8 *buffer, CFIndex room, CFIndex *used) {
    if (!CFStringIsEncodingAvailable(encoding)) range.length = 0;
    return encodeRange(string, fromRange(range), CFStringConvertEncodingToNSStringEncoding(encoding), lossByte,
                       isExternal, room > 0 ? buffer : NULL, room, (NSUInteger *)used);
}

Boolean CFStringGetCString(CFStringRef string, char *buffer, CFIndex room, CFStringEncoding encoding) {
    if (room < 1) return false;
    CFIndex length = [string length], used = 0;
    CFIndex done = room > 1 ? CFStringGetBytes(string, CFRangeMake(0, length), encoding, 0, false, (UInt8 *)buffer,
                                               room - 1, &used)
                            : 0;
    buffer[done == length ? used : 0] = 0;
    return done == length;
}

Boolean CFStringGetFileSystemRepresentation(CFStringRef string, char *buffer, CFIndex room) {
    return CFStringGetCString(string, buffer, room, kCFStringEncodingUTF8);
}

CFDataRef CFStringCreateExternalRepresentation(CFAllocatorRef allocator, CFStringRef string, CFStringEncoding encoding,
                                               UInt8 lossByte) {
    CFRange all = CFRangeMake(0, [string length]);
    CFIndex size;
    if (CFStringGetBytes(string, all, encoding, lossByte, true, NULL, 0, &size) < all.length) return NULL;
    NSMutableData *data = [[NSMutableData alloc] initWithLength:size];
    CFStringGetBytes(string, all, encoding, lossByte, true, [data mutableBytes], size, NULL);
    return data;
}

// NULL is always a legal answer, but programs count on a Mac's answer for ASCII.
const char *CFStringGetCStringPtr(CFStringRef string, CFStringEncoding encoding) {
    if (encoding != kCFStringEncodingUTF8 && encoding != kCFStringEncodingASCII &&
        encoding != kCFStringEncodingMacRoman)
        return NULL;
    if ([string isKindOfClass:[NSMutableString class]]) return NULL;
    @autoreleasepool {
        NSMutableData *text = [[[string dataUsingEncoding:NSASCIIStringEncoding] mutableCopy] autorelease];
        [text increaseLengthBy:1];
        return [keep(string, text) bytes];
    }
}

// Base does not say how it holds a string. The caller turns to CFStringGetCharacters.
const UniChar *CFStringGetCharactersPtr(CFStringRef string) { return NULL; }

CFIndex CFStringGetMaximumSizeForEncoding(CFIndex length, CFStringEncoding encoding) {
    switch (encoding) {
    case kCFStringEncodingASCII:
    case kCFStringEncodingMacRoman:
    case kCFStringEncodingISOLatin1:
    case kCFStringEncodingWindowsLatin1: return length;
    case kCFStringEncodingUTF16:
    case kCFStringEncodingUTF16BE:
    case kCFStringEncodingUTF16LE: return 2 * length;
    case kCFStringEncodingUTF8: return 3 * length;
    case kCFStringEncodingUTF32:
    case kCFStringEncodingUTF32BE:
    case kCFStringEncodingUTF32LE: return 4 * length;
    default: return 8 * length;
    }
}

CFIndex CFStringGetMaximumSizeOfFileSystemRepresentation(CFStringRef string) { return 3 * [string length] + 1; }

// CoreFoundation compares literally unless told otherwise, and Foundation the other way round.
static NSStringCompareOptions compareOptions(CFStringCompareFlags flags) {
    NSStringCompareOptions literal =
        flags & (kCFCompareNonliteral | kCFCompareCaseInsensitive | kCFCompareNumerically) ? 0 : NSLiteralSearch;
    return (flags & ~(kCFCompareNonliteral | kCFCompareLocalized)) | literal;
}

CFComparisonResult CFStringCompareWithOptions(CFStringRef one, CFStringRef other, CFRange range,
                                              CFStringCompareFlags flags) {
    return (CFComparisonResult)POOLED([one compare:other
                                           options:compareOptions(flags)
                                             range:fromRange(range)
                                            locale:flags & kCFCompareLocalized ? [NSLocale currentLocale] : nil]);
}

CFComparisonResult CFStringCompare(CFStringRef one, CFStringRef other, CFStringCompareFlags flags) {
    return CFStringCompareWithOptions(one, other, CFRangeMake(0, [one length]), flags);
}

Boolean CFStringFindWithOptions(CFStringRef string, CFStringRef part, CFRange range, CFStringCompareFlags flags,
                                CFRange *result) {
    NSRange found = POOLED([string rangeOfString:part options:compareOptions(flags) range:fromRange(range)]);
    if (found.length && result) *result = toRange(found);
    return found.length > 0;
}

CFRange CFStringFind(CFStringRef string, CFStringRef part, CFStringCompareFlags flags) {
    CFRange found = {kCFNotFound, 0};
    CFStringFindWithOptions(string, part, CFRangeMake(0, [string length]), flags, &found);
    return found;
}

Boolean CFStringHasPrefix(CFStringRef string, CFStringRef prefix) { return [string hasPrefix:prefix]; }
Boolean CFStringHasSuffix(CFStringRef string, CFStringRef suffix) { return [string hasSuffix:suffix]; }

CFMutableStringRef CFStringCreateMutable(CFAllocatorRef allocator, CFIndex limit) { return [NSMutableString new]; }

CFMutableStringRef CFStringCreateMutableCopy(CFAllocatorRef allocator, CFIndex limit, CFStringRef string) {
    return [string mutableCopy];
}

void CFStringAppend(CFMutableStringRef string, CFStringRef tail) { [string appendString:tail]; }
void CFStringInsert(CFMutableStringRef string, CFIndex index, CFStringRef part) {
    [string insertString:part atIndex:index];
}
void CFStringDelete(CFMutableStringRef string, CFRange range) { [string deleteCharactersInRange:fromRange(range)]; }
void CFStringReplaceAll(CFMutableStringRef string, CFStringRef text) { [string setString:text]; }

void CFStringReplace(CFMutableStringRef string, CFRange range, CFStringRef part) {
    [string replaceCharactersInRange:fromRange(range) withString:part];
}

static void appendAndRelease(CFMutableStringRef string, CFStringRef tail) {
    if (tail) [string appendString:tail];
    [tail release];
}

void CFStringAppendCString(CFMutableStringRef string, const char *text, CFStringEncoding encoding) {
    appendAndRelease(string, CFStringCreateWithCString(NULL, text, encoding));
}

void CFStringAppendCharacters(CFMutableStringRef string, const UniChar *characters, CFIndex length) {
    appendAndRelease(string, CFStringCreateWithCharacters(NULL, characters, length));
}

void CFStringAppendFormatAndArguments(CFMutableStringRef string, CFDictionaryRef options, CFStringRef format,
                                      va_list arguments) {
    appendAndRelease(string, CFStringCreateWithFormatAndArguments(NULL, options, format, arguments));
}

void CFStringAppendFormat(CFMutableStringRef string, CFDictionaryRef options, CFStringRef format, ...) {
    va_list arguments;
    va_start(arguments, format);
    CFStringAppendFormatAndArguments(string, options, format, arguments);
    va_end(arguments);
}

CFIndex CFStringFindAndReplace(CFMutableStringRef string, CFStringRef old, CFStringRef replacement, CFRange range,
                               CFStringCompareFlags flags) {
    return POOLED([string replaceOccurrencesOfString:old
                                          withString:replacement
                                             options:compareOptions(flags)
                                               range:fromRange(range)]);
}

#define REWRITE(string, text) \
    @autoreleasepool { [string setString:[[text copy] autorelease]]; }

void CFStringLowercase(CFMutableStringRef string, CFLocaleRef locale) {
    REWRITE(string, [string lowercaseStringWithLocale:locale])
}
void CFStringUppercase(CFMutableStringRef string, CFLocaleRef locale) {
    REWRITE(string, [string uppercaseStringWithLocale:locale])
}
void CFStringCapitalize(CFMutableStringRef string, CFLocaleRef locale) {
    REWRITE(string, [string capitalizedStringWithLocale:locale])
}

void CFStringTrimWhitespace(CFMutableStringRef string) {
    REWRITE(string, [string stringByTrimmingCharactersInSet:[NSCharacterSet whitespaceAndNewlineCharacterSet]])
}

void CFStringNormalize(CFMutableStringRef string, CFStringNormalizationForm form) {
    SEL normalizers[] = {
        @selector(decomposedStringWithCanonicalMapping), @selector(decomposedStringWithCompatibilityMapping),
        @selector(precomposedStringWithCanonicalMapping), @selector(precomposedStringWithCompatibilityMapping)};
    REWRITE(string, [string performSelector:normalizers[form & 3]])
}

CFCharacterSetRef CFCharacterSetCreateWithCharactersInString(CFAllocatorRef allocator, CFStringRef string) {
    return OWNED([NSCharacterSet characterSetWithCharactersInString:string]);
}

Boolean CFCharacterSetIsCharacterMember(CFCharacterSetRef set, UniChar character) {
    return [set characterIsMember:character];
}
Boolean CFCharacterSetIsLongCharacterMember(CFCharacterSetRef set, UTF32Char character) {
    return [set longCharacterIsMember:character];
}

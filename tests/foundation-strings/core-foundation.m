// CFString, its encodings and its tokenizer.
//# variants: chained
//# flags: -fobjc-arc
#include "expect.h"

#define TAKE(made) CFBridgingRelease(made)
#define AS(object) ((__bridge id)(object))
#define SPAN(range, start, count) HOLDS((range).location == (start) && (range).length == (count))
#define UTF8 kCFStringEncodingUTF8

static void creating(void) {
    SAME(TAKE(CFStringCreateWithCString(NULL, "caf\xe9", kCFStringEncodingASCII)), @"café");
    SAME(TAKE(CFStringCreateWithCString(NULL, "caf\xe9", UTF8)), nil);
    SAME(TAKE(CFStringCreateWithBytes(NULL, (UInt8[]){0, 'h'}, 2, kCFStringEncodingUTF16, true)), @"h");
    SAME(TAKE(CFStringCreateWithBytes(NULL, (UInt8 *)u"h", 2, kCFStringEncodingUTF16, false)), @"h");
    SAME(TAKE(CFStringCreateWithCharacters(NULL, u"hé", 2)), @"hé");
    SAME(TAKE(CFStringCreateWithPascalString(NULL, (UInt8 *)"\2abc", UTF8)), @"ab");
    SAME(TAKE(CFStringCreateWithPascalStringNoCopy(NULL, (UInt8 *)strdup("\2abc"), UTF8, kCFAllocatorMalloc)), @"ab");
    SAME(TAKE(CFStringCreateWithCStringNoCopy(NULL, "abc", UTF8, kCFAllocatorNull)), @"abc");
    SAME(TAKE(CFStringCreateWithBytesNoCopy(NULL, (UInt8 *)strdup("é"), 2, UTF8, false, NULL)), @"é");
    SAME(TAKE(CFStringCreateWithCharactersNoCopy(NULL, u"hé", 2, kCFAllocatorNull)), @"hé");
    SAME(TAKE(CFStringCreateWithFileSystemRepresentation(NULL, "/é")), @"/é");
    SAME(TAKE(CFStringCreateWithSubstring(NULL, CFSTR("abcd"), CFRangeMake(1, 2))), @"bc");
    SAME(TAKE(CFStringCreateCopy(NULL, CFSTR("é"))), @"é");
    SAME(TAKE(CFStringCreateWithFormat(NULL, NULL, CFSTR("%@ %.1f"), CFSTR("a"), 1.5)), @"a 1.5");
    CFErrorRef error = NULL;
    SAME(TAKE(CFStringCreateStringWithValidatedFormat(NULL, NULL, CFSTR("%d"), CFSTR("<%x>"), &error, 10)), @"<a>");
    SAME(TAKE(CFStringCreateStringWithValidatedFormat(NULL, NULL, CFSTR("%d"), CFSTR("%s"), &error, 10)), nil);
    EQUAL([(NSError *)TAKE(error) code], NSFormattingError);
    CFArrayRef parts = CFAutorelease(CFStringCreateArrayBySeparatingStrings(NULL, CFSTR("a, b"), CFSTR(", ")));
    SAME(TAKE(CFStringCreateByCombiningStrings(NULL, parts, CFSTR("//"))), @"a//b");
    HOLDS(__CFStringMakeConstantString("a lasting string") == __CFStringMakeConstantString("a lasting string"));
    SAME(TAKE(CFXMLCreateStringByEscapingEntities(NULL, CFSTR("<a b=\"é\">&'"), NULL)), @"&lt;a b=&quot;é&quot;&gt;&amp;&apos;");
    SAME(TAKE(CFXMLCreateStringByUnescapingEntities(NULL, CFSTR("&amp;lt;&#233;&#x1F600;&c;&no; &"), (__bridge CFDictionaryRef) @{@"c" : @"©"})), @"&lt;é😀©&no; &");
}

static void reading(void) {
    char text[8];
    UInt8 bytes[8];
    CFIndex used, start, end, contents;
    CFRange range;
    HOLDS(CFGetTypeID(CFSTR("a")) == CFStringGetTypeID() && CFStringGetLength(CFSTR("😀")) == 2 && CFStringGetCharacterAtIndex(CFSTR("aé"), 1) == 0xe9);
    HOLDS(CFStringGetCString(CFSTR("é"), text, 3, UTF8) && !CFStringGetCString(CFSTR("é"), text, 2, UTF8));
    HOLDS(CFStringGetPascalString(CFSTR("é"), bytes, 3, UTF8) && bytes[0] == 2 && !CFStringGetPascalString(CFSTR("é"), bytes, 2, UTF8));
    HOLDS(CFStringGetFileSystemRepresentation(CFSTR("/a"), text, CFStringGetMaximumSizeOfFileSystemRepresentation(CFSTR("/a"))) && !strcmp(text, "/a"));
    HOLDS(!strcmp(CFStringGetCStringPtr(CFSTR("a"), UTF8), "a") && !CFStringGetCStringPtr(CFSTR("é"), UTF8) && CFStringGetCharactersPtr(CFSTR("é"))[0] == 0xe9);
    EQUAL(CFStringGetBytes(CFSTR("aéb"), CFRangeMake(0, 3), kCFStringEncodingASCII, '*', false, bytes, 8, &used), 3);
    HOLDS(used == 3 && !memcmp(bytes, "a*b", 3));
    EQUAL(CFStringGetBytes(CFSTR("aéb"), CFRangeMake(0, 3), kCFStringEncodingASCII, 0, false, NULL, 0, NULL), 1);
    CFDataRef data = CFAutorelease(CFStringCreateExternalRepresentation(NULL, CFSTR("中"), kCFStringEncodingGB_18030_2000, 0));
    SAME(hex(AS(data)), @"d6d0");
    SAME(TAKE(CFStringCreateFromExternalRepresentation(NULL, data, kCFStringEncodingGBK_95)), @"中");
    HOLDS(CFStringGetIntValue(CFSTR("12")) == 12 && CFStringGetDoubleValue(CFSTR("1.5")) == 1.5);
    HOLDS(CFStringGetSmallestEncoding(CFSTR("é")) == CFStringGetSystemEncoding() && CFStringGetFastestEncoding(CFSTR("é")) == kCFStringEncodingUnicode);

    HOLDS(CFStringCompare(CFSTR("é"), CFSTR("e\u0301"), 0) && !CFStringCompare(CFSTR("é"), CFSTR("E\u0301"), kCFCompareNonliteral | kCFCompareCaseInsensitive));
    HOLDS(CFStringCompare(CFSTR("a"), CFSTR("B"), 0) > 0 && CFStringCompare(CFSTR("a"), CFSTR("B"), kCFCompareLocalized) < 0);
    SPAN(CFStringFind(CFSTR("abab"), CFSTR("ab"), kCFCompareBackwards), 2, 2);
    SPAN(CFStringFind(CFSTR("abab"), CFSTR("x"), 0), kCFNotFound, 0);
    HOLDS(CFStringFindWithOptions(CFSTR("abab"), CFSTR("a"), CFRangeMake(1, 3), 0, &range) && range.location == 2);
    HOLDS(CFStringFindCharacterFromSet(CFSTR("a b"), CFCharacterSetGetPredefined(kCFCharacterSetWhitespace), CFRangeMake(0, 3), 0, &range) && range.location == 1);
    CFArrayRef found = CFStringCreateArrayWithFindResults(NULL, CFSTR("ab ab ab"), CFSTR("ab"), CFRangeMake(1, 7), 0);
    EQUAL(CFArrayGetCount(found), 2);
    SPAN(*(CFRange *)CFArrayGetValueAtIndex(found, 1), 6, 2);
    CFRelease(found);
    HOLDS(!CFStringCreateArrayWithFindResults(NULL, CFSTR("a"), CFSTR("b"), CFRangeMake(0, 1), 0));
    HOLDS(CFStringHasPrefix(CFSTR("ab"), CFSTR("a")) && CFStringHasSuffix(CFSTR("ab"), CFSTR("b")));
    SPAN(CFStringGetRangeOfComposedCharactersAtIndex(CFSTR("a😀"), 2), 1, 2);
    CFStringGetLineBounds(CFSTR("a\nb\u2028c"), CFRangeMake(2, 0), &start, &end, &contents);
    HOLDS(start == 2 && end == 4 && contents == 3);
    CFStringGetParagraphBounds(CFSTR("a\nb\u2028c"), CFRangeMake(2, 0), NULL, &end, NULL);
    EQUAL(end, 5);

    NSString *alphabet = [@"" stringByPaddingToLength:200 withString:@"abcdefg" startingAtIndex:0];
    for (NSString *string in @[ alphabet, alphabet.mutableCopy, [alphabet stringByAppendingString:@"é"] ]) {
        CFStringInlineBuffer cache;
        CFStringInitInlineBuffer((__bridge CFStringRef)string, &cache, CFRangeMake(3, 150));
        for (CFIndex i = 150; i >= 0; i--) EQUAL(CFStringGetCharacterFromInlineBuffer(&cache, i), i < 150 ? 'a' + (i + 3) % 7 : 0);
    }
    UniChar pair[2];
    HOLDS(CFStringGetSurrogatePairForLongCharacter(0x1f600, pair) && CFStringGetLongCharacterForSurrogatePair(pair[0], pair[1]) == 0x1f600);
    CFShowStr(CFSTR("ab"));
    //2> Length 2
    //2> IsEightBit 1
    //2> Mutable 0
}

static void changing(CFMutableStringRef text) {
    CFStringReplaceAll(text, CFSTR("* * "));
    CFStringAppend(text, CFSTR("a"));
    CFStringAppendCharacters(text, u"é", 1);
    CFStringAppendCString(text, "c", UTF8);
    CFStringAppendPascalString(text, (UInt8 *)"\1d", UTF8);
    CFStringAppendFormat(text, NULL, CFSTR(" %d* "), 1);
    CFStringTrim(text, CFSTR("* "));
    SAME(AS(text), @"aécd 1");
    CFStringInsert(text, 0, CFSTR(" \n"));
    CFStringDelete(text, CFRangeMake(7, 1));
    CFStringTrimWhitespace(text);
    CFStringReplace(text, CFRangeMake(2, 1), CFSTR(" d"));
    EQUAL(CFStringFindAndReplace(text, CFSTR("D"), CFSTR("x"), CFRangeMake(0, 5), kCFCompareCaseInsensitive), 2);
    CFStringCapitalize(text, NULL);
    SAME(AS(text), @"Aé Xx");
    CFStringUppercase(text, NULL);
    CFStringNormalize(text, kCFStringNormalizationFormD);
    SAME(AS(text), @"AE\u0301 XX");
    CFStringLowercase(text, NULL);
    CFStringFold(text, kCFCompareDiacriticInsensitive, NULL);
    CFStringPad(text, CFSTR("é"), 7, 0);
    CFRange range = {0, 6};
    HOLDS(CFStringTransform(text, &range, kCFStringTransformToXMLHex, false) && range.length == 11);
    HOLDS(CFStringTransform(text, NULL, kCFStringTransformStripDiacritics, false));
    SAME(TAKE(text), @"ae xx&#xE9;e");
}

static void external(void) {
    static UniChar mine[4] = {'a', 'b'};
    CFMutableStringRef text = CFStringCreateMutableWithExternalCharactersNoCopy(NULL, mine, 2, 4, kCFAllocatorNull);
    CFStringAppend(text, CFSTR("c"));
    mine[0] = 'A';
    HOLDS(mine[2] == 'c' && CFStringGetCharactersPtr(text) == mine);
    SAME(AS(text), @"Abc");
    CFStringSetExternalCharactersNoCopy(text, mine + 1, 1, 3);
    CFStringAppend(text, CFSTR(" outgrows it"));
    SAME(TAKE(text), @"b outgrows it");
}

static void encodings(void) {
    for (const CFStringEncoding *each = CFStringGetListOfAvailableEncodings(); *each != kCFStringEncodingInvalidId; each++) {
        HOLDS(CFStringIsEncodingAvailable(*each) && CFStringGetNameOfEncoding(*each));
        EQUAL(CFStringConvertNSStringEncodingToEncoding(CFStringConvertEncodingToNSStringEncoding(*each)), *each);
        if (*each != kCFStringEncodingNonLossyASCII) EQUAL(CFStringConvertIANACharSetNameToEncoding(CFStringConvertEncodingToIANACharSetName(*each)), *each);
    }
    SAME(AS(CFStringGetNameOfEncoding(UTF8)), @"Unicode (UTF-8)");
    EQUAL(CFStringConvertIANACharSetNameToEncoding(CFSTR("latin1")), kCFStringEncodingISOLatin1);
    EQUAL(CFStringConvertIANACharSetNameToEncoding(CFSTR("UTF8")), UTF8);
    EQUAL(CFStringConvertIANACharSetNameToEncoding(CFSTR("nonsense")), kCFStringEncodingInvalidId);
    EQUAL(CFStringConvertEncodingToNSStringEncoding(kCFStringEncodingGB_18030_2000), 0x80000632);
    EQUAL(CFStringConvertEncodingToNSStringEncoding(kCFStringEncodingUTF16BE), NSUTF16BigEndianStringEncoding);
    EQUAL(CFStringConvertEncodingToWindowsCodepage(UTF8), 65001);
    EQUAL(CFStringConvertWindowsCodepageToEncoding(932), kCFStringEncodingDOSJapanese);
    EQUAL(CFStringGetMostCompatibleMacStringEncoding(kCFStringEncodingWindowsLatin1), kCFStringEncodingMacRoman);
    EQUAL(CFStringGetMaximumSizeForEncoding(10, UTF8), 30);
}

static NSString *tokens(NSString *text, CFOptionFlags unit) {
    CFStringTokenizerRef tokenizer = CFStringTokenizerCreate(NULL, (__bridge CFStringRef)text, CFRangeMake(0, text.length), unit, NULL);
    NSMutableArray *found = [NSMutableArray array];
    while (CFStringTokenizerAdvanceToNextToken(tokenizer)) {
        CFRange range = CFStringTokenizerGetCurrentTokenRange(tokenizer);
        [found addObject:[text substringWithRange:NSMakeRange(range.location, range.length)]];
    }
    CFRelease(tokenizer);
    return joined(found);
}

static void tokenizing(void) {
    SAME(tokens(@"A well-fed dog.", kCFStringTokenizerUnitWord), @"A|well|fed|dog");
    SAME(tokens(@"A dog.", kCFStringTokenizerUnitWordBoundary), @"A| |dog|.");
    SAME(tokens(@"A well-fed dog.", kCFStringTokenizerUnitLineBreak), @"A |well-|fed |dog.");
    SAME(tokens(@"One. Two.", kCFStringTokenizerUnitSentence), @"One. |Two.");
    SAME(tokens(@"a\nb", kCFStringTokenizerUnitParagraph), @"a\n|b");
    CFStringTokenizerRef tokenizer = CFStringTokenizerCreate(NULL, CFSTR("skip мир 42"), CFRangeMake(4, 7), kCFStringTokenizerUnitWord, NULL);
    EQUAL(CFStringTokenizerGoToTokenAtIndex(tokenizer, 4), kCFStringTokenizerTokenNone);
    EQUAL(CFStringTokenizerGoToTokenAtIndex(tokenizer, 6), kCFStringTokenizerTokenNormal);
    SPAN(CFStringTokenizerGetCurrentTokenRange(tokenizer), 5, 3);
    SAME(TAKE(CFStringTokenizerCopyCurrentTokenAttribute(tokenizer, kCFStringTokenizerAttributeLatinTranscription)), @"mir");
    SAME(TAKE(CFStringTokenizerCopyCurrentTokenAttribute(tokenizer, kCFStringTokenizerAttributeLanguage)), @"ru");
    HOLDS(CFStringTokenizerAdvanceToNextToken(tokenizer) & kCFStringTokenizerTokenHasHasNumbersMask);
    EQUAL(CFGetTypeID(tokenizer), CFStringTokenizerGetTypeID());
    CFRelease(tokenizer);
#define LANGUAGE(text) TAKE(CFStringTokenizerCopyBestStringLanguage(CFSTR(text), CFRangeMake(0, CFStringGetLength(CFSTR(text)))))
    SAME(LANGUAGE("The dog jumped over the log and then it went home."), @"en");
    SAME(LANGUAGE("Der Hund ist über den Baum gesprungen und dann schlief er ein."), @"de");
    SAME(LANGUAGE("これは日本語です"), @"ja");
    SAME(LANGUAGE("123"), nil);
}

int main(void) {
    @autoreleasepool {
        creating();
        reading();
        changing(CFStringCreateMutable(NULL, 0));
        changing(CFStringCreateMutableCopy(NULL, 0, CFSTR("old")));
        changing(CFStringCreateMutableWithExternalCharactersNoCopy(NULL, NULL, 0, 0, NULL));
        external();
        encodings();
        tokenizing();
    }
}

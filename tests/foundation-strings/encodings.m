// Strings to and from bytes, C strings, files and archives.
//# variants: chained
//# flags: -fobjc-arc
#include "expect.h"

#define HEX(text, name) hex([text dataUsingEncoding:NS##name##StringEncoding])
#define LOSSY(text, name) hex([text dataUsingEncoding:NS##name##StringEncoding allowLossyConversion:YES])
#define READ(bytes, name) [[NSString alloc] initWithData:BYTES(bytes) encoding:NS##name##StringEncoding]

static void data(void) {
    SAME(HEX(@"aé😀", UTF8), @"61c3a9f09f9880");
    SAME(HEX(@"a😀", UTF16), @"fffe61003dd800de");
    SAME(HEX(@"a", UTF16BigEndian), @"0061");
    SAME(HEX(@"😀", UTF32), @"fffe000000f60100");
    SAME(HEX(@"a", UTF32BigEndian), @"00000061");
    SAME(HEX(@"é", ASCII), nil);
    SAME(HEX(@"e\u0301", ISOLatin1), @"e9");
    SAME(joined(@[ HEX(@"é", MacOSRoman), HEX(@"é", NEXTSTEP), HEX(@"α", Symbol), HEX(@"€", WindowsCP1252), HEX(@"я", WindowsCP1251) ]), @"8e|dd|61|80|ff");
    SAME(joined(@[ HEX(@"あ", ShiftJIS), HEX(@"あ", JapaneseEUC), HEX(@"ああ", ISO2022JP) ]), @"82a0|a4a2|1b2442242224221b2842");
    SAME(HEX(@"a\u200d", WindowsCP1252), nil);
    SAME([@"é\\€\n" dataUsingEncoding:NSNonLossyASCIIStringEncoding], BYTES("\\351\\\\\\u20ac\n"));
    SAME(HEX(UNITS(0xd800), UTF8), nil);
    SAME(LOSSY(@"é中e\u0301", ASCII), @"653f65");
    SAME(LOSSY(@"я中é", WindowsCP1251), @"ff3f65");
    SAME([@"a" dataUsingEncoding:12345], nil);

    SAME(READ("\xef\xbb\xbf" "a\0b", UTF8), @"a\0b");
    SAME(READ("\xff", UTF8), nil);
    SAME(READ("\xed\xa0\x80", UTF8), nil);
    SAME(READ("\xe9", ASCII), @"é");
    SAME(READ("\x01\x38", UTF16), @"ĸ");
    SAME(READ("\xff\xfe\x38\x01", UTF16), @"ĸ");
    SAME(READ("\xff\xfe" "a\0", UTF16LittleEndian), UNITS(0xfeff, 'a'));
    SAME(READ("\0\x11\0\0", UTF32BigEndian), nil);
    SAME(READ("\\ud83d\\ude00\\351", NonLossyASCII), @"😀é");
    SAME(READ("\\x", NonLossyASCII), nil);
    SAME(READ("\x82", ShiftJIS), nil);
    SAME([[NSString alloc] initWithData:nil encoding:NSUTF8StringEncoding], @"");

    for (const NSStringEncoding *each = NSString.availableStringEncodings; *each; each++) {
        int converted = 0;
        for (NSString *text in @[ @"12 3", @"é", @"я", @"α", @"中", @"한", @"א", @"ع", @"٣", @"ก", @"ā", @"░" ]) {
            NSData *bytes = [text dataUsingEncoding:*each];
            EQUAL([text canBeConvertedToEncoding:*each], bytes != nil);
            if (!bytes) continue;
            converted++;
            SAME([[NSString alloc] initWithData:bytes encoding:*each], text);
            HOLDS([text lengthOfBytesUsingEncoding:*each] <= [text maximumLengthOfBytesUsingEncoding:*each]);
        }
        if (converted < 2 && *each != NSASCIIStringEncoding) puts([NSString localizedNameOfStringEncoding:*each].UTF8String);
    }
    EQUAL([@"é😀" lengthOfBytesUsingEncoding:NSUTF16StringEncoding], 6);
    EQUAL([@"é" lengthOfBytesUsingEncoding:NSASCIIStringEncoding], 0);
    HOLDS(@"a".fastestEncoding == NSASCIIStringEncoding && @"é".fastestEncoding == NSUnicodeStringEncoding);
    HOLDS(@"é".smallestEncoding == NSString.defaultCStringEncoding && @"中".smallestEncoding == NSUnicodeStringEncoding);
}

static void buffers(void) {
    char buffer[16];
    NSUInteger used;
    NSRange rest;
#define GET(text, room, name, flags) [text getBytes:buffer maxLength:room usedLength:&used encoding:NS##name##StringEncoding options:flags range:ALL(text) remainingRange:&rest]
    HOLDS(GET(@"aé😀", 6, UTF8, 0) && used == 3);
    RANGE(rest, 2, 2);
    HOLDS(GET(@"aéb", 9, ASCII, 0) && used == 1 && !GET(@"é", 9, ASCII, 0));
    HOLDS(GET(@"aéb", 9, ASCII, NSStringEncodingConversionAllowLossy) && !memcmp(buffer, "aeb", 3));
    HOLDS(GET(@"a", 9, UTF16, NSStringEncodingConversionExternalRepresentation) && used == 4);
    HOLDS(GET(@"あいう", 10, ISO2022JP, 0) && used == 10 && rest.length == 1);
    HOLDS([@"é" getBytes:NULL maxLength:0 usedLength:&used encoding:NSUTF8StringEncoding options:0 range:NSMakeRange(0, 1) remainingRange:NULL] && used == 2);
    HOLDS([@"ƒoo" getCString:buffer maxLength:5 encoding:NSUTF8StringEncoding] && !strcmp(buffer, "ƒoo"));
    HOLDS(![@"ƒoo" getCString:buffer maxLength:4 encoding:NSUTF8StringEncoding]);
    HOLDS(![@"" getCString:buffer maxLength:0 encoding:NSUTF8StringEncoding]);
    HOLDS(!strcmp([@"é" cStringUsingEncoding:NSISOLatin1StringEncoding], "\xe9") && ![@"é" cStringUsingEncoding:NSASCIIStringEncoding]);
    SAME([NSString stringWithCString:"\xe9" encoding:NSISOLatin1StringEncoding], @"é");

    HOLDS(!strcmp([@"é" cString], "\x8e") && [@"é" cStringLength] == 1 && !strcmp([@"中" lossyCString], "?"));
    RAISES(NSCharacterConversionException, [@"中" cString]);
    [@"abc" getCString:buffer];
    SAME([NSString stringWithCString:buffer], @"abc");
    RAISES(NSCharacterConversionException, [@"abc" getCString:(char[3]){0} maxLength:2]);
    [@"ab" getCString:buffer maxLength:2];
    SAME([[NSString alloc] initWithCString:buffer], @"ab");
    [@"abcd" getCString:buffer maxLength:2 range:NSMakeRange(1, 3) remainingRange:&rest];
    RANGE(rest, 3, 1);
    SAME([NSString stringWithCString:buffer length:1], @"b");
    SAME([[NSString alloc] initWithCString:buffer length:2], @"bc");
    SAME([[NSString alloc] initWithCStringNoCopy:strdup("xyz") length:2 freeWhenDone:YES], @"xy");
}

static void detection(void) {
    NSString *text;
    BOOL lossy;
#define DETECT(data, ...) [NSString stringEncodingForData:data encodingOptions:__VA_ARGS__ convertedString:&text usedLossyConversion:&lossy]
    EQUAL(DETECT(BYTES("plain"), nil), NSASCIIStringEncoding);
    EQUAL(DETECT(BYTES("caf\xc3\xa9"), nil), NSUTF8StringEncoding);
    EQUAL(DETECT([@"é" dataUsingEncoding:NSUTF16StringEncoding], nil), NSUTF16StringEncoding);
    NSString *japanese = @"これは日本語の文章です。文字コードを調べます。";
    EQUAL(DETECT([japanese dataUsingEncoding:NSJapaneseEUCStringEncoding], @{NSStringEncodingDetectionLikelyLanguageKey : @"ja"}), NSJapaneseEUCStringEncoding);
    SAME(text, japanese);
    NSData *french = BYTES("le caf\xe9 de la gare est ferm\xe9 pour les vacances et il ne va pas ouvrir");
    EQUAL(DETECT(french, @{NSStringEncodingDetectionFromWindowsKey : @YES}), NSWindowsCP1252StringEncoding);
    NSMutableDictionary *only = @{NSStringEncodingDetectionSuggestedEncodingsKey : @[ @(NSUTF8StringEncoding) ], NSStringEncodingDetectionUseOnlySuggestedEncodingsKey : @YES, NSStringEncodingDetectionLossySubstitutionKey : @"_"}.mutableCopy;
    HOLDS(DETECT(french, only) == NSUTF8StringEncoding && lossy);
    SAME(text, @"le caf_ de la gare est ferm_ pour les vacances et il ne va pas ouvrir");
    only[NSStringEncodingDetectionAllowLossyKey] = @NO;
    HOLDS(!DETECT(french, only) && !text);
    EQUAL(DETECT(BYTES("plain"), @{NSStringEncodingDetectionDisallowedEncodingsKey : @[ @(NSASCIIStringEncoding) ]}), NSUTF8StringEncoding);
}

static void files(void) {
    NSError *error;
    NSStringEncoding used;
    NSURL *url = [NSURL fileURLWithPath:@"text"];
    HOLDS([@"é" writeToFile:@"text" atomically:YES encoding:NSUTF16StringEncoding error:&error]);
    SAME([NSString stringWithContentsOfURL:url usedEncoding:&used error:&error], @"é");
    EQUAL(used, NSUTF16StringEncoding);
    SAME([NSString stringWithContentsOfFile:@"text" encoding:NSUTF8StringEncoding error:&error], nil);
    EQUAL(error.code, NSFileReadInapplicableStringEncodingError);
    SAME(error.userInfo[NSStringEncodingErrorKey], @4);
    HOLDS(![@"é" writeToURL:url atomically:NO encoding:NSASCIIStringEncoding error:&error]);
    EQUAL(error.code, NSFileWriteInapplicableStringEncodingError);
    SAME([NSMutableString stringWithContentsOfURL:url encoding:NSUTF16StringEncoding error:&error], @"é");
    HOLDS([@"é" writeToFile:@"text" atomically:NO] && [@"é" writeToURL:url atomically:YES]);
    SAME(joined(@[ [NSString stringWithContentsOfFile:@"text"], [NSString stringWithContentsOfURL:url] ]), @"é|é");
    [BYTES("\xe9") writeToFile:@"unmarked" atomically:NO];
    SAME([NSString stringWithContentsOfFile:@"unmarked" usedEncoding:NULL error:&error], nil);
    EQUAL(error.code, NSFileReadUnknownStringEncodingError);
    SAME([NSString stringWithContentsOfFile:@"missing" encoding:NSUTF8StringEncoding error:&error], nil);
    EQUAL(error.code, NSFileReadNoSuchFileError);
    SAME([NSString stringWithContentsOfFile:nil encoding:NSUTF8StringEncoding error:&error], nil);
    EQUAL(error.code, NSFileReadInvalidFileNameError);
}

static void archives(void) {
    for (id object in @[ @"é", @"é😀".mutableCopy, NSCharacterSet.symbolCharacterSet, [NSMutableCharacterSet characterSetWithCharactersInString:@"a😀"] ]) {
        NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:object requiringSecureCoding:YES error:NULL];
        id read = [NSKeyedUnarchiver unarchivedObjectOfClass:[object classForCoder] fromData:archive error:NULL];
        SAME(read, object);
        SAME([read classForCoder], [object classForCoder]);
    }
}

int main(void) {
    @autoreleasepool {
        data();
        buffers();
        detection();
        files();
        archives();
    }
}

// Case, normalization, transforms, segments, numbers and percent escapes.
//# variants: chained
//# flags: -fobjc-arc
#include "expect.h"

static NSString *parts(NSString *text, NSStringEnumerationOptions options, BOOL encloses) {
    NSMutableArray *found = [NSMutableArray array];
    [text enumerateSubstringsInRange:ALL(text) options:options usingBlock:^(NSString *part, NSRange range, NSRange enclosing, BOOL *stop) {
        SAME(part, options & NSStringEnumerationSubstringNotRequired ? nil : [text substringWithRange:range]);
        [found addObject:[text substringWithRange:encloses ? enclosing : range]];
    }];
    return joined(found);
}

static void letters(void) {
    SAME(@"straße ﬁn".uppercaseString, @"STRASSE FIN");
    SAME(@"ΟΔΟΣ İ".lowercaseString, @"οδος i\u0307");
    SAME(UNITS('a', 0xd800, 0xe9).uppercaseString, UNITS('A', 0xd800, 0xc9));
    SAME(@"foo FOO don't a-b_c 1st ǆx ßa ⅻ ᾴ ΑΣ".capitalizedString, @"Foo Foo Don't A-B_C 1St ǅx Ssa Ⅻ Ά\u0345 Ας");
    SAME([@"i" uppercaseStringWithLocale:LOCALE(@"tr")], @"İ");
    SAME([@"I" lowercaseStringWithLocale:LOCALE(@"tr")], @"ı");
    SAME([@"ijs" capitalizedStringWithLocale:LOCALE(@"nl_NL")], @"IJs");
    SAME(joined(@[ @"aB".localizedUppercaseString, @"aB".localizedLowercaseString, @"aB".localizedCapitalizedString ]), @"AB|ab|Ab");
    SAME(@"éﬁ".decomposedStringWithCanonicalMapping, @"e\u0301ﬁ");
    SAME(@"e\u0301ﬁ".precomposedStringWithCanonicalMapping, @"éﬁ");
    SAME(@"éﬁ".decomposedStringWithCompatibilityMapping, @"e\u0301fi");
    SAME(@"e\u0301ﬁ".precomposedStringWithCompatibilityMapping, @"éfi");
    SAME([@"ÉＡß한" stringByFoldingWithOptions:NSDiacriticInsensitiveSearch locale:nil], @"EＡß한");
    SAME([@"ÉＡß" stringByFoldingWithOptions:NSCaseInsensitiveSearch | NSWidthInsensitiveSearch locale:nil], @"éass");

#define TRANSFORM(text, name) [text stringByApplyingTransform:NSStringTransform##name reverse:NO]
    SAME(TRANSFORM(@"Crème", StripDiacritics), @"Creme");
    SAME(TRANSFORM(@"Crème", StripCombiningMarks), @"Creme");
    SAME(TRANSFORM(@"Москва", ToLatin), @"Moskva");
    SAME(TRANSFORM(@"中文", MandarinToLatin), @"zhōng wén");
    SAME(TRANSFORM(@"a🐶", ToUnicodeName), @"a\\N{DOG FACE}");
    SAME(TRANSFORM(@"A é", ToXMLHex), @"A &#xE9;");
    SAME(TRANSFORM(@"ＡＢ", FullwidthToHalfwidth), @"AB");
    SAME(TRANSFORM(@"ひ", HiraganaToKatakana), @"ヒ");
    SAME(joined(@[ TRANSFORM(@"ka", LatinToKatakana), TRANSFORM(@"ka", LatinToHiragana), TRANSFORM(@"ga", LatinToHangul), TRANSFORM(@"da", LatinToCyrillic), TRANSFORM(@"da", LatinToGreek) ]), @"カ|か|가|да|δα");
    SAME(joined(@[ TRANSFORM(@"l", LatinToArabic), TRANSFORM(@"l", LatinToHebrew), TRANSFORM(@"l", LatinToThai) ]), @"ل|ל|ล");
    SAME([@"\\N{DOG FACE}" stringByApplyingTransform:NSStringTransformToUnicodeName reverse:YES], @"🐶");
    SAME([@"&#xE9;" stringByApplyingTransform:NSStringTransformToXMLHex reverse:YES], @"é");
    SAME([@"Ærø" stringByApplyingTransform:@"Latin-ASCII; Lower" reverse:NO], @"aero");
    SAME([@"a" stringByApplyingTransform:@"No-Such" reverse:NO], nil);
    NSMutableString *text = @"ééé".mutableCopy;
    NSRange updated;
    HOLDS([text applyTransform:NSStringTransformToXMLHex reverse:NO range:NSMakeRange(1, 1) updatedRange:&updated]);
    SAME(text, @"é&#xE9;é");
    RANGE(updated, 1, 6);
}

static void segments(void) {
    NSString *lines = @"one\r\ntwo\u2028three\n\nlast";
    SAME(parts(lines, NSStringEnumerationByLines, NO), @"one|two|three||last");
    SAME(parts(lines, NSStringEnumerationByParagraphs | NSStringEnumerationReverse, YES), @"last|\n|two\u2028three\n|one\r\n");
    RANGE([lines lineRangeForRange:NSMakeRange(4, 0)], 0, 5);
    RANGE([lines lineRangeForRange:NSMakeRange(0, 5)], 0, 5);
    RANGE([lines lineRangeForRange:NSMakeRange(2, 4)], 0, 9);
    RANGE([lines paragraphRangeForRange:NSMakeRange(6, 0)], 5, 10);
    RANGE([@"a\n" lineRangeForRange:NSMakeRange(2, 0)], 2, 0);
    NSUInteger start, end, contents;
    [lines getLineStart:&start end:&end contentsEnd:&contents forRange:NSMakeRange(1, 1)];
    HOLDS(start == 0 && end == 5 && contents == 3);
    [lines getParagraphStart:&start end:NULL contentsEnd:&contents forRange:NSMakeRange(10, 1)];
    HOLDS(start == 5 && contents == 14);
    NSMutableArray *seen = [NSMutableArray array];
    [lines enumerateLinesUsingBlock:^(NSString *line, BOOL *stop) {
        [seen addObject:line];
        *stop = seen.count == 2;
    }];
    SAME(joined(seen), @"one|two");
    __block __unsafe_unretained NSString *kept;
    NSString *longLines = @"a line too long to be tagged\nand another one like it";
    [longLines enumerateLinesUsingBlock:^(NSString *line, BOOL *stop) { kept = line; }];
    SAME(kept, @"and another one like it");
    [longLines enumerateSubstringsInRange:NSMakeRange(0, longLines.length) options:NSStringEnumerationByLines usingBlock:^(NSString *line, NSRange range, NSRange enclosing, BOOL *stop) {
        kept = line, *stop = YES;
    }];
    SAME(kept, @"a line too long to be tagged");

    NSString *clusters = @"e\u0301👨‍👩‍👧🇫🇷🇩🇪👍🏽\u1112\u1161x";
    SAME(parts(clusters, NSStringEnumerationByComposedCharacterSequences | NSStringEnumerationSubstringNotRequired, NO), @"e\u0301|👨‍👩‍👧|🇫🇷|🇩🇪|👍🏽|\u1112\u1161|x");
    RANGE([clusters rangeOfComposedCharacterSequenceAtIndex:6], 2, 8);
    RANGE([clusters rangeOfComposedCharacterSequenceAtIndex:15], 14, 4);
    RANGE([clusters rangeOfComposedCharacterSequencesForRange:NSMakeRange(1, 2)], 0, 10);
    RAISES(NSInvalidArgumentException, [@"a" rangeOfComposedCharacterSequenceAtIndex:1]);
    SAME(parts(@"a\r\nb", NSStringEnumerationByCaretPositions, NO), @"a|\r\n|b");
    SAME(parts(@"e\u0301कि", NSStringEnumerationByDeletionClusters, NO), @"e\u0301|क|ि");
    SAME(parts(@" It's 3.5, isn't it?", NSStringEnumerationByWords, NO), @"It's|3.5|isn't|it");
    SAME(parts(@" a, b!", NSStringEnumerationByWords | NSStringEnumerationLocalized, YES), @" a, |b!");
    SAME(parts(@"Ça va? 我喜欢你", NSStringEnumerationByWords, NO), @"Ça|va|我|喜欢|你");
    SAME(parts(@"One. Two? Yes", NSStringEnumerationBySentences, NO), @"One. |Two? |Yes");
    SAME(parts(@"", NSStringEnumerationBySentences, NO), @"");

    NSMutableString *text = @"a bb c".mutableCopy;
    [text enumerateSubstringsInRange:ALL(text) options:NSStringEnumerationByWords usingBlock:^(NSString *word, NSRange range, NSRange enclosing, BOOL *stop) {
        [text replaceCharactersInRange:range withString:[NSString stringWithFormat:@"<%@>", word]];
    }];
    SAME(text, @"<a> <bb> <c>");
}

static void numbers(void) {
    EQUAL(@" \n-12x".intValue, -12);
    EQUAL(@"--1".intValue, 0);
    EQUAL(@"١٢".integerValue, 12);
    EQUAL(@"99999999999".intValue, INT_MAX);
    EQUAL(@"99999999999999999999".longLongValue, LLONG_MAX);
    EQUAL(@"-99999999999999999999".longLongValue, LLONG_MIN);
    HOLDS(@"-.2".doubleValue == -0.2 && @"12.e4".doubleValue == 120000 && @"1e2.3".doubleValue == 100 && @"5e".doubleValue == 5);
    HOLDS(@".e1".doubleValue == 0 && @"nan".doubleValue == 0 && @"0x10".doubleValue == 0 && @"1e999".doubleValue > DBL_MAX);
    HOLDS(@"0.1".floatValue == 0.1f);
    for (NSString *yes in @[ @"t", @" Yes", @"1", @"+0009", @"-1" ]) HOLDS(yes.boolValue);
    for (NSString *no in @[ @"", @"NO", @"-000", @"+t", @"0t", @"0.1" ]) HOLDS(!no.boolValue);
}

static void escapes(void) {
#define ESCAPED(text, part) [text stringByAddingPercentEncodingWithAllowedCharacters:NSCharacterSet.URL##part##AllowedCharacterSet]
    SAME(ESCAPED(@"a b&c=é#%", Query), @"a%20b&c=%C3%A9%23%25");
    SAME(ESCAPED(@"a:b/c:d?", Path), @"a%3Ab/c:d%3F");
    SAME(ESCAPED(@"http://x", Host), @"http%3A%2F%2Fx");
    SAME(ESCAPED(@"[::1]", Host), @"[::1]");
    SAME(joined(@[ ESCAPED(@"a@:", User), ESCAPED(@"a@:", Password), ESCAPED(@"a@#", Fragment) ]), @"a%40%3A|a%40%3A|a@%23");
    SAME(ESCAPED(UNITS(0xd800), Query), nil);
    SAME([@"é-" stringByAddingPercentEncodingWithAllowedCharacters:NSCharacterSet.letterCharacterSet], @"%C3%A9%2D");
    SAME(@"é%c3%A9+%20".stringByRemovingPercentEncoding, @"éé+ ");
    for (NSString *bad in @[ @"%", @"%2", @"%zz", @"%é1", @"%C3" ]) SAME(bad.stringByRemovingPercentEncoding, nil);
    SAME([@"é /?#%" stringByAddingPercentEscapesUsingEncoding:NSISOLatin1StringEncoding], @"%E9%20/?%23%25");
    SAME([@"%E9" stringByReplacingPercentEscapesUsingEncoding:NSISOLatin1StringEncoding], @"é");
}

int main(void) {
    @autoreleasepool {
        letters();
        segments();
        numbers();
        escapes();
    }
}

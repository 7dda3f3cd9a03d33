// Strings, scanners, patterns, locales and number formats.
#import "modern.h"

static BOOL isLineBreak(unichar unit, BOOL onlyOfParagraphs) {
    return unit == '\n' || unit == '\r' || unit == 0x2029 || (!onlyOfParagraphs && (unit == 0x85 || unit == 0x2028));
}

// The first line of `rest`. `whole` becomes that line with its ending.
static NSRange nextLine(NSString *string, NSRange rest, BOOL isParagraph, NSRange *whole) {
    NSUInteger end = rest.location, limit = NSMaxRange(rest);
    while (end < limit && !isLineBreak([string characterAtIndex:end], isParagraph)) end++;
    BOOL isPair = end + 1 < limit && [string characterAtIndex:end] == '\r' && [string characterAtIndex:end + 1] == '\n';
    *whole = NSMakeRange(rest.location, MIN(end + 1 + isPair, limit) - rest.location);
    return NSMakeRange(rest.location, end - rest.location);
}

// Group 1 is a character, a word or a sentence. What is left of the match separates it from the next.
static NSRegularExpression *patternFor(NSStringEnumerationOptions unit) {
    // \X finds nothing through Base's string adapter.
    NSString *character = @"(?s)(\\r\\n|\\p{Regional_Indicator}{2}|.(?:\\u200d\\p{Extended_Pictographic}?|"
                          @"[\\p{M}\\p{Emoji_Modifier}\\p{Grapheme_Extend}\\u1160-\\u11ff])*+)";
    NSString *pattern = unit == NSStringEnumerationByComposedCharacterSequences ? character
        : unit == NSStringEnumerationByWords ? @"(\\w++(?:(?:['’.]|(?<=\\d),(?=\\d))\\w++)*+)\\W*+"
                                             : @"(?s)(.+?(?:[.!?]++[\"')\\]”’]*+(?:\\s++(?!\\p{Ll})|\\z)|[。！？\\n]\\s*+|\\z))";
    return [NSRegularExpression regularExpressionWithPattern:pattern options:0 error:NULL];
}

static void forEachPart(NSString *string, NSRange range, NSStringEnumerationOptions unit, BOOL (^visit)(NSRange part, NSRange whole)) {
    NSRange whole = {range.location, 0};
    if (unit == NSStringEnumerationByLines || unit == NSStringEnumerationByParagraphs) {
        while (NSMaxRange(whole) < NSMaxRange(range)) {
            NSRange rest = NSMakeRange(NSMaxRange(whole), NSMaxRange(range) - NSMaxRange(whole));
            NSRange line = nextLine(string, rest, unit == NSStringEnumerationByParagraphs, &whole);
            if (!visit(line, whole)) return;
        }
        return;
    }
    for (NSTextCheckingResult *match in [patternFor(unit) matchesInString:string options:0 range:range]) {
        whole = NSMakeRange(NSMaxRange(whole), NSMaxRange([match range]) - NSMaxRange(whole));
        if (!visit([match rangeAtIndex:1], whole)) return;
    }
}

static NSString *replacingMatches(NSString *string, NSString *pattern, NSString *template) {
    NSRegularExpression *expression = [NSRegularExpression regularExpressionWithPattern:pattern options:0 error:NULL];
    return [expression stringByReplacingMatchesInString:string options:0 range:NSMakeRange(0, [string length]) withTemplate:template];
}

// These two languages keep the dot of an i in both cases.
static BOOL hasDotlessI(NSLocale *locale) {
    NSString *language = [locale objectForKey:NSLocaleLanguageCode];
    return [language isEqual:@"tr"] || [language isEqual:@"az"];
}

// A newer Base has these, and raises an exception at the end of some strings.
ALWAYS(NSString)
- (void)enumerateSubstringsInRange:(NSRange)range
                           options:(NSStringEnumerationOptions)options
                        usingBlock:(void (^)(NSString *, NSRange, NSRange, BOOL *))block {
    NSString *string = [[self copy] autorelease];
    BOOL (^report)(NSRange, NSRange) = ^BOOL(NSRange part, NSRange whole) {
        BOOL stops = NO;
        block(options & NSStringEnumerationSubstringNotRequired ? nil : [string substringWithRange:part], part, whole, &stops);
        return !stops;
    };
    if (!(options & NSStringEnumerationReverse)) return forEachPart(string, range, options & 0xff, report);
    NSMutableData *found = [NSMutableData data];
    forEachPart(string, range, options & 0xff, ^BOOL(NSRange part, NSRange whole) {
        [found appendBytes:(NSRange[]){part, whole} length:2 * sizeof part];
        return YES;
    });
    const NSRange *ranges = [found bytes];
    for (NSUInteger end = [found length] / sizeof *ranges; end && report(ranges[end - 2], ranges[end - 1]);) end -= 2;
}

- (void)enumerateLinesUsingBlock:(void (^)(NSString *, BOOL *))block {
    [self enumerateSubstringsInRange:NSMakeRange(0, [self length])
                             options:NSStringEnumerationByLines
                          usingBlock:^(NSString *line, NSRange part, NSRange whole, BOOL *stops) { block(line, stops); }];
}
@end

WHERE_ABSENT(NSString)
- (NSString *)uppercaseStringWithLocale:(NSLocale *)locale {
    return [hasDotlessI(locale) ? [self stringByReplacingOccurrencesOfString:@"i" withString:@"İ"] : self uppercaseString];
}

- (NSString *)lowercaseStringWithLocale:(NSLocale *)locale {
    return [hasDotlessI(locale) ? [self stringByReplacingOccurrencesOfString:@"I" withString:@"ı"] : self lowercaseString];
}

- (NSString *)capitalizedStringWithLocale:(NSLocale *)locale {
    return [hasDotlessI(locale) ? replacingMatches([self lowercaseStringWithLocale:locale], @"(?<!\\S)i", @"İ") : self capitalizedString];
}

- (NSString *)localizedUppercaseString {
    return [self uppercaseStringWithLocale:[NSLocale currentLocale]];
}

- (NSString *)localizedLowercaseString {
    return [self lowercaseStringWithLocale:[NSLocale currentLocale]];
}

- (NSString *)localizedCapitalizedString {
    return [self capitalizedStringWithLocale:[NSLocale currentLocale]];
}

- (NSString *)stringByFoldingWithOptions:(NSStringCompareOptions)options locale:(NSLocale *)locale {
    NSString *folded = options & NSWidthInsensitiveSearch ? [self precomposedStringWithCompatibilityMapping] : self;
    if (options & NSDiacriticInsensitiveSearch) {
        folded = replacingMatches([folded decomposedStringWithCanonicalMapping], @"[\\u0300-\\u036f]", @"");
        folded = [folded precomposedStringWithCanonicalMapping];
    }
    return options & NSCaseInsensitiveSearch ? [folded lowercaseStringWithLocale:locale] : [[folded copy] autorelease];
}

- (BOOL)localizedCaseInsensitiveContainsString:(NSString *)part {
    return [[self localizedLowercaseString] containsString:[part localizedLowercaseString]];
}

- (BOOL)localizedStandardContainsString:(NSString *)part {
    NSStringCompareOptions options = NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch;
    NSLocale *locale = [NSLocale currentLocale];
    return [[self stringByFoldingWithOptions:options locale:locale] containsString:[part stringByFoldingWithOptions:options locale:locale]];
}

// Finder's order: numbers by value, and case only to break a tie.
- (NSComparisonResult)localizedStandardCompare:(NSString *)other {
    NSRange all = NSMakeRange(0, [self length]);
    NSLocale *locale = [NSLocale currentLocale];
    // The POSIX locale orders by code point.
    if ([[locale localeIdentifier] hasSuffix:@"POSIX"]) locale = [NSLocale localeWithLocaleIdentifier:@"en_US"];
    return [self compare:other options:NSNumericSearch range:all locale:locale] ?: [self compare:other options:NSLiteralSearch];
}

- (BOOL)getBytes:(void *)buffer
         maxLength:(NSUInteger)room
        usedLength:(NSUInteger *)used
          encoding:(NSStringEncoding)encoding
           options:(NSStringEncodingConversionOptions)options
             range:(NSRange)range
    remainingRange:(NSRange *)rest {
    NSUInteger done = encodeRange(self, range, encoding, options & NSStringEncodingConversionAllowLossy ? '?' : 0,
                                  (options & NSStringEncodingConversionExternalRepresentation) != 0, buffer, room, used);
    if (rest) *rest = NSMakeRange(range.location + done, range.length - done);
    return done > 0;
}
@end

// Visits the runs that `find` reports, forwards or backwards. The block may edit the run it is given.
static void forEachRun(NSAttributedString *string, NSRange range, NSAttributedStringEnumerationOptions options,
                       id (^find)(NSUInteger index, NSRange *run, NSRange within), void (^block)(id, NSRange, BOOL *)) {
    BOOL stops = NO, isReversed = (options & NSAttributedStringEnumerationReverse) != 0;
    while (range.length && !stops) {
        NSRange run;
        NSUInteger before = [string length];
        id value = find(isReversed ? NSMaxRange(range) - 1 : range.location, &run, range);
        block(value, run, &stops);
        if (!isReversed) range.location += run.length + [string length] - before;
        range.length -= run.length;
    }
}

WHERE_ABSENT(NSAttributedString)
- (void)enumerateAttributesInRange:(NSRange)range
                           options:(NSAttributedStringEnumerationOptions)options
                        usingBlock:(void (^)(NSDictionary *, NSRange, BOOL *))block {
    forEachRun(self, range, options, ^id(NSUInteger index, NSRange *run, NSRange within) {
        return [self attributesAtIndex:index longestEffectiveRange:run inRange:within];
    }, block);
}

- (void)enumerateAttribute:(NSString *)name
                   inRange:(NSRange)range
                   options:(NSAttributedStringEnumerationOptions)options
                usingBlock:(void (^)(id, NSRange, BOOL *))block {
    forEachRun(self, range, options, ^id(NSUInteger index, NSRange *run, NSRange within) {
        return [self attribute:name atIndex:index longestEffectiveRange:run inRange:within];
    }, block);
}
@end

WHERE_ABSENT(NSRegularExpression)
+ (NSString *)escapedPatternForString:(NSString *)string {
    return replacingMatches(string, @"[*?+\\[(){}^$|\\\\./]", @"\\\\$0");
}

+ (NSString *)escapedTemplateForString:(NSString *)string {
    return replacingMatches(string, @"[$\\\\]", @"\\\\$0");
}
@end

WHERE_ABSENT(NSScanner)
- (BOOL)scanUnsignedLongLong:(unsigned long long *)result {
    NSUInteger start = [self scanLocation];
    NSString *digits;
    [self scanString:@"+" intoString:NULL];
    if (![self scanCharactersFromSet:[NSCharacterSet characterSetWithRange:NSMakeRange('0', 10)] intoString:&digits]) {
        [self setScanLocation:start];
        return NO;
    }
    if (result) *result = strtoull([digits UTF8String], NULL, 10);
    return YES;
}
@end

WHERE_ABSENT(NSLocale)
- (NSString *)currencyCode { return [self objectForKey:NSLocaleCurrencyCode]; }
- (NSString *)currencySymbol { return [self objectForKey:NSLocaleCurrencySymbol]; }
- (NSString *)decimalSeparator { return [self objectForKey:NSLocaleDecimalSeparator]; }
- (NSString *)groupingSeparator { return [self objectForKey:NSLocaleGroupingSeparator]; }
- (BOOL)usesMetricSystem { return [[self objectForKey:NSLocaleUsesMetricSystem] boolValue]; }
@end

// Base's takes a pattern for plain text.
WRAPPER(NSUInteger, replaceOccurrences, NSMutableString *self, SEL command, NSString *old, NSString *new, NSStringCompareOptions options, NSRange range) {
    if (!(options & NSRegularExpressionSearch)) return replaceOccurrencesInBase(self, command, old, new, options, range);
    NSRegularExpressionOptions flags = options & NSCaseInsensitiveSearch ? NSRegularExpressionCaseInsensitive : 0;
    NSRegularExpression *pattern = [NSRegularExpression regularExpressionWithPattern:old options:flags error:NULL];
    NSString *before = [[self copy] autorelease];
    NSArray *matches = [pattern matchesInString:before options:options & NSAnchoredSearch ? NSMatchingAnchored : 0 range:range];
    NSMutableString *after = [NSMutableString string];
    NSUInteger done = 0;
    for (NSTextCheckingResult *match in matches) {
        [after appendString:[before substringWithRange:NSMakeRange(done, [match range].location - done)]];
        [after appendString:[pattern replacementStringForResult:match inString:before offset:0 template:new]];
        done = NSMaxRange([match range]);
    }
    [self replaceCharactersInRange:NSMakeRange(0, done) withString:after];
    return [matches count];
}

// Base's formatter starts with no fraction digits, and keeps that through a change of style.
static char hasDefaultDigits;

WRAPPER(id, initNumberFormatter, id self, SEL command) {
    self = initNumberFormatterInBase(self, command);
    if (self) objc_setAssociatedObject(self, &hasDefaultDigits, kCFBooleanTrue, OBJC_ASSOCIATION_ASSIGN);
    return self;
}

WRAPPER(void, setFractionDigits, id self, SEL command, NSUInteger digits) {
    objc_setAssociatedObject(self, &hasDefaultDigits, nil, OBJC_ASSOCIATION_ASSIGN);
    setFractionDigitsInBase(self, command, digits);
}

WRAPPER(void, setNumberStyle, id self, SEL command, NSNumberFormatterStyle style) {
    const NSUInteger styleDecides = -1;
    if (objc_getAssociatedObject(self, &hasDefaultDigits)) {
        setFractionDigitsInBase(self, @selector(setMaximumFractionDigits:), style == NSNumberFormatterNoStyle ? 0 : styleDecides);
    }
    setNumberStyleInBase(self, command, style);
}

AT_LOAD(finishText) {
    WRAP(CLASS(NSMutableString), replaceOccurrencesOfString:withString:options:range:, replaceOccurrences);
    WRAP(CLASS(NSNumberFormatter), init, initNumberFormatter);
    WRAP(CLASS(NSNumberFormatter), setMaximumFractionDigits:, setFractionDigits);
    WRAP(CLASS(NSNumberFormatter), setNumberStyle:, setNumberStyle);
}

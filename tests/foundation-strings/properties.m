// Seeded edits against an array of units, and laws that every awkward string obeys.
//# variants: chained
//# flags: -fobjc-arc
#include "expect.h"

static const unichar alphabet[] = {'a', 'a', 'b', 'A', '1', '0', ' ', '\r', '\n', 0, '%', 0xe9, 0xdf, 0x301, 0x323, 0x200d, 0x3a3, 0x1112, 0x1161, 0xd55c, 0xff21, 0xd83d, 0xde00, 0xd83c, 0xddeb};

static NSString *any(int longest) {
    unichar units[16];
    int length = random() % (longest + 1), letters = random() % 2 ? 6 : sizeof alphabet / sizeof *alphabet;
    for (int i = 0; i < length; i++) units[i] = alphabet[random() % letters];
    return [NSString stringWithCharacters:units length:length];
}

static void edits(void) {
    static unichar model[1 << 16];
    NSUInteger length = 0;
    NSMutableString *text = [NSMutableString string];
    for (int round = 0; round < 1500; round++) {
        NSUInteger start = random() % (length + 1), count = random() % (length - start + 1);
        if (round % 100 == 0) start = 0, count = length;
        NSString *new = any(12);
        [text replaceCharactersInRange:NSMakeRange(start, count) withString:new];
        memmove(model + start + new.length, model + start + count, 2 * (length - start - count));
        [new getCharacters:model + start range:ALL(new)];
        length += new.length - count;
        NSString *expected = [NSString stringWithCharacters:model length:length];
        HOLDS([text isEqual:expected] && text.hash == expected.hash);

        NSString *part = any(2);
        [part getCharacters:model + length];
        NSUInteger first = 0;
        while (first + part.length <= length && memcmp(model + first, model + length, 2 * part.length)) first++;
        EQUAL([text rangeOfString:part options:NSLiteralSearch].location, part.length && first + part.length <= length ? first : NSNotFound);
    }
}

static void laws(NSString *text, NSString *other) {
    NSStringCompareOptions options = random() & (NSCaseInsensitiveSearch | NSLiteralSearch | NSDiacriticInsensitiveSearch | NSWidthInsensitiveSearch);
    EQUAL([text compare:other options:options | NSNumericSearch], -[other compare:text options:options | NSNumericSearch]);
    EQUAL([text compare:text.decomposedStringWithCanonicalMapping], 0);
    EQUAL([text compare:text.precomposedStringWithCanonicalMapping], 0);
    NSRange found = [text rangeOfString:other options:options | (random() & (NSBackwardsSearch | NSAnchoredSearch))];
    if (found.length) EQUAL([text compare:other options:options range:found], 0);
    if (text.length) RANGE([text rangeOfString:text options:options | NSBackwardsSearch | NSAnchoredSearch], 0, text.length);
    SAME([[text componentsSeparatedByString:@"a"] componentsJoinedByString:other], [text stringByReplacingOccurrencesOfString:@"a" withString:other]);
    HOLDS(text.capitalizedString.length >= text.length);

    for (NSNumber *boxed in @[ @(NSUTF8StringEncoding), @(NSUTF16StringEncoding), @(NSUTF32StringEncoding), @(NSNonLossyASCIIStringEncoding) ]) {
        NSData *data = [text dataUsingEncoding:boxed.unsignedIntegerValue];
        if (data) SAME([[NSString alloc] initWithData:data encoding:boxed.unsignedIntegerValue], text);
    }
    NSString *escaped = [text stringByAddingPercentEncodingWithAllowedCharacters:NSCharacterSet.URLQueryAllowedCharacterSet];
    SAME(escaped.stringByRemovingPercentEncoding, text.UTF8String ? text : nil);

    for (NSStringEnumerationOptions kind = 0; kind <= NSStringEnumerationByDeletionClusters; kind++) {
        __block NSUInteger end = 0;
        [text enumerateSubstringsInRange:ALL(text) options:kind usingBlock:^(NSString *part, NSRange range, NSRange enclosing, BOOL *stop) {
            EQUAL(enclosing.location, end);
            end = NSMaxRange(enclosing);
            if (kind == NSStringEnumerationByLines) RANGE([text lineRangeForRange:NSMakeRange(end - 1, 0)], enclosing.location, enclosing.length);
            if (kind == NSStringEnumerationByComposedCharacterSequences) RANGE([text rangeOfComposedCharacterSequenceAtIndex:end - 1], range.location, range.length);
        }];
        HOLDS(end == text.length || (kind == NSStringEnumerationByWords && !end));
    }
}

int main(void) {
    srandom(1);
    @autoreleasepool {
        edits();
        for (int round = 0; round < 1000; round++) laws(any(10), any(2));
    }
}

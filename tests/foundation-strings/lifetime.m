// Everyday work loads no ICU, many threads may be the first to use anything, and nothing leaks.
//# variants: chained
//# flags: -fobjc-arc
#include "expect.h"
#include "stress/crowd.h"

static NSMutableString *shared;

static BOOL has_icu(void) {
    return [[NSString stringWithContentsOfFile:@"/proc/self/maps" encoding:NSUTF8StringEncoding error:NULL] containsString:@"libicu"];
}

static void everyday(long round) {
    NSString *text = [NSString stringWithFormat:@"Round %ld of %@, %.2f é", round, shared, 0.5];
    NSMutableString *changed = text.uppercaseString.mutableCopy;
    [changed appendString:[text stringByTrimmingCharactersInSet:NSCharacterSet.letterCharacterSet]];
    EQUAL([changed componentsSeparatedByString:@","].count, 3);
    SAME(@(text.UTF8String), text);
    SAME([[NSString alloc] initWithBytesNoCopy:strdup("lent") length:4 encoding:NSUTF8StringEncoding freeWhenDone:YES], @"lent");
    if (round % 8 == 0) RAISES(NSRangeException, [changed substringWithRange:NSMakeRange(0, 999)]);
}

static void first_use(int number) {
    @autoreleasepool {
        everyday(number);
        HOLDS([NSCharacterSet.punctuationCharacterSet characterIsMember:'!']);
        EQUAL([@"a" localizedStandardCompare:@"B"], -1);
        SAME([@"é" stringByApplyingTransform:NSStringTransformStripDiacritics reverse:NO], @"e");
        for (int i = 0; i < 40; i++)
            RANGE([shared rangeOfString:[NSString stringWithFormat:@"h.r|%d", i % 20] options:NSRegularExpressionSearch], 1, 3);
    }
}

int main(void) {
    shared = [NSMutableString stringWithString:@"shared"];
    long before = 0;
    for (long round = 0; round < scaled(8000); round++) @autoreleasepool {
        if (round == 500) before = resident_kilobytes();
        everyday(round);
    }
    HOLDS(resident_kilobytes() - before < 200);
    @autoreleasepool {
        [@"Two words" enumerateSubstringsInRange:NSMakeRange(0, 9) options:NSStringEnumerationByWords usingBlock:^(NSString *word, NSRange range, NSRange enclosing, BOOL *stop) {
            HOLDS([word dataUsingEncoding:NSWindowsCP1252StringEncoding].length == range.length);
        }];
        HOLDS(!has_icu());
        run_crowd(first_use);
        HOLDS(has_icu());
    }
}

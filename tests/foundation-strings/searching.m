// Comparing, searching, splitting and replacing, with each option.
//# variants: chained
//# flags: -fobjc-arc
#include "expect.h"

#define ORDER(left, right, flags) [left compare:right options:flags]
#define FIND(text, part, flags) [text rangeOfString:part options:flags]
#define REPLACE(text, old, new, flags) [text stringByReplacingOccurrencesOfString:old withString:new options:flags range:ALL(text)]

enum {
    Case = NSCaseInsensitiveSearch, Literal = NSLiteralSearch, Back = NSBackwardsSearch, Anchored = NSAnchoredSearch,
    Numeric = NSNumericSearch, Marks = NSDiacriticInsensitiveSearch, Width = NSWidthInsensitiveSearch,
    Forced = NSForcedOrderingSearch, Pattern = NSRegularExpressionSearch,
};

static void comparing(void) {
    EQUAL([@"B" compare:@"a"], -1);
    EQUAL([@"B" caseInsensitiveCompare:@"a"], 1);
    EQUAL([@"_" caseInsensitiveCompare:@"A"], -1);
    EQUAL([@"ab" compare:@"abc"], -1);
    EQUAL([@"a" compare:nil], 1);
    EQUAL([@"é" compare:@"e\u0301"], 0);
    EQUAL([@"a\u0323\u0307" compare:@"a\u0307\u0323"], 0);
    EQUAL([@"한" compare:@"\u1112\u1161\u11ab"], 0);
    EQUAL(ORDER(@"é", @"e\u0301", Literal), 1);
    HOLDS(![@"é" isEqualToString:@"e\u0301"]);
    EQUAL(ORDER(@"Straße", @"STRASSE", Case), 0);
    EQUAL(ORDER(@"ΟΔΟΣ", @"οδος", Case), 0);
    EQUAL(ORDER(@"𐐀", @"𐐨", Case | Literal), 0);
    EQUAL(ORDER(@"résumé", @"resume", Marks), 0);
    EQUAL(ORDER(@"Résumé", @"resume", Marks), -1);
    EQUAL(ORDER(@"ＡＢｶﾞ", @"ABガ", Width), 0);
    EQUAL(ORDER(@"file10", @"file9", 0), -1);
    EQUAL(ORDER(@"file10", @"file9", Numeric), 1);
    EQUAL(ORDER(@"1.2.10", @"1.2.9", Numeric), 1);
    EQUAL(ORDER(@"a007", @"a7", Numeric), 0);
    EQUAL(ORDER(@"100000000000000000000001", @"100000000000000000000002", Numeric), -1);
    EQUAL(ORDER(@"aaa", @"AAA", Case | Forced), 1);
    EQUAL([@"xxabxx" compare:@"ab" options:0 range:NSMakeRange(2, 2)], 0);
    RAISES(NSRangeException, [@"ab" compare:@"ab" options:0 range:NSMakeRange(1, 2)]);

    EQUAL([@"ä" compare:@"z" options:0 range:NSMakeRange(0, 1) locale:LOCALE(@"de")], -1);
    EQUAL([@"ä" compare:@"z" options:0 range:NSMakeRange(0, 1) locale:LOCALE(@"sv")], 1);
    EQUAL([@"é" compare:@"E" options:Marks | Case range:NSMakeRange(0, 1) locale:LOCALE(@"en")], 0);
    EQUAL([@"é" compare:@"E" options:Marks range:NSMakeRange(0, 1) locale:LOCALE(@"en")], -1);
    EQUAL([@"Ａ" compare:@"A" options:Width range:NSMakeRange(0, 1) locale:LOCALE(@"en")], 0);
    EQUAL([@"a" localizedCompare:@"B"], -1);
    EQUAL([@"a" localizedCaseInsensitiveCompare:@"A"], 0);
    SAME(joined([@[ @"File10", @"file2", @"File2", @"éa", @"Eb" ] sortedArrayUsingSelector:@selector(localizedStandardCompare:)]), @"éa|Eb|file2|File2|File10");

    HOLDS([@"abc" hasPrefix:@"ab"] && [@"abé" hasSuffix:@"é"] && ![@"abc" hasPrefix:@""] && ![@"a" hasSuffix:@"aa"]);
    SAME([@"this" commonPrefixWithString:@"THAT" options:Case], @"th");
    SAME([@"Ma\u0308dchen" commonPrefixWithString:@"Mädchenschule" options:0], @"Ma\u0308dchen");
    SAME([@"Ma\u0308dchen" commonPrefixWithString:@"Mädchenschule" options:Literal], @"M");
}

static void finding(void) {
    RANGE([@"banana" rangeOfString:@"an"], 1, 2);
    RANGE(FIND(@"banana", @"an", Back), 3, 2);
    RANGE(FIND(@"banana", @"NA", Back | Anchored | Case), 4, 2);
    MISSING(FIND(@"banana", @"an", Anchored));
    MISSING([@"banana" rangeOfString:@""]);
    RANGE([@"banana" rangeOfString:@"a" options:0 range:NSMakeRange(2, 3)], 3, 1);
    RANGE([@"cafe\u0301s" rangeOfString:@"é"], 3, 2);
    MISSING([@"cafe\u0301" rangeOfString:@"cafe"]);
    RANGE(FIND(@"cafe\u0301", @"cafe", Literal), 0, 4);
    RANGE(FIND(@"CAFE\u0301", @"fe", Marks | Case | Back | Anchored), 2, 3);
    RANGE(FIND(@"Straße", @"SS", Case), 4, 1);
    MISSING(FIND(@"ß", @"s", Case));
    RANGE(FIND(@"x😀y😀", @"😀", Back), 4, 2);
    MISSING([@"I" rangeOfString:@"i" options:Case range:NSMakeRange(0, 1) locale:LOCALE(@"tr_TR")]);
    RANGE([@"I" rangeOfString:@"ı" options:Case range:NSMakeRange(0, 1) locale:LOCALE(@"tr_TR")], 0, 1);
    HOLDS([@"abc" containsString:@"bc"] && ![@"abc" containsString:@""]);
    HOLDS([@"Crème" localizedStandardContainsString:@"creme"] && ![@"Crème" localizedCaseInsensitiveContainsString:@"creme"]);
    RANGE([@"la Crème" localizedStandardRangeOfString:@"creme"], 3, 5);
    RAISES(NSInvalidArgumentException, [@"a" rangeOfString:nil]);
    RAISES(NSRangeException, [@"a" rangeOfString:@"a" options:0 range:NSMakeRange(0, 2)]);

    RANGE(FIND(@"é 123 45", @"\\d+", Pattern), 2, 3);
    RANGE(FIND(@"xABC", @"[a-c]+", Pattern | Case), 1, 3);
    MISSING(FIND(@"x1", @"\\d", Pattern | Anchored));
    MISSING(FIND(@"(", @"(", Pattern));
    RANGE(FIND(@"", @"^$", Pattern), 0, 0);
    RANGE([@"ab12" rangeOfString:@"^\\d" options:Pattern range:NSMakeRange(2, 2)], 2, 1);

    NSCharacterSet *digits = NSCharacterSet.decimalDigitCharacterSet;
    RANGE([@"a1b2" rangeOfCharacterFromSet:digits], 1, 1);
    RANGE([@"a1b𝟐c" rangeOfCharacterFromSet:digits options:Back], 3, 2);
    MISSING([@"a1" rangeOfCharacterFromSet:digits options:Anchored]);
    RANGE([@"1a2" rangeOfCharacterFromSet:digits options:0 range:NSMakeRange(1, 2)], 2, 1);
}

static void deriving(void) {
    SAME([@"a.b.c" stringByReplacingOccurrencesOfString:@"." withString:@"→"], @"a→b→c");
    SAME([@"abc" stringByReplacingOccurrencesOfString:@"" withString:@"x"], @"abc");
    SAME([@"a\r\nb" stringByReplacingOccurrencesOfString:@"\n" withString:@" "], @"a\r b");
    SAME(REPLACE(@"aaa", @"aa", @"b", 0), @"ba");
    SAME(REPLACE(@"aaa", @"aa", @"b", Back), @"ab");
    SAME(REPLACE(@"aaa", @"a", @"b", Anchored), @"baa");
    SAME(REPLACE(@"John Smith", @"(\\w+) (\\w+)", @"$2, \\$$1$3 $10", Pattern), @"Smith, $John John0");
    SAME(REPLACE(@"ab", @"x*", @"-", Pattern), @"-a-b-");
    SAME([@"a a a" stringByReplacingOccurrencesOfString:@"a" withString:@"b" options:0 range:NSMakeRange(1, 3)], @"a b a");
    SAME([@"abcd" stringByReplacingCharactersInRange:NSMakeRange(1, 2) withString:@"é"], @"aéd");
    SAME(joined([@",a,,b," componentsSeparatedByString:@","]), @"|a||b|");
    SAME([@"" componentsSeparatedByString:@","], @[ @"" ]);
    SAME([@"ab" componentsSeparatedByString:@""], @[ @"ab" ]);
    SAME(joined([@"a b\n😀" componentsSeparatedByCharactersInSet:NSCharacterSet.whitespaceAndNewlineCharacterSet]), @"a|b|😀");
    SAME([@"\t 😬 x\u00a0" stringByTrimmingCharactersInSet:NSCharacterSet.whitespaceCharacterSet], @"😬 x");
    SAME([@"  " stringByTrimmingCharactersInSet:NSCharacterSet.whitespaceCharacterSet], @"");
    SAME([@"abc" stringByPaddingToLength:9 withString:@". " startingAtIndex:1], @"abc . . .");
    SAME([@"abc" stringByPaddingToLength:2 withString:@"" startingAtIndex:0], @"ab");
    RAISES(NSInvalidArgumentException, [@"abc" stringByPaddingToLength:5 withString:@"x" startingAtIndex:1]);
    RAISES(NSMallocException, [@"abc" stringByPaddingToLength:NSUIntegerMax withString:@"x" startingAtIndex:0]);
    SAME([@"abc" substringFromIndex:3], @"");
    SAME([@"😀" substringToIndex:1], UNITS(0xd83d));
}

int main(void) {
    @autoreleasepool {
        comparing();
        finding();
        deriving();
    }
}

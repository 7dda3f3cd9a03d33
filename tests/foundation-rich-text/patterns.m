// NSRegularExpression and its results.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>

static NSRegularExpression *pattern(NSString *text, NSRegularExpressionOptions options) {
    return [NSRegularExpression regularExpressionWithPattern:text options:options error:NULL];
}
static NSRange all(NSString *text) { return NSMakeRange(0, text.length); }
static void show(id object) { puts([object description].UTF8String); }
static void matches(NSRegularExpression *expression, NSString *text, NSMatchingOptions options, NSRange range) {
    for (NSTextCheckingResult *result in [expression matchesInString:text options:options range:range]) printf("%s", NSStringFromRange(result.range).UTF8String);
    puts(".");
}

@interface Shouting : NSRegularExpression
@end
@implementation Shouting
- (NSString *)replacementStringForResult:(NSTextCheckingResult *)result inString:(NSString *)text offset:(NSInteger)offset template:(NSString *)form {
    return [super replacementStringForResult:result inString:text offset:offset template:form].uppercaseString;
}
@end

int main(void) {
    NSError *error;
    printf("%d ", ![NSRegularExpression regularExpressionWithPattern:@"(" options:0 error:&error]);
    printf("%ld %s\n", error.code, [error.userInfo[@"NSInvalidValue"] UTF8String]); //> 1 2048 (

    NSString *text = @"😀 ann@x.org, BOB@y";
    NSRegularExpression *address = pattern(@"(?<user>[a-z]+)@(\\w)(\\.org)?", NSRegularExpressionCaseInsensitive);
    show(address); //> <NSRegularExpression: {{0x[0-9a-f]+}}> (?<user>[a-z]+)@(\w)(\.org)? 0x1
    matches(address, text, 0, all(text)); //> {3, 9}{14, 5}.
    NSTextCheckingResult *last = [address matchesInString:text options:0 range:all(text)].lastObject;
    printf("%lu %lu %d\n", last.numberOfRanges, [last rangeWithName:@"user"].location, [last rangeAtIndex:3].location == NSNotFound); //> 4 14 1
    show(NSStringFromRange([last resultByAdjustingRangesWithOffset:-4].range)); //> {10, 5}
    show([address stringByReplacingMatchesInString:text options:0 range:NSMakeRange(13, 6) withTemplate:@"$2\\$$1$3$9"]); //> 😀 ann@x.org, y$BOB
    show([[Shouting regularExpressionWithPattern:@"a(n+)" options:0 error:NULL] stringByReplacingMatchesInString:text options:0 range:all(text) withTemplate:@"$1"]);
    //> 😀 NN@x.org, BOB@y
    NSMutableString *changing = [@"a-b-c" mutableCopy];
    printf("%lu ", [pattern(@"-", 0) replaceMatchesInString:changing options:0 range:all(changing) withTemplate:@"$0$0"]);
    show(changing); //> 2 a--b--c

    matches(pattern(@"a*", 0), @"baa", 0, NSMakeRange(0, 3)); //> {0, 0}{1, 2}{3, 0}.
    matches(pattern(@"a", 0), @"aaba", NSMatchingAnchored, NSMakeRange(0, 4)); //> {0, 1}{1, 1}.
    matches(pattern(@"^b", 0), @"ab", 0, NSMakeRange(1, 1)); //> {1, 1}.
    matches(pattern(@"^b", 0), @"ab", NSMatchingWithoutAnchoringBounds, NSMakeRange(1, 1)); //> .
    matches(pattern(@"a(?=b)", 0), @"ab", 0, NSMakeRange(0, 1)); //> .
    matches(pattern(@"a(?=b)", 0), @"ab", NSMatchingWithTransparentBounds, NSMakeRange(0, 1)); //> {0, 1}.
    matches(pattern(@"^.", NSRegularExpressionAnchorsMatchLines), @"a\nb", 0, NSMakeRange(0, 3)); //> {0, 1}{2, 1}.
    show([NSRegularExpression escapedPatternForString:@"a.b[c]/$"]); //> a\.b\[c]\/\$
    show([NSRegularExpression escapedTemplateForString:@"$1\\"]); //> \$1\\

    // A long text is searched where it lies, so a search from each word does not copy it.
    NSString *words = [@"" stringByPaddingToLength:400000 withString:@"word " startingAtIndex:0];
    NSRegularExpression *word = pattern(@"\\w+ ", 0);
    NSUInteger count = 0;
    for (NSRange rest = all(words); rest.length; count++) {
        NSRange found = [word rangeOfFirstMatchInString:words options:NSMatchingAnchored range:rest];
        rest = NSMakeRange(NSMaxRange(found), words.length - NSMaxRange(found));
    }
    printf("%lu %lu\n", count, [word numberOfMatchesInString:words options:0 range:all(words)]); //> 80000 80000

    [pattern(@"b$", 0) enumerateMatchesInString:@"ab" options:NSMatchingReportCompletion range:NSMakeRange(0, 2)
                                     usingBlock:^(NSTextCheckingResult *result, NSMatchingFlags flags, BOOL *stop) { printf("%d %lu\n", !!result, flags & 10); }];
    //> 1 8
    //> 0 {{2|10}}
    NSString *hopeless = [@"" stringByPaddingToLength:60 withString:@"a" startingAtIndex:0];
    [pattern(@"(a+)+b", 0) enumerateMatchesInString:hopeless options:NSMatchingReportProgress range:all(hopeless)
                                         usingBlock:^(NSTextCheckingResult *result, NSMatchingFlags flags, BOOL *stop) { printf("%lu\n", flags), *stop = YES; }];
    //> 1
    @try { matches(word, @"ab", 0, NSMakeRange(1, 2)); } @catch (NSException *raised) { show(raised.name); } //> NSRangeException

    NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:last requiringSecureCoding:YES error:NULL];
    NSTextCheckingResult *read = [NSKeyedUnarchiver unarchivedObjectOfClass:NSTextCheckingResult.class fromData:archive error:NULL];
    printf("%d %lu\n", [read.regularExpression isEqual:address], [read rangeAtIndex:2].location); //> 1 18
    NSTextCheckingResult *link = [NSTextCheckingResult linkCheckingResultWithRange:NSMakeRange(1, 2) URL:[NSURL URLWithString:@"a:b"]];
    printf("%llu %s %d\n", link.resultType, link.URL.absoluteString.UTF8String, !link.date); //> 32 a:b 1
}

// Attributed strings, and random edits against an array that has each character's attributes.
//# variants: chained
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>

static void showRuns(NSAttributedString *text, NSString *name, NSAttributedStringEnumerationOptions options) {
    [text enumerateAttribute:name inRange:NSMakeRange(0, text.length) options:options usingBlock:^(id value, NSRange range, BOOL *stop) {
        printf("[%s %s]", [text.string substringWithRange:range].UTF8String, [value description].UTF8String ?: "-");
    }];
    puts("");
}

// Only the primitives: a run for each character.
@interface Numbered : NSAttributedString
@end
@implementation Numbered
- (NSString *)string { return @"abcd"; }
- (NSDictionary *)attributesAtIndex:(NSUInteger)index effectiveRange:(NSRangePointer)range {
    if (range) *range = NSMakeRange(index, 1);
    return @{@"half" : @(index / 2)};
}
@end

static void compareWithModel(unsigned seed) {
    NSMutableAttributedString *text = [NSMutableAttributedString new];
    NSMutableArray<NSDictionary *> *model = [NSMutableArray array];
    for (int step = 0; step < 60; step++) {
        NSUInteger start = rand_r(&seed) % (model.count + 1), length = rand_r(&seed) % (model.count - start + 1) / 2;
        NSRange range = NSMakeRange(start, length);
        NSString *name = rand_r(&seed) % 2 ? @"a" : @"b";
        NSNumber *value = @(rand_r(&seed) % 2);
        int kind = rand_r(&seed) % 4;
        if (kind == 0) {
            NSString *new = [@"xyzxyz" substringToIndex:rand_r(&seed) % 7];
            NSDictionary *inherited = model.count ? model[length || !start ? start : start - 1] : @{};
            [model removeObjectsInRange:range];
            for (NSUInteger count = 0; count < new.length; count++) [model insertObject:inherited atIndex:start];
            [text.mutableString replaceCharactersInRange:range withString:new];
        } else {
            for (NSUInteger index = start; index < start + length; index++) {
                NSMutableDictionary *edited = kind == 1 ? [NSMutableDictionary dictionary] : [model[index] mutableCopy];
                edited[name] = kind == 3 ? nil : value;
                model[index] = edited;
            }
            if (kind == 1) [text setAttributes:@{name : value} range:range];
            if (kind == 2) [text addAttribute:name value:value range:range];
            if (kind == 3) [text removeAttribute:name range:range];
        }
        assert(text.length == model.count);
        for (NSUInteger index = 0; index < model.count; index++) {
            assert([[text attributesAtIndex:index effectiveRange:&range] isEqual:model[index]]);
            assert(NSLocationInRange(index, range) && (NSMaxRange(range) == model.count || ![model[NSMaxRange(range)] isEqual:model[index]]));
        }
    }
    NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:text requiringSecureCoding:YES error:NULL];
    assert([[NSKeyedUnarchiver unarchivedObjectOfClass:NSAttributedString.class fromData:archive error:NULL] isEqual:text]);
}

int main(void) {
    NSMutableAttributedString *text = [[NSMutableAttributedString alloc] initWithString:@"one two" attributes:@{@"size" : @1}];
    [text addAttribute:@"bold" value:@YES range:NSMakeRange(4, 3)];
    puts(text.description.UTF8String);
    //> one {
    //>     size = 1;
    //> }two{
    //>     bold = 1;
    //>     size = 1;
    //> }
    NSAttributedString *before = [text copy];
    [text appendAttributedString:text];
    showRuns(text, @"bold", NSAttributedStringEnumerationReverse); //> [two 1][one  -][two 1][one  -]
    showRuns(text, @"size", 0); //> [one twoone two 1]
    showRuns(before, @"size", NSAttributedStringEnumerationLongestEffectiveRangeNotRequired); //> [one  1][two 1]
    [text enumerateAttribute:@"bold" inRange:NSMakeRange(0, text.length) options:0 usingBlock:^(id value, NSRange range, BOOL *stop) {
        [text replaceCharactersInRange:range withString:value ? @"2" : @"first "];
    }];
    [[NSRegularExpression regularExpressionWithPattern:@"irs" options:0 error:NULL] replaceMatchesInString:text.mutableString options:0
        range:NSMakeRange(0, text.length) withTemplate:@"."];
    showRuns(text, @"bold", 0); //> [f.t  -][2 1][f.t  -][2 1]

    NSAttributedString *format = [[NSAttributedString alloc] initWithString:@"%2$d:%1$@" attributes:@{@"size" : @9}];
    NSAttributedString *filled = [[NSAttributedString alloc] initWithFormat:format options:2 locale:nil, before, 5];
    showRuns(filled, @"size", 0); //> [5: 9][one two 1]
    showRuns(filled, NSReplacementIndexAttributeName, 0); //> [5 2][: -][one two 1]

    showRuns([Numbered new], @"half", 0); //> [ab 0][cd 1]
    printf("%d %d\n", [[Numbered new] isEqual:[[Numbered new] mutableCopy]], [before isEqual:before.string]); //> 1 0
    @try { [before attributesAtIndex:7 effectiveRange:NULL]; } @catch (NSException *raised) { puts(raised.name.UTF8String); } //> NSRangeException

    CFMutableAttributedStringRef made = CFAttributedStringCreateMutable(NULL, 0);
    CFAttributedStringReplaceString(made, CFRangeMake(0, 0), CFSTR("abc"));
    CFAttributedStringSetAttribute(made, CFRangeMake(1, 2), CFSTR("on"), kCFBooleanTrue);
    CFRange range;
    printf("%d ", CFAttributedStringGetAttribute(made, 2, CFSTR("on"), &range) == kCFBooleanTrue);
    printf("%ld %ld %d\n", range.location, range.length, CFGetTypeID(made) == CFAttributedStringGetTypeID()); //> 1 1 2 1
    CFRelease(made);

    for (unsigned seed = 1; seed <= 40; seed++) @autoreleasepool { compareWithModel(seed); }
}

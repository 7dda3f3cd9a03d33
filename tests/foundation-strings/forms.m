// Every way of storing a string gives the same string, a subclass with only the primitives included.
//# variants: chained native-O2
//# flags: -fobjc-arc
#include "expect.h"
#include <objc/runtime.h>

@interface Plain : NSString
@property NSString *inner;
@end

@implementation Plain
- (instancetype)initWithCharactersNoCopy:(unichar *)units length:(NSUInteger)length freeWhenDone:(BOOL)frees {
    if ((self = [self init])) _inner = [[NSString alloc] initWithCharactersNoCopy:units length:length freeWhenDone:frees];
    return self;
}
- (NSUInteger)length { return _inner.length; }
- (unichar)characterAtIndex:(NSUInteger)index { return [_inner characterAtIndex:index]; }
@end

@interface Changing : NSMutableString
@end

@implementation Changing {
    NSMutableString *inner;
}
- (instancetype)init {
    if ((self = [super init])) inner = [NSMutableString new];
    return self;
}
- (NSUInteger)length { return inner.length; }
- (unichar)characterAtIndex:(NSUInteger)index { return [inner characterAtIndex:index]; }
- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)string {
    [inner replaceCharactersInRange:range withString:string];
}
@end

@interface Bare : NSString
@end
@implementation Bare
@end

// Changes the string that it is being formatted into.
@interface Meddler : NSObject
@property NSMutableString *victim;
@end
@implementation Meddler
- (NSString *)description {
    [_victim setString:[@"" stringByPaddingToLength:500 withString:@"é" startingAtIndex:0]];
    return @"!";
}
@end

static void forms(NSString *literal) {
    unichar *units = malloc(2 * literal.length + 2);
    [literal getCharacters:units];
    NSMutableString *widened = [[@"é" stringByAppendingString:literal] mutableCopy], *changing = [Changing new];
    [widened deleteCharactersInRange:NSMakeRange(0, 1)];
    [changing appendString:literal];
    NSArray *all = @[
        literal, [NSString stringWithCharacters:units length:literal.length], literal.mutableCopy, widened, widened.copy,
        [[NSString alloc] initWithCharactersNoCopy:units length:literal.length freeWhenDone:YES],
        [Plain stringWithString:literal], [Plain stringWithFormat:@"%@", literal], changing, changing.copy
    ];
    for (NSString *one in all) {
        for (NSString *other in all)
            HOLDS([one isEqual:other] && [one isEqualToString:other] && one.hash == other.hash && ![one compare:other]);
        if (![one isKindOfClass:Changing.class]) SAME([one.class stringWithFormat:@"%@", one], one);
        SAME(@{literal : @1}[one], @1);
        SAME(one.uppercaseString, literal.uppercaseString);
        SAME([one dataUsingEncoding:NSUTF8StringEncoding], [literal dataUsingEncoding:NSUTF8StringEncoding]);
        HOLDS(![one isEqual:[literal stringByAppendingString:@"x"]] && ![one isEqual:@5] && ![one isEqualToString:nil]);
        RAISES(NSRangeException, [one characterAtIndex:one.length]);
        RAISES(NSRangeException, [one substringWithRange:NSMakeRange(1, NSUIntegerMax)]);
    }
}

static void changes(NSMutableString *text) {
    [text appendString:@"world"];
    [text insertString:@"héllo " atIndex:0];
    [text appendFormat:@" %d", 7];
    NSString *before = text.copy;
    [text deleteCharactersInRange:NSMakeRange(1, 1)];
    [text replaceCharactersInRange:NSMakeRange(0, 1) withString:@"He"];
    SAME(text, @"Hello world 7");
    SAME(before, @"héllo world 7");
    EQUAL([text replaceOccurrencesOfString:@"L" withString:@"[]" options:NSCaseInsensitiveSearch range:NSMakeRange(0, 5)], 2);
    SAME(text, @"He[][]o world 7");
    [text setString:@"ab"];
    [text appendString:text];
    [text insertString:text atIndex:1];
    SAME(text, @"aababbab");
    RAISES(NSRangeException, [text insertString:@"x" atIndex:9]);
    RAISES(NSRangeException, [text deleteCharactersInRange:NSMakeRange(8, 1)]);
    RAISES(NSInvalidArgumentException, [text appendString:nil]);
    RAISES(NSInvalidArgumentException, [text setString:nil]);
}

// A subclass is asked only for the neighbourhood of a line or a composed character.
static void neighbourhoods(void) {
    NSMutableString *text = [NSMutableString string];
    srandom(1);
    while (text.length < 900) {
        NSString *piece = @[ @"a", @"\r\n", @"\r", @"🇫🇷", @"\u0301", @"👨‍👩‍👧" ][random() % 6];
        for (long count = random() % 3 ? 1 : random() % 20; count > 0; count--) [text appendString:piece];
    }
    NSString *plain = [Plain stringWithString:text];
    for (NSUInteger i = 0; i < text.length; i++) {
        NSRange range = NSMakeRange(i, i % 2);
        HOLDS(NSEqualRanges([plain lineRangeForRange:range], [text lineRangeForRange:range]));
        HOLDS(NSEqualRanges([plain rangeOfComposedCharacterSequenceAtIndex:i], [text rangeOfComposedCharacterSequenceAtIndex:i]));
    }
}

int main(void) {
    @autoreleasepool {
        for (NSString *text in @[ @"", @"a", @"~seven~", @"eight!!!", @"nine.....", @"a\0b", @"café", @"😀 and a longer tail" ])
            forms(text);
        forms(UNITS('a', 0xd800, 'b'));
        HOLDS(UNITS(0xd800).UTF8String == NULL);
        changes([NSMutableString stringWithCapacity:1]);
        changes([Changing string]);
        neighbourhoods();

        puts(class_getName([@"literal" class]));              //> __NSCFConstantString
        puts(class_getName([@"short".uppercaseString class])); //> NSTaggedPointerString
        puts(class_getName([@"not short enough".uppercaseString class])); //> __NSCFString
        SAME([NSString new], @"");
        SAME([NSMutableString new], @"");
        HOLDS(![[NSString stringWithString:@"abc".mutableCopy] isKindOfClass:NSMutableString.class]);
        HOLDS([[NSMutableString stringWithUTF8String:"abc"] isKindOfClass:NSMutableString.class]);
        HOLDS([[NSMutableString stringWithFormat:@"%d", 1] isKindOfClass:NSMutableString.class]);
        HOLDS([[Plain stringWithUTF8String:"abc"] isMemberOfClass:Plain.class]);
        EQUAL(strlen(@"".UTF8String), 0);

        __block int given = 0;
        @autoreleasepool {
            static char ascii[] = "borrowed bytes", accented[] = "caf\xc3\xa9";
            static unichar units[] = {'h', 0x20ac};
            void (^count)(void *, NSUInteger) = ^(void *bytes, NSUInteger size) { given += size; };
            NSString *kept NS_VALID_UNTIL_END_OF_SCOPE =
                [[NSString alloc] initWithBytesNoCopy:ascii length:8 encoding:NSUTF8StringEncoding deallocator:count];
            EQUAL(strcmp(kept.UTF8String, "borrowed"), 0);
            EQUAL(given, 0);
            NSString *copy = kept.copy;
            ascii[0] = 'B';
            SAME(joined(@[ kept, copy ]), @"Borrowed|borrowed");
            SAME([[NSString alloc] initWithBytesNoCopy:accented length:5 encoding:NSUTF8StringEncoding deallocator:count], @"café");
            SAME([[NSString alloc] initWithBytesNoCopy:accented length:4 encoding:NSUTF8StringEncoding deallocator:count], nil);
            SAME([[NSMutableString alloc] initWithCharactersNoCopy:units length:2 deallocator:^(unichar *at, NSUInteger length) { given += 100; }], @"h€");
        }
        EQUAL(given, 113);

        Meddler *meddler = [Meddler new];
        meddler.victim = @"%@ then the rest of the format".mutableCopy;
        SAME([NSString stringWithFormat:meddler.victim, meddler], @"! then the rest of the format");

        REASON(@"-[__NSCFConstantString characterAtIndex:]: Range or index out of bounds", [@"abc" characterAtIndex:3]);
        REASON(@"-[__NSCFConstantString substringWithRange:]: Range {2, 2} out of bounds; string length 3", [@"abc" substringWithRange:NSMakeRange(2, 2)]);
        REASON(@"*** -[__NSCFConstantString substringFromIndex:]: Index 4 out of bounds; string length 3", [@"abc" substringFromIndex:4]);
        REASON(@"*** -[__NSCFConstantString stringByAppendingString:]: nil argument", [@"abc" stringByAppendingString:nil]);
        REASON(@"-[__NSCFString appendString:]: nil argument", [@"abc".mutableCopy appendString:nil]);
        REASON(@"*** +[NSString stringWithUTF8String:]: NULL cString", [NSString stringWithUTF8String:NULL]);
        REASON(@"Attempt to mutate immutable object with appendString:", [(id) @"abc" appendString:@"d"]);
        RAISES(NSInvalidArgumentException, [NSString stringWithString:nil]);
        RAISES(NSInvalidArgumentException, [[Bare new] length]);
        RAISES(NSInvalidArgumentException, [Bare stringWithString:@"x"]);
    }
}

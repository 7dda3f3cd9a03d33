// What the files in this folder hold. This compiles against GNUstep Base too.
#import <Foundation/Foundation.h>

// A program's class that uses no keys.
@interface Unkeyed : NSObject <NSCoding>
@property NSString *summary;
@end

@implementation Unkeyed
- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeValueOfObjCType:"q" at:&(long long){-5000000000}];
    [coder encodeValueOfObjCType:":" at:&(SEL){@selector(count)}];
    [coder encodeValueOfObjCType:"[2s]" at:(short[]){1, -2}];
    [coder encodeBytes:"abc" length:4];
    [coder encodePoint:NSMakePoint(0.1, 2)];
    [coder encodeObject:@"last"];
}
- (instancetype)initWithCoder:(NSCoder *)coder {
    long long large; SEL selector; short two[2]; NSUInteger length;
    [coder decodeValuesOfObjCTypes:"q:[2s]", &large, &selector, two];
    char *text = [coder decodeBytesWithReturnedLength:&length];
    NSPoint point = [coder decodePoint];
    self = [super init];
    _summary = [NSString stringWithFormat:@"%lld %s %d %s %.12g %@", large, sel_getName(selector), two[1], text, point.x, [coder decodeObject]];
    return self;
}
@end

static NSArray *list_sample(void) {
    return @[@"a😀é\x01\n\t\"<&>\\ C:\\Ufeed", @{@"k é\x02": @-1.5, @"e": @{}}, @YES, @-7, @1e100, @[], @"", [NSDate dateWithTimeIntervalSinceReferenceDate:5],
             [NSData dataWithBytes:"abcde" length:5], [NSData data], @"a/b:c.d-e_$"];
}

// Each of these equals what is read.
static NSArray *archive_sample(void) {
    NSMutableIndexSet *indexes = [NSMutableIndexSet indexSetWithIndex:3];
    [indexes addIndexesInRange:NSMakeRange(200, 300)];
    NSMutableAttributedString *styled = [[NSMutableAttributedString alloc] initWithString:@"hello"];
    [styled addAttribute:@"k" value:@2 range:NSMakeRange(1, 2)];
    struct Pair { int first; double second; } pair;
    memset(&pair, 0, sizeof pair);
    pair.first = 1, pair.second = 2;
    return @[
        list_sample(), [@"é" mutableCopy], [@"ascii" mutableCopy], [NSMutableData dataWithBytes:"de" length:2], [@[@1.5f] mutableCopy], [@{@2: @"b"} mutableCopy],
        [NSNull null], [NSSet setWithObject:@"a"], [NSMutableSet setWithObject:@"b"], [[NSCountedSet alloc] initWithArray:@[@"a", @"a", @"b"]],
        [NSOrderedSet orderedSetWithArray:@[@"b", @"a"]], indexes, [NSIndexSet indexSetWithIndex:2], [NSIndexPath indexPathWithIndex:4],
        [NSIndexPath indexPathWithIndexes:(NSUInteger[]){1, 300, 70000} length:3], [NSURL URLWithString:@"b?q" relativeToURL:[NSURL URLWithString:@"https://example.com/a/"]],
        [[NSUUID alloc] initWithUUIDString:@"E621E1F8-C36C-495A-93FC-0C247A3E6E5F"], [NSDecimalNumber decimalNumberWithString:@"-12.345"],
        [NSValue value:&pair withObjCType:@encode(struct Pair)], [NSError errorWithDomain:@"D" code:-3 userInfo:@{@"k": @"v"}],
        [NSException exceptionWithName:@"N" reason:@"R" userInfo:@{@"k": @"v"}], [NSNotification notificationWithName:@"N" object:nil userInfo:@{@"k": @1}],
        [[NSLocale alloc] initWithLocaleIdentifier:@"fr_FR"], [NSTimeZone timeZoneWithName:@"Europe/Paris"], [NSTimeZone timeZoneForSecondsFromGMT:3600],
        [NSCharacterSet characterSetWithCharactersInString:@"ab"], [NSMutableCharacterSet characterSetWithRange:NSMakeRange(0x10400, 2)], [NSCharacterSet whitespaceCharacterSet],
        [[NSAttributedString alloc] initWithString:@"hi" attributes:@{@"k": @1}], styled, [NSRegularExpression regularExpressionWithPattern:@"a+" options:1 error:NULL],
        [NSSortDescriptor sortDescriptorWithKey:@"k" ascending:NO selector:@selector(caseInsensitiveCompare:)],
    ];
}

//# variants: chained native-O2
//# flags: -fobjc-arc
#import "expect.h"

static id parse_data(NSData *data, NSJSONReadingOptions options) {
    NSError *error = nil;
    id value = [NSJSONSerialization JSONObjectWithData:data options:options error:&error];
    HOLDS(value ? !error : error.code == 3840 && [error.domain isEqual:NSCocoaErrorDomain]);
    return value ?: error.userInfo[NSDebugDescriptionErrorKey];
}

static id parse(NSString *text, NSJSONReadingOptions options) {
    return parse_data(utf8(text), options);
}

static NSString *print(id object, NSJSONWritingOptions options) {
    return text_of([NSJSONSerialization dataWithJSONObject:object options:options error:NULL]);
}

static void reading(void) {
    SAME(parse(@" {\"a\": [1, -2.5e1, true, false, null,], \"\": {}} ", 0), @{@"a": @[@1, @-25, @YES, @NO, NSNull.null], @"": @{}});
    SAME(parse(@"[\"\\ud83d\\ude00\\u00e9\\n\\/\\u0000é\"]", 0), @[@"😀é\n/\0é"]);
    SAME(parse(@"{\"a\": 1, \"a\": 2}", 0), @{@"a": @1});
    HOLDS(parse(@"true", NSJSONReadingFragmentsAllowed) == (id)kCFBooleanTrue);

    NSArray *numbers = parse(@"[9007199254740993, -9223372036854775808, 18446744073709551615, 18446744073709551616, 0.1, 1.0]", 0);
    SAME([numbers componentsJoinedByString:@" "], @"9007199254740993 -9223372036854775808 18446744073709551615 18446744073709551616 0.1 1");
    HOLDS([numbers[3] isKindOfClass:NSDecimalNumber.class] && *[numbers[0] objCType] == 'q' && *[numbers[5] objCType] == 'd');

    NSMutableDictionary *mutable = parse(@"{\"a\": [\"b\"]}", NSJSONReadingMutableContainers | NSJSONReadingMutableLeaves);
    [mutable[@"a"][0] appendString:@"c"];
    [mutable[@"a"] addObject:@1];
    mutable[@"z"] = @2;
    SAME(mutable, @{@"a": @[@"bc", @1], @"z": @2});
    HOLDS(![parse(@"[]", 0) isKindOfClass:NSMutableArray.class]);

    NSStringEncoding encodings[] = {NSUTF16StringEncoding, NSUTF16BigEndianStringEncoding, NSUTF16LittleEndianStringEncoding,
                                    NSUTF32StringEncoding, NSUTF32BigEndianStringEncoding, NSUTF32LittleEndianStringEncoding};
    for (int index = 0; index < 6; index++)
        SAME(parse_data([@"[\"é😀\"]" dataUsingEncoding:encodings[index]], 0), @[@"é😀"]);
    SAME(parse_data([NSData dataWithBytes:"\xef\xbb\xbf[]" length:5], 0), @[]);

    SAME(parse(@"// c\n{a: 'x\\\ny\\x41', /* d */ $b: [+1, .5, 5., 0xFF, -Infinity]}", NSJSONReadingJSON5Allowed),
         @{@"a": @"xyA", @"$b": @[@1, @0.5, @5, @255, @(-INFINITY)]});
    SAME(parse(@"\"a\": 1, \"b\": 2", NSJSONReadingTopLevelDictionaryAssumed), @{@"a": @1, @"b": @2});
    SAME(parse(@"", NSJSONReadingTopLevelDictionaryAssumed), @{});
}

static void faults(void) {
    NSDictionary *faults = @{
        @"": @"Unable to parse empty data.",
        @"1": @"JSON text did not start with array or object and option to allow fragments not set. around line 1, column 0.",
        @"[] x": @"Garbage at end around line 1, column 3.",
        @"[1,\n x]": @"Invalid value around line 2, column 1.",
        @"[1 2]": @"Badly formed array around line 1, column 3.",
        @"{a: 1}": @"No string key for value in object around line 1, column 1.",
        @"{\"a\" 1}": @"No value for key in object around line 1, column 5.",
        @"[01]": @"Number with leading zero around line 1, column 2.",
        @"[1e999]": @"Number wound up as NaN around line 1, column 1.",
        @"[\"a": @"Unterminated string around line 1, column 1.",
        @"[\"\n\"]": @"Unescaped control character around line 1, column 2.",
        @"[\"\\q\"]": @"Invalid escape sequence around line 1, column 2.",
        @"[\"\\ud83d\"]": @"Missing low code point in surrogate pair around line 1, column 2.",
        @"[tru]": @"Something looked like a 'true' but wasn't around line 1, column 1.",
        @"[1": @"Unexpected end of file around line 1, column 2.",
    };
    for (NSString *text in faults)
        SAME(parse(text, 0), faults[text]);
    BEGINS(parse_data([NSData dataWithBytes:"[\"\xff\"]" length:5], 0), @"Unable to convert data to string");
    BEGINS(parse([@"" stringByPaddingToLength:100000 withString:@"[" startingAtIndex:0], 0), @"Too many nested");
    RAISES(@"NSInvalidArgumentException: data parameter is nil", parse_data(nil, 0));
}

static void writing(void) {
    SAME(print(@[@1, @YES, @0.1, @1.0, @1e100, @0.5f, @(ULLONG_MAX), [NSDecimalNumber decimalNumberWithString:@"0.1"], NSNull.null], 0),
         @"[1,true,0.10000000000000001,1,1e+100,0.5,18446744073709551615,0.1,null]");
    SAME(print(@[@"a/\"\\\n\x01é😀"], 0), @"[\"a\\/\\\"\\\\\\n\\u0001é😀\"]");
    SAME(print(@"a/b", NSJSONWritingFragmentsAllowed | NSJSONWritingWithoutEscapingSlashes), @"\"a/b\"");
    SAME(print(@{@"b": @[@1, @{}], @"a": @[]}, NSJSONWritingPrettyPrinted | NSJSONWritingSortedKeys),
         @"{\n  \"a\" : [\n\n  ],\n  \"b\" : [\n    1,\n    {\n\n    }\n  ]\n}");
    SAME(print(@{@"a10": @0, @"B": @0, @"a9": @0, @"c": @0}, NSJSONWritingSortedKeys), @"{\"a9\":0,\"a10\":0,\"B\":0,\"c\":0}");

    RAISES(@"NSInvalidArgumentException: *** +[NSJSONSerialization dataWithJSONObject:options:error:]: Invalid top-level type in JSON write", print(@1, 0));
    RAISES(@"NSInvalidArgumentException: Invalid number value (NaN) in JSON write", print(@[@(NAN)], 0));
    RAISES(@"NSInvalidArgumentException: Invalid (non-string) key in JSON dictionary", print(@{@1: @2}, NSJSONWritingSortedKeys));
    RAISES(@"NSInvalidArgumentException: Invalid type in JSON write (NSObject)", print(@[NSObject.new], 0));
    SAME(print(@[[@"😀" substringToIndex:1]], 0), nil);

    NSMutableArray *cycle = NSMutableArray.new;
    [cycle addObject:cycle];
    for (id invalid in @[@"a", @[NSDate.date], @[@(INFINITY)], @{@1: @2}, cycle])
        HOLDS(![NSJSONSerialization isValidJSONObject:invalid]);
    HOLDS([NSJSONSerialization isValidJSONObject:@{@"a": @[NSNull.null]}]);
    [cycle removeAllObjects];
}

static void streams(void) {
    NSOutputStream *output = NSOutputStream.outputStreamToMemory;
    RAISES(@"NSInvalidArgumentException", [NSJSONSerialization writeJSONObject:@[] toStream:output options:0 error:NULL]);
    [output open];
    SAME(@([NSJSONSerialization writeJSONObject:@[@12] toStream:output options:0 error:NULL]), @4);
    NSInputStream *input = [NSInputStream inputStreamWithData:[output propertyForKey:NSStreamDataWrittenToMemoryStreamKey]];
    [input open];
    SAME([NSJSONSerialization JSONObjectWithStream:input options:0 error:NULL], @[@12]);

    uint8_t room[2];
    NSError *error = nil;
    [output = [NSOutputStream outputStreamToBuffer:room capacity:sizeof room] open];
    HOLDS([NSJSONSerialization writeJSONObject:@[@12] toStream:output options:0 error:&error] == 0 && error);
}

int main(void) {
    @autoreleasepool {
        reading();
        faults();
        writing();
        streams();
    }
    puts("done"); //> done
}

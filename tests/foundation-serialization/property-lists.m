//# variants: chained
//# flags: -fobjc-arc
#import "expect.h"

static NSData *written(id list, NSPropertyListFormat format) {
    return [NSPropertyListSerialization dataWithPropertyList:list format:format options:0 error:NULL];
}

static id parse_data(NSData *data, NSPropertyListReadOptions options) {
    NSError *error = nil;
    return [NSPropertyListSerialization propertyListWithData:data options:options format:NULL error:&error] ?: summary(error);
}

static id parse(NSString *text) {
    return parse_data(utf8(text), 0);
}

static NSDictionary *sample(void) {
    return @{
        @"text": @"<a & \"é😀\">", @"list": @[@YES, @-1, @(ULLONG_MAX), @0.1, @0.0, @[], @{}, @""], @"Data": [NSMutableData dataWithLength:60],
        @"when": [NSDate dateWithTimeIntervalSince1970:86400],
    };
}

static void xml(void) {
    NSString *text = [text_of(written(sample(), NSPropertyListXMLFormat_v1_0)) stringByReplacingOccurrencesOfString:@"\t" withString:@"→"];
    fputs(text.UTF8String, stdout);
    //> <?xml version="1.0" encoding="UTF-8"?>
    //> <!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
    //> <plist version="1.0">
    //> <dict>
    //> →<key>Data</key>
    //> →<data>
    //> →AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
    //> →AAAAAAAAAAAA
    //> →</data>
    //> →<key>list</key>
    //> →<array>
    //> →→<true/>
    //> →→<integer>-1</integer>
    //> →→<integer>18446744073709551615</integer>
    //> →→<real>0.10000000000000001</real>
    //> →→<real>0.0</real>
    //> →→<array/>
    //> →→<dict/>
    //> →→<string></string>
    //> →</array>
    //> →<key>text</key>
    //> →<string>&lt;a &amp; "é😀"&gt;</string>
    //> →<key>when</key>
    //> →<date>1970-01-02T00:00:00Z</date>
    //> </dict>
    //> </plist>
    NSString *odd = @"<plist><!-- c --><array><string><![CDATA[<]]>&#x41;&#66;\\U0001</string><string/><integer> 0x1F </integer>"
                    @"<real>-infinity</real><true></true></array></plist>";
    SAME(parse(odd), @[@"<AB\\U0001", @"", @31, @(-INFINITY), @YES]);
    SAME(parse_data([odd dataUsingEncoding:NSUTF16StringEncoding], 0), parse(odd));
    SAME(parse(@"<plist>\n<what/></plist>"), @"NSCocoaErrorDomain 3840 Encountered unknown tag what on line 2");
    SAME(parse(@"<plist><dict><key>a</key></dict></plist>"), @"NSCocoaErrorDomain 3840 Value missing for key inside <dict> at line 1");
    SAME(parse(@"<plist><array>"), @"NSCocoaErrorDomain 3840 Encountered unexpected EOF");
    SAME(parse(@""), @"NSCocoaErrorDomain 3840 Cannot parse a NULL or zero-length data");
}

static void binary(void) {
    const char bytes[] = "bplist00\xa3\1\1\2Qa\x10\7\x08\x0c\x0e\0\0\0\0\0\0\1\1\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x10";
    NSMutableData *data = [NSMutableData dataWithBytes:bytes length:sizeof bytes - 1];
    SAME(written(@[@"a", @"a".mutableCopy, @7], NSPropertyListBinaryFormat_v1_0), data);
    ((char *)data.mutableBytes)[9] = 0;
    BEGINS(parse_data(data, 0), @"NSCocoaErrorDomain 3840");

    NSArray *lone = @[[@"😀" substringToIndex:1]], *shared = @[@1];
    SAME(parse_data(written(lone, NSPropertyListBinaryFormat_v1_0), 0), lone);
    for (int level = 0; level < 80; level++)
        shared = @[shared, shared];
    NSData *small = written(shared, NSPropertyListBinaryFormat_v1_0);
    HOLDS(small.length < 500 && [parse_data(small, 0) count] == 2 && !written(shared, NSPropertyListXMLFormat_v1_0));
    BEGINS(parse_data(small, NSPropertyListMutableContainers), @"NSCocoaErrorDomain 3840");

    NSMutableArray *mutable = parse_data(written(@[lone = @[@"a"], lone], NSPropertyListBinaryFormat_v1_0), NSPropertyListMutableContainersAndLeaves);
    [mutable[0][0] appendString:@"b"];
    [mutable[1] addObject:@1];
    SAME(mutable, @[@[@"ab"], @[@"a", @1]]);

    NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:@[@"a"]];
    SAME([NSKeyedUnarchiver unarchiveObjectWithData:written(parse_data(archive, 0), NSPropertyListXMLFormat_v1_0)], @[@"a"]);
}

static void text(void) {
    SAME(parse(@"{ a = (1, \"x\\n\\U00e9\\101\\335\", ); /* c */ 'b' = <0aff 10>; }"),
         @{@"a": @[@"1", @"x\néAé"], @"b": [NSData dataWithBytes:"\x0a\xff\x10" length:3]});
    NSString *table = @"// Note\n\"a\" = \"é\";\nb;\n";
    SAME(table.propertyListFromStringsFileFormat, @{@"a": @"é", @"b": @"b"});
    SAME(parse_data([table dataUsingEncoding:NSUTF16StringEncoding], 0), table.propertyList);
    SAME(@"word".propertyList, @"word");
    SAME(@"/* */".propertyListFromStringsFileFormat, @{});
    SAME(parse(@"{ a = b\n}"), @"NSCocoaErrorDomain 3840 Missing ';' on line 2");
    RAISES(@"NSParseErrorException", @"(a".propertyList);
    NSDictionary *described = @{@"k é": @[@"a\"b", @"c"]};
    SAME(described.description.propertyList, described);
}

static void refusals(void) {
    NSError *error = nil;
    [NSPropertyListSerialization dataWithPropertyList:@[NSNull.null] format:NSPropertyListBinaryFormat_v1_0 options:0 error:&error];
    SAME(summary(error), @"NSCocoaErrorDomain 3851 Property list invalid for format: 200 (property lists cannot contain objects of type 'CFNull')");
    NSMutableArray *cycle = NSMutableArray.new;
    [cycle addObjectsFromArray:@[cycle, cycle]];
    for (id invalid in @[@{@1: @2}, NSSet.set, cycle])
        HOLDS(![NSPropertyListSerialization propertyList:invalid isValidForFormat:NSPropertyListXMLFormat_v1_0]);
    [cycle removeAllObjects];
    HOLDS(![NSPropertyListSerialization propertyList:@1 isValidForFormat:NSPropertyListOpenStepFormat] && !written(@"a", NSPropertyListOpenStepFormat));

    NSString *reason = nil;
    NSPropertyListFormat format;
    NSData *data = [NSPropertyListSerialization dataFromPropertyList:@[@1] format:NSPropertyListBinaryFormat_v1_0 errorDescription:&reason];
    SAME([NSPropertyListSerialization propertyListFromData:data mutabilityOption:0 format:&format errorDescription:&reason], @[@1]);
    HOLDS(!reason && format == NSPropertyListBinaryFormat_v1_0);
    HOLDS(![NSPropertyListSerialization propertyListFromData:utf8(@"(") mutabilityOption:0 format:NULL errorDescription:&reason] && reason);
}

static void files(void) {
    NSURL *url = [NSURL fileURLWithPath:@"list.plist"];
    NSError *error = nil;
    HOLDS(![NSArray arrayWithContentsOfURL:url error:&error] && error.code == NSFileReadNoSuchFileError);
    HOLDS([sample() writeToFile:@"list.plist" atomically:YES] && ![@[NSNull.null] writeToFile:@"list.plist" atomically:NO]);
    SAME([NSDictionary dictionaryWithContentsOfURL:url], sample());
    SAME([NSArray arrayWithContentsOfFile:@"list.plist"], nil);
    NSMutableDictionary *mutable = [NSMutableDictionary dictionaryWithContentsOfFile:@"list.plist"];
    [mutable[@"list"] removeAllObjects];
    [mutable removeObjectForKey:@"text"];
    HOLDS([@[@1] writeToURL:url error:NULL] && [@[@2] writeToURL:url atomically:NO]);
    SAME([[NSMutableArray alloc] initWithContentsOfURL:url], @[@2]);
}

static void core_foundation(void) {
    NSDictionary *list = sample();
    CFPropertyListRef bridged = (__bridge CFTypeRef)list;
    CFPropertyListFormat format;
    HOLDS(CFPropertyListIsValid(bridged, kCFPropertyListXMLFormat_v1_0));
    NSMutableDictionary *copy = CFBridgingRelease(CFPropertyListCreateDeepCopy(NULL, bridged, kCFPropertyListMutableContainers));
    HOLDS([copy isEqual:list] && [copy[@"list"] isKindOfClass:NSMutableArray.class]);
    NSData *data = CFBridgingRelease(CFPropertyListCreateXMLData(NULL, bridged));
    SAME(CFBridgingRelease(CFPropertyListCreateFromXMLData(NULL, (__bridge CFDataRef)data, 0, NULL)), list);

    NSOutputStream *output = NSOutputStream.outputStreamToMemory;
    [output open];
    CFIndex first = CFPropertyListWrite(bridged, (__bridge CFWriteStreamRef)output, kCFPropertyListBinaryFormat_v1_0, 0, NULL);
    CFPropertyListWriteToStream(bridged, (__bridge CFWriteStreamRef)output, kCFPropertyListBinaryFormat_v1_0, NULL);
    [NSPropertyListSerialization writePropertyList:@"last" toStream:output format:NSPropertyListXMLFormat_v1_0 options:0 error:NULL];
    NSInputStream *input = [NSInputStream inputStreamWithData:[output propertyForKey:NSStreamDataWrittenToMemoryStreamKey]];
    [input open];
    SAME(CFBridgingRelease(CFPropertyListCreateWithStream(NULL, (__bridge CFReadStreamRef)input, first, 0, &format, NULL)), list);
    SAME(CFBridgingRelease(CFPropertyListCreateFromStream(NULL, (__bridge CFReadStreamRef)input, first, 0, NULL, NULL)), list);
    SAME([NSPropertyListSerialization propertyListWithStream:input options:0 format:NULL error:NULL], @"last");
    HOLDS(format == kCFPropertyListBinaryFormat_v1_0);

    CFErrorRef error = NULL;
    HOLDS(!CFPropertyListCreateWithData(NULL, (__bridge CFDataRef)utf8(@"{"), 0, NULL, &error) && CFErrorGetCode(error) == kCFPropertyListReadCorruptError);
    CFRelease(error);
}

int main(void) {
    @autoreleasepool {
        xml();
        binary();
        text();
        refusals();
        files();
        core_foundation();
    }
}

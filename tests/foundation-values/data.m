// NSData, NSMutableData, NSPurgeableData, dispatch's data and CFData.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import "show.h"

@interface Letters : NSData
@end

@implementation Letters
- (NSUInteger)length { return 6; }
- (const void *)bytes { return "abcabc"; }
@end

@interface Buffer : NSMutableData
@end

@implementation Buffer {
    char _bytes[4096];
    NSUInteger _length;
}
- (NSUInteger)length { return _length; }
- (const void *)bytes { return _bytes; }
- (void *)mutableBytes { return _bytes; }
- (void)setLength:(NSUInteger)length {
    if (length > _length)
        memset(_bytes + _length, 0, length - _length);
    _length = length;
}
@end

static void reading(NSData *data) {
    NSData *bc = bytes_of("bc");
    NSRange all = {0, 6};
    char buffer[9] = "........";
    [data getBytes:buffer length:100];
    [data getBytes:buffer range:NSMakeRange(4, 2)];
    CHECK(!strcmp(buffer, "bccabc..") && [[data subdataWithRange:NSMakeRange(1, 2)] isEqual:bc]);
    CHECK([data isEqual:bytes_of("abcabc")] && data.hash == bytes_of("abcabc").hash && [[data.copy mutableCopy] isEqual:data]);
    CHECK([data rangeOfData:bc options:0 range:all].location == 1 && [data rangeOfData:bc options:0 range:NSMakeRange(2, 4)].location == 4);
    CHECK([data rangeOfData:bc options:NSDataSearchBackwards range:all].location == 4);
    CHECK([data rangeOfData:bc options:NSDataSearchAnchored range:all].location == NSNotFound);
    CHECK([data rangeOfData:bc options:NSDataSearchAnchored | NSDataSearchBackwards range:all].location == 4);
    CHECK([data rangeOfData:NSData.data options:0 range:all].location == NSNotFound);
    CHECK([data.description isEqual:@"{length = 6, bytes = 0x616263616263}"] && [data.debugDescription isEqual:@"<61626361 6263>"]);
}

static void owning(void) {
    SHOW(NSData.data, [NSData new].class, bytes_of("0123456789abcdefghijklmnop"));
    //> {length = 0, bytes = 0x} _NSZeroData {length = 26, bytes = 0x30313233 34353637 38396162 63646566 ... 696a6b6c 6d6e6f70 }
    RAISES([bytes_of("abc") subdataWithRange:NSMakeRange(2, 2)]);
    //> NSRangeException *** -[_NSInlineData subdataWithRange:]: range {2, 2} exceeds data length 3

    static char large[20000] = "abc";
    __block int freed = 0;
    NSData *part;
    @autoreleasepool {
        NSData *lent = [NSData dataWithBytesNoCopy:large length:3 freeWhenDone:NO], *copy = lent.copy;
        large[0] = 'x';
        SHOW(TEXT(lent), TEXT(copy), TEXT([NSData dataWithBytesNoCopy:strdup("own") length:3])); //> xbc abc own
        NSData *whole = [[NSData alloc] initWithBytesNoCopy:large length:sizeof large deallocator:^(void *bytes, NSUInteger length) {
            freed += bytes == large && length == sizeof large;
        }];
        part = [whole subdataWithRange:NSMakeRange(1, 15000)];
        CHECK(whole.bytes == large && whole.copy == whole);
    }
    @autoreleasepool {
        CHECK(freed == 0 && !memcmp(part.bytes, "bc", 3));
    }
    part = nil;
    CHECK(freed == 1);
    NSMutableData *mutable = [[NSMutableData alloc] initWithBytesNoCopy:large length:2 deallocator:^(void *bytes, NSUInteger length) { freed++; }];
    [mutable appendData:mutable];
    SHOW(TEXT(mutable), @(freed)); //> xbxb 2
}

static void changing(NSMutableData *data) {
    char model[4096], fill[16];
    size_t length = 0;
    for (int round = 0; round < 4000; round++) {
        size_t start = next_random() % (length + 1), removed = next_random() % (length - start + 1), added = next_random() % 16;
        for (size_t i = 0; i < sizeof fill; i++)
            fill[i] = next_random();
        switch (next_random() % 6) {
        case 0: [data appendBytes:fill length:added], start = length, removed = 0; break;
        case 1: [data increaseLengthBy:added], start = length, removed = 0, memset(fill, 0, added); break;
        case 2: [data replaceBytesInRange:NSMakeRange(start, removed) withBytes:fill length:added]; break;
        case 3: [data replaceBytesInRange:NSMakeRange(start, added) withBytes:fill], removed = MIN(added, length - start); break;
        case 4: [data resetBytesInRange:NSMakeRange(start, added)], removed = MIN(added, length - start), memset(fill, 0, added); break;
        default:
            memcpy(fill, model, added = MIN(added, length));
            [data replaceBytesInRange:NSMakeRange(start, removed) withBytes:data.bytes length:added];
        }
        memmove(model + start + added, model + start + removed, length - start - removed);
        memcpy(model + start, fill, added);
        length += added - removed;
        CHECK(data.length == length && (!length || !memcmp(data.bytes, model, length)));
    }
    [data setData:bytes_of("abcabc")];
    reading(data);
}

static void refusing(void) {
    NSMutableData *data = [NSMutableData dataWithLength:2];
    RAISES([data resetBytesInRange:NSMakeRange(3, 1)]);
    //> NSRangeException *** -[NSConcreteMutableData resetBytesInRange:]: range {3, 1} exceeds data length 2
    RAISES([data increaseLengthBy:NSUIntegerMax]);
    //> NSInvalidArgumentException *** -[NSConcreteMutableData setLength:]: absurd length: 18446744073709551615, maximum size: 9223372036854775808 bytes
    RAISES([data setLength:1ul << 62]); //> NSMallocException {{.*}}unable to allocate memory{{.*}}
    SHOW(data); //> {length = 2, bytes = 0x0000}
}

static id decoded(NSString *text, NSDataBase64DecodingOptions options) {
    NSData *data = [[NSData alloc] initWithBase64EncodedString:text options:options];
    return data ? TEXT(data) : nil;
}

static void converting(void) {
    SHOW([bytes_of("hi") base64EncodedStringWithOptions:0], TEXT([bytes_of("hi!") base64EncodedDataWithOptions:0])); //> aGk= aGkh
    SHOW(decoded(@"aGk=", 0), decoded(@"aGk", 0), decoded(@"aG k=", 0), decoded(@"aG\nk=!", 1), decoded(@"a===", 0)); //> hi nil nil hi nil
    NSData *zeros = [NSMutableData dataWithLength:96];
    SHOW([zeros base64EncodedStringWithOptions:NSDataBase64Encoding76CharacterLineLength | NSDataBase64EncodingEndLineWithLineFeed]);
    //> {{A{76}}}
    //> {{A{52}}}
    NSData *lines = [zeros base64EncodedDataWithOptions:NSDataBase64Encoding64CharacterLineLength];
    CHECK(lines.length == 130 && !memcmp((char *)lines.bytes + 64, "\r\n", 2));
    CHECK([[[NSMutableData alloc] initWithBase64EncodedData:lines options:1] isEqual:zeros]);

    for (NSDataCompressionAlgorithm algorithm = 0; algorithm < 4; algorithm++) {
        NSMutableData *data = [NSMutableData dataWithLength:3000];
        NSError *error;
        CHECK([data compressUsingAlgorithm:algorithm error:NULL] && data.length < 300);
        CHECK([data decompressUsingAlgorithm:algorithm error:NULL] && [data isEqual:[NSMutableData dataWithLength:3000]]);
        CHECK(![bytes_of("\xff not packed") decompressedDataUsingAlgorithm:algorithm error:&error] && error.code == 5377);
    }
    // Made by xz and by zlib.
    NSData *xz = [[NSData alloc] initWithBase64Encoding:@"/Td6WFoAAATm1rRGAgAhARYAAAB0L+Wj4AAQAAtdADQZSe6N6U9+FeAAAABLiObaRIAHdgABJxG8J/OQH7bzfQEAAAAABFla"];
    NSData *deflated = [[NSData alloc] initWithBase64Encoding:@"y0jNyclXyECQAA=="];
    SHOW(TEXT([xz decompressedDataUsingAlgorithm:NSDataCompressionAlgorithmLZMA error:NULL]),
         TEXT([deflated decompressedDataUsingAlgorithm:NSDataCompressionAlgorithmZlib error:NULL]));
    //> hello hello hello hello hello hello
    SHOW([bytes_of("hi") compressedDataUsingAlgorithm:NSDataCompressionAlgorithmLZ4 error:NULL]);
    //> {length = 14, bytes = 0x6276342d02000000686962763424}
}

static void files(void) {
    NSError *error;
    NSURL *url = [NSURL fileURLWithPath:@"a file"];
    CHECK([bytes_of("old") writeToFile:@"a file" atomically:NO] && [bytes_of("new") writeToURL:url atomically:YES]);
    CHECK(![NSData.data writeToURL:url options:NSDataWritingWithoutOverwriting error:&error] && error.code == NSFileWriteFileExistsError);
    for (NSDataReadingOptions options = 0; options <= NSDataReadingMappedAlways; options++)
        CHECK([[NSData dataWithContentsOfURL:url options:options error:NULL] isEqual:bytes_of("new")]);
    NSMutableData *mutable = [NSMutableData dataWithContentsOfMappedFile:@"a file"];
    [mutable appendData:[NSData dataWithContentsOfURL:[NSURL URLWithString:@"data:text/plain;base64,ZXI"]]];
    [mutable appendData:[NSData dataWithContentsOfURL:[NSURL URLWithString:@"data:,%20one"]]];
    SHOW(TEXT(mutable), [NSData dataWithContentsOfFile:@"missing" options:0 error:&error], error.domain, @(error.code));
    //> newer one nil NSCocoaErrorDomain 260
    CHECK(![NSData dataWithContentsOfURL:[NSURL URLWithString:@"other:x"] options:0 error:&error] && error.code == 262);
}

static void dispatch_data(void) {
    dispatch_data_t half = dispatch_data_create("abc", 3, NULL, DISPATCH_DATA_DESTRUCTOR_DEFAULT);
    NSData *whole = (NSData *)dispatch_data_create_concat(half, half);
    CHECK([whole isKindOfClass:NSData.class] && whole.bytes == whole.bytes && [(id)dispatch_data_empty isEqual:NSData.data]);
    reading(whole);
    [whole enumerateByteRangesUsingBlock:^(const void *bytes, NSRange range, BOOL *stop) { SHOW(NSStringFromRange(range)); }];
    //> {0, 3}
    //> {3, 3}
}

static void purging(void) {
    NSPurgeableData *data = [NSPurgeableData dataWithData:bytes_of("abc")];
    [data discardContentIfPossible];
    CHECK(!data.isContentDiscarded && data.length == 3 && [data beginContentAccess]);
    [data endContentAccess];
    [data endContentAccess];
    [data discardContentIfPossible];
    CHECK(data.isContentDiscarded && ![data beginContentAccess]);
}

static void core_foundation(void) {
    CFDataRef given = CFDataCreateWithBytesNoCopy(NULL, (UInt8 *)strdup("abcd"), 4, kCFAllocatorMalloc);
    CFMutableDataRef data = CFDataCreateMutableCopy(NULL, 0, given);
    CFDataAppendBytes(data, (const UInt8 *)"ef", 2);
    CFDataDeleteBytes(data, CFRangeMake(0, 1));
    CFDataReplaceBytes(data, CFRangeMake(1, 2), (const UInt8 *)"-", 1);
    CFDataIncreaseLength(data, 2);
    CFDataSetLength(data, 5);
    CFDataGetBytes(given, CFRangeMake(3, 1), CFDataGetMutableBytePtr(data) + 4);
    SHOW(TEXT(CFBridgingRelease(CFDataCreateCopy(NULL, data)))); //> b-efd
    CHECK(CFDataFind(data, given, CFRangeMake(0, CFDataGetLength(data)), 0).location == kCFNotFound);
    CHECK(CFGetTypeID(data) == CFDataGetTypeID() && *CFDataGetBytePtr(given) == 'a');
    CFRelease(given);
    CFRelease(data);
}

int main(void) {
    @autoreleasepool {
        reading(bytes_of("abcabc"));
        reading([Letters new]);
        owning();
        changing([NSMutableData data]);
        changing([Buffer new]);
        refusing();
        converting();
        files();
        dispatch_data();
        purging();
        core_foundation();
    }
}

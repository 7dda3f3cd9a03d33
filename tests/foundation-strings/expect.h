// Checks that print only what is wrong, and then go on.
#pragma once

#import <Foundation/Foundation.h>
#include <stdio.h>

#pragma clang diagnostic ignored "-Wnonnull"
#pragma clang diagnostic ignored "-Wunused-value"

static inline void expect_object(int line, id actual, id expected) {
    if (actual != expected && ![actual isEqual:expected])
        printf("%d: [%s], not [%s]\n", line, [actual description].UTF8String, [expected description].UTF8String);
}

static inline void expect_number(int line, long long actual, long long expected) {
    if (actual != expected) printf("%d: %lld, not %lld\n", line, actual, expected);
}

static inline void expect_range(int line, NSRange actual, NSUInteger location, NSUInteger length) {
    expect_object(line, NSStringFromRange(actual), NSStringFromRange(NSMakeRange(location, length)));
}

static inline NSException *raised(void (^body)(void)) {
    @try {
        body();
    } @catch (NSException *exception) {
        return exception;
    }
    return nil;
}

static inline NSString *hex(NSData *data) {
    NSMutableString *text = data ? [NSMutableString string] : nil;
    for (NSUInteger i = 0; i < data.length; i++) [text appendFormat:@"%02x", ((const uint8_t *)data.bytes)[i]];
    return text;
}

static inline NSString *joined(NSArray *parts) { return [parts componentsJoinedByString:@"|"]; }

#define SAME(...) expect_object(__LINE__, __VA_ARGS__)
#define EQUAL(actual, expected) expect_number(__LINE__, (long long)(actual), (long long)(expected))
#define HOLDS(...) EQUAL(!!(__VA_ARGS__), 1)
#define RANGE(...) expect_range(__LINE__, __VA_ARGS__)
#define MISSING(...) RANGE(__VA_ARGS__, NSNotFound, 0)
#define RAISES(kind, ...) SAME(raised(^{ __VA_ARGS__; }).name, kind)
#define REASON(text, ...) SAME(raised(^{ __VA_ARGS__; }).reason, text)
#define UNITS(...) [NSString stringWithCharacters:(unichar[]){__VA_ARGS__} length:sizeof((unichar[]){__VA_ARGS__}) / 2]
#define BYTES(text) [NSData dataWithBytes:text length:sizeof text - 1]
#define LOCALE(name) [NSLocale localeWithLocaleIdentifier:name]
#define ALL(string) NSMakeRange(0, [string length])

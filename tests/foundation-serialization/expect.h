// Checks that print nothing when they hold.
#pragma once

#import <Foundation/Foundation.h>

static inline void expect_equal(int line, id found, id wanted) {
    if (found != wanted && ![found isEqual:wanted])
        printf("line %d: found %s, wanted %s\n", line, [found description].UTF8String, [wanted description].UTF8String);
}

// "Name: reason", or nil.
static inline NSString *exception_of(void (^body)(void)) {
    @try {
        body();
        return nil;
    } @catch (NSException *exception) {
        return [NSString stringWithFormat:@"%@: %@", exception.name, exception.reason];
    }
}

static inline void expect_prefix(int line, NSString *found, NSString *wanted) {
    expect_equal(line, [found hasPrefix:wanted] ? wanted : found, wanted);
}

#define SAME(...) expect_equal(__LINE__, __VA_ARGS__)
#define HOLDS(...) SAME((__VA_ARGS__) ? @"true" : @"false", @"true")
#define BEGINS(...) expect_prefix(__LINE__, __VA_ARGS__)
#define RAISES(start, ...) BEGINS(exception_of(^{ (void)(__VA_ARGS__); }), start)

static inline NSData *utf8(NSString *text) {
    return [text dataUsingEncoding:NSUTF8StringEncoding];
}

static inline NSString *text_of(NSData *data) {
    return data ? [[NSString alloc] initWithData:data encoding:NSUTF8StringEncoding] : nil;
}

static inline NSString *summary(NSError *error) {
    return [NSString stringWithFormat:@"%@ %ld %@", error.domain, (long)error.code, error.userInfo[NSDebugDescriptionErrorKey]];
}

static inline id through_keyed_archive(id object) {
    return [NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:object]];
}

// Prints results on one line, with a space between them.
#pragma once

#import <Foundation/Foundation.h>

#define CHECK(...) \
    ((__VA_ARGS__) ? (void)0 : (void)fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #__VA_ARGS__))

static inline void show_all(id const *objects, size_t count) {
    for (size_t i = 0; i < count; i++)
        printf("%s%s", objects[i] ? [objects[i] description].UTF8String : "nil", i + 1 < count ? " " : "\n");
}

#define SHOW(...)                                                \
    do {                                                         \
        id objects[] = {__VA_ARGS__};                            \
        show_all(objects, sizeof objects / sizeof *objects);     \
    } while (0)

#define RAISES(...)                                              \
    @try {                                                       \
        (void)(__VA_ARGS__);                                     \
        puts("no exception");                                    \
    } @catch (NSException * exception) {                         \
        SHOW(exception.name, exception.reason);                  \
    }

#define TEXT(data) [[NSString alloc] initWithData:(data) encoding:NSUTF8StringEncoding]

static inline NSData *bytes_of(const char *text) { return [NSData dataWithBytes:text length:strlen(text)]; }

// The same numbers on every run.
static inline uint64_t next_random(void) {
    static uint64_t state = 88172645463325252;
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

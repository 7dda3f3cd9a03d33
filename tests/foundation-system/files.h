// A home of the test's own, and short ways to make files and to see failures.
#pragma once

#include "foundation-strings/expect.h"
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILES NSFileManager.defaultManager
#define URL(path) [NSURL fileURLWithPath:path]
#define FAILURE(...) ({ NSError *error = nil; (__VA_ARGS__) ? nil : error ?: [NSError errorWithDomain:@"silent" code:-1 userInfo:nil]; })
#define WORKS(...) SAME(FAILURE(__VA_ARGS__), nil)
#define FAILS(number, ...) EQUAL(FAILURE(__VA_ARGS__).code, number)

static inline NSString *here(NSString *path) { return [FILES.currentDirectoryPath stringByAppendingPathComponent:path]; }

static inline void make_home(void) {
    mkdir("home", 0700);
    setenv("CFFIXED_USER_HOME", here(@"home").fileSystemRepresentation, 1);
    unsetenv("XDG_DATA_HOME");
}

static inline NSData *data_of(NSString *text) { return [text dataUsingEncoding:NSUTF8StringEncoding]; }
static inline NSString *text_of(NSData *data) { return data ? [[NSString alloc] initWithData:data encoding:NSUTF8StringEncoding] : nil; }
static inline NSString *text_in(NSString *path) { return text_of([FILES contentsAtPath:path]); }
static inline NSString *tree(NSString *path) { return joined([FILES subpathsAtPath:path]); }

// Makes a file that holds its own path, and the folders above it.
static inline void touch(NSString *path) {
    [FILES createDirectoryAtPath:here(path).stringByDeletingLastPathComponent withIntermediateDirectories:YES attributes:nil error:NULL];
    HOLDS([FILES createFileAtPath:path contents:data_of(path) attributes:nil]);
}

static inline void run_until(BOOL (^is_done)(void)) {
    while (!is_done()) [NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode beforeDate:[NSDate dateWithTimeIntervalSinceNow:0.05]];
}

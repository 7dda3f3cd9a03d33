// Three classes to throw. Each object notes its name when it is deallocated.
#pragma once

#include <objc/objc-exception.h>

#include "runtime/tracked.h"

@interface Error : Tracked
@end
@implementation Error
@end

@interface DiskError : Error
@end
@implementation DiskError
@end

// Out of line, so that the compiler cannot see that it always throws.
__attribute__((noinline, weak)) void throw_object(id object) {
    @throw object;
}

// Leaves the runtime with the only reference to what it throws.
static inline void throw_new(Class kind, const char *name) {
    Tracked *object = [kind new];
    object->name = name;
#if __has_feature(objc_arc)
    throw_object(object);
#else
    @try {
        throw_object(object);
    } @finally {
        [object release];
    }
#endif
}

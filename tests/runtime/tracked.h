// An object that notes its name when it is deallocated.
#pragma once

#include "check.h"

@interface Tracked : NSObject {
  @public
    const char *name;
}
@end

@implementation Tracked
// The copy is named "copy".
- (id)copyWithZone:(struct _NSZone *)zone {
    Tracked *copy = [Tracked new];
    copy->name = "copy";
    return copy;
}
- (void)dealloc {
    note(name);
#if !__has_feature(objc_arc)
    [super dealloc];
#endif
}
@end

// The caller owns the result.
static inline Tracked *new_tracked(const char *name) OBJC_RETURNS_RETAINED;
static inline Tracked *new_tracked(const char *name) {
    Tracked *object = [Tracked new];
    object->name = name;
    return object;
}

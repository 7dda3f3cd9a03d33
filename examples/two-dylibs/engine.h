#include <objc/NSObject.h>

@interface Engine : NSObject
- (const char *)sound;
@end

// Implemented in turbo.m.
@interface Engine (Turbo)
- (int)boost;
@end

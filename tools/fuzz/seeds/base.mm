// A library with something of everything that an image can hold.
#import <objc/NSObject.h>

@interface Base : NSObject
@end
@implementation Base
+ (void)load {}
- (int)size { return 1; }
@end

@implementation Base (Near)
- (int)size { return 2; }
@end

@implementation NSObject (Base)
+ (void)load {}
- (int)shared { return 1; }
@end

__attribute__((objc_runtime_name("_TtC4Seed5Twice")))
@interface Twice : NSObject
@end
@implementation Twice
@end

namespace seed {
__attribute__((weak)) int counts[4];
thread_local int local;
__attribute__((constructor)) void start() { counts[1] = local + 1; }
}

extern "C" int exported(void) { return seed::counts[2]; }

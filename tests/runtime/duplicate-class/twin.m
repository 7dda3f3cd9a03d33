#include <objc/NSObject.h>

__attribute__((visibility("hidden")))
@interface Twin : NSObject
@end
@implementation Twin
+ (int)number { return NUMBER; }
@end

int FUNCTION(void) { return [Twin number]; }

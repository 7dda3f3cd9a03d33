// This module is read first, so its class and its category both wait for Shape.
#include <objc/NXConstStr.h>

#include "shapes.h"

@implementation Square
+ (void)load { puts("+[Square load]"); }
+ (int)sides { return [super sides] + 4; }
- (double)area { return [super area] + 9; }
@end

@implementation Shape (Named)
- (const char *)name { return [@"a shape" cString]; }
@end

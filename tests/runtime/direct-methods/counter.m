#include "counter.h"

static int start;

@implementation Counter
+ (void)initialize { start = 10; }
+ (int)start { return start; }
- (int)next { return ++self.count; }
- (int)twice { return [self next] + [self next]; }
@end

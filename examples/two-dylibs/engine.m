#include "engine.h"
#include <stdio.h>

@implementation Engine
+ (void)load { puts(__func__); }
- (const char *)sound { return "vroom"; }
@end

__attribute__((constructor)) static void start_engine(void) { puts("engine's constructor"); }

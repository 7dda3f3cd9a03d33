#include "engine.h"
#include <stdio.h>

@implementation Engine (Turbo)
+ (void)load { puts(__func__); }
- (int)boost { return 2; }
@end

__attribute__((constructor)) static void start_turbo(void) { puts("turbo's constructor"); }

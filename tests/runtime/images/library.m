#include "shared.h"
#include <stdio.h>

@implementation InLibrary
+ (void)load { puts("library +load"); }
+ (SEL)selector { return @selector(seenByBoth); }
+ (Protocol *)protocol { return @protocol(Shared); }
- (int)version { return 1; }
@end

__attribute__((constructor)) static void construct(void) { puts("library constructor"); }

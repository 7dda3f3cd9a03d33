#include "shared.h"
#include <stdio.h>
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@interface InPlugin : InLibrary <Shared>
@end
@implementation InPlugin
+ (void)load { puts("plugin +load"); }
@end

@interface Promised : InLibrary
@end
@implementation Promised
+ (Class)ownReference { return [Promised class]; }
- (int)version { return 10 * [super version]; }
@end

@interface PromisedChild : Promised
@end
@implementation PromisedChild
@end

@implementation InLibrary (Upgrade)
+ (void)load { puts("plugin category +load"); }
- (int)version { return 2; }
@end

__attribute__((constructor)) static void construct(void) { puts("plugin constructor"); }

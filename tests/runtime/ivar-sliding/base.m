#define GROWN
#include "base.h"
#include <string.h>

@implementation Base
- (void)fill { memset(added, 0xff, sizeof added); }
@end

@implementation Shrinking
@end

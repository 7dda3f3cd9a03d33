#include "square.h"

@implementation Square
- (int)sides { return 4; }
@end

#include <objc/NSObject.h>

@interface Square : NSObject
- (int)sides;
@end

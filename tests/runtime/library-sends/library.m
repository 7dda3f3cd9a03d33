#include <objc/NSObject.h>

@interface NSObject (Scaling)
- (double)times:(double)factor;
@end

double scaled(id object, double factor) { return [object times:factor]; }

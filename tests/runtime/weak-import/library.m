#include <objc/NSObject.h>

#ifdef NEWER
@interface Optional : NSObject
@end
@implementation Optional
@end
#endif

int library_function(void) { return 1; }

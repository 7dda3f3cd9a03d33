#include <objc/NSObject.h>

@interface Base : NSObject {
    char first;
#ifdef GROWN
    char added[37];
#endif
}
- (void)fill;
@end

@interface Shrinking : NSObject {
#ifndef GROWN
    long removed[4];
#endif
}
@end

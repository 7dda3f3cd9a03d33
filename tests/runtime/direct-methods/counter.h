#include <objc/NSObject.h>

@interface Counter : NSObject
@property(direct) int count;
+ (int)start __attribute__((objc_direct));
- (int)next __attribute__((objc_direct));
- (int)twice;
@end

#import "Cart.h"

@implementation Cart (Tax)
+ (void)load {}
- (int)total { return 2; }
@end

@implementation NSObject (Pay)
+ (int)currency { return 1; }
- (int)refund { return 1; }
@end

@interface Logger : NSObject
@end
@implementation Logger
@end

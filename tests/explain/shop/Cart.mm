#import "Cart.h"

@implementation Cart
+ (void)load {}
- (int)total { return 1; }
@end

@interface Logger : NSObject
@end
@implementation Logger
@end

namespace shop {
volatile int prices;
__attribute__((constructor)) void read_prices() { prices = 1; }
}

#import "Cart.h"

// An instance method and a class method of one name do not clash.
@implementation NSObject (Shop)
+ (int)currency { return 2; }
+ (int)refund { return 2; }
@end

@interface Checkout : Cart
@end
@implementation Checkout
+ (void)load {}
- (int)total { return 3; }
@end

volatile int opened;
__attribute__((constructor)) static void open_shop(void) { opened = 1; }

int main(void) {}

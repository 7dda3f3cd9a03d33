// Built as an extension, a plug-in and an unlinked framework.
#import "Cart.h"

@interface Checkout : NSObject
@end
@implementation Checkout
+ (void)load {}
@end

int main(void) {}

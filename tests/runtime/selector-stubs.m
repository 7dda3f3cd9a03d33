// Apple's clang calls a stub that the linker writes for each selector.
//# variants: macho
#include "check.h"

@interface Thing : NSObject
@end
@implementation Thing
- (int)twice:(int)number { return _cmd == @selector(twice:) ? 2 * number : -1; }
@end

// The stub loads the selector, so the second argument is a placeholder.
int send_twice(id receiver, long unused, int number) __asm("_objc_msgSend$twice:");

int main(void) {
    id thing = [Thing new];
    CHECK(send_twice(thing, 0, 21) == 42 && send_twice(thing, 0, 4) == 8 && send_twice(nil, 0, 1) == 0);
    [thing release];
}

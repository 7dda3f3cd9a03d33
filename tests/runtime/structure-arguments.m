// A structure's ARC members are released once, whether or not there is a receiver to do it.
//# flags: -fobjc-arc
#include <objc/NSObject.h>
#include <stdio.h>

typedef struct { id member; } Holder;

@interface Thing : NSObject
@end
@implementation Thing
- (void)take:(Holder)holder {}
- (void)give:(id *)result { *result = self; }
- (void)dealloc { puts("dealloc"); }
@end

__attribute__((noinline)) static void pass(Thing *receiver) {
    __attribute__((objc_precise_lifetime)) Thing *kept = [Thing new];
    [receiver take:(Holder){kept}];
    id given = nil;
    [receiver give:&given];
    puts(given ? "given" : "nothing");
}

int main(void) {
    @autoreleasepool {
        pass([Thing new]); //> given
    }                      //> dealloc
                           //> dealloc
    pass(nil);             //> nothing
                           //> dealloc
}

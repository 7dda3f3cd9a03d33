// What runs before main, and in which order.
//
//     objrun run examples/launch.m
//     OBJC_PRINT_LOAD_METHODS=YES DYLD_PRINT_INITIALIZERS=1 objrun run examples/launch.m
//
//# flags: -fobjc-arc
#include <objc/NSObject.h>
#include <stdio.h>

@interface Greeter : NSObject
@end

@implementation Greeter
// The loader tells the runtime that this image is about to be initialized, and the runtime calls
// every +load in it.
+ (void)load {
    puts("1. +[Greeter load]"); //> 1. +[Greeter load]
}
@end

// Then the loader runs the image's constructors.
__attribute__((constructor)) static void constructor(void) {
    puts("2. constructor"); //> 2. constructor
}

int main(void) {
    puts("3. main"); //> 3. main
    (void)[[Greeter alloc] init];
}

@implementation Greeter (FirstMessage)
// Unlike +load, this waits for the class's first message, so it costs the launch nothing.
+ (void)initialize {
    puts("4. +[Greeter initialize]"); //> 4. +[Greeter initialize]
}
@end

__attribute__((destructor)) static void destructor(void) {
    puts("5. destructor"); //> 5. destructor
}

// The order of +load methods, and which category's method wins.
//
//     objrun run examples/load-order.m
//     OBJC_PRINT_REPLACED_METHODS=YES objrun run examples/load-order.m
//
// Classes load first, each after its superclass, whatever their order in the file:
//> +[Animal load]
//> +[Dog load]
// Categories follow in the order they were linked, whatever their classes:
//> +[Dog(Loud) load]
//> +[Animal(Tame) load]
//> +[Dog(Quiet) load]
// Each category's methods go in front of those already there, so the last one linked wins:
//> the dog says: whimper
//# flags: -fobjc-arc
#include <objc/NSObject.h>
#include <stdio.h>
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@interface Animal : NSObject
@end
@interface Dog : Animal
@end

@implementation Dog (Loud)
+ (void)load { puts(__func__); }
- (const char *)sound { return "WOOF"; }
@end

@implementation Dog
+ (void)load { puts(__func__); }
- (const char *)sound { return "woof"; }
@end

@implementation Animal (Tame)
+ (void)load { puts(__func__); }
@end

@implementation Animal
+ (void)load { puts(__func__); }
@end

@implementation Dog (Quiet)
+ (void)load { puts(__func__); }
- (const char *)sound { return "whimper"; }
@end

int main(void) {
    printf("the dog says: %s\n", [[Dog new] sound]);
}

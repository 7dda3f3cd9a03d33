// [Thing alloc] compiles to a call of objc_alloc, which enters callAlloc. If the class is known to
// use NSObject's allocator, callAlloc makes the object at once and no message is sent. That is
// known only once +initialize has finished, so the first allocation goes the long way:
//
//     objc_alloc -> callAlloc -> objc_msgSend(+alloc) -> +initialize
//                                +[NSObject alloc] -> _objc_rootAlloc -> callAlloc again
//
//     OBJC_PRINT_ALLOC=YES objrun run examples/alloc.m
//
//# flags: -fobjc-arc
//# env: OBJC_PRINT_ALLOC=YES
#include <objc/NSObject.h>
#include <stdio.h>

@interface Thing : NSObject
@end
@implementation Thing
+ (void)initialize { fputs("+[Thing initialize]\n", stderr); }
@end

// An override keeps a class on the long way for good.
@interface Custom : NSObject
@end
@implementation Custom
+ (instancetype)allocWithZone:(struct _NSZone *)zone { return [super allocWithZone:zone]; }
@end

int main(void) {
    fputs("first:\n", stderr);
    (void)[Thing alloc];
    //2> first:
    //2> objc[{{\d+}}]: ALLOC: callAlloc(Thing): sending +alloc
    //2> +[Thing initialize]
    //2> objc[{{\d+}}]: ALLOC: callAlloc(Thing): allocating

    fputs("second:\n", stderr);
    (void)[Thing alloc];
    //2> second:
    //2> objc[{{\d+}}]: ALLOC: callAlloc(Thing): allocating

    [Custom class];
    fputs("overridden:\n", stderr);
    (void)[Custom alloc];
    //2> overridden:
    //2> objc[{{\d+}}]: ALLOC: callAlloc(Custom): sending +alloc
    //2> objc[{{\d+}}]: ALLOC: callAlloc(Custom): sending +allocWithZone:
}

#include <objc/Object.h>
#include <objc/runtime.h>
#include <stdio.h>

@protocol Measured
- (double)area;
@end

@protocol Drawn <Measured>
+ (int)sides;
@end

@interface Shape : Object <Drawn> {
    char tag;
    double scale;
}
+ (id)new;
- (double)area;
@end

@interface Square : Shape {
    int side;
}
@end

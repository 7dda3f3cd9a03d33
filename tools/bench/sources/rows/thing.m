// What the runtime's rows work on.
#include "row.h"

Class make_class(Class superclass, void (*fill)(Class)) {
    static int serial;
    // ObjFW keeps the pointer.
    char *name = malloc(20);
    snprintf(name, 20, "Made%d", serial++);
    Class class = objc_allocateClassPair(superclass, name, 0);
    if (fill)
        fill(class);
    objc_registerClassPair(class);
    return class;
}

@implementation Thing
@synthesize content;
+ (long)number { return 3; }
- (long)number { return value; }
@end

Thing *new_thing(long value) {
    Thing *thing = [[Thing alloc] init];
    thing->value = value;
    return thing;
}

void prepare_rows(void) { [Thing class]; }

// Before a class can be used it must be realized: linked to its superclass, its ivars placed, its
// methods and categories gathered. Most classes are lazy, and put that off until first use.
//
//     objrun run examples/lazy-classes.m
//     OBJC_PRINT_CLASS_SETUP=YES objrun run examples/lazy-classes.m
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <stdio.h>
#include <string.h>

// From <objc/objc-internal.h>. It realizes nothing, unlike objc_copyClassList.
Class *objc_copyRealizedClassList(unsigned int *count);

@interface Lazy : NSObject
@end
@implementation Lazy
@end

// +load makes a class non-lazy, and its superclasses are realized with it.
@interface Parent : NSObject
@end
@implementation Parent
@end

@interface HasLoad : Parent
@end
@implementation HasLoad
+ (void)load {}
@end

// So does this attribute.
__attribute__((objc_nonlazy_class))
@interface Marked : NSObject
@end
@implementation Marked
@end

static void show_realized(const char *when) {
    const char *names[] = {"Lazy", "Parent", "HasLoad", "Marked"};
    unsigned count;
    Class *realized = objc_copyRealizedClassList(&count);
    printf("realized %s:", when);
    for (int name = 0; name < 4; name++)
        for (unsigned i = 0; i < count; i++)
            if (!strcmp(class_getName(realized[i]), names[name]))
                printf(" %s", names[name]);
    puts("");
    free(realized);
}

int main(void) {
    show_realized("at launch"); //> realized at launch: Parent HasLoad Marked
    [Lazy class];
    show_realized("after a message"); //> realized after a message: Lazy Parent HasLoad Marked
}

// First messages race with +initialize, which runs once for each class and ends before any of them.
//# variants: chained native-O2
#include "crowd.h"

enum { CLASSES = 1200, CHAIN = 4 };
static Class classes[CLASSES];

// Each class keeps these in its extra bytes.
typedef struct { atomic_int begun, ended; } Progress;
static Progress *progress(Class class) { return object_getIndexedIvars(class); }

@interface Base : NSObject
@end
@implementation Base
+ (void)initialize {
    if (self == [Base class])
        return;
    CHECK(progress(self)->begun++ == 0);
    CHECK([self superclass] == [Base class] || progress([self superclass])->ended);
    [[self new] release];
    sched_yield();
    progress(self)->ended++;
}
+ (int)ended { return progress(self)->ended; }
- (int)ended { return progress(object_getClass(self))->ended; }
@end

static void member(int number) {
    for (int i = 0; i < CLASSES; i++) {
        // The threads enter each chain at different depths and by different doors.
        Class class = classes[i - i % CHAIN + (i + number) % CHAIN];
        Base *object = number % 3 == 0 ? [class new] : number % 3 == 1 ? class_createInstance(class, 0) : nil;
        CHECK((object ? [object ended] : [class ended]) == 1);
        [object release];
    }
}

int main(void) {
    for (long round = 0; round < scaled(1); round++) {
        for (int i = 0; i < CLASSES; i++) {
            char name[20];
            snprintf(name, sizeof name, "Class%d", i);
            classes[i] = objc_allocateClassPair(i % CHAIN ? classes[i - 1] : [Base class], name, sizeof(Progress));
            objc_registerClassPair(classes[i]);
        }
        run_crowd(member);
        for (int i = CLASSES - 1; i >= 0; i--)
            objc_disposeClassPair(classes[i]);
    }
}

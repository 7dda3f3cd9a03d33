// Swift classes that do not exist until their stubs are called.
#include <objc/NSObject.h>

#define STUB_CLASS(name) \
    __attribute__((objc_class_stub, objc_subclassing_restricted)) @interface name : NSObject @end

STUB_CLASS(Used)
STUB_CLASS(Unused)
STUB_CLASS(Loaded)

@interface NSObject (Answers)
+ (int)early;
- (int)early;
- (int)late;
@end

extern int stub_calls;

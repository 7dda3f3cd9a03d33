// Classes that keep their own count, and root classes other than NSObject.
//# run: $RUN ./main
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
#include "check.h"

@interface Counting : NSObject {
    int extra;
}
@end
@implementation Counting
- (id)retain { note("retain"); extra++; return self; }
- (oneway void)release { note("release"); if (extra-- == 0) [self dealloc]; }
- (id)autorelease { note("autorelease"); return [super autorelease]; }
- (BOOL)allowsWeakReference { note("allows"); return extra >= 0; }
- (BOOL)retainWeakReference { note("retainWeak"); return extra >= 0 && ++extra; }
- (void)dealloc { note("dealloc"); [super dealloc]; }
@end

@interface Inheriting : Counting
@end
@implementation Inheriting
@end

@interface Refusing : NSObject
@end
@implementation Refusing
- (BOOL)allowsWeakReference { return NO; }
@end

// A root class that borrows the runtime's counting.
OBJC_ROOT_CLASS @interface Root {
    Class isa;
}
@end
@implementation Root
+ (id)alloc { return _objc_rootAlloc(self); }
+ (id)allocWithZone:(void *)zone { note("allocWithZone"); return _objc_rootAllocWithZone(self, zone); }
- (id)init { return _objc_rootInit(self); }
- (id)retain { note("retain"); return _objc_rootRetain(self); }
- (oneway void)release { note("release"); _objc_rootRelease(self); }
- (id)autorelease { return _objc_rootAutorelease(self); }
- (BOOL)allowsWeakReference { return !_objc_rootIsDeallocating(self); }
- (BOOL)retainWeakReference { return _objc_rootTryRetain(self); }
- (void)dealloc { note("dealloc"); _objc_rootDealloc(self); }
@end

// A root class with no +initialize and no counting, whose instances need not come from the runtime.
OBJC_ROOT_CLASS @interface Bare {
    Class isa;
}
@end
@implementation Bare
+ (int)answer { return 42; }
- (int)answer { return 43; }
@end

int main(void) {
    id object = [Inheriting new], weak;
    @autoreleasepool {
        objc_autorelease(objc_retain(object));
    }
    CHECK_NOTES("retain autorelease release");
    objc_initWeak(&weak, object);
    objc_release(objc_loadWeakRetained(&weak));
    objc_release(object);
    CHECK_NOTES("allows retainWeak release release dealloc");
    CHECK(!weak);

    object = [Refusing new];
    CHECK(!objc_storeWeakOrNil(&weak, object));
    [object release];

    object = [[Root alloc] init];
    CHECK(_objc_rootRetainCount(objc_retain(object)) == 2 && _objc_rootHash(object) == (uintptr_t)object);
    CHECK(_objc_rootZone(object) == (objc_zone_t)[NSObject zone]);
    objc_storeWeak(&weak, object);
    @autoreleasepool {
        objc_autorelease(object);
        CHECK(objc_loadWeak(&weak) == object);
    }
    objc_release(object);
    CHECK_NOTES("allocWithZone retain release release release dealloc");
    CHECK(!weak);

    struct { Class isa; } on_stack = {objc_getClass("Bare")};
    CHECK([(Bare *)&on_stack answer] == 43 && [Bare answer] == 42);
}

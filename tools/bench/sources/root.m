// The peers' root class. It opts in to every fast path that its runtime offers.
#include "root.h"

#ifndef RUNTIME_OBJRUN
@implementation Root
+ (Class)class { return self; }
+ (instancetype)alloc { return class_createInstance(self, 0); }
+ (instancetype)new { return [[self alloc] init]; }
- (instancetype)init { return self; }
- (void)dealloc { object_dispose(self); }

#if defined(RUNTIME_LIBOBJC2)
+ (void)_TrivialAllocInit {}
- (void)_ARCCompliantRetainRelease {}
- (instancetype)retain { return objc_retain(self); }
- (oneway void)release { objc_release(self); }
- (instancetype)autorelease { return objc_autorelease(self); }
#elif defined(RUNTIME_OBJFW)
- (void)_usesRuntimeRR {}
- (instancetype)retain { return _objc_rootRetain(self); }
- (oneway void)release { _objc_rootRelease(self); }
- (instancetype)autorelease { return _objc_rootAutorelease(self); }
- (bool)allowsWeakReference { return true; }
- (bool)retainWeakReference { return _objc_rootTryRetain(self); }
#else
- (instancetype)retain {
    __atomic_fetch_add(&extraReferences, 1, __ATOMIC_RELAXED);
    return self;
}
- (oneway void)release {
    if (__atomic_fetch_sub(&extraReferences, 1, __ATOMIC_ACQ_REL) == 0)
        [self dealloc];
}
#endif
@end
#endif

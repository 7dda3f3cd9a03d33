// Base removes an observer without a lock, and releases the object's record of observers if that
// is then empty. Two threads may both find it so, as they do when operations depend on each other.
#import "support.h"

// Base asks only in order to drop the record, so only the first to ask is told yes.
WRAPPER(BOOL, isUnobserved, id self, SEL command) {
    if (!isUnobservedInBase(self, command)) return NO;
    @synchronized(self) {
        if (objc_getAssociatedObject(self, isUnobserved)) return NO;
        objc_setAssociatedObject(self, isUnobserved, self, OBJC_ASSOCIATION_ASSIGN);
        return YES;
    }
}

AT_LOAD(dropObserversOnce) {
    WRAP(CLASS(GSKVOInfo), isUnobserved, isUnobserved);
}

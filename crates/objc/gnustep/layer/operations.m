// Base asks an operation for its state and starts to observe it in two steps. These close the gap.
#import "support.h"

#include <pthread.h>

// A dependency that finished in between would be waited for for good.
WRAPPER(void, addDependency, NSOperation *self, SEL command, NSOperation *other) {
    addDependencyInBase(self, command, other);
    if (![other isFinished] || [self isReady]) return;
    // Removing a dependency is what makes Base look at the others again.
    [self removeDependency:other];
    addDependencyInBase(self, command, other);
}

// An operation that became ready in between would be queued twice.
WRAPPER(void, noteChange, NSOperationQueue *self, SEL command, NSString *path, id operation, id change, void *context) {
    if ([path isEqual:@"isReady"]) {
        static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
        pthread_mutex_lock(&lock);
        BOOL isQueued = objc_getAssociatedObject(operation, noteChange) == self;
        objc_setAssociatedObject(operation, noteChange, self, OBJC_ASSOCIATION_ASSIGN);
        pthread_mutex_unlock(&lock);
        if (isQueued) return;
    }
    noteChangeInBase(self, command, path, operation, change, context);
}

AT_LOAD(closeOperationRaces) {
    WRAP(CLASS(NSOperation), addDependency:, addDependency);
    WRAP(CLASS(NSOperationQueue), observeValueForKeyPath:ofObject:change:context:, noteChange);
}

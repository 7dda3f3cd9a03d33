// Key-value observing. Base keeps one context for an observer of a path, and ignores
// +keyPathsForValuesAffectingValueForKey:. So each registration has an object of its own, which is
// what Base knows as the observer.
//
// Base also calls observers with its locks held, which deadlocks as soon as two threads observe each
// other's objects, as operations and their queue do. So a change is delivered once Base has returned.
//
// An object's registrations are guarded by @synchronized on their list. Base is called outside it.
#import "support.h"

PRIVATE
@interface OBJRRegistration : NSObject {
  @package
    __weak id _observer;
    // This still names an observer that removes itself while it is deallocated.
    void *_identity, *_context;
    NSString *_path;
    _Atomic BOOL _isEnded;
}
@end

// The changes that this thread has yet to deliver, while it is inside Base. Null otherwise.
static __thread NSMutableArray **heldChanges;

static void deliveringAfterwards(void (^callBase)(void)) {
    if (heldChanges) return callBase();
    NSMutableArray *changes = nil;
    @try {
        @try {
            heldChanges = &changes;
            callBase();
        } @finally {
            heldChanges = NULL;
        }
        for (void (^deliver)(void) in changes) deliver();
    } @finally {
        // This cannot wait for a pool, since the observed object may be in its -dealloc.
        [changes release];
    }
}

@implementation OBJRRegistration
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    if (!heldChanges) {
        if (!_isEnded) [_observer observeValueForKeyPath:path ofObject:object change:change context:_context];
        return;
    }
    // Base reuses its dictionary.
    NSDictionary *snapshot = [change copy];
    id deliver = [^{ [self observeValueForKeyPath:path ofObject:object change:snapshot context:NULL]; } copy];
    [*heldChanges ?: (*heldChanges = [NSMutableArray new]) addObject:deliver];
    [deliver release];
    [snapshot release];
}

- (void)dealloc {
    [_path release];
    [super dealloc];
}
@end

// Observes the paths that a key depends on, and announces their changes as the key's.
PRIVATE
@interface OBJRDependentKey : NSObject {
  @package
    NSString *_key;
    NSSet *_paths;
}
@end

@implementation OBJRDependentKey
// The context is set for a path of several keys. Base gives no warning of a change to those.
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)isDeep {
    BOOL isPrior = [change[NSKeyValueChangeNotificationIsPriorKey] boolValue];
    if (isPrior || isDeep) [object willChangeValueForKey:_key];
    if (!isPrior) [object didChangeValueForKey:_key];
}

- (void)dealloc {
    [_key release];
    [_paths release];
    [super dealloc];
}
@end

static NSMutableArray<OBJRRegistration *> *registrationsOf(id object) {
    @synchronized([OBJRRegistration class]) {
        NSMutableArray *list = objc_getAssociatedObject(object, registrationsOf);
        if (!list) objc_setAssociatedObject(object, registrationsOf, list = [NSMutableArray array], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        return list;
    }
}

// The latest registration for `path` that passes the test.
static OBJRRegistration *findRegistration(NSArray *list, NSString *path, BOOL (^test)(OBJRRegistration *)) {
    for (OBJRRegistration *each in [list reverseObjectEnumerator]) {
        if ([each->_path isEqual:path] && (!test || test(each))) return [[each retain] autorelease];
    }
    return nil;
}

// All the registrations for a key share one of these.
static char dependentKey;

WRAPPER(void, addObserver, id self, SEL command, id observer, NSString *path, NSKeyValueObservingOptions options, void *context) {
    OBJRRegistration *registration = [[OBJRRegistration new] autorelease];
    objc_storeWeakOrNil((id *)(void *)&registration->_observer, observer);
    registration->_identity = observer;
    registration->_context = context;
    registration->_path = [path copy];
    // Base observes a longer path one key at a time, through this method.
    NSSet *affecting = [path containsString:@"."] ? nil : [[self class] keyPathsForValuesAffectingValueForKey:path];
    OBJRDependentKey *started = nil;
    NSMutableArray *list = registrationsOf(self);
    @synchronized(list) {
        OBJRRegistration *earlier = [affecting count] ? findRegistration(list, path, nil) : nil;
        if ([affecting count] && !earlier) {
            started = [[OBJRDependentKey new] autorelease];
            started->_key = [path copy];
            started->_paths = [affecting copy];
        }
        id shared = earlier ? objc_getAssociatedObject(earlier, &dependentKey) : started;
        if (shared) objc_setAssociatedObject(registration, &dependentKey, shared, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        [list addObject:registration];
    }
    for (NSString *each in started ? affecting : nil) {
        BOOL isDeep = [each containsString:@"."];
        addObserver(self, command, started, each, isDeep ? 0 : NSKeyValueObservingOptionPrior, isDeep ? each : NULL);
    }
    deliveringAfterwards(^{ addObserverInBase(self, command, registration, path, options, NULL); });
}

// Says whether there was one.
static BOOL endRegistration(id object, NSString *path, BOOL (^test)(OBJRRegistration *));

WRAPPER(void, removeObserver, id self, SEL command, id observer, NSString *path) {
    if (endRegistration(self, path, ^BOOL(OBJRRegistration *each) { return each->_identity == observer; })) return;
    // A GNUstep program may have added it before a plug-in brought the layer.
    removeObserverInBase(self, command, observer, path);
}

static void removeObserverWithContext(id self, SEL command, id observer, NSString *path, void *context) {
    endRegistration(self, path, ^BOOL(OBJRRegistration *each) { return each->_identity == observer && each->_context == context; });
}

static BOOL endRegistration(id object, NSString *path, BOOL (^test)(OBJRRegistration *)) {
    SEL command = @selector(removeObserver:forKeyPath:);
    NSMutableArray *list = registrationsOf(object);
    OBJRRegistration *registration;
    OBJRDependentKey *ended;
    @synchronized(list) {
        if (!(registration = findRegistration(list, path, test))) return NO;
        registration->_isEnded = YES;
        [list removeObjectIdenticalTo:registration];
        ended = objc_getAssociatedObject(registration, &dependentKey);
        if (ended && findRegistration(list, path, nil)) ended = nil;
    }
    removeObserverInBase(object, command, registration, path);
    for (NSString *each in ended ? ended->_paths : nil) removeObserver(object, command, ended, each);
    return YES;
}

// An observed object may go with its observers still registered. Those of its longer paths are
// watching other objects, which must stop telling it.
WRAPPER(void, deallocObserved, id self, SEL command) {
    @autoreleasepool {
        for (OBJRRegistration *each in [[registrationsOf(self) copy] autorelease]) {
            if ([each->_path containsString:@"."]) endRegistration(self, each->_path, nil);
        }
    }
    deallocObservedInBase(self, command);
}

// Base removes an observer without a lock, and releases the object's record of observers if that
// is then empty. Two threads may both find it so, as they do when operations depend on each other.
// Base asks only in order to drop the record, so only the first to ask is told yes.
WRAPPER(BOOL, isUnobserved, id self, SEL command) {
    if (!isUnobservedInBase(self, command)) return NO;
    @synchronized(self) {
        if (objc_getAssociatedObject(self, isUnobserved)) return NO;
        objc_setAssociatedObject(self, isUnobserved, self, OBJC_ASSOCIATION_ASSIGN);
        return YES;
    }
}

#define ANNOUNCES_KEY(wrapper)                                                \
    WRAPPER(void, wrapper, id self, SEL command, NSString *key) {             \
        deliveringAfterwards(^{ wrapper##InBase(self, command, key); });      \
    }
// The kind of change, the indexes or objects, and the key: three words, in one order or another.
#define ANNOUNCES_MEMBERS(wrapper)                                                        \
    WRAPPER(void, wrapper, id self, SEL command, void *first, void *second, void *third) { \
        deliveringAfterwards(^{ wrapper##InBase(self, command, first, second, third); }); \
    }
ANNOUNCES_KEY(willChangeKey)
ANNOUNCES_KEY(didChangeKey)
ANNOUNCES_MEMBERS(willChangeArray)
ANNOUNCES_MEMBERS(didChangeArray)
ANNOUNCES_MEMBERS(willChangeSet)
ANNOUNCES_MEMBERS(didChangeSet)

// Base's lowers every later capital of the key.
static NSSet *pathsAffecting(Class self, SEL command, NSString *key) {
    NSUInteger first = MIN([key length], 1u);
    SEL specific = NSSelectorFromString([NSString stringWithFormat:@"keyPathsForValuesAffecting%@%@",
                                                  [[key substringToIndex:first] uppercaseString], [key substringFromIndex:first]]);
    return [self respondsToSelector:specific] ? [self performSelector:specific] : [NSSet set];
}

AT_LOAD(registerEachObservation) {
    WRAP(CLASS(NSObject), addObserver:forKeyPath:options:context:, addObserver);
    WRAP(CLASS(NSObject), removeObserver:forKeyPath:, removeObserver);
    WRAP(CLASS(NSObject), willChangeValueForKey:, willChangeKey);
    WRAP(CLASS(NSObject), didChangeValueForKey:, didChangeKey);
    WRAP(CLASS(NSObject), willChange:valuesAtIndexes:forKey:, willChangeArray);
    WRAP(CLASS(NSObject), didChange:valuesAtIndexes:forKey:, didChangeArray);
    WRAP(CLASS(NSObject), willChangeValueForKey:withSetMutation:usingObjects:, willChangeSet);
    WRAP(CLASS(NSObject), didChangeValueForKey:withSetMutation:usingObjects:, didChangeSet);
    class_replaceMethod(CLASS(NSObject), @selector(removeObserver:forKeyPath:context:), (IMP)removeObserverWithContext, "v40@0:8@16@24^v32");
    wrapMethod(METACLASS(NSObject), @selector(keyPathsForValuesAffectingValueForKey:), pathsAffecting);
    WRAP(CLASS(GSKVOInfo), isUnobserved, isUnobserved);
    if (CLASS(GSKVOBase)) WRAP(CLASS(GSKVOBase), dealloc, deallocObserved);
}

// CFRunLoop: the sources, observers and blocks that ride on an NSRunLoop. Its timers are NSTimers.
//
// They are served from the two methods that every way of running a loop passes through. Any thread
// may add to a loop or wake it, so its lists are guarded by @synchronized on the loop.
#import "cf.h"

#include <sys/eventfd.h>

CFRunLoopMode kCFRunLoopDefaultMode;
CFRunLoopMode kCFRunLoopCommonModes;

// Base has no common modes. Without AppKit, the default mode is the only one among them.
static NSString *modeInBase(NSString *mode) {
    BOOL isDefault = [mode isEqual:NSRunLoopCommonModes] || [mode isEqual:@"kCFRunLoopCommonModes"] ||
                     [mode isEqual:@"kCFRunLoopDefaultMode"];
    return isDefault ? NSDefaultRunLoopMode : mode;
}

static NSArray *modesInBase(NSArray *modes) {
    NSMutableSet *translated = [NSMutableSet set];
    for (NSString *mode in modes) [translated addObject:modeInBase(mode)];
    return modes ? [translated allObjects] : nil;
}

// A callback, with the context that it owns.
PRIVATE
@interface OBJRRunLoopItem : __NSCFType {
  @package
    CFRunLoopSourceContext _context;
    CFIndex _order;
    _Atomic BOOL _isInvalid;
}
@end

@implementation OBJRRunLoopItem
// The three kinds of context begin alike.
+ (id)newWithContext:(const void *)context size:(size_t)size order:(CFIndex)order {
    OBJRRunLoopItem *item = [self new];
    if (context) memcpy(&item->_context, context, size);
    if (item->_context.retain) item->_context.info = (void *)item->_context.retain(item->_context.info);
    item->_order = order;
    return item;
}

- (void)dealloc {
    if (_context.release) _context.release(_context.info);
    [super dealloc];
}
@end

PRIVATE
@interface OBJRRunLoopSource : OBJRRunLoopItem {
  @package
    _Atomic BOOL _isSignalled;
}
@end

@implementation OBJRRunLoopSource
@end

PRIVATE
@interface OBJRRunLoopObserver : OBJRRunLoopItem
@property CFOptionFlags activities;
@property BOOL repeats;
@property(copy) void (^handler)(CFRunLoopObserverRef, CFRunLoopActivity);
@end

@implementation OBJRRunLoopObserver
- (void)dealloc {
    [_handler release];
    [super dealloc];
}
@end

PRIVATE
@interface OBJRRunLoop : __NSCFType <RunLoopEvents> {
  @package
    NSRunLoop *_loop;
    int _waker;
    // Each maps a mode to an array.
    NSMutableDictionary *_items, *_blocks;
    // The innermost CFRunLoopRunInMode's request to stop.
    BOOL *_isStopped;
    BOOL _hasPerformed;
}
@end

@implementation OBJRRunLoop
static OBJRRunLoop *existingCFRunLoop(NSRunLoop *loop) {
    return objc_getAssociatedObject(loop, existingCFRunLoop);
}

static OBJRRunLoop *cfRunLoopOf(NSRunLoop *loop) {
    @synchronized(loop) {
        if (existingCFRunLoop(loop)) return existingCFRunLoop(loop);
        OBJRRunLoop *cfLoop = [[OBJRRunLoop new] autorelease];
        cfLoop->_loop = loop;
        cfLoop->_waker = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
        cfLoop->_items = [NSMutableDictionary new];
        cfLoop->_blocks = [NSMutableDictionary new];
        objc_setAssociatedObject(loop, existingCFRunLoop, cfLoop, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        return cfLoop;
    }
}

- (void)dealloc {
    close(_waker);
    [_items release];
    [_blocks release];
    [super dealloc];
}

static NSMutableArray *listFor(NSMutableDictionary *lists, NSString *mode) {
    return lists[mode] ?: (lists[mode] = [NSMutableArray array]);
}

- (NSArray *)itemsOfClass:(Class)class mode:(NSString *)mode {
    NSMutableArray *found = [NSMutableArray array];
    @synchronized(self) {
        for (OBJRRunLoopItem *item in [[_items[mode] copy] autorelease]) {
            if (item->_isInvalid) [_items[mode] removeObjectIdenticalTo:item];
            else if ([item isKindOfClass:class]) [found addObject:item];
        }
    }
    return found;
}

// Says whether that changed anything.
- (BOOL)setItem:(OBJRRunLoopItem *)item mode:(NSString *)mode isPresent:(BOOL)isPresent {
    @autoreleasepool {
        @synchronized(self) {
            NSMutableArray *items = listFor(_items, modeInBase(mode));
            if ([items containsObject:item] == isPresent) return NO;
            NSUInteger index = [items count];
            while (index && ((OBJRRunLoopItem *)items[index - 1])->_order > item->_order) index--;
            if (isPresent) [items insertObject:item atIndex:index];
            else [items removeObjectIdenticalTo:item];
            return YES;
        }
    }
}

- (void)announce:(CFRunLoopActivity)activity mode:(NSString *)mode {
    for (OBJRRunLoopObserver *observer in [self itemsOfClass:[OBJRRunLoopObserver class] mode:mode]) {
        if (observer->_isInvalid || !(observer.activities & activity)) continue;
        observer.handler(observer, activity);
        if (!observer.repeats) observer->_isInvalid = YES;
    }
}

// Says whether there was anything to do.
- (BOOL)performInMode:(NSString *)mode {
    NSArray *blocks;
    @synchronized(self) {
        blocks = [[_blocks[mode] retain] autorelease];
        [_blocks removeObjectForKey:mode];
    }
    for (void (^block)(void) in blocks) block();
    BOOL hasPerformed = NO;
    for (OBJRRunLoopSource *source in [self itemsOfClass:[OBJRRunLoopSource class] mode:mode]) {
        if (source->_isInvalid || !__c11_atomic_exchange(&source->_isSignalled, NO, __ATOMIC_SEQ_CST)) continue;
        source->_context.perform(source->_context.info);
        hasPerformed = _hasPerformed = YES;
    }
    return hasPerformed || blocks;
}

- (BOOL)hasWorkInMode:(NSString *)mode {
    @synchronized(self) {
        return _blocks[mode] || [[self itemsOfClass:[OBJRRunLoopSource class] mode:mode] count];
    }
}

- (void)receivedEvent:(void *)data type:(RunLoopEventType)type extra:(void *)extra forMode:(NSString *)mode {
    eventfd_t count;
    eventfd_read(_waker, &count);
}
@end

// The main dispatch queue runs with the main loop, in the default mode.
PRIVATE
@interface OBJRMainQueueWatcher : NSObject <RunLoopEvents>
@end

@implementation OBJRMainQueueWatcher
+ (void)watchFrom:(NSRunLoop *)loop mode:(NSString *)mode {
    static BOOL isWatching;
    if (![NSThread isMainThread] || isWatching || ![mode isEqual:NSDefaultRunLoopMode]) return;
    isWatching = YES;
    void *descriptor = (void *)(intptr_t)_dispatch_get_main_queue_handle_4CF();
    [loop addEvent:descriptor type:ET_RDESC watcher:[self new] forMode:mode];
}

- (void)receivedEvent:(void *)data type:(RunLoopEventType)type extra:(void *)extra forMode:(NSString *)mode {
    _dispatch_main_queue_callback_4CF(NULL);
}
@end

WRAPPER(NSDate *, limitDateWithSources, NSRunLoop *self, SEL command, NSString *mode) {
    mode = modeInBase(mode);
    [OBJRMainQueueWatcher watchFrom:self mode:mode];
    [existingCFRunLoop(self) announce:kCFRunLoopBeforeTimers mode:mode];
    NSDate *limit = limitDateWithSourcesInBase(self, command, mode);
    return limit ?: [existingCFRunLoop(self) hasWorkInMode:mode] ? [NSDate distantFuture] : nil;
}

// The waker is in the mode only for the wait, or the mode would never be empty.
WRAPPER(void, acceptInputWithSources, NSRunLoop *self, SEL command, NSString *mode, NSDate *limit) {
    @autoreleasepool {
        // Another thread may hand the main loop its first block while it waits.
        OBJRRunLoop *cfLoop = [NSThread isMainThread] ? cfRunLoopOf(self) : existingCFRunLoop(self);
        mode = modeInBase(mode ?: NSDefaultRunLoopMode);
        [OBJRMainQueueWatcher watchFrom:self mode:mode];
        if (!cfLoop) return acceptInputWithSourcesInBase(self, command, mode, limit);
        [cfLoop announce:kCFRunLoopBeforeSources mode:mode];
        BOOL waits = ![cfLoop performInMode:mode];
        if (waits) [cfLoop announce:kCFRunLoopBeforeWaiting mode:mode];
        void *waker = (void *)(intptr_t)cfLoop->_waker;
        [self addEvent:waker type:ET_RDESC watcher:cfLoop forMode:mode];
        @try {
            acceptInputWithSourcesInBase(self, command, mode, waits ? limit : [NSDate distantPast]);
        } @finally {
            [self removeEvent:waker type:ET_RDESC forMode:mode all:NO];
        }
        if (waits) [cfLoop announce:kCFRunLoopAfterWaiting mode:mode];
        [cfLoop performInMode:mode];
    }
}

WRAPPER(void, addTimerInMode, NSRunLoop *self, SEL command, NSTimer *timer, NSString *mode) {
    addTimerInModeInBase(self, command, timer, modeInBase(mode));
}

WRAPPER(void, addEventInMode, NSRunLoop *self, SEL command, void *data, RunLoopEventType type, id watcher, NSString *mode) {
    addEventInModeInBase(self, command, data, type, watcher, modeInBase(mode));
}

WRAPPER(void, removeEventInMode, NSRunLoop *self, SEL command, void *data, RunLoopEventType type, NSString *mode, BOOL all) {
    removeEventInModeInBase(self, command, data, type, modeInBase(mode), all);
}

WRAPPER(void, performInModes, NSRunLoop *self, SEL command, SEL action, id target, id argument, NSUInteger order, NSArray *modes) {
    performInModesInBase(self, command, action, target, argument, order, modesInBase(modes));
}

AT_LOAD(rideOnRunLoops) {
    kCFRunLoopDefaultMode = NSDefaultRunLoopMode;
    kCFRunLoopCommonModes = NSRunLoopCommonModes;
    WRAP(CLASS(NSRunLoop), limitDateForMode:, limitDateWithSources);
    WRAP(CLASS(NSRunLoop), acceptInputForMode:beforeDate:, acceptInputWithSources);
    WRAP(CLASS(NSRunLoop), addTimer:forMode:, addTimerInMode);
    WRAP(CLASS(NSRunLoop), addEvent:type:watcher:forMode:, addEventInMode);
    WRAP(CLASS(NSRunLoop), removeEvent:type:forMode:all:, removeEventInMode);
    WRAP(CLASS(NSRunLoop), performSelector:target:argument:order:modes:, performInModes);
}

CFRunLoopRef CFRunLoopGetCurrent(void) { return POOLED(cfRunLoopOf([NSRunLoop currentRunLoop])); }
CFRunLoopRef CFRunLoopGetMain(void) { return POOLED(cfRunLoopOf([NSRunLoop mainRunLoop])); }
CFRunLoopMode CFRunLoopCopyCurrentMode(CFRunLoopRef loop) { return [[loop->_loop currentMode] copy]; }
void CFRunLoopWakeUp(CFRunLoopRef loop) { eventfd_write(loop->_waker, 1); }

void CFRunLoopStop(CFRunLoopRef loop) {
    @synchronized(loop) {
        if (loop->_isStopped) *loop->_isStopped = YES;
    }
    CFRunLoopWakeUp(loop);
}

static CFRunLoopRunResult runUntil(CFRunLoopRef loop, NSString *mode, NSDate *end, BOOL returnsAfterSource) {
    for (;;) {
        @autoreleasepool {
            loop->_hasPerformed = NO;
            BOOL hasInput = [loop->_loop runMode:mode beforeDate:end];
            if (returnsAfterSource && loop->_hasPerformed) return kCFRunLoopRunHandledSource;
            @synchronized(loop) {
                if (*loop->_isStopped) return kCFRunLoopRunStopped;
            }
            if (!hasInput) return kCFRunLoopRunFinished;
            if ([end timeIntervalSinceNow] <= 0) return kCFRunLoopRunTimedOut;
        }
    }
}

CFRunLoopRunResult CFRunLoopRunInMode(CFRunLoopMode mode, CFTimeInterval seconds, Boolean returnsAfterSource) {
    CFRunLoopRef loop = CFRunLoopGetCurrent();
    BOOL isStopped = NO, *outer = loop->_isStopped;
    mode = modeInBase(mode);
    @synchronized(loop) {
        loop->_isStopped = &isStopped;
    }
    @try {
        @autoreleasepool {
            [loop announce:kCFRunLoopEntry mode:mode];
            NSDate *end = [[NSDate dateWithTimeIntervalSinceNow:MIN(seconds, 1e10)] earlierDate:[NSDate distantFuture]];
            CFRunLoopRunResult result = runUntil(loop, mode, end, returnsAfterSource);
            [loop announce:kCFRunLoopExit mode:mode];
            return result;
        }
    } @finally {
        @synchronized(loop) {
            loop->_isStopped = outer;
        }
    }
}

void CFRunLoopRun(void) { CFRunLoopRunInMode(kCFRunLoopDefaultMode, DBL_MAX, false); }

void CFRunLoopPerformBlock(CFRunLoopRef loop, CFTypeRef modeOrModes, void (^block)(void)) {
    @autoreleasepool {
        __block BOOL isDone = NO;
        id once = [[^{
            if (isDone) return;
            isDone = YES;
            block();
        } copy] autorelease];
        NSArray *modes = [(id)modeOrModes isKindOfClass:[NSArray class]] ? (id)modeOrModes : @[ (id)modeOrModes ];
        @synchronized(loop) {
            for (NSString *mode in modesInBase(modes)) [listFor(loop->_blocks, mode) addObject:once];
        }
    }
}

CFRunLoopSourceRef CFRunLoopSourceCreate(CFAllocatorRef allocator, CFIndex order, CFRunLoopSourceContext *context) {
    // The other version waits on a Mach port.
    return context->version == 0 ? [OBJRRunLoopSource newWithContext:context size:sizeof *context order:order] : NULL;
}

void CFRunLoopSourceSignal(CFRunLoopSourceRef source) { source->_isSignalled = YES; }
void CFRunLoopSourceInvalidate(CFRunLoopSourceRef source) { source->_isInvalid = YES; }
Boolean CFRunLoopSourceIsValid(CFRunLoopSourceRef source) { return !source->_isInvalid; }

void CFRunLoopAddSource(CFRunLoopRef loop, CFRunLoopSourceRef source, CFRunLoopMode mode) {
    if ([loop setItem:source mode:mode isPresent:YES] && source->_context.schedule)
        source->_context.schedule(source->_context.info, loop, mode);
}

void CFRunLoopRemoveSource(CFRunLoopRef loop, CFRunLoopSourceRef source, CFRunLoopMode mode) {
    [source retain];
    if ([loop setItem:source mode:mode isPresent:NO] && source->_context.cancel)
        source->_context.cancel(source->_context.info, loop, mode);
    [source release];
}

CFRunLoopObserverRef
CFRunLoopObserverCreateWithHandler(CFAllocatorRef allocator, CFOptionFlags activities, Boolean repeats, CFIndex order,
                                   void (^handler)(CFRunLoopObserverRef observer, CFRunLoopActivity activity)) {
    OBJRRunLoopObserver *observer = [OBJRRunLoopObserver newWithContext:NULL size:0 order:order];
    observer.activities = activities;
    observer.repeats = repeats;
    observer.handler = handler;
    return observer;
}

CFRunLoopObserverRef CFRunLoopObserverCreate(CFAllocatorRef allocator, CFOptionFlags activities, Boolean repeats,
                                             CFIndex order, CFRunLoopObserverCallBack callback,
                                             CFRunLoopObserverContext *context) {
    OBJRRunLoopItem *owner = [OBJRRunLoopItem newWithContext:context size:sizeof *context order:order];
    CFRunLoopObserverRef observer = CFRunLoopObserverCreateWithHandler(
        allocator, activities, repeats, order, ^(CFRunLoopObserverRef observer, CFRunLoopActivity activity) {
            callback(observer, activity, owner->_context.info);
        });
    [owner release];
    return observer;
}

void CFRunLoopObserverInvalidate(CFRunLoopObserverRef observer) { observer->_isInvalid = YES; }
Boolean CFRunLoopObserverIsValid(CFRunLoopObserverRef observer) { return !observer->_isInvalid; }
void CFRunLoopAddObserver(CFRunLoopRef loop, CFRunLoopObserverRef observer, CFRunLoopMode mode) {
    [loop setItem:observer mode:mode isPresent:YES];
}
void CFRunLoopRemoveObserver(CFRunLoopRef loop, CFRunLoopObserverRef observer, CFRunLoopMode mode) {
    [loop setItem:observer mode:mode isPresent:NO];
}

// Base cannot take a timer out of a loop but by invalidating it, so a removed one is only silenced.
static char isRemovedKey;

PRIVATE
@interface OBJRTimerTarget : NSObject
@end

@implementation OBJRTimerTarget
+ (void)fire:(NSTimer *)timer {
    void (^handler)(NSTimer *) = [[[timer userInfo] retain] autorelease];
    if (!objc_getAssociatedObject(timer, &isRemovedKey)) handler(timer);
}
@end

CFRunLoopTimerRef CFRunLoopTimerCreateWithHandler(CFAllocatorRef allocator, CFAbsoluteTime time,
                                                  CFTimeInterval interval, CFOptionFlags flags, CFIndex order,
                                                  void (^handler)(CFRunLoopTimerRef timer)) {
    return POOLED([[NSTimer alloc] initWithFireDate:[NSDate dateWithTimeIntervalSinceReferenceDate:time]
                                           interval:interval
                                             target:[OBJRTimerTarget class]
                                           selector:@selector(fire:)
                                           userInfo:[[handler copy] autorelease]
                                            repeats:interval > 0]);
}

CFRunLoopTimerRef CFRunLoopTimerCreate(CFAllocatorRef allocator, CFAbsoluteTime time, CFTimeInterval interval,
                                       CFOptionFlags flags, CFIndex order, CFRunLoopTimerCallBack callback,
                                       CFRunLoopTimerContext *context) {
    OBJRRunLoopItem *owner = [OBJRRunLoopItem newWithContext:context size:sizeof *context order:order];
    CFRunLoopTimerRef timer =
        CFRunLoopTimerCreateWithHandler(allocator, time, interval, flags, order, ^(CFRunLoopTimerRef timer) {
            if (callback) callback(timer, owner->_context.info);
        });
    [owner release];
    return timer;
}

void CFRunLoopAddTimer(CFRunLoopRef loop, CFRunLoopTimerRef timer, CFRunLoopMode mode) {
    objc_setAssociatedObject(timer, &isRemovedKey, nil, OBJC_ASSOCIATION_ASSIGN);
    void (^add)(void) = ^{
        @autoreleasepool { [loop->_loop addTimer:timer forMode:mode]; }
    };
    if (loop == CFRunLoopGetCurrent()) return add();
    CFRunLoopPerformBlock(loop, mode, add);
    CFRunLoopWakeUp(loop);
}

void CFRunLoopRemoveTimer(CFRunLoopRef loop, CFRunLoopTimerRef timer, CFRunLoopMode mode) {
    objc_setAssociatedObject(timer, &isRemovedKey, kCFBooleanTrue, OBJC_ASSOCIATION_ASSIGN);
}

void CFRunLoopTimerInvalidate(CFRunLoopTimerRef timer) { [timer invalidate]; }
Boolean CFRunLoopTimerIsValid(CFRunLoopTimerRef timer) { return [timer isValid]; }
CFTimeInterval CFRunLoopTimerGetInterval(CFRunLoopTimerRef timer) { return [timer timeInterval]; }
CFAbsoluteTime CFRunLoopTimerGetNextFireDate(CFRunLoopTimerRef timer) {
    return POOLED([[timer fireDate] timeIntervalSinceReferenceDate]);
}
void CFRunLoopTimerSetTolerance(CFRunLoopTimerRef timer, CFTimeInterval tolerance) { [timer setTolerance:tolerance]; }

void CFRunLoopTimerSetNextFireDate(CFRunLoopTimerRef timer, CFAbsoluteTime time) {
    @autoreleasepool {
        [timer setFireDate:[NSDate dateWithTimeIntervalSinceReferenceDate:time]];
    }
}

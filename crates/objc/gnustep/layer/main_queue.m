// The main operation queue runs on the main dispatch queue. Base's is one like any other, with
// threads of its own.
#import "support.h"

PRIVATE
@interface OBJRMainOperationQueue : NSOperationQueue
@end

@implementation OBJRMainOperationQueue {
    // Guards the rest, and is signalled when an operation leaves.
    NSCondition *_changed;
    NSMutableArray *_waiting;
    NSOperation *_running;
}

+ (instancetype)shared {
    static OBJRMainOperationQueue *shared;
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        shared = [self new];
        shared->_changed = [NSCondition new];
        shared->_waiting = [NSMutableArray new];
        [shared setName:@"NSOperationQueue Main Queue"];
        [shared setMaxConcurrentOperationCount:1];
    });
    return shared;
}

- (void)addOperation:(NSOperation *)operation {
    [operation addObserver:self forKeyPath:@"isReady" options:0 context:NULL];
    [operation addObserver:self forKeyPath:@"isFinished" options:0 context:NULL];
    [_changed lock];
    [_waiting addObject:operation];
    [_changed unlock];
    [self reconsider];
}

- (void)addOperations:(NSArray *)operations waitUntilFinished:(BOOL)waits {
    for (NSOperation *operation in operations) [self addOperation:operation];
    if (waits) [operations makeObjectsPerformSelector:@selector(waitUntilFinished)];
}

- (NSArray *)operations {
    [_changed lock];
    NSArray *operations = [(_running ? @[ _running ] : @[]) arrayByAddingObjectsFromArray:_waiting];
    [_changed unlock];
    return operations;
}

- (NSUInteger)operationCount {
    return [[self operations] count];
}

- (void)waitUntilAllOperationsAreFinished {
    [_changed lock];
    while (_running || [_waiting count]) [_changed wait];
    [_changed unlock];
}

- (void)setSuspended:(BOOL)isSuspended {
    [super setSuspended:isSuspended];
    [self reconsider];
}

- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    [self reconsider];
}

- (void)reconsider {
    dispatch_async(dispatch_get_main_queue(), ^{
        [self retireFinished];
        if (_running || [self isSuspended]) return;
        NSOperation *next = [self firstReady];
        if (!next) return;
        [_changed lock];
        _running = [next retain];
        [_waiting removeObjectAtIndex:[_waiting indexOfObjectIdenticalTo:next]];
        [_changed unlock];
        [next start];
        [self retireFinished];
    });
}

// Only the main thread removes operations, so an index stays good while the lock is not held.
- (NSOperation *)firstReady {
    for (NSUInteger index = 0;; index++) {
        [_changed lock];
        NSOperation *operation = index < [_waiting count] ? _waiting[index] : nil;
        [_changed unlock];
        if (!operation || [operation isReady]) return operation;
    }
}

- (void)retireFinished {
    if (![_running isFinished]) return;
    [_running removeObserver:self forKeyPath:@"isReady"];
    [_running removeObserver:self forKeyPath:@"isFinished"];
    [_changed lock];
    [_running autorelease];
    _running = nil;
    [_changed broadcast];
    [_changed unlock];
}
@end

static id mainQueue(void) {
    return [OBJRMainOperationQueue shared];
}

WRAPPER(id, currentQueue, Class self, SEL command) {
    return [NSThread isMainThread] ? mainQueue() : currentQueueInBase(self, command);
}

AT_LOAD(joinMainQueues) {
    WRAP(METACLASS(NSOperationQueue), currentQueue, currentQueue);
    wrapMethod(METACLASS(NSOperationQueue), @selector(mainQueue), mainQueue);
}

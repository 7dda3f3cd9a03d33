// Operations and their queues.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import "foundation-concurrency/support.h"

// It announces its end by hand, under the getter's name.
@interface Manual : NSOperation {
    atomic_bool _isExecuting, _isFinished;
}
@end
@implementation Manual
- (BOOL)isAsynchronous { return YES; }
- (BOOL)isExecuting { return _isExecuting; }
- (BOOL)isFinished { return _isFinished; }
- (void)start { _isExecuting = YES; }
- (void)finish {
    [self willChangeValueForKey:@"isFinished"];
    _isExecuting = NO, _isFinished = YES;
    [self didChangeValueForKey:@"isFinished"];
}
@end

// Its setters announce it, under the property's name.
@interface Automatic : NSOperation
@property(getter=isFinished) BOOL finished;
@property BOOL isOpen;
@end
@implementation Automatic
@synthesize finished = _finished;
+ (NSSet *)keyPathsForValuesAffectingIsReady { return [NSSet setWithObject:@"isOpen"]; }
- (BOOL)isReady { return self.isOpen && super.ready; }
- (void)start {
    dispatch_async(dispatch_get_global_queue(0, 0), ^{
        note("automatic");
        self.finished = YES;
    });
}
@end

static NSBlockOperation *saying(const char *word) {
    return [NSBlockOperation blockOperationWithBlock:^{ note(word); }];
}

static void alone(void) {
    Witness *witness = [Witness new];
    NSBlockOperation *first = saying("first"), *second = saying("second");
    NSArray *keys = @[ @"isReady", @"isExecuting", @"finished", @"isCancelled" ];
    for (NSString *key in keys) [second addObserver:witness forKeyPath:key options:0 context:NULL];
    [second addDependency:first], [second addDependency:first];
    SHOW(@"%lu %d %d %ld %g", second.dependencies.count, second.asynchronous, second.concurrent, second.qualityOfService, second.threadPriority); //> 1 0 0 -1 0.5
    RAISES([second start]); //> NSInvalidArgumentException: *** -[NSBlockOperation start]: receiver is not yet ready to execute
    [first start], [second start], [second start], [second cancel];
    show_notes(); //> isReady=0 first isReady=1 isExecuting=1 second isExecuting=0 finished=1
    for (NSString *key in keys) [second removeObserver:witness forKeyPath:key];
    RAISES([second addExecutionBlock:^{}]);
    //> NSInvalidArgumentException: *** -[NSBlockOperation addExecutionBlock:]: blocks cannot be added after the operation has started executing or finished

    NSOperation *cancelled = saying("never"), *blocker = [NSOperation new];
    [cancelled addDependency:blocker];
    [cancelled removeDependency:blocker];
    CHECK(cancelled.ready && !cancelled.dependencies.count);
    [cancelled addDependency:blocker];
    cancelled.completionBlock = ^{ note("completed"); };
    cancelled.queuePriority = 100;
    cancelled.name = @"named";
    [cancelled cancel], [cancelled start];
    WAIT_UNTIL(notes[0]);
    show_notes(); //> completed
    SHOW(@"%d %d %ld %@", cancelled.finished, cancelled.completionBlock == nil, cancelled.queuePriority, cancelled); //> 1 1 8 <NSBlockOperation: 0x>{name = 'named'}

    dispatch_semaphore_t met = dispatch_semaphore_create(0);
    NSBlockOperation *both = [NSBlockOperation blockOperationWithBlock:^{ dispatch_semaphore_wait(met, DISPATCH_TIME_FOREVER); }];
    [both addExecutionBlock:^{ dispatch_semaphore_signal(met); }];
    [both start];
    CHECK(both.finished && both.executionBlocks.count == 2);
}

static void invocations(void) {
    NSInvocationOperation *(^run)(id, SEL, id) = ^(id target, SEL selector, id argument) {
        NSInvocationOperation *operation = [[NSInvocationOperation alloc] initWithTarget:target selector:selector object:argument];
        CHECK(!operation.result);
        [operation start];
        return operation;
    };
    show(run(@"a", @selector(stringByAppendingString:), @"b").result); //> ab
    NSUInteger length;
    [run(@"abc", @selector(length), nil).result getValue:&length];
    CHECK(length == 3 && !run(@"a", @selector(finish), nil));
    RAISES((void)run([NSMutableArray new], @selector(removeAllObjects), nil).result);
    //> NSInvocationOperationVoidResultException: *** -[NSInvocationOperation result]: void result
    NSInvocationOperation *throwing = run([NSException exceptionWithName:@"Thrown" reason:@"later" userInfo:nil], @selector(raise), nil);
    RAISES((void)throwing.result); //> Thrown: later
    NSInvocationOperation *cancelled = [[NSInvocationOperation alloc] initWithInvocation:throwing.invocation];
    [cancelled cancel];
    RAISES((void)cancelled.result); //> NSInvocationOperationCancelledException: *** -[NSInvocationOperation result]: operation was cancelled
}

static void queues(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    SHOW(@"%@ %ld %ld %@", queue, queue.maxConcurrentOperationCount, queue.qualityOfService, queue.underlyingQueue);
    //> <NSOperationQueue: 0x>{name = 'NSOperationQueue 0x'} -1 -1 (null)
    queue.suspended = YES;
    queue.maxConcurrentOperationCount = 1;
    NSOperation *low = saying("low"), *high = saying("high"), *late = saying("late"), *last = saying("last");
    low.queuePriority = NSOperationQueuePriorityLow;
    last.queuePriority = late.queuePriority = NSOperationQueuePriorityVeryHigh;
    [queue addOperations:@[ low, late, saying("normal"), high ] waitUntilFinished:NO];
    [queue addBarrierBlock:^{ note("barrier"); }];
    [queue addOperation:last];
    high.queuePriority = NSOperationQueuePriorityHigh;
    [late addDependency:low];
    CHECK(queue.operationCount == 6 && queue.operations[1] == late && queue.suspended);
    RAISES([queue addOperation:low]); //> NSInvalidArgumentException: *** -[NSOperationQueue addOperation:]: operation is already enqueued on a queue
    RAISES(queue.underlyingQueue = dispatch_get_main_queue());
    //> NSInvalidArgumentException: *** -[NSOperationQueue setUnderlyingQueue:]: operation queue must be empty in order to change underlying dispatch queue
    queue.suspended = NO;
    [queue waitUntilAllOperationsAreFinished];
    show_notes(); //> high normal low late barrier last
    RAISES([queue addOperation:low]); //> NSInvalidArgumentException: *** -[NSOperationQueue addOperation:]: operation is finished and cannot be enqueued
    RAISES([queue addOperations:@[ low, saying("never") ] waitUntilFinished:YES]);
    //> NSInvalidArgumentException: *** -[NSOperationQueue addOperations:waitUntilFinished:]: 1 (of 2) operation is finished, executing, or already in a queue, and cannot be enqueued
    RAISES(queue.maxConcurrentOperationCount = -2); //> NSInvalidArgumentException: *** -[NSOperationQueue setMaxConcurrentOperationCount:]: count cannot be negative

    Manual *manual = [Manual new];
    Automatic *automatic = [Automatic new];
    NSOperation *following = saying("following");
    [following addDependency:automatic];
    [queue addOperations:@[ manual, automatic, following, saying("next") ] waitUntilFinished:NO];
    WAIT_UNTIL(manual.executing);
    note("finishing"), [manual finish];
    WAIT_UNTIL(queue.operationCount == 2);
    automatic.isOpen = YES;
    [following waitUntilFinished];
    show_notes(); //> finishing next automatic following
    CHECK(queue.operationCount == 0 && automatic.class == Automatic.class);

    Witness *witness = [Witness new];
    queue.suspended = YES;
    [queue addObserver:witness forKeyPath:@"operationCount" options:0 context:NULL];
    NSOperation *cancelled = saying("never");
    [queue addOperation:cancelled];
    [queue cancelAllOperations];
    queue.suspended = NO;
    [cancelled waitUntilFinished];
    [queue removeObserver:witness forKeyPath:@"operationCount"];
    show_notes(); //> operationCount=1 operationCount=0

    dispatch_queue_t underlying = dispatch_queue_create("underlying", NULL);
    queue.underlyingQueue = underlying;
    queue.progress.totalUnitCount = 4;
    [queue addOperationWithBlock:^{
        dispatch_assert_queue(underlying);
        CHECK(NSOperationQueue.currentQueue == queue);
    }];
    [queue waitUntilAllOperationsAreFinished];
    SHOW(@"%g", queue.progress.fractionCompleted); //> 0.25
    queue.underlyingQueue = nil;
    queue.qualityOfService = NSQualityOfServiceUtility;
    [queue addOperations:@[ [NSBlockOperation blockOperationWithBlock:^{ CHECK(qos_class_self() == QOS_CLASS_UTILITY); }] ] waitUntilFinished:YES];

    NSOperationQueue *main = NSOperationQueue.mainQueue;
    main.suspended = YES;
    SHOW(@"%@ %ld %d %d", main.name, main.maxConcurrentOperationCount, main == NSOperationQueue.currentQueue, main.underlyingQueue == dispatch_get_main_queue());
    //> NSOperationQueue Main Queue 1 1 1
    on_thread(^{
        CHECK(!NSOperationQueue.currentQueue);
        [main addOperationWithBlock:^{ note(NSThread.isMainThread ? "main" : "astray"); }];
    });
    RUN_UNTIL(notes[0]);
    show_notes(); //> main
}

// A random graph over two queues: each runs once, after its dependencies, within its queue's limit.
static void graph(void) {
    enum { COUNT = 1500 };
    static atomic_int running[2], ran;
    NSArray<NSOperationQueue *> *queues = @[ [NSOperationQueue new], [NSOperationQueue new] ];
    queues[0].maxConcurrentOperationCount = 1, queues[1].maxConcurrentOperationCount = 3;
    srand(3);
    NSMutableArray<NSOperation *> *all = [NSMutableArray array];
    for (int index = 0; index < COUNT; index++) {
        int which = rand() % 2;
        NSMutableArray *before = [NSMutableArray array];
        for (int count = index ? rand() % 4 : 0; count--;) [before addObject:all[index - 1 - rand() % MIN(index, 30)]];
        NSOperation *operation = [NSBlockOperation blockOperationWithBlock:^{
            CHECK(++running[which] <= queues[which].maxConcurrentOperationCount);
            for (NSOperation *other in before) CHECK(other.finished);
            ran++, running[which]--;
        }];
        for (NSOperation *other in before) [operation addDependency:other];
        operation.queuePriority = rand() % 17 - 8;
        [all addObject:operation];
        [queues[which] addOperation:operation];
    }
    [all makeObjectsPerformSelector:@selector(waitUntilFinished)];
    CHECK(ran == COUNT);
}

int main(void) {
    @autoreleasepool {
        alone();
        invocations();
        queues();
        graph();

        // A long chain is freed without a frame for each link.
        on_thread(^{
            NSOperation *last;
            for (int index = 0; index < 10000; index++) {
                NSOperation *next = [NSOperation new];
                if (last) [next addDependency:last];
                last = next;
            }
        });
    }
}

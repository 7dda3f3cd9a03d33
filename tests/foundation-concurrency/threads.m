// NSThread and the locks.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import "foundation-concurrency/support.h"

@interface Worker : NSThread
@end
@implementation Worker
- (void)main {
    self.threadDictionary[@"kept"] = [Witness named:@"~kept"];
    [NSRunLoop.currentRunLoop addPort:[NSPort port] forMode:NSDefaultRunLoopMode];
    while (!self.cancelled) [NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode beforeDate:NSDate.distantFuture];
}
- (void)stop { [self cancel]; }
@end

@interface Leaver : Witness
@end
@implementation Leaver
- (void)leave {
    [NSThread exit];
    note("stayed");
}
- (void)signal:(dispatch_semaphore_t)semaphore { dispatch_semaphore_signal(semaphore); }
- (void)fromBackground {
    [self performSelectorOnMainThread:@selector(say:) withObject:@(NSThread.isMainThread) waitUntilDone:YES];
    [self performSelectorOnMainThread:@selector(say:) withObject:@"last" waitUntilDone:NO modes:@[ NSDefaultRunLoopMode ]];
}
@end

static void *foreign(void *unused) {
    @autoreleasepool {
        NSThread *thread = NSThread.currentThread;
        CHECK(thread == NSThread.currentThread && thread.executing && !thread.isMainThread);
        thread.threadDictionary[@"kept"] = [Witness named:@"~foreign"];
        [[Witness named:@"~delayed"] performSelector:@selector(say:) withObject:@"never" afterDelay:100];
        CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0.001, false);
    }
    return NULL;
}

static void threads(void) {
    SHOW(@"%d %d %@", NSThread.isMainThread, NSThread.isMultiThreaded, NSThread.mainThread.name); //> 1 0 main
    Witness *witness = [Witness named:@"w"];
    [NSNotificationCenter.defaultCenter addObserver:witness selector:@selector(hear:) name:nil object:nil];
    Worker *worker = [Worker new];
    SHOW(@"%lu %g %ld [%@]", worker.stackSize, worker.threadPriority, worker.qualityOfService, worker.name); //> 524288 0.5 -1 []
    worker.name = @"worker";
    worker.stackSize = 4 << 20;
    worker.threadPriority = 7;
    worker.qualityOfService = NSQualityOfServiceUtility;
    show(worker); //> <Worker: 0x>{number = 2, name = worker}
    [witness performSelector:@selector(say:) onThread:worker withObject:@"early" waitUntilDone:NO];
    [worker start];
    [witness performSelector:@selector(say:) onThread:worker withObject:@"waited" waitUntilDone:YES];
    SHOW(@"%d %d %g %lx", worker.executing, worker.finished, worker.threadPriority, worker.qualityOfService); //> 1 0 1 11
    [worker performSelector:@selector(stop) onThread:worker withObject:nil waitUntilDone:NO];
    WAIT_UNTIL(worker.finished);
    show_notes(); //> w:NSWillBecomeMultiThreadedNotification early waited w:NSThreadWillExitNotification ~kept
    [NSNotificationCenter.defaultCenter removeObserver:witness];
    RAISES([worker start]); //> NSInvalidArgumentException: *** -[Worker start]: attempt to start the thread again
    RAISES([witness performSelector:@selector(say:) onThread:worker withObject:@1 waitUntilDone:YES]);
    //> NSDestinationInvalidException: *** -[Witness performSelector:onThread:withObject:waitUntilDone:modes:]: target thread exited while waiting for the perform
    RAISES((void)[[NSThread alloc] initWithTarget:witness selector:@selector(stop) object:nil]);
    //> NSInvalidArgumentException: *** -[NSThread initWithTarget:selector:object:]: target does not implement selector (*** -[Witness stop])

    NSThread *cancelled = [[NSThread alloc] initWithBlock:^{ note("ran"); }];
    [cancelled cancel];
    [cancelled start];
    SHOW(@"%d %d", cancelled.cancelled, cancelled.finished); //> 1 1

    NSThread *leaving;
    @autoreleasepool { leaving = [[NSThread alloc] initWithTarget:[Leaver named:@"~leaver"] selector:@selector(leave) object:nil]; }
    [leaving start];
    WAIT_UNTIL(leaving.finished && notes[0]);
    show_notes(); //> ~leaver

    int before = open_descriptors();
    on_another_thread(foreign, NULL);
    show_notes(); //> ~foreign ~delayed
    CHECK(open_descriptors() == before);

    [[Leaver new] performSelectorInBackground:@selector(fromBackground) withObject:nil];
    RUN_UNTIL(strstr(notes, "last"));
    show_notes(); //> 0 last
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    [NSThread detachNewThreadSelector:@selector(signal:) toTarget:[Leaver new] withObject:done];
    dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);

    on_thread(^{
        NSThread.currentThread.name = @"renamed";
        [NSThread setThreadPriority:0.25];
        SHOW(@"%@ %g", NSThread.currentThread.name, [NSThread threadPriority]); //> renamed 0.25
#ifdef __APPLE__
        char name[64];
        pthread_getname_np(pthread_self(), name, sizeof name);
        CHECK_TEXT(name, "renamed");
#endif
    });
    NSDate *limit = after(0.005);
    [NSThread sleepUntilDate:limit];
    CHECK(limit.timeIntervalSinceNow <= 0);
    [NSThread sleepForTimeInterval:-1];
    [NSThread sleepForTimeInterval:NAN];
    CHECK(NSThread.callStackReturnAddresses.count > 1 && NSThread.callStackSymbols.count > 1);
}

static void locks(void) {
    NSLock *lock = [NSLock new];
    lock.name = @"plain";
    show(lock); //> <NSLock: 0x>{name = 'plain'}
    [lock unlock];
    SHOW(@"%d %d %d", [lock tryLock], [lock tryLock], [lock lockBeforeDate:after(0.002)]); //> 1 0 0
    [NSThread detachNewThreadWithBlock:^{ [lock unlock]; }];
    CHECK([lock lockBeforeDate:NSDate.distantFuture]);
    [lock unlock];

    NSRecursiveLock *recursive = [NSRecursiveLock new];
    [recursive lock];
    CHECK([recursive tryLock] && [recursive lockBeforeDate:NSDate.distantPast]);
    [recursive unlock], [recursive unlock];
    on_thread(^{
        [recursive unlock];
        CHECK(![recursive tryLock] && ![recursive lockBeforeDate:after(0.002)]);
    });
    [recursive unlock];

    NSConditionLock *turns = [[NSConditionLock alloc] initWithCondition:3];
    SHOW(@"%d %d", [turns tryLockWhenCondition:1], [turns lockWhenCondition:1 beforeDate:after(0.002)]); //> 0 0
    for (int turn = 0; turn < 4; turn++) [NSThread detachNewThreadWithBlock:^{
        [turns lockWhenCondition:turn];
        note(@(turn).stringValue.UTF8String);
        [turns unlockWithCondition:turn - 1];
    }];
    [turns lockWhenCondition:-1];
    show_notes(); //> 3 2 1 0
    SHOW(@"%d %d %ld", [turns tryLock], [turns lockBeforeDate:NSDate.distantPast], turns.condition); //> 0 0 -1
    [turns unlock];

    NSCondition *condition = [NSCondition new];
    __block int finished = 0, isOpen = 0;
    static long counts[4];
    NSArray<id<NSLocking>> *all = @[ lock, recursive, turns, condition ];
    for (int index = 0; index < 4; index++) [NSThread detachNewThreadWithBlock:^{
        [condition lock];
        while (!isOpen) [condition wait];
        [condition unlock];
        for (int round = 0; round < 20000; round++) [all[round % 4] lock], counts[round % 4]++, [all[round % 4] unlock];
        [condition lock];
        finished++;
        [condition signal];
        [condition unlock];
    }];
    [condition lock];
    CHECK(![condition waitUntilDate:after(0.002)]);
    isOpen = 1;
    [condition broadcast];
    while (finished < 4) CHECK([condition waitUntilDate:NSDate.distantFuture]);
    [condition unlock];
    SHOW(@"%ld %ld %ld %ld", counts[0], counts[1], counts[2], counts[3]); //> 20000 20000 20000 20000
}

int main(void) {
    @autoreleasepool {
        threads();
        locks();
    }
}

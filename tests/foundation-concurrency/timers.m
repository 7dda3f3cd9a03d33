// Timers, and messages that are sent later.
//# variants: chained
//# flags: -fobjc-arc
#import "foundation-concurrency/support.h"

@interface Witness (Timers)
@end
@implementation Witness (Timers)
- (void)tick:(NSTimer *)timer { [self say:timer.userInfo]; }
@end

static void fired(CFRunLoopTimerRef timer, void *word) { note(word); }
static void release(const void *word) { note("release"); }

static void timers(void) {
    NSRunLoop *loop = NSRunLoop.currentRunLoop;
    NSTimer *timer;
    @autoreleasepool {
        timer = [NSTimer scheduledTimerWithTimeInterval:0.001 target:[Witness named:@"~target"] selector:@selector(tick:) userInfo:@"info" repeats:NO];
    }
    SHOW(@"%@ %d %g %@", timer, timer.valid, timer.timeInterval, timer.userInfo); //> <__NSCFTimer: 0x> 1 0 info
    [loop run];
    show_notes(); //> info ~target
    SHOW(@"%d %@", timer.valid, timer.userInfo); //> 0 (null)

    timer = [NSTimer timerWithTimeInterval:-1 repeats:YES block:^(NSTimer *timer) { note("by hand"); }];
    timer.tolerance = 5;
    [timer fire];
    SHOW(@"%d %g %g", timer.valid, timer.timeInterval, timer.tolerance); //> 1 0.0001 5e-05
    [timer invalidate];
    [timer fire];
    [loop addTimer:timer forMode:NSDefaultRunLoopMode];
    [loop run];
    show_notes(); //> by hand

    Witness *witness = [Witness new];
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:[witness methodSignatureForSelector:@selector(say:)]];
    NSString *word = @"invoked";
    invocation.target = witness, invocation.selector = @selector(say:);
    [invocation setArgument:&word atIndex:2];
    [NSTimer scheduledTimerWithTimeInterval:0 invocation:invocation repeats:NO];
    [loop run];
    show_notes(); //> invoked
    CHECK(invocation.argumentsRetained);

    // A late timer skips the times that it missed, and keeps to the rest. A nested run does not fire it.
    NSDate *start = after(0.05);
    __block int count = 0;
    timer = [[NSTimer alloc] initWithFireDate:start interval:0.01 repeats:YES block:^(NSTimer *timer) {
        if (++count == 1) CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0.035, false);
        CFRunLoopStop(CFRunLoopGetCurrent());
    }];
    CHECK([timer.fireDate isEqual:start]);
    [loop addTimer:timer forMode:NSRunLoopCommonModes];
    CFRunLoopRun();
    double steps = [timer.fireDate timeIntervalSinceDate:start] / 0.01;
    CHECK(count == 1 && steps > 3.5 && fabs(steps - round(steps)) < 0.15);
    timer.fireDate = NSDate.distantFuture;
    CHECK(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0.02, false) == kCFRunLoopRunTimedOut && count == 1);
    CFRunLoopRef own = CFRunLoopGetCurrent();
    [NSThread detachNewThreadWithBlock:^{
        WAIT_UNTIL(CFRunLoopIsWaiting(own));
        timer.fireDate = NSDate.distantPast;
    }];
    CFRunLoopRun();
    CHECK(count == 2);
    [timer invalidate];

    CFAbsoluteTime date = CFAbsoluteTimeGetCurrent() + 100;
    CFRunLoopTimerContext context = {.info = "function", .release = release};
    CFRunLoopTimerRef core = CFRunLoopTimerCreate(NULL, date, 0, 0, 3, fired, &context);
    CFRunLoopAddTimer(own, core, CFSTR("mode"));
    CFRunLoopTimerSetTolerance(core, 2);
    CHECK(CFRunLoopGetNextTimerFireDate(own, CFSTR("mode")) == date && CFRunLoopTimerGetNextFireDate(core) == date);
    CHECK([loop limitDateForMode:@"mode"].timeIntervalSinceReferenceDate == date && CFGetTypeID(core) == CFRunLoopTimerGetTypeID());
    SHOW(@"%d %ld %g %d", CFRunLoopTimerDoesRepeat(core), CFRunLoopTimerGetOrder(core), CFRunLoopTimerGetTolerance(core), ((__bridge NSTimer *)core).valid); //> 0 3 2 1
    CFRunLoopRemoveTimer(own, core, CFSTR("mode"));
    CHECK(!CFRunLoopContainsTimer(own, core, CFSTR("mode")) && CFRunLoopGetNextTimerFireDate(own, CFSTR("mode")) == 0);
    CFRunLoopAddTimer(own, core, kCFRunLoopDefaultMode);
    CFRunLoopTimerSetNextFireDate(core, 0);
    CFRunLoopRun();
    CFRunLoopTimerGetContext(core, &context);
    CHECK(!context.info && context.release && !CFRunLoopTimerIsValid(core));
    CFRelease(core);
    show_notes(); //> function release
}

// Timers fire by date, and those of one date in the order of their making.
static void many_timers(void) {
    srand(1);
    __block int last = -1, fired = 0;
    int expected = 0;
    CFAbsoluteTime start = CFAbsoluteTimeGetCurrent() + 0.2;
    for (int index = 0; index < 1000; index++) {
        int slot = rand() % 20;
        NSTimer *timer = [[NSTimer alloc] initWithFireDate:[NSDate dateWithTimeIntervalSinceReferenceDate:start + slot * 1e-4] interval:0 repeats:NO block:^(NSTimer *timer) {
            CHECK(slot * 1000 + index > last && CFAbsoluteTimeGetCurrent() >= start);
            last = slot * 1000 + index, fired++;
        }];
        [NSRunLoop.currentRunLoop addTimer:timer forMode:NSDefaultRunLoopMode];
        if (rand() % 4 && CFAbsoluteTimeGetCurrent() < start) expected++;
        else [timer invalidate];
    }
    CFRunLoopRun();
    CHECK(fired == expected);
}

static void performs(void) {
    NSRunLoop *loop = NSRunLoop.currentRunLoop;
    Witness *witness = [Witness new];
    @autoreleasepool {
        Witness *dropped = [Witness named:@"~dropped"];
        [dropped performSelector:@selector(say:) withObject:@"never" afterDelay:0];
        [dropped performSelector:@selector(say:) withObject:@"never" afterDelay:100 inModes:@[ @"other" ]];
        [NSObject cancelPreviousPerformRequestsWithTarget:dropped];
    }
    for (id word in @[ @"one", @"two", @"three" ]) [witness performSelector:@selector(say:) withObject:word afterDelay:0];
    [witness performSelector:@selector(say:) withObject:@"elsewhere" afterDelay:0 inModes:@[ @"other" ]];
    [NSObject cancelPreviousPerformRequestsWithTarget:witness selector:@selector(say:) object:[@"two" mutableCopy]];
    [NSObject cancelPreviousPerformRequestsWithTarget:witness selector:@selector(say:) object:nil];
    [loop run];
    show_notes(); //> ~dropped one three
    [loop runMode:@"other" beforeDate:NSDate.distantFuture];
    show_notes(); //> elsewhere

    for (NSNumber *order in @[ @30, @10, @20, @40 ])
        [loop performSelector:@selector(say:) target:witness argument:order order:order.intValue modes:@[ NSDefaultRunLoopMode, @"other" ]];
    [loop cancelPerformSelector:@selector(say:) target:witness argument:@20];
    [NSObject cancelPreviousPerformRequestsWithTarget:witness];
    [loop run];
    [loop performSelector:@selector(say:) target:witness argument:@"never" order:0 modes:@[ @"other" ]];
    [loop cancelPerformSelectorsWithTarget:witness];
    CHECK(![loop runMode:@"other" beforeDate:NSDate.distantFuture]);
    show_notes(); //> 10 30 40
}

int main(void) {
    @autoreleasepool {
        on_thread(^{
            timers();
            many_timers();
            performs();
        });
    }
}

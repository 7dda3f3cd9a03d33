// CFRunLoop's timers, sources, blocks and observers, and the common modes.
//# variants: chained
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>

static void perform(void *text) { puts(text); }

static void onOwnThread(void) {
    CFRunLoopRef loop = CFRunLoopGetCurrent();
    printf("%d %d\n", loop == CFRunLoopGetMain(), CFRunLoopRunInMode(kCFRunLoopDefaultMode, 30, false)); //> 0 1

    CFRunLoopSourceRef source = CFRunLoopSourceCreate(NULL, 0, &(CFRunLoopSourceContext){.info = "source", .perform = perform});
    CFRunLoopAddSource(loop, source, kCFRunLoopCommonModes);
    printf("%d\n", CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0.01, true)); //> 3
    dispatch_async(dispatch_get_global_queue(0, 0), ^{
        CFRunLoopSourceSignal(source);
        CFRunLoopWakeUp(loop);
    });
    printf("%d\n", CFRunLoopRunInMode(kCFRunLoopDefaultMode, 30, true));
    //> source
    //> 4
    CFRunLoopRemoveSource(loop, source, kCFRunLoopCommonModes);

    __block int ticks = 0;
    CFRunLoopTimerRef timer = CFRunLoopTimerCreateWithHandler(NULL, CFAbsoluteTimeGetCurrent(), 0.001, 0, 0, ^(CFRunLoopTimerRef timer) {
        if (++ticks == 3) CFRunLoopTimerInvalidate(timer);
    });
    CFRunLoopAddTimer(loop, timer, kCFRunLoopDefaultMode);
    CFRunLoopRun();
    printf("%d ticks\n", ticks); //> 3 ticks

    [NSRunLoop.mainRunLoop performBlock:^{
        NSTimer *stopper = [NSTimer timerWithTimeInterval:0.001 repeats:NO block:^(NSTimer *timer) { CFRunLoopStop(CFRunLoopGetMain()); }];
        [NSRunLoop.currentRunLoop addTimer:stopper forMode:NSRunLoopCommonModes];
    }];
}

int main(void) {
    __block CFOptionFlags seen = 0;
    CFRunLoopObserverRef observer = CFRunLoopObserverCreateWithHandler(NULL, kCFRunLoopAllActivities, true, 0,
        ^(CFRunLoopObserverRef observer, CFRunLoopActivity activity) { seen |= activity; });
    CFRunLoopAddObserver(CFRunLoopGetMain(), observer, kCFRunLoopDefaultMode);
    dispatch_async(dispatch_get_main_queue(), ^{ [NSThread detachNewThreadWithBlock:^{ onOwnThread(); }]; });
    CFRunLoopRunResult result = CFRunLoopRunInMode(kCFRunLoopDefaultMode, 30, false);
    printf("%d %lx\n", result, seen); //> 2 e7
}

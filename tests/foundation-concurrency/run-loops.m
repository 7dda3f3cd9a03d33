// The run loop: its order, results, modes, sources, descriptors and main queue.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import "foundation-concurrency/support.h"
#include <sys/resource.h>
#include <sys/wait.h>

static void perform(void *word) { note(word); }
static void scheduled(void *word, CFRunLoopRef loop, CFRunLoopMode mode) { note([@"+" stringByAppendingString:(__bridge id)mode].UTF8String); }
static void cancelled(void *word, CFRunLoopRef loop, CFRunLoopMode mode) { note([@"-" stringByAppendingString:(__bridge id)mode].UTF8String); }
static const void *retain(const void *word) { return note("retain"), word; }
static void release(const void *word) { note("release"); }
static void observe(CFRunLoopObserverRef observer, CFRunLoopActivity activity, void *info) { note(@(activity).stringValue.UTF8String); }

static void order(void) {
    CFRunLoopRef loop = CFRunLoopGetCurrent();
    CHECK(loop == NSRunLoop.currentRunLoop.getCFRunLoop && CFGetTypeID(loop) == CFRunLoopGetTypeID());
    CFRunLoopObserverRef observer = CFRunLoopObserverCreate(NULL, kCFRunLoopAllActivities, true, 5, observe, NULL);
    CFRunLoopAddObserver(loop, observer, kCFRunLoopDefaultMode);
    SHOW(@"%d %d %@", CFRunLoopRunInMode(kCFRunLoopDefaultMode, 100, false),
         [NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode beforeDate:NSDate.distantFuture],
         [NSRunLoop.currentRunLoop limitDateForMode:NSDefaultRunLoopMode]); //> 1 0 (null)
    [NSRunLoop.currentRunLoop run];
    show_notes(); //> none

    [NSTimer scheduledTimerWithTimeInterval:0.001 repeats:NO block:^(NSTimer *timer) { note(NSRunLoop.currentRunLoop.currentMode.UTF8String); }];
    CFRunLoopPerformBlock(loop, kCFRunLoopCommonModes, ^{ note("block"); });
    CFRunLoopRun();
    show_notes(); //> 1 2 4 block 32 64 kCFRunLoopDefaultMode 128

    CFRunLoopSourceRef late = CFRunLoopSourceCreate(NULL, 2, &(CFRunLoopSourceContext){.info = "late", .perform = perform});
    CFRunLoopSourceRef early = CFRunLoopSourceCreate(NULL, -2, &(CFRunLoopSourceContext){.info = "early", .perform = perform});
    CFRunLoopAddSource(loop, late, kCFRunLoopDefaultMode), CFRunLoopAddSource(loop, early, kCFRunLoopDefaultMode);
    CFRunLoopSourceSignal(late), CFRunLoopSourceSignal(early), CFRunLoopSourceSignal(early);
    SHOW(@"%d %d", CFRunLoopRunInMode(kCFRunLoopDefaultMode, 100, true), CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0, false)); //> 4 3
    show_notes(); //> 1 2 4 early 128 1 2 4 late 128
    SHOW(@"%lx %d %ld %d", CFRunLoopObserverGetActivities(observer), CFRunLoopObserverDoesRepeat(observer), CFRunLoopObserverGetOrder(observer),
         CFRunLoopContainsObserver(loop, observer, kCFRunLoopDefaultMode)); //> fffffff 1 5 1
    CFRunLoopRemoveObserver(loop, observer, kCFRunLoopDefaultMode);

    // A stop concerns only the innermost run, and is not remembered when there is none.
    CFRunLoopStop(loop);
    [NSRunLoop.currentRunLoop performBlock:^{
        CFRunLoopPerformBlock(loop, (__bridge CFTypeRef) @[ @"inner", @"other" ], ^{ CFRunLoopStop(loop); });
        SHOW(@"%d %d", CFRunLoopRunInMode(CFSTR("inner"), 100, false), CFRunLoopRunInMode(CFSTR("other"), 100, false)); //> 2 1
    }];
    SHOW(@"%d %@", CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0.005, false), CFBridgingRelease(CFRunLoopCopyCurrentMode(loop))); //> 3 (null)
    [NSThread detachNewThreadWithBlock:^{
        WAIT_UNTIL(CFRunLoopIsWaiting(loop));
        CFRunLoopStop(loop);
    }];
    SHOW(@"%d", CFRunLoopRunInMode(kCFRunLoopDefaultMode, 1e30, false)); //> 2

    CFRunLoopObserverRef once = CFRunLoopObserverCreateWithHandler(NULL, kCFRunLoopAllActivities, false, 0, ^(CFRunLoopObserverRef it, CFRunLoopActivity activity) { note("once"); });
    CFRunLoopAddObserver(loop, once, kCFRunLoopCommonModes);
    [NSRunLoop.currentRunLoop performBlock:^{ __unused __autoreleasing id witness = [Witness named:@"~pool"]; }];
    [NSRunLoop.currentRunLoop performInModes:@[ NSDefaultRunLoopMode ] block:^{ [NSException raise:@"Thrown" format:@"from a block"]; }];
    RAISES([NSRunLoop.currentRunLoop acceptInputForMode:NSDefaultRunLoopMode beforeDate:NSDate.distantPast]); //> Thrown: from a block
    show_notes(); //> once ~pool
    CHECK(!CFRunLoopObserverIsValid(once) && !NSRunLoop.currentRunLoop.currentMode);
    CHECK([[NSRunLoop.currentRunLoop limitDateForMode:NSDefaultRunLoopMode] isEqual:NSDate.distantFuture]);
    CFRelease(observer), CFRelease(once), CFRelease(late), CFRelease(early);
}

static void modes(void) {
    CFRunLoopRef loop = CFRunLoopGetCurrent();
    CFRunLoopSourceContext context = {0, "source", retain, release, .schedule = scheduled, .cancel = cancelled, .perform = perform}, copy;
    CFRunLoopSourceRef source = CFRunLoopSourceCreate(NULL, 7, &context);
    CFRunLoopSourceGetContext(source, &copy);
    CHECK(!memcmp(&context, &copy, sizeof copy) && CFRunLoopSourceGetOrder(source) == 7);
    CFRunLoopAddSource(loop, source, kCFRunLoopCommonModes);
    CFRunLoopAddSource(loop, source, kCFRunLoopDefaultMode);
    CFRunLoopAddCommonMode(loop, CFSTR("shared"));
    CFRunLoopAddSource(loop, source, CFSTR("own"));
    CFRunLoopSourceSignal(source);
    SHOW(@"%d %d", CFRunLoopRunInMode(kCFRunLoopCommonModes, 1, true), CFRunLoopRunInMode(CFSTR("shared"), 1, true)); //> 1 4
    CFRunLoopRemoveSource(loop, source, kCFRunLoopCommonModes);
    CHECK(!CFRunLoopContainsSource(loop, source, CFSTR("shared")) && CFRunLoopContainsSource(loop, source, CFSTR("own")));
    CFRunLoopSourceInvalidate(source);
    CFRunLoopAddSource(loop, source, CFSTR("own"));
    CHECK(!CFRunLoopSourceIsValid(source) && !CFRunLoopContainsSource(loop, source, CFSTR("own")));
    CFRelease(source);
    show_notes(); //> retain +kCFRunLoopDefaultMode +shared +own source -kCFRunLoopDefaultMode -shared -own release
    show([(NSArray *)CFBridgingRelease(CFRunLoopCopyAllModes(loop)) componentsJoinedByString:@" "]); //> kCFRunLoopDefaultMode shared own
    CHECK(NSDefaultRunLoopMode == (__bridge id)kCFRunLoopDefaultMode);

    source = CFRunLoopSourceCreate(NULL, 0, &context);
    CFRunLoopAddSource(loop, source, CFSTR("end"));
    CFRelease(source);
    // The thread's end removes it.
    //> retain +end -end release
}

static void ready(CFFileDescriptorRef descriptor, CFOptionFlags types, void *word) { note(word); }

static void descriptors(void) {
    int ends[2];
    CHECK(pipe(ends) == 0);
    CFFileDescriptorRef reader = CFFileDescriptorCreate(NULL, ends[0], true, ready, &(CFFileDescriptorContext){.info = "read"});
    CFFileDescriptorRef writer = CFFileDescriptorCreate(NULL, ends[1], true, ready, &(CFFileDescriptorContext){.info = "write"});
    for (id each in @[ (__bridge id)reader, (__bridge id)writer ]) {
        CFRunLoopSourceRef source = CFFileDescriptorCreateRunLoopSource(NULL, (__bridge CFFileDescriptorRef)each, 0);
        CFRunLoopAddSource(CFRunLoopGetCurrent(), source, kCFRunLoopDefaultMode);
        CFRelease(source);
    }
    CFFileDescriptorEnableCallBacks(reader, kCFFileDescriptorReadCallBack);
    CFFileDescriptorEnableCallBacks(writer, kCFFileDescriptorWriteCallBack);
    run_one_pass(), run_one_pass();
    show_notes(); //> write
    CFFileDescriptorDisableCallBacks(reader, kCFFileDescriptorReadCallBack);
    CFFileDescriptorInvalidate(writer);
    run_one_pass();
    show_notes(); //> none
    CFRunLoopRef loop = CFRunLoopGetCurrent();
    [NSThread detachNewThreadWithBlock:^{
        WAIT_UNTIL(CFRunLoopIsWaiting(loop));
        CFFileDescriptorEnableCallBacks(reader, kCFFileDescriptorReadCallBack);
    }];
    SHOW(@"%d %d", CFRunLoopRunInMode(kCFRunLoopDefaultMode, 100, true), CFFileDescriptorGetNativeDescriptor(writer)); //> 4 -1
    show_notes(); //> read
    CFFileDescriptorContext context;
    CFFileDescriptorGetContext(reader, &context);
    CHECK_TEXT(context.info, "read");
    CFFileDescriptorInvalidate(reader);
    CHECK(!CFFileDescriptorIsValid(reader) && dup(ends[0]) < 0);
    CFRelease(writer);
}

static void wake_from_afar(void) {
    CFRunLoopRef loop = CFRunLoopGetCurrent();
    [NSRunLoop.currentRunLoop addPort:[NSPort port] forMode:@"waiting"];
    [NSThread detachNewThreadWithBlock:^{
        WAIT_UNTIL(CFRunLoopIsWaiting(loop));
        CFRunLoopStop(loop);
    }];
    CHECK(CFRunLoopRunInMode(CFSTR("waiting"), 30, false) == kCFRunLoopRunStopped);
}

static void main_queue(void) {
    dispatch_async(dispatch_get_main_queue(), ^{
        dispatch_async(dispatch_get_main_queue(), ^{ note("second"); });
        CHECK(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 100, true) == kCFRunLoopRunFinished);
        note("first");
    });
    [NSRunLoop.mainRunLoop addPort:[NSPort port] forMode:@"private"];
    CFRunLoopRunInMode(CFSTR("private"), 0, false);
    show_notes(); //> none
    CFRunLoopAddCommonMode(CFRunLoopGetMain(), CFSTR("private"));
    SHOW(@"%d", CFRunLoopRunInMode(CFSTR("private"), 100, true)); //> 4
    RUN_UNTIL(strstr(notes, "second"));
    show_notes(); //> first second
    [NSRunLoop.mainRunLoop runUntilDate:after(0.002)];
}

int main(void) {
    @autoreleasepool {
        on_thread(^{ order(); });
        on_thread(^{ modes(); });
        show_notes();
        on_thread(^{ descriptors(); });
        main_queue();

        wake_from_afar();
        if (fork() == 0) {
            wake_from_afar();
            for (int descriptor = 3; descriptor < 256; descriptor++) close(descriptor);
            wake_from_afar();
            // With no descriptor to be had, the loop polls.
            for (int descriptor = 3; descriptor < 256; descriptor++) close(descriptor);
            setrlimit(RLIMIT_NOFILE, &(struct rlimit){3, 3});
            wake_from_afar();
            dispatch_async(dispatch_get_main_queue(), ^{ note("polled"); });
            RUN_UNTIL(notes[0]);
            _exit(NSThread.isMainThread ? 7 : 1);
        }
        int status;
        wait(&status);
        SHOW(@"%d", WEXITSTATUS(status)); //> 7
    }
}

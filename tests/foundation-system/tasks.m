// NSTask.
//# variants: chained native-O2
//# flags: -fobjc-arc
//# no-valgrind: a child starts through objrun's own executable
#include "files.h"
#include <fcntl.h>
#include <signal.h>

static NSTask *shell(NSString *script) {
    NSTask *task = [NSTask new];
    task.executableURL = URL(@"/bin/sh");
    task.arguments = @[ @"-c", script ];
    return task;
}

static NSString *output_of(NSTask *task) {
    NSPipe *pipe = [NSPipe pipe];
    task.standardOutput = pipe;
    [task launch];
    NSData *output = [pipe.fileHandleForReading readDataToEndOfFile];
    [task waitUntilExit];
    return text_of(output);
}

static void channels(void) {
    mkdir("inner", 0700);
    NSTask *task = shell(@"read line; echo $line $WORD ${PWD##*/}; echo lost >&2; exit 3");
    NSPipe *input = [NSPipe pipe];
    task.standardInput = input, task.standardError = NSFileHandle.fileHandleWithNullDevice;
    task.environment = @{@"WORD" : @"Zoë"}, task.currentDirectoryURL = URL(@"inner");
    [input.fileHandleForWriting writeData:BYTES("hello\n")];
    SAME(output_of(task), @"hello Zoë inner\n");
    HOLDS(task.terminationStatus == 3 && task.terminationReason == NSTaskTerminationReasonExit && !task.running && task.processIdentifier > 0);

    // The child's error goes to our output, not to its own.
    task = shell(@"echo crossed >&2");
    task.standardError = NSFileHandle.fileHandleWithStandardOutput;
    SAME(output_of(task), @""); //> crossed

    dup2(open("main", O_RDONLY), 9);
    SAME(output_of(shell(@"[ -e /proc/self/fd/9 ] || echo closed")), @"closed\n");

    task = [NSTask new];
    task.launchPath = NSBundle.mainBundle.executablePath, task.arguments = @[ @"a b", @"$HOME" ];
    SAME(output_of(task), @"a b|$HOME");
}

static void signals(void) {
    signal(SIGUSR1, SIG_IGN);
    NSTask *task = shell(@"kill -USR1 $$");
    output_of(task);
    HOLDS(task.terminationStatus == SIGUSR1 && task.terminationReason == NSTaskTerminationReasonUncaughtSignal);

    // A worker's signals are blocked, and its child's must not be.
    NSTask *sleeper = shell(@"exec sleep 50");
    dispatch_semaphore_t launched = dispatch_semaphore_create(0);
    dispatch_async(dispatch_get_global_queue(0, 0), ^{ [sleeper launch], dispatch_semaphore_signal(launched); });
    dispatch_semaphore_wait(launched, DISPATCH_TIME_FOREVER);
    REASON(@"*** -[NSConcreteTask terminationStatus]: task still running", sleeper.terminationStatus);
    HOLDS([sleeper suspend] && [sleeper suspend] && [sleeper resume] && [sleeper resume] && sleeper.running);
    [sleeper terminate], [sleeper waitUntilExit], [sleeper terminate];
    EQUAL(sleeper.terminationStatus, SIGTERM);

    task = [NSTask launchedTaskWithLaunchPath:@"/bin/sleep" arguments:@[ @"50" ]];
    [NSTimer scheduledTimerWithTimeInterval:0.01 repeats:NO block:^(NSTimer *timer) { [task interrupt]; }];
    [task waitUntilExit];
    EQUAL(task.terminationStatus, SIGINT);
}

static void endings(void) {
    __block int status = -1;
    [NSNotificationCenter.defaultCenter addObserverForName:NSTaskDidTerminateNotification object:nil queue:nil usingBlock:^(NSNotification *note) {
        status = NSThread.isMainThread ? [note.object terminationStatus] : -2;
    }];
    NSTask *task = shell(@"exit 4");
    [task launch];
    run_until(^{ return (BOOL)(status != -1); });
    EQUAL(status, 4);

    dispatch_semaphore_t ended = dispatch_semaphore_create(0);
    __block int handled = 0;
    WORKS([NSTask launchedTaskWithExecutableURL:URL(@"/bin/sh") arguments:@[ @"-c", @"exit 5" ] error:&error terminationHandler:^(NSTask *task) {
        handled = task.terminationStatus, dispatch_semaphore_signal(ended);
    }]);
    dispatch_semaphore_wait(ended, DISPATCH_TIME_FOREVER);
    [NSRunLoop.currentRunLoop runUntilDate:NSDate.date];
    HOLDS(handled == 5 && status == 4);
}

static void refusals(void) {
    NSTask *task = [NSTask new];
    REASON(@"must provide a launch path", [task launch]);
    REASON(@"*** -[NSConcreteTask terminate]: task not launched", [task terminate]);
    RAISES(NSInvalidArgumentException, task.standardOutput = @"file");
    task.launchPath = @"absent";
    REASON(@"launch path not accessible", [task launch]);
    FAILS(4, [task launchAndReturnError:&error]);
    touch(@"text"), chmod("text", 0700);
    task.launchPath = @"text";
    FAILS(ENOEXEC, [task launchAndReturnError:&error]);
    task.launchPath = @"/bin/sh", task.currentDirectoryPath = @"absent";
    FAILS(4, [task launchAndReturnError:&error]);
    task.currentDirectoryPath = @"/", task.arguments = (id) @[ @1 ];
    RAISES(NSInvalidArgumentException, [task launch]);
    task.arguments = @[ @"-c", @"" ];
    [task launch];
    REASON(@"task already launched", [task launch]);
    REASON(@"task already launched", task.arguments = @[]);
}

int main(int count, char **arguments) {
    @autoreleasepool {
        if (count > 1) return fputs(joined([NSProcessInfo.processInfo.arguments subarrayWithRange:NSMakeRange(1, 2)]).UTF8String, stdout) < 0;
        channels(), signals(), endings(), refusals();
    }
}

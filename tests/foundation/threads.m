// Threads, operation queues, timers and the main dispatch queue, around the main run loop.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>

static BOOL isDone;

static void runUntilDone(void) {
    for (isDone = NO; !isDone;) [[NSRunLoop currentRunLoop] runMode:NSDefaultRunLoopMode beforeDate:[NSDate distantFuture]];
}

static void finish(const char *what) {
    printf("%s, main thread: %d\n", what, [NSThread isMainThread]);
    isDone = YES;
}

@interface Job : NSObject
@end
@implementation Job
- (void)work:(NSString *)text {
    [self performSelectorOnMainThread:@selector(report:) withObject:[NSThread isMainThread] ? @"wrong" : text waitUntilDone:NO];
}
- (void)report:(NSString *)text { finish(text.UTF8String); }
@end

int main(void) {
    @autoreleasepool {
        dispatch_async(dispatch_get_global_queue(0, 0), ^{
            [[Job new] work:@"from a worker"];
        });
        runUntilDone(); //> from a worker, main thread: 1
        [NSThread detachNewThreadSelector:@selector(work:) toTarget:[Job new] withObject:@"from a thread"];
        runUntilDone(); //> from a thread, main thread: 1

        dispatch_after(dispatch_time(DISPATCH_TIME_NOW, 5 * NSEC_PER_MSEC), dispatch_get_main_queue(), ^{ finish("main queue"); });
        runUntilDone(); //> main queue, main thread: 1

        // Base keeps this block by retaining it, while it is still on the stack.
        NSTimer *(^schedule)(NSString *) = ^(NSString *text) {
            return [NSTimer scheduledTimerWithTimeInterval:0.005 repeats:NO block:^(NSTimer *timer) {
                dispatch_async(dispatch_get_main_queue(), ^{ finish(text.UTF8String); });
            }];
        };
        schedule([@"tim" stringByAppendingString:@"er"]);
        runUntilDone(); //> timer, main thread: 1

        NSOperationQueue *queue = [NSOperationQueue new];
        NSMutableSet *seen = [NSMutableSet set];
        NSOperation *last = [NSBlockOperation blockOperationWithBlock:^{
            printf("%lu %d\n", seen.count, [NSOperationQueue currentQueue] == [NSOperationQueue mainQueue]); //> 2000 1
            finish("operation"); //> operation, main thread: 1
        }];
        NSMutableArray *operations = [NSMutableArray array];
        for (int worker = 0; worker < 4; worker++) {
            [operations addObject:[NSBlockOperation blockOperationWithBlock:^{
                for (int index = 0; index < 500; index++) {
                    NSString *name = [NSString stringWithFormat:@"%d.%d", worker, index];
                    @synchronized(seen) { [seen addObject:name]; }
                }
            }]];
            [last addDependency:operations.lastObject];
        }
        [[NSOperationQueue mainQueue] addOperation:last];
        [queue addOperations:operations waitUntilFinished:NO];
        runUntilDone();
    }
}

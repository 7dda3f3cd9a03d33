// First use from many threads, observers that end during posts, flat memory, and exit with busy threads.
//# no-valgrind: it measures memory
//# variants: chained
//# flags: -fobjc-arc
#import "foundation-concurrency/support.h"
#include "stress/crowd.h"

@interface Mortal : NSObject
@property NSMutableString *state;
@end
@implementation Mortal
- (void)hear:(NSNotification *)notification { CHECK([self.state isEqual:@"alive"]); }
- (void)rest {}
- (void)dealloc { [_state setString:@"dead"]; }
@end

static NSOperationQueue *queue;

static void round_of_everything(void) {
    @autoreleasepool {
        NSNotificationCenter *center = NSNotificationCenter.defaultCenter;
        Mortal *mortal = [Mortal new];
        mortal.state = [@"alive" mutableCopy];
        [center addObserver:mortal selector:@selector(hear:) name:@"posted" object:nil];
        [center addObserver:mortal selector:@selector(hear:) name:@"never posted" object:mortal];
        [center removeObserver:[center addObserverForName:@"posted" object:nil queue:nil usingBlock:^(id notification) {}]];
        [center postNotificationName:@"posted" object:mortal];
        [mortal performSelector:@selector(rest) withObject:nil afterDelay:0];
        [mortal performSelector:@selector(rest) onThread:NSThread.currentThread withObject:nil waitUntilDone:NO];
        [[NSTimer scheduledTimerWithTimeInterval:100 target:mortal selector:@selector(rest) userInfo:nil repeats:YES] invalidate];
        NSUndoManager *manager = [NSUndoManager new];
        [[manager prepareWithInvocationTarget:mortal] rest];
        [NSProgress progressWithTotalUnitCount:2 parent:[NSProgress progressWithTotalUnitCount:1] pendingUnitCount:1].completedUnitCount = 1;
        run_one_pass();
        [queue addOperations:@[ [NSBlockOperation blockOperationWithBlock:^{ [mortal rest]; }] ] waitUntilFinished:YES];
    }
}

static void member(int number) {
    static _Atomic(void *) firsts[3];
    void *own[] = {CFRunLoopGetMain(), (__bridge void *)NSOperationQueue.mainQueue, (__bridge void *)NSNotificationCenter.defaultCenter};
    for (int index = 0; index < 3; index++) {
        void *other = atomic_exchange(&firsts[index], own[index]);
        CHECK(!other || other == own[index]);
    }
    for (long round = 0; round < scaled(100); round++) round_of_everything();
}

int main(void) {
    queue = [NSOperationQueue new];
    run_crowd(member);
    long before = resident_kilobytes();
    for (long round = 0; round < scaled(2000); round++) round_of_everything();
    CHECK(resident_kilobytes() - before < 500);
    for (int index = 0; index < 3; index++) [NSThread detachNewThreadWithBlock:^{ for (;;) round_of_everything(); }];
    usleep(5000);
    puts("done"); //> done
}

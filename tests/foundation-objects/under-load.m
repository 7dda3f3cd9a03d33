// Observing, coding and forwarding from many threads at their first use, and memory over many rounds.
//# variants: chained
//# flags: -fobjc-arc
//# no-valgrind: it holds freed memory back
#import "show.h"
#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 6, ROUNDS = 300 };

@interface Node : NSObject
@property int number;
@property Node *next;
@end
@implementation Node
@end

@interface Counter : NSObject {
@public
    atomic_int count;
}
@end
@implementation Counter
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context { count++; }
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [Node instanceMethodSignatureForSelector:selector]; }
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation retainArguments];
    [invocation invokeWithTarget:[Node new]];
}
@end

static Node *shared, *churned;
static Counter *steady;
static atomic_int missed;

static void *work(void *unused) {
    Counter *own = [Counter new];
    for (int round = 0; round < ROUNDS; round++) @autoreleasepool {
        [churned addObserver:own forKeyPath:@"number" options:3 context:NULL];
        int before = own->count;
        [churned setValue:@(round) forKey:@"number"];
        missed += own->count == before;
        [churned removeObserver:own forKeyPath:@"number"];
        shared.next = [Node new];
        [(Node *)own setNext:shared];
    }
    return NULL;
}

static long residentKilobytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    fscanf(file, "%*d %ld", &pages);
    fclose(file);
    return pages * getpagesize() / 1024;
}

static void everything(void) {
    @autoreleasepool {
        Node *node = [Node new];
        Counter *counter = [Counter new];
        [node addObserver:counter forKeyPath:@"next.number" options:3 context:NULL];
        node.next = churned;
        [(Node *)counter setNext:node];
        @try {
            [node valueForKey:@"absent"];
        } @catch (NSException *exception) {
        }
    }
}

int main(void) {
    shared = [Node new], churned = [Node new], steady = [Counter new];
    [shared addObserver:steady forKeyPath:@"next.number" options:3 context:NULL];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    // The path has followed the last of the values that raced.
    shared.next.number = 1;
    printf("%d %d %s %d\n", steady->count, missed, object_getClassName(churned), churned.observationInfo != NULL); //> 1801 0 Node 0

    for (int round = 0; round < 500; round++) everything();
    long before = residentKilobytes();
    for (int round = 0; round < 5000; round++) everything();
    printf("%d\n", residentKilobytes() - before < 200); //> 1
}

// The child of a fork does not wait for a thread that it has lost, and keeps its own locks.
#include "check.h"
#include <objc/objc-sync.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

static atomic_bool inside, forked;
static id theirs, ours;

@interface Stuck : NSObject
@end
@implementation Stuck
+ (void)initialize {
    @synchronized(theirs) {
        inside = true;
        while (!forked)
            usleep(1000);
    }
}
@end

static void *get_stuck(void *unused) { return [Stuck class]; }

int main(void) {
    theirs = [NSObject new], ours = [NSObject new];
    pthread_t thread = start_thread(get_stuck, NULL);
    while (!inside)
        usleep(1000);
    objc_sync_enter(ours);
    pid_t child = fork();
    if (child == 0) {
        alarm(30);
        @synchronized(theirs) {
            [[Stuck new] release];
        }
        _exit(objc_sync_exit(ours));
    }
    forked = true;
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    finish_thread(thread);
}

// When two threads remove observers at once, only one drops the object's record of them.
//# variants: chained native-O2
#import <Foundation/Foundation.h>
#include <pthread.h>

static int drops;

static void *removeObserver(void *subject) {
    @autoreleasepool { [(id)subject removeObserver:subject forKeyPath:@"description"]; }
    return NULL;
}

@interface Subject : NSObject
@end
@implementation Subject
// The first thread has released the record by now, and the second can still find it.
- (void)setObservationInfo:(void *)record {
    pthread_t second;
    if (!record && drops++ == 0 && !pthread_create(&second, NULL, removeObserver, self)) pthread_join(second, NULL);
    [super setObservationInfo:record];
}
@end

int main(void) {
    Subject *subject = [Subject new];
    for (int round = 0; round < 2; round++) {
        @autoreleasepool { [subject addObserver:subject forKeyPath:@"description" options:0 context:NULL]; }
        drops = 0;
        removeObserver(subject);
        printf("%d %d\n", drops, subject.observationInfo != NULL);
    }
    //> 1 0
    //> 1 0
}

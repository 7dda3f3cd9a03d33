// GNUstep's caches keep an object in its -dealloc. It then lives and ends as on GCC's runtime.
//# variants: chained
//# no-valgrind: its launcher would take the preloaded runtime for itself
//# build: gcc -w $(gnustep-config --objc-flags) $SOURCE -o main $(gnustep-config --base-libs)
//# run: ./main > theirs; $RUN ./main > ours; cmp theirs ours; cat ours
//> count 2, ends 1
//> count 2, ends 2
//> count 2, ends 3
#import <Foundation/Foundation.h>

static int ends;

@interface Kept : NSObject
@end
@implementation Kept
- (void)dealloc { ends++; }
@end

int main(void) {
    id kept = [Kept new];
    int round;
    for (round = 0; round < 3; round++) {
        int count = [[kept retain] retainCount];
        [kept release];
        [kept release];
        printf("count %d, ends %d\n", count, ends);
    }
    return 0;
}

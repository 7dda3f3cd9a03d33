// Its client: a program, an extension or a plug-in.
#import <objc/NSObject.h>

int exported(void), puts(const char *);

@interface Base : NSObject
@end

@interface Derived : Base
@end
@implementation Derived
+ (void)load {}
@end

@implementation Base (Far)
+ (void)load {}
- (int)size { return 3; }
- (int)shared { return 3; }
@end

__attribute__((objc_runtime_name("_TtC4Seed5Twice")))
@interface Again : NSObject
@end
@implementation Again
@end

char *inside = (char *)exported + 300;

static void leave(int *status) { puts("left"); }

int main(void) {
    __attribute__((cleanup(leave))) int status = exported();
    volatile char large[5000] = {0};
    return large[status] + puts("");
}

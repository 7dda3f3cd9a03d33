# Link-time optimisation of either kind works with ARC, and finds bitcode in archives.
## variants: chained native-O2
cat > box.h <<'END'
#import <objc/NSObject.h>
#include <stdio.h>
@interface Box : NSObject
+ (void)make:(Box **)result;
@end
@interface Box (Named)
- (const char *)name;
@end
int folded(void);
END
cat > box.m <<'END'
#import "box.h"
@implementation Box
+ (void)make:(Box **)result { *result = [Box new]; }
- (void)dealloc { puts("freed"); }
@end
int folded(void) { return 0; }
END
echo '#import "box.h"
@implementation Box (Named)
- (const char *)name { Box *other; [Box make:&other]; return "named"; }
@end' > named.m
echo '#import "box.h"
int main(void) { @autoreleasepool { Box *box; [Box make:&box]; puts(box.name); } return folded(); }' > main.m

for kind in full thin; do
    $CC -flto=$kind -fobjc-arc -c box.m named.m -MJ database
    $AR rcs lib$kind.a box.o named.o
    $CC -flto=$kind -fobjc-arc main.m -L. -l$kind -ObjC -fsave-optimization-record -o main
    echo $kind $(head -c24 box.o | grep -aoc BC) $(grep -c named.m database) $($RUN ./main)
done
#> full 1 1 named freed freed
#> thin 1 1 named freed freed

# The link itself need not mention it.
$CC -fobjc-arc main.m libthin.a -ObjC -o main && $RUN ./main | xargs #> named freed freed

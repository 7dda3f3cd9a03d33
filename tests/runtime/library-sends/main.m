// Sends made inside a library, which in a native program is far from the runtime.
//# variants: chained native-O2
//# build: $CC -dynamiclib library.m -install_name @rpath/liblibrary.dylib -o liblibrary.dylib
//# build: $CC main.m liblibrary.dylib -Wl,-rpath,@executable_path -o main
#include "check.h"

double scaled(id object, double factor);

@interface Two : NSObject
@end
@implementation Two
- (double)times:(double)factor { return 2 * factor; }
@end

@interface Three : Two
@end
@implementation Three
- (double)times:(double)factor { return 3 * factor; }
@end

static double seven_times(id self, SEL _cmd, double factor) { return 7 * factor; }

int main(void) {
    id two = [Two new], three = [Three new], tagged = (id)0x15;
    _objc_registerTaggedPointerClass(2, [Three class]);
    for (int pass = 0; pass < 3; pass++)
        CHECK(scaled(two, 1.5) == 3 && scaled(three, 2) == 6 && scaled(nil, 5) == 0 && scaled(tagged, 3) == 9);
    class_replaceMethod([Two class], @selector(times:), (IMP)seven_times, "d@:d");
    printf("%g %g\n", scaled(two, 2), scaled(three, 2)); //> 14 6
}

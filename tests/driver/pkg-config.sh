# Plain clang builds against the runtime with the flags in objrun.pc.
cat > main.m <<'END'
#include <objc/NSObject.h>
#include <stdio.h>
@interface Greeter : NSObject
@end
@implementation Greeter
+ (void)load { puts("load"); }
- (void)dealloc { ^{ puts("dealloc"); }(); }
@end
int main(void) { (void)[Greeter new]; }
END
export PKG_CONFIG_PATH=$(objrun prefix)/lib/pkgconfig
"$(objrun cc -print-prog-name=clang)" -fobjc-arc main.m $(pkg-config --cflags --libs objrun) -o main
./main
#> load
#> dealloc

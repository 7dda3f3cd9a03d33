# Planning loads no framework, so `doctor` loads none, and a launch only one that it binds.
## variants: macho
cat > uses.m <<'C'
#import <Foundation/Foundation.h>
@interface Early : NSObject
@end
@implementation Early
+ (void)load { puts("load"); }
@end
int main(void) { puts(NSStringFromClass([NSArray class]).UTF8String); }
C
cat > links.m <<'C'
#import <Foundation/Foundation.h>
#include <dlfcn.h>
int main(int argc, char **argv) {
    [NSObject new];
    if (argc > 1) puts(dlsym(RTLD_DEFAULT, argv[1]) ? "found" : "absent");
}
C
$CC uses.m -framework Foundation -o uses
$CC links.m -framework Foundation -o links

# Says whether glibc mapped Foundation for the command.
loads() {
    rm -f log.*
    LD_DEBUG=files LD_DEBUG_OUTPUT=log "$@" || echo "status $?"
    if grep -q libFoundation log.*; then echo loaded; else echo "not loaded"; fi
}
loads objrun run ./uses
#> load
#> NSArray
#> loaded
loads objrun doctor ./uses
#> objrun has everything that this program needs.
#> not loaded
DYLD_FORCE_FLAT_NAMESPACE=1 loads objrun doctor ./uses
#> objrun has everything that this program needs.
#> not loaded
loads objrun run ./links
#> not loaded
loads objrun run ./links NSLog
#> found
#> loaded

# `doctor` still knows which symbols the framework lacks.
foundation=/System/Library/Frameworks/Foundation.framework/Versions/C/Foundation
echo 'int NSUnheardOf(void) { return 7; }' > unheard.c
echo 'int NSUnheardOf(void); int main(void) { return NSUnheardOf(); }' > lacks.c
$CC -dynamiclib unheard.c -install_name $foundation -o Foundation
$CC lacks.c ./Foundation -o lacks
loads objrun doctor ./lacks
#> {{.*}}/Foundation: objrun lacks these; the program stops if it uses one
#>   _NSUnheardOf (imported by lacks)
#> status 1
#> not loaded

# A flat look-up goes past the framework, to a later library that has such a name.
$CC -dynamiclib unheard.c -o libunheard.dylib
$CC links.m -framework Foundation libunheard.dylib -o both
objrun run ./both NSUnheardOf #> found
objrun run ./links NSUnheardOf #> absent
$CC lacks.c -Wl,-needed_framework,Foundation libunheard.dylib -Wl,-flat_namespace -o flat
objrun run ./flat || echo "status $?" #> status 7
objrun doctor ./flat #> objrun has everything that this program needs.

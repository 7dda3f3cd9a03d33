# --trace follows a Linux program too, whichever way it gets the runtime, and stays out of its sight.
cat > main.m <<'END'
#include <stdio.h>
#include <stdlib.h>
__attribute__((objc_root_class)) @interface Thing { Class isa; }
@end
@implementation Thing
+ (void)load {}
@end
int main(void) { puts(getenv("OBJRUN_TRACE") ? "seen" : "hidden"); return 0; }
END
objrun cc --native main.m -o native
gcc -w main.m -lobjc -o from-gcc
loads() { objrun run --trace trace.json "$@" && jq -c '[.traceEvents[] | select(.cat | endswith("load")).name]' trace.json; }

loads ./native
#> hidden
#> ["+[Thing load]"]
loads ./from-gcc
#> hidden
#> ["+[Thing load]"]
loads true #> []

# gdb stops in a native program's method, and finds the way back to main from inside a send.
## variants: native-O0

$CC -g "$ROOT/tests/runtime/tools/misuse.m" -o main
frames() { gdb -q -nx -batch "$@" ./main 2> /dev/null | grep -E '^(#|\$)'; }

frames -ex 'break misuse.m:12' -ex run -ex 'print amount' -ex backtrace
#> $1 = 5
#> #0 {{.*}}-[Account deposit:]{{.*}}misuse.m:12
#> #1 {{.*}}open_account {{.*}}
#> #2 {{.*}}main {{.*}}

# The first message to a class reaches +initialize through the dispatcher's slow path.
cat > first.m <<'END'
#include <objc/NSObject.h>
@interface Trap : NSObject
@end
@implementation Trap
+ (void)initialize { __builtin_trap(); }
@end
int main(void) { [Trap self]; }
END
$CC -g first.m -o main
frames -ex run -ex backtrace
#> #0 {{.*}}+[Trap initialize]{{.*}}
#> ...
#> #{{\d+ .*}} main () at first.m:7

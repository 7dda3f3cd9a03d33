# Optimised x86-64 code sends through message refs, and compiles otherwise as clang would.
## variants: chained native-O2
cat > send.m <<'END'
#include "send.h"
void send(A *a) { [a draw_all]; }
END
echo '@interface A
- (void)draw_all;
@end' > send.h
kind() { $CC -w -S -o - "$@" | grep -oE 'objc_msgSend_fixup|objc_selrefs' | sort -u; }
kind send.m                                        #> objc_msgSend_fixup
kind send.m -g                                     #> objc_msgSend_fixup
kind -x objective-c - < send.m                     #> objc_msgSend_fixup
kind send.m -O0                                    #> objc_selrefs
kind send.m -Xclang -fobjc-dispatch-method=legacy  #> objc_selrefs

# A native image's method lists need no relocation.
echo '@implementation A - (void)draw_all {} @end' | cat send.h - > class.m
$CC -w -S -o - class.m | grep -A 4 'INSTANCE_METHODS_A:' | grep -oE '\.(quad|long)' | tail -n 1
#[chained]> .quad
#[native]> .long

# Mach-O code calls the runtime through its pointer.
echo 'void *objc_getClass(const char *); void *find(void) { return objc_getClass("A"); }' > find.m
$CC -w -S -o - find.m | grep -oE 'objc_getClass@[A-Z]+'
#[chained]> objc_getClass@GOTPCREL
#[native]> objc_getClass@PLT

cp send.m 'a "$b.m'
$CC -w -c -MMD send.m 'a "$b.m' && cat send.d      #> send.o: send.m send.h
ls a*.o                                            #> a "$b.o

# Every source is compiled, each warning comes once, and nothing is linked after an error.
echo '#error first' > bad.m && echo '#warning second' > noisy.m
$CC bad.m noisy.m -o never 2> errors || grep -cE '(error: first|warning: second)' errors  #> 2
ls never 2> /dev/null || echo absent               #> absent

# A process that the kernel has given privileges obeys no switch, and writes no file for its caller.
## needs: setpriv --rgid 65534 --keep-groups true
cat > main.m <<'END'
#include <objc/NSObject.h>
#include <stdio.h>
@interface Thing : NSObject
@end
@implementation Thing
+ (void)load {}
@end
int main(void) { puts("main"); }
END
objrun cc main.m -o mach-o
objrun cc --native main.m -o native
echo 'int puts(const char *); __attribute__((constructor)) void say(void) { puts("inserted"); }' |
    objrun cc -dynamiclib -x c - -o inserted.dylib

# With real and effective groups that differ, a program starts just as a setgid one does.
privileged() { setpriv --rgid 65534 --keep-groups "$@"; }
obeyed() {
    OBJC_PRINT_LOAD_METHODS=YES DYLD_PRINT_LIBRARIES=1 DYLD_INSERT_LIBRARIES=inserted.dylib OBJRUN_TRACE=trace \
        "$@" 2>&1 | grep -oE '^(objc|dyld|inserted$|main$)' | sort -u | xargs
    [[ ! -e trace ]] || rm -v trace
}
obeyed ./native
#> main objc
#> removed 'trace'
obeyed privileged ./native          #> main
obeyed objrun run mach-o            #> dyld inserted main objc
obeyed privileged objrun run mach-o #> main

# An absent framework passes on libSystem's symbols, but not ahead of a library's own.
## variants: macho
source "$ROOT/tests/loader/support.bash"

kit=/System/Library/Frameworks/Kit.framework/Versions/A/Kit
echo 'double exp2(double x) { return 0; } int getpid(void) { return 0; }' | $CC -dynamiclib -x c - -install_name $kit -o Kit
echo 'int getpid(void) { return -7; }' | $CC -dynamiclib -x c - -o libown.dylib
cat > main.c <<'C'
#include <dlfcn.h>
#include <stdio.h>
double exp2(double);
int main(int argc, char **argv) { printf("%g %d\n", exp2(argc + 2), ((int (*)(void))dlsym(RTLD_DEFAULT, "getpid"))()); }
C
$CC -fno-builtin main.c ./Kit libown.dylib -o main
llvm-nm-19 -m main | grep -c '_exp2 (from Kit)' #> 1
$RUN ./main #> 8 -7
objrun doctor main #> objrun has everything that this program needs.

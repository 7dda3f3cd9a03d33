# Which members of a static library each option loads, whichever `ar` made it.
## variants: chained native-O2
cat > category.m <<'END'
#include <objc/NSObject.h>
#include <stdio.h>
@implementation NSObject (Extra)
+ (void)load { puts("category"); }
@end
END
echo 'int puts(const char *); __attribute__((constructor)) static void f(void) { puts("plain"); }' > plain.c
echo 'int used(void) { return 0; }' > used.c
echo 'int puts(const char *), used(void); int main(void) { puts("main"); return used(); }' > main.c
$CC -c category.m plain.c used.c main.c
$AR rcs libours.a category.o plain.o used.o
ar rcs libgnu.a category.o plain.o used.o
try() { $CC main.o "$@" -o main && $RUN ./main | xargs; }
try libours.a                            #> main
try -ObjC libours.a libours.a            #> category main
try -Wl,-ObjC -L. -lgnu                  #> category main
try -all_load libgnu.a                   #> category plain main
try -Wl,-force_load,libours.a            #> category plain main

# A weak library may be absent. If it is there, it is bound and initialized as any other.
## variants: chained native-O0 native-O2
cat > extra.h <<'END'
#import <objc/NSObject.h>
#include <stdio.h>
#ifdef CLIENT
#define WEAK __attribute__((weak_import))
#else
#define WEAK
#endif
WEAK @interface Extra : NSObject
+ (int)number;
@end
extern WEAK int table[2];
WEAK int function(void);
int plain(void);
END
cat > extra.m <<'END'
#import "extra.h"
@implementation Extra
+ (void)load { puts("loaded"); }
+ (int)number { return 1; }
@end
int table[2] = {0, 2};
int function(void) { return 3; }
int plain(void) { return 4; }
END
cat > client.m <<'END'
#define CLIENT
#import "extra.h"
@interface Child : Extra @end
@implementation Child @end
static int *volatile second = &table[1];
__attribute__((constructor)) static void report(void) {
    if (function) printf("%d %d %d %d\n", [Child number], *second, function(), plain());
    else printf("absent %d %d\n", [Extra number], [Child number]);
}
END
echo 'int main(void) {}' > empty.c
echo '#include <dlfcn.h>
int main(void) { return !dlopen("./client.bundle", RTLD_NOW); }' > host.c
mkdir lib
$CC -dynamiclib extra.m -install_name @rpath/libextra.dylib -o lib/libextra.dylib
$CC client.m empty.c -Llib -weak-lextra -rpath @loader_path/lib -o main
$CC -bundle client.m -weak_library lib/libextra.dylib -rpath @loader_path/lib -o client.bundle
$CC host.c -o host
for program in main host; do $RUN ./$program | xargs; done
#> loaded 1 2 3 4
#> loaded 1 2 3 4
rm lib/libextra.dylib
for program in main host; do $RUN ./$program; done
#> absent 0 0
#> absent 0 0

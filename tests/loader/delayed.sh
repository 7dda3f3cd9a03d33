# A library that only delayed links lead to is bound at launch, and comes to life at its first dlopen.
## variants: macho
## no-ld64: it edits lld's output
source "$ROOT/tests/loader/support.bash"

# part NAME FLAG...: a library with a class and a category, each with a +load, and a constructor.
part() {
    cat > "$1.m" <<C
#import <objc/NSObject.h>
int puts(const char *);
@interface $1 : NSObject @end
@implementation $1
+ (void)load { puts("$1"); }
@end
@implementation NSObject ($1)
- (void)${2} {}
@end
__attribute__((constructor)) void start$1(void) { puts("start$1"); }
C
    $CC -dynamiclib "$1.m" "${@:3}" -install_name "././lib$1.dylib" -o "lib$1.dylib"
}
part Shared common
part Below common
part Later later
part Late late libBelow.dylib libShared.dylib libLater.dylib
part Eager eager libShared.dylib
delay libLate.dylib libLater.dylib

cat > main.m <<'C'
#include <assert.h>
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <stdio.h>
void startLate(void), (*bound)(void) = startLate;
static unsigned added;
static void add(const struct mach_header *header, intptr_t slide) { added++; }
static void show(void) {
    assert(added == _dyld_image_count());
    printf("[%d %d %d]\n", !!objc_lookUpClass("Late"), [NSObject instancesRespondToSelector:@selector(late)],
           dlsym(RTLD_DEFAULT, "startLate") == bound);
}
int main(void) {
    _dyld_register_func_for_add_image(add);
    assert(bound && !dlopen("libLate.dylib", RTLD_NOLOAD));
    show();
    assert(dlopen("libLate.dylib", 0));
    show();
    assert(dlopen("libLate.dylib", 0) && dlopen("libLater.dylib", 0));
}
C
$CC main.m libLate.dylib libShared.dylib libEager.dylib -o main
delay main libLate.dylib
delay main libShared.dylib
$RUN ./main | paste -sd' '
#> Shared startShared Eager startEager [0 0 0] Below startBelow Late startLate [1 1 1] Later startLater

objrun explain main --json | python3 -c '
import json, sys
report = json.load(sys.stdin)
print(report["schema"], *[step["name"] for step in report["steps"]])
print(*[image["path"] for image in report["images"] if image.get("delayed") and image["loaded_at_launch"]])
print(*[(link["link"], link["path"]) for link in report["images"][0]["dependencies"] if link.get("delayed")])
print(len(report["findings"]), *[finding["subject"] for finding in report["plug_in_findings"]])'
#> 1 +[Shared load] startShared +[Eager load] startEager
#> libLate.dylib libBelow.dylib libLater.dylib
#> ('regular', 'libLate.dylib') ('regular', 'libShared.dylib')
#> 0 -[NSObject common]

# A plug-in's delayed library goes with it, unheard of.
library libidle.dylib idle -install_name ././libidle.dylib
library plugin.dylib plugin libidle.dylib
delay plugin.dylib libidle.dylib
echo '#include <dlfcn.h>
int main(void) { return dlclose(dlopen("plugin.dylib", 0)); }' | $CC -x c - -o opener
DYLD_PRINT_LIBRARIES=1 $RUN ./opener 2>&1 | grep -c 'unloaded\|^idle' #> 2

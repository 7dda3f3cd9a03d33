# Foundation is loaded only by programs that use it, whenever they come to.
## variants: chained native-O2

cat > main.m <<'END'
#import <objc/NSObject.h>
#import <objc/runtime.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

@interface NSObject (Foundation)
- (const char *)UTF8String;
- (id)className;
@end

int main(int argc, char **argv) {
    id object = [NSObject new];
    if (!strcmp(argv[1], "description")) printf("%.10s\n", [(id)[object description] UTF8String]);
    if (!strcmp(argv[1], "method")) puts([[object className] UTF8String]);
    if (!strcmp(argv[1], "class")) puts(class_getName(objc_getClass("NSArray")));
    if (!strcmp(argv[1], "plug-in")) ((void (*)(id))dlsym(dlopen("./plug-in.so", RTLD_NOW), "greet"))(object);
    char line[512];
    int isLoaded = 0;
    for (FILE *maps = fopen("/proc/self/maps", "r"); fgets(line, sizeof line, maps);) isLoaded |= !!strstr(line, "libFoundation");
    printf("Foundation: %d\n", isLoaded);
}
END
cat > plug-in.m <<'END'
#import <Foundation/Foundation.h>
void greet(id object) {
    @autoreleasepool { printf("%.13s\n", [NSString stringWithFormat:@"hi %@", object].UTF8String); }
}
END
$CC -fobjc-arc main.m -o plain
$CC -fobjc-arc main.m -framework Foundation -o linked
$CC -fobjc-arc -bundle plug-in.m -o plug-in.so

$RUN ./plain nothing #> Foundation: 0
$RUN ./linked nothing #[chained]> Foundation: 0
#[native-O2]> Foundation: 1
$RUN ./linked description #> <NSObject:
#> Foundation: 1
$RUN ./linked method #> NSObject
#> Foundation: 1
$RUN ./linked class #> NSArray
#> Foundation: 1
$RUN ./linked plug-in #> hi <NSObject:
#> Foundation: 1

# It may arrive with a plug-in, after objects have been made.
$RUN ./plain plug-in #> hi <NSObject:
#> Foundation: 1

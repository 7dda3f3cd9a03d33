# A plug-in that links only an absent framework finds Foundation's classes by a flat look-up.
cat > plugin.m <<'C'
#import <objc/NSObject.h>
@interface NSMutableArray : NSObject
- (void)addObject:(id)object;
- (unsigned long)count;
@end
int count(void) {
    NSMutableArray *array = [NSMutableArray new];
    [array addObject:[NSObject new]];
    return (int)[array count];
}
C
$CC -bundle plugin.m -Wl,-flat_namespace -o plugin.bundle
sed -i s/Foundation/UmbrellaUI/g plugin.bundle
llvm-objdump-19 --macho --dylibs-used plugin.bundle | grep -o '[A-Za-z]*.framework' #> UmbrellaUI.framework
echo '#include <dlfcn.h>
#include <stdio.h>
int main(void) {
    void *plugin = dlopen("plugin.bundle", RTLD_NOW);
    plugin ? printf("%d\n", ((int (*)(void))dlsym(plugin, "count"))()) : puts(dlerror());
}' | $CC -x c - -o main
$RUN ./main #> 1

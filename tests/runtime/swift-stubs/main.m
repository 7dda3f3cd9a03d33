// Categories wait for a stub's class, and listing the classes calls each stub once.
//# build: $CC -dynamiclib library.m -install_name @rpath/liblibrary.dylib -o liblibrary.dylib
//# build: $CC -bundle plugin.m liblibrary.dylib -o plugin.bundle
//# build: $CC main.m liblibrary.dylib -Wl,-rpath,@executable_path -o main
#include "stubs.h"
#include "swift-metadata.h"
#include <dlfcn.h>
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

@implementation Used (Early)
+ (int)early { return 1; }
- (int)early { return 2; }
@end

@implementation Unused (Early)
- (int)early { return 4; }
@end

@implementation Loaded (Early)
+ (void)load { note(class_getName(self)); }
@end

int main(void) {
    CHECK_NOTES("Loaded");
    CHECK(stub_calls == 1 && !objc_getClass("Used"));
    CHECK([Used early] == 1 && [[Used new] early] == 2 && stub_calls == 2);
    void *plugin = dlopen("./plugin.bundle", RTLD_NOW);
    CHECK([[Used new] late] == 3);

    CHECK(!objc_getClass("Unused") && times_listed([Used class]) == 1 && stub_calls == 3);
    CHECK([[objc_getClass("Unused") new] early] == 4);
    CHECK(times_listed(objc_getClass("Unused")) == 1 && stub_calls == 3);

    // A class that its bundle does not list goes with the bundle. A change to its superclass would visit it.
    CHECK([*(Class *)dlsym(plugin, "unlisted_class") superclass] == [NSObject class] && dlclose(plugin) == 0);
    _objc_flush_caches([NSObject class]);
    puts("done"); //> done
}

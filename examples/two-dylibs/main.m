// An app with two libraries. Each image is initialized whole, +load methods then constructors,
// after the images it depends on. So a library's constructor runs before the app's +load.
//
// Build it with the three lines below, reading `objrun cc` for $CC. Then try:
//
//     DYLD_PRINT_LIBRARIES=1 objrun run ./main
//     objrun explain ./main
//
//# build: $CC -dynamiclib engine.m -install_name @rpath/libengine.dylib -o libengine.dylib
//# build: $CC -dynamiclib turbo.m libengine.dylib -install_name @rpath/libturbo.dylib -o libturbo.dylib
//# build: $CC -fobjc-arc main.m libturbo.dylib libengine.dylib -Wl,-rpath,@executable_path -o main
//
// The app lists turbo first, but turbo needs engine:
//> +[Engine load]
//> engine's constructor
//> +[Engine(Turbo) load]
//> turbo's constructor
//> +[Car load]
//> app's constructor
//> vroom, boost 2
#include "engine.h"
#include <stdio.h>

@interface Car : NSObject
@end
@implementation Car
+ (void)load { puts(__func__); }
@end

__attribute__((constructor)) static void start_app(void) { puts("app's constructor"); }

int main(void) {
    Engine *engine = [Engine new];
    printf("%s, boost %d\n", [engine sound], [engine boost]);
}

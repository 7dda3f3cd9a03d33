// Across an upward link, a superclass's +load runs before its own image's turn, and only once.
//# variants: chained
//# build: $CC -dynamiclib $SOURCE -DTOP -install_name @loader_path/libtop.dylib -o libtop.dylib
//# build: $CC -dynamiclib $SOURCE -DBOTTOM libtop.dylib -install_name @loader_path/libbottom.dylib -o libbottom.dylib
//# build: $CC -dynamiclib $SOURCE -DTOP libbottom.dylib -install_name @loader_path/libtop.dylib -o libtop.dylib
//# build: . $ROOT/tests/explain/support.bash; poke libbottom.dylib $(command_at libbottom.dylib $LC_LOAD_DYLIB) $LC_LOAD_UPWARD_DYLIB
//# build: $CC $SOURCE libtop.dylib -o main
//> +[Top load]
//> +[Bottom load]
//> +[Other(Early) load]
//> bottom
//> +[Other load]
//> top
#import <objc/NSObject.h>
#include <stdio.h>

#define LOAD +(void)load { puts(__func__); }

@interface Top : NSObject
@end
@interface Other : NSObject
@end

#if defined(TOP)
@implementation Top
LOAD
@end
@implementation Other
LOAD
@end
__attribute__((constructor)) static void top(void) { puts(__func__); }
#elif defined(BOTTOM)
@interface Bottom : Top
@end
@implementation Bottom
LOAD
@end
// A category does not bring its class's own +load forward.
@implementation Other (Early)
LOAD
@end
__attribute__((constructor)) static void bottom(void) { puts(__func__); }
#else
int main(void) {}
#endif

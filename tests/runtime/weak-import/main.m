// A weakly imported class that is absent at run time is nil, and so are its subclasses.
//# build: $CC -dynamiclib -DNEWER library.m -install_name @rpath/liblibrary.dylib -o liblibrary.dylib
//# build: $CC main.m liblibrary.dylib -Wl,-rpath,@executable_path -o main
//# build: $CC -dynamiclib library.m -install_name @rpath/liblibrary.dylib -o liblibrary.dylib
#include "check.h"

int library_function(void);

__attribute__((weak_import))
@interface Optional : NSObject
@end

@interface Child : Optional
@end
@implementation Child
+ (void)load { note("Child"); }
@end

@interface Grandchild : Child
@end
@implementation Grandchild
@end

@implementation Optional (Extra)
+ (void)load { note("Optional(Extra)"); }
@end

@implementation Child (Extra)
+ (void)load { note("Child(Extra)"); }
@end

int main(void) {
    CHECK_NOTES("");
    CHECK(library_function() && ![Optional class] && ![Child new] && ![Grandchild class]);
    CHECK(!objc_getClass("Child") && !objc_getClass("Grandchild"));
    free(objc_copyClassList(NULL));
}

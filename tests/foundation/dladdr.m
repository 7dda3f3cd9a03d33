// A program's own dladdr is untouched by the one that Foundation is given.
//# flags: -framework Foundation -D_GNU_SOURCE
#import <Foundation/Foundation.h>
#include <dlfcn.h>

int main(void) {
    Dl_info place;
    printf("%d %d\n", dladdr((void *)main, &place), [NSBundle bundleForClass:NSString.class] != nil); //> 1 1
}

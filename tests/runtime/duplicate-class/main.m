// Two images define one class. Each keeps using its own, and lookup by name finds the first loaded.
//# build: $CC -dynamiclib twin.m -DNUMBER=1 -DFUNCTION=from_library -install_name @rpath/libtwin.dylib -o libtwin.dylib
//# build: $CC main.m twin.m -DNUMBER=2 -DFUNCTION=from_main libtwin.dylib -Wl,-rpath,@executable_path -o main
//# run: $RUN ./main
//2> objc[{{\d+}}]: Class Twin is implemented in both {{.*}}libtwin.dylib ({{0x[0-9a-f]+}}) and {{.*}}main ({{0x[0-9a-f]+}}). One of the two will be used. Which one is undefined.
//# run: OBJC_DEBUG_DUPLICATE_CLASSES=YES $RUN ./main
//2> objc[{{\d+}}]: Class Twin is implemented in both {{.*}}
//# signal: SIGABRT
#include "check.h"

int from_library(void), from_main(void);

int main(void) {
    CHECK(from_library() == 1 && from_main() == 2);
    CHECK(SEND(int, objc_getClass("Twin"), @selector(number)) == 1);
}

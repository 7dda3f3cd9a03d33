// A weak import is null if its library is gone, if the library no longer has it, or if objrun lacks it.
//# variants: macho
//# build: $CC -dynamiclib $SOURCE -DLIBRARY -DEXTRA=from_gone -DKEPT=unused -o libgone.dylib
//# build: $CC -dynamiclib $SOURCE -DLIBRARY -DEXTRA=withdrawn -DKEPT=kept -o libold.dylib
//# build: $CC -dynamiclib $SOURCE -DLIBRARY -DEXTRA=from_macos -DKEPT=unused -install_name /usr/lib/libmacos.dylib -o libmacos.dylib
//# build: $CC $SOURCE -Wl,-weak_library,libgone.dylib libold.dylib libmacos.dylib -o main
//# build: rm libgone.dylib libmacos.dylib
//# build: $CC -dynamiclib $SOURCE -DLIBRARY -DEXTRA=other -DKEPT=kept -o libold.dylib
#include <stdio.h>

#ifdef LIBRARY
void EXTRA(void) {}
int KEPT = 7;
#else
__attribute__((weak_import)) extern void from_gone(void), withdrawn(void), from_macos(void);
__attribute__((weak_import)) extern int kept;

int main(void) {
    printf("%d %d %d %d\n", !from_gone, !withdrawn, !from_macos, &kept ? kept : 0); //> 1 1 1 7
}
#endif

// Two libraries define `name`. An import remembers its library, unless the namespace is flat.
//# variants: macho
//# build: $CC -dynamiclib $SOURCE -DDEFINES='"first"' -o libfirst.dylib
//# build: $CC -dynamiclib $SOURCE -DDEFINES='"second"' -o libsecond.dylib
//# build: $CC -dynamiclib $SOURCE -DCALLS=two_level libsecond.dylib -o libtwolevel.dylib
//# build: $CC -dynamiclib $SOURCE -DCALLS=flat libsecond.dylib -Wl,-flat_namespace -o libflat.dylib
//# build: $CC -dynamiclib $SOURCE -DCALLS=dynamic -Wl,-undefined,dynamic_lookup -o libdynamic.dylib
//# build: $CC $SOURCE libfirst.dylib libtwolevel.dylib libflat.dylib libdynamic.dylib -o main
//# run: $RUN ./main
//> first second first first
//# run: DYLD_FORCE_FLAT_NAMESPACE=1 $RUN ./main
//> first first first first
#include <stdio.h>

const char *name(void), *two_level(void), *flat(void), *dynamic(void);

#if defined DEFINES
const char *name(void) { return DEFINES; }
#elif defined CALLS
const char *CALLS(void) { return name(); }
#else
int main(void) { printf("%s %s %s %s\n", name(), two_level(), flat(), dynamic()); }
#endif

// dladdr names libSystem's functions, whether they are objrun's own or the host's.
//# variants: chained
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void name(const void *function) {
    Dl_info info;
    if (dladdr(function, &info) && info.dli_saddr == function)
        printf("%s in %s\n", info.dli_sname, strrchr(info.dli_fname, '/') + 1);
}

int main(void) {
    name(malloc); //> malloc in libSystem.B.dylib
    name(printf); //> printf in libSystem.B.dylib
    name(strcpy); //> strcpy in libSystem.B.dylib
    name(dlopen); //> dlopen in libSystem.B.dylib
    name(cos);    //> cos in libSystem.B.dylib
}

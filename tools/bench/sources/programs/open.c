// Loads the generated app as a library, and runs it.
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
    void *library = dlopen(argv[1], RTLD_NOW);
    if (!library) {
        fprintf(stderr, "%s\n", dlerror());
        return 1;
    }
    printf("%ld\n", ((long (*)(void))dlsym(library, "use_classes"))());
}

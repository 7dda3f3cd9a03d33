// The smallest program that needs the headers, the stubs and the linker.
#include <math.h>
#include <stdio.h>

int main(int argc, char **argv) {
    printf("%s %.3f\n", "hello", cbrt(argc + 1)); //> hello 1.260
}

// Each segment has its own protection, pointers are slid, and the slide differs from run to run.
//# variants: macho
//# run: test "$(for _ in 1 2 3; do $RUN ./main; done | sort -u | wc -l)" = 3
//# run: $RUN ./main code
//# signal: SIGSEGV
//# run: $RUN ./main constant
//# signal: SIGSEGV
//# run: $RUN ./main data
//# signal: SIGSEGV
#include <assert.h>
#include <mach-o/dyld.h>
#include <stdio.h>
#include <string.h>

char zeroes[1 << 20];
char data[] = "\xc3 is a return instruction";
char *const constant[] = {data + 2, zeroes + 70000};
// Too large an addend for a chained pointer to hold by itself.
char *far = (char *)puts + 0x12345678;

int main(int argc, char **argv) {
    char *const *volatile pointers = constant;
    assert(pointers[0] == data + 2 && pointers[1] == zeroes + 70000 && far - 0x12345678 == (char *)puts);
    for (size_t i = 0; i < sizeof zeroes; i++)
        assert(zeroes[i]++ == 0);
    if (argc == 1)
        printf("%lx\n", (char *)main - (char *)_dyld_image_count);
    else if (strcmp(argv[1], "code") == 0)
        *(volatile char *)main = 0;
    else if (strcmp(argv[1], "constant") == 0)
        *(char *volatile *)pointers = 0;
    else
        ((void (*)(void))data)();
}

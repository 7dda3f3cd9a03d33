// A data segment that is large enough to be read into huge pages is fixed up to its last word, and
// the zero fill after it is zero.
//# variants: macho
//# build: for count in 70000 280000 350000; do $CC -DCOUNT=$count $SOURCE -o main-$count; done
//# run: for program in main-*; do $RUN ./$program; done
//> 0 wrong
//> 0 wrong
//> 0 wrong
#include <stdio.h>

int target;
int *pointers[COUNT] = {[0 ... COUNT - 1] = &target};
char zeros[1 << 20];

int main(void) {
    long wrong = 0;
    for (long i = 0; i < COUNT; i++) wrong += pointers[i] != &target;
    for (long i = 0; i < sizeof zeros; i++) wrong += zeros[i]++;
    printf("%ld wrong\n", wrong);
}

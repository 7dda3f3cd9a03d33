// The checks that end a program.
//# variants: chained
//# flags: -D_FORTIFY_SOURCE=2 -fstack-protector-all
//# run: $RUN ./main fits
//> fits
//# run: $RUN ./main overflows
//2> detected buffer overflow
//# signal: SIGILL
//# run: $RUN ./main fits too
//> fits
//2> Assertion failed: (count == 2), function main, file {{.*}}fortify.c, line {{\d+}}.
//# signal: SIGABRT
#include <assert.h>
#include <stdio.h>
#include <string.h>

int main(int count, char **words) {
    char copy[8], line[8];
    strcpy(copy, words[1]);
    snprintf(line, count + 4, "%s\n", copy);
    fputs(line, stdout);
    assert(count == 2);
}

// Where the two dialects agree, random conversions must print what glibc prints.
//# variants: chained
//# build: $CC $SOURCE -o main
//# build: objrun cc --native $SOURCE -o host
//# run: cmp <($RUN ./main) <(./host) && ./host | wc -l
//> 20000
#include <stdio.h>
#include <string.h>

static unsigned long state = 1;

static unsigned long below(unsigned long bound) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 20) % bound;
}

int main(void) {
    for (int round = 0; round < 20000; round++) {
        char format[32] = "%", letter = "diouxXefgEG"[below(11)];
        int is_float = strchr("efgEG", letter) != NULL;
        for (const char *flag = "-+ #0"; *flag; flag++)
            if (below(3) == 0) strncat(format, flag, 1);
        strcat(format, below(2) ? "*.*" : "*");
        int has_precision = strchr(format, '.') != NULL;
        if (!is_float) strcat(format, (const char *[]){"", "hh", "h", "l", "ll", "z", "j"}[below(7)]);
        strncat(format, &letter, 1);
        int width = (int)below(80) - 40, precision = (int)below(25) - 3;
        long number = below(4) ? (long)state >> (state >> 8 & 63) : 0;
        printf("%s [", format);
        if (is_float && has_precision) printf(format, width, precision, number / 4096.0);
        else if (is_float) printf(format, width, number / 4096.0);
        else if (has_precision) printf(format, width, precision, number);
        else printf(format, width, number);
        puts("]");
    }
}

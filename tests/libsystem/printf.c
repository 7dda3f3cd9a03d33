// Darwin's dialect of printf and scanf.
//# variants: chained
//# flags: -fno-builtin -Wno-format -Wno-deprecated-declarations
#include "check.h"
#include <math.h>
#include <wchar.h>

#define PRINTS(expected, ...) ({ \
    char text[512]; \
    CHECK(snprintf(text, sizeof text, __VA_ARGS__) == (int)strlen(expected)); \
    SAME(text, expected); \
})

int main(void) {
    PRINTS("0x0 0x10      0x10", "%p %p %9p", NULL, (void *)16, (void *)16);
    PRINTS("(null) (nu", "%s %.3s", NULL, NULL);
    PRINTS("nan   NAN -inf +inf", "%f %05F %f %+f", -NAN, NAN, -INFINITY, INFINITY);
    PRINTS("nan", "%Lf", -(long double)NAN);
    PRINTS("000ab|ab   |", "%05s|%-05s|", "ab", "ab");
    PRINTS("4294967296 40000000000 4294967296", "%D %O %U", 1L << 32, 1L << 32, 1L << 32);
    PRINTS("m%", "%m%%");
    PRINTS("b   a 1.5", "%2$s %1$*3$s %4$.1Lf", "a", "b", 3, 1.5L);
    PRINTS("1 2 3 4 5 6 7 8 9 1.5 10 x", "%g %g %g %g %g %g %g %g %g %Lg %d %c", 1., 2., 3., 4., 5., 6., 7., 8., 9., 1.5L, 10, 'x');
    PRINTS("wide w", "%ls %lc", L"wide", L'w');

    char small[4], *allocated;
    int count;
    CHECK(snprintf(small, sizeof small, "%s%n", "abcdef", &count) == 6 && count == 6);
    SAME(small, "abc");
    CHECK(snprintf(NULL, 0, "%.300f", 1.0) == 302);
    FAILS(snprintf(NULL, 0, "%9999999999d", 1), EOVERFLOW);
    CHECK(asprintf(&allocated, "%d-%s", 7, "up") == 4);
    SAME(allocated, "7-up");
    free(allocated);

    wchar_t wide[16];
    CHECK(swprintf(wide, 16, L"%s %ls %p", "a", L"b", NULL) == 7 && !wcscmp(wide, L"a b 0x0"));
    CHECK(swprintf(wide, 3, L"%d", 1234) == -1);

    long big = -1;
    float fraction;
    char word[8];
    CHECK(sscanf("4294967296 D]%D 0x1p-1", "%D %[]%D] %a", &big, word, &fraction) == 3);
    CHECK(big == 1L << 32 && fraction == 0.5f && !strcmp(word, "D]%D"));

    put_file("numbers", "12 3.5x rest\n");
    FILE *file = fopen("numbers", "r");
    CHECK(fscanf(file, "%d %f", &count, &fraction) == 2 && ftell(file) == 6);
    CHECK(fscanf(file, "%d", &count) == 0 && getc(file) == 'x');
    CHECK(fscanf(file, "%s ", word) == 1 && fscanf(file, "%d", &count) == EOF && feof(file));

    // Across many buffers, and with none.
    for (int mode = _IOFBF; mode <= _IONBF; mode += _IONBF) {
        file = tmpfile();
        for (int number = 0; number < 9000; number++) fprintf(file, "%d,", number * 7);
        rewind(file);
        setvbuf(file, NULL, mode, 1000);
        for (big = 0; fscanf(file, "%d", &count) == 1; big++) CHECK(count == big * 7 && getc(file) == ',');
        CHECK(big == 9000);
    }

    dprintf(1, "%s\n", "done"); //> done
}

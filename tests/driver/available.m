// Both kinds of program are on macOS 14, and `available` stays an ordinary name.
//# flags: -Wall -Wextra -Werror
#include <stdio.h>

#define ASK(...) if (@available(__VA_ARGS__)) putchar('y'); else putchar('n')

static int available(int one, int other) { return one + other; }

int main(void) {
    ASK(macOS 10.15.4, *);
    ASK(macos 14.0, iOS 99, *);
    ASK(iOS 99, *);
    ASK(macOS 14.0.1, *);
    ASK(iOS 1, macOS 99, *);
    if (__builtin_available(macOS 15, *)) putchar('y');
    struct { int (*available)(int, int); } stream = {available};
    int one = 1;
    printf(" %d\n", stream.available(one, 2) + available(3, 4)); //> yyynn 10
}

// strfmon takes any number of amounts, and its errors and crypt's reach an errno that is already held.
//# variants: chained
#include "check.h"
#include <dlfcn.h>
#include <monetary.h>

int main(void) {
    char text[100];
    CHECK(strfmon(text, sizeof text, "%n, 5%% in %=n#4.1i|%-7.0n|%(n.", 1.5, 22.25, 3.0, -4.0) == 35);
    puts(text); //> 1.50, 5% in  nn22.2|3      |(4.00).
    strfmon(text, sizeof text, "%.0n%.0n%.0n%.0n%.0n%.0n%.0n%.0n%.0n%.0n", 0., 1., 2., 3., 4., 5., 6., 7., 8., 9.);
    puts(text); //> 0123456789

    volatile int *error = &errno;
    *error = 0;
    CHECK(strfmon(text, 8, "%n %n", 1.0, 2.0) == -1 && *error == E2BIG);
    CHECK(strfmon(text, sizeof text, "%q", 1.0) == -1 && *error == EINVAL);

    // The host may have no libcrypt.
    char *(*hash)(const char *, const char *) = dlsym(RTLD_DEFAULT, "crypt");
    *error = 0;
    if (hash) CHECK((hash("key", "$?$"), *error == EINVAL) && !strncmp(hash("key", "ab"), "ab", 2));
}

# What macOS has and objrun lacks links, and stops the program only when it is used.
cat > main.c <<'END'
#include <stdio.h>
int SecKeychainUnlock(void *, size_t, void *), xpc_null_create(void), Second(void);
int main(int argc, char **argv) {
    puts("main");
    fflush(stdout);
    return argc == 2 ? SecKeychainUnlock(0, 0, 0) : argc == 3 ? xpc_null_create() : EXTRA;
}
END
$CC main.c -DEXTRA=0 -framework Security -o main
$RUN ./main #> main
{ $RUN ./main 1 || true; } 2>&1 | grep -o SecKeychainUnlock | head -n 1   #> SecKeychainUnlock
{ objrun doctor ./main || echo "status $?"; } | grep -oE 'SecKeychain\w+|xpc_\w+|status.*' | sort
#> SecKeychainUnlock
#> status 1
#> xpc_null_create

# The user's own mistakes are still errors.
$CC main.c -DEXTRA='Second()' -framework Security 2>&1 | grep -o 'undefined symbol.*' || true
#> undefined symbol: Second
$CC main.c -DEXTRA=0 -framework Securty 2>&1 | grep -o 'framework not found.*' || true
#> framework not found for -framework Securty

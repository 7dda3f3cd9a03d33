# valgrind follows `objrun run` into a program that GCC built, and that still gets objrun's runtime.
## no-valgrind: it starts valgrind itself

cat > which.m <<'END'
#include <objc/runtime.h>
#include <stdio.h>
int main(void) {
    printf("%s\n", objc_getClass("NSBlock") ? "objrun" : "GCC");
    return 0;
}
END
gcc which.m -lobjc -o which
./which #> GCC
valgrind -q --tool=none --trace-children=yes objrun run ./which #> objrun

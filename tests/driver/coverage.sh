# --coverage counts lines in every image, adds up runs, and counts nothing twice across a fork.
## variants: macho
gcov() { "$(dirname "$(realpath "$(which clang-19)")")/llvm-cov" gcov --stdout "$@"; }
counts() { gcov "$1" | awk -F: '/counted/ { print $1 }' | xargs; }
cat > part.c <<'END'
int part(int n) {
    return n + 1; // counted
}
END
cat > main.c <<'END'
#include <sys/wait.h>
#include <unistd.h>
int part(int);
int main(int argc, char **argv) {
    for (int i = 0; i < 3; i++)
        part(i); // counted
    if (fork())
        wait(0); // counted
    if (argc > 1)
        part(0); // counted
    return 0;
}
END
$CC --coverage -c main.c part.c
$CC --coverage -dynamiclib part.o -o "$PWD/libpart.dylib"
$CC --coverage main.o libpart.dylib -o main
$RUN ./main && counts main.c && counts part.c
#> 3 1 #####
#> 3
$RUN ./main again && counts main.c && counts part.c
#> 6 2 2
#> 8
GCOV_PREFIX=moved/here GCOV_PREFIX_STRIP=99 $RUN ./main && echo moved/here/* #> moved/here/main.gcda moved/here/part.gcda

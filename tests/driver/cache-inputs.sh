# A cached program is built again when anything that the tools consulted changes, present or absent.
## variants: chained native-O2
## timeout: 180
export XDG_CACHE_HOME=$PWD/cache
[[ $VARIANT == native* ]] && mode=--native || mode=
mkdir -p early/deep late/deep libs-early libs-late
cat > main.c <<'END'
#include <deep/shadowed.h>
#if __has_include("maybe.inc")
#include "maybe.inc"
#else
#define MAYBE 0
#endif
#warning built
int printf(const char *, ...), listed(void), thin(void), searched(void);
extern const char embedded __asm__("embedded");
__asm__(".data\nembedded: .incbin \"byte\"\n.text");
int main(void) { printf("%d%d%c%d%d%d%d ", SHADOWED, MAYBE, embedded, listed(), thin(), searched(), CONFIGURED); }
END
define() { echo "int $1(void) { return $2; }" | $CC -c -x c - -o "$1.o"; }
library() { define searched "$2" && $AR rcs "$1/libsearched.a" searched.o; }
show() {
    objrun run $mode main.c -Iearly -filelist list libthin.a -Llibs-early -Llibs-late -lsearched --config=./flags 2> log
    grep -q 'warning: built' log && echo built || echo cached
}
echo '#define SHADOWED 0' > late/deep/shadowed.h
echo -DCONFIGURED=0 > flags
printf 0 > byte
define listed 0 && echo listed.o > list
define thin 0 && $AR rcsT libthin.a thin.o
library libs-late 0
export CPATH=late

show                                                   #> 0000000 built
touch main.c early/unrelated.h && UNRELATED=1 show     #> 0000000 cached
echo '#define SHADOWED 1' > early/deep/shadowed.h; show #> 1000000 built
echo '#define MAYBE 1' > maybe.inc; show               #> 1100000 built
printf 1 > byte; show                                  #> 1110000 built
define listed 1; show                                  #> 1111000 built
define thin 1; show                                    #> 1111100 built
library libs-early 1; show                             #> 1111110 built
echo -DCONFIGURED=1 > flags; show                      #> 1111111 built
mv early other; show                                   #> 0111111 built
CPATH=other show                                       #> 1111111 built

# The tools count too. A script may read any variable.
echo 'int printf(const char *, ...); int main(void) { printf("%d\n", VALUE); }' > value.c
wrap() { printf '#!/bin/sh\nexec %s "$@" -DVALUE=%s\n' "$(which clang-19)" "$1" > clang && chmod +x clang; }
export OBJRUN_CLANG=$PWD/clang PATH=$PATH:$(dirname "$(realpath "$(which clang-19)")")
wrap 1 && objrun run $mode value.c                     #> 1
wrap '$NUMBER' && NUMBER=2 objrun run $mode value.c    #> 2
NUMBER=3 objrun run $mode value.c                      #> 3
unset OBJRUN_CLANG

# So do a module's headers, though one keeps its size and its time.
echo 'module Own { header "own.h" }' > module.modulemap
printf '@import Own;\nint main(void) { return OWN; }\n' > imports.m
for value in 6 7; do
    echo "#define OWN $value" > own.h && touch -d 2020-01-01 own.h
    objrun run $mode imports.m -I. || echo $?
done
#> 6
#> 7

# What comes through a pipe is never the same twice.
for value in 4 5; do echo "#define VALUE $value" | objrun run $mode value.c -imacros /dev/stdin; done
#> 4
#> 5

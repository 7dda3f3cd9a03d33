# The code of two-dylibs/ as a static library, whose category is lost without -ObjC.
#
#     bash examples/static-library.sh
#
## variants: chained opcodes native-O2
CC=${CC:-objrun cc} AR=${AR:-objrun ar}
sources=$(realpath "${ROOT:-$(dirname "$0")/..}/examples/two-dylibs")
build=$(mktemp -d) && trap 'rm -r "$build"' EXIT && cd "$build"

$CC -c "$sources/engine.m" "$sources/turbo.m"
$AR rcs libengine.a engine.o turbo.o

# The linker takes from an archive only the files that define a symbol it needs. A message needs
# no symbol, so nothing asks for turbo.o, and the program fails when it sends -boost.
$CC -fobjc-arc "$sources/main.m" libengine.a -o without
OBJC_DEBUG_DONT_CRASH=YES objrun run ./without 2>&1 | grep unrecognized || true
#> objc[{{\d+}}]: -[Engine boost]: unrecognized selector sent to instance {{.*}}

# -ObjC takes every file that holds a class or a category. All the code is now in one image, so
# every +load comes before any constructor.
$CC -fobjc-arc "$sources/main.m" libengine.a -ObjC -o with
objrun run ./with
#> +[{{Car|Engine}} load]
#> +[{{Car|Engine}} load]
#> +[Engine(Turbo) load]
#> {{.*}}'s constructor
#> {{.*}}'s constructor
#> {{.*}}'s constructor
#> vroom, boost 2

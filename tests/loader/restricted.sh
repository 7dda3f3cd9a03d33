# A program with a __RESTRICT segment does not let its surroundings supply its libraries.
source "$ROOT/tests/loader/support.bash"

echo '__attribute__((used, section("__RESTRICT,__restrict"))) static char mark;' > mark.c
# both FLAG...: the first line from an ordinary program, and from a restricted one.
both() {
    program plain "$@" && program strict mark.c "$@"
    for each in plain strict; do (status $RUN ./$each) 2> /dev/null | sed -n 1p; done | paste -sd'|'
}

library lib/liba.dylib a -install_name @rpath/liba.dylib
both lib/liba.dylib -Wl,-rpath,@loader_path/lib #> a|dyld: Library not loaded: @rpath/liba.dylib
(status $RUN ./strict) 2> /dev/null | sed -n 4p #>   Tried: @loader_path/lib/liba.dylib (a restricted program may not use such a path)
objrun explain strict --json | grep -c '"missing-library"' #> 1
both lib/liba.dylib -Wl,-rpath,"$PWD/lib" #> a|a

name=(-install_name "$PWD/lib/libb.dylib")
library lib/libb.dylib b "${name[@]}" lib/liba.dylib -Wl,-rpath,@loader_path
both lib/libb.dylib #> a|a
library lib/libb.dylib b "${name[@]}" lib/liba.dylib -Wl,-rpath,@executable_path/lib
both lib/libb.dylib #> a|dyld: Library not loaded: @rpath/liba.dylib
library lib/liba.dylib a -install_name @executable_path/lib/liba.dylib
library lib/libb.dylib b "${name[@]}" lib/liba.dylib
both lib/libb.dylib #> a|dyld: Library not loaded: @executable_path/lib/liba.dylib

library lib/libb.dylib b "${name[@]}"
library other/libb.dylib other "${name[@]}"
both lib/libb.dylib -Wl,-dyld_env,DYLD_LIBRARY_PATH="$PWD/other" #> other|b

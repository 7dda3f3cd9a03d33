# Each way of naming a library on a Mac finds it at run time, from any folder, in both modes.
## variants: chained native-O2
## env: VALGRIND_OPTS=--main-stacksize=67108864
library() { echo "const char *$1(void) { return \"$1\"; }" > "$1.c"; $CC -dynamiclib "$1.c" "${@:2}"; }
mkdir -p app/lib/below app/Frameworks/Framed.framework
library by_rpath -install_name @rpath/below/librpath.dylib -o app/lib/below/librpath.dylib -current_version 2.1
library by_loader -Wl,-install_name,@loader_path/lib/libloader.dylib -o app/lib/libloader.dylib
library by_path -o "$PWD/libpath.dylib" -headerpad_max_install_names
library framed -Xlinker -install_name -Xlinker @rpath/Framed.framework/Framed \
    -o app/Frameworks/Framed.framework/Framed
echo 'const char *host(void); const char *plug(void) { return host(); }' > plug.c
cat > main.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
const char *by_rpath(void), *by_loader(void), *by_path(void), *framed(void);
__attribute__((used, retain)) const char *host(void) { return "host"; }
int main(int argc, char **argv) {
    const char *(*plug)(void) = dlsym(dlopen(argv[1], RTLD_NOW), "plug");
    printf("%s %s %s %s %s\n", by_rpath(), by_loader(), by_path(), framed(), plug());
}
END
$CC main.c -Lapp/lib/below -lrpath app/lib/libloader.dylib libpath.dylib -F app/Frameworks -framework Framed \
    -rpath @executable_path/lib -Wl,-rpath -Wl,@loader_path/Frameworks -Wl,-dead_strip \
    -mmacosx-version-min=13.0 -arch x86_64 -lobjc -lSystem -lm -lpthread -o app/main
$CC -bundle plug.c -bundle_loader app/main -o plug.bundle
mv app moved
here=$PWD
(cd / && $RUN "$here/moved/main" "$here/plug.bundle") #> by_rpath by_loader by_path framed host

# As on a Mac, a library may not have undefined symbols unless it says so.
$CC -dynamiclib plug.c -o libplug.dylib 2>&1 | grep -o 'undefined symbol: host' || true #> undefined symbol: host
$CC -dynamiclib plug.c -undefined dynamic_lookup -o libplug.dylib

printf '# the interface\n_by_rpath\n' > exported
$CC -dynamiclib by_rpath.c by_path.c -exported_symbols_list exported -o libsome.dylib
echo 'char *by_path(void); int main(void) { return !by_path(); }' > hidden.c
$CC hidden.c libsome.dylib 2>&1 | grep -o 'undefined symbol: by_path' || true #> undefined symbol: by_path

# Flags that shape a Mach-O file, some with several values, mean the same or nothing for ELF.
echo 'int other(int); int deep(int n) { volatile char page[4096]; page[n & 4095] = 1; return n ? deep(n - 1) + page[n & 4095] : 0; }
      int main(void) { return other(5000) != 5000; }' > deep.c
$CC deep.c -target x86_64-apple-macos13 -sectcreate __TEXT __info_plist exported -lobjc.A -o deep \
    -Wl,-alias,_deep,_other,-stack_size,0x4000000,-platform_version,macos,13.0,13.0
(ulimit -Ss 8192 && $RUN ./deep)

# An upward link waits for its client's constructors, and an -init routine precedes its image's.
if [[ $VARIANT == chained ]]; then
    source "$ROOT/tests/loader/support.bash"
    echo 'int puts(const char *); void early(void) { puts("early"); }' > early.c
    library libabove.dylib above early.c -Wl,-init,_early
    library libbelow.dylib below -L. -Wl,-upward-labove
    program main libbelow.dylib
    [[ $($RUN ./main | xargs) == 'below early above main' ]]
fi

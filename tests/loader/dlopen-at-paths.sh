# dlopen takes a Mac's three prefixes in both modes, each relative to the image that calls it.
## variants: chained native-O2
mkdir -p app/lib/deep app/plugs/more
echo 'int plug;' > plug.c
$CC -dynamiclib plug.c -o plug.dylib
for place in app/a app/lib/b app/plugs/c app/plugs/more/d app/lib/deep/e; do cp plug.dylib $place.dylib; done
cat > opener.c <<'END'
#include <dlfcn.h>
int OPENS(const char *path) { return dlopen(path, RTLD_NOW) != 0; }
END
cat > main.c <<'END'
#include <stdio.h>
int program_opens(const char *), library_opens(const char *);
int main(int argc, char **argv) {
    while (*++argv) printf("%s %d %d\n", *argv, program_opens(*argv), library_opens(*argv));
}
END
$CC -dynamiclib -DOPENS=library_opens opener.c -install_name @rpath/libopener.dylib -rpath @loader_path/deep \
    -o app/lib/libopener.dylib
$CC -DOPENS=program_opens main.c opener.c app/lib/libopener.dylib -rpath @executable_path/lib -rpath @executable_path/plugs -o app/main
$RUN app/main @executable_path/a.dylib @loader_path/b.dylib @rpath/{c,more/d,e,absent}.dylib
#> @executable_path/a.dylib 1 1
#> @loader_path/b.dylib 0 1
#> @rpath/c.dylib 1 1
#> @rpath/more/d.dylib 1 1
#> @rpath/e.dylib 0 1
#> @rpath/absent.dylib 0 0

// @executable_path, @loader_path, and @rpath up the chain of loaders, from any folder and through a link.
//# variants: macho
//# build: mkdir -p app/bin app/lib/private app/Frameworks/Kit.framework/Versions/A
//# build: $CC -dynamiclib $SOURCE -DIMAGE=inherited -install_name @rpath/libinherited.dylib -o app/lib/libinherited.dylib
//# build: $CC -dynamiclib $SOURCE -DIMAGE=beside -install_name @loader_path/private/libbeside.dylib app/lib/libinherited.dylib -o app/lib/private/libbeside.dylib
//# build: $CC -dynamiclib $SOURCE -DIMAGE=middle -install_name @rpath/libmiddle.dylib app/lib/private/libbeside.dylib -o app/lib/libmiddle.dylib
//# build: $CC -dynamiclib $SOURCE -DIMAGE=kit -install_name @executable_path/../Frameworks/Kit.framework/Kit -o app/Frameworks/Kit.framework/Versions/A/Kit
//# build: ln -s Versions/A/Kit app/Frameworks/Kit.framework/Kit
//# build: $CC $SOURCE -DIMAGE=main app/lib/libmiddle.dylib -Fapp/Frameworks -framework Kit -Wl,-rpath,/nowhere,-rpath,@loader_path/../lib -o app/bin/main
//# build: ln -s app/bin/main link
//# explain: app/bin/main
//# run: cd / && $RUN "$OLDPWD/link"
//> {{.*}}/app/lib/libinherited.dylib
//> {{.*}}/app/lib/private/libbeside.dylib
//> {{.*}}/app/lib/libmiddle.dylib
//> {{.*}}/app/Frameworks/Kit.framework/Versions/A/Kit
//> {{.*}}/app/bin/main
#include <dlfcn.h>
#include <stdio.h>

int IMAGE(void) { return 0; }

__attribute__((constructor)) static void announce(void) {
    Dl_info info;
    dladdr(IMAGE, &info);
    puts(info.dli_fname);
}

// What each DYLD_PRINT_* variable prints.
//# variants: opcodes
//# build: $CC -bundle $SOURCE -DBUNDLE -o late.bundle
//# build: $CC $SOURCE -o main
//# run: DYLD_PRINT_OPTS= DYLD_PRINT_ENV=1 $RUN ./main 'a b'
//2> opt[0] = "./main"
//2> opt[1] = "a b"
//2> ...
//2> DYLD_PRINT_ENV=1
//2> ...
//# run: DYLD_PRINT_LIBRARIES=1 $RUN ./main
//2> dyld: loaded: <{{[0-9A-F]{8}(-[0-9A-F]{4}){3}-[0-9A-F]{12}\b}}> {{.*}}/main
//2> dyld: loaded: <{{.*}}> /usr/lib/libSystem.B.dylib
//2> dyld: loaded: <{{.*}}> {{.*}}/late.bundle
//2> dyld: unloaded: <{{.*}}> {{.*}}/late.bundle
//# run: DYLD_PRINT_LIBRARIES_POST_LAUNCH=1 DYLD_PRINT_APIS=1 $RUN ./main
//2> dlopen(late.bundle, 1)
//2> dyld: loaded: <{{.*}}> {{.*}}/late.bundle
//2> dlclose({{0x[0-9a-f]+}})
//2> dyld: unloaded: <{{.*}}> {{.*}}/late.bundle
//# run: DYLD_PRINT_INITIALIZERS=1 $RUN ./main
//2> dyld: calling initializer function {{0x[0-9a-f]+}} in /usr/lib/libSystem.B.dylib
//2> dyld: calling initializer function {{0x[0-9a-f]+}} in {{.*}}/main
//# run: DYLD_PRINT_SEGMENTS=1 DYLD_PRINT_REBASINGS=1 DYLD_PRINT_BINDINGS=1 $RUN ./main
//2> dyld: Mapping {{.*}}/main
//2>             __TEXT at {{0x\w+->0x\w+}} with permissions r.x
//2> ...
//2> dyld: rebase: main:*{{0x\w+}} += {{0x\w+}}
//2> ...
//2> dyld: bind: main:{{0x\w+}} = libSystem.B.dylib:dyld_stub_binder, {{.*}}
//2> dyld: lazy bind: main:{{0x\w+}} = libSystem.B.dylib:_dlopen, {{.*}}
//2> ...
//# run: DYLD_PRINT_STATISTICS=1 DYLD_PRINT_STATISTICS_DETAILS=1 DYLD_USE_CLOSURES=0 $RUN ./main
//2> Total pre-main time: {{ *[\d.]+}} milliseconds (100.0%)
//2>          dylib loading time: {{.*}}
//2>         rebase/binding time: {{.*}}
//2>             ObjC setup time: {{.*}}
//2>            initializer time: {{.*}}
//2> ...
//2>   total images loaded: 2 (1 built into objrun)
//2> ...
//2>   total binding fixups: 1
//2> ...
//2>              launch closure: off
#include <dlfcn.h>

#ifndef BUNDLE
__attribute__((constructor)) static void construct(void) {}
int main(void) { return dlclose(dlopen("late.bundle", RTLD_LAZY)); }
#endif

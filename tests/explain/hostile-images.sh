# Images whose counts lie, whose links form cycles, or that would expand without bound.
## no-ld64: Apple's linker crashes on these images
## timeout: 180
. "$ROOT/tests/explain/support.bash"
cat >classes.m <<'SOURCE'
#import <objc/NSObject.h>
@interface Hen : NSObject @end
@implementation Hen + (void)load {} @end
@interface Egg : Hen @end
@implementation Egg + (void)load {} @end
SOURCE
$CC -S classes.m -o classes.s

# edited SED_SCRIPT: links the classes with their assembly changed.
edited() {
    sed "$1" classes.s >edited.s
    library edited.dylib edited.s
}

edited 's/\.quad\t_OBJC_CLASS_\$_NSObject/.quad _OBJC_CLASS_$_Egg/'
refused edited.dylib
#> {{.*}}/edited.dylib: class Hen is its own superclass

edited '/^__OBJC_\$_CLASS_METHODS_Hen:/,+2 s/\.long\t1\b/.long 0xffffffff/'
refused edited.dylib
#> {{.*}}/edited.dylib: malformed Mach-O: the Objective-C metadata at {{0x\w+}} lies outside the file

# One list of 2,000 methods, listed as 2,000 categories.
cat >shared.s <<'SOURCE'
.section __DATA,__objc_imageinfo
.quad 0
.section __DATA,__objc_const
name: .asciz "name123"
methods: .long 24, 2000
.rept 2000
.quad name, name, name
.endr
category: .quad name, _OBJC_CLASS_$_NSObject, methods, 0
.section __DATA,__objc_catlist
.rept 2000
.quad category
.endr
SOURCE
library shared.dylib shared.s
refused shared.dylib
#> {{.*}}/shared.dylib: malformed Mach-O: its Objective-C metadata is far larger than the file

# One name of 100 KB, for 2,000 initializers.
cat >long.s <<SOURCE
_$(head -c 100000 /dev/zero | tr '\0' x):
Lstart: ret
.section __DATA,__mod_init_func,mod_init_funcs
.p2align 3
.rept 2000
.quad Lstart
.endr
SOURCE
library long.dylib long.s
refused long.dylib
#> {{.*}}/long.dylib: its steps and findings would exceed 128 MiB

# Two libraries that re-export each other, and neither has the symbol.
echo 'int wanted;' >wanted.c
echo 'extern int wanted; int *use = &wanted;' >use.c
library liba.dylib wanted.c
program use.c liba.dylib
cp liba.dylib whole
library libb.dylib empty.c liba.dylib
library liba.dylib empty.c libb.dylib
for file in liba.dylib libb.dylib; do
    poke $file "$(command_at $file $LC_LOAD_DYLIB)" $LC_REEXPORT_DYLIB
done
objrun explain main --json | jq -c '[.images[].dependencies[] | select(.link == "reexport").path]'
#> ["libb.dylib","liba.dylib"]
findings main
#> missing-symbol | _wanted | main | liba.dylib

# An export trie whose one edge, "_wanted", leads back to its root.
edge=$(LC_ALL=C grep -obUaP '\x00\x01_wanted\x00' whole | cut -d: -f1)
cp whole liba.dylib
printf '\0' | dd of=liba.dylib bs=1 seek=$((edge + 10)) conv=notrunc status=none
findings main
#> missing-symbol | _wanted | main | liba.dylib

program -Wl,-rpath,"/$(printf %05000d 0)"
refused main
#> {{.*}}/main: malformed Mach-O: it names a path of over 4096 bytes

# 300 missing libraries, each to be sought on 300 long run paths.
for n in {1..300}; do
    printf -- '--- !tapi-tbd\ntbd-version: 4\ntargets: [x86_64-macos]\ninstall-name: "@rpath/%s"\n...\n' $n >lib$n.tbd
    printf -- '-Wl,-rpath,/%01100d lib%s.tbd\n' $n $n
done >paths
program @paths
refused main
#> {{.*}}/main: the limit of 8192 images or 262144 paths searched has been reached

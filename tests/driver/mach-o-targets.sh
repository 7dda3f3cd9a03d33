# What `objrun cc` writes: the architecture, the fixup format, and only the libraries that are used.
echo 'int main(void) {}' > plain.c
echo '#include <objc/NSObject.h>
int main(void) { return ![NSObject new]; }' > object.m
llvm=$(dirname "$(objrun cc -print-prog-name=llvm-objdump)")
libraries() { "$llvm/llvm-objdump" --macho --dylibs-used a.out | awk 'NR > 1 { print $1 }' | sort | xargs; }
commands() { "$llvm/llvm-objdump" --macho --private-headers a.out | grep -oE "$1" | xargs; }

objrun cc plain.c && libraries                #> /usr/lib/libSystem.B.dylib
objrun cc -fobjc-arc object.m && libraries    #> /usr/lib/libSystem.B.dylib /usr/lib/libobjc.A.dylib
commands 'LC_DYLD_(CHAINED_FIXUPS|INFO)'      #> LC_DYLD_CHAINED_FIXUPS
MACOSX_DEPLOYMENT_TARGET=11 objrun cc object.m
commands 'LC_DYLD_(CHAINED_FIXUPS|INFO)'      #> LC_DYLD_INFO
objrun cc -target x86_64-apple-ios15-simulator object.m
commands 'platform .*'                        #> platform iossimulator
objrun cc --arch arm64 object.m && "$llvm/llvm-lipo" -archs a.out | xargs               #> arm64
objrun cc -arch x86_64 -arch arm64 object.m && "$llvm/llvm-lipo" -archs a.out | xargs   #> x86_64 arm64
objrun cc object.m -Wl,-objc_relative_method_lists,-objc_category_merging

objrun cc --native --arch arm64 plain.c || true    #2> objrun: --native builds for x86-64 only
objrun cc -fsanitize=address plain.c || true       #2> objrun: sanitizers need --native{{.*}}

# Two builds of objrun share one cache and one data folder, and each uses only what it made.
## timeout: 120
cat > main.m <<'END'
#import <Foundation/Foundation.h>
int main(void) {
    @try { [(id)[NSObject new] length]; } @catch (NSException *e) { puts(e.reason.UTF8String); }
}
END
cat > bare.m <<'END'
#include <objc/NSObject.h>
@protocol Sized
- (int)length;
@end
int main(void) { return [(id)[NSObject new] length]; }
END
objrun cc main.m -framework Foundation -o mach-o

# The second build has the same version number, and a message that differs in its runtime and in its
# Foundation. Its three hashes differ too, as they would if it were built from changed sources.
embedded=$(objrun prefix)
build_id=$(readelf -n "$(which objrun)" | sed -n 's/.*Build ID: //p')
mkdir one two cache data
cp "$(which objrun)" one
perl -0777 -pe 'BEGIN { @hashes = (shift, shift, pack "H*", shift) }
    for $hash (@hashes) { s/\Q$hash/reverse $hash/ge or die }
    s/unrecognized selector/UNRECOGNIZED selector/g' \
    "${embedded##*-}" "$(< "$embedded/lib/objrun/layer.id")" "$build_id" < one/objrun > two/objrun
chmod +x two/objrun

export XDG_CACHE_HOME=$PWD/cache XDG_DATA_HOME=$PWD/data
said() { { "$@" || true; } 2>&1 | grep -io unrecognized; }
try() {
    "$1/objrun" cc --native main.m -framework Foundation -o "$1/native"
    clang-19 bare.m $(PKG_CONFIG_PATH=$("$1/objrun" prefix)/lib/pkgconfig pkg-config --cflags --libs objrun) -o "$1/linked"
    {
        said "$1/objrun" run mach-o
        said "$1/objrun" run --native bare.m
        said "$1/native"
        said "$1/linked"
    } | uniq -c | xargs
}

# Both start at once, on empty folders.
try one > one/log & try two > two/log
wait $!
cat one/log two/log
#> 4 unrecognized
#> 4 UNRECOGNIZED

# Neither has replaced or removed anything that the other uses.
files() { find cache data -type f ! -name .lock -printf '%i %C@ %p\n' | sort; }
sleep 1.1
one/objrun run mach-o > /dev/null && two/objrun run mach-o > /dev/null
files > before
try one #> 4 unrecognized
try two #> 4 UNRECOGNIZED
files | diff before -

closure() { DYLD_PRINT_STATISTICS=1 "$1/objrun" run mach-o 2>&1 | sed -n 's/ *launch closure: //p'; }
rm -r cache/objrun/closures
closure one #> built and stored
closure two #> built and stored
closure one #> used
closure two #> used

# A closure of the other's is refused even under the right name.
set -- cache/objrun/closures/*
mv "$1" swapped && mv "$2" "$1" && mv swapped "$2"
closure one #> built and stored
closure two #> built and stored

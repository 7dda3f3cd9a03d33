# A link that needs no Foundation does not build it, whether it succeeds or fails. One that does, does.
## variants: native-O0
## timeout: 180
export XDG_CACHE_HOME=$PWD/cache XDG_DATA_HOME=$PWD/data
layers() { find . -name libobjrun-foundation.so | wc -l; }
echo '#import <objc/NSObject.h>
int main(void) { return [[NSObject new] isProxy]; }' > bare.m
$CC -fobjc-arc bare.m -o bare && ./bare
$CC -shared bare.m -o bare.so
echo 'int absent(void); int main(void) { return absent(); }' > broken.c
$CC broken.c 2>&1 | grep -c 'undefined symbol: absent' || true #> 1
layers #> 0

echo '#import <Foundation/Foundation.h>
NSUInteger length(void) { return @"four".length; }' > part.m
$CC -shared part.m -o part.so
layers #> 1
echo 'long length(void); int main(void) { return length() != 4; }' | $CC -x c - -x none part.so -o main && ./main

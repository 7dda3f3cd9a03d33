# Swift classes, and what can still be said of stripped and encrypted images.
## variants: macho
. "$ROOT/tests/explain/support.bash"
cat >swift.m <<'SOURCE'
#import <objc/NSObject.h>
__attribute__((objc_runtime_name("_TtC4Shop4Cart"), objc_nonlazy_class))
@interface Cart : NSObject @end
@implementation Cart @end
@implementation Cart (Tax) + (void)load {} @end
SOURCE
# Swift sets a flag in the low bits of each class's data pointer.
$CC -S swift.m -o - | sed '/\.quad.*__OBJC_CLASS_RO_/s/$/+2/' >swift.s
grep -c '+2$' swift.s
#> 1
library libone.dylib swift.s
library libtwo.dylib swift.s
program libone.dylib libtwo.dylib
findings main
#> duplicate-class | Shop.Cart | libone.dylib | libtwo.dylib
steps main
#> libone.dylib +[Shop.Cart(Tax) load]
#> libtwo.dylib +[Shop.Cart(Tax) load]

cat >secret.m <<'SOURCE'
@interface Secret : NSObject @end
@implementation Secret + (void)load {} @end
@implementation NSObject (Hush) + (void)load {} @end
volatile int v;
__attribute__((constructor)) static void prepare(void) { v = 1; }
SOURCE
library libsecret.dylib secret.m -arch arm64 -Wl,-encryptable,-x
steps libsecret.dylib
#> libsecret.dylib +[Secret load]
#> libsecret.dylib +[NSObject(Hush) load]
#> libsecret.dylib (unnamed)
objrun explain libsecret.dylib --json | jq .images[0].counts >counts

info=$(command_at libsecret.dylib $LC_ENCRYPTION_INFO_64)
poke libsecret.dylib $((info + 16)) 1
head -c "$(peek libsecret.dylib $((info + 12)))" /dev/zero | tr '\0' '\245' |
    dd of=libsecret.dylib seek="$(peek libsecret.dylib $((info + 8)))" oflag=seek_bytes conv=notrunc status=none
steps libsecret.dylib
#> libsecret.dylib +[Secret load]
#> libsecret.dylib +[NSObject(?) load]
#> libsecret.dylib (unnamed)
objrun explain libsecret.dylib --json | jq .images[0].counts | diff counts -
objrun explain libsecret.dylib | grep -o 'libsecret.dylib: encrypted by the App Store'
#> libsecret.dylib: encrypted by the App Store

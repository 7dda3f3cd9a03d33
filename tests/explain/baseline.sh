# A baseline fails on what is added to the launch, and on nothing else.
. "$ROOT/tests/explain/support.bash"
. "$ROOT/tests/explain/shop/build.bash"

compare() {
    objrun explain "$@" || echo "exit $?"
}

# This file was saved by the first release. It must go on opening as it is.
cp "$ROOT/tests/explain/shop/schema-1.json" old.json
compare Shop.app --baseline old.json
#> No change from the baseline.
{ printf '\xff\xfe'; sed 's/$/\r/' old.json | iconv -t UTF-16LE; } >windows.json
compare Shop.app --baseline windows.json
#> No change from the baseline.

cat >new.m <<'SOURCE'
#import <objc/NSObject.h>
@interface Logger : NSObject @end
@implementation Logger (Boot) + (void)load {} @end
@implementation NSObject (Stats) - (int)refund { return 3; } @end
SOURCE
framework Stats new.m $cart
framework Cart "$shop/Cart.mm" -Wl,-needed_library,Shop.app/Frameworks/Stats.framework/Stats
objrun explain Shop.app --json >grown.json
compare Shop.app --baseline old.json
#> +  image           Frameworks/Stats.framework/Stats
#> +  load            +[Logger(Boot) load] in Frameworks/Stats.framework/Stats
#> +  category-clash  -[NSObject refund], won by -[NSObject(Pay) refund]
#> Worse than the baseline: 3 added, 0 removed.
#> exit 1

# The framework is still in the bundle, but no longer in the launch.
framework Cart "$shop/Cart.mm"
compare Shop.app --baseline grown.json --json 2>changes | jq -c '.changes | map_values(length)'
#> {"added":0,"removed":3}
tail -1 changes
#> Against the baseline: nothing added, 3 removed.

# Stripped initializers are told apart by number, not by address. Nor does the program's name count.
constructors() {
    for name; do
        echo "volatile int v$name; __attribute__((constructor)) static void $name(void) { v$name = 1; }"
    done >constructors.c
}
constructors a
program constructors.c -Wl,-x
objrun explain main --json >one.json
program -Wl,-headerpad,0x4000 constructors.c -Wl,-x
mv main renamed
compare renamed --baseline one.json
#> No change from the baseline.
constructors a b
program constructors.c -Wl,-x
compare main --baseline one.json
#> +  initializer  (unnamed) in main
#> Worse than the baseline: 1 added, 0 removed.
#> exit 1

refused main --baseline absent.json
#> absent.json: No such file or directory{{.*}}
head -c 100 old.json >cut.json
refused main --baseline cut.json
#> cut.json: not a report saved by `objrun explain --json`: {{.*}}
echo '{"schema": 99}' >future.json
refused main --baseline future.json
#> future.json: this objrun reads baselines up to schema {{\d+}}, not 99: upgrade it
refused main --baseline /dev/zero
#> /dev/zero: a baseline may not exceed 250 MiB

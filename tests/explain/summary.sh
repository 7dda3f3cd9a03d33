# The terminal's summary says everything about a small app, and fits a screen for a large one.
. "$ROOT/tests/explain/shop/build.bash"
objrun explain Shop.app
#> X

for n in $(seq 300); do
    echo "@interface C$n : NSObject @end @implementation C$n + (void)load {} @end"
done >many.m
for name in Cart Pay; do
    framework $name -include "$shop/Cart.h" many.m
done
objrun explain Shop.app >summary
[ "$(wc -l <summary)" -le 48 ]
[ "$(wc -L <summary)" -le 120 ]
grep -c 'more (--show \(steps\|findings\))' summary
#> 2
objrun explain Shop.app --show steps | grep -c ' load]'
#> 601
objrun explain Shop.app --all | grep -c '^  duplicate-class'
#> 301

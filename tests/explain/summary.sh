# The terminal's summary says everything about a small app, and fits a screen for a large one.
## no-ld64: it pins the counts that LLVM's linker gives
. "$ROOT/tests/explain/shop/build.bash"
objrun explain Shop.app
#> Shop.app (x86_64, macOS)
#> At launch: 3 images, 3 +load methods, 2 initializers, {{\d+}} dirty pages, 3 findings
#>
#> Images, in load order
#>   Shop  main image
#>   Cart  linked by Shop
#>   Pay   linked by Shop
#>
#> Not loaded at launch
#>   Unused  not linked
#>   Share   extension
#>   Theme   plug-in
#>
#> Before main, in order
#>   1  Cart  +[Cart load]
#>   2  Cart  shop::read_prices()
#>   3  Pay   +[Cart(Tax) load]
#>   4  Shop  +[Checkout load]
#>   5  Shop  open_shop
#>
#> Cost, heaviest first (those in brackets are not loaded at launch)
#>             dirty pages  fixups  selectors  classes  realized  categories  +load  inits
#>   Pay {{[ 0-9]+}}     0        1         0           2      1      0
#>   Cart {{[ 0-9]+}}    0        2         1           0      1      1
#>   Shop {{[ 0-9]+}}    0        1         1           1      1      1
#> ...
#>
#> Findings: 1 duplicate-class, 1 category-clash, 1 category-override
#>   duplicate-class  Logger
#>     Implemented in Cart and Pay. {{.*}}
#>     Remedy: {{.+}}
#>   category-clash  +[NSObject currency]
#>     NSObject(Shop) in Shop wins over NSObject(Pay) in Pay.
#>     Remedy: {{.+}}
#>   category-override  -[Cart total]
#>     Cart(Tax) in Pay replaces the class's own in Cart.
#>     Remedy: {{.+}}
#>
#> If the plug-ins are opened: 1 duplicate-class
#>   duplicate-class  Checkout
#>     Implemented in Shop and Theme. {{.*}}
#>     Remedy: {{.+}}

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
grep Before summary
#> Before main, in order (led by Cart: 300, Pay: 300, Shop: 2)
objrun explain Shop.app --show steps | grep -c ' load]'
#> 601
objrun explain Shop.app --all | grep -c '^  duplicate-class'
#> 301

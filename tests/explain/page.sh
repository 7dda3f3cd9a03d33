# The page in a real browser. Names from the files stay text there, on a terminal and in JSON.
. "$ROOT/tests/explain/shop/build.bash"
cat >hostile.m <<SOURCE
#import <objc/NSObject.h>
__attribute__((objc_runtime_name("</script><img src=x onerror=alert(1)>$(printf '\e[2J\xc2\x9b\xe2\x80\xae')\\n")))
@interface Hostile : NSObject @end
@implementation Hostile + (void)load {} @end
SOURCE
hostile=$'"><img src=x>\e]0;title\a'
framework "$hostile" hostile.m
framework Pay "$shop/Pay.m" $cart -Xlinker -needed_library -Xlinker "Shop.app/Frameworks/$hostile.framework/$hostile"

objrun explain Shop.app --all --html page.html >text
objrun explain Shop.app --json >json
objrun explain "$hostile" 2>error || true
LC_ALL=C grep -lP '[\x00-\x09\x0b-\x1f\x7f]|\xc2\x9b|\xe2\x80\xae' text json error page.html || echo "no control codes"
#> no control codes
grep -o '+\[</script.*' text
#> +[</script><img src=x onerror=alert(1)>\u{1b}[2J\u{9b}\u{202e}\n load]

{ cat page.html; echo '<script>'; cat "$ROOT/tests/explain/page-checks.js"; echo '</script>'; } >checked.html
flags=(--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update --disable-sync)
[ "$EUID" != 0 ] || flags+=(--no-sandbox)
chromium "${flags[@]}" --user-data-dir=profile --window-size=1280,900 --dump-dom "file://$PWD/checked.html" 2>/dev/null |
    sed -n 's/^seen: //p'
#> 0 errors, 0 injected elements, 0 requests
#> hostile name is text: true
#> 7 nodes, none overlapping, labels inside
#> links shown: 6
#> links highlighted on pointing at Cart: 4
#> all steps: 1 2 3 4 5 6
#> steps for "tax LOAD": 4
#> findings for "currency": +[NSObject currency]
#> steps on clicking Cart: 1 2
#> steps on clicking it again: 1 2 3 4 5 6
#> most classes: Cart
#> scrolls sideways: false

# An app with frameworks, an extension and a plug-in: what loads, what runs, and what clashes.
## no-ld64: it pins the counts that LLVM's linker gives
## variants: macho
. "$ROOT/tests/explain/shop/build.bash"
objrun explain Shop.app --json >report.json

jq -r '.images[] | "\(.path) \(.role) \(.loaded_at_launch) \(.loaded_by)"' report.json
#> Shop main true null
#> Frameworks/Cart.framework/Cart linked true Shop
#> Frameworks/Pay.framework/Pay linked true Shop
#> Frameworks/Unused.framework/Unused unlinked false null
#> PlugIns/Share.appex/Share extension false null
#> PlugIns/Theme.bundle/Theme plug-in false null

jq -r '.steps[] | "\(.kind) \(.image) \(.name)"' report.json
#> load Frameworks/Cart.framework/Cart +[Cart load]
#> initializer Frameworks/Cart.framework/Cart shop::read_prices()
#> load Frameworks/Pay.framework/Pay +[Cart(Tax) load]
#> load Shop +[Checkout load]
#> initializer Shop open_shop

# The extension's Checkout is in another process, and the unlinked framework's in none.
jq -c '.findings[], "plug-ins", .plug_in_findings[] | .kind? // ., (objects | [.subject, .winner], .images)' report.json
#> "duplicate-class"
#> ["Logger",null]
#> ["Frameworks/Cart.framework/Cart","Frameworks/Pay.framework/Pay"]
#> "category-clash"
#> ["+[NSObject currency]","+[NSObject(Shop) currency]"]
#> ["Shop","Frameworks/Pay.framework/Pay"]
#> "category-override"
#> ["-[Cart total]","-[Cart(Tax) total]"]
#> ["Frameworks/Pay.framework/Pay","Frameworks/Cart.framework/Cart"]
#> "plug-ins"
#> "duplicate-class"
#> ["Checkout",null]
#> ["Shop","PlugIns/Theme.bundle/Theme"]

jq -c '.images[1].counts | del(.fixups, .binds, .dirty_pages)' report.json
#> {"classes":2,"nonlazy_classes":1,"categories":0,"nonlazy_categories":0,"selrefs":0,"initializers":1,"realized_classes":1,"load_methods":1}

# LLVM lists the same fixups.
llvm-objdump-19 --macho --dyld-info --rebase --bind $cart | grep -o '^__DATA.* 0x[0-9A-F]\{8,\} ' |
    awk '{ print $3 }' | sort -u >fixups
diff <(jq '.images[1].counts | .fixups, .dirty_pages' report.json) <(wc -l <fixups; sed 's/...$//' fixups | uniq | wc -l)

# An image for another architecture is listed too.
$CC -arch arm64 -w "$shop/Extra.m" -o Shop.app/Watch
objrun explain Shop.app --json | jq -r '.images[] | select(.unreadable) | "\(.path) \(.role): \(.unreadable)"'
#> Watch unknown: built for another architecture: it has arm64, but not x86_64

# An extension's launch is checked too.
llvm-install-name-tool-19 -delete_rpath @executable_path/../../Frameworks Shop.app/PlugIns/Share.appex/Share
objrun explain Shop.app --json | jq -c '.findings[] | select(.within) | [.kind, .subject, .within]'
#> ["missing-library","@rpath/Cart.framework/Cart","PlugIns/Share.appex/Share"]

# A framework by itself finds its siblings, as it would in an app.
objrun explain Shop.app/Frameworks/Pay.framework --json | jq -c '[.images[].path]'
#> ["Pay","../Cart.framework/Cart"]

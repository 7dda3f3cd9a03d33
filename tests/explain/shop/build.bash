# Builds Shop.app, laid out as for a phone, in the current folder. Meant to be sourced.

shop="$ROOT/tests/explain/shop"

# info_plist EXECUTABLE
info_plist() {
    cat <<PLIST
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>CFBundleExecutable</key>
  <string>$1</string>
</dict>
</plist>
PLIST
}

# bundle FOLDER CC_ARG...
bundle() {
    local name
    name=$(basename "${1%.*}")
    mkdir -p "$1"
    info_plist "$name" >"$1/Info.plist"
    $CC -w "${@:2}" -o "$1/$name"
}

# framework NAME CC_ARG...
framework() {
    bundle "Shop.app/Frameworks/$1.framework" -dynamiclib -install_name "@rpath/$1.framework/$1" "${@:2}"
}

cart=Shop.app/Frameworks/Cart.framework/Cart
pay=Shop.app/Frameworks/Pay.framework/Pay

framework Cart "$shop/Cart.mm"
framework Pay "$shop/Pay.m" $cart
framework Unused "$shop/Extra.m"
bundle Shop.app "$shop/Shop.m" $cart $pay -Wl,-rpath,/usr/lib/swift -Wl,-rpath,@executable_path/Frameworks
bundle Shop.app/PlugIns/Share.appex "$shop/Extra.m" $cart -Wl,-rpath,@executable_path/../../Frameworks
bundle Shop.app/PlugIns/Theme.bundle -bundle "$shop/Extra.m" $cart

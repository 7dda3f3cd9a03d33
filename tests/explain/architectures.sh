# Which slice of a fat file, and which build of an XCFramework, is explained.
. "$ROOT/tests/explain/support.bash"
echo 'volatile int v; __attribute__((constructor)) void WHICH(void) { v = 1; }' >which.c
$CC -dynamiclib -DWHICH=on_intel which.c -o intel
$CC -dynamiclib -DWHICH=on_arm which.c -arch arm64 -o arm
llvm-lipo-19 -create intel arm -output fat

which() {
    objrun explain "$@" --json | jq -r '"\(.arch) \(.steps[] | "\(.image) \(.name)")"'
}
which fat
#> arm64 fat on_arm
which fat --arch x86_64
#> x86_64 fat on_intel
which intel
#> x86_64 intel on_intel
refused intel --arch arm64
#> {{.*}}/intel: built for another architecture: it has x86_64, but not arm64

# build IDENTIFIER PLATFORM VARIANT FILE ARCH...
build() {
    mkdir -p "Kit.xcframework/$1/Kit.framework"
    cp "$4" "Kit.xcframework/$1/Kit.framework/Kit"
    echo "<dict><key>LibraryIdentifier</key><string>$1</string><key>LibraryPath</key><string>Kit.framework</string>"
    echo "<key>SupportedPlatform</key><string>$2</string>${3:+<key>SupportedPlatformVariant</key><string>$3</string>}"
    echo "<key>SupportedArchitectures</key><array>$(printf '<string>%s</string>' "${@:5}")</array></dict>"
}
mkdir Kit.xcframework
{
    echo '<plist><dict><key>AvailableLibraries</key><array>'
    build simulator ios simulator fat arm64 x86_64
    build watch watchos "" arm arm64
    build phone ios "" arm arm64
    echo '</array></dict></plist>'
} >Kit.xcframework/Info.plist
zip -qr Kit.xcframework.zip Kit.xcframework

which Kit.xcframework
#> arm64 phone/Kit.framework/Kit on_arm
which Kit.xcframework.zip --arch x86_64
#> x86_64 simulator/Kit.framework/Kit on_intel
which Kit.xcframework --platform ios-simulator
#> arm64 simulator/Kit.framework/Kit on_arm
refused Kit.xcframework --platform macos
#> {{.*}}: no build has that architecture and platform: there are simulator, watch, phone

$CC -c which.c
rm Kit.xcframework/phone/Kit.framework/Kit
$AR rcs Kit.xcframework/phone/Kit.framework/Kit which.o
refused Kit.xcframework
#> {{.*}}/Kit: a static library, which has no launch of its own: explain what links it

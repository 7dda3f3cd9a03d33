# Apps as they really arrive give the report of the clean folder.
. "$ROOT/tests/explain/shop/build.bash"
objrun explain Shop.app --json >clean.json

# same CASE PATH
same() {
    objrun explain "$2" --json | diff clean.json - && echo "$1"
}

# pack FILE ZIP_ARG...
pack() {
    (cd stage && zip -qry "../$1" . "${@:2}")
}

same "trailing slash" ./Shop.app/
#> trailing slash
mkdir -p stage/Payload
cp -R Shop.app stage/Payload
pack plain.ipa
same ipa plain.ipa
#> ipa
same "unzipped ipa" stage
#> unzipped ipa
pack "odd näme.IPA" -0 -D -fz
same "stored, zip64, no folder entries" "odd näme.IPA"
#> stored, zip64, no folder entries
zip -qr app.zip Shop.app
same "zipped app" app.zip
#> zipped app
zip -qr wrapped.zip stage
same "zipped folder" wrapped.zip
#> zipped folder

app=stage/Payload/Shop.app
mkdir -p stage/__MACOSX/Payload/Shop.app stage/SwiftSupport/iphoneos stage/Payload/._Shop.app $app/Shop.dSYM
for litter in stage/__MACOSX/Payload/Shop.app/Shop stage/SwiftSupport/iphoneos/libswiftCore.dylib $app/._Shop $app/Shop.dSYM/Shop; do
    cp $cart $litter
done
printf '\xca\xfe\xba\xbe\0\0\0\x34' >$app/Java.class
touch stage/iTunesMetadata.plist stage/Payload/.DS_Store $app/$'not\xffutf8'
pack littered.ipa
same litter littered.ipa
#> litter

plistutil -i Shop.app/Info.plist -f bin -o $app/Info.plist
mv $app/Info.plist $app/info.plist
mv stage/Payload stage/payload
pack binary.ipa
same "binary plist, lower case" binary.ipa
#> binary plist, lower case

app=stage/payload/Shop.app
ln -s loop $app/loop
ln -s .. $app/Frameworks/up
ln -s Cart.framework/Cart $app/Frameworks/alias
ln -s / $app/root
pack links.ipa
same "links" links.ipa
#> links
mkfifo $app/pipe
same "links and a pipe on disk" $app
#> links and a pipe on disk

# A Mac app, its framework behind two links, its executable's accent decomposed as Finder stores it.
mac="Café Noir.app/Contents"
mkdir -p "$mac/MacOS" "$mac/Frameworks/Cart.framework/Versions/A/Resources"
info_plist "Café" >"$mac/Info.plist"
cp $cart "$mac/Frameworks/Cart.framework/Versions/A"
info_plist Cart >"$mac/Frameworks/Cart.framework/Versions/A/Resources/Info.plist"
ln -s A "$mac/Frameworks/Cart.framework/Versions/Current"
ln -s Versions/Current/Cart "$mac/Frameworks/Cart.framework/Cart"
$CC -w "$shop/Shop.m" $cart -Wl,-rpath,@executable_path/../frameworks -o "$mac/MacOS/"$'Cafe\xcc\x81'
zip -qry mac.zip "Café Noir.app"
for input in "Café Noir.app" mac.zip "$mac/Frameworks/Cart.framework"; do
    objrun explain "$input" --json | jq -c '[.images[].path, .findings[].subject]'
done
#> ["Contents/MacOS/Café","Contents/Frameworks/Cart.framework/Versions/A/Cart"]
#> ["Contents/MacOS/Café","Contents/Frameworks/Cart.framework/Versions/A/Cart"]
#> ["Versions/A/Cart"]

# Bundles and archives that are damaged or past a limit are refused quickly, in little memory.
## timeout: 180
. "$ROOT/tests/explain/support.bash"
program
mkdir -p Payload/A.app
app=Payload/A.app
cp main $app/A

# pack ZIP_ARG...
pack() {
    rm -f a.ipa
    zip -qry a.ipa Payload "$@"
}

refused absent
#> absent: No such file or directory{{.*}}
mkfifo pipe
refused pipe
#> pipe: not a regular file or a folder
: >empty
refused empty
#> {{.*}}/empty: not a Mach-O file
mkdir folder
refused folder
#> {{.*}}/folder: it neither is nor holds an app, a framework or another bundle
refused main --html folder
#> folder: Is a directory{{.*}}

pack -0
head -c 4000 a.ipa >cut.ipa
refused cut.ipa
#> cut.ipa: damaged or cut short: {{.*}}
poke a.ipa 4000 0xdead
refused a.ipa
#> a.ipa: Payload/A.app/A: Invalid checksum
pack -P secret
refused a.ipa
#> a.ipa: Payload/A.app/A: {{.*[Pp]assword.*}}
mkdir Payload/B.app
touch Payload/B.app/B
pack
refused a.ipa
#> a.ipa: Payload: it holds both A.app and B.app: give the path of one
rm -r Payload/B.app

# Names and links that leave the archive lead nowhere, and nothing is written.
mkdir -p $app/UP/UP/UP
cp main $app/UP/UP/UP/escaped
pack -0 -D
LC_ALL=C sed -i 's|UP/UP/UP|../../..|g' a.ipa
(cd folder && objrun explain ../a.ipa --json) | jq -c '[.images[].path]'
#> ["A"]
find . -name escaped
#> ./Payload/A.app/UP/UP/UP/escaped
rm -r $app/UP
for target in "$PWD/main" ../../main A; do
    ln -sf "$target" $app/new
    mv -T $app/new $app/A
    pack
    refused a.ipa
done
#> a.ipa: Payload/A.app: its executable, A, is missing
#> a.ipa: Payload/A.app: its executable, A, is missing
#> a.ipa: Payload/A.app: its executable, A, is missing
rm $app/A

# A bomb, and one that lies about its size.
cp main $app/A
truncate -s 192M $app/A
pack -1
refused a.ipa
#> a.ipa: Payload/A.app/A: the archive's images unpack to more than {{\d+}} MiB, the limit for its size
pack -1 -D
poke a.ipa $(($(LC_ALL=C grep -obUaP 'PK\x01\x02' a.ipa | tail -1 | cut -d: -f1) + 24)) 20000
refused a.ipa
#> a.ipa: Payload/A.app/A: {{.*(size|larger).*}}
cp main $app/A

echo '<plist><dict><key>CFBundleExecutable' >$app/Info.plist
refused $app
#> {{.*}}/Info.plist: damaged property list: {{.*}}
{ printf '<plist><dict><key>deep</key>'; printf '<array>%.0s' {1..50000}; } >$app/Info.plist
refused $app
#> {{.*}}/Info.plist: damaged property list: {{.*}}
truncate -s 1G $app/Info.plist
refused $app
#> {{.*}}/Info.plist: a property list may not exceed 16 MiB

# A binary list of 40 arrays, each holding the next twice: 2^40 strings in under 1 KiB.
byte() { printf "$(printf '\\x%02x' "$@")"; }
{
    printf bplist00
    byte 0xd1 41 1
    for next in {2..41}; do byte 0xa2 $next $next; done
    byte 0x5f 0x10 255
    printf 'x%.0s' {1..255}
    byte $(seq 8 3 131)
    byte 0 0 0 0 0 0 1 1 0 0 0 0 0 0 0 42 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 133
} >$app/Info.plist
refused $app
#> {{.*}}/Info.plist: a property list may not exceed 16 MiB
rm $app/Info.plist

printf '\xcf\xfa\xed\xfe%.0s' {1..8192} | split -b 4 -a 3 - $app/image-
refused $app
#> {{.*}}/A.app: it holds more than 8192 Mach-O files

# An .app runs the executable that its Info.plist names, in either layout.
source "$ROOT/tests/loader/support.bash"

plist() { echo "<plist><dict><key>CFBundleExecutable</key><string>$1</string></dict></plist>"; }
mkdir -p 'My Mac.app/Contents/MacOS' Phone.app
echo 'int puts(const char *); int main(int argc, char **argv) { puts(argv[0]); puts(argv[1]); }' |
    $CC -x c - -o 'My Mac.app/Contents/MacOS/tool'
plist tool > 'My Mac.app/Contents/Info.plist'
$RUN 'My Mac.app' word
#> My Mac.app/Contents/MacOS/tool
#> word

cp 'My Mac.app/Contents/MacOS/tool' Phone.app/Phone
$RUN Phone.app/ word
#> Phone.app/Phone
#> word
plist other > Phone.app/Info.plist
status $RUN Phone.app
#> objrun: Phone.app: its executable, Phone.app/other, is missing
#> status 126

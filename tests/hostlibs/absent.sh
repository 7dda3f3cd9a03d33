# A symbol that the host's library lacks stops the program, with the package that may provide it.
cat > libz.tbd << 'END'
--- !tapi-tbd
tbd-version: 4
targets: [ x86_64-macos ]
install-name: /usr/lib/libz.1.dylib
exports: [ { targets: [ x86_64-macos ], symbols: [ _strlen ] } ]
...
END
# zlib links to glibc, whose function of this name must not be taken for zlib's.
echo 'long strlen(char *); int main(int argc, char **argv) { return strlen(argv[0]); }' > main.c
$CC -w -fno-builtin main.c libz.tbd -o main
objrun run ./main
#2> objrun: the program used _strlen, which macOS has and objrun lacks
#2> ...
#2>   The host's library stands in for this one. If it is not installed: apt-get install zlib1g
#2> ...
## exit: 134

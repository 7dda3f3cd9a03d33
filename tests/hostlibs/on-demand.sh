# A host library is opened only when a symbol that may be its own is bound.
cat > own.c <<'C'
int own(void) { return 7; }
C
cat > main.c <<'C'
int own(void);
const char *zlibVersion(void);
int main(void) {
#ifdef USES
    if (*zlibVersion() != '1') return 1;
#endif
    return own();
}
C
$CC -dynamiclib own.c -o libown.dylib
$CC -DUSES main.c -lz libown.dylib -o uses
$CC main.c -Wl,-needed-lz libown.dylib -o links
$CC main.c -Wl,-needed-lz libown.dylib -Wl,-flat_namespace -o flat

# Says whether glibc mapped the host's zlib for the program.
zlib() {
    rm -f log.*
    LD_DEBUG=files LD_DEBUG_OUTPUT=log objrun run "$1" 2> /dev/null || echo -n "status $?, "
    if grep -q 'file=libz\.so' log.*; then echo opened; else echo "not opened"; fi
}
zlib ./uses  #> status 7, opened
zlib ./links #> status 7, not opened
# A flat look-up asks it first, and goes on to the library that has the symbol.
zlib ./flat  #> status 7, opened

# A library that re-exports two others still finds its own imports in the right ones.
## variants: chained opcodes native-O2
for name in one two three; do
    echo "const char *$name(void) { return \"$name\"; }" > $name.c
    $CC -dynamiclib $name.c -o "$PWD/lib$name.dylib"
done
echo 'int printf(const char *, ...); char *one(void), *two(void), *three(void);
      void show(void) { printf("%s %s %s\n", one(), two(), three()); }' > outer.c
$CC -dynamiclib outer.c -L. -Wl,-reexport_library,libone.dylib,-reexport-ltwo -lthree -o "$PWD/libouter.dylib"
echo 'int puts(const char *); void show(void); char *two(void); int main(void) { show(); puts(two()); }' > main.c
$CC main.c libouter.dylib -o main
$RUN ./main
#> one two three
#> two

# Libraries are initialized in the order in which they were linked, and the first one's symbol wins.
## variants: chained native-O2
for name in a b x; do
    printf '#include <stdio.h>\n__attribute__((constructor)) static void start(void) { puts("%s"); }
        #ifdef TWIN\nconst char *twin(void) { return "%s wins"; }\n#endif\n' $name $name > $name.c
    $CC -dynamiclib $name.c -o "$PWD/lib$name.dylib"
done
echo 'int main(void) {}' | $CC -x c - -L. -la -lb -lx -o main
$RUN ./main | xargs #> a b x

for name in a b; do $CC -dynamiclib -DTWIN $name.c -o "$PWD/lib$name.dylib"; done
echo 'int puts(const char *); char *twin(void); int main(void) { puts(twin()); }' > main.c
$CC main.c liba.dylib libb.dylib -o main
$RUN ./main | tail -n 1 #> a wins

# Every symbol in exports.txt links, and is bound to a definition when the program runs.
## variants: chained native-O0

names() { grep -v -e '^#' -e '^$' "$ROOT/tests/runtime/exports.txt"; }

if [ "$VARIANT" = chained ]; then
    symbols=$(names | sed -e '/^dyld_stub_binder$/!s/^/_/')
else
    # Native programs have no lazy binder of ours, and no macOS version to ask about.
    symbols=$(names | grep -v -e '^dyld_stub_binder$' -e '^__isPlatformVersionAtLeast$')
fi

{
    echo '#include <stdio.h>'
    number=0
    for symbol in $symbols; do
        echo "extern char symbol$((++number))[] __asm(\"$symbol\");"
    done
    echo 'const void *const addresses[] = {'
    seq -f 'symbol%g,' $number
    echo '};'
    echo 'int main(void) { puts("linked"); }'
} > exports.c

$CC exports.c -framework Foundation -lc++ -o main
$RUN ./main #> linked

# A Mach-O import that objrun lacks would stop the program only at its first use.
if [ "$VARIANT" = chained ]; then
    objrun doctor ./main > doctor.txt || { cat doctor.txt; exit 1; }
fi

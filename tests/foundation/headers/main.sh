# Foundation's headers and its library agree both ways: on every class, protocol, method, type and symbol.
## timeout: 180
echo '#import <Foundation/Foundation.h>' > all.m
$CC -E -P all.m | perl protocols.pl > declared.h
$CC -w -O0 compare.m -o compare
$RUN ./compare

library=$(objrun prefix)/lib/libFoundation.so
ours='^_*(k?(NS|CF|CG)[A-Z_]|kCF|Foundation)'
nm -D --defined-only -j "$library" | grep -E "$ours" | sort > exported
# A top-level declaration ends in `extern` or in its type, and a definition in `static` or `inline`.
$CC -fsyntax-only -Xclang -ast-dump -fno-color-diagnostics all.m |
    sed -nE "/ (static|inline)( |$)/! s/^[|\`]-(Function|Var)Decl [^']* (\w+) '.*/\2/p" |
    grep -E "$ours" | sort -u > declared
comm -23 declared exported | grep -vxFf <(nm -D --defined-only -j "$(objrun prefix)/lib/libobjc.so.4") |
    sed 's/$/ is declared, but not exported/' || true
comm -13 declared exported | grep -v '^_' | sed 's/$/ is exported, but not declared/' || true
echo "$(wc -l < declared) symbols"
#> {{[2-9][0-9]{3}}} methods
#> {{[1-9][0-9]+}} added to NSObject
#> {{[0-9]{4}}} symbols

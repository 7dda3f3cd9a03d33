# The headers compile without a warning in each language, and on either side of Foundation's.
## variants: chained native-O2

for header in "$ROOT"/include/objc/*.h; do
    echo "#include <objc/${header##*/}>"
done > all.h
echo '#include <Block.h>' >> all.h

# -I, because clang keeps quiet about system headers.
check() { $CC -I "$ROOT/include" -Wall -Wextra -Werror -fsyntax-only "$@"; }
check -x c all.h
check -x c++ -nostdinc++ all.h
check -x objective-c -DOBJC_OLD_DISPATCH_PROTOTYPES=1 all.h
check -x objective-c++ -nostdinc++ -fobjc-arc all.h
[ "$VARIANT" != chained ] || check -arch arm64 -x objective-c -fobjc-arc all.h

printf '#include "all.h"\n#import <Foundation/Foundation.h>\n' > before.m
printf '#import <Foundation/Foundation.h>\n#include "all.h"\n' > after.m
$CC -Werror -fsyntax-only -fobjc-arc before.m
$CC -Werror -fsyntax-only after.m

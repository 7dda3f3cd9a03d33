# Foundation's and CoreFoundation's headers compile without a warning in each language, and each alone.
## variants: chained native-O2
## timeout: 180

# Clang keeps quiet about system headers.
check() {
    $CC --no-system-header-prefix=Foundation/ --no-system-header-prefix=CoreFoundation/ \
        -Wall -Wextra -Werror -fsyntax-only "$@"
}

echo '#import <Foundation/Foundation.h>' > foundation.h
for language in objective-c objective-c++; do
    check -x $language foundation.h
    check -x $language -fobjc-arc foundation.h
done
echo '#include <CoreFoundation/CoreFoundation.h>' > core.h
check -x c core.h
check -x c++ core.h

[ "$VARIANT" = chained ] || exit 0
mkdir alone
for header in "$ROOT"/include/frameworks/Foundation/*.h; do
    echo "#import <Foundation/${header##*/}>" > "alone/${header##*/}.m"
done
for header in "$ROOT"/include/frameworks/CoreFoundation/*.h; do
    echo "#include <CoreFoundation/${header##*/}>" > "alone/${header##*/}.c"
done
check alone/*

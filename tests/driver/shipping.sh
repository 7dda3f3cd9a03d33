# A native program that is built to be shipped needs none of the files that objrun keeps.
cat > shape.m <<'END'
#import <Foundation/Foundation.h>
const char *shape(void) { @autoreleasepool { return strdup([[@"square" uppercaseString] UTF8String]); } }
END
echo 'int puts(const char *); const char *shape(void); int main(void) { puts(shape()); }' > main.c
mkdir app plain
objrun cc --native --standalone -dynamiclib shape.m -install_name @rpath/libshape.dylib -o app/libshape.dylib
objrun cc --native --standalone main.c app/libshape.dylib -rpath @executable_path -o app/main
gcc main.c -Lapp -l:libshape.dylib -Wl,-rpath,'$ORIGIN' -o app/foreign
mv app elsewhere
elsewhere/main    #> SQUARE
elsewhere/foreign #> SQUARE
ldd elsewhere/main elsewhere/foreign | grep -oP '=> \K\S*(libFoundation|libobjc)\S*' | LC_ALL=C sort -u
#> {{.*}}/elsewhere/libFoundation.so
#> {{.*}}/elsewhere/libobjc.so.4

echo '#include <objc/NSObject.h>
int main(void) { return ![NSObject new]; }' > object.m
objrun cc --native --standalone object.m -o plain/main
plain/main && ls plain #> main

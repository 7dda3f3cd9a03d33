# The category that explain says wins is the one that runs, however the linker has merged them.
## variants: macho
## no-ld64: it pins the order in which LLVM's linker merges
. "$ROOT/tests/explain/support.bash"
cat >shape.h <<'SOURCE'
#include <stdio.h>
#import <objc/NSObject.h>
@interface Shape : NSObject - (void)draw; @end
@interface NSObject (Declared) - (void)greet; @end
SOURCE
cat >shape.m <<'SOURCE'
#import "shape.h"
@implementation Shape - (void)draw { puts(__func__); } @end
SOURCE
cat >use.m <<'SOURCE'
#import "shape.h"
int main(void) { [[Shape new] greet]; [[Shape new] draw]; }
SOURCE
for name in A B; do
    cat >$name.m <<SOURCE
#import "shape.h"
@implementation Shape ($name) - (void)draw { puts(__func__); } @end
@implementation NSObject ($name) - (void)greet { puts(__func__); } @end
SOURCE
done
for name in shape use A B; do
    $CC -w -c -Xclang -msave-temp-labels $name.m
done

# agree CC_ARG...
agree() {
    $CC use.o "$@" -Wl,-rpath,@executable_path -o main
    objrun explain main --json | jq -r '.findings[] | select(.kind == "category-clash").winner' >predicted
    $RUN ./main | diff predicted -
    paste -s predicted
}

agree shape.o A.o B.o
#> -[NSObject(B) greet]	-[Shape(B) draw]
agree shape.o B.o A.o -Wl,-objc_relative_method_lists
#> -[NSObject(A) greet]	-[Shape(A) draw]
# LLVM's linker merges in link order, which changes the winner.
agree shape.o A.o B.o -Wl,-objc_category_merging
#> -[NSObject(A) greet]	-[Shape(A) draw]
objrun explain main --json | jq -c '.images[0].counts.categories, (.findings[] | [.kind, .losers[]])'
#> 1
#> ["category-clash","-[NSObject(B) greet]"]
#> ["category-clash","-[Shape(B) draw]"]
#> ["category-override","-[Shape draw]"]
llvm-strip-19 main
findings main | grep Shape
#> category-clash | -[Shape draw] | -[Shape(?) draw] | main
#> category-override | -[Shape draw] | -[Shape(?) draw] | main

# Of two sibling libraries the first linked wins, but a client wins over its library.
library libshape.dylib shape.o
library libA.dylib A.o libshape.dylib
library libB.dylib B.o libshape.dylib
agree libshape.dylib libA.dylib libB.dylib
#> -[NSObject(A) greet]	-[Shape(A) draw]
library libB.dylib B.o libshape.dylib libA.dylib
agree libshape.dylib libA.dylib libB.dylib
#> -[NSObject(B) greet]	-[Shape(B) draw]

# Native programs need nothing of objrun's at run time, even with a library of their own.
export XDG_CACHE_HOME=$PWD/cache XDG_DATA_HOME=$PWD/data
cat > shape.m <<'END'
#include <objc/NSObject.h>
@interface Shape : NSObject
@end
@implementation Shape
@end
id make_shape(void) { return [Shape new]; }
END
cat > main.m <<'END'
#include <objc/runtime.h>
#include <stdio.h>
id make_shape(void);
int main(void) { puts(object_getClassName(make_shape())); }
END
mkdir app
objrun cc --native -dynamiclib shape.m -install_name @rpath/libshape.dylib -o app/libshape.dylib
objrun cc --native main.m app/libshape.dylib -rpath @executable_path -o app/main
rm -rf cache data
mv app elsewhere
env -i elsewhere/main #> Shape

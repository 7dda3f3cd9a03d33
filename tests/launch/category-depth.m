// Of two siblings the first linked has the last word, unless the other is deeper in the graph.
// System libraries, such as libc++, add no depth.
//# variants: macho
//# build: $CC -dynamiclib category-depth.m -DBASE -o libbase.dylib
//# build: $CC -dynamiclib category-depth.m -DCATEGORY=one libbase.dylib -o libone.dylib
//# build: $CC -dynamiclib category-depth.m -DCATEGORY=two libbase.dylib -lc++ -o libtwo.dylib
//# build: $CC -dynamiclib category-depth.m -DCATEGORY=deep libbase.dylib libtwo.dylib -o libdeep.dylib
//# build: $CC -c category-depth.m -o main.o
//# build: $CC main.o libbase.dylib libone.dylib libtwo.dylib -o main
//# build: $CC main.o libbase.dylib libone.dylib libdeep.dylib -o deeper
//# run: $RUN ./main
//> -[Base(one) winner]
//# run: $RUN ./deeper
//> -[Base(deep) winner]
#include <objc/NSObject.h>
#include <stdio.h>

@interface Base : NSObject
@end
@interface Base (Declared)
- (void)winner;
@end

#if defined BASE
@implementation Base
@end
#elif defined CATEGORY
@implementation Base (CATEGORY)
- (void)winner { puts(__func__); }
@end
#else
int main(void) { [[Base new] winner]; }
#endif

// A diamond of libraries. Each image runs its +load methods and then its constructors, after those
// of everything it links. Terminators run in the reverse order.
//# variants: macho
//# build: $CC -dynamiclib order.m -DIMAGE=base -o libbase.dylib
//# build: $CC -dynamiclib order.m -DIMAGE=left libbase.dylib -o libleft.dylib
//# build: $CC -dynamiclib order.m -DIMAGE=right libbase.dylib -o libright.dylib
//# build: $CC order.m -DIMAGE=app -DMAIN libright.dylib libleft.dylib -o main
#include <objc/NSObject.h>
#include <stdio.h>

#define QUOTED(word) #word
#define NAME(image) QUOTED(image)

@interface IMAGE : NSObject
@end
@implementation IMAGE
+ (void)load { puts(NAME(IMAGE) " +load"); }
@end

__attribute__((constructor)) static void first(void) { puts(NAME(IMAGE) " first constructor"); }
__attribute__((constructor)) static void second(void) { puts(NAME(IMAGE) " second constructor"); }
__attribute__((destructor)) static void last(void) { puts(NAME(IMAGE) " destructor"); }

#ifdef MAIN
int main(void) { puts("main"); }
#endif

//> base +load
//> base first constructor
//> base second constructor
//> right +load
//> right first constructor
//> right second constructor
//> left +load
//> left first constructor
//> left second constructor
//> app +load
//> app first constructor
//> app second constructor
//> main
//> app destructor
//> left destructor
//> right destructor
//> base destructor

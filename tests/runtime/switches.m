// What each OBJC_* switch prints.
//[macho]# flags: -Wl,-no_objc_category_merging
//# variants: opcodes native-O2

// Only some values turn a switch on.
//# run: OBJC_PRINT_LOAD_METHODS=NO OBJC_PRINT_IMAGES=0 OBJC_PRINT_ALLOC= OBJC_DEBUG_NIL_SYNC=yesterday $RUN ./main

//# run: for value in yes 1 True ON; do OBJC_DEBUG_NIL_SYNC=$value $RUN ./main; done 2>&1 | grep -c 'NIL SYNC'
//> 4

//# run: OBJC_DEBUG_NIL_SYNC=Fatal OBJC_DEBUG_DONT_CRASH=1 $RUN ./main
//2> objc[{{\d+}}]: NIL SYNC DEBUG: @synchronized(nil){{.*}}
//2> objc[{{\d+}}]: HALTED
//# exit: 1

//# run: OBJC_HELP=1 $RUN ./main
//2> objc[{{\d+}}]: Objective-C runtime debugging. Set variable=YES to enable.
//2> ...
//2> objc[{{\d+}}]: OBJC_PRINT_LOAD_METHODS: {{.+}}
//2> ...

//# run: OBJC_PRINT_OPTIONS=1 OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
//2> objc[{{\d+}}]: OBJC_PRINT_OPTIONS is set
//2> objc[{{\d+}}]: OBJC_DISABLE_NONPOINTER_ISA is set

//# run: OBJC_PRINT_LOAD_METHODS=YES $RUN ./main
//2> objc[{{\d+}}]: LOAD: class 'Eager' scheduled for +load
//2> objc[{{\d+}}]: LOAD: category 'Eager(Extra)' scheduled for +load
//2> objc[{{\d+}}]: LOAD: +[Eager load]
//2>
//2> objc[{{\d+}}]: LOAD: +[Eager(Extra) load]
//2>

//# run: OBJC_PRINT_IMAGES=YES $RUN ./main
//2> objc[{{\d+}}]: IMAGES: processing {{\d+}} newly-mapped images...
//2>
//2> ...
//2> objc[{{\d+}}]: IMAGES: loading image for {{.*}}main (has class properties)
//2>

//# run: OBJC_PRINT_INITIALIZE_METHODS=YES $RUN ./main
//2> ...
//2> objc[{{\d+}}]: INITIALIZE: thread {{0x[0-9a-f]+}}: calling +[Lazy initialize]
//2> objc[{{\d+}}]: INITIALIZE: thread {{0x[0-9a-f]+}}: finished +[Lazy initialize]
//2> objc[{{\d+}}]: INITIALIZE: thread {{0x[0-9a-f]+}}: Lazy is fully +initialized
//2> objc[{{\d+}}]: INITIALIZE: thread {{0x[0-9a-f]+}}: setInitialized(Lazy)

//# run: OBJC_PRINT_CLASS_SETUP=YES $RUN ./main
//2> objc[{{\d+}}]: CLASS: found {{\d+}} classes during launch
//2> ...
//2> objc[{{\d+}}]: CLASS: attaching 1 categories to existing class 'Eager'{{ ?}}
//2> ...
//2> objc[{{\d+}}]: CLASS: realizing class 'Lazy' {{0x[0-9a-f]+ 0x[0-9a-f]+ #\d+ ?}}
//2> objc[{{\d+}}]: CLASS: realizing class 'Lazy' (meta) {{0x[0-9a-f]+ 0x[0-9a-f]+ #\d+ ?}}
//2> objc[{{\d+}}]: CLASS: methodizing class 'Lazy' (meta)
//2> objc[{{\d+}}]: CLASS: methodizing class 'Lazy'{{ ?}}

//# run: OBJC_PRINT_REPLACED_METHODS=YES $RUN ./main
//2> objc[{{\d+}}]: REPLACED: -[Eager work]  by category Extra  (IMP was {{0x[0-9a-f]+}} ({{.*}}main), now {{0x[0-9a-f]+}} ({{.*}}main))

//# run: OBJC_DEBUG_MISSING_POOLS=YES $RUN ./main
//2> objc[{{\d+}}]: MISSING POOLS: ({{0x[0-9a-f]+}}) Object {{0x[0-9a-f]+}} of class Lazy autoreleased with no pool in place - just leaking - break on objc_autoreleaseNoPool() to debug

//# run: OBJC_DEBUG_NIL_SYNC=YES $RUN ./main
//2> objc[{{\d+}}]: NIL SYNC DEBUG: @synchronized(nil){{.*}}

// The pool can also be printed on request.
//# run: $RUN ./main print-pool
//2> ...
//2> objc[{{\d+}}]: AUTORELEASE POOLS for thread {{0x[0-9a-f]+}}
//2> ...
//2> objc[{{\d+}}]: {{.*0x[0-9a-f]+ +}}Lazy
//2> ...
#include "check.h"
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@interface Eager : NSObject
@end
@implementation Eager
+ (void)load {}
- (void)work {}
@end
@implementation Eager (Extra)
+ (void)load {}
- (void)work {}
@end

@interface Lazy : NSObject
@end
@implementation Lazy
@end

int main(int argc, char **argv) {
    id object = [[Lazy new] autorelease], nothing = nil;
    @autoreleasepool {
        @synchronized(nothing) {
            objc_retainAutorelease(object);
        }
        if (argc > 1)
            _objc_autoreleasePoolPrint();
    }
}

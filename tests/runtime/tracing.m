// The switches that report one kind of event, and the warnings about misused reflection.
//# variants: opcodes native-O2
//# flags: -fobjc-weak
//# run: $RUN ./main

//# run: OBJC_PRINT_RESOLVED_METHODS=YES $RUN ./main
//2> objc[{{\d+}}]: RESOLVE: method -[Custom late] dynamically resolved to {{0x[0-9a-f]+}}

//# run: OBJC_PRINT_PROTOCOL_SETUP=YES $RUN ./main
//2> ...
//2> objc[{{\d+}}]: PROTOCOLS: protocol at {{0x[0-9a-f]+}} is Marker
//2> ...

//# run: OBJC_PRINT_FUTURE_CLASSES=YES $RUN ./main
//2> objc[{{\d+}}]: FUTURE: reserving {{0x[0-9a-f]+}} for Later

//# run: OBJC_PRINT_CXX_CTORS=YES $RUN ./main
//2> objc[{{\d+}}]: CXX: calling C++ destructors for class Custom

//# run: OBJC_PRINT_CUSTOM_RR=YES OBJC_PRINT_CUSTOM_AWZ=YES OBJC_PRINT_CUSTOM_CORE=YES $RUN ./main 2>&1 | grep -o 'CUSTOM.* Custom.*' | sort
//> CUSTOM AWZ: {{ *}}Custom (meta)
//> CUSTOM Core: {{ *}}Custom
//> CUSTOM RR: {{ *}}Custom

//# run: OBJC_PRINT_CACHE_SETUP=YES $RUN ./main
//2> ...
//2> objc[{{\d+}}]: CACHES: growing the cache of -[Custom] to {{\d+}} buckets
//2> ...

//# run: OBJC_PRINT_POOL_HIGHWATER=YES $RUN ./main
//2> objc[{{\d+}}]: POOL HIGHWATER: new high water mark of {{100\d}} pending releases for thread {{0x[0-9a-f]+}}:
//2> ...

//# run: OBJC_PRINT_IMAGE_TIMES=YES $RUN ./main
//2> objc[{{\d+}}]: {{[0-9.]+}} ms: IMAGE TIMES: {{.+}}
//2> ...

//# run: OBJC_PRINT_RAW_ISA=YES OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
//2> objc[{{\d+}}]: RAW ISA: disabling non-pointer isa because {{.+}}

//# run: OBJC_DISABLE_TAGGED_POINTERS=YES $RUN ./main
//2> objc[{{\d+}}]: tagged pointers are disabled
//# signal: SIGABRT

//# run: $RUN ./main misuse
//2> objc[{{\d+}}]: objc_registerClassPair: class 'Made' was already registered!
//2> objc[{{\d+}}]: objc_disposeClassPair: class 'Custom' was not allocated with objc_allocateClassPair!
//2> objc[{{\d+}}]: *** Can't set ivar layout for already-registered class 'Made'
//2> objc[{{\d+}}]: protocol_addProtocol: {{.*}}protocol 'Marker' is not under construction!
//2> objc[{{\d+}}]: __weak variable at {{0x[0-9a-f]+}} holds {{0x[0-9a-f]+}} instead of {{0x[0-9a-f]+}}. {{.*}}
//2> ...
#include "check.h"

@protocol Marker
@end

static void nothing(id self, SEL _cmd) {}

@interface Custom : NSObject <Marker> {
    __weak id needsDestructor;
}
@end
@implementation Custom
+ (id)alloc { return [super alloc]; }
- (id)retain { return [super retain]; }
- (id)self { return self; }
+ (BOOL)resolveInstanceMethod:(SEL)selector { return class_addMethod(self, selector, (IMP)nothing, "v@:"); }
@end

static void misuse(void) {
    Class made = objc_allocateClassPair([NSObject class], "Made", 0);
    objc_registerClassPair(made);
    objc_registerClassPair(made);
    objc_disposeClassPair([Custom class]);
    class_setIvarLayout(made, (const uint8_t *)"\x01");
    protocol_addProtocol(@protocol(Marker), @protocol(NSObject));

    id object = [made new], weak;
    objc_initWeak(&weak, object);
    weak = made;
    [object release];
    CHECK(weak == made && objc_getClass("Custom"));
}

int main(int argc, char **argv) {
    void *pool = objc_autoreleasePoolPush();
    id object = [Custom new];
    SEND(void, object, @selector(late));
    for (int i = 0; i < 1000; i++) {
        char name[20];
        snprintf(name, sizeof name, "method%d", i % 50);
        class_addMethod([Custom class], sel_registerName(name), (IMP)nothing, "v@:");
        SEND(void, objc_retainAutorelease(object), sel_registerName(name));
    }
    objc_autoreleasePoolPush();
    objc_autoreleasePoolPop(pool);
    CHECK([object conformsToProtocol:@protocol(Marker)]);
    [object release];

    objc_getFutureClass("Later");
    _objc_registerTaggedPointerClass(1, [Custom class]);
    if (argc > 1)
        misuse();
}

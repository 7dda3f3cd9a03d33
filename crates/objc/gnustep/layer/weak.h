// How a collection holds a pointer, where that may be weakly. Base, as GCC builds it, stores a
// weak pointer plainly, and is left with it when the object goes.
#import "support.h"

typedef struct {
    NSPointerFunctions *functions;
    BOOL isWeak, isStrong, copies, frees;
} Holding;

// Base has no way to read a set of functions' options back.
static char optionsKey;

WRAPPER(id, initFunctions, id self, SEL command, NSPointerFunctionsOptions options) {
    self = initFunctionsInBase(self, command, options);
    if (options) objc_setAssociatedObject(self, &optionsKey, @(options), OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    return self;
}

static Holding holdingFor(NSPointerFunctions *functions) {
    NSUInteger options = [objc_getAssociatedObject(functions, &optionsKey) unsignedIntegerValue];
    NSUInteger memory = options & 0xff, personality = options & 0xff00;
    BOOL isObject = personality == NSPointerFunctionsObjectPersonality ||
                    personality == NSPointerFunctionsObjectPointerPersonality;
    return (Holding){
        .functions = functions,
        .isWeak = memory == NSPointerFunctionsWeakMemory || memory == NSPointerFunctionsZeroingWeakMemory,
        .isStrong = memory == NSPointerFunctionsStrongMemory && isObject,
        .copies = (options & NSPointerFunctionsCopyIn) != 0,
        .frees = memory == NSPointerFunctionsMallocMemory,
    };
}

// `place` holds nothing yet, and must not move.
static void hold(Holding holding, void **place, void *value) {
    if (holding.isWeak) {
        objc_initWeakOrNil((id *)place, value);
    } else if (holding.isStrong) {
        *place = holding.copies ? [(id)value copy] : [(id)value retain];
    } else {
        *place = holding.copies && value ? [holding.functions acquireFunction](value, [holding.functions sizeFunction], YES) : value;
    }
}

static void *held(Holding holding, void **place) {
    return holding.isWeak ? objc_loadWeak((id *)place) : *place;
}

static BOOL hasGone(Holding holding, void **place) {
    return holding.isWeak && !__atomic_load_n(place, __ATOMIC_RELAXED);
}

static void letGo(Holding holding, void **place) {
    if (holding.isWeak) objc_destroyWeak((id *)place);
    if (holding.isStrong) [(id)*place release];
    if (holding.frees) free(*place);
}

AT_LOAD(rememberPointerOptions) {
    WRAP(CLASS(NSConcretePointerFunctions), initWithOptions:, initFunctions);
}

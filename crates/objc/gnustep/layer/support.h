// The layer joins Apple-ABI code to GNUstep Base, and mends only what would be unsafe under ARC.
//
// `objrun cc --gnustep` builds it once for the Base that is installed. Every .m file here is compiled
// into one unit, without ARC, and shares with the others only what a header declares. What is not
// static or hidden is exported.
#import <Foundation/Foundation.h>
#import <objc/objc-internal.h>
#import <objc/runtime.h>

#define PRIVATE __attribute__((visibility("hidden")))

// Defines a function that runs once Base is loaded, before any of the program's code. The layer's
// own categories may not be attached yet.
#define AT_LOAD(name)                                                                        \
    static void name(void);                                                                  \
    __attribute__((used, section(".init_array.objrun"))) static void (*name##Entry)(void) = name; \
    static void name(void)

// Gives one of Base's classes a method, and returns the one that it had or inherited. Bases differ,
// so if there is none, it does nothing.
static void *wrapMethod(Class class, SEL selector, void *wrapper) {
    Method old = class_getInstanceMethod(class, selector);
    if (!old) return NULL;
    IMP wrapped = method_getImplementation(old);
    class_replaceMethod(class, selector, (IMP)wrapper, method_getTypeEncoding(old));
    return (void *)wrapped;
}

// The function that `wrapper` has replaced is `wrapperInBase`.
#define WRAPPER(result, wrapper, ...) \
    static result (*wrapper##InBase)(__VA_ARGS__); \
    static result wrapper(__VA_ARGS__)
#define WRAP(class, method, wrapper) (wrapper##InBase = wrapMethod(class, @selector(method), wrapper))
#define CLASS(name) objc_getClass(#name)
#define METACLASS(name) objc_getMetaClass(#name)

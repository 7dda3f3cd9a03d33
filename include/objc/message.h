// Sending messages from C.
//
// Each function here finds a method and jumps to it with the arguments untouched. Cast it to the
// method's own type before calling:
//
//     int sum = ((int (*)(id, SEL, int))objc_msgSend)(counter, @selector(add:), 2);
#ifndef _OBJC_MESSAGE_H
#define _OBJC_MESSAGE_H

#include <objc/runtime.h>

#ifndef OBJC_SUPER
#define OBJC_SUPER
// Stands in for the receiver in objc_msgSendSuper, whose search begins at `super_class`.
struct objc_super {
    __unsafe_unretained id receiver;
    __unsafe_unretained Class super_class;
};
#endif

#if OBJC_OLD_DISPATCH_PROTOTYPES
#define _OBJC_DISPATCHER(result, name, ...) OBJC_EXPORT result name(__VA_ARGS__, ...)
#else
#define _OBJC_DISPATCHER(result, name, ...) OBJC_EXPORT void name(void)
#endif

// clang has built-in variadic declarations of some of these.
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#endif

_OBJC_DISPATCHER(id, objc_msgSend, id receiver, SEL selector);
_OBJC_DISPATCHER(id, objc_msgSendSuper, struct objc_super *receiver, SEL selector);
// Calls a known method, passing its name as the selector.
_OBJC_DISPATCHER(id, method_invoke, id receiver, Method method);
// As a method's implementation, this forwards the message.
_OBJC_DISPATCHER(id, _objc_msgForward, id receiver, SEL selector);

// The same, for methods that return a structure in memory.
_OBJC_DISPATCHER(void, objc_msgSend_stret, id receiver, SEL selector) OBJC_ARM64_UNAVAILABLE;
_OBJC_DISPATCHER(void, objc_msgSendSuper_stret, struct objc_super *receiver, SEL selector)
    OBJC_ARM64_UNAVAILABLE;
_OBJC_DISPATCHER(void, method_invoke_stret, id receiver, Method method) OBJC_ARM64_UNAVAILABLE;
_OBJC_DISPATCHER(void, _objc_msgForward_stret, id receiver, SEL selector) OBJC_ARM64_UNAVAILABLE;

// For results on the x87 stack, where a nil receiver must leave one zero or two.
#ifdef __x86_64__
_OBJC_DISPATCHER(long double, objc_msgSend_fpret, id receiver, SEL selector);
_OBJC_DISPATCHER(_Complex long double, objc_msgSend_fp2ret, id receiver, SEL selector);
#endif

#ifdef __clang__
#pragma clang diagnostic pop
#endif

#endif

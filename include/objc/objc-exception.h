// What @throw and @catch compile to, and the hooks around them.
#ifndef __OBJC_EXCEPTION_H_
#define __OBJC_EXCEPTION_H_

#include <objc/objc.h>
#include <stdint.h>

OBJC_EXPORT void objc_exception_throw(id exception) OBJC_NORETURN;
OBJC_EXPORT void objc_exception_rethrow(void) OBJC_NORETURN;
OBJC_EXPORT id objc_begin_catch(void *unwindException);
OBJC_EXPORT void objc_end_catch(void);
OBJC_EXPORT void objc_terminate(void) OBJC_NORETURN;

// Each setter returns the function that it replaces.

// Sees each object before it is thrown, and returns the object to throw.
typedef id (*objc_exception_preprocessor)(id exception);
OBJC_EXPORT objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor function);

// Decides whether a @catch of a class takes an exception.
typedef int (*objc_exception_matcher)(Class catchClass, id exception);
OBJC_EXPORT objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher function);

// Sees an exception that nothing catches. The program ends when it returns.
typedef void (*objc_uncaught_exception_handler)(id exception);
OBJC_EXPORT objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler function);

// Called when an exception unwinds to the nearest @try around the caller. Returns a token,
// or 0 outside any @try. Removing one that has been called, or is another thread's, stops the program.
typedef void (*objc_exception_handler)(id unused, void *context);
OBJC_EXPORT uintptr_t objc_addExceptionHandler(objc_exception_handler function, void *context);
OBJC_EXPORT void objc_removeExceptionHandler(uintptr_t token);

#endif

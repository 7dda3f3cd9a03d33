// The language's basic types, and selectors.
#ifndef _OBJC_OBJC_H_
#define _OBJC_OBJC_H_

#include <objc/objc-api.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct objc_class *Class;
struct objc_object {
    Class isa OBJC_ISA_AVAILABILITY;
};
typedef struct objc_object *id;
typedef struct objc_selector *SEL;

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_object Protocol;
#endif

// A method's function. It takes the receiver and the selector first; cast it before calling.
#if OBJC_OLD_DISPATCH_PROTOTYPES
typedef id (*IMP)(id, SEL, ...);
#else
typedef void (*IMP)(void);
#endif

#if defined(__OBJC_BOOL_IS_BOOL) && __OBJC_BOOL_IS_BOOL
#define OBJC_BOOL_IS_BOOL 1
typedef bool BOOL;
#else
#define OBJC_BOOL_IS_BOOL 0
#define OBJC_BOOL_IS_CHAR 1
typedef signed char BOOL;
#endif
#define OBJC_BOOL_DEFINED

#if __has_feature(objc_bool)
#define YES __objc_yes
#define NO __objc_no
#else
#define YES ((BOOL)1)
#define NO ((BOOL)0)
#endif

#if defined(__cplusplus) && __cplusplus >= 201103L
#define _OBJC_NULL nullptr
#else
#define _OBJC_NULL NULL
#endif
#ifndef nil
#define nil _OBJC_NULL
#endif
#ifndef Nil
#define Nil _OBJC_NULL
#endif

// So that headers shared with ARC code compile without it.
#if !__has_feature(objc_arc)
#ifndef __strong
#define __strong
#endif
#ifndef __unsafe_unretained
#define __unsafe_unretained
#endif
#ifndef __autoreleasing
#define __autoreleasing
#endif
#endif

typedef struct _malloc_zone_t *objc_zone_t;
typedef const void *objc_objectptr_t;

// Equal names give the same selector, so selectors compare with ==.
OBJC_EXPORT SEL sel_registerName(const char *name);
OBJC_EXPORT SEL sel_getUid(const char *name);
OBJC_EXPORT const char *sel_getName(SEL selector);
OBJC_EXPORT BOOL sel_isMapped(SEL selector);

OBJC_EXPORT const char *object_getClassName(id object);
// The extra bytes asked of class_createInstance or objc_allocateClassPair.
OBJC_EXPORT void *object_getIndexedIvars(id object);

// Casts from before ARC had keywords for them. Old binaries still call them.
#if defined(OBJC_DECLARE_SYMBOLS) && OBJC_DECLARE_SYMBOLS
#define _OBJC_USE_CAST(cast)
#else
#define _OBJC_USE_CAST(cast) OBJC_UNAVAILABLE("write a " cast " cast")
#endif
OBJC_EXPORT id objc_retainedObject(objc_objectptr_t pointer) _OBJC_USE_CAST("__bridge_transfer");
OBJC_EXPORT id objc_unretainedObject(objc_objectptr_t pointer) _OBJC_USE_CAST("__bridge");
OBJC_EXPORT objc_objectptr_t objc_unretainedPointer(id object) _OBJC_USE_CAST("__bridge");

#endif

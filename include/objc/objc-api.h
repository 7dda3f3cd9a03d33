// Linkage and attribute macros shared by the runtime's headers.
#ifndef _OBJC_OBJC_API_H_
#define _OBJC_OBJC_API_H_

#include <stddef.h>
#include <sys/types.h>

// Mac programs count on getting these along with any runtime header.
#ifdef __APPLE__
#include <Availability.h>
#include <AvailabilityMacros.h>
#include <TargetConditionals.h>
#elif defined(__OBJC__) && !defined(__unused)
#define __unused __attribute__((unused))
#endif

// GCC lacks clang's feature tests and nullability keywords.
#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#ifndef __has_extension
#define __has_extension __has_feature
#endif
#if !__has_feature(nullability) && !defined(_Nullable)
#define _Nullable
#define _Nonnull
#define _Null_unspecified
#endif

#ifndef OBJC_API_VERSION
#define OBJC_API_VERSION 2
#endif
#define OBJC_NO_GC 1

// Define this as 1 to declare objc_msgSend and IMP as variadic functions that need no cast.
// arm64 passes variadic arguments differently, so the choice does not exist there.
#if defined(__arm64__) || !defined(OBJC_OLD_DISPATCH_PROTOTYPES)
#undef OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_OLD_DISPATCH_PROTOTYPES 0
#endif

#ifndef OBJC_EXTERN
#ifdef __cplusplus
#define OBJC_EXTERN extern "C"
#else
#define OBJC_EXTERN extern
#endif
#endif
#ifndef OBJC_VISIBLE
#define OBJC_VISIBLE __attribute__((visibility("default")))
#endif
#ifndef OBJC_EXPORT
#define OBJC_EXPORT OBJC_EXTERN OBJC_VISIBLE
#endif
#ifndef OBJC_IMPORT
#define OBJC_IMPORT extern
#endif
#ifndef OBJC_INLINE
#define OBJC_INLINE __inline
#endif

#define OBJC_DEPRECATED(advice) __attribute__((deprecated(advice)))
#define OBJC_UNAVAILABLE(advice) __attribute__((unavailable(advice)))
#define OBJC_COLD __attribute__((cold))
#define OBJC_NORETURN __attribute__((noreturn))
#ifndef OBJC_ISA_AVAILABILITY
#define OBJC_ISA_AVAILABILITY OBJC_DEPRECATED("the isa is not a plain pointer: use object_getClass")
#endif

#if __has_feature(objc_arc)
#define OBJC_ARC_UNAVAILABLE OBJC_UNAVAILABLE("ARC manages this itself")
#else
#define OBJC_ARC_UNAVAILABLE
#endif

#ifdef __arm64__
#define OBJC_ARM64_UNAVAILABLE OBJC_UNAVAILABLE("arm64 needs no separate entry point")
#else
#define OBJC_ARM64_UNAVAILABLE
#endif

#if defined(__clang__) && defined(__OBJC__)
#define OBJC_ROOT_CLASS __attribute__((objc_root_class))
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#else
#define OBJC_ROOT_CLASS
#define OBJC_RETURNS_RETAINED
#endif

#ifdef __clang__
#define OBJC_NOESCAPE __attribute__((noescape))
#define OBJC_NOT_TAIL_CALLED __attribute__((not_tail_called))
#else
#define OBJC_NOESCAPE
#define OBJC_NOT_TAIL_CALLED
#endif

// One version of the runtime serves every deployment target, and there is no Swift or collector.
#define OBJC_AVAILABLE(...)
#define OBJC_SWIFT_UNAVAILABLE(advice)
#define OBJC_REFINED_FOR_SWIFT
#define OBJC_GC_UNAVAILABLE

// Both follow `typedef` and precede the braces of the enumerators.
#if __has_feature(objc_fixed_enum) || __has_feature(cxx_strong_enums)
#define OBJC_ENUM(type, name) enum name : type name; enum name : type
#else
#define OBJC_ENUM(type, name) type name; enum
#endif
#if __has_feature(cxx_strong_enums)
#define OBJC_OPTIONS(type, name) type name; enum : type
#else
#define OBJC_OPTIONS(type, name) OBJC_ENUM(type, name)
#endif

#endif

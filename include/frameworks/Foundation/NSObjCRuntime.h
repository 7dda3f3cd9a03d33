#pragma once

#include <CoreFoundation/CFBase.h>
#include <objc/NSObjCRuntime.h>

#define FOUNDATION_EXTERN OBJC_EXTERN
#define FOUNDATION_EXPORT FOUNDATION_EXTERN
#define FOUNDATION_IMPORT FOUNDATION_EXTERN
#define FOUNDATION_STATIC_INLINE static __inline__
#define FOUNDATION_EXTERN_INLINE extern __inline__

// Libraries define these for older SDKs, sometimes before they import Foundation.
#ifndef NS_INLINE
#define NS_INLINE static __inline__ __attribute__((always_inline))
#endif
#ifndef NS_REQUIRES_NIL_TERMINATION
#define NS_REQUIRES_NIL_TERMINATION __attribute__((sentinel(0, 1)))
#endif
#ifndef NS_FORMAT_FUNCTION
#define NS_FORMAT_FUNCTION(text, first) __attribute__((format(__NSString__, text, first)))
#endif
#ifndef NS_FORMAT_ARGUMENT
#define NS_FORMAT_ARGUMENT(text) __attribute__((format_arg(text)))
#endif
#ifndef NS_RETURNS_RETAINED
#define NS_RETURNS_RETAINED __attribute__((ns_returns_retained))
#endif
#ifndef NS_RETURNS_NOT_RETAINED
#define NS_RETURNS_NOT_RETAINED __attribute__((ns_returns_not_retained))
#endif
#ifndef NS_RETURNS_INNER_POINTER
#define NS_RETURNS_INNER_POINTER __attribute__((objc_returns_inner_pointer))
#endif
#ifndef NS_REQUIRES_SUPER
#define NS_REQUIRES_SUPER __attribute__((objc_requires_super))
#endif
#ifndef NS_ROOT_CLASS
#define NS_ROOT_CLASS __attribute__((objc_root_class))
#endif
#ifndef NS_UNAVAILABLE
#define NS_UNAVAILABLE __attribute__((unavailable))
#endif
#ifndef NS_NOESCAPE
#define NS_NOESCAPE CF_NOESCAPE
#endif
#ifndef NS_ENUM
#define NS_ENUM(...) CF_ENUM(__VA_ARGS__)
#endif
#ifndef NS_OPTIONS
#define NS_OPTIONS(type, name) CF_OPTIONS(type, name)
#endif
#ifndef NS_ASSUME_NONNULL_BEGIN
#define NS_ASSUME_NONNULL_BEGIN CF_ASSUME_NONNULL_BEGIN
#endif
#ifndef NS_ASSUME_NONNULL_END
#define NS_ASSUME_NONNULL_END CF_ASSUME_NONNULL_END
#endif

#define NS_BLOCKS_AVAILABLE 1
#define NS_NONATOMIC_IOSONLY atomic
#define NS_NONATOMIC_IPHONEONLY NS_NONATOMIC_IOSONLY
#define NS_WARN_UNUSED_RESULT CF_WARN_UNUSED_RESULT
#define NS_NO_TAIL_CALL CF_NO_TAIL_CALL
#define NS_RELEASES_ARGUMENT __attribute__((ns_consumed))
#define NS_REPLACES_RECEIVER __attribute__((ns_consumes_self)) NS_RETURNS_RETAINED
#define NS_REQUIRES_PROPERTY_DEFINITIONS __attribute__((objc_requires_property_definitions))
#define NS_PROTOCOL_REQUIRES_EXPLICIT_IMPLEMENTATION __attribute__((objc_protocol_requires_explicit_implementation))
#define NS_AUTOMATED_REFCOUNT_WEAK_UNAVAILABLE __attribute__((objc_arc_weak_reference_unavailable))
#define NS_AUTOMATED_REFCOUNT_UNAVAILABLE OBJC_ARC_UNAVAILABLE
#define NS_HEADER_AUDIT_BEGIN(...) NS_ASSUME_NONNULL_BEGIN
#define NS_HEADER_AUDIT_END(...) NS_ASSUME_NONNULL_END
#if __has_feature(objc_arc)
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((objc_precise_lifetime))
#else
#define NS_VALID_UNTIL_END_OF_SCOPE
#endif

#define NS_CLOSED_ENUM(type, name) CF_CLOSED_ENUM(type, name)
#define __NS_NAMED_ERROR_ENUM(domain, name) NS_ENUM(NSInteger, name)
#define __NS_ANON_ERROR_ENUM(domain) NS_ENUM(NSInteger)
#define NS_ERROR_ENUM(...) __CF_ENUM_GET_MACRO(__VA_ARGS__, __NS_NAMED_ERROR_ENUM, __NS_ANON_ERROR_ENUM, )(__VA_ARGS__)

// One version of the frameworks serves every deployment target, and there is no Swift.
#define NS_AVAILABLE(...)
#define NS_AVAILABLE_MAC(...)
#define NS_AVAILABLE_IOS(...)
#define NS_DEPRECATED(...)
#define NS_DEPRECATED_MAC(...)
#define NS_DEPRECATED_IOS(...)
#define NS_ENUM_AVAILABLE(...)
#define NS_ENUM_AVAILABLE_MAC(...)
#define NS_ENUM_AVAILABLE_IOS(...)
#define NS_ENUM_DEPRECATED(...)
#define NS_ENUM_DEPRECATED_MAC(...)
#define NS_ENUM_DEPRECATED_IOS(...)
#define NS_EXTENSION_UNAVAILABLE(...)
#define NS_EXTENSION_UNAVAILABLE_MAC(...)
#define NS_EXTENSION_UNAVAILABLE_IOS(...)
#define NS_SWIFT_UNAVAILABLE(...)
#define NS_SWIFT_NAME(...)
#define NS_AVAILABLE_IPHONE(...)
#define NS_DEPRECATED_IPHONE(...)
#define NS_DEPRECATED_WITH_REPLACEMENT_MAC(...)
#define NS_CLASS_AVAILABLE(...)
#define NS_CLASS_AVAILABLE_MAC(...)
#define NS_CLASS_AVAILABLE_IOS(...)
#define NS_CLASS_DEPRECATED(...)
#define NS_CLASS_DEPRECATED_MAC(...)
#define NS_CLASS_DEPRECATED_IOS(...)
#define NS_SWIFT_ASYNC(...)
#define NS_SWIFT_ASYNC_NAME(...)
#define NS_SWIFT_ASYNC_THROWS_ON_TRUE(...)
#define NS_SWIFT_ASYNC_THROWS_ON_FALSE(...)
#define NS_SWIFT_UNAVAILABLE_FROM_ASYNC(...)
#define NS_REFINED_FOR_SWIFT_ASYNC(...)
#define NS_STRING_ENUM
#define NS_EXTENSIBLE_STRING_ENUM
#define NS_TYPED_ENUM
#define NS_TYPED_EXTENSIBLE_ENUM
#define NS_REFINED_FOR_SWIFT
#define NS_SWIFT_NOTHROW
#define NS_SWIFT_SENDABLE
#define NS_SWIFT_NONSENDABLE
#define NS_SWIFT_SENDING
#define NS_SWIFT_UI_ACTOR
#define NS_SWIFT_MAIN_ACTOR
#define NS_SWIFT_NONISOLATED
#define NS_SWIFT_NONISOLATED_UNSAFE
#define NS_SWIFT_DISABLE_ASYNC
#define NS_SWIFT_BRIDGED_TYPEDEF

// Each argument is evaluated once, and uses may nest.
#define __NSX_PASTE__(first, second) first##second
#define __NS_CHOOSE(a, b, n, lesser, greater) __extension__({ \
    __typeof__(a) __NSX_PASTE__(__a, n) = (a); \
    __typeof__(b) __NSX_PASTE__(__b, n) = (b); \
    __NSX_PASTE__(__a, n) < __NSX_PASTE__(__b, n) ? __NSX_PASTE__(lesser, n) : __NSX_PASTE__(greater, n); \
})
#define __NS_ABS(a, n) __extension__({ \
    __typeof__(a) __NSX_PASTE__(__a, n) = (a); \
    __NSX_PASTE__(__a, n) < 0 ? -__NSX_PASTE__(__a, n) : __NSX_PASTE__(__a, n); \
})
#ifndef MIN
#define MIN(a, b) __NS_CHOOSE(a, b, __COUNTER__, __a, __b)
#endif
#ifndef MAX
#define MAX(a, b) __NS_CHOOSE(a, b, __COUNTER__, __b, __a)
#endif
#ifndef ABS
#define ABS(a) __NS_ABS(a, __COUNTER__)
#endif

FOUNDATION_EXPORT double NSFoundationVersionNumber;
#define NSFoundationVersionNumber10_0 397.40
#define NSFoundationVersionNumber10_1 425.00
#define NSFoundationVersionNumber10_2 462.00
#define NSFoundationVersionNumber10_3 500.00
#define NSFoundationVersionNumber10_4 567.00
#define NSFoundationVersionNumber10_5 677.00
#define NSFoundationVersionNumber10_6 751.00
#define NSFoundationVersionNumber10_7 833.10
#define NSFoundationVersionNumber10_8 945.00
#define NSFoundationVersionNumber10_9 1056
#define NSFoundationVersionNumber10_9_2 1056.13
#define NSFoundationVersionNumber10_10 1151.16
#define NSFoundationVersionNumber10_10_3 1153.20
#define NSFoundationVersionNumber10_10_Max 1199
#define NSFoundationVersionNumber10_11 1252
#define NSFoundationVersionNumber10_11_Max 1299

typedef NS_CLOSED_ENUM(NSInteger, NSComparisonResult) { NSOrderedAscending = -1L, NSOrderedSame, NSOrderedDescending };
typedef NS_OPTIONS(NSUInteger, NSEnumerationOptions) { NSEnumerationConcurrent = 1UL << 0, NSEnumerationReverse = 1UL << 1 };
typedef NS_OPTIONS(NSUInteger, NSSortOptions) { NSSortConcurrent = 1UL << 0, NSSortStable = 1UL << 4 };
typedef NS_ENUM(NSInteger, NSQualityOfService) {
    NSQualityOfServiceUserInteractive = 0x21,
    NSQualityOfServiceUserInitiated = 0x19,
    NSQualityOfServiceUtility = 0x11,
    NSQualityOfServiceBackground = 0x09,
    NSQualityOfServiceDefault = -1
};

static const NSInteger NSNotFound = NSIntegerMax;

#ifdef __OBJC__
@class NSString, Protocol;

typedef NSString *NSExceptionName NS_TYPED_EXTENSIBLE_ENUM;
typedef NSString *NSRunLoopMode NS_TYPED_EXTENSIBLE_ENUM;

NS_ASSUME_NONNULL_BEGIN

typedef NSComparisonResult (^NSComparator)(id first, id second);

FOUNDATION_EXPORT NSString *NSStringFromSelector(SEL selector);
FOUNDATION_EXPORT SEL NSSelectorFromString(NSString *name);
FOUNDATION_EXPORT NSString *NSStringFromClass(Class cls);
FOUNDATION_EXPORT Class _Nullable NSClassFromString(NSString *name);
FOUNDATION_EXPORT NSString *NSStringFromProtocol(Protocol *protocol);
FOUNDATION_EXPORT Protocol *_Nullable NSProtocolFromString(NSString *name);
FOUNDATION_EXPORT const char *NSGetSizeAndAlignment(const char *type, NSUInteger *_Nullable size, NSUInteger *_Nullable alignment);

FOUNDATION_EXPORT void NSLog(NSString *format, ...) NS_FORMAT_FUNCTION(1, 2) NS_NO_TAIL_CALL;
FOUNDATION_EXPORT void NSLogv(NSString *format, va_list arguments) NS_FORMAT_FUNCTION(1, 0) NS_NO_TAIL_CALL;

NS_ASSUME_NONNULL_END
#endif

// Ownership, equality, allocators and the types that the other headers share.
#pragma once

#include <float.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CF_EXPORT extern "C"
#define CF_EXTERN_C_BEGIN extern "C" {
#define CF_EXTERN_C_END }
#else
#define CF_EXPORT extern
#define CF_EXTERN_C_BEGIN
#define CF_EXTERN_C_END
#endif
#define CF_INLINE static inline

#ifdef __clang__
#define CF_RETURNS_RETAINED __attribute__((cf_returns_retained))
#define CF_RETURNS_NOT_RETAINED __attribute__((cf_returns_not_retained))
#define CF_CONSUMED __attribute__((cf_consumed))
#define CF_IMPLICIT_BRIDGING_ENABLED _Pragma("clang arc_cf_code_audited begin")
#define CF_IMPLICIT_BRIDGING_DISABLED _Pragma("clang arc_cf_code_audited end")
#define CF_BRIDGED_TYPE(class) __attribute__((objc_bridge(class)))
#define CF_BRIDGED_MUTABLE_TYPE(class) __attribute__((objc_bridge_mutable(class)))
#else
#define CF_RETURNS_RETAINED
#define CF_RETURNS_NOT_RETAINED
#define CF_CONSUMED
#define CF_IMPLICIT_BRIDGING_ENABLED
#define CF_IMPLICIT_BRIDGING_DISABLED
#define CF_BRIDGED_TYPE(class)
#define CF_BRIDGED_MUTABLE_TYPE(class)
#endif
#define CF_RELEASES_ARGUMENT CF_CONSUMED
#define CF_ENUM(type, name) type name; enum
#define CF_OPTIONS(type, name) type name; enum

// Every object is one of Foundation's. objrun's own implementation sees it as that.
#if CF_TYPES_ARE_CLASSES
#define CF_TYPE(name, Class) @class Class; typedef Class *CF##name##Ref
#define CF_MUTABLE_TYPE(name, tag, Class) CF_TYPE(name, Class)
#define CF_OPAQUE_TYPE(name, Class) CF_TYPE(name, Class)
#define CF_CONSTANT CF_EXPORT
#else
#define CF_TYPE(name, Class) typedef const struct CF_BRIDGED_TYPE(Class) __CF##name *CF##name##Ref
#define CF_MUTABLE_TYPE(name, tag, Class) typedef struct CF_BRIDGED_MUTABLE_TYPE(Class) __CF##tag *CF##name##Ref
#define CF_CONSTANT CF_EXPORT const
#define CF_OPAQUE_TYPE(name, Class) typedef struct CF_BRIDGED_MUTABLE_TYPE(id) __CF##name *CF##name##Ref
#endif

typedef unsigned char Boolean, UInt8, Byte;
typedef signed char SInt8;
typedef unsigned short UInt16, UniChar, UTF16Char;
typedef short SInt16;
typedef unsigned UInt32, UTF32Char, OSType;
typedef int SInt32, OSStatus;
typedef unsigned long long UInt64;
typedef long long SInt64;
typedef float Float32;
typedef double Float64;

typedef long CFIndex;
typedef unsigned long CFTypeID, CFOptionFlags, CFHashCode;
typedef double CFTimeInterval, CFAbsoluteTime;
typedef const CF_BRIDGED_TYPE(id) void *CFTypeRef;
typedef CFTypeRef CFPropertyListRef;

#if CF_TYPES_ARE_CLASSES
typedef id CFAllocatorRef;
#else
typedef const struct CF_BRIDGED_TYPE(id) __CFAllocator *CFAllocatorRef;
#endif
CF_TYPE(Null, NSNull);
CF_TYPE(String, NSString);
CF_TYPE(CharacterSet, NSCharacterSet);
CF_TYPE(Array, NSArray);
CF_TYPE(Dictionary, NSDictionary);
CF_TYPE(Set, NSSet);
CF_TYPE(Data, NSData);
CF_TYPE(Number, NSNumber);
CF_TYPE(Date, NSDate);
CF_TYPE(URL, NSURL);
CF_TYPE(Locale, NSLocale);
CF_TYPE(TimeZone, NSTimeZone);
CF_TYPE(Boolean, NSNumber);
CF_MUTABLE_TYPE(MutableString, String, NSMutableString);
CF_MUTABLE_TYPE(MutableArray, Array, NSMutableArray);
CF_MUTABLE_TYPE(MutableDictionary, Dictionary, NSMutableDictionary);
CF_MUTABLE_TYPE(MutableSet, Set, NSMutableSet);
CF_MUTABLE_TYPE(MutableData, Data, NSMutableData);
CF_MUTABLE_TYPE(Error, Error, NSError);

typedef struct {
    CFIndex location, length;
} CFRange;

CF_INLINE CFRange CFRangeMake(CFIndex location, CFIndex length) {
    CFRange range = {location, length};
    return range;
}

static const CFIndex kCFNotFound = -1;
typedef CF_ENUM(CFIndex, CFComparisonResult) { kCFCompareLessThan = -1, kCFCompareEqualTo, kCFCompareGreaterThan };
typedef CFComparisonResult (*CFComparatorFunction)(const void *one, const void *other, void *context);

// The fields that the callbacks of every collection begin with.
#define CF_VALUE_CALLBACKS                                              \
    CFIndex version;                                                    \
    const void *(*retain)(CFAllocatorRef allocator, const void *value); \
    void (*release)(CFAllocatorRef allocator, const void *value);       \
    CFStringRef (*copyDescription)(const void *value);                  \
    Boolean (*equal)(const void *one, const void *other)

CF_EXPORT double kCFCoreFoundationVersionNumber;

CF_CONSTANT CFAllocatorRef kCFAllocatorDefault;
CF_CONSTANT CFAllocatorRef kCFAllocatorSystemDefault;
CF_CONSTANT CFAllocatorRef kCFAllocatorMalloc;
CF_CONSTANT CFAllocatorRef kCFAllocatorMallocZone;
CF_CONSTANT CFAllocatorRef kCFAllocatorNull;
CF_CONSTANT CFAllocatorRef kCFAllocatorUseContext;
CF_CONSTANT CFNullRef kCFNull;

CF_EXPORT CFTypeRef CFRetain(CFTypeRef object);
CF_EXPORT void CFRelease(CFTypeRef object);
CF_EXPORT CFTypeRef CFAutorelease(CF_CONSUMED CFTypeRef object);

CF_IMPLICIT_BRIDGING_ENABLED
CF_EXPORT CFTypeID CFNullGetTypeID(void);
CF_EXPORT CFTypeID CFAllocatorGetTypeID(void);
CF_EXPORT CFAllocatorRef CFAllocatorGetDefault(void);
CF_EXPORT CFAllocatorRef CFGetAllocator(CFTypeRef object);
CF_EXPORT void *CFAllocatorAllocate(CFAllocatorRef allocator, CFIndex size, CFOptionFlags hint);
CF_EXPORT void CFAllocatorDeallocate(CFAllocatorRef allocator, void *memory);
CF_EXPORT CFIndex CFGetRetainCount(CFTypeRef object);
CF_EXPORT CFHashCode CFHash(CFTypeRef object);
CF_EXPORT CFStringRef CFCopyDescription(CFTypeRef object);
CF_EXPORT Boolean CFEqual(CFTypeRef one, CFTypeRef other);
CF_EXPORT void CFShow(CFTypeRef object);
CF_EXPORT CFTypeID CFGetTypeID(CFTypeRef object);
CF_EXPORT CFStringRef CFCopyTypeIDDescription(CFTypeID type);
CF_IMPLICIT_BRIDGING_DISABLED

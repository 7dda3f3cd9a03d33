#pragma once

#include <CoreFoundation/CFPlatform.h>

// One version of the frameworks serves every deployment target, and there is no Swift.
#define CF_AVAILABLE(...)
#define CF_AVAILABLE_MAC(...)
#define CF_AVAILABLE_IOS(...)
#define CF_DEPRECATED(...)
#define CF_DEPRECATED_MAC(...)
#define CF_DEPRECATED_IOS(...)
#define CF_ENUM_AVAILABLE(...)
#define CF_ENUM_AVAILABLE_MAC(...)
#define CF_ENUM_AVAILABLE_IOS(...)
#define CF_ENUM_DEPRECATED(...)
#define CF_ENUM_DEPRECATED_MAC(...)
#define CF_ENUM_DEPRECATED_IOS(...)
#define CF_EXTENSION_UNAVAILABLE(...)
#define CF_EXTENSION_UNAVAILABLE_MAC(...)
#define CF_EXTENSION_UNAVAILABLE_IOS(...)
#define CF_SWIFT_UNAVAILABLE(...)
#define CF_SWIFT_NAME(...)
#define CF_STRING_ENUM
#define CF_EXTENSIBLE_STRING_ENUM
#define CF_TYPED_ENUM
#define CF_TYPED_EXTENSIBLE_ENUM
#define CF_REFINED_FOR_SWIFT

#if __has_attribute(enum_extensibility)
#define __CF_ENUM_ATTRIBUTES __attribute__((enum_extensibility(open)))
#define __CF_CLOSED_ENUM_ATTRIBUTES __attribute__((enum_extensibility(closed)))
#define __CF_OPTIONS_ATTRIBUTES __attribute__((flag_enum, enum_extensibility(open)))
#else
#define __CF_ENUM_ATTRIBUTES
#define __CF_CLOSED_ENUM_ATTRIBUTES
#define __CF_OPTIONS_ATTRIBUTES
#endif

// Each named form follows `typedef`, and all precede the braces of the enumerators.
#if __has_feature(cxx_strong_enums) && !defined(__OBJC__)
// Plain C++ lets no `typedef` declare such an enumeration, so it is spent on another name.
#define __CF_ENUM_WITH(attributes, type, name) type __CF_ENUM_##name; enum attributes name : type
#define __CF_ANON_ENUM(type) enum __CF_ENUM_ATTRIBUTES : type
#elif __has_feature(objc_fixed_enum) || __has_feature(cxx_strong_enums)
#define __CF_ENUM_WITH(attributes, type, name) enum attributes name : type name; enum name : type
#define __CF_ANON_ENUM(type) enum __CF_ENUM_ATTRIBUTES : type
#else
#define __CF_ENUM_WITH(attributes, type, name) type name; enum
#define __CF_ANON_ENUM(type) enum
#endif
#define __CF_NAMED_ENUM(type, name) __CF_ENUM_WITH(__CF_ENUM_ATTRIBUTES, type, name)
#define __CF_ENUM_GET_MACRO(first, second, chosen, ...) chosen
#define CF_ENUM(...) __CF_ENUM_GET_MACRO(__VA_ARGS__, __CF_NAMED_ENUM, __CF_ANON_ENUM, )(__VA_ARGS__)
#define CF_CLOSED_ENUM(type, name) __CF_ENUM_WITH(__CF_CLOSED_ENUM_ATTRIBUTES, type, name)

// In C++ the union of two enumerators is an integer, which an enumeration cannot be given.
#if __has_feature(cxx_strong_enums)
#define CF_OPTIONS(type, name) type name; enum __CF_OPTIONS_ATTRIBUTES : name
#else
#define CF_OPTIONS(type, name) __CF_ENUM_WITH(__CF_OPTIONS_ATTRIBUTES, type, name)
#endif

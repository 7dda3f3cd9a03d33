// What the frameworks' headers, and the code that includes them, expect of Darwin's C headers.
// A native build has glibc's, so there it is supplied.
#pragma once

#ifdef __APPLE__

#include <Availability.h>
#include <AvailabilityMacros.h>
#include <MacTypes.h>
#include <TargetConditionals.h>
#include <os/availability.h>

#else

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#ifndef TARGET_OS_MAC
#define TARGET_OS_LINUX 1
#define TARGET_OS_UNIX 1
#define TARGET_OS_MAC 0
#define TARGET_OS_OSX 0
#define TARGET_OS_IPHONE 0
#define TARGET_OS_IOS 0
#define TARGET_OS_TV 0
#define TARGET_OS_WATCH 0
#define TARGET_OS_VISION 0
#define TARGET_OS_MACCATALYST 0
#define TARGET_OS_UIKITFORMAC 0
#define TARGET_OS_DRIVERKIT 0
#define TARGET_OS_SIMULATOR 0
#define TARGET_OS_EMBEDDED 0
#define TARGET_OS_WIN32 0
#define TARGET_OS_WINDOWS 0
#define TARGET_IPHONE_SIMULATOR 0
#endif

#ifndef TARGET_RT_64_BIT
#define TARGET_RT_64_BIT 1
#define TARGET_RT_LITTLE_ENDIAN 1
#define TARGET_RT_BIG_ENDIAN 0
#ifdef __x86_64__
#define TARGET_CPU_X86_64 1
#define TARGET_CPU_ARM64 0
#else
#define TARGET_CPU_X86_64 0
#define TARGET_CPU_ARM64 1
#endif
#define TARGET_CPU_X86 0
#define TARGET_CPU_ARM 0
#endif

// No release of macOS or iOS is being built for, so nothing is too new or too old.
#ifndef API_AVAILABLE
#define API_AVAILABLE(...)
#define API_AVAILABLE_BEGIN(...)
#define API_UNAVAILABLE(...)
#define API_UNAVAILABLE_BEGIN(...)
#define API_DEPRECATED(...)
#define API_DEPRECATED_BEGIN(...)
#define API_DEPRECATED_WITH_REPLACEMENT(...)
#define API_DEPRECATED_WITH_REPLACEMENT_BEGIN(...)
#define __API_AVAILABLE(...)
#define __API_UNAVAILABLE(...)
#define __API_DEPRECATED(...)
#define __API_DEPRECATED_WITH_REPLACEMENT(...)
#define __OSX_AVAILABLE(...)
#define __OSX_AVAILABLE_STARTING(...)
#define __OSX_AVAILABLE_BUT_DEPRECATED(...)
#define __OSX_AVAILABLE_BUT_DEPRECATED_MSG(...)
#define __OSX_DEPRECATED(...)
#define __IOS_AVAILABLE(...)
#define __IOS_DEPRECATED(...)
#define __TVOS_AVAILABLE(...)
#define __TVOS_DEPRECATED(...)
#define __WATCHOS_AVAILABLE(...)
#define __WATCHOS_DEPRECATED(...)
#define API_AVAILABLE_END
#define API_UNAVAILABLE_END
#define API_DEPRECATED_END
#define API_DEPRECATED_WITH_REPLACEMENT_END
#define __OSX_UNAVAILABLE
#define __IOS_UNAVAILABLE
#define __IOS_PROHIBITED
#define __TVOS_UNAVAILABLE
#define __TVOS_PROHIBITED
#define __WATCHOS_UNAVAILABLE
#define __WATCHOS_PROHIBITED
#define API_TO_BE_DEPRECATED 100000
#endif

#ifndef DEPRECATED_ATTRIBUTE
#define DEPRECATED_ATTRIBUTE __attribute__((deprecated))
#endif
#ifndef DEPRECATED_MSG_ATTRIBUTE
#define DEPRECATED_MSG_ATTRIBUTE(advice) __attribute__((deprecated(advice)))
#endif
#ifndef UNAVAILABLE_ATTRIBUTE
#define UNAVAILABLE_ATTRIBUTE __attribute__((unavailable))
#endif
#ifndef WEAK_IMPORT_ATTRIBUTE
#define WEAK_IMPORT_ATTRIBUTE __attribute__((weak))
#endif
#ifndef __deprecated
#define __deprecated __attribute__((deprecated))
#endif
#ifndef __deprecated_msg
#define __deprecated_msg(advice) __attribute__((deprecated(advice)))
#endif
#ifndef __deprecated_enum_msg
#define __deprecated_enum_msg(advice) __attribute__((deprecated(advice)))
#endif
#ifndef __unavailable
#define __unavailable __attribute__((unavailable))
#endif
#ifndef __used
#define __used __attribute__((used))
#endif
#ifndef __dead2
#define __dead2 __attribute__((noreturn))
#endif
#ifndef __printflike
#define __printflike(text, first) __attribute__((format(printf, text, first)))
#endif

#if !__has_feature(nullability) && !defined(_Nullable)
#define _Nullable
#define _Nonnull
#define _Null_unspecified
#endif
#ifndef __nullable
#define __nullable _Nullable
#endif
#ifndef __null_unspecified
#define __null_unspecified _Null_unspecified
#endif

#ifndef __MACTYPES__
#define __MACTYPES__
typedef unsigned char Boolean, UInt8, Byte, UTF8Char;
typedef signed char SInt8, SignedByte;
typedef unsigned short UInt16, UniChar, UTF16Char;
typedef short SInt16, OSErr, LangCode, RegionCode, ScriptCode;
typedef unsigned UInt32, UTF32Char, UnicodeScalarValue, FourCharCode, OSType, ResType, OptionBits;
typedef int SInt32, OSStatus;
typedef unsigned long long UInt64;
typedef long long SInt64;
typedef float Float32;
typedef double Float64;
typedef unsigned long ByteCount, ItemCount, UniCharCount;
typedef unsigned char Str255[256], *StringPtr, *BytePtr;
typedef const unsigned char *ConstStringPtr, *ConstStr255Param;
enum { noErr = 0 };
enum { kNilOptions = 0 };
#endif

#endif

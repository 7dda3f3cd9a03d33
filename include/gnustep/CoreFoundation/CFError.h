// Errors.
#pragma once

#include <CoreFoundation/CFBase.h>

typedef CFStringRef CFErrorDomain;

CF_CONSTANT CFErrorDomain kCFErrorDomainPOSIX;
CF_CONSTANT CFErrorDomain kCFErrorDomainOSStatus;
CF_CONSTANT CFErrorDomain kCFErrorDomainMach;
CF_CONSTANT CFErrorDomain kCFErrorDomainCocoa;
CF_CONSTANT CFStringRef kCFErrorLocalizedDescriptionKey;
CF_CONSTANT CFStringRef kCFErrorLocalizedFailureReasonKey;
CF_CONSTANT CFStringRef kCFErrorUnderlyingErrorKey;
CF_CONSTANT CFStringRef kCFErrorDescriptionKey;

CF_IMPLICIT_BRIDGING_ENABLED
CF_EXPORT CFTypeID CFErrorGetTypeID(void);
CF_EXPORT CFErrorRef CFErrorCreate(CFAllocatorRef allocator, CFErrorDomain domain, CFIndex code,
    CFDictionaryRef userInfo);
CF_EXPORT CFErrorDomain CFErrorGetDomain(CFErrorRef error);
CF_EXPORT CFIndex CFErrorGetCode(CFErrorRef error);
CF_EXPORT CFDictionaryRef CFErrorCopyUserInfo(CFErrorRef error);
CF_EXPORT CFStringRef CFErrorCopyDescription(CFErrorRef error);
CF_EXPORT CFStringRef CFErrorCopyFailureReason(CFErrorRef error);
CF_IMPLICIT_BRIDGING_DISABLED

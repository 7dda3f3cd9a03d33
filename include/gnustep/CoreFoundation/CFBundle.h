// Bundles and their resources.
#pragma once

#include <CoreFoundation/CFBase.h>

CF_OPAQUE_TYPE(Bundle, NSBundle);

CF_CONSTANT CFStringRef kCFBundleIdentifierKey;
CF_CONSTANT CFStringRef kCFBundleNameKey;
CF_CONSTANT CFStringRef kCFBundleVersionKey;
CF_CONSTANT CFStringRef kCFBundleExecutableKey;
CF_CONSTANT CFStringRef kCFBundleDevelopmentRegionKey;
CF_CONSTANT CFStringRef kCFBundleInfoDictionaryVersionKey;

CF_IMPLICIT_BRIDGING_ENABLED
CF_EXPORT CFTypeID CFBundleGetTypeID(void);
CF_EXPORT CFBundleRef CFBundleGetMainBundle(void);
CF_EXPORT CFBundleRef CFBundleGetBundleWithIdentifier(CFStringRef identifier);
CF_EXPORT CFBundleRef CFBundleCreate(CFAllocatorRef allocator, CFURLRef url);
CF_EXPORT CFStringRef CFBundleGetIdentifier(CFBundleRef bundle);
CF_EXPORT CFDictionaryRef CFBundleGetInfoDictionary(CFBundleRef bundle);
CF_EXPORT CFTypeRef CFBundleGetValueForInfoDictionaryKey(CFBundleRef bundle, CFStringRef key);
CF_EXPORT CFURLRef CFBundleCopyBundleURL(CFBundleRef bundle);
CF_EXPORT CFURLRef CFBundleCopyExecutableURL(CFBundleRef bundle);
CF_EXPORT CFURLRef CFBundleCopyResourcesDirectoryURL(CFBundleRef bundle);
CF_EXPORT CFURLRef CFBundleCopyPrivateFrameworksURL(CFBundleRef bundle);
CF_EXPORT CFURLRef CFBundleCopyAuxiliaryExecutableURL(CFBundleRef bundle, CFStringRef name);
CF_EXPORT CFURLRef CFBundleCopyResourceURL(CFBundleRef bundle, CFStringRef name, CFStringRef type,
    CFStringRef folder);
CF_EXPORT CFStringRef CFBundleCopyLocalizedString(CFBundleRef bundle, CFStringRef key, CFStringRef fallback,
    CFStringRef table);
CF_IMPLICIT_BRIDGING_DISABLED

#pragma once

#include <CoreFoundation/CFArray.h>
#include <CoreFoundation/CFError.h>
#include <CoreFoundation/CFURL.h>

CF_IMPLICIT_BRIDGING_ENABLED

typedef const struct CF_BRIDGED_TYPE(id) __CFURLEnumerator *CFURLEnumeratorRef;

typedef CF_OPTIONS(CFOptionFlags, CFURLEnumeratorOptions) {
    kCFURLEnumeratorDefaultBehavior = 0,
    kCFURLEnumeratorDescendRecursively = 1 << 0,
    kCFURLEnumeratorSkipInvisibles = 1 << 1,
    kCFURLEnumeratorSkipPackageContents = 1 << 3,
    kCFURLEnumeratorIncludeDirectoriesPreOrder = 1 << 4,
    kCFURLEnumeratorIncludeDirectoriesPostOrder = 1 << 5,
    kCFURLEnumeratorGenerateRelativePathURLs = 1 << 6
};

typedef CF_ENUM(CFIndex, CFURLEnumeratorResult) {
    kCFURLEnumeratorSuccess = 1,
    kCFURLEnumeratorEnd,
    kCFURLEnumeratorError,
    kCFURLEnumeratorDirectoryPostOrderSuccess
};

CF_EXPORT CFTypeID CFURLEnumeratorGetTypeID(void);
CF_EXPORT CFURLEnumeratorRef CFURLEnumeratorCreateForDirectoryURL(CFAllocatorRef allocator, CFURLRef folder, CFURLEnumeratorOptions options, CFArrayRef keys);
CF_EXPORT CFURLEnumeratorRef CFURLEnumeratorCreateForMountedVolumes(CFAllocatorRef allocator, CFURLEnumeratorOptions options, CFArrayRef keys);
CF_EXPORT CFURLEnumeratorResult CFURLEnumeratorGetNextURL(CFURLEnumeratorRef enumerator, CFURLRef *url, CFErrorRef *error);
CF_EXPORT void CFURLEnumeratorSkipDescendents(CFURLEnumeratorRef enumerator);
CF_EXPORT CFIndex CFURLEnumeratorGetDescendentLevel(CFURLEnumeratorRef enumerator);
CF_EXPORT Boolean CFURLEnumeratorGetSourceDidChange(CFURLEnumeratorRef enumerator);

CF_IMPLICIT_BRIDGING_DISABLED

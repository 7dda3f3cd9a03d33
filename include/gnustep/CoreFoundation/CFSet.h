// Sets of objects, or of any words.
#pragma once

#include <CoreFoundation/CFBase.h>

typedef struct {
    CF_VALUE_CALLBACKS;
    CFHashCode (*hash)(const void *value);
} CFSetCallBacks;

typedef void (*CFSetApplierFunction)(const void *value, void *context);

CF_EXPORT const CFSetCallBacks kCFTypeSetCallBacks;
CF_EXPORT const CFSetCallBacks kCFCopyStringSetCallBacks;

CF_IMPLICIT_BRIDGING_ENABLED
CF_EXPORT CFTypeID CFSetGetTypeID(void);
CF_EXPORT CFMutableSetRef CFSetCreateMutable(CFAllocatorRef allocator, CFIndex limit,
    const CFSetCallBacks *callbacks);
CF_EXPORT CFSetRef CFSetCreate(CFAllocatorRef allocator, const void **values, CFIndex count,
    const CFSetCallBacks *callbacks);
CF_EXPORT CFMutableSetRef CFSetCreateMutableCopy(CFAllocatorRef allocator, CFIndex limit, CFSetRef set);
CF_EXPORT CFSetRef CFSetCreateCopy(CFAllocatorRef allocator, CFSetRef set);
CF_EXPORT CFIndex CFSetGetCount(CFSetRef set);
CF_EXPORT const void *CFSetGetValue(CFSetRef set, const void *value);
CF_EXPORT CFIndex CFSetGetCountOfValue(CFSetRef set, const void *value);
CF_EXPORT Boolean CFSetContainsValue(CFSetRef set, const void *value);
CF_EXPORT Boolean CFSetGetValueIfPresent(CFSetRef set, const void *value, const void **result);
CF_EXPORT void CFSetGetValues(CFSetRef set, const void **values);
CF_EXPORT void CFSetApplyFunction(CFSetRef set, CFSetApplierFunction function, void *context);
CF_EXPORT void CFSetAddValue(CFMutableSetRef set, const void *value);
CF_EXPORT void CFSetRemoveValue(CFMutableSetRef set, const void *value);
CF_EXPORT void CFSetRemoveAllValues(CFMutableSetRef set);
CF_EXPORT void CFSetSetValue(CFMutableSetRef set, const void *value);
CF_EXPORT void CFSetReplaceValue(CFMutableSetRef set, const void *value);
CF_IMPLICIT_BRIDGING_DISABLED

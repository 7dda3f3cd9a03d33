#pragma once

#include <CoreFoundation/CFBase.h>

CF_IMPLICIT_BRIDGING_ENABLED

typedef struct {
    CFIndex version;
    void *info;
    const void *(*retain)(const void *info);
    void (*release)(const void *info);
    CFStringRef (*copyDescription)(const void *info);
} CFBinaryHeapCompareContext;

typedef struct {
    CFIndex version;
    const void *(*retain)(CFAllocatorRef allocator, const void *value);
    void (*release)(CFAllocatorRef allocator, const void *value);
    CFStringRef (*copyDescription)(const void *value);
    CFComparisonResult (*compare)(const void *first, const void *second, void *context);
} CFBinaryHeapCallBacks;

typedef void (*CFBinaryHeapApplierFunction)(const void *value, void *context);
typedef struct CF_BRIDGED_MUTABLE_TYPE(id) __CFBinaryHeap *CFBinaryHeapRef;

CF_EXPORT const CFBinaryHeapCallBacks kCFStringBinaryHeapCallBacks;

CF_EXPORT CFTypeID CFBinaryHeapGetTypeID(void);
CF_EXPORT CFBinaryHeapRef CFBinaryHeapCreate(CFAllocatorRef allocator, CFIndex capacity, const CFBinaryHeapCallBacks *callBacks, const CFBinaryHeapCompareContext *context);
CF_EXPORT CFBinaryHeapRef CFBinaryHeapCreateCopy(CFAllocatorRef allocator, CFIndex capacity, CFBinaryHeapRef heap);
CF_EXPORT CFIndex CFBinaryHeapGetCount(CFBinaryHeapRef heap);
CF_EXPORT CFIndex CFBinaryHeapGetCountOfValue(CFBinaryHeapRef heap, const void *value);
CF_EXPORT Boolean CFBinaryHeapContainsValue(CFBinaryHeapRef heap, const void *value);
CF_EXPORT const void *CFBinaryHeapGetMinimum(CFBinaryHeapRef heap);
CF_EXPORT Boolean CFBinaryHeapGetMinimumIfPresent(CFBinaryHeapRef heap, const void **value);
CF_EXPORT void CFBinaryHeapGetValues(CFBinaryHeapRef heap, const void **values);
CF_EXPORT void CFBinaryHeapApplyFunction(CFBinaryHeapRef heap, CFBinaryHeapApplierFunction CF_NOESCAPE applier, void *context);
CF_EXPORT void CFBinaryHeapAddValue(CFBinaryHeapRef heap, const void *value);
CF_EXPORT void CFBinaryHeapRemoveMinimumValue(CFBinaryHeapRef heap);
CF_EXPORT void CFBinaryHeapRemoveAllValues(CFBinaryHeapRef heap);

CF_IMPLICIT_BRIDGING_DISABLED

#pragma once

#include <CoreFoundation/CFBase.h>

CF_IMPLICIT_BRIDGING_ENABLED

typedef const void *(*CFTreeRetainCallBack)(const void *info);
typedef void (*CFTreeReleaseCallBack)(const void *info);
typedef CFStringRef (*CFTreeCopyDescriptionCallBack)(const void *info);
typedef void (*CFTreeApplierFunction)(const void *value, void *context);

typedef struct {
    CFIndex version;
    void *info;
    CFTreeRetainCallBack retain;
    CFTreeReleaseCallBack release;
    CFTreeCopyDescriptionCallBack copyDescription;
} CFTreeContext;

typedef struct CF_BRIDGED_MUTABLE_TYPE(id) __CFTree *CFTreeRef;

CF_EXPORT CFTypeID CFTreeGetTypeID(void);
CF_EXPORT CFTreeRef CFTreeCreate(CFAllocatorRef allocator, const CFTreeContext *context);
CF_EXPORT CFTreeRef CFTreeGetParent(CFTreeRef tree);
CF_EXPORT CFTreeRef CFTreeGetNextSibling(CFTreeRef tree);
CF_EXPORT CFTreeRef CFTreeGetFirstChild(CFTreeRef tree);
CF_EXPORT CFTreeRef CFTreeFindRoot(CFTreeRef tree);
CF_EXPORT void CFTreeGetContext(CFTreeRef tree, CFTreeContext *context);
CF_EXPORT void CFTreeSetContext(CFTreeRef tree, const CFTreeContext *context);
CF_EXPORT CFIndex CFTreeGetChildCount(CFTreeRef tree);
CF_EXPORT CFTreeRef CFTreeGetChildAtIndex(CFTreeRef tree, CFIndex index);
CF_EXPORT void CFTreeGetChildren(CFTreeRef tree, CFTreeRef *children);
CF_EXPORT void CFTreeApplyFunctionToChildren(CFTreeRef tree, CFTreeApplierFunction CF_NOESCAPE applier, void *context);
CF_EXPORT void CFTreePrependChild(CFTreeRef tree, CFTreeRef child);
CF_EXPORT void CFTreeAppendChild(CFTreeRef tree, CFTreeRef child);
CF_EXPORT void CFTreeInsertSibling(CFTreeRef tree, CFTreeRef sibling);
CF_EXPORT void CFTreeRemove(CFTreeRef tree);
CF_EXPORT void CFTreeRemoveAllChildren(CFTreeRef tree);
CF_EXPORT void CFTreeSortChildren(CFTreeRef tree, CFComparatorFunction comparator, void *context);

CF_IMPLICIT_BRIDGING_DISABLED

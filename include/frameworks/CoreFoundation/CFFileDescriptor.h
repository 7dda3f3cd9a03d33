#pragma once

#include <CoreFoundation/CFRunLoop.h>

CF_IMPLICIT_BRIDGING_ENABLED

typedef int CFFileDescriptorNativeDescriptor;
typedef struct CF_BRIDGED_MUTABLE_TYPE(id) __CFFileDescriptor *CFFileDescriptorRef;

enum { kCFFileDescriptorReadCallBack = 1UL << 0, kCFFileDescriptorWriteCallBack = 1UL << 1 };

typedef struct {
    CFIndex version;
    void *info;
    void *(*retain)(void *info);
    void (*release)(void *info);
    CFStringRef (*copyDescription)(void *info);
} CFFileDescriptorContext;

typedef void (*CFFileDescriptorCallBack)(CFFileDescriptorRef descriptor, CFOptionFlags types, void *info);

CF_EXPORT CFTypeID CFFileDescriptorGetTypeID(void);
CF_EXPORT CFFileDescriptorRef CFFileDescriptorCreate(CFAllocatorRef allocator, CFFileDescriptorNativeDescriptor native, Boolean closesOnInvalidate, CFFileDescriptorCallBack callback, const CFFileDescriptorContext *context);
CF_EXPORT CFFileDescriptorNativeDescriptor CFFileDescriptorGetNativeDescriptor(CFFileDescriptorRef descriptor);
CF_EXPORT void CFFileDescriptorGetContext(CFFileDescriptorRef descriptor, CFFileDescriptorContext *context);
CF_EXPORT void CFFileDescriptorEnableCallBacks(CFFileDescriptorRef descriptor, CFOptionFlags types);
CF_EXPORT void CFFileDescriptorDisableCallBacks(CFFileDescriptorRef descriptor, CFOptionFlags types);
CF_EXPORT void CFFileDescriptorInvalidate(CFFileDescriptorRef descriptor);
CF_EXPORT Boolean CFFileDescriptorIsValid(CFFileDescriptorRef descriptor);
CF_EXPORT CFRunLoopSourceRef CFFileDescriptorCreateRunLoopSource(CFAllocatorRef allocator, CFFileDescriptorRef descriptor, CFIndex order);

CF_IMPLICIT_BRIDGING_DISABLED

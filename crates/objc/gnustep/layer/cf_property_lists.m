// CFPropertyList.
#import "cf.h"

CFPropertyListRef CFPropertyListCreateWithData(CFAllocatorRef allocator, CFDataRef data, CFOptionFlags options,
                                               CFPropertyListFormat *format, CFErrorRef *error) {
    @autoreleasepool {
        NSError *failure = nil;
        id list = [NSPropertyListSerialization propertyListWithData:data
                                                            options:options
                                                             format:(NSPropertyListFormat *)format
                                                              error:&failure];
        if (error) *error = list ? NULL : [failure retain];
        return [list retain];
    }
}

Boolean CFPropertyListIsValid(CFPropertyListRef list, CFPropertyListFormat format) {
    CFTypeID type = CFGetTypeID(list);
    if (type == CFArrayGetTypeID() || type == CFDictionaryGetTypeID()) {
        @autoreleasepool {
            for (id item in (id)list) {
                if (type == CFDictionaryGetTypeID() && CFGetTypeID(item) != CFStringGetTypeID()) return false;
                if (!CFPropertyListIsValid(type == CFArrayGetTypeID() ? item : [(id)list objectForKey:item], format))
                    return false;
            }
        }
        return true;
    }
    return type == CFStringGetTypeID() || type == CFNumberGetTypeID() || type == CFBooleanGetTypeID() || type == CFDataGetTypeID() ||
           type == CFDateGetTypeID();
}

CFDataRef CFPropertyListCreateData(CFAllocatorRef allocator, CFPropertyListRef list, CFPropertyListFormat format,
                                   CFOptionFlags options, CFErrorRef *error) {
    BOOL isValid = CFPropertyListIsValid(list, format);
    if (error)
        *error = isValid ? NULL : CFErrorCreate(allocator, NSCocoaErrorDomain, NSPropertyListWriteStreamError, NULL);
    return isValid
               ? OWNED([NSPropertyListSerialization dataWithPropertyList:(id)list format:format options:0 error:NULL])
               : NULL;
}

CFPropertyListRef CFPropertyListCreateDeepCopy(CFAllocatorRef allocator, CFPropertyListRef list,
                                               CFOptionFlags options) {
    CFDataRef data = CFPropertyListCreateData(allocator, list, kCFPropertyListBinaryFormat_v1_0, 0, NULL);
    CFPropertyListRef copy = data ? CFPropertyListCreateWithData(allocator, data, options, NULL, NULL) : NULL;
    [data release];
    return copy;
}

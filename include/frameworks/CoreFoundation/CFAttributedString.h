#pragma once

#include <CoreFoundation/CFBase.h>
#include <CoreFoundation/CFDictionary.h>
#include <CoreFoundation/CFString.h>

CF_IMPLICIT_BRIDGING_ENABLED
CF_EXTERN_C_BEGIN

typedef const struct CF_BRIDGED_TYPE(NSAttributedString) __CFAttributedString *CFAttributedStringRef;
typedef struct CF_BRIDGED_MUTABLE_TYPE(NSMutableAttributedString) __CFAttributedString *CFMutableAttributedStringRef;

CF_EXPORT CFTypeID CFAttributedStringGetTypeID(void);
CF_EXPORT CFAttributedStringRef CFAttributedStringCreate(CFAllocatorRef allocator, CFStringRef string, CFDictionaryRef attributes);
CF_EXPORT CFAttributedStringRef CFAttributedStringCreateWithSubstring(CFAllocatorRef allocator, CFAttributedStringRef text, CFRange range);
CF_EXPORT CFAttributedStringRef CFAttributedStringCreateCopy(CFAllocatorRef allocator, CFAttributedStringRef text);
CF_EXPORT CFStringRef CFAttributedStringGetString(CFAttributedStringRef text);
CF_EXPORT CFIndex CFAttributedStringGetLength(CFAttributedStringRef text);
CF_EXPORT CFDictionaryRef CFAttributedStringGetAttributes(CFAttributedStringRef text, CFIndex index, CFRange *range);
CF_EXPORT CFTypeRef CFAttributedStringGetAttribute(CFAttributedStringRef text, CFIndex index, CFStringRef name, CFRange *range);
CF_EXPORT CFDictionaryRef CFAttributedStringGetAttributesAndLongestEffectiveRange(CFAttributedStringRef text, CFIndex index, CFRange limits, CFRange *range);
CF_EXPORT CFTypeRef CFAttributedStringGetAttributeAndLongestEffectiveRange(CFAttributedStringRef text, CFIndex index, CFStringRef name, CFRange limits, CFRange *range);

CF_EXPORT CFMutableAttributedStringRef CFAttributedStringCreateMutable(CFAllocatorRef allocator, CFIndex maxLength);
CF_EXPORT CFMutableAttributedStringRef CFAttributedStringCreateMutableCopy(CFAllocatorRef allocator, CFIndex maxLength, CFAttributedStringRef text);
CF_EXPORT CFMutableStringRef CFAttributedStringGetMutableString(CFMutableAttributedStringRef text);
CF_EXPORT void CFAttributedStringReplaceString(CFMutableAttributedStringRef text, CFRange range, CFStringRef string);
CF_EXPORT void CFAttributedStringReplaceAttributedString(CFMutableAttributedStringRef text, CFRange range, CFAttributedStringRef other);
CF_EXPORT void CFAttributedStringSetAttributes(CFMutableAttributedStringRef text, CFRange range, CFDictionaryRef attributes, Boolean clearsOthers);
CF_EXPORT void CFAttributedStringSetAttribute(CFMutableAttributedStringRef text, CFRange range, CFStringRef name, CFTypeRef value);
CF_EXPORT void CFAttributedStringRemoveAttribute(CFMutableAttributedStringRef text, CFRange range, CFStringRef name);
CF_EXPORT void CFAttributedStringBeginEditing(CFMutableAttributedStringRef text);
CF_EXPORT void CFAttributedStringEndEditing(CFMutableAttributedStringRef text);

CF_EXTERN_C_END
CF_IMPLICIT_BRIDGING_DISABLED

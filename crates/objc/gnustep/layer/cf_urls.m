// CFURL, and the file references that preceded URLs.
#import "cf.h"

CFURLRef CFURLCreateWithString(CFAllocatorRef allocator, CFStringRef text, CFURLRef base) {
    return POOLED([[NSURL alloc] initWithString:text relativeToURL:base]);
}

CFURLRef CFURLCreateWithBytes(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length, CFStringEncoding encoding,
                              CFURLRef base) {
    CFStringRef text = CFStringCreateWithBytes(allocator, bytes, length, encoding, false);
    CFURLRef url = text ? CFURLCreateWithString(allocator, text, base) : NULL;
    [text release];
    return url;
}

CFURLRef CFURLCreateWithFileSystemPathRelativeToBase(CFAllocatorRef allocator, CFStringRef path, CFURLPathStyle style,
                                                     Boolean isDirectory, CFURLRef base) {
    if (style != kCFURLPOSIXPathStyle || ![path length]) return NULL;
    return OWNED([NSURL fileURLWithPath:path isDirectory:isDirectory relativeToURL:base]);
}

CFURLRef CFURLCreateWithFileSystemPath(CFAllocatorRef allocator, CFStringRef path, CFURLPathStyle style,
                                       Boolean isDirectory) {
    return CFURLCreateWithFileSystemPathRelativeToBase(allocator, path, style, isDirectory, NULL);
}

CFURLRef CFURLCreateFromFileSystemRepresentationRelativeToBase(CFAllocatorRef allocator, const UInt8 *bytes,
                                                               CFIndex length, Boolean isDirectory, CFURLRef base) {
    CFStringRef path = CFStringCreateWithBytes(allocator, bytes, length, kCFStringEncodingUTF8, false);
    CFURLRef url = CFURLCreateWithFileSystemPathRelativeToBase(allocator, path, kCFURLPOSIXPathStyle, isDirectory, base);
    [path release];
    return url;
}

CFURLRef CFURLCreateFromFileSystemRepresentation(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length,
                                                 Boolean isDirectory) {
    return CFURLCreateFromFileSystemRepresentationRelativeToBase(allocator, bytes, length, isDirectory, NULL);
}

CFURLRef CFURLCreateCopyAppendingPathComponent(CFAllocatorRef allocator, CFURLRef url, CFStringRef name,
                                               Boolean isDirectory) {
    return OWNED([url URLByAppendingPathComponent:name isDirectory:isDirectory]);
}

CFURLRef CFURLCreateCopyAppendingPathExtension(CFAllocatorRef allocator, CFURLRef url, CFStringRef extension) {
    return OWNED([url URLByAppendingPathExtension:extension]);
}

CFURLRef CFURLCreateCopyDeletingLastPathComponent(CFAllocatorRef allocator, CFURLRef url) {
    return OWNED([url URLByDeletingLastPathComponent]);
}
CFURLRef CFURLCreateCopyDeletingPathExtension(CFAllocatorRef allocator, CFURLRef url) {
    return OWNED([url URLByDeletingPathExtension]);
}
CFURLRef CFURLCopyAbsoluteURL(CFURLRef url) { return OWNED([url absoluteURL]); }
CFURLRef CFURLGetBaseURL(CFURLRef url) { return [url baseURL]; }
CFStringRef CFURLGetString(CFURLRef url) { return KEPT(url, [url relativeString]); }
CFStringRef CFURLCopyScheme(CFURLRef url) { return OWNED([url scheme]); }
CFStringRef CFURLCopyHostName(CFURLRef url) { return OWNED([url host]); }
CFStringRef CFURLCopyUserName(CFURLRef url) { return OWNED([url user]); }
CFStringRef CFURLCopyPassword(CFURLRef url) { return OWNED([url password]); }
SInt32 CFURLGetPortNumber(CFURLRef url) { return POOLED([[url port] ?: @-1 intValue]); }
CFStringRef CFURLCopyLastPathComponent(CFURLRef url) { return OWNED([url lastPathComponent]); }
CFStringRef CFURLCopyPathExtension(CFURLRef url) {
    return OWNED([[url pathExtension] length] ? [url pathExtension] : nil);
}
Boolean CFURLHasDirectoryPath(CFURLRef url) { return POOLED([url hasDirectoryPath]); }
CFStringRef CFURLCopyFileSystemPath(CFURLRef url, CFURLPathStyle style) {
    return style == kCFURLPOSIXPathStyle ? OWNED([url relativePath]) : NULL;
}

// With a list of characters to leave escaped, even an empty one, the rest are unescaped.
CFStringRef CFURLCreateStringByReplacingPercentEscapes(CFAllocatorRef allocator, CFStringRef text, CFStringRef kept) {
    if (!kept) return [text copy];
    @autoreleasepool {
        for (NSUInteger index = 0; index < [kept length]; index++) {
            NSString *escape = [NSString stringWithFormat:@"%%%02X", [kept characterAtIndex:index]];
            text = [text
                stringByReplacingOccurrencesOfString:escape
                                          withString:[@"%25" stringByAppendingString:[escape substringFromIndex:1]]
                                             options:NSCaseInsensitiveSearch
                                               range:NSMakeRange(0, [text length])];
        }
        return [[text stringByRemovingPercentEncoding] retain];
    }
}

CFStringRef CFURLCreateStringByAddingPercentEscapes(CFAllocatorRef allocator, CFStringRef text, CFStringRef kept,
                                                    CFStringRef escaped, CFStringEncoding encoding) {
    @autoreleasepool {
        NSData *data = [CFStringCreateExternalRepresentation(allocator, text, encoding, 0) autorelease];
        NSMutableString *result = data ? [NSMutableString new] : nil;
        const char *toKeep = [kept UTF8String] ?: "", *toEscape = [escaped UTF8String] ?: "";
        for (const UInt8 *byte = [data bytes], *end = byte + [data length]; byte < end; byte++) {
            BOOL isLegal = *byte > ' ' && *byte < 0x7f && !strchr("\"#%<>[\\]^`{|}", *byte);
            BOOL stays = isLegal ? !strchr(toEscape, *byte) : *byte && *byte < 0x80 && strchr(toKeep, *byte);
            [result appendFormat:stays ? @"%c" : @"%%%02X", *byte];
        }
        return result;
    }
}

CFStringRef CFURLCopyQueryString(CFURLRef url, CFStringRef kept) {
    return POOLED([url query] ? CFURLCreateStringByReplacingPercentEscapes(NULL, [url query], kept) : NULL);
}

CFStringRef CFURLCopyFragment(CFURLRef url, CFStringRef kept) {
    return POOLED([url fragment] ? CFURLCreateStringByReplacingPercentEscapes(NULL, [url fragment], kept) : NULL);
}

Boolean CFURLGetFileSystemRepresentation(CFURLRef url, Boolean resolves, UInt8 *buffer, CFIndex room) {
    @autoreleasepool {
        NSString *path = resolves ? [url path] : [url relativePath];
        return path && CFStringGetFileSystemRepresentation(path, (char *)buffer, room);
    }
}

// Foundation brings CoreServices with it on a Mac, so programs find these two without linking that.
// A reference is opaque. Ours points to its path, which is kept for good.
typedef union {
    NSString *path;
    UInt8 hidden[80];
} __attribute__((packed)) FileReference;

enum { FileNotFoundStatus = -43, PathTooLongStatus = -2110 };

OSStatus FSPathMakeRef(const UInt8 *path, FileReference *reference, Boolean *isDirectory) {
    char resolved[PATH_MAX];
    if (!realpath((const char *)path, resolved)) return FileNotFoundStatus;
    *reference = (FileReference){.hidden = {0}};
    reference->path = KEPT([NSFileManager class], @(resolved));
    return POOLED([[NSFileManager defaultManager] fileExistsAtPath:reference->path isDirectory:(BOOL *)isDirectory])
               ? 0
               : FileNotFoundStatus;
}

OSStatus FSRefMakePath(const FileReference *reference, UInt8 *buffer, UInt32 room) {
    if (!reference->path) return FileNotFoundStatus;
    return CFStringGetFileSystemRepresentation(reference->path, (char *)buffer, room) ? 0 : PathTooLongStatus;
}

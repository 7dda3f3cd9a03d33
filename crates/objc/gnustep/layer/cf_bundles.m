// CFBundle.
#import "cf.h"

CFStringRef kCFBundleIdentifierKey = @"CFBundleIdentifier";
CFStringRef kCFBundleNameKey = @"CFBundleName";
CFStringRef kCFBundleVersionKey = @"CFBundleVersion";
CFStringRef kCFBundleExecutableKey = @"CFBundleExecutable";
CFStringRef kCFBundleDevelopmentRegionKey = @"CFBundleDevelopmentRegion";
CFStringRef kCFBundleInfoDictionaryVersionKey = @"CFBundleInfoDictionaryVersion";

CFBundleRef CFBundleGetMainBundle(void) { return POOLED([NSBundle mainBundle]); }
CFBundleRef CFBundleGetBundleWithIdentifier(CFStringRef identifier) {
    return KEPT([NSBundle class], [NSBundle bundleWithIdentifier:identifier]);
}
CFBundleRef CFBundleCreate(CFAllocatorRef allocator, CFURLRef url) {
    return OWNED([NSBundle bundleWithPath:[url path]]);
}
CFStringRef CFBundleGetIdentifier(CFBundleRef bundle) { return KEPT(bundle, [bundle bundleIdentifier]); }
CFDictionaryRef CFBundleGetInfoDictionary(CFBundleRef bundle) { return KEPT(bundle, [bundle infoDictionary]); }
CFTypeRef CFBundleGetValueForInfoDictionaryKey(CFBundleRef bundle, CFStringRef key) {
    return KEPT(bundle, [bundle objectForInfoDictionaryKey:key]);
}

#define COPY_FILE_URL(path, isDirectory) POOLED(CFURLCreateWithFileSystemPath(NULL, path, kCFURLPOSIXPathStyle, isDirectory))

CFURLRef CFBundleCopyBundleURL(CFBundleRef bundle) { return COPY_FILE_URL([bundle bundlePath], true); }
CFURLRef CFBundleCopyExecutableURL(CFBundleRef bundle) { return COPY_FILE_URL([bundle executablePath], false); }
CFURLRef CFBundleCopyResourcesDirectoryURL(CFBundleRef bundle) { return COPY_FILE_URL([bundle resourcePath], true); }

CFURLRef CFBundleCopyPrivateFrameworksURL(CFBundleRef bundle) {
    return COPY_FILE_URL([contentsOf([bundle bundlePath]) stringByAppendingPathComponent:@"Frameworks"], true);
}

CFURLRef CFBundleCopyAuxiliaryExecutableURL(CFBundleRef bundle, CFStringRef name) {
    @autoreleasepool {
        NSString *path = [[[bundle executablePath] stringByDeletingLastPathComponent] stringByAppendingPathComponent:name];
        return [[NSFileManager defaultManager] fileExistsAtPath:path] ? COPY_FILE_URL(path, false) : NULL;
    }
}

CFURLRef CFBundleCopyResourceURL(CFBundleRef bundle, CFStringRef name, CFStringRef type, CFStringRef folder) {
    return COPY_FILE_URL([bundle pathForResource:name ofType:type inDirectory:folder], false);
}

CFStringRef CFBundleCopyLocalizedString(CFBundleRef bundle, CFStringRef key, CFStringRef fallback, CFStringRef table) {
    return OWNED([bundle localizedStringForKey:key value:fallback table:table]);
}

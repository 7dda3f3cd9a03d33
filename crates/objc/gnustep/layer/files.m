// Base's file methods, where they give no error, or another error or result than a Mac's.
#import "modern.h"

#include <sys/stat.h>

// Base's answers NO for every key.
WRAPPER(BOOL, getResourceValue, NSURL *self, SEL command, id *value, NSString *key, NSError **error) {
    NSDictionary *values = [self resourceValuesForKeys:@[ key ] error:error];
    *value = values[key];
    return values != nil;
}

static BOOL exists(NSString *path) {
    struct stat status;
    return !lstat([path length] ? [path fileSystemRepresentation] : "", &status);
}

// Programs compare a file's error with Cocoa's codes. Base gives the system's number.
static void inCocoaDomain(NSError **error, NSInteger code, NSString *path) {
    if (!error || ![[*error domain] isEqual:NSPOSIXErrorDomain]) return;
    errno = (int)[*error code];
    failWithErrno(error, code, path);
}

#define READS_PATH(wrapper)                                                        \
    WRAPPER(id, wrapper, id self, SEL command, NSString *path, NSError **error) {  \
        id result = wrapper##InBase(self, command, path, error);                   \
        if (!result) inCocoaDomain(error, NSFileReadUnknownError, path);           \
        return result;                                                             \
    }
READS_PATH(listFolder)
READS_PATH(readAttributes)

WRAPPER(BOOL, removeItem, id self, SEL command, NSString *path, NSError **error) {
    BOOL isDone = removeItemInBase(self, command, path, error);
    if (!isDone) inCocoaDomain(error, NSFileWriteUnknownError, path);
    return isDone;
}

WRAPPER(BOOL, makeFolder, id self, SEL command, NSString *path, BOOL withParents, NSDictionary *attributes, NSError **error) {
    BOOL isDone = makeFolderInBase(self, command, path, withParents, attributes, error);
    if (!isDone && exists(path)) errno = EEXIST, failWithErrno(error, NSFileWriteUnknownError, path);
    else if (!isDone) inCocoaDomain(error, NSFileWriteUnknownError, path);
    return isDone;
}

// Whether the folder that is to hold `path` is there, and can be written if `mode` asks. Sets errno.
static BOOL hasFolder(NSString *path, int mode) {
    NSString *folder = [path stringByDeletingLastPathComponent];
    return !access([folder length] ? [folder fileSystemRepresentation] : ".", mode);
}

#define TRANSFERS(wrapper, sourceCode)                                                                        \
    WRAPPER(BOOL, wrapper, id self, SEL command, NSString *source, NSString *target, NSError **error) {       \
        if (!exists(source)) return failWithErrno(error, sourceCode, source);                                 \
        if (exists(target)) return errno = EEXIST, failWithErrno(error, NSFileWriteUnknownError, target);     \
        if (!hasFolder(target, W_OK)) return failWithErrno(error, NSFileWriteUnknownError, target);           \
        BOOL isDone = wrapper##InBase(self, command, source, target, error);                                  \
        if (!isDone) inCocoaDomain(error, NSFileWriteUnknownError, target);                                   \
        return isDone;                                                                                        \
    }
TRANSFERS(copyItem, NSFileReadUnknownError)
TRANSFERS(moveItem, NSFileWriteUnknownError)

// Base's logs a failure and gives no error, and replaces a file that it was told to leave.
WRAPPER(BOOL, writeData, NSData *self, SEL command, NSString *path, NSUInteger options, NSError **error) {
    BOOL isThere = exists(path);
    if (isThere && options & NSDataWritingWithoutOverwriting) return errno = EEXIST, failWithErrno(error, NSFileWriteUnknownError, path);
    BOOL isDone = hasFolder(path, isThere && !(options & NSDataWritingAtomic) ? X_OK : W_OK) &&
                  writeDataInBase(self, command, path, options, error);
    return isDone || failWithErrno(error, NSFileWriteUnknownError, path);
}

// Base's fail without saying why.
static void explainUnreadString(NSString *path, NSError **error) {
    if (error && [NSData dataWithContentsOfFile:path options:0 error:error]) {
        failWith(error, NSFileReadInapplicableStringEncodingError, @{NSFilePathErrorKey : path});
    }
}

WRAPPER(id, readString, NSString *self, SEL command, NSString *path, NSStringEncoding encoding, NSError **error) {
    NSString *string = readStringInBase(self, command, path, encoding, error);
    if (!string) explainUnreadString(path, error);
    return string;
}

WRAPPER(id, readStringAtURL, NSString *self, SEL command, NSURL *url, NSStringEncoding encoding, NSError **error) {
    NSString *string = readStringAtURLInBase(self, command, url, encoding, error);
    if (!string && [url isFileURL]) explainUnreadString([url path], error);
    return string;
}

// Base's takes each name to be in the current folder, and fails for an empty folder.
static NSArray *listFolderAtURL(NSFileManager *self, SEL command, NSURL *url, NSArray *keys, NSUInteger options, NSError **error) {
    NSArray *names = [self contentsOfDirectoryAtPath:[url path] error:error];
    NSMutableArray *urls = names ? [NSMutableArray array] : nil;
    for (NSString *name in names) {
        if (options & NSDirectoryEnumerationSkipsHiddenFiles && [name hasPrefix:@"."]) continue;
        [urls addObject:[NSURL fileURLWithPath:[[url path] stringByAppendingPathComponent:name]]];
    }
    return urls;
}

// Asked for URLs, an older Base gives its enumerator of relative paths. A newer one gives a subclass,
// which takes them to be relative to the current folder.
WRAPPER(id, enumerateAtURL, id self, SEL command, NSURL *url, NSArray *keys, NSUInteger options, id handler) {
    id enumerator = enumerateAtURLInBase(self, command, url, keys, options, handler);
    if (!enumerator) return nil;
    object_setClass(enumerator, [NSDirectoryEnumerator class]);
    objc_setAssociatedObject(enumerator, enumerateAtURL, [url path], OBJC_ASSOCIATION_COPY);
    return enumerator;
}

WRAPPER(id, nextInFolder, id self, SEL command) {
    id next = nextInFolderInBase(self, command), root = objc_getAssociatedObject(self, enumerateAtURL);
    return root && [next isKindOfClass:[NSString class]] ? [NSURL fileURLWithPath:[root stringByAppendingPathComponent:next]] : next;
}

AT_LOAD(mendFileMethods) {
    WRAP(CLASS(NSURL), getResourceValue:forKey:error:, getResourceValue);
    WRAP(CLASS(NSFileManager), contentsOfDirectoryAtPath:error:, listFolder);
    WRAP(CLASS(NSFileManager), attributesOfItemAtPath:error:, readAttributes);
    WRAP(CLASS(NSFileManager), removeItemAtPath:error:, removeItem);
    WRAP(CLASS(NSFileManager), createDirectoryAtPath:withIntermediateDirectories:attributes:error:, makeFolder);
    WRAP(CLASS(NSFileManager), copyItemAtPath:toPath:error:, copyItem);
    WRAP(CLASS(NSFileManager), moveItemAtPath:toPath:error:, moveItem);
    WRAP(CLASS(NSFileManager), enumeratorAtURL:includingPropertiesForKeys:options:errorHandler:, enumerateAtURL);
    wrapMethod(CLASS(NSFileManager), @selector(contentsOfDirectoryAtURL:includingPropertiesForKeys:options:error:), listFolderAtURL);
    WRAP(CLASS(NSDirectoryEnumerator), nextObject, nextInFolder);
    WRAP(CLASS(NSData), writeToFile:options:error:, writeData);
    WRAP(CLASS(NSString), initWithContentsOfFile:encoding:error:, readString);
    WRAP(CLASS(NSString), initWithContentsOfURL:encoding:error:, readStringAtURL);
}

// URLs and files.
#import "modern.h"

#include <sys/stat.h>

static NSData *readURL(NSURL *url, NSError **error) {
    if ([url isFileURL]) return [NSData dataWithContentsOfFile:[url path] options:0 error:error];
    NSData *data = [NSData dataWithContentsOfURL:url];
    if (!data) failWith(error, NSFileReadUnknownError, url ? @{NSURLErrorKey : url} : nil);
    return data;
}

WHERE_ABSENT(NSData)
+ (id)dataWithContentsOfFile:(NSString *)path options:(NSDataReadingOptions)options error:(NSError **)error {
    return [[[self alloc] initWithContentsOfFile:path options:options error:error] autorelease];
}

+ (id)dataWithContentsOfURL:(NSURL *)url options:(NSDataReadingOptions)options error:(NSError **)error {
    return [[[self alloc] initWithContentsOfURL:url options:options error:error] autorelease];
}

- (id)initWithContentsOfFile:(NSString *)path options:(NSDataReadingOptions)options error:(NSError **)error {
    if ((self = [self initWithContentsOfFile:path])) return self;
    // Base does not say why it failed.
    if (!access([path length] ? [path fileSystemRepresentation] : "", R_OK)) errno = EISDIR;
    failWithErrno(error, NSFileReadUnknownError, path);
    return nil;
}

- (id)initWithContentsOfURL:(NSURL *)url options:(NSDataReadingOptions)options error:(NSError **)error {
    NSData *data = readURL(url, error);
    if (data) return [self initWithData:data];
    [self release];
    return nil;
}

- (void)enumerateByteRangesUsingBlock:(void (^)(const void *, NSRange, BOOL *))block {
    BOOL stops = NO;
    if ([self length]) block([self bytes], NSMakeRange(0, [self length]), &stops);
}
@end

static id readPropertyList(NSURL *url, Class kind, NSError **error) {
    NSData *data = readURL(url, error);
    if (!data) return nil;
    id list = [NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:NULL];
    if ([list isKindOfClass:kind]) return list;
    failWith(error, NSFileReadCorruptFileError, @{NSURLErrorKey : url});
    return nil;
}

static BOOL writePropertyList(id list, NSURL *url, NSError **error) {
    NSData *data = [CFPropertyListCreateData(NULL, list, kCFPropertyListXMLFormat_v1_0, 0, NULL) autorelease];
    if (!data) return failWith(error, NSPropertyListWriteStreamError, nil);
    return [data writeToURL:url atomically:YES] || failWithErrno(error, NSFileWriteUnknownError, [url path]);
}

WHERE_ABSENT(NSArray)
+ (id)arrayWithContentsOfURL:(NSURL *)url error:(NSError **)error {
    NSArray *array = readPropertyList(url, [NSArray class], error);
    return array ? [self arrayWithArray:array] : nil;
}

- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error {
    return writePropertyList(self, url, error);
}
@end

WHERE_ABSENT(NSDictionary)
+ (id)dictionaryWithContentsOfURL:(NSURL *)url error:(NSError **)error {
    NSDictionary *dictionary = readPropertyList(url, [NSDictionary class], error);
    return dictionary ? [self dictionaryWithDictionary:dictionary] : nil;
}

- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error {
    return writePropertyList(self, url, error);
}

- (void)getObjects:(id[])objects andKeys:(id[])keys count:(NSUInteger)room {
    NSUInteger index = 0;
    for (id key in self) {
        if (index == room) break;
        if (keys) keys[index] = key;
        if (objects) objects[index] = [self objectForKey:key];
        index++;
    }
}
@end

// All that is known about the file at `path`, which `status` describes.
static NSDictionary *resourceValues(NSString *path, const struct stat *status) {
#define DATE_OF(time) [NSDate dateWithTimeIntervalSince1970:time.tv_sec + time.tv_nsec / 1e9]
#define MAY(mode) @((BOOL)!access([path fileSystemRepresentation], mode))
    NSString *name = [path lastPathComponent];
    NSMutableDictionary *values = [NSMutableDictionary dictionaryWithDictionary:@{
        NSURLNameKey : name,
        NSURLLocalizedNameKey : name,
        NSURLPathKey : path,
        NSURLParentDirectoryURLKey : [NSURL fileURLWithPath:[path stringByDeletingLastPathComponent] isDirectory:YES],
        NSURLIsHiddenKey : @([name hasPrefix:@"."]),
        NSURLIsDirectoryKey : @((BOOL)S_ISDIR(status->st_mode)),
        NSURLIsRegularFileKey : @((BOOL)S_ISREG(status->st_mode)),
        NSURLIsSymbolicLinkKey : @((BOOL)S_ISLNK(status->st_mode)),
        NSURLIsReadableKey : MAY(R_OK),
        NSURLIsWritableKey : MAY(W_OK),
        NSURLIsExecutableKey : MAY(X_OK),
        NSURLLinkCountKey : @(status->st_nlink),
        NSURLContentAccessDateKey : DATE_OF(status->st_atim),
        NSURLContentModificationDateKey : DATE_OF(status->st_mtim),
        NSURLAttributeModificationDateKey : DATE_OF(status->st_ctim),
    }];
    if (!S_ISDIR(status->st_mode)) {
        values[NSURLFileSizeKey] = values[NSURLTotalFileSizeKey] = @(status->st_size);
        values[NSURLFileAllocatedSizeKey] = values[NSURLTotalFileAllocatedSizeKey] = @(status->st_blocks * 512);
    }
    return values;
}

WHERE_ABSENT(NSURL)
+ (id)fileURLWithPath:(NSString *)path isDirectory:(BOOL)isDirectory relativeToURL:(NSURL *)base {
    BOOL isRelative = base && ![path isAbsolutePath];
    if (!isRelative && ![path isAbsolutePath]) {
        path = [[[NSFileManager defaultManager] currentDirectoryPath] stringByAppendingPathComponent:path];
    }
    // Base's own initializer lets the file system overrule `isDirectory`.
    NSMutableCharacterSet *plain = [[[NSCharacterSet URLPathAllowedCharacterSet] mutableCopy] autorelease];
    [plain removeCharactersInString:isRelative ? @":;" : @";"];
    NSString *text = [path stringByAddingPercentEncodingWithAllowedCharacters:plain];
    if (isDirectory && ![text hasSuffix:@"/"]) text = [text stringByAppendingString:@"/"];
    return isRelative ? [self URLWithString:text relativeToURL:base] : [self URLWithString:[@"file://" stringByAppendingString:text]];
}

+ (id)fileURLWithPath:(NSString *)path relativeToURL:(NSURL *)base {
    NSURL *url = [self fileURLWithPath:path isDirectory:NO relativeToURL:base];
    BOOL isDirectory = NO;
    [[NSFileManager defaultManager] fileExistsAtPath:[url path] isDirectory:&isDirectory];
    return isDirectory ? [self fileURLWithPath:path isDirectory:YES relativeToURL:base] : url;
}

+ (id)fileURLWithFileSystemRepresentation:(const char *)path isDirectory:(BOOL)isDirectory relativeToURL:(NSURL *)base {
    return [self fileURLWithPath:@(path) isDirectory:isDirectory relativeToURL:base];
}

- (const char *)fileSystemRepresentation {
    return [[self path] fileSystemRepresentation];
}

- (BOOL)getFileSystemRepresentation:(char *)buffer maxLength:(NSUInteger)room {
    return CFURLGetFileSystemRepresentation(self, true, (UInt8 *)buffer, room);
}

- (BOOL)hasDirectoryPath {
    NSCharacterSet *ends = [NSCharacterSet characterSetWithCharactersInString:@"?#"];
    return [[[self absoluteString] componentsSeparatedByCharactersInSet:ends][0] hasSuffix:@"/"];
}

- (NSDictionary *)resourceValuesForKeys:(NSArray *)keys error:(NSError **)error {
    struct stat status;
    if (![self isFileURL]) return @{};
    if (lstat([self fileSystemRepresentation], &status)) {
        failWithErrno(error, NSFileReadUnknownError, [self path]);
        return nil;
    }
    NSDictionary *known = resourceValues([self path], &status);
    NSMutableDictionary *values = [NSMutableDictionary dictionary];
    for (NSString *key in keys) [values setValue:known[key] forKey:key];
    return values;
}
@end

WHERE_ABSENT(NSDirectoryEnumerator)
- (void)skipDescendants {
    [self skipDescendents];
}
@end

WHERE_ABSENT(NSFileManager)
- (NSArray *)URLsForDirectory:(NSSearchPathDirectory)directory inDomains:(NSSearchPathDomainMask)domains {
    NSMutableArray *urls = [NSMutableArray array];
    for (NSString *path in NSSearchPathForDirectoriesInDomains(directory, domains, YES)) {
        [urls addObject:[NSURL fileURLWithPath:path isDirectory:YES relativeToURL:nil]];
    }
    return urls;
}

- (NSURL *)temporaryDirectory {
    return [NSURL fileURLWithPath:NSTemporaryDirectory() isDirectory:YES];
}

- (NSURL *)homeDirectoryForCurrentUser {
    return [NSURL fileURLWithPath:NSHomeDirectory() isDirectory:YES];
}

- (BOOL)linkItemAtPath:(NSString *)path toPath:(NSString *)name error:(NSError **)error {
    return [self linkPath:path toPath:name handler:nil] || failWithErrno(error, NSFileWriteUnknownError, name);
}

- (BOOL)createSymbolicLinkAtURL:(NSURL *)url withDestinationURL:(NSURL *)target error:(NSError **)error {
    return !symlink([target fileSystemRepresentation], [url fileSystemRepresentation]) ||
           failWithErrno(error, NSFileWriteUnknownError, [url path]);
}

- (NSString *)destinationOfSymbolicLinkAtPath:(NSString *)path error:(NSError **)error {
    NSString *target = [self pathContentOfSymbolicLinkAtPath:path];
    if (!target) failWithErrno(error, NSFileReadUnknownError, path);
    return target;
}

- (NSArray *)subpathsOfDirectoryAtPath:(NSString *)path error:(NSError **)error {
    if (!access([[path stringByAppendingString:@"/."] fileSystemRepresentation], R_OK)) return [self subpathsAtPath:path];
    failWithErrno(error, NSFileReadUnknownError, path);
    return nil;
}

- (BOOL)setAttributes:(NSDictionary *)attributes ofItemAtPath:(NSString *)path error:(NSError **)error {
    return [self changeFileAttributes:attributes atPath:path] || failWithErrno(error, NSFileWriteUnknownError, path);
}

// Moves the item to the trash of freedesktop.org's specification, from which a desktop can restore it.
- (BOOL)trashItemAtURL:(NSURL *)url resultingItemURL:(NSURL **)result error:(NSError **)error {
    NSDictionary *environment = [[NSProcessInfo processInfo] environment];
    NSString *home = environment[@"HOME"] ?: NSHomeDirectory(), *data = environment[@"XDG_DATA_HOME"];
    NSString *trash = [[data hasPrefix:@"/"] ? data : [home stringByAppendingString:@"/.local/share"] stringByAppendingString:@"/Trash"];
    for (NSString *part in @[ @"files", @"info" ]) {
        if (![self createDirectoryAtPath:[trash stringByAppendingPathComponent:part]
                withIntermediateDirectories:YES
                                 attributes:@{NSFilePosixPermissions : @0700}
                                      error:error]) return NO;
    }
    // Creating the record claims the name.
    NSString *name = [url lastPathComponent], *record, *target;
    FILE *file = NULL;
    struct stat status;
    for (unsigned number = 2; !file; name = [NSString stringWithFormat:@"%@ %u", [url lastPathComponent], number++]) {
        record = [NSString stringWithFormat:@"%@/info/%@.trashinfo", trash, name];
        target = [NSString stringWithFormat:@"%@/files/%@", trash, name];
        if (!lstat([target fileSystemRepresentation], &status)) continue;
        file = fopen([record fileSystemRepresentation], "wxe");
        if (!file && errno != EEXIST) return failWithErrno(error, NSFileWriteUnknownError, record);
    }
    NSString *path = [[url path] stringByAddingPercentEncodingWithAllowedCharacters:[NSCharacterSet URLPathAllowedCharacterSet]];
    NSString *now = [[NSDate date] descriptionWithCalendarFormat:@"%Y-%m-%dT%H:%M:%S" timeZone:nil locale:nil];
    fprintf(file, "[Trash Info]\nPath=%s\nDeletionDate=%s\n", [path UTF8String], [now UTF8String]);
    if (fclose(file) || rename([url fileSystemRepresentation], [target fileSystemRepresentation])) {
        failWithErrno(error, NSFileWriteUnknownError, [url path]);
        unlink([record fileSystemRepresentation]);
        return NO;
    }
    if (result) *result = [NSURL fileURLWithPath:target];
    return YES;
}
@end

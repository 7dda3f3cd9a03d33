// NSURL's resource values and bookmarks, and how they agree with the program's own calls.
//# variants: chained
//# flags: -fobjc-arc
//# needs: [ "$(stat -f -c %T .)" != tmpfs ]
#include "files.h"

ssize_t getxattr(const char *path, const char *name, void *value, size_t room, uint32_t position, int options);
int setxattr(const char *path, const char *name, const void *value, size_t length, uint32_t position, int options);

static id value(NSString *path, NSString *key) {
    id found = @"unset";
    [URL(path) getResourceValue:&found forKey:key error:NULL];
    return found;
}

static void reading(void) {
    touch(@"A.app/.file"), symlink("A.app", "link");
    NSDictionary *wanted = @{
        NSURLNameKey : @".file", NSURLPathKey : here(@"A.app/.file"), NSURLIsRegularFileKey : @YES, NSURLIsDirectoryKey : @NO,
        NSURLIsHiddenKey : @YES, NSURLFileSizeKey : @11, NSURLLinkCountKey : @1, NSURLIsReadableKey : @YES,
        NSURLIsExecutableKey : @NO, NSURLFileResourceTypeKey : NSURLFileResourceTypeRegular, NSURLIsVolumeKey : @NO,
        NSURLParentDirectoryURLKey : URL(here(@"A.app")), NSURLIsExcludedFromBackupKey : @NO,
    };
    SAME([URL(@"A.app/.file") resourceValuesForKeys:[wanted.allKeys arrayByAddingObject:@"unknown"] error:NULL], wanted);
    SAME(@[ value(@"A.app", NSURLIsPackageKey), value(@"A.app", NSURLIsApplicationKey), value(@"A.app", NSURLDirectoryEntryCountKey),
            value(@"link", NSURLIsSymbolicLinkKey), value(@"/", NSURLIsVolumeKey), value(@"/", NSURLVolumeIsRootFileSystemKey) ],
         @[ @YES, @YES, @1, @YES, @YES, @YES ]);
    SAME(value(@"A.app", NSURLFileSizeKey), nil);
    SAME(value(@"link/.file", NSURLCanonicalPathKey), here(@"A.app/.file"));
    SAME(value(@"link/.file", NSURLFileResourceIdentifierKey), value(@"A.app/.file", NSURLFileResourceIdentifierKey));
    SAME(value(@".", NSURLVolumeTotalCapacityKey), [FILES attributesOfFileSystemForPath:@"." error:NULL][NSFileSystemSize]);
    SAME(value(@"absent", NSURLNameKey), nil);
    FAILS(260, [URL(@"absent") checkResourceIsReachableAndReturnError:&error]);
    FAILS(262, [[NSURL URLWithString:@"http://a/"] checkResourceIsReachableAndReturnError:&error]);

    NSURL *url = URL(@"absent");
    [url setTemporaryResourceValue:@7 forKey:@"mine"];
    SAME([url resourceValuesForKeys:@[ @"mine" ] error:NULL], @{@"mine" : @7});
    [url removeAllCachedResourceValues];
    SAME([url resourceValuesForKeys:@[ @"mine" ] error:NULL], nil);

    CFTypeRef size = NULL;
    CFErrorRef error = NULL;
    HOLDS(CFURLCopyResourcePropertyForKey((__bridge CFURLRef)URL(@"A.app/.file"), kCFURLFileSizeKey, &size, NULL));
    SAME(CFBridgingRelease(size), @11);
    HOLDS(!CFURLResourceIsReachable((__bridge CFURLRef)url, &error));
    EQUAL([CFBridgingRelease(error) code], 260);
}

static void writing(void) {
    touch(@"a.txt");
    NSDate *then = [NSDate dateWithTimeIntervalSince1970:1e6];
    NSDictionary *values = @{
        NSURLNameKey : @"b.txt", NSURLIsHiddenKey : @YES, NSURLHasHiddenExtensionKey : @YES, NSURLLabelNumberKey : @5,
        NSURLIsExcludedFromBackupKey : @YES, NSURLTagNamesKey : @[ @"Red" ], NSURLCreationDateKey : then,
        NSURLContentModificationDateKey : then, NSURLContentAccessDateKey : [then dateByAddingTimeInterval:5],
    };
    WORKS([URL(@"a.txt") setResourceValues:values error:&error]);
    SAME([URL(@"b.txt") resourceValuesForKeys:values.allKeys error:NULL], values);
    SAME([FILES displayNameAtPath:@"b.txt"], @"b");
    WORKS([FILES setAttributes:@{NSFileHFSTypeCode : @((OSType)'TEXT')} ofItemAtPath:@"b.txt" error:&error]);
    setxattr("b.txt", "org.example", "1", 1, 0, 0);
    WORKS([FILES copyItemAtPath:@"b.txt" toPath:@"c.txt" error:&error]);
    char record[32];
    EQUAL(getxattr("c.txt", "com.apple.FinderInfo", record, 32, 0, 0), 32);
    SAME(hex([NSData dataWithBytes:record length:10]), @"5445585400000000401a");
    NSDictionary *attributes = [FILES attributesOfItemAtPath:@"c.txt" error:NULL];
    SAME(@[ attributes[@"NSFileExtendedAttributes"][@"org.example"], attributes.fileCreationDate ], @[ BYTES("1"), then ]);
    WORKS([URL(@"c.txt") setResourceValue:@NO forKey:NSURLIsExcludedFromBackupKey error:&error]);
    SAME(value(@"c.txt", NSURLIsExcludedFromBackupKey), @NO);
    SAME(FAILURE([URL(@"c.txt") setResourceValue:@"b.txt" forKey:NSURLNameKey error:&error]).userInfo[NSURLKeysOfUnsetValuesKey], @[ NSURLNameKey ]);
}

static NSString *resolved(NSData *bookmark, NSURL *base) {
    BOOL isStale;
    NSError *error;
    NSURL *url = [NSURL URLByResolvingBookmarkData:bookmark options:0 relativeToURL:base bookmarkDataIsStale:&isStale error:&error];
    return url ? [NSString stringWithFormat:@"%@ %d", [url.path substringFromIndex:here(@"").length], isStale] : @(error.code).stringValue;
}

static void bookmarks(void) {
    touch(@"book/page");
    NSData *bookmark = [URL(@"book/page") bookmarkDataWithOptions:0 includingResourceValuesForKeys:@[ NSURLFileSizeKey ] relativeToURL:URL(@"book") error:NULL];
    SAME(resolved(bookmark, nil), @"/book/page 0");
    SAME([NSURL resourceValuesForKeys:@[ NSURLFileSizeKey ] fromBookmarkData:bookmark], @{NSURLFileSizeKey : @9});
    WORKS([NSURL writeBookmarkData:bookmark toURL:URL(@"alias") options:0 error:&error]);
    SAME(value(@"alias", NSURLIsAliasFileKey), @YES);
    SAME([NSURL URLByResolvingAliasFileAtURL:URL(@"alias") options:0 error:NULL].path, here(@"book/page"));
    rename("book/page", "book/leaf");
    SAME(resolved(bookmark, nil), @"/book/leaf 1");
    rename("book", "volume");
    SAME(resolved(bookmark, URL(@"volume")), @"/volume/leaf 1");
    SAME(resolved(bookmark, nil), @"4");
    for (NSUInteger length = 0; length < bookmark.length; length += 7) SAME(resolved([bookmark subdataWithRange:NSMakeRange(0, length)], nil), @"259");
}

// CoreServices has no header here.
OSStatus FSPathMakeRef(const char *path, void *reference, Boolean *isDirectory);
OSStatus FSRefMakePath(const void *reference, char *buffer, UInt32 room);

static void file_references(void) {
    char reference[80], path[1024];
    Boolean isFolder = false;
    HOLDS(!FSPathMakeRef("link", reference, &isFolder) && isFolder && !FSRefMakePath(reference, path, sizeof path));
    SAME(@(path), here(@"A.app"));
    HOLDS(FSRefMakePath(reference, path, 3) == -2110 && FSPathMakeRef("absent", reference, NULL) == -43);
}

int main(void) {
    @autoreleasepool {
        reading(), writing(), bookmarks(), file_references();
        puts("done"); //> done
    }
}

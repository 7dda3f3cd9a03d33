// NSFileManager.
//# variants: chained native-O2
//# flags: -fobjc-arc
#include "files.h"

static mode_t mode_of(const char *path) {
    struct stat status;
    return lstat(path, &status) ? 0 : status.st_mode & 07777;
}

static void creating(void) {
    umask(022);
    NSDictionary *private = @{NSFilePosixPermissions : @0700};
    WORKS([FILES createDirectoryAtPath:@"a/b/c/" withIntermediateDirectories:YES attributes:private error:&error]);
    HOLDS(mode_of("a") == 0700 && mode_of("a/b/c") == 0700);
    WORKS([FILES createDirectoryAtURL:URL(@"a/b") withIntermediateDirectories:YES attributes:nil error:&error]);
    FAILS(516, [FILES createDirectoryAtPath:@"a" withIntermediateDirectories:NO attributes:nil error:&error]);
    FAILS(516, [FILES createDirectoryAtPath:@"main" withIntermediateDirectories:YES attributes:nil error:&error]);
    FAILS(4, [FILES createDirectoryAtPath:@"x/y" withIntermediateDirectories:NO attributes:nil error:&error]);
    FAILS(518, [FILES createDirectoryAtURL:[NSURL URLWithString:@"http://a/b"] withIntermediateDirectories:NO attributes:nil error:&error]);
    HOLDS(![FILES createFileAtPath:@"x/y" contents:nil attributes:nil] && errno == ENOENT);
    HOLDS([FILES createFileAtPath:@"a/key" contents:data_of(@"1") attributes:@{NSFilePosixPermissions : @0600}]);
    HOLDS([data_of(@"2") writeToFile:@"a/key" atomically:YES] && mode_of("a/key") == 0600);
    FILE *redirected = fopen("redirected", "w");
    symlink([NSString stringWithFormat:@"/proc/self/fd/%d", fileno(redirected)].UTF8String, "descriptor");
    HOLDS([data_of(@"3") writeToFile:@"descriptor" atomically:YES] && [text_in(@"redirected") isEqual:@"3"]);

    BOOL isFolder = NO;
    WORKS([FILES createSymbolicLinkAtPath:@"link" withDestinationPath:@"a" error:&error]);
    WORKS([FILES createSymbolicLinkAtURL:URL(@"loop") withDestinationURL:[NSURL URLWithString:@"loop"] error:&error]);
    HOLDS([FILES fileExistsAtPath:@"link" isDirectory:&isFolder] && isFolder && ![FILES fileExistsAtPath:@"loop"] && ![FILES fileExistsAtPath:nil]);
    SAME([FILES destinationOfSymbolicLinkAtPath:@"loop" error:NULL], @"loop");
    FAILS(256, [FILES destinationOfSymbolicLinkAtPath:@"a" error:&error]);
    NSError *failure = FAILURE([FILES contentsOfDirectoryAtPath:@"loop" error:&error]);
    SAME(@[ failure.domain, failure.userInfo[NSFilePathErrorKey] ], @[ NSCocoaErrorDomain, @"loop" ]);
    EQUAL([failure.userInfo[NSUnderlyingErrorKey] code], ELOOP);
    HOLDS([FILES isReadableFileAtPath:@"a/key"] && [FILES isWritableFileAtPath:@"a/key"] && [FILES isDeletableFileAtPath:@"a/key"]);
    HOLDS([FILES isExecutableFileAtPath:@"main"] && ![FILES isExecutableFileAtPath:@"a/key"] && ![FILES isDeletableFileAtPath:@"/"]);
    WORKS([FILES removeItemAtPath:@"link/" error:&error]);
    SAME(tree(@"a"), @"b|b/c|key");
}

static void attributes(void) {
    touch(@"file.txt");
    NSDate *then = [NSDate dateWithTimeIntervalSince1970:86400.5];
    WORKS([FILES setAttributes:@{NSFileModificationDate : then, NSFilePosixPermissions : @0640} ofItemAtPath:@"file.txt" error:&error]);
    NSDictionary *found = [FILES attributesOfItemAtPath:@"file.txt" error:NULL];
    struct stat status;
    stat("file.txt", &status);
    HOLDS(status.st_mtime == 86400 && found.fileSystemNumber == status.st_dev && found.fileSystemFileNumber == status.st_ino);
    SAME(@[ found.fileType, @(found.fileSize), @(found.filePosixPermissions), found.fileModificationDate, found.fileOwnerAccountID ],
         @[ NSFileTypeRegular, @8, @0640, then, @(geteuid()) ]);
    SAME(found.fileOwnerAccountName ?: @"", NSUserName());
    HOLDS(!found.fileIsImmutable && !found.fileIsAppendOnly && !found.fileExtensionHidden && !found.fileHFSTypeCode);
    WORKS([FILES setAttributes:found ofItemAtPath:@"file.txt" error:&error]);
    SAME([FILES attributesOfItemAtPath:@"file.txt" error:NULL], found);
    SAME([FILES attributesOfItemAtPath:@"loop" error:NULL].fileType, NSFileTypeSymbolicLink);
    SAME([FILES fileAttributesAtPath:@"/dev/null" traverseLink:YES].fileType, NSFileTypeCharacterSpecial);
    FAILS(260, [FILES attributesOfItemAtPath:@"absent" error:&error]);
    FAILS(4, [FILES setAttributes:@{} ofItemAtPath:@"absent" error:&error]);
    FAILS(512, [FILES setAttributes:@{NSFileOwnerAccountName : @"no such user"} ofItemAtPath:@"file.txt" error:&error]);
    NSDictionary *volume = [FILES attributesOfFileSystemForPath:@"." error:NULL];
    HOLDS([volume[NSFileSystemSize] longLongValue] >= [volume[NSFileSystemFreeSize] longLongValue] && volume.fileSystemNumber == status.st_dev);
}

static NSString *listed(NSDirectoryEnumerationOptions options, NSString *skipped) {
    NSMutableArray *names = [NSMutableArray array];
    NSDirectoryEnumerator *walk = [FILES enumeratorAtURL:URL(@"t") includingPropertiesForKeys:nil options:options errorHandler:nil];
    for (NSURL *url in walk) {
        NSString *name = url.baseURL ? url.relativePath : url.lastPathComponent;
        [names addObject:[NSString stringWithFormat:@"%s%@%lu", walk.isEnumeratingDirectoryPostOrder ? "-" : "", name, walk.level]];
        if ([name isEqual:skipped]) [walk skipDescendants];
    }
    return joined(names);
}

static void listing(void) {
    touch(@"t/.h/x"), touch(@"t/P.app/y"), touch(@"t/d/e/z"), symlink("d", "t/l");
    SAME(tree(@"t"), @".h|.h/x|P.app|P.app/y|d|d/e|d/e/z|l");
    SAME(listed(0, @"d"), @".h1|x2|P.app1|y2|d1|l1");
    SAME(listed(NSDirectoryEnumerationSkipsSubdirectoryDescendants, nil), @".h1|P.app1|d1|l1");
    NSDirectoryEnumerationOptions visible = NSDirectoryEnumerationSkipsHiddenFiles | NSDirectoryEnumerationSkipsPackageDescendants;
    SAME(listed(visible | NSDirectoryEnumerationProducesRelativePathURLs, nil), @"P.app1|d1|d/e2|d/e/z3|l1");
    SAME(listed(visible | NSDirectoryEnumerationIncludesDirectoriesPostOrder, nil), @"P.app1|-P.app1|d1|e2|z3|-e2|-d1|l1");
    NSArray<NSURL *> *urls = [FILES contentsOfDirectoryAtURL:URL(@"t") includingPropertiesForKeys:nil options:visible error:NULL];
    HOLDS(urls.count == 3 && urls[1].hasDirectoryPath && [urls[1].path isEqual:here(@"t/d")]);

    NSDirectoryEnumerator *walk = [FILES enumeratorAtPath:@"t/l"];
    SAME(@[ walk.nextObject, walk.fileAttributes.fileType, walk.directoryAttributes.fileType ], @[ @"e", NSFileTypeDirectory, NSFileTypeDirectory ]);
    SAME(walk.allObjects, @[ @"e/z" ]);
    SAME([FILES enumeratorAtPath:@"absent"].allObjects, @[]);
    __block NSInteger code = 0;
    [FILES enumeratorAtURL:URL(@"absent") includingPropertiesForKeys:nil options:0 errorHandler:^(NSURL *url, NSError *error) {
        return code = error.code, NO;
    }].allObjects;
    EQUAL(code, 260);
    FAILS(260, [FILES subpathsOfDirectoryAtPath:@"absent" error:&error]);
    SAME([FILES displayNameAtPath:@"t/P.app"], @"P");
    SAME([FILES componentsToDisplayForPath:@"t/d"].lastObject, @"d");
}

// It spares each `z`, and goes on after an error.
@interface Adviser : NSObject <NSFileManagerDelegate>
@property NSInteger code;
@end

@implementation Adviser
- (BOOL)fileManager:(NSFileManager *)manager shouldCopyItemAtPath:(NSString *)source toPath:(NSString *)destination { return NO; }
- (BOOL)fileManager:(NSFileManager *)manager shouldCopyItemAtURL:(NSURL *)source toURL:(NSURL *)destination { return ![source.path hasSuffix:@"/e"]; }
- (BOOL)fileManager:(NSFileManager *)manager shouldRemoveItemAtPath:(NSString *)path { return ![path hasSuffix:@"/z"]; }
- (BOOL)fileManager:(NSFileManager *)manager shouldProceedAfterError:(NSError *)error movingItemAtPath:(NSString *)source toPath:(NSString *)destination {
    return _code = error.code, YES;
}
- (BOOL)fileManager:(NSFileManager *)manager shouldProceedAfterError:(NSDictionary *)info { return [info[@"Path"] isEqual:@"absent"]; }
@end

static void operations(void) {
    chmod("t/d", 0750), mkfifo("t/d/queue", 0600);
    WORKS([FILES copyItemAtPath:@"t" toPath:@"u" error:&error]);
    SAME(tree(@"u"), tree(@"t"));
    unlink("t/d/queue"), unlink("u/d/queue");
    HOLDS(mode_of("u/d") == 0750 && [FILES contentsEqualAtPath:@"t" andPath:@"u"]);
    SAME([FILES attributesOfItemAtPath:@"u/d/e/z" error:NULL].fileModificationDate, [FILES attributesOfItemAtPath:@"t/d/e/z" error:NULL].fileModificationDate);
    touch(@"u/d/e/z");
    HOLDS(![FILES contentsEqualAtPath:@"t" andPath:@"u"] && ![FILES contentsEqualAtPath:@"absent" andPath:@"absent"]);

    NSError *failure = FAILURE([FILES copyItemAtPath:@"file.txt" toPath:@"t/d" error:&error]);
    SAME(failure.localizedDescription, @"“file.txt” couldn’t be copied to “t” because an item with the same name already exists.");
    FAILS(260, [FILES copyItemAtURL:URL(@"absent") toURL:URL(@"v") error:&error]);
    FAILS(4, [FILES copyItemAtPath:@"t" toPath:@"absent/v" error:&error]);
    FAILS(512, [FILES copyItemAtPath:@"t" toPath:@"t/l/inside" error:&error]);
    FAILS(516, [FILES moveItemAtPath:@"file.txt" toPath:@"a/key" error:&error]);
    FAILS(4, [FILES removeItemAtURL:URL(@"absent") error:&error]);
    WORKS([FILES removeItemAtPath:nil error:&error]);
    RAISES(NSInvalidArgumentException, [FILES copyItemAtPath:nil toPath:@"v" error:NULL]);
    WORKS([FILES linkItemAtURL:URL(@"t") toURL:URL(@"v") error:&error]);
    SAME([FILES attributesOfItemAtPath:@"v/d/e/z" error:NULL][NSFileReferenceCount], @2);

    // Where there is a second file system, these cross to it and back.
    NSString *away = [FILES isWritableFileAtPath:@"/dev/shm"] ? @"/dev/shm" : @".";
    away = [away stringByAppendingPathComponent:NSProcessInfo.processInfo.globallyUniqueString];
    WORKS([FILES moveItemAtPath:@"v" toPath:away error:&error]);
    FAILS(516, [FILES moveItemAtPath:@"u" toPath:away error:&error]);
    HOLDS(![FILES fileExistsAtPath:@"v"] && [FILES contentsEqualAtPath:@"t" andPath:away]);
    WORKS([FILES replaceItemAtURL:URL(@"u") withItemAtURL:URL(away) backupItemName:nil options:0 resultingItemURL:NULL error:&error]);
    HOLDS(![FILES fileExistsAtPath:away] && [FILES contentsEqualAtPath:@"t" andPath:@"u"]);

    NSFileManager *manager = [NSFileManager new];
    Adviser *adviser = [Adviser new];
    manager.delegate = adviser;
    WORKS([manager copyItemAtPath:@"t" toPath:@"w" error:&error]);
    SAME(tree(@"w"), @".h|.h/x|P.app|P.app/y|d|l");
    WORKS([manager removeItemAtPath:@"u" error:&error]);
    SAME(tree(@"u"), @"d|d/e|d/e/z");
    HOLDS([manager moveItemAtURL:URL(@"absent") toURL:URL(@"x") error:NULL] && adviser.code == 4);
    HOLDS([FILES removeFileAtPath:@"absent" handler:adviser] && ![FILES removeFileAtPath:@"absent" handler:nil]);
    HOLDS([FILES copyPath:@"w" toPath:@"x" handler:adviser] && [FILES movePath:@"x" toPath:@"y" handler:nil] && [FILES contentsEqualAtPath:@"w" andPath:@"y"]);
}

static void older_methods(void) {
    HOLDS([FILES createDirectoryAtPath:@"o" attributes:nil] && [FILES createSymbolicLinkAtPath:@"o/l" pathContent:@"."]);
    HOLDS([FILES linkPath:@"file.txt" toPath:@"o/f" handler:nil] && [FILES changeFileAttributes:@{NSFilePosixPermissions : @0600} atPath:@"o/f"]);
    HOLDS(mode_of("file.txt") == 0600 && [FILES fileSystemAttributesAtPath:@"o"][NSFileSystemNodes] && [FILES changeCurrentDirectoryPath:@"o"]);
    RAISES(NSInvalidArgumentException, [FILES removeFileAtPath:@"." handler:nil]);
    RAISES(NSInvalidArgumentException, [FILES removeFileAtPath:@"../" handler:nil]);
    SAME(@[ joined([FILES directoryContentsAtPath:@"."]), [FILES pathContentOfSymbolicLinkAtPath:@"l"] ], @[ @"f|l", @"." ]);
    HOLDS([FILES changeCurrentDirectoryPath:@".."] && ![FILES changeCurrentDirectoryPath:@"absent"]);
}

static void replacing(void) {
    touch(@"r/old"), touch(@"r/new"), touch(@"r/newer"), chmod("r/old", 0604);
    NSURL *result;
    WORKS([FILES replaceItemAtURL:URL(@"r/old") withItemAtURL:URL(@"r/new") backupItemName:@"backup"
                          options:NSFileManagerItemReplacementWithoutDeletingBackupItem resultingItemURL:&result error:&error]);
    SAME(@[ tree(@"r"), text_in(result.path), text_in(@"r/backup"), @(mode_of("r/old")) ], @[ @"backup|newer|old", @"r/new", @"r/old", @0604 ]);
    FAILS(514, [FILES replaceItemAtURL:result withItemAtURL:URL(@"r/newer") backupItemName:@".." options:0 resultingItemURL:NULL error:&error]);
    WORKS([FILES replaceItemAtURL:result withItemAtURL:URL(@"r/newer") backupItemName:nil
                          options:NSFileManagerItemReplacementUsingNewMetadataOnly resultingItemURL:NULL error:&error]);
    SAME(@[ tree(@"r"), @(mode_of("r/old")) ], @[ @"backup|old", @0644 ]);
    FAILS(4, [FILES replaceItemAtURL:result withItemAtURL:URL(@"absent") backupItemName:nil options:0 resultingItemURL:NULL error:&error]);

    for (int round = 0; round < 2; round++) {
        touch(@"my notes.txt");
        WORKS([FILES trashItemAtURL:URL(@"my notes.txt") resultingItemURL:&result error:&error]);
    }
    FAILS(4, [FILES trashItemAtURL:URL(@"my notes.txt") resultingItemURL:NULL error:&error]);
    SAME(result.path, here(@"home/.local/share/Trash/files/my notes 2.txt"));
    SAME(tree(@"home/.local/share/Trash/info"), @"my notes 2.txt.trashinfo|my notes.txt.trashinfo");
    fputs(text_in(@"home/.local/share/Trash/info/my notes.txt.trashinfo").UTF8String, stdout);
    //> [Trash Info]
    //> Path=/{{.*}}/my%20notes.txt
    //> DeletionDate={{\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d}}
}

int main(void) {
    @autoreleasepool {
        make_home(), creating(), attributes(), listing(), operations(), older_methods(), replacing();
    }
}

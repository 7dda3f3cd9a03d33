// NSString's methods for paths, the usual folders, and NSProcessInfo.
//# variants: chained
//# flags: -fobjc-arc
#include "files.h"
#include <sys/sysctl.h>

static void parts(void) {
    NSArray *rows = @[
        // The path, its components, the last, without that, its extension, and without that.
        @[ @"", @"", @"", @"", @"", @"" ],
        @[ @"/", @"/", @"/", @"/", @"", @"/" ],
        @[ @"/tmp", @"/|tmp", @"tmp", @"/", @"", @"/tmp" ],
        @[ @"/tmp/lock/", @"/|tmp|lock|/", @"lock", @"/tmp", @"", @"/tmp/lock" ],
        @[ @"scratch..tiff", @"scratch..tiff", @"scratch..tiff", @"", @"tiff", @"scratch." ],
        @[ @"a.b/.tiff", @"a.b|.tiff", @".tiff", @"a.b", @"", @"a.b/.tiff" ],
        @[ @"é//Zoë.bundle//", @"é|Zoë.bundle|/", @"Zoë.bundle", @"é", @"bundle", @"é/Zoë" ],
        @[ @"..", @"..", @"..", @"", @"", @".." ],
        @[ @"Mr. Smith", @"Mr. Smith", @"Mr. Smith", @"", @"", @"Mr. Smith" ],
        @[ @"http://a/b.c", @"http:|a|b.c", @"b.c", @"http:/a", @"c", @"http:/a/b" ],
    ];
    for (NSArray<NSString *> *row in rows) {
        NSString *path = row[0];
        SAME(@[ path, joined(path.pathComponents), path.lastPathComponent, path.stringByDeletingLastPathComponent,
                path.pathExtension, path.stringByDeletingPathExtension ], row);
    }
    SAME([NSString pathWithComponents:@[ @"/", @"a", @"", @"b/", @"/" ]], @"/a/b");
    SAME([@"" stringByAppendingPathComponent:@"a"], @"a");
    SAME([@"/" stringByAppendingPathComponent:@"/a/"], @"/a");
    SAME([@"a/" stringByAppendingPathComponent:nil], @"a");
    SAME(joined([@"a" stringsByAppendingPaths:@[ @"b", @"/c" ]]), @"a/b|a/c");
    SAME([@"/tmp/" stringByAppendingPathExtension:@"tiff"], @"/tmp.tiff");
    SAME([@"a." stringByAppendingPathExtension:@"tiff"], @"a..tiff");
    SAME([@"/" stringByAppendingPathExtension:@"tiff"], nil);
    RAISES(NSInvalidArgumentException, [@"a" stringByAppendingPathExtension:nil]);
    HOLDS(@"~a".absolutePath && @"/".absolutePath && !@"a/".absolutePath && !@"".absolutePath);
    SAME(joined([@[ @"a.c", @"b.h", @"c" ] pathsMatchingExtensions:@[ @"h", @"m" ]]), @"b.h");

    // Taking a path apart and putting it together gives what tidying it does.
    srandom(7);
    for (int round = 0; round < 500; round++) {
        NSMutableString *path = [NSMutableString string];
        for (long count = random() % 9; count--;) [path appendString:@[ @"/", @"a", @".", @"é", @"🐢" ][random() % 5]];
        NSString *tidy = [path stringByAppendingPathComponent:@""], *extension = path.pathExtension;
        SAME([NSString pathWithComponents:path.pathComponents], tidy);
        SAME([path.stringByDeletingLastPathComponent stringByAppendingPathComponent:path.lastPathComponent], tidy);
        SAME([path.stringByDeletingPathExtension stringByAppendingPathExtension:extension], tidy);
    }
}

static void on_disk(void) {
    SAME(@"~/a//b/".stringByExpandingTildeInPath, here(@"home/a/b"));
    SAME([@"~" stringByAppendingString:NSUserName()].stringByExpandingTildeInPath, NSHomeDirectory());
    SAME(@"~no such user/".stringByExpandingTildeInPath, @"~no such user");
    SAME(here(@"home/a").stringByAbbreviatingWithTildeInPath, @"~/a");
    SAME(here(@"homely").stringByAbbreviatingWithTildeInPath, here(@"homely"));
    SAME(@"/.//absent/ABC/../x/".stringByStandardizingPath, @"/absent/x");
    SAME(@"./a/../b".stringByStandardizingPath, @"a/../b");
    SAME(@"/../..".stringByStandardizingPath, @"/");

    touch(@"deep/er/Apple.txt"), touch(@"deep/er/apricot.c"), symlink("deep/er", "link");
    SAME(here(@"link/..").stringByStandardizingPath, here(@"deep"));
    SAME(here(@"link/absent").stringByResolvingSymlinksInPath, here(@"deep/er/absent"));
    SAME(@"foo/../bar".stringByResolvingSymlinksInPath, @"foo/../bar");

    NSString *longest;
    NSArray *matches;
    EQUAL([@"link/a" completePathIntoString:&longest caseSensitive:NO matchesIntoArray:&matches filterTypes:nil], 2);
    SAME(@[ longest, joined(matches) ], @[ @"link/Ap", @"link/Apple.txt|link/apricot.c" ]);
    EQUAL([@"link/a" completePathIntoString:NULL caseSensitive:YES matchesIntoArray:NULL filterTypes:@[ @"txt" ]], 0);
    EQUAL([@"dee" completePathIntoString:&longest caseSensitive:YES matchesIntoArray:NULL filterTypes:nil], 1);
    SAME(longest, @"deep/");

    HOLDS(!strcmp([@"" methodSignatureForSelector:@selector(fileSystemRepresentation)].methodReturnType, @encode(const char *)));
    char buffer[4];
    HOLDS([@"aé" getFileSystemRepresentation:buffer maxLength:4] && !strcmp(buffer, "aé"));
    HOLDS(![@"aéb" getFileSystemRepresentation:buffer maxLength:4]);
    RAISES(NSInvalidArgumentException, [FILES fileSystemRepresentationWithPath:@""]);

    // A name that is not UTF-8 can be listed and then used.
    mkdir("old", 0700), mkdir("old/caf\xe9", 0700);
    NSString *name = [FILES contentsOfDirectoryAtPath:@"old" error:NULL][0];
    SAME(name, [FILES stringWithFileSystemRepresentation:"caf\xe9" length:4]);
    EQUAL(rmdir([@"old" stringByAppendingPathComponent:name].fileSystemRepresentation), 0);
}

#define FOLDERS(kind, domains) joined(NSSearchPathForDirectoriesInDomains(kind, domains, NO))

static void folders(void) {
    SAME(NSHomeDirectoryForUser(nil), here(@"home"));
    SAME(NSHomeDirectoryForUser(@"no such user"), nil);
    SAME([FILES homeDirectoryForUser:NSUserName()], FILES.homeDirectoryForCurrentUser);
    SAME(FOLDERS(NSLibraryDirectory, NSAllDomainsMask), @"~/Library|/Library|/Network/Library|/System/Library");
    SAME(FOLDERS(NSCachesDirectory, NSAllDomainsMask), @"~/Library/Caches|/Library/Caches|/System/Library/Caches");
    SAME(FOLDERS(NSDocumentDirectory, NSLocalDomainMask), @"");
    SAME(FOLDERS(NSUserDirectory, NSLocalDomainMask), @"/Users");
    NSURL *support = [FILES URLsForDirectory:NSApplicationSupportDirectory inDomains:NSUserDomainMask][0];
    HOLDS([support.absoluteString hasSuffix:@"/home/Library/Application%20Support/"] && [FILES fileExistsAtPath:support.path]);
    WORKS([FILES URLForDirectory:NSMusicDirectory inDomain:NSUserDomainMask appropriateForURL:nil create:YES error:&error]);
    HOLDS([FILES fileExistsAtPath:@"home/Music"]);
    SAME([FILES containerURLForSecurityApplicationGroupIdentifier:@"group.a"].path, here(@"home/Library/Group Containers/group.a"));

    setenv("TMPDIR", here(@"deep").UTF8String, 1);
    SAME(NSTemporaryDirectory(), [here(@"deep") stringByAppendingString:@"/"]);
    SAME(FILES.temporaryDirectory.path, here(@"deep"));
    NSURL *scratch = [FILES URLForDirectory:NSItemReplacementDirectory inDomain:NSUserDomainMask appropriateForURL:URL(@"home/new") create:YES error:NULL];
    NSURLRelationship relationship;
    WORKS([FILES getRelationship:&relationship ofDirectoryAtURL:URL(@"deep") toItemAtURL:scratch error:&error]);
    EQUAL(relationship, NSURLRelationshipContains);
    WORKS([FILES getRelationship:&relationship ofDirectory:NSMusicDirectory inDomain:0 toItemAtURL:URL(@"home/Music") error:&error]);
    EQUAL(relationship, NSURLRelationshipSame);
    FAILS(260, [FILES getRelationship:&relationship ofDirectoryAtURL:URL(@"deep") toItemAtURL:URL(@"absent") error:&error]);
    HOLDS([[FILES mountedVolumeURLsIncludingResourceValuesForKeys:nil options:NSVolumeEnumerationSkipHiddenVolumes] containsObject:URL(@"/")]);
}

static void process(void) {
    NSProcessInfo *info = NSProcessInfo.processInfo;
    char version[32];
    unsigned long long memory;
    sysctlbyname("kern.osproductversion", version, &(size_t){sizeof version}, NULL, 0);
    sysctlbyname("hw.memsize", &memory, &(size_t){sizeof memory}, NULL, 0);
    NSOperatingSystemVersion own = info.operatingSystemVersion;
    SAME([NSString stringWithFormat:@"%ld.%ld", own.majorVersion, own.minorVersion], @(version));
    SAME([NSDictionary dictionaryWithContentsOfFile:@"/System/Library/CoreServices/SystemVersion.plist"][@"ProductVersion"], @(version));
    HOLDS([info.operatingSystemVersionString hasPrefix:[NSString stringWithFormat:@"Version %s (Build ", version]]);
    HOLDS([info isOperatingSystemAtLeastVersion:own] && [info isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion){10, 15, 7}]);
    own.patchVersion++;
    HOLDS(![info isOperatingSystemAtLeastVersion:own]);
    EQUAL(info.physicalMemory, memory);
    EQUAL(info.activeProcessorCount, sysconf(_SC_NPROCESSORS_ONLN));
    EQUAL(info.processIdentifier, getpid());
    HOLDS(info.systemUptime > 0 && info.hostName.length && ![info.globallyUniqueString isEqual:info.globallyUniqueString]);
    SAME(info.environment[@"TMPDIR"], here(@"deep"));
    SAME(info.userName, NSUserName());
    SAME(info.processName, @"main");
    info.processName = @"other";
    SAME(info.processName, @"other");
    [info endActivity:[info beginActivityWithOptions:NSActivityUserInitiated reason:@"test"]];
    dispatch_semaphore_t ran = dispatch_semaphore_create(0);
    [info performExpiringActivityWithReason:@"test" usingBlock:^(BOOL expired) { dispatch_semaphore_signal(ran); }];
    dispatch_semaphore_wait(ran, DISPATCH_TIME_FOREVER);
    [info performActivityWithOptions:NSActivityBackground reason:@"test" usingBlock:^{ puts("done"); }]; //> done
}

int main(void) {
    @autoreleasepool {
        make_home(), parts(), on_disk(), folders(), process();
    }
}

// Bundles as a Mac lays them out. A tool's main bundle is its folder, and an app keeps its files
// under Contents. Base would look for Resources/TOOL in one and for Resources in the other.
#import "support.h"

static BOOL isFolder(NSString *path) {
    BOOL isFolder = NO;
    return [[NSFileManager defaultManager] fileExistsAtPath:path isDirectory:&isFolder] && isFolder;
}

// The folder that Base should take for the root of the bundle at `path`.
static NSString *contentsOf(NSString *path) {
    NSString *contents = [path stringByAppendingPathComponent:@"Contents"];
    return [[path pathExtension] length] && isFolder(contents) ? contents : path;
}

// Set while +mainBundle is about to initialize the bundle that it has allocated.
static __thread BOOL isMakingMainBundle;

WRAPPER(NSBundle *, mainBundle, Class self, SEL command) {
    static BOOL isMade;
    isMakingMainBundle = !isMade;
    NSBundle *bundle = mainBundleInBase(self, command);
    isMakingMainBundle = NO;
    isMade = YES;
    return bundle;
}

WRAPPER(NSBundle *, initBundle, NSBundle *self, SEL command, NSString *path) {
    if (isMakingMainBundle) {
        isMakingMainBundle = NO;
        NSString *folder = [[self executablePath] stringByDeletingLastPathComponent];
        NSString *parent = [folder stringByDeletingLastPathComponent];
        if ([[folder lastPathComponent] isEqual:@"MacOS"] && [[parent lastPathComponent] isEqual:@"Contents"]) {
            path = [parent stringByDeletingLastPathComponent];
        } else if (![[path pathExtension] length]) {
            path = folder;
        }
    }
    return initBundleInBase(self, command, path);
}

WRAPPER(NSArray *, resourceFolders, Class self, SEL command, NSString *root, NSString *folder, NSString *language) {
    return resourceFoldersInBase(self, command, contentsOf(root), folder, language);
}

WRAPPER(NSString *, resourcePath, NSBundle *self, SEL command) {
    NSString *path = resourcePathInBase(self, command);
    if (isFolder(path)) return path;
    NSString *root = [self bundlePath], *contents = contentsOf(root);
    return contents == root ? root : [contents stringByAppendingPathComponent:@"Resources"];
}

WRAPPER(NSString *, executablePath, NSBundle *self, SEL command) {
    NSString *path = executablePathInBase(self, command);
    if (path && [[NSFileManager defaultManager] fileExistsAtPath:path]) return path;
    NSString *name = [self infoDictionary][@"CFBundleExecutable"];
    NSString *onMac = name ? [NSString pathWithComponents:@[ [self bundlePath], @"Contents/MacOS", name ]] : nil;
    return onMac && [[NSFileManager defaultManager] fileExistsAtPath:onMac] ? onMac : path;
}

AT_LOAD(layOutBundlesAsOnMac) {
    WRAP(METACLASS(NSBundle), mainBundle, mainBundle);
    WRAP(METACLASS(NSBundle), _bundleResourcePathsWithRootPath:subPath:localization:, resourceFolders);
    WRAP(CLASS(NSBundle), initWithPath:, initBundle);
    WRAP(CLASS(NSBundle), resourcePath, resourcePath);
    WRAP(CLASS(NSBundle), executablePath, executablePath);
}

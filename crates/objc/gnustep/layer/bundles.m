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

// Set while Base is about to ask a bundle where its search for a resource begins.
static __thread BOOL isFindingResource;

WRAPPER(NSString *, findResource, NSBundle *self, SEL command, NSString *name, NSString *type, NSString *folder) {
    isFindingResource = YES;
    NSString *path = findResourceInBase(self, command, name, type, folder);
    isFindingResource = NO;
    return path;
}

WRAPPER(NSString *, bundlePath, NSBundle *self, SEL command) {
    NSString *path = bundlePathInBase(self, command);
    if (!isFindingResource) return path;
    isFindingResource = NO;
    return contentsOf(path);
}

WRAPPER(NSString *, findResourceUnder, Class self, SEL command, NSString *name, NSString *type, NSString *root) {
    return findResourceUnderInBase(self, command, name, type, contentsOf(root));
}

WRAPPER(NSArray *, listResources, Class self, SEL command, NSString *type, NSString *root, NSString *folder, NSString *language) {
    return listResourcesInBase(self, command, type, contentsOf(root), folder, language);
}

// A newer Base looks for this one file without asking the bundle.
WRAPPER(NSDictionary *, infoDictionary, NSBundle *self, SEL command) {
    NSDictionary *info = infoDictionaryInBase(self, command);
    if ([info count]) return info;
    @synchronized(self) {
        if (!objc_getAssociatedObject(self, infoDictionary)) {
            NSString *path = [self pathForResource:@"Info" ofType:@"plist"];
            if (path) info = [NSDictionary dictionaryWithContentsOfFile:path];
            objc_setAssociatedObject(self, infoDictionary, info, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        }
        return objc_getAssociatedObject(self, infoDictionary);
    }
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
    WRAP(METACLASS(NSBundle), pathForResource:ofType:inDirectory:, findResourceUnder);
    WRAP(METACLASS(NSBundle), _pathsForResourcesOfType:inRootDirectory:inSubDirectory:localization:, listResources);
    WRAP(CLASS(NSBundle), pathForResource:ofType:inDirectory:, findResource);
    WRAP(CLASS(NSBundle), bundlePath, bundlePath);
    WRAP(CLASS(NSBundle), infoDictionary, infoDictionary);
    WRAP(CLASS(NSBundle), initWithPath:, initBundle);
    WRAP(CLASS(NSBundle), resourcePath, resourcePath);
    WRAP(CLASS(NSBundle), executablePath, executablePath);
}

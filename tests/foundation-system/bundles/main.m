// Bundles of each layout: their parts, resources, languages and code.
//# variants: chained native-O2
//# build: bash lay-out.bash
//# run: $RUN Demo.app/Contents/MacOS/Demo -AppleLanguages '(sv, "ru-RU")'
//# env: LC_ALL=C
#include "files.h"

@interface Own : NSObject
@end
@implementation Own
@end

static NSString *inside(NSBundle *bundle, id place) {
    return [[place isKindOfClass:NSURL.class] ? [place path] : place substringFromIndex:bundle.bundlePath.length];
}

static void layouts(void) {
    NSBundle *app = NSBundle.mainBundle, *flat = [NSBundle bundleWithPath:@"Flat.bundle"], *kit = [NSBundle bundleWithURL:URL(@"Kit.framework")];
    SAME(app.bundlePath, here(@"Demo.app"));
    HOLDS(app == [NSBundle bundleWithPath:@"./Demo.app/"] && app == [NSBundle bundleForClass:Own.class] && app == [NSBundle bundleWithIdentifier:@"org.example.demo"]);
    SAME(@[ inside(app, app.resourceURL), inside(app, app.builtInPlugInsURL), inside(app, app.sharedSupportPath), inside(app, [app URLForAuxiliaryExecutable:@"Demo"]) ],
         @[ @"/Contents/Resources", @"/Contents/PlugIns", @"/Contents/SharedSupport", @"/Contents/MacOS/Demo" ]);
    SAME(@[ flat.bundleIdentifier, inside(flat, flat.resourcePath), inside(flat, [flat pathForResource:@"note" ofType:@"txt"]) ], @[ @"org.example.flat", @"", @"/note.txt" ]);
    SAME(@[ inside(kit, kit.executablePath), inside(kit, kit.resourcePath) ], @[ @"/Versions/A/Kit", @"/Versions/A/Resources" ]);
    HOLDS(![NSBundle bundleWithPath:@"absent"] && ![NSBundle bundleWithPath:@"main.m"] && ![NSBundle bundleWithPath:nil] && !flat.executablePath);
    HOLDS([NSBundle.allBundles containsObject:flat] && [NSBundle.allFrameworks containsObject:kit] && ![NSBundle.allBundles containsObject:kit]);
    SAME(flat.description, [NSString stringWithFormat:@"NSBundle <%@> (not yet loaded)", flat.bundlePath]);

    NSBundle *foundation = [NSBundle bundleForClass:NSString.class];
    HOLDS(foundation == [NSBundle bundleWithIdentifier:@"com.apple.Foundation"] && foundation.loaded);
    HOLDS(CFBundleGetFunctionPointerForName((__bridge CFBundleRef)foundation, CFSTR("NSUserName")) == NSUserName);

    // As on a Mac, the two are not bridged. Bridges to other languages go by this.
    HOLDS(CFGetTypeID(CFBundleGetMainBundle()) == CFBundleGetTypeID() && CFGetTypeID((__bridge CFTypeRef)app) != CFBundleGetTypeID());
    HOLDS(CFBundleGetBundleWithIdentifier(CFSTR("org.example.demo")) == CFBundleGetMainBundle());
    UInt32 type, creator;
    CFBundleGetPackageInfo(CFBundleGetMainBundle(), &type, &creator);
    HOLDS(type == 'APPL' && creator == '\?\?\?\?' && CFBundleGetVersionNumber(CFBundleGetMainBundle()) == 0x12346005);
    SAME(CFBridgingRelease(CFBundleCopyInfoDictionaryForURL((__bridge CFURLRef)flat.bundleURL)), flat.infoDictionary);
    EQUAL([CFBridgingRelease(CFBundleCreateBundlesFromDirectory(NULL, (__bridge CFURLRef)URL(@"."), CFSTR("framework"))) count], 1);
}

static void resources(void) {
    NSBundle *app = NSBundle.mainBundle;
#define FOUND(...) [inside(app, __VA_ARGS__) substringFromIndex:strlen("/Contents/Resources/")]
    SAME(FOUND([app pathForResource:@"all" ofType:@".txt"]), @"all.txt");
    SAME(FOUND([app pathForResource:@"all.txt" ofType:nil]), @"all.txt");
    SAME(FOUND([app URLForResource:nil withExtension:@"dat" subdirectory:@"inner"]), @"inner/a.dat");
    SAME(FOUND([app pathForResource:@"inner/a" ofType:@"dat"]), @"inner/a.dat");
    SAME(FOUND([app pathForResource:@"local" ofType:@"txt"]), @"ru.lproj/local.txt");
    SAME(FOUND([app pathForResource:@"base" ofType:@"txt"]), @"Base.lproj/base.txt");
    SAME(FOUND([app pathForResource:@"untranslated" ofType:@"txt"]), @"English.lproj/untranslated.txt");
    SAME(FOUND([app pathForResource:@"local" ofType:@"txt" inDirectory:nil forLocalization:@"en"]), @"English.lproj/local.txt");
    SAME(FOUND([NSBundle pathForResource:@"all" ofType:@"txt" inDirectory:app.bundlePath]), @"all.txt");
    HOLDS(![app pathForResource:@"a" ofType:@"dat"] && ![app pathForResource:nil ofType:nil]);
    SAME(joined([[app pathsForResourcesOfType:@"txt" inDirectory:nil] valueForKey:@"lastPathComponent"]), @"all.txt|local.txt|base.txt|untranslated.txt");
    EQUAL([NSBundle URLsForResourcesWithExtension:@"dat" subdirectory:@"inner" inBundleWithURL:app.bundleURL].count, 1);
}

static NSString *chosen(NSString *available, NSString *wishes) {
    return joined([NSBundle preferredLocalizationsFromArray:[available componentsSeparatedByString:@" "] forPreferences:[wishes componentsSeparatedByString:@" "]]);
}

static void languages(void) {
    NSBundle *app = NSBundle.mainBundle;
    SAME(@[ joined(app.localizations), joined(app.preferredLocalizations), app.developmentLocalization ], @[ @"Base|English|ru", @"ru", @"en" ]);
    SAME(@[ chosen(@"en en_GB de", @"en-GB de"), chosen(@"zh-Hans zh-Hant", @"zh-TW"), chosen(@"en zh_CN", @"zh-Hans-CN"), chosen(@"en pt-BR", @"pt-PT"),
            chosen(@"French en", @"fr-CA"), chosen(@"de en", @"ja"), chosen(@"Base de", @"ja") ],
         @[ @"en_GB|en", @"zh-Hant", @"zh_CN", @"pt-BR", @"French", @"en", @"de" ]);
    SAME(@[ [app objectForInfoDictionaryKey:@"CFBundleName"], app.infoDictionary[@"CFBundleName"] ], @[ @"Демо", @"Demo" ]);
    SAME(@[ NSLocalizedString(@"hello", ), NSLocalizedString(@"absent", ), NSLocalizedStringWithDefaultValue(@"absent", nil, app, @"usual", ) ], @[ @"привет", @"absent", @"usual" ]);
    for (NSString *table in @[ @"UTF-16", @"UTF-16LE", @"UTF-16BE" ]) SAME(NSLocalizedStringFromTable(@"hello", table, ), @"привет");
    SAME([app localizedStringForKey:@"hello" value:nil table:nil localizations:@[ @"en-US" ]], @"Hello");
    SAME([app localizedStringForKey:nil value:nil table:nil], @"");
    SAME(CFBridgingRelease(CFCopyLocalizedString(CFSTR("hello"), "")), @"привет");

    NSString *files = [NSLocalizedString(@"files", ) copy];
    SAME(files, @"%@: %#@count@, %.1f%%");
    for (NSNumber *count in @[ @0, @21, @3, @11 ]) puts([NSString localizedStringWithFormat:files, @"Диск", count.longValue, 2.5].UTF8String);
    //> Диск: пусто, 2.5%
    //> Диск: 21 файл, 2.5%
    //> Диск: 3 файла, 2.5%
    //> Диск: 11 файлов, 2.5%
    NSString *greeting = NSLocalizedString(@"greeting", );
    SAME(@[ greeting, [greeting variantFittingPresentationWidth:19], [@"plain" variantFittingPresentationWidth:1] ], @[ @"Good morning", @"Hi", @"plain" ]);
    SAME(NSLocalizedString(@"action", ), @"click");
}

static void code(void) {
    NSBundle *kit = [NSBundle bundleWithPath:@"Kit.framework"];
    [NSNotificationCenter.defaultCenter addObserverForName:NSBundleDidLoadNotification object:kit queue:nil usingBlock:^(NSNotification *note) {
        puts(joined(note.userInfo[NSLoadedClasses]).UTF8String); //> First|Second
    }];
    WORKS([kit preflightAndReturnError:&error]);
    HOLDS(!kit.loaded && kit.principalClass == NSClassFromString(@"First") && kit.loaded && [kit load]);
    HOLDS([NSBundle bundleForClass:[kit classNamed:@"Second"]] == kit && ![kit classNamed:@"Own"]);
    SAME(kit.executableArchitectures, NSBundle.mainBundle.executableArchitectures);
    EQUAL(*(int *)CFBundleGetDataPointerForName((__bridge CFBundleRef)kit, CFSTR("answer")), 42);
    HOLDS([kit unload] && !kit.loaded);
    FAILS(4, [[NSBundle bundleWithPath:@"Flat.bundle"] loadAndReturnError:&error]);
    touch(@"Text.bundle/Text");
    FAILS(3584, [[NSBundle bundleWithPath:@"Text.bundle"] loadAndReturnError:&error]);
    FAILS(3587, [[NSBundle bundleWithPath:@"Cut.bundle"] loadAndReturnError:&error]);
}

static void core_foundation(void) {
#define OWNED(...) (id)CFBridgingRelease(__VA_ARGS__)
    NSBundle *app = NSBundle.mainBundle;
    CFURLRef place = (__bridge_retained CFURLRef)URL(@"Kit.framework");
    CFBundleRef main = CFBundleGetMainBundle(), kit = CFBundleCreate(NULL, place);
    SAME(@[ OWNED(CFBundleCopyBundleURL(main)), OWNED(CFBundleCopyResourcesDirectoryURL(main)), OWNED(CFBundleCopySharedFrameworksURL(main)),
            OWNED(CFBundleCopyBundleLocalizations(main)), (__bridge id)CFBundleGetLocalInfoDictionary(main), (__bridge id)CFBundleGetDevelopmentRegion(main) ],
         @[ app.bundleURL, app.resourceURL, app.sharedFrameworksURL, app.localizations, app.localizedInfoDictionary, @"en" ]);
    SAME(inside(app, OWNED(CFBundleCopySupportFilesDirectoryURL(main))), @"/Contents");
    SAME(OWNED(CFBundleCopyResourceURLForLocalization(main, CFSTR("local"), CFSTR("txt"), NULL, CFSTR("ru"))), [app URLForResource:@"local" withExtension:@"txt"]);
    SAME(OWNED(CFBundleCopyResourceURLsOfType(main, CFSTR("txt"), NULL)), [app URLsForResourcesWithExtension:@"txt" subdirectory:nil]);
    HOLDS([(__bridge NSArray *)CFBundleGetAllBundles() containsObject:(__bridge id)kit] && CFBundleIsExecutableLoadableForURL(place));
    void *pointers[2];
    CFBundleGetDataPointersForNames(kit, (__bridge CFArrayRef) @[ @"answer", @"absent" ], pointers);
    HOLDS(pointers[0] && !pointers[1] && CFBundleIsExecutableLoaded(kit) && !CFBundleIsArchitectureLoadable(kCFBundleExecutableArchitecturePPC));
    //> First|Second
    CFRelease(kit), CFRelease(place);
}

int main(void) {
    @autoreleasepool {
        make_home(), layouts(), resources(), languages(), code(), core_foundation();
    }
}

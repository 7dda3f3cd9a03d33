// NSUserDefaults and CFPreferences within one process.
//# variants: chained
//# flags: -fobjc-arc
//# run: $RUN ./main -colour blue -sizes '(1, 2)' -flag YES
#include "files.h"

#define DEFAULTS NSUserDefaults.standardUserDefaults

static void values(void) {
    NSMutableArray *inner = [NSMutableArray arrayWithObject:@"a"];
    [DEFAULTS setObject:@{@"list" : inner} forKey:@"tree"];
    [inner addObject:@"b"];
    SAME([DEFAULTS dictionaryForKey:@"tree"], @{@"list" : @[ @"a" ]});
    HOLDS(![[DEFAULTS dictionaryForKey:@"tree"][@"list"] isKindOfClass:NSMutableArray.class]);
    [DEFAULTS setInteger:-7 forKey:@"integer"], [DEFAULTS setFloat:0.1f forKey:@"float"], [DEFAULTS setDouble:2.5 forKey:@"double"];
    [DEFAULTS setBool:YES forKey:@"bool"], [DEFAULTS setValue:@"12.5 kg" forKey:@"text"];
    HOLDS([DEFAULTS integerForKey:@"integer"] == -7 && [DEFAULTS floatForKey:@"float"] == 0.1f && [DEFAULTS objectForKey:@"bool"] == (id) @YES);
    HOLDS([DEFAULTS integerForKey:@"text"] == 12 && [DEFAULTS doubleForKey:@"text"] == 12.5 && ![DEFAULTS integerForKey:@"tree"]);
    SAME([DEFAULTS stringForKey:@"double"], @"2.5");
    HOLDS(![DEFAULTS stringForKey:@"tree"] && ![DEFAULTS arrayForKey:@"text"] && ![DEFAULTS dataForKey:@"text"] && ![DEFAULTS objectForKey:nil]);
    [DEFAULTS setObject:nil forKey:@"text"];
    SAME([DEFAULTS valueForKey:@"text"], nil);
    REASON(@"Attempt to insert non-property list object <null> for key bad", [DEFAULTS setObject:NSNull.null forKey:@"bad"]);
    RAISES(NSInvalidArgumentException, [DEFAULTS setObject:@1 forKey:nil]);

    [DEFAULTS setURL:URL(here(@"home/a b")) forKey:@"url"];
    SAME(@[ [DEFAULTS objectForKey:@"url"], [DEFAULTS URLForKey:@"url"].path ], @[ @"~/a b", here(@"home/a b") ]);
    [DEFAULTS setURL:[NSURL URLWithString:@"https://example.org/?a"] forKey:@"url"];
    SAME([DEFAULTS URLForKey:@"url"].absoluteString, @"https://example.org/?a");
    [DEFAULTS setObject:@"https://example.org/old" forKey:@"url"];
    SAME([DEFAULTS URLForKey:@"url"].host, @"example.org");
    SAME([DEFAULTS stringArrayForKey:@"AppleLanguages"], NSLocale.preferredLanguages);
}

static void domains(void) {
    [DEFAULTS registerDefaults:@{@"colour" : @"grey", @"level" : @"registered"}];
    [DEFAULTS setObject:@"red" forKey:@"colour"];
    SAME(@[ [DEFAULTS stringForKey:@"colour"], [DEFAULTS stringArrayForKey:@"sizes"], @([DEFAULTS boolForKey:@"flag"]) ], @[ @"blue", @[ @"1", @"2" ], @YES ]);
    NSUserDefaults *suite = [[NSUserDefaults alloc] initWithSuiteName:@"org.example.suite"];
    NSMutableArray *seen = [NSMutableArray array];
#define THEN(...) __VA_ARGS__, [seen addObject:[DEFAULTS stringForKey:@"level"]]
    THEN([suite setObject:@"suite" forKey:@"level"]);
    THEN([DEFAULTS setPersistentDomain:@{@"level" : @"global"} forName:NSGlobalDomain]);
    THEN([DEFAULTS addSuiteNamed:@"org.example.suite"]);
    THEN([DEFAULTS setObject:@"own" forKey:@"level"]);
    SAME(DEFAULTS.dictionaryRepresentation[@"level"], @"own");
    SAME(joined(DEFAULTS.persistentDomainNames), @"NSGlobalDomain|main|org.example.suite");
    THEN([DEFAULTS removePersistentDomainForName:@"main"]);
    THEN([DEFAULTS removeSuiteNamed:@"org.example.suite"]);
    THEN([DEFAULTS setVolatileDomain:@{@"level" : @"argument"} forName:NSArgumentDomain]);
    THEN([DEFAULTS removeVolatileDomainForName:NSArgumentDomain]);
    SAME(joined(seen), @"registered|global|suite|own|suite|global|argument|global");
    HOLDS(![DEFAULTS persistentDomainForName:@"main"] && ![[NSUserDefaults alloc] initWithSuiteName:NSGlobalDomain] && [suite synchronize]);
    SAME([NSDictionary dictionaryWithContentsOfFile:@"home/Library/Preferences/org.example.suite.plist"], @{@"level" : @"suite"});
    SAME([suite volatileDomainForName:NSRegistrationDomain][@"colour"], @"grey");
}

@interface Watcher : NSObject
@end

@implementation Watcher
- (void)observeValueForKeyPath:(NSString *)key ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    puts(joined(@[ key, change[NSKeyValueChangeOldKey], change[NSKeyValueChangeNewKey] ]).UTF8String);
}
@end

static void observing(void) {
    __block int posts = 0;
    id token = [NSNotificationCenter.defaultCenter addObserverForName:NSUserDefaultsDidChangeNotification object:DEFAULTS queue:nil usingBlock:^(id note) { posts++; }];
    Watcher *watcher = [Watcher new];
    [DEFAULTS addObserver:watcher forKeyPath:@"count" options:NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew context:NULL];
    [DEFAULTS setValue:@1 forKey:@"count"]; //> count|<null>|1
    [DEFAULTS setInteger:1 forKey:@"count"];
    [[NSUserDefaults new] setInteger:2 forKey:@"count"]; //> count|1|2
    [DEFAULTS removePersistentDomainForName:@"main"]; //> count|2|<null>
    [DEFAULTS removeObserver:watcher forKeyPath:@"count"], [NSNotificationCenter.defaultCenter removeObserver:token];
    EQUAL(posts, 3);
}

static void preferences(void) {
    CFStringRef own = kCFPreferencesCurrentApplication, user = kCFPreferencesCurrentUser, host = kCFPreferencesCurrentHost;
    Boolean isValid;
    CFPreferencesSetAppValue(CFSTR("a"), CFSTR("true"), own);
    HOLDS([DEFAULTS boolForKey:@"a"] && CFPreferencesGetAppBooleanValue(CFSTR("a"), CFSTR("main"), &isValid) && isValid);
    HOLDS(!CFPreferencesGetAppIntegerValue(CFSTR("a"), own, &isValid) && !isValid);
    CFPreferencesSetMultiple((__bridge CFDictionaryRef) @{@"a" : @4, @"b" : @5}, NULL, own, user, host);
    CFPreferencesSetValue(CFSTR("b"), NULL, own, user, host);
    HOLDS(CFPreferencesGetAppIntegerValue(CFSTR("a"), own, NULL) == 4 && CFPreferencesSynchronize(own, user, host) && CFPreferencesAppSynchronize(own));
    SAME(CFBridgingRelease(CFPreferencesCopyValue(CFSTR("a"), own, user, kCFPreferencesAnyHost)), @"true");
    SAME(CFBridgingRelease(CFPreferencesCopyMultiple(NULL, own, user, host)), @{@"a" : @4});
    SAME(CFBridgingRelease(CFPreferencesCopyKeyList(kCFPreferencesAnyApplication, user, kCFPreferencesAnyHost)), @[ @"level" ]);
    SAME(CFBridgingRelease(CFPreferencesCopyApplicationList(user, host)), @[ @"main" ]);

    // What cannot be saved still holds in this process, and is saved once it can be.
    touch(@"blocked");
    NSUserDefaults *stuck = [[NSUserDefaults alloc] initWithSuiteName:here(@"blocked/domain")];
    [stuck setInteger:1 forKey:@"a"];
    HOLDS(![stuck synchronize] && [stuck integerForKey:@"a"] == 1 && !unlink("blocked") && [stuck synchronize]);
    SAME([NSDictionary dictionaryWithContentsOfFile:@"blocked/domain.plist"], @{@"a" : @1});
}

int main(void) {
    @autoreleasepool {
        make_home(), values(), domains(), observing(), preferences();
    }
}

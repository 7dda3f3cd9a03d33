// NSProcessInfo and the main bundle describe the program, as a tool and as an app.
//# variants: chained native-O2
//# build: $CC -fobjc-arc process.m -o main
//# build: mkdir -p Demo.app/Contents/{MacOS,Resources} && cp main Demo.app/Contents/MacOS/Demo
//# build: echo '{ CFBundleIdentifier = org.example.demo; CFBundleExecutable = Demo; }' > Demo.app/Contents/Info.plist
//# build: touch note.txt Demo.app/Contents/Resources/note.txt
//# env: GREETING=hello
//# run: $RUN ./main -Colour blue
//> main ./main|-Colour|blue hello blue
//> /main . (null) /note.txt .
//> /Frameworks .
//> SIGPIPE is as it was
//# run: $RUN Demo.app/Contents/MacOS/Demo
//> Demo Demo.app/Contents/MacOS/Demo hello (null)
//> /Demo.app/Contents/MacOS/Demo /Demo.app org.example.demo /Demo.app/Contents/Resources/note.txt /Demo.app/Contents/Resources
//> /Demo.app/Contents/Frameworks /Demo.app/Contents/MacOS/Demo
//> SIGPIPE is as it was
#import <Foundation/Foundation.h>
#include <signal.h>

static NSString *fromHere(NSString *path) {
    NSString *rest = [path substringFromIndex:[NSFileManager defaultManager].currentDirectoryPath.length];
    return rest.length ? rest : @".";
}

int main(void) {
    @autoreleasepool {
        NSProcessInfo *process = [NSProcessInfo processInfo];
        NSBundle *bundle = [NSBundle mainBundle];
        puts([NSString stringWithFormat:@"%@ %@ %@ %@", process.processName, [process.arguments componentsJoinedByString:@"|"],
                                        process.environment[@"GREETING"], [[NSUserDefaults standardUserDefaults] stringForKey:@"Colour"]].UTF8String);
        puts([NSString stringWithFormat:@"%@ %@ %@ %@ %@", fromHere(bundle.executablePath), fromHere(bundle.bundlePath), bundle.bundleIdentifier,
                                        fromHere([bundle pathForResource:@"note" ofType:@"txt"]), fromHere(bundle.resourcePath)].UTF8String);
        NSURL *frameworks = CFBridgingRelease(CFBundleCopyPrivateFrameworksURL(CFBundleGetMainBundle()));
        NSURL *helper = CFBridgingRelease(CFBundleCopyAuxiliaryExecutableURL(CFBundleGetMainBundle(), CFSTR("Demo")));
        printf("%s %s\n", fromHere(frameworks.path).UTF8String, fromHere(helper.path).UTF8String);
        if (signal(SIGPIPE, SIG_DFL) == SIG_DFL) puts("SIGPIPE is as it was");
    }
}

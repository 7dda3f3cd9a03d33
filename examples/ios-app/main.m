// The skeleton of an iOS app. Everything up to UIApplicationMain runs as on a device: +load, then
// the constructor, then main. There is no UIKit here, so that call is where it stops.
//
//     objrun cc -fobjc-arc *.m UIKit.tbd -o Demo && objrun run ./Demo
#import "AppDelegate.h"

__attribute__((constructor)) static void constructor(void) {
    NSLog(@"constructor");
}

int main(int argc, char *argv[]) {
    NSString *delegate;
    @autoreleasepool {
        delegate = NSStringFromClass([AppDelegate class]);
        NSLog(@"main, with %@", delegate);
    }
    return UIApplicationMain(argc, argv, nil, delegate);
}

// As a test, it is built for macOS and for the simulator.
//# variants: macho
//[chained]# build: $CC -fobjc-arc *.m UIKit.tbd -o Demo
//[opcodes]# build: $CC -target x86_64-apple-ios16.0-simulator -fobjc-arc *.m UIKit.tbd -o Demo
//# run: $RUN ./Demo
//2> {{.*}} Demo[{{.*}}] +[ViewController load]
//2> {{.*}} Demo[{{.*}}] constructor
//2> {{.*}} Demo[{{.*}}] main, with AppDelegate
//2> objrun: the program used _UIApplicationMain, which macOS has and objrun lacks
//2> ...
//# signal: SIGABRT

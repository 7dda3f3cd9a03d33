// An app that links a framework we lack reaches main, and stops at its first real use of it.
//# variants: macho
//# no-valgrind: it reads the inaccessible page that stands for a missing variable
//# build: $CC -dynamiclib $SOURCE -DFRAMEWORK -install_name /System/Library/Frameworks/UIKit.framework/UIKit -o UIKit
//# build: $CC -c $SOURCE -o main.o && $CC main.o ./UIKit -o main && $CC main.o ./UIKit -Wl,-flat_namespace -o flat && rm UIKit
//# run: $RUN ./main
//> +[Screen load] +[UIView(Extra) load] constructor main Screen UIView 7
//# run: $RUN ./main function
//> {{.*}} 7
//2> objrun: the program used _UIApplicationMain, which macOS has and objrun lacks
//2>   Referenced from: {{.*}}/main
//2>   Expected in: /System/Library/Frameworks/UIKit.framework/UIKit
//2> {{.*}}objrun doctor{{.*}}
//# signal: SIGABRT
//# run: $RUN ./flat blocked
//> {{.*}} 7
//2> objrun: the program used _UIApplicationMain, {{.*}}
//2> ...
//# signal: SIGABRT
//# run: $RUN ./main variable
//> {{.*}} 7
//2> objrun: the program used _UIEdgeInsetsZero, {{.*}}
//2> ...
//# signal: SIGABRT
//# run: $RUN ./main instance
//> {{.*}} 7
//2> objrun: the program used -[UIView init], {{.*}}
//2> ...
//# signal: SIGABRT
//# run: $RUN ./main method
//> {{.*}} 7
//2> objrun: the program used -[UIView layout], {{.*}}
//2> ...
//# signal: SIGABRT
//# run: $RUN ./main class
//> {{.*}} 7
//2> objrun: the program used +[UIDevice currentDevice], {{.*}}
//2> ...
//# signal: SIGABRT
//# run: $RUN ./main new
//> {{.*}} 7
//2> objrun: the program used -[UIDevice init], {{.*}}
//2> ...
//# signal: SIGABRT
//# run: objrun doctor main
//> /System/Library/Frameworks/UIKit.framework/UIKit: not in objrun; {{.*}}
//>   _OBJC_CLASS_$_UIDevice (imported by main)
//>   _OBJC_CLASS_$_UIView (imported by main)
//>   _OBJC_METACLASS_$_UIView (imported by main)
//>   _UIApplicationMain (imported by main)
//>   _UIEdgeInsetsZero (imported by main)
//# exit: 1
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

@interface UIView : NSObject
- (void)layout;
@end
// Nothing subclasses or extends this one.
@interface UIDevice : NSObject
+ (id)currentDevice;
@end
extern double UIEdgeInsetsZero[4];
int UIApplicationMain(void);

#ifdef FRAMEWORK
@implementation UIView
- (void)layout {}
@end
@implementation UIDevice
+ (id)currentDevice { return nil; }
@end
double UIEdgeInsetsZero[4];
int UIApplicationMain(void) { return 0; }
#else
@interface Screen : UIView
@property int number;
@end
@implementation Screen
+ (void)load { printf("%s ", __func__); }
@end

@implementation UIView (Extra)
+ (void)load { printf("%s ", __func__); }
@end

__attribute__((constructor)) static void construct(void) { printf("constructor "); }

int main(int argc, char **argv) {
    Screen *screen = [Screen new];
    screen.number = 7;
    printf("main %s %s %d\n", object_getClassName(screen), class_getName([Screen superclass]), screen.number);
    switch (argc > 1 ? *argv[1] : 0) {
    case 'b': sigprocmask(SIG_BLOCK, &(sigset_t){-1}, NULL);
    case 'f': return UIApplicationMain();
    // The program's own handler does not hide the cause.
    case 'v': return signal(SIGSEGV, _exit), UIEdgeInsetsZero[3];
    case 'i': return ![UIView new];
    case 'c': return ![UIDevice currentDevice];
    case 'n': return ![[UIDevice alloc] init];
    case 'm': [screen layout];
    }
}
#endif

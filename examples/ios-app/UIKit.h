// As much of UIKit as this app mentions. UIKit.tbd says that the framework has these.
#import <Foundation/Foundation.h>

@class UIApplication;

@protocol UIApplicationDelegate <NSObject>
@optional
- (BOOL)application:(UIApplication *)application didFinishLaunchingWithOptions:(NSDictionary *)options;
@end

@interface UIResponder : NSObject
@end

@interface UIViewController : UIResponder
- (void)viewDidLoad;
@end

int UIApplicationMain(int argc, char *argv[], NSString *principalClassName, NSString *delegateClassName);

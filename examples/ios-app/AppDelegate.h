#import "UIKit.h"

@interface AppDelegate : UIResponder <UIApplicationDelegate>
@end

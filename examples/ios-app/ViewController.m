#import "UIKit.h"

@interface ViewController : UIViewController
@end

@implementation ViewController

+ (void)load {
    NSLog(@"%s", __func__);
}

- (void)viewDidLoad {
    [super viewDidLoad];
    NSLog(@"%s", __func__);
}

@end

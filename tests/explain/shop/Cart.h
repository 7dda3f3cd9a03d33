#import <objc/NSObject.h>

@interface Cart : NSObject
- (int)total;
@end

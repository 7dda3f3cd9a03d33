#include <objc/NSObject.h>

@protocol Shared
@end

@interface InLibrary : NSObject
+ (SEL)selector;
+ (Protocol *)protocol;
- (int)version;
@end

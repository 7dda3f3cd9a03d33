// NSNotificationCenter forgets an observer that goes.
#import "support.h"

// It hangs on an observer, and so goes when that does.
PRIVATE
@interface OBJRSubscription : NSObject {
  @package
    __weak NSNotificationCenter *_center;
    id _observer;
}
@end

@implementation OBJRSubscription
- (void)dealloc {
    // Base only compares the observer's address.
    [_center removeObserver:_observer name:nil object:nil];
    [super dealloc];
}
@end

WRAPPER(void, addSubscriber, NSNotificationCenter *self, SEL command, id observer, SEL action, NSString *name, id object) {
    addSubscriberInBase(self, command, observer, action, name, object);
    @synchronized([OBJRSubscription class]) {
        OBJRSubscription *subscription = [objc_getAssociatedObject(observer, self) retain] ?: [OBJRSubscription new];
        subscription->_center = self;
        subscription->_observer = observer;
        objc_setAssociatedObject(observer, self, subscription, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        [subscription release];
    }
}

AT_LOAD(forgetDeadSubscribers) {
    WRAP(CLASS(NSNotificationCenter), addObserver:selector:name:object:, addSubscriber);
}

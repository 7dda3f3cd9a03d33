// NSNotificationCenter forgets an observer that goes, and runs a block before the post returns.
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

// Base's own only queues its block, and keeps it for good. This one is not freed either, since a post
// on another thread may be about to call it, but it lets go of what it holds.
PRIVATE
@interface OBJRBlockSubscriber : NSObject
@property(retain) NSOperationQueue *queue;
@property(copy) void (^block)(NSNotification *);
@end

@implementation OBJRBlockSubscriber
- (void)receive:(NSNotification *)notification {
    NSOperationQueue *queue = self.queue;
    void (^block)(NSNotification *) = self.block;
    if (!block) return;
    if (!queue || queue == [NSOperationQueue currentQueue]) return block(notification);
    [queue addOperations:@[ [NSBlockOperation blockOperationWithBlock:^{ block(notification); }] ] waitUntilFinished:YES];
}
@end

// The center lists the subscriber under its address, so that no other observer need be looked into.
static id addBlockSubscriber(NSNotificationCenter *self, SEL command, NSString *name, id object, NSOperationQueue *queue, id block) {
    OBJRBlockSubscriber *subscriber = [OBJRBlockSubscriber new];
    subscriber.queue = queue;
    subscriber.block = block;
    objc_setAssociatedObject(self, subscriber, subscriber, OBJC_ASSOCIATION_ASSIGN);
    addSubscriberInBase(self, @selector(addObserver:selector:name:object:), subscriber, @selector(receive:), name, object);
    return subscriber;
}

WRAPPER(void, removeSubscriber, NSNotificationCenter *self, SEL command, id observer, NSString *name, id object) {
    removeSubscriberInBase(self, command, observer, name, object);
    // With a name or an object, this may not have been its subscription.
    OBJRBlockSubscriber *subscriber = observer && !name && !object ? objc_getAssociatedObject(self, observer) : nil;
    if (![subscriber isKindOfClass:[OBJRBlockSubscriber class]]) return;
    objc_setAssociatedObject(self, observer, nil, OBJC_ASSOCIATION_ASSIGN);
    subscriber.block = nil;
    subscriber.queue = nil;
}

AT_LOAD(forgetDeadSubscribers) {
    WRAP(CLASS(NSNotificationCenter), addObserver:selector:name:object:, addSubscriber);
    WRAP(CLASS(NSNotificationCenter), removeObserver:name:object:, removeSubscriber);
    wrapMethod(CLASS(NSNotificationCenter), @selector(addObserverForName:object:queue:usingBlock:), addBlockSubscriber);
}

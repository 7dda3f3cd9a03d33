#import <Foundation/NSProxy.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSProtocolChecker : NSProxy
+ (instancetype)protocolCheckerWithTarget:(NSObject *)target protocol:(Protocol *)protocol;
- (instancetype)initWithTarget:(NSObject *)target protocol:(Protocol *)protocol;
@property(readonly) Protocol *protocol;
@property(nullable, readonly, retain) NSObject *target;
@end

NS_ASSUME_NONNULL_END

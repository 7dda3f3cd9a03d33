#import <Foundation/NSObject.h>

@class NSArray<ObjectType>, NSDate, NSPort;

NS_ASSUME_NONNULL_BEGIN

@interface NSPortMessage : NSObject
- (instancetype)initWithSendPort:(nullable NSPort *)sendPort receivePort:(nullable NSPort *)replyPort components:(nullable NSArray *)components NS_DESIGNATED_INITIALIZER;
@property(nullable, readonly, copy) NSArray *components;
@property(nullable, readonly, retain) NSPort *receivePort;
@property(nullable, readonly, retain) NSPort *sendPort;
@property uint32_t msgid;
- (BOOL)sendBeforeDate:(NSDate *)date;
@end

NS_ASSUME_NONNULL_END

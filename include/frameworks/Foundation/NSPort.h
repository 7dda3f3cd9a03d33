#import <Foundation/NSNotification.h>
#import <Foundation/NSRunLoop.h>

@class NSMutableArray<ObjectType>, NSPortMessage;

NS_ASSUME_NONNULL_BEGIN

typedef int NSSocketNativeHandle;

FOUNDATION_EXPORT NSNotificationName const NSPortDidBecomeInvalidNotification;

@protocol NSPortDelegate <NSObject>
@optional
- (void)handlePortMessage:(NSPortMessage *)message;
@end

@protocol NSMachPortDelegate <NSPortDelegate>
@optional
- (void)handleMachMessage:(void *)message;
@end

@interface NSPort : NSObject <NSCopying>
+ (NSPort *)port;
- (void)invalidate;
@property(readonly, getter=isValid) BOOL valid;
- (void)setDelegate:(nullable id<NSPortDelegate>)delegate;
- (nullable id<NSPortDelegate>)delegate;
- (void)scheduleInRunLoop:(NSRunLoop *)runLoop forMode:(NSRunLoopMode)mode;
- (void)removeFromRunLoop:(NSRunLoop *)runLoop forMode:(NSRunLoopMode)mode;
@property(readonly) NSUInteger reservedSpaceLength;
- (BOOL)sendBeforeDate:(NSDate *)limit components:(nullable NSMutableArray *)components from:(nullable NSPort *)receivePort reserved:(NSUInteger)reserved;
- (BOOL)sendBeforeDate:(NSDate *)limit msgid:(NSUInteger)msgid components:(nullable NSMutableArray *)components from:(nullable NSPort *)receivePort reserved:(NSUInteger)reserved;
@end

typedef NS_OPTIONS(NSUInteger, NSMachPortOptions) {
    NSMachPortDeallocateNone = 0,
    NSMachPortDeallocateSendRight = 1 << 0,
    NSMachPortDeallocateReceiveRight = 1 << 1
};

@interface NSMachPort : NSPort
+ (NSPort *)portWithMachPort:(uint32_t)machPort;
+ (NSPort *)portWithMachPort:(uint32_t)machPort options:(NSMachPortOptions)options;
- (instancetype)initWithMachPort:(uint32_t)machPort NS_DESIGNATED_INITIALIZER;
- (instancetype)initWithMachPort:(uint32_t)machPort options:(NSMachPortOptions)options NS_DESIGNATED_INITIALIZER;
- (void)setDelegate:(nullable id<NSMachPortDelegate>)delegate;
- (nullable id<NSMachPortDelegate>)delegate;
@property(readonly) uint32_t machPort;
@end

@interface NSMessagePort : NSPort
@end

NS_ASSUME_NONNULL_END

#import <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSInteger, NSCollectionChangeType) { NSCollectionChangeInsert, NSCollectionChangeRemove };

@interface NSOrderedCollectionChange<ObjectType> : NSObject
+ (NSOrderedCollectionChange<ObjectType> *)changeWithObject:(nullable ObjectType)object
    type:(NSCollectionChangeType)type
    index:(NSUInteger)index;
+ (NSOrderedCollectionChange<ObjectType> *)changeWithObject:(nullable ObjectType)object
    type:(NSCollectionChangeType)type
    index:(NSUInteger)index
    associatedIndex:(NSUInteger)associatedIndex;
- (id)init NS_UNAVAILABLE;
- (instancetype)initWithObject:(nullable ObjectType)object type:(NSCollectionChangeType)type index:(NSUInteger)index;
- (instancetype)initWithObject:(nullable ObjectType)object
                          type:(NSCollectionChangeType)type
                         index:(NSUInteger)index
               associatedIndex:(NSUInteger)associatedIndex NS_DESIGNATED_INITIALIZER;
@property(readonly, strong, nullable) ObjectType object;
@property(readonly) NSCollectionChangeType changeType;
@property(readonly) NSUInteger index;
@property(readonly) NSUInteger associatedIndex;
@end

NS_ASSUME_NONNULL_END

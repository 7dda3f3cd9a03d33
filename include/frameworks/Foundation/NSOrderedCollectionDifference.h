#import <Foundation/NSEnumerator.h>
#import <Foundation/NSIndexSet.h>
#import <Foundation/NSOrderedCollectionChange.h>

@class NSArray<ObjectType>;

NS_ASSUME_NONNULL_BEGIN

typedef NS_OPTIONS(NSUInteger, NSOrderedCollectionDifferenceCalculationOptions) {
    NSOrderedCollectionDifferenceCalculationOmitInsertedObjects = 1UL << 0,
    NSOrderedCollectionDifferenceCalculationOmitRemovedObjects = 1UL << 1,
    NSOrderedCollectionDifferenceCalculationInferMoves = 1UL << 2,
};

@interface NSOrderedCollectionDifference<ObjectType> : NSObject <NSFastEnumeration>
- (instancetype)initWithChanges:(NSArray<NSOrderedCollectionChange<ObjectType> *> *)changes;
- (instancetype)initWithInsertIndexes:(NSIndexSet *)inserts
                      insertedObjects:(nullable NSArray<ObjectType> *)insertedObjects
                        removeIndexes:(NSIndexSet *)removes
                       removedObjects:(nullable NSArray<ObjectType> *)removedObjects;
- (instancetype)initWithInsertIndexes:(NSIndexSet *)inserts
                      insertedObjects:(nullable NSArray<ObjectType> *)insertedObjects
                        removeIndexes:(NSIndexSet *)removes
                       removedObjects:(nullable NSArray<ObjectType> *)removedObjects
                    additionalChanges:(NSArray<NSOrderedCollectionChange<ObjectType> *> *)changes NS_DESIGNATED_INITIALIZER;
@property(strong, readonly) NSArray<NSOrderedCollectionChange<ObjectType> *> *insertions;
@property(strong, readonly) NSArray<NSOrderedCollectionChange<ObjectType> *> *removals;
@property(readonly) BOOL hasChanges;
- (NSOrderedCollectionDifference<id> *)differenceByTransformingChangesWithBlock:
    (NSOrderedCollectionChange<id> * (NS_NOESCAPE ^)(NSOrderedCollectionChange<ObjectType> *))block;
- (instancetype)inverseDifference;
@end

NS_ASSUME_NONNULL_END

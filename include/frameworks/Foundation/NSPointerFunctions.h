#import <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

typedef NS_OPTIONS(NSUInteger, NSPointerFunctionsOptions) {
    NSPointerFunctionsStrongMemory = 0,
    NSPointerFunctionsZeroingWeakMemory = 1,
    NSPointerFunctionsOpaqueMemory = 2,
    NSPointerFunctionsMallocMemory = 3,
    NSPointerFunctionsMachVirtualMemory = 4,
    NSPointerFunctionsWeakMemory = 5,
    NSPointerFunctionsObjectPersonality = 0UL << 8,
    NSPointerFunctionsOpaquePersonality = 1UL << 8,
    NSPointerFunctionsObjectPointerPersonality = 2UL << 8,
    NSPointerFunctionsCStringPersonality = 3UL << 8,
    NSPointerFunctionsStructPersonality = 4UL << 8,
    NSPointerFunctionsIntegerPersonality = 5UL << 8,
    NSPointerFunctionsCopyIn = 1UL << 16,
};

@interface NSPointerFunctions : NSObject <NSCopying>
+ (NSPointerFunctions *)pointerFunctionsWithOptions:(NSPointerFunctionsOptions)options;
- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options NS_DESIGNATED_INITIALIZER;
@property(nullable) NSUInteger (*hashFunction)(const void *item, NSUInteger (*_Nullable size)(const void *item));
@property(nullable) BOOL (*isEqualFunction)(const void *first, const void *second, NSUInteger (*_Nullable size)(const void *item));
@property(nullable) NSUInteger (*sizeFunction)(const void *item);
@property(nullable) NSString *_Nullable (*descriptionFunction)(const void *item);
@property(nullable) void (*relinquishFunction)(const void *item, NSUInteger (*_Nullable size)(const void *item));
@property(nullable) void *_Nonnull (*acquireFunction)(const void *item, NSUInteger (*_Nullable size)(const void *item), BOOL copies);
@property BOOL usesStrongWriteBarrier;
@property BOOL usesWeakReadAndWriteBarriers;
@end

NS_ASSUME_NONNULL_END

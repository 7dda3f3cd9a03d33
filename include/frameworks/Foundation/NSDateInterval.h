#import <Foundation/NSDate.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSDateInterval : NSObject <NSCopying, NSSecureCoding>
@property (readonly, copy) NSDate *startDate;
@property (readonly, copy) NSDate *endDate;
@property (readonly) NSTimeInterval duration;
- (instancetype)init NS_DESIGNATED_INITIALIZER;
- (instancetype)initWithCoder:(NSCoder *)coder NS_DESIGNATED_INITIALIZER;
- (instancetype)initWithStartDate:(NSDate *)start duration:(NSTimeInterval)duration NS_DESIGNATED_INITIALIZER;
- (instancetype)initWithStartDate:(NSDate *)start endDate:(NSDate *)end;
- (NSComparisonResult)compare:(NSDateInterval *)other;
- (BOOL)isEqualToDateInterval:(NSDateInterval *)other;
- (BOOL)intersectsDateInterval:(NSDateInterval *)other;
- (nullable NSDateInterval *)intersectionWithDateInterval:(NSDateInterval *)other;
- (BOOL)containsDate:(NSDate *)date;
@end

NS_ASSUME_NONNULL_END

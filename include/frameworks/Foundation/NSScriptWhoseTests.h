#import <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSObject (NSComparisonMethods)
- (BOOL)isEqualTo:(nullable id)object;
- (BOOL)isNotEqualTo:(nullable id)object;
- (BOOL)isLessThan:(nullable id)object;
- (BOOL)isLessThanOrEqualTo:(nullable id)object;
- (BOOL)isGreaterThan:(nullable id)object;
- (BOOL)isGreaterThanOrEqualTo:(nullable id)object;
- (BOOL)isLike:(NSString *)pattern;
- (BOOL)isCaseInsensitiveLike:(NSString *)pattern;
- (BOOL)doesContain:(id)object;
@end

NS_ASSUME_NONNULL_END

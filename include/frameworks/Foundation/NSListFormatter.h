#import <Foundation/NSFormatter.h>

@class NSArray<ObjectType>, NSLocale;

NS_ASSUME_NONNULL_BEGIN

@interface NSListFormatter : NSFormatter
+ (NSString *)localizedStringByJoiningStrings:(NSArray<NSString *> *)strings;
- (nullable NSString *)stringFromItems:(NSArray *)items;
- (nullable NSString *)stringForObjectValue:(nullable id)object;

@property (null_resettable, copy) NSLocale *locale;
@property (nullable, copy) NSFormatter *itemFormatter;
@end

NS_ASSUME_NONNULL_END

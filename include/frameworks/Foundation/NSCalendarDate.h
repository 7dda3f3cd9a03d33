#import <Foundation/NSDate.h>

@class NSTimeZone;

NS_ASSUME_NONNULL_BEGIN

@interface NSCalendarDate : NSDate
+ (id)calendarDate;
+ (instancetype)distantFuture;
+ (instancetype)distantPast;
+ (nullable id)dateWithString:(NSString *)string calendarFormat:(NSString *)format;
+ (nullable id)dateWithString:(NSString *)string calendarFormat:(NSString *)format locale:(nullable id)locale;
+ (id)dateWithYear:(NSInteger)year month:(NSUInteger)month day:(NSUInteger)day hour:(NSUInteger)hour minute:(NSUInteger)minute
            second:(NSUInteger)second timeZone:(nullable NSTimeZone *)zone;
- (nullable id)initWithString:(NSString *)string;
- (nullable id)initWithString:(NSString *)string calendarFormat:(NSString *)format;
- (nullable id)initWithString:(NSString *)string calendarFormat:(NSString *)format locale:(nullable id)locale;
- (id)initWithYear:(NSInteger)year month:(NSUInteger)month day:(NSUInteger)day hour:(NSUInteger)hour minute:(NSUInteger)minute
            second:(NSUInteger)second timeZone:(nullable NSTimeZone *)zone;

- (NSInteger)yearOfCommonEra;
- (NSInteger)monthOfYear;
- (NSInteger)dayOfCommonEra;
- (NSInteger)dayOfYear;
- (NSInteger)dayOfMonth;
- (NSInteger)dayOfWeek;
- (NSInteger)hourOfDay;
- (NSInteger)minuteOfHour;
- (NSInteger)secondOfMinute;
- (NSCalendarDate *)dateByAddingYears:(NSInteger)years months:(NSInteger)months days:(NSInteger)days hours:(NSInteger)hours
                              minutes:(NSInteger)minutes seconds:(NSInteger)seconds;
- (void)years:(nullable NSInteger *)years months:(nullable NSInteger *)months days:(nullable NSInteger *)days hours:(nullable NSInteger *)hours
      minutes:(nullable NSInteger *)minutes seconds:(nullable NSInteger *)seconds sinceDate:(NSCalendarDate *)date;

- (NSTimeZone *)timeZone;
- (void)setTimeZone:(nullable NSTimeZone *)zone;
- (NSString *)calendarFormat;
- (void)setCalendarFormat:(nullable NSString *)format;
- (NSString *)descriptionWithCalendarFormat:(NSString *)format;
- (NSString *)descriptionWithCalendarFormat:(NSString *)format locale:(nullable id)locale;
- (NSString *)descriptionWithLocale:(nullable id)locale;
@end

@interface NSDate (NSCalendarDateExtras)
+ (id)dateWithString:(NSString *)string;
- (nullable id)initWithString:(NSString *)string;
- (NSCalendarDate *)dateWithCalendarFormat:(nullable NSString *)format timeZone:(nullable NSTimeZone *)zone;
- (nullable NSString *)descriptionWithCalendarFormat:(nullable NSString *)format timeZone:(nullable NSTimeZone *)zone locale:(nullable id)locale;
@end

NS_ASSUME_NONNULL_END

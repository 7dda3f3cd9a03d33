#import <Foundation/NSFormatter.h>

@class NSCalendar, NSDate, NSDateInterval, NSLocale, NSTimeZone;

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSUInteger, NSDateIntervalFormatterStyle) {
    NSDateIntervalFormatterNoStyle,
    NSDateIntervalFormatterShortStyle,
    NSDateIntervalFormatterMediumStyle,
    NSDateIntervalFormatterLongStyle,
    NSDateIntervalFormatterFullStyle,
};

@interface NSDateIntervalFormatter : NSFormatter
- (NSString *)stringFromDate:(NSDate *)start toDate:(NSDate *)end;
- (nullable NSString *)stringFromDateInterval:(NSDateInterval *)interval;

@property (null_resettable, copy) NSLocale *locale;
@property (null_resettable, copy) NSCalendar *calendar;
@property (null_resettable, copy) NSTimeZone *timeZone;
@property (null_resettable, copy) NSString *dateTemplate;
@property NSDateIntervalFormatterStyle dateStyle;
@property NSDateIntervalFormatterStyle timeStyle;
@end

NS_ASSUME_NONNULL_END

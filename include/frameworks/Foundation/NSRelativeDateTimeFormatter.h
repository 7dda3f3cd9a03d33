#import <Foundation/NSCalendar.h>
#import <Foundation/NSFormatter.h>

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSInteger, NSRelativeDateTimeFormatterStyle) {
    NSRelativeDateTimeFormatterStyleNumeric,
    NSRelativeDateTimeFormatterStyleNamed,
};

typedef NS_ENUM(NSInteger, NSRelativeDateTimeFormatterUnitsStyle) {
    NSRelativeDateTimeFormatterUnitsStyleFull,
    NSRelativeDateTimeFormatterUnitsStyleSpellOut,
    NSRelativeDateTimeFormatterUnitsStyleShort,
    NSRelativeDateTimeFormatterUnitsStyleAbbreviated,
};

@interface NSRelativeDateTimeFormatter : NSFormatter
- (NSString *)localizedStringFromDateComponents:(NSDateComponents *)components;
- (NSString *)localizedStringFromTimeInterval:(NSTimeInterval)interval;
- (NSString *)localizedStringForDate:(NSDate *)date relativeToDate:(NSDate *)reference;
- (nullable NSString *)stringForObjectValue:(nullable id)object;

@property NSRelativeDateTimeFormatterStyle dateTimeStyle;
@property NSRelativeDateTimeFormatterUnitsStyle unitsStyle;
@property NSFormattingContext formattingContext;
@property (null_resettable, copy) NSCalendar *calendar;
@property (null_resettable, copy) NSLocale *locale;
@end

NS_ASSUME_NONNULL_END

#import <Foundation/NSCalendar.h>
#import <Foundation/NSFormatter.h>

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSInteger, NSDateComponentsFormatterUnitsStyle) {
    NSDateComponentsFormatterUnitsStylePositional,
    NSDateComponentsFormatterUnitsStyleAbbreviated,
    NSDateComponentsFormatterUnitsStyleShort,
    NSDateComponentsFormatterUnitsStyleFull,
    NSDateComponentsFormatterUnitsStyleSpellOut,
    NSDateComponentsFormatterUnitsStyleBrief,
};

typedef NS_OPTIONS(NSUInteger, NSDateComponentsFormatterZeroFormattingBehavior) {
    NSDateComponentsFormatterZeroFormattingBehaviorNone = 0,
    NSDateComponentsFormatterZeroFormattingBehaviorDefault = 1UL << 0,
    NSDateComponentsFormatterZeroFormattingBehaviorDropLeading = 1UL << 1,
    NSDateComponentsFormatterZeroFormattingBehaviorDropMiddle = 1UL << 2,
    NSDateComponentsFormatterZeroFormattingBehaviorDropTrailing = 1UL << 3,
    NSDateComponentsFormatterZeroFormattingBehaviorDropAll = 0xE,
    NSDateComponentsFormatterZeroFormattingBehaviorPad = 1UL << 16,
};

@interface NSDateComponentsFormatter : NSFormatter
- (nullable NSString *)stringFromDateComponents:(NSDateComponents *)components;
- (nullable NSString *)stringFromDate:(NSDate *)start toDate:(NSDate *)end;
- (nullable NSString *)stringFromTimeInterval:(NSTimeInterval)interval;
- (nullable NSString *)stringForObjectValue:(nullable id)object;
+ (nullable NSString *)localizedStringFromDateComponents:(NSDateComponents *)components unitsStyle:(NSDateComponentsFormatterUnitsStyle)style;

@property NSDateComponentsFormatterUnitsStyle unitsStyle;
@property NSCalendarUnit allowedUnits;
@property NSDateComponentsFormatterZeroFormattingBehavior zeroFormattingBehavior;
@property (nullable, copy) NSCalendar *calendar;
@property (nullable, copy) NSDate *referenceDate;
@property NSInteger maximumUnitCount;
@property NSFormattingContext formattingContext;
@property BOOL allowsFractionalUnits;
@property BOOL collapsesLargestUnit;
@property BOOL includesApproximationPhrase;
@property BOOL includesTimeRemainingPhrase;
@end

NS_ASSUME_NONNULL_END
